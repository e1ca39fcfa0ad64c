//! Seeded properties of the grading methods, on simulated classes.

use clap::ValueEnum;
use peerloom::peer::accuracy::wrong_pairs;
use peerloom::peer::multitask::{Features, Judgments, Model, Settings};
use peerloom::peer::simulate::{Simulated, Simulation};
use peerloom::peer::{self, Basis, Class, Grades, Mark, Method, StaffMark};
use peerloom::text::Bags;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn grade(class: &Class, method: Method) -> Grades {
    peer::grade(class, method, 0, &|_| {})
}

/// The share of wrongly ordered pairs among `answers`, on one label.
fn disorder(made: &Simulated, answers: std::ops::Range<usize>, label: usize, score: impl Fn(usize) -> f64) -> f64 {
    wrong_pairs(&answers.map(|answer| (made.truth[[answer, label]], score(answer))).collect::<Vec<_>>()).unwrap()
}

#[test]
fn wrong_pairs_counts_a_tie_as_half() {
    assert_eq!(wrong_pairs(&[(1.0, 5.0), (2.0, 5.0), (3.0, 4.0), (3.0, 9.0)]), Some(2.5 / 5.0));
    assert_eq!(wrong_pairs(&[(1.0, 1.0), (1.0, 2.0)]), None);
}

#[test]
fn the_model_learns_content_from_answers_of_equal_length() {
    for seed in 0..3 {
        let mut made = Simulation::default().run(seed);
        let bags = Bags::new(&made.class.texts());
        assert!((0..120).all(|answer| bags.distinct(answer) == 60));
        made.class.marks.retain(|mark| mark.answer < 80);
        let cells = grade(&made.class, Method::Multitask).cells;
        assert!((80..120).all(|answer| cells[[answer, 0]].unwrap().basis == Basis::TextOnly));
        let unread = disorder(&made, 80..120, 0, |answer| cells[[answer, 0]].unwrap().grade);
        assert!(unread < 0.35, "seed {seed}: {unread} of unread pairs are wrong, where length would give 0.5");
    }
}

#[test]
fn multitask_beats_a_separate_model_on_a_sparse_label() {
    for seed in 0..3 {
        let mut made = Simulation::default().run(seed);
        made.class.marks.retain(|mark| mark.label != 2 || mark.grader < 8);
        let bags = Bags::new(&made.class.texts());
        let features = Features::new(&bags);
        let error = |marks: &[Mark]| {
            let scores = Model::train(&features, &Judgments::new(marks, 3), &Settings::default(), seed, &|_| {})
                .scores(&features);
            disorder(&made, 0..120, 2, |answer| f64::from(scores[[answer, 2]]))
        };
        let alone: Vec<Mark> = made.class.marks.iter().filter(|mark| mark.label == 2).copied().collect();
        let (together, alone) = (error(&made.class.marks), error(&alone));
        assert!(together < 0.85 * alone, "seed {seed}: {together} against {alone}");
    }
}

#[test]
fn multitask_orders_better_than_the_mean_when_reviewers_differ_in_leniency() {
    let made = Simulation { bias: 1.8, ..Simulation::default() }.run(1);
    let error = |method| {
        let cells = grade(&made.class, method).cells;
        disorder(&made, 0..120, 0, |answer| cells[[answer, 0]].unwrap().grade)
    };
    assert!(error(Method::Multitask) < error(Method::Mean));
}

#[test]
fn odd_classes_get_sound_grades_or_none() {
    for seed in 0..120 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let simulation = Simulation {
            answers: rng.random_range(1..9),
            labels: rng.random_range(1..4),
            words: 6,
            ..Simulation::default()
        };
        let mut class = simulation.run(seed).class;
        let (kept, blank, constant) = (
            rng.random::<f64>(),
            rng.random::<f64>(),
            rng.random_bool(0.3).then(|| f64::from(rng.random_range(0..=10))),
        );
        class.marks.retain(|_| rng.random_bool(kept.max(0.3)));
        class.marks.iter_mut().for_each(|mark| mark.level = constant.unwrap_or(mark.level));
        class.answers.iter_mut().filter(|_| rng.random_bool(blank)).for_each(|answer| answer.text.clear());
        class.staff.extend((seed % 4 == 0).then_some(StaffMark { answer: 0, label: 0, level: 3.0 }));
        for &method in Method::value_variants() {
            let grades = grade(&class, method);
            assert_eq!(grades, grade(&class, method), "seed {seed}: {method:?} is not repeatable");
            assert_eq!(grades.check_order.len(), class.answers.len() - class.staff.len());
            for ((answer, label), cell) in grades.cells.indexed_iter() {
                let context = format!("seed {seed}, {method:?}, answer {answer}, label {label}: {cell:?}");
                let is_staff = !class.staff.is_empty() && (answer, label) == (0, 0);
                let marked = class.marks.iter().any(|mark| (mark.answer, mark.label) == (answer, label));
                let read =
                    class.marks.iter().any(|mark| mark.answer == answer) || (answer == 0 && !class.staff.is_empty());
                let Some(cell) = cell else {
                    assert!(!marked && !is_staff, "{context}");
                    continue;
                };
                assert!(
                    0.0 <= cell.low && cell.low <= cell.grade && cell.grade <= cell.high && cell.high <= 10.0,
                    "{context}"
                );
                assert_eq!(cell.basis == Basis::Staff, is_staff, "{context}");
                assert!(read || cell.basis != Basis::Reviews, "{context}");
                if let Some(level) = constant.filter(|_| class.staff.is_empty() && marked) {
                    assert!((cell.grade - level).abs() < 1e-9, "{context}");
                }
            }
        }
    }
}

#[test]
fn self_assessments_and_weightless_rows_do_not_move_the_learned_methods() {
    let class = Simulation { answers: 30, ..Simulation::default() }.run(4).class;
    let mut padded = class.clone();
    padded.graders += 1;
    for answer in 0..30 {
        padded.marks.push(Mark { grader: answer, answer, label: 0, level: 10.0, weight: 1.0 });
        padded.marks.push(Mark { grader: 30, answer, label: 0, level: (answer % 10) as f64, weight: 0.0 });
    }
    for method in [Method::Calibrated, Method::Multitask] {
        assert_eq!(grade(&padded, method).cells, grade(&class, method).cells);
    }
    assert_ne!(grade(&padded, Method::Mean), grade(&class, Method::Mean));
}
