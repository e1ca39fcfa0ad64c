//! Grading unreviewed answers from their text.

use peerloom::demo::Enrolment;
use peerloom::peer::allocation::is_drawn;
use peerloom::peer::simulate::Simulation;

use crate::support::{Student, World};

#[test]
fn a_draw_is_nearly_exact_and_only_grows() {
    for seed in 0..50 {
        let drawn =
            |percent, draw| (1000..1060).filter(|&answer| is_drawn(seed, answer, percent, draw)).collect::<Vec<i64>>();
        assert!(drawn(50, 0).len().abs_diff(30) <= 3 && drawn(25, 1).len().abs_diff(15) <= 3, "seed {seed}");
        assert!(drawn(30, 0).iter().all(|answer| drawn(60, 0).contains(answer)) && drawn(100, 1).len() == 60);
    }
    assert!(
        (1..50).any(|seed| is_drawn(seed, 7, 50, 0) != is_drawn(0, 7, 50, 0)),
        "the draw must depend on the secret seed"
    );
}

#[actix_web::test]
async fn unread_answers_are_graded_from_text_once_the_teacher_confirms() {
    let world = World::new();
    let teacher = world.set_up(&[("reviewer_share", "50"), ("answer_share", "50"), ("reviews_each", "3")]).await;
    let made = Simulation { answers: 56, words: 30, ..Simulation::default() }.run(1);
    let mut students = Vec::new();
    for (i, answer) in made.class.answers.iter().enumerate() {
        let name = format!("Pupil {i:03}");
        let user = world.enrol(&name, Enrolment::Student);
        let home = world.launch(user).await.open("/answer").await.press("Hand in", &[("text", &answer.text)]).await;
        home.says(200, "Some answers, drawn by lot").says(200, "Review up to 3 answers");
        students.push(Student { user, name, home });
    }
    teacher.press("End answering", &[]).await;
    let (mut read, mut excused) = (vec![false; 56], 0);
    for student in &students {
        if student.home.open("").await.text().contains("You have nothing to do here") {
            student.take().await.says(409, "No answer is waiting");
            excused += 1;
            continue;
        }
        for _ in 0..3 {
            let sheet = student.take().await;
            let answer = made.class.answers.iter().position(|answer| answer.text == sheet.texts(".answer")[0]).unwrap();
            let overall = made.truth[[answer, 0]].round().to_string();
            sheet
                .press(
                    "Send",
                    &[("level0", "2"), ("level1", "1"), ("level2", "0"), ("level3", "2"), ("level4", &overall)],
                )
                .await
                .says(200, "sent");
            read[answer] = true;
        }
    }
    let mut unread: Vec<&Student> =
        students.iter().zip(&read).filter(|(_, read)| !**read).map(|(student, _)| student).collect();
    assert!(
        unread.len().abs_diff(28) <= 3 && usize::abs_diff(excused, 28) <= 3,
        "{} unread, {excused} excused",
        unread.len()
    );

    // Whoever hands in at the last moment can count on no review, so their text is not taken for one.
    world.wait(2).await;
    let user = world.enrol("Latecomer", Enrolment::Student);
    let text = Simulation { answers: 56, words: 30, ..Simulation::default() }.run(2).class.answers[0].text.clone();
    let home = world.launch(user).await.open("/answer").await.press("Hand in", &[("text", &text)]).await;
    let late = Student { user, name: "Latecomer".to_owned(), home };
    unread.push(&late);

    // The plain methods have nothing to offer for them.
    world.run(&teacher, "mean").await.says(200, &format!("Need your grade {}", unread.len()));
    let grades = world.run(&teacher, "calibrated").await;
    let (by_text, for_teacher) = (
        grades.open("/grades?show=text").await.texts("tbody th"),
        grades.open("/grades?show=ungraded").await.texts("tbody th"),
    );
    assert!(by_text.len() + for_teacher.len() == unread.len() && by_text.len() > 10, "{by_text:?} and {for_teacher:?}");
    let mut reasons = String::new();
    for name in &for_teacher {
        reasons += &grades.open("/grades?show=ungraded").await.click(name).await.text();
    }
    assert!(reasons.contains("near the top") && for_teacher.contains(&late.name));

    let confirmation = teacher.open("/release").await;
    confirmation.says(200, "come from text alone").says(200, "by a model that had not seen its reviews");
    confirmation.press("Release", &[]).await.says(422, "Confirm the grades that come from text alone");
    confirmation.press("Release", &[("accept_unread", "on")]).await.says(200, "The grades are released");
    world.settle().await;
    for student in unread {
        let (cell, page) = (world.cell(student), student.home.open("").await);
        if by_text.contains(&student.name) {
            assert!(
                cell.grade >= Some(40.0) && cell.feedback.contains("No person read your answer"),
                "below the pass mark, or unmarked: {cell:?}"
            );
            page.says(200, "No person read your answer");
        } else {
            assert_eq!(cell.grade, None);
            page.says(200, "still waiting for your teacher's grade");
        }
    }

    // A grade from text that was confirmed can be gone back to, and adjusted.
    let student = students.iter().find(|student| student.name == by_text[0]).unwrap();
    crate::support::mark(&teacher, student, "2").await.press("Withdraw", &[]).await.says(200, "was withdrawn");
    teacher.open("/settings").await.press("Save settings", &[("guidance", "Reworded")]).await;
    let adjustment = [("adjustment", "-1"), ("reason", "Too long")];
    let page = crate::support::about(&teacher, &student.name).await.press("Save exceptions", &adjustment).await;
    page.press("Release this change", &[]).await.says(200, "The change is released");
}

#[actix_web::test]
async fn by_default_no_grade_comes_from_text() {
    let world = World::new();
    peerloom::demo::sample::install(&world.demo, 60).unwrap();
    let late = crate::support::Browser::default().get(&world.launch_url(66, 1)).await;
    late.open("/answer")
        .await
        .press("Hand in", &[("text", "Over time owners stop doing repairs, so the flats get worse.")])
        .await;
    let teacher = crate::support::Browser::default().get(&world.launch_url(2, 1)).await;
    world.run(&teacher, "calibrated").await.says(200, "Need your grade 1").lacks("from-text-alone");
}
