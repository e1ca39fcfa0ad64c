//! Seeded properties of the default method, on simulated classes.

use peerloom::peer::accuracy::{Accuracy, before_and_after_checks};
use peerloom::peer::frozen::{Corrected, Judged, Trend};
use peerloom::peer::simulate::{Cheat, Simulation};
use peerloom::peer::{self, Basis, CHECKS, Class, Flag, Grades, Habit, Mark, Method, StaffMark};
use peerloom::statistics::{correlation, mean, root_mean_square};

fn grade(class: &Class, method: Method) -> Grades {
    peer::grade(class, method, 0, &|_| {})
}

fn overall(grades: &Grades, answer: usize) -> f64 {
    grades.cells[[answer, 0]].unwrap().grade
}

#[test]
fn it_beats_the_mean_and_the_median_whatever_a_fifth_of_reviewers_do() {
    for cheats in [None, Some(Cheat::Constant), Some(Cheat::Random), Some(Cheat::Inverted), Some(Cheat::Ring)] {
        for labels in [1, 3] {
            let simulation = Simulation { cheats, labels, words: 0, ..Simulation::default() };
            let classes: Vec<_> = (0..4).map(|seed| simulation.run(seed)).collect();
            let [ours, plain, median] = [Method::Calibrated, Method::Mean, Method::Median].map(|method| {
                mean(
                    classes
                        .iter()
                        .map(|made| Accuracy::of(&made.class, &grade(&made.class, method), &made.marks()).rmse),
                )
            });
            assert!(ours < plain.min(median), "{cheats:?} on {labels} labels: {ours} against {plain} and {median}");
        }
    }
}

#[test]
fn it_finds_each_reviewers_leniency() {
    let mut made = Simulation { bias: 0.0, reviews_each: 6, ..Simulation::default() }.run(2);
    let leniency = |grader: usize| (grader % 3) as f64 - 1.0;
    made.class
        .marks
        .iter_mut()
        .for_each(|mark| mark.level = (mark.level + 1.5 * leniency(mark.grader)).clamp(0.0, 10.0));
    let reviewers = grade(&made.class, Method::Calibrated).reviewers;
    assert!(correlation((0..120).map(|grader| (reviewers[grader].bias, leniency(grader)))) > 0.85);
}

#[test]
fn ten_checks_remove_a_leniency_that_all_peers_share() {
    let mut coverage = Vec::new();
    for seed in 0..5 {
        let mut made = Simulation { words: 0, ..Simulation::default() }.run(seed);
        made.truth.mapv_inplace(|level| (level - 1.5).max(0.0));
        let (before, after) = before_and_after_checks(&made.class, &made.marks(), Method::Calibrated, 0);
        assert!(after.rmse < 0.65 * before.rmse, "seed {seed}: {before:?}, then {after:?}");
        assert_eq!(after.grades, 120 - CHECKS);
        coverage.push(after.coverage);
    }
    assert!((0.85..0.98).contains(&mean(coverage.iter().copied())), "{coverage:?}");
}

#[test]
fn the_ten_checks_span_the_class_and_stay_a_set_as_they_are_done() {
    let made = Simulation { words: 0, ..Simulation::default() }.run(3);
    let (mut class, mut asked) = (made.class.clone(), Vec::new());
    for _ in 0..CHECKS {
        let next = grade(&class, Method::Calibrated).check_order[0];
        class.staff.extend(made.marks().into_iter().filter(|mark| mark.answer == next));
        asked.push(next);
    }
    let grades = grade(&made.class, Method::Calibrated);
    let fifth =
        |answer: usize| (0..120).filter(|&other| overall(&grades, other) < overall(&grades, answer)).count() / 24;
    assert!((0..5).all(|wanted| asked.iter().any(|&answer| fifth(answer) == wanted)), "{asked:?}");
}

#[test]
fn one_zero_for_copying_does_not_pull_the_class_down() {
    let made = Simulation::default().run(5);
    let first = grade(&made.class, Method::Calibrated);
    let mut class = made.class.clone();
    class.staff = made.marks().into_iter().filter(|mark| first.check_order[..CHECKS].contains(&mark.answer)).collect();
    let fair = grade(&class, Method::Calibrated);
    let best =
        fair.check_order.iter().copied().max_by(|&a, &b| overall(&fair, a).total_cmp(&overall(&fair, b))).unwrap();
    class.staff.push(StaffMark { answer: best, label: 0, level: 0.0 });
    let after = grade(&class, Method::Calibrated);
    let moved =
        root_mean_square(after.check_order.iter().map(|&answer| overall(&after, answer) - overall(&fair, answer)));
    assert!(moved < 0.1, "{moved}");
}

#[test]
fn padding_gains_less_than_a_tenth_of_the_scale_and_goes_to_the_teacher() {
    for (seed, reviews_each) in [(0, 1), (1, 3), (2, 5)] {
        let made = Simulation { reviews_each, ..Simulation::default() }.run(seed);
        let mut ranked: Vec<usize> = (0..120).collect();
        ranked.sort_by(|&a, &b| made.truth[[a, 0]].total_cmp(&made.truth[[b, 0]]));
        let mut padded = made.class.clone();
        for (&weak, &strong) in ranked[..4].iter().zip(ranked.iter().rev()) {
            padded.answers[weak].text.clone_from(&made.class.answers[strong].text);
        }
        for method in [Method::Calibrated, Method::Multitask] {
            let (before, after) = (grade(&made.class, method), grade(&padded, method));
            let gains: Vec<f64> =
                ranked[..4].iter().map(|&weak| overall(&after, weak) - overall(&before, weak)).collect();
            assert!(gains.iter().all(|&gain| gain < 1.0), "{method:?} with {reviews_each} reviews: {gains:?}");
            let flagged = ranked[..4].iter().filter(|&&weak| after.flags[weak] == Some(Flag::TextAboveReviews)).count();
            assert!(reviews_each < 3 || flagged >= 3, "{method:?} with {reviews_each} reviews flagged {flagged}");
            assert!(before.flags.iter().flatten().count() <= 6, "honest answers must seldom be flagged");
        }
    }
}

#[test]
fn the_steps_lead_from_the_plain_mean_to_the_grade() {
    let made = Simulation::default().run(6);
    let class = Class { staff: made.marks()[..15].to_vec(), ..made.class };
    let (ours, plain) = (grade(&class, Method::Calibrated), grade(&class, Method::Mean));
    for answer in 5..120 {
        let steps = ours.steps[answer].unwrap();
        let sum = steps.leniency + steps.reliability + steps.caution + steps.content + steps.teacher;
        assert!((overall(&plain, answer) + sum - overall(&ours, answer)).abs() < 1e-9);
        assert!(steps.content.abs() <= 10.0 * peer::TEXT_LIMIT + 1e-9);
    }
}

#[test]
fn the_expected_accuracy_of_text_holds_for_unread_answers() {
    let mut made = Simulation { answers: 200, ..Simulation::default() }.run(7);
    made.class.marks.retain(|mark| mark.answer < 100);
    let copy = made.class.answers[0].text.clone() + " thanks";
    made.class.answers[198].text = copy;
    made.class.answers[199].text = "right1 ".repeat(300);
    let grades = grade(&made.class, Method::Calibrated);
    assert!((100..200).all(|answer| grades.cells[[answer, 0]].unwrap().basis == Basis::TextOnly));
    let (expected, actual) = (
        grades.text.unwrap(),
        root_mean_square((100..198).map(|answer| (overall(&grades, answer) - made.truth[[answer, 0]]) / 10.0)),
    );
    assert!(
        actual < 1.15 * expected.error && expected.error < 0.95 * expected.guessing_error,
        "{actual} against {expected:?}"
    );
    assert!(expected.length_share < 0.05, "all answers are equally long: {expected:?}");
    assert_eq!(grades.flags[198..], [Some(Flag::UnusualText); 2]);
    assert!(grades.flags[100..198].iter().flatten().count() < 5);
}

#[test]
fn reviewing_pays_only_for_telling_answers_apart() {
    for cheat in [Cheat::Constant, Cheat::Random, Cheat::Inverted] {
        let made = Simulation { cheats: Some(cheat), words: 0, ..Simulation::default() }.run(8);
        let reviewers = grade(&made.class, Method::Calibrated).reviewers;
        let group = |cheats: bool| {
            (0..120).filter(move |&grader| Simulation::cheats(grader) == cheats).map(|grader| reviewers[grader])
        };
        let (honest, cheats) = (
            mean(group(false).map(|it| 0.5 + 0.5 * it.agreement.unwrap_or(1.0))),
            mean(group(true).map(|it| 0.5 + 0.5 * it.agreement.unwrap_or(1.0))),
        );
        assert!(honest > 0.85 && cheats < 0.7, "{cheat:?}: {honest} against {cheats}");
        assert!(group(false).filter(|it| it.habit != Habit::Ordinary).count() <= 3);
        assert!(
            mean(group(true).map(|it| it.reliability)) < 0.95 * mean(group(false).map(|it| it.reliability)),
            "{cheat:?}"
        );
        assert!(cheat != Cheat::Constant || group(true).all(|it| it.agreement == Some(0.0)));
    }
}

#[test]
fn reviewers_who_agree_or_cannot_be_compared_are_believed() {
    let mut made = Simulation { answers: 44, labels: 1, ..Simulation::default() }.run(9);
    made.class.marks.iter_mut().for_each(|mark| mark.level = (mark.answer % 11) as f64);
    let mut alone = made.class.clone();
    alone.marks = (0..44)
        .map(|answer| Mark { grader: (answer + 1) % 44, answer, label: 0, level: (answer % 11) as f64, weight: 1.0 })
        .collect();
    for (class, method) in
        [(&made.class, Method::Calibrated), (&made.class, Method::Multitask), (&alone, Method::Calibrated)]
    {
        let grades = grade(class, method);
        let worst = (0..44).map(|answer| (overall(&grades, answer) - (answer % 11) as f64).abs()).fold(0.0, f64::max);
        assert!(worst < 0.9, "{method:?}: {worst}");
    }
}

#[test]
fn the_teachers_first_grade_moves_the_class_little_and_unrelated_ones_not_at_all() {
    let mut class = Simulation { words: 0, ..Simulation::default() }.run(10).class;
    class.marks.retain(|mark| mark.label != 2 && mark.answer != 119);
    let class_mean = |staff: Vec<StaffMark>| {
        let grades = grade(&Class { staff, ..class.clone() }, Method::Calibrated);
        mean((20..119).map(|answer| overall(&grades, answer)))
    };
    let before = class_mean(Vec::new());
    assert!((0..=10).all(|level| {
        (class_mean(vec![StaffMark { answer: 0, label: 0, level: f64::from(level) }]) - before).abs() < 0.4
    }));
    let on_unused_label = (0..10).map(|answer| StaffMark { answer, label: 2, level: 9.0 });
    assert_eq!(class_mean(on_unused_label.chain([StaffMark { answer: 119, label: 0, level: 1.0 }]).collect()), before);
}

#[test]
fn an_answer_that_only_a_careless_reviewer_read_goes_to_the_teacher() {
    let made = Simulation { cheats: Some(Cheat::Constant), reviews_each: 6, words: 0, ..Simulation::default() }.run(11);
    let lazy = *made.class.marks.iter().find(|mark| Simulation::cheats(mark.grader)).unwrap();
    let mut class = made.class;
    class.marks.retain(|mark| mark.answer != lazy.answer || mark.grader == lazy.grader);
    assert_eq!(grade(&class, Method::Calibrated).flags[lazy.answer], Some(Flag::UnreliableReviews));
}

#[test]
fn a_frozen_run_keeps_a_grade_on_the_scale_and_never_lowers_it_for_a_higher_mark() {
    for seed in 0..4 {
        let class = Simulation { words: 0, ..Simulation::default() }.run(seed).class;
        let grades = grade(&class, Method::Calibrated);
        let label = class.overall().unwrap();
        let scale = &class.labels[label];
        let marks_of = |answer: usize| -> Vec<Judged> {
            let marks = class.marks.iter().filter(|mark| mark.answer == answer && mark.label == label);
            marks.map(|mark| Judged { level: mark.level, reviewer: Some(grades.reviewers[mark.grader]) }).collect()
        };
        let corrected = |answer: usize| Corrected {
            plain: mean(marks_of(answer).iter().map(|mark| mark.level)),
            steps: grades.steps[answer].unwrap(),
        };
        let answers = 0..class.answers.len();
        let trend = Trend::fit(&answers.clone().map(corrected).collect::<Vec<_>>()).unwrap();
        let mut errors = Vec::new();
        for answer in answers {
            let mut marks = marks_of(answer);
            let again = trend.correct(scale, &marks, Some(corrected(answer))).grade();
            errors.push(again - corrected(answer).grade());
            marks[0].level = scale.max;
            let raised = trend.correct(scale, &marks, Some(corrected(answer))).grade();
            assert!(raised >= again - 1e-9 && raised <= scale.max + 1e-9 && again >= scale.min - 1e-9);
        }
        let error = root_mean_square(errors.into_iter());
        assert!(error < 0.1, "the same marks give grades {error} away from the run's");
    }
}

#[test]
fn unanimous_full_marks_stand_until_the_teacher_has_graded() {
    for seed in 0..6 {
        let mut class = Simulation { labels: 1 + seed as usize % 3, ..Simulation::default() }.run(seed).class;
        class.marks.iter_mut().filter(|mark| mark.answer % 10 == 0).for_each(|mark| mark.level = 10.0);
        let grades = grade(&class, Method::Calibrated);
        assert!((0..120).step_by(10).all(|answer| overall(&grades, answer) == 10.0), "seed {seed}");
    }
}

#[test]
fn a_weighted_total_is_its_labels_sum_and_its_interval_holds_nine_in_ten() {
    let weights = [0.0, 0.5, 0.3, 0.2];
    let mut held = Vec::new();
    for seed in 0..6 {
        let mut made = Simulation { labels: 4, words: 0, ..Simulation::default() }.run(seed);
        made.class.labels.iter_mut().zip(weights).for_each(|(label, weight)| label.weight = weight);
        let checked = grade(&made.class, Method::Calibrated).check_order[..CHECKS].to_vec();
        made.class.staff = made.marks().into_iter().filter(|it| it.label > 0 && checked.contains(&it.answer)).collect();
        let grades = grade(&made.class, Method::Calibrated);
        for answer in (0..120).filter(|answer| !checked.contains(answer)) {
            let total = |level: &dyn Fn(usize) -> f64| (1..4).map(|label| weights[label] * level(label)).sum::<f64>();
            let ours = grades.cells[[answer, 0]].unwrap();
            assert!((ours.grade - total(&|label| grades.cells[[answer, label]].unwrap().grade)).abs() < 1e-9);
            held.push(f64::from((ours.low..=ours.high).contains(&total(&|label| made.truth[[answer, label]]))));
        }
    }
    let coverage = mean(held.into_iter());
    assert!((0.85..0.98).contains(&coverage), "{coverage}");
}
