//! Rubrics that a teacher can start from.

use crate::course::rules::{CommentRule, Criterion, Rubric, Scale};
use crate::language::{Language, Phrase, say};

pub struct Starter {
    pub key: &'static str,
    pub title: Phrase,
    pub summary: Phrase,
    pub rubric: Rubric,
}

/// `levels` has one on each line, worst first. A colon parts a level's name from its descriptor.
fn criterion(language: Language, name: Phrase, weight: f64, levels: Phrase) -> Criterion {
    let level = |(points, line): (usize, &str)| {
        let (name, descriptor) = line.split_once(": ").unwrap_or((line, ""));
        (name.to_owned(), points as f64, descriptor.to_owned())
    };
    Criterion {
        weight,
        ..Criterion::with_levels(&language.text(name), language.text(levels).lines().enumerate().map(level))
    }
}

/// For a criterion that a teacher adds.
pub fn blank_criterion(language: Language) -> Criterion {
    criterion(language, Phrase::NONE, 0.0, say("levels-of-new-criterion"))
}

pub fn essay(language: Language) -> Rubric {
    let criteria = vec![
        criterion(language, say("argument"), 40.0, say("levels-of-argument")),
        criterion(language, say("use-of-evidence"), 30.0, say("levels-of-evidence")),
        criterion(language, say("structure"), 20.0, say("levels-of-structure")),
        criterion(language, say("quality-of-writing"), 10.0, say("levels-of-style")),
    ];
    Rubric { guidance: language.text(say("good-answer-takes-clear-position")), ..Rubric::new(criteria, None) }
}

fn concept(language: Language) -> Rubric {
    let yes_or_no = |name: Phrase, fault| Criterion { fault, ..Criterion::new(&language.text(name), Scale::YesNo) };
    let criteria = vec![
        criterion(language, say("accuracy"), 0.0, say("levels-of-quality")),
        yes_or_no(say("gives-fitting-example"), false),
        yes_or_no(say("confuses-it-with-related-concept"), true),
        criterion(language, say("quality-of-writing"), 0.0, say("levels-of-writing")),
    ];
    let overall = Scale::Numbers { min: 0.0, max: 10.0, step: 1.0 };
    Rubric {
        guidance: language.text(say("good-answer-defines-concept-correctly")),
        ..Rubric::new(criteria, Some(overall))
    }
}

fn report(language: Language) -> Rubric {
    let part = |name: Phrase, weight, scale| Criterion { weight, ..Criterion::new(&language.text(name), scale) };
    let points = || Scale::Numbers { min: 0.0, max: 5.0, step: 1.0 };
    let criteria = vec![
        part(say("method"), 30.0, points()),
        part(say("results"), 30.0, points()),
        part(say("analysis"), 30.0, points()),
        part(say("cites-its-sources"), 10.0, Scale::YesNo),
    ];
    Rubric { guidance: language.text(say("problem-starter-guidance")), ..Rubric::new(criteria, None) }
}

fn only_comments(language: Language) -> Rubric {
    let prompt = |name: Phrase| Criterion::new(&language.text(name), Scale::Comment);
    let criteria = vec![prompt(say("what-works-well")), prompt(say("what-to-improve"))];
    let comments = CommentRule { least_words: 10, ..CommentRule::default() };
    Rubric { comments, ..Rubric::new(criteria, Some(Scale::Comment)) }
}

pub fn all(language: Language) -> Vec<Starter> {
    let starter = |key, title, summary, rubric| Starter { key, title, summary, rubric };
    vec![
        starter("essay", say("essay"), say("argued-answer-to-open-question"), essay(language)),
        starter("concept", say("explain-a-concept"), say("concept-starter-summary"), concept(language)),
        starter("report", say("lab-or-case-report"), say("points-for-each-part-of-report"), report(language)),
        starter("comments", say("feedback-only"), say("comments-and-no-grade"), only_comments(language)),
        starter("blank", say("your-own-rubric"), say("paste-or-write-your-own"), Rubric::new(Vec::new(), None)),
    ]
}
