//! The sample course's short-answer questions, and answers to them put together from model-written phrases.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::course::rules::{Paper, Question};

pub(super) fn paper() -> Paper {
    let surplus =
        Question::new("What does a minimum price above the market price lead to?", &["A surplus", "Excess supply"]);
    let cost = Question::new(
        "What is opportunity cost?",
        &["The value of the best alternative that you give up when you choose."],
    );
    Paper {
        instructions: "Answer in a few words, or one sentence.".to_owned(),
        questions: vec![surplus, Question { points: 2.0, top: 2, ..cost }],
    }
}

/// For each question: ways to begin, things to say with the commonest first, and ways to end.
const PHRASES: [[&[&str]; 3]; 2] = [
    [
        &["", "", "", "it leads to ", "there will be ", "it causes "],
        &[
            "a surplus",
            "excess supply",
            "a shortage",
            "more supply than demand",
            "unsold goods",
            "excess demand",
            "a surpluss",
            "inflation",
            "oversupply",
            "more demand than supply",
            "a new equilibrium",
            "no surplus",
        ],
        &["", "", "", ".", " in the market"],
    ],
    [
        &["", "", "it is ", "opportunity cost is ", "it means "],
        &[
            "the value of the best alternative you give up",
            "what you give up",
            "the next best option that you did not choose",
            "the price you pay for something",
            "the benefit of the best alternative forgone",
            "the things you miss out on",
            "the cost of taking an opportunity",
            "the money a firm spends",
            "all the alternatives added together",
        ],
        &["", ".", " when you choose", " by making a decision", ", like working instead of studying"],
    ],
];

pub(super) fn write(rng: &mut ChaCha8Rng) -> Vec<String> {
    let answer = |[start, middle, end]: [&[&str]; 3]| {
        let idea = middle[(middle.len() as f64 * rng.random::<f64>().powi(2)) as usize];
        let mut text = [start.choose(rng).unwrap_or(&""), idea, end.choose(rng).unwrap_or(&"")].concat();
        if rng.random_bool(0.6) {
            text[..1].make_ascii_uppercase();
        }
        text
    };
    PHRASES.map(answer).into()
}
