//! Templates that a teacher can start from.

use crate::course::rules::{Label, Rubric, Scale};
use crate::language::{Language, Phrase, say};

pub struct Starter {
    pub key: &'static str,
    pub title: Phrase,
    pub summary: Phrase,
    pub rubric: Rubric,
}

/// `levels` has one on each line.
fn words(language: Language, levels: Phrase) -> Scale {
    Scale::Words(language.text(levels).lines().map(String::from).collect())
}

pub fn quality(language: Language) -> Scale {
    words(language, say("levels-of-quality"))
}

/// For a label that a teacher adds.
pub fn plain(language: Language) -> Scale {
    words(language, say("levels-of-new-label"))
}

pub fn all(language: Language) -> Vec<Starter> {
    let label = |name: Phrase, scale| Label::new(&language.text(name), scale);
    let quality = |name| label(name, quality(language));
    let writing = || label(say("quality-of-writing"), words(language, say("levels-of-writing")));
    let spelling = || label(say("spelling-mistakes"), words(language, say("levels-of-spelling")));
    let points = |max| Scale::Numbers { min: 0.0, max, step: 1.0 };
    let fault = |name| Label { fault: true, ..label(name, Scale::YesNo) };
    let starter = |key, title, summary, guidance: Phrase, labels| {
        let question = String::new();
        let model_answer = String::new();
        let guidance = language.text(guidance);
        let rubric = Rubric { question, guidance, model_answer, labels, overall: Label::overall(points(10.0)) };
        Starter { key, title, summary, rubric }
    };
    vec![
        starter(
            "essay",
            say("essay"),
            say("argued-answer-to-open-question"),
            say("good-answer-takes-clear-position"),
            vec![
                quality(say("argument")),
                quality(say("use-of-evidence")),
                quality(say("structure")),
                writing(),
                spelling(),
            ],
        ),
        starter(
            "concept",
            say("explain-a-concept"),
            say("concept-starter-summary"),
            say("good-answer-defines-concept-correctly"),
            vec![
                quality(say("accuracy")),
                label(say("gives-fitting-example"), Scale::YesNo),
                fault(say("confuses-it-with-related-concept")),
                writing(),
            ],
        ),
        starter(
            "report",
            say("lab-or-case-report"),
            say("points-for-each-part-of-report"),
            say("problem-starter-guidance"),
            vec![
                label(say("method"), points(5.0)),
                label(say("results"), points(5.0)),
                label(say("analysis"), points(5.0)),
                label(say("cites-its-sources"), Scale::YesNo),
            ],
        ),
        starter("blank", say("start-from-nothing"), say("only-overall-grade"), Phrase::NONE, Vec::new()),
    ]
}
