//! Marking short answers: the command, and seeded properties of both methods.

use peerloom::short::clusters::{Clustering, Scheme, Selection, Settings};
use peerloom::short::experiment::{Score, Trial};
use peerloom::short::{self, Basis, Error, Groups, Method, Question, simulate};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::command_line::{peerloom, run};

const QUESTIONS: &str = include_str!("../fixtures/quiz/questions.csv");
const ANSWERS: &str = include_str!("../fixtures/quiz/answers.csv");

fn small() -> Settings {
    Settings { clusters: 12, population: 16, generations: 10, ..Settings::default() }
}

fn command(arguments: &[&str], questions: &str, answers: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("questions.csv"), questions).unwrap();
    std::fs::write(folder.path().join("answers.csv"), answers).unwrap();
    run(peerloom(folder.path()).args(arguments))
}

#[test]
fn mark_spreads_grades_and_keeps_different_answers_apart() {
    for method in ["guided", "clusters"] {
        let csv = command(&["mark", ".", "--out", "-", "--method", method], QUESTIONS, ANSWERS).unwrap();
        let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
        assert_eq!(rows[0], ["question_id", "answer_id", "grade", "check_rank", "basis", "doubt"]);
        let row = |id: &str| rows.iter().find(|row| row[1] == id).map(|row| (row[2], row[3], row[4])).unwrap();
        assert_eq!((row("a1"), row("a2").0, row("a2").2), (("1", "", "teacher"), "1", "same_text"), "{method}");
        assert_eq!((row("a3").1, row("a3").2), ("1", "model"), "5 is not -5");
        assert_eq!((row("a4").0, row("a4").2), ("0", "blank"));
        assert_eq!((row("b1").0, row("b3").2), ("1.5", "model"));
        assert!(["0", "0.5", "1", "1.5", "2"].contains(&row("b3").0));
    }
}

#[test]
fn faults_in_a_quiz_are_reported_with_their_line() {
    let cases = [
        ("sum,a1,7,", "answer_id \"a1\" is listed twice for question \"sum\""),
        ("other,c1,7,", "question_id \"other\" is not in questions.csv"),
        ("sum,a9,7,2", "grade 2 is outside 0 to 1"),
        ("niche,b9,a role,0.7", "grade 0.7 is not a multiple of the question's step, 0.5"),
    ];
    for (row, cause) in cases {
        let error = command(&["mark", ".", "--out", "-"], QUESTIONS, &format!("{ANSWERS}{row}\n")).unwrap_err();
        assert!(error.contains(&format!("answers.csv, line 10: {cause}")), "{error}");
    }
    let error = command(&["evaluate", "short", "."], QUESTIONS, ANSWERS).unwrap_err();
    assert!(error.contains("question \"sum\" has answers without a grade"), "{error}");
}

#[test]
fn evaluate_prints_the_papers_tables() {
    let answers = "question_id,answer_id,text,grade\nsum,1,-5,1\nsum,2,5,0\n";
    let report = command(&["evaluate", "short", ".", "--repetitions", "1"], QUESTIONS, answers).unwrap();
    let rows: Vec<String> = report.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for row in [
        "| guided | 5 | 1.0000 | 0.0 |",
        "| set-theoretic | 30 | 2 | 2 | 1.0000 | 1.0000 |",
        "| sum, baseline | 50 | 2 | 2 | 1.0000 | 1.0000 |",
    ] {
        assert!(rows.iter().any(|found| found == row), "no {row} in {report}");
    }
}

#[test]
fn twenty_guided_grades_settle_a_class() {
    for seed in 0..3 {
        let (question, truth) = simulate::question(150, 1, seed);
        let scores = Trial::new(&question, &truth).follow(Method::Guided, &small(), &[0, 20]).unwrap();
        assert!(scores[0].accuracy < 0.9 && scores[1].accuracy > 0.96, "seed {seed}: {scores:?}");
    }
}

#[test]
fn clusters_settle_a_class_with_every_selection() {
    let (question, truth) = simulate::question(120, 0, 1);
    for &selection in <Selection as clap::ValueEnum>::value_variants() {
        let run =
            |seed| Trial::new(&question, &truth).divide_and_grade(&Settings { selection, seed, ..small() }).unwrap();
        let (counts, scores): (Vec<usize>, Vec<Score>) = (0..3).map(run).unzip();
        let score = Score::mean(&scores);
        assert!(
            counts.iter().all(|count| count.abs_diff(12) <= 3) && score.accuracy > 0.93,
            "{selection:?}: {counts:?}, {score:?}"
        );
    }
}

#[test]
fn the_gap_peaks_near_the_true_number_of_clusters() {
    let ideas = ["photosynthesis", "gravity pulls", "electric current", "mitochondria"];
    let answers = (0..60).map(|i| format!("{0} {0} {1}", ideas[i % 4], i)).collect();
    let question = Question { top: 1, answers, ..Question::default() };
    let front = Clustering::new(&question, &Groups::new(&question), &small()).unwrap().front().unwrap();
    let peak = front.iter().max_by(|a, b| a.gap.total_cmp(&b.gap)).unwrap();
    assert!((4..=6).contains(&peak.clusters), "{front:#?}");
    assert!(
        front.windows(2).all(|pair| pair[0].clusters < pair[1].clusters && pair[0].divergence > pair[1].divergence)
    );
    let csv = command(&["mark", ".", "--out", "marks.csv", "--method", "clusters", "--front", "-"], QUESTIONS, ANSWERS)
        .unwrap();
    assert!(csv.starts_with("question_id,clusters,grades,divergence,connectedness,gap\nsum,1,2,"), "{csv}");
}

#[test]
fn the_termination_scheme_says_when_it_cannot_converge() {
    let (question, _) = simulate::question(120, 1, 2);
    let noise: Vec<u32> = (0..120).map(|answer| answer % 5).collect();
    let question = Question { top: 4, ..question };
    let settings = Settings { scheme: Scheme::Termination, selection: Selection::TwoByConnectedness, ..small() };
    assert!(matches!(Trial::new(&question, &noise).divide_and_grade(&settings), Err(Error::DidNotConverge)));
}

#[test]
fn odd_quizzes_get_sound_marks_whatever_the_order_of_the_answers() {
    let texts = [
        "",
        " ",
        "5",
        "-5",
        "5.",
        "x<y",
        "x>y",
        "is",
        "is not",
        "生态位",
        "🙂",
        "a much longer answer than the others",
    ];
    for seed in 0..60 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let top = rng.random_range(1..6);
        let row = |_| {
            (
                texts[rng.random_range(0..texts.len())].to_owned(),
                rng.random_bool(0.4).then(|| rng.random_range(0..=top)),
            )
        };
        let mut rows: Vec<(String, Option<u32>)> = (0..seed % 14).map(row).collect();
        for method in [Method::Guided, Method::Clusters] {
            let mut results = Vec::new();
            for _ in 0..2 {
                rows.shuffle(&mut rng);
                let (answers, grades): (Vec<String>, Vec<Option<u32>>) = rows.iter().cloned().unzip();
                let question = Question {
                    references: vec![texts[seed as usize % texts.len()].to_owned()],
                    top,
                    answers,
                    vectors: None,
                };
                let marking = short::mark(&question, &grades, method, &small()).unwrap();
                let mut open = marking.check_order.clone();
                open.sort_unstable();
                assert!(
                    open.iter().copied().eq((0..grades.len()).filter(|&answer| grades[answer].is_none())),
                    "seed {seed}"
                );
                for (mark, grade) in marking.marks.iter().zip(&grades) {
                    assert!(
                        grade.is_none() || (mark.level, mark.basis) == (*grade, Basis::Teacher),
                        "seed {seed}: {mark:?}"
                    );
                    assert!(
                        mark.level <= Some(top) && mark.doubt.is_none_or(|doubt| (0.0..=1.0).contains(&doubt)),
                        "seed {seed}: {mark:?}"
                    );
                }
                let mut found: Vec<_> = rows.iter().cloned().zip(marking.marks.iter().map(|mark| mark.level)).collect();
                found.sort();
                results.push(found);
            }
            assert_eq!(results[0], results[1], "seed {seed}, {method:?}");
        }
    }
}
