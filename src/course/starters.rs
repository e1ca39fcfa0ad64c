//! Templates that a teacher can start from.

use super::{Label, Rubric, Scale};

pub struct Starter {
    pub key: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub rubric: Rubric,
}

pub fn quality() -> Scale {
    Scale::words(&["deficient", "insufficient", "sufficient", "good", "excellent"])
}

pub fn all() -> Vec<Starter> {
    let quality = |name| Label::new(name, quality());
    let writing = || Label::new("Quality of the writing", Scale::words(&["poor", "uneven", "acceptable", "good"]));
    let spelling = || Label::new("Spelling mistakes", Scale::words(&["many", "some", "few", "none"]));
    let points = |max| Scale::Numbers { min: 0.0, max, step: 1.0 };
    let fault = |name| Label { fault: true, ..Label::new(name, Scale::YesNo) };
    let starter = |key, title, summary, guidance: &str, labels| {
        let (question, model_answer, guidance) = (String::new(), String::new(), guidance.to_owned());
        let rubric = Rubric { question, guidance, model_answer, labels, overall: Label::overall(points(10.0)) };
        Starter { key, title, summary, rubric }
    };
    vec![
        starter(
            "essay",
            "Essay",
            "An argued answer to an open question.",
            "A good answer takes a clear position, supports it with evidence, and deals with the strongest objection. \
             Rate the reasoning, and not whether you agree. Length earns nothing by itself.",
            vec![quality("Argument"), quality("Use of evidence"), quality("Structure"), writing(), spelling()],
        ),
        starter(
            "concept",
            "Explain a concept",
            "Checks understanding, and names common mistakes.",
            "A good answer defines the concept correctly in the author's own words, and applies it to an example.",
            vec![
                quality("Accuracy"),
                Label::new("Gives a fitting example", Scale::YesNo),
                fault("Confuses it with a related concept"),
                writing(),
            ],
        ),
        starter(
            "report",
            "Lab or case report",
            "Points for each part of a report.",
            "Give full points for a part that is complete and correct, and none for one that is missing. \
             Check that the conclusion follows from the results.",
            vec![
                Label::new("Method", points(5.0)),
                Label::new("Results", points(5.0)),
                Label::new("Analysis", points(5.0)),
                Label::new("Cites its sources", Scale::YesNo),
            ],
        ),
        starter("blank", "Start from nothing", "Only an overall grade. Add your own labels.", "", Vec::new()),
    ]
}
