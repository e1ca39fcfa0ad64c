//! Who reviews what.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use peerloom::clock::{HOUR, MINUTE};
use peerloom::peer::allocation::{Candidate, choose};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{COURSE, World, answer_number, send_review};

/// Checks what must hold of any allocation, and gives each answer's number of reviews.
fn check(reviewed: &[Vec<usize>]) -> Vec<usize> {
    let mut loads = vec![0; reviewed.len()];
    for (reviewer, answers) in reviewed.iter().enumerate() {
        assert!(!answers.contains(&reviewer), "{reviewer} reviewed their own answer");
        assert_eq!(answers.iter().collect::<BTreeSet<_>>().len(), answers.len(), "{reviewer} reviewed an answer twice");
        answers.iter().for_each(|&answer| loads[answer] += 1);
    }
    loads
}

/// Whether shared reviewers link all the answers that have a review.
fn is_connected(reviewed: &[Vec<usize>]) -> bool {
    let mut reached: BTreeSet<usize> = reviewed.iter().flatten().take(1).copied().collect();
    for _ in reviewed {
        let linked: Vec<&Vec<usize>> =
            reviewed.iter().filter(|answers| answers.iter().any(|answer| reached.contains(answer))).collect();
        reached.extend(linked.into_iter().flatten());
    }
    reviewed.iter().flatten().all(|answer| reached.contains(answer))
}

#[test]
fn any_order_of_arrival_gives_an_even_and_connected_graph() {
    for seed in 0..300 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (size, share) = (rng.random_range(6..40), rng.random_range(2..5));
        let mut turns: Vec<usize> = (0..size * share).map(|turn| turn / share).collect();
        if seed % 2 == 0 {
            turns.shuffle(&mut rng);
        }
        let mut answers: Vec<Candidate<usize>> =
            (0..size).map(|answer| Candidate { answer, load: 0, cluster: answer }).collect();
        let mut reviewed = vec![Vec::new(); size];
        for reviewer in turns {
            let mine: &mut Vec<usize> = &mut reviewed[reviewer];
            let mut candidates: Vec<_> =
                answers.iter().copied().filter(|c| c.answer != reviewer && !mine.contains(&c.answer)).collect();
            candidates.shuffle(&mut rng);
            candidates.sort_by_key(|candidate| candidate.load);
            let home = mine.first().map(|&first| answers[first].cluster);
            let chosen = choose(&candidates, home, mine.len() + 1 == share).unwrap();
            mine.push(chosen);
            answers[chosen].load += 1;
            let joined = answers[chosen].cluster;
            answers
                .iter_mut()
                .filter(|answer| answer.cluster == joined)
                .for_each(|answer| answer.cluster = home.unwrap_or(joined));
        }
        let loads = check(&reviewed);
        assert!(loads.iter().all(|load| load.abs_diff(share) <= 1), "seed {seed}: {loads:?}");
        assert!(is_connected(&reviewed), "seed {seed}: {reviewed:?}");
    }
}

#[actix_web::test]
async fn two_reviews_each_link_the_whole_class() {
    let world = World::new();
    let (_, students) = world.class(40, &[]).await;
    let mut reviewed = Vec::new();
    for student in &students {
        reviewed.push(student.review(2).await);
    }
    assert!(check(&reviewed).iter().all(|load| (1..=3).contains(load)), "{reviewed:?}");
    assert!(is_connected(&reviewed), "{reviewed:?}");
}

#[actix_web::test]
async fn concurrent_requests_keep_the_rules() {
    let world = World::new();
    let (teacher, students) = world.class(16, &[("reviews_each", "4")]).await;
    let reviewer = async |student: &crate::support::Student| {
        let mut answers = Vec::new();
        for _ in 0..4 {
            // A double click takes one review, and sends it once.
            let (sheet, twin) = tokio::join!(student.take(), student.take());
            assert_eq!(sheet.url, twin.url);
            answers.push(tokio::join!(send_review(&sheet), send_review(&twin)).0);
        }
        answers
    };
    let reviewed = join_all(students.iter().map(reviewer)).await;
    // A last review that links two clusters outranks the load, and the order of arrival decides how often.
    assert!(check(&reviewed).iter().filter(|load| !(3..=5).contains(*load)).count() <= 1, "{reviewed:?}");
    assert!(is_connected(&reviewed));
    teacher.open("").await.says(200, "Reviews 64 of 64");
}

#[actix_web::test]
async fn an_absent_reviewers_answer_goes_to_someone_else() {
    let world = World::new();
    let (_, students) = world.class(6, &[("reviews_each", "1")]).await;
    let abandoned = students[0].take().await;
    let held = answer_number(&abandoned);
    let mut reviewed = Vec::new();
    let helper = if held == 5 { 4 } else { 5 };
    for student in students.iter().enumerate().filter(|(i, _)| ![0, helper].contains(i)).map(|(_, student)| student) {
        reviewed.extend(student.review(1).await);
    }
    assert!(!reviewed.contains(&held), "a live lease counts as a review");

    world.wait(2 * HOUR + MINUTE).await;
    let mut later = students[helper].review(1).await;
    if later != [held] {
        later = students[helper].review(1).await;
    }
    assert_eq!(later, [held]);
    // Whoever comes back to their open page loses nothing.
    send_review(&abandoned).await;
}

#[actix_web::test]
async fn a_late_author_reviews_and_gets_reviewed() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    students[0].home.open("").await.lacks("review-one-more");
    students[0].take().await.says(409, "No answer is waiting");
    world.wait(MINUTE).await;
    let late = world.author(3).await;
    late.home.says(200, "Handed in late");
    assert_eq!(late.review(2).await.len(), 2);
    for student in &students[..2] {
        assert_eq!(send_review(&student.home.open("").await.press("Review one more", &[]).await).await, 3);
    }
    students[2].home.open("").await.lacks("review-one-more");
    assert!(teacher.open("/class?show=late").await.row("Pupil 003").ends_with("2 of 2 2"));
}

#[actix_web::test]
async fn a_leavers_answer_is_not_handed_out_and_a_lone_author_is_told() {
    let world = World::new();
    let (teacher, students) = world.class(2, &[]).await;
    world.site().enrol(students[1].user, COURSE, None);
    world.wait(2).await;
    teacher.open("/class").await.press("Refresh", &[]).await;
    world.settle().await;
    students[0].home.open("").await.says(200, "No other answer is waiting");
}

#[actix_web::test]
async fn a_review_under_way_at_the_deadline_can_be_finished() {
    let world = World::new();
    let (teacher, students) = world.class(3, &[]).await;
    let (begun, slow) = (students[0].take().await, students[1].take().await);
    let draft = slow.press("Save draft", &[("level0", "3"), ("comment", "So far")]).await;
    assert_eq!((draft.field("level0"), draft.field("comment")), ("3".to_owned(), "So far".to_owned()));
    teacher.press("End reviewing", &[]).await;
    send_review(&begun).await;
    students[0].take().await.says(409, "Reviewing is not open");
    world.wait(3 * HOUR).await;
    let levels = [("level1", "1"), ("level2", "0"), ("level3", "1"), ("level4", "5")];
    assert_eq!(draft.press("Send", &levels).await.says(409, "Reviewing is closed").field("comment"), "So far");
}

#[actix_web::test]
async fn those_who_have_finished_are_invited_when_a_lease_runs_out() {
    let world = World::new();
    let (_, students) = world.class(5, &[("reviews_each", "1")]).await;
    let held = answer_number(&students[0].take().await);
    let mut reviewed = vec![held];
    for student in &students[1..] {
        reviewed.extend(student.review(1).await);
    }
    world.wait(3 * HOUR).await;
    let mut invited = 0;
    for student in (1..5).filter(|&i| i != held && reviewed[i] != held).map(|i| &students[i]) {
        invited += usize::from(student.home.open("").await.text().contains("Review one more"));
    }
    assert!(invited >= 2, "{reviewed:?}");
}
