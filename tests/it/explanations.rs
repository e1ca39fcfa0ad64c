//! What a student is told of their grade adds up, and is true of them.

use peerloom::demo::sample;

use crate::support::rubric::{rate, review_all};
use crate::support::{Browser, TEACHER, World, answer_number, column, sum};

#[actix_web::test]
async fn every_sum_adds_up_with_at_most_three_corrections_that_are_worth_reading() {
    let world = World::new();
    sample::install(&world.demo, 60).unwrap();
    let teacher = Browser::default().get(&world.launch_url(TEACHER + 1, 1)).await;
    let mut check = world.run(&teacher, "calibrated").await.click("Start grading").await;
    for done in 0..10 {
        check = rate(&check, "Save and go on", &[1 + done % 3; 4], &[]).await;
    }
    world.release(&teacher).await;
    let mut corrected = 0;
    for user in 4..64 {
        let figures = sum(&Browser::default().get(&world.launch_url(user, 1)).await);
        let (grade, lines) = figures.split_last().unwrap();
        assert!((lines.iter().sum::<f64>() - grade).abs() < 1e-9, "{figures:?}");
        assert_eq!(world.site().columns[1].cells[&user].grade, Some(*grade));
        let corrections = &lines[4..];
        assert!(corrections.len() <= 3 && corrections.iter().all(|size| size.abs() >= 0.1), "{figures:?}");
        corrected += usize::from(!corrections.is_empty());
    }
    assert!(corrected > 40);
}

#[actix_web::test]
async fn equal_marks_are_never_called_higher_or_lower() {
    let world = World::new();
    let (teacher, students) = world.class(6, &[("reviews_each", "3")]).await;
    for (reviewer, student) in students.iter().enumerate() {
        for _ in 0..3 {
            let form = student.take().await;
            let answer = answer_number(&form);
            let mark = if answer < 2 { 8 } else { (3 * reviewer + answer) % 11 };
            rate(&form, "Send", &[2, 1, 0, 1, mark], &[]).await;
        }
    }
    world.run(&teacher, "calibrated").await;
    world.release(&teacher).await;
    for student in &students[..2] {
        let page = student.home.open("").await;
        page.says(200, "8, 8 and 8").lacks("correction-low-mark-counts-less").lacks("correction-high-mark-counts-less");
    }
}

#[actix_web::test]
async fn unanimous_full_marks_are_not_cut() {
    let world = World::new();
    let (teacher, students) = world.weighted_class(7, &[]).await;
    review_all(&students, 2, |reviewer, answer| [if answer == 0 { 3 } else { (reviewer + answer) % 3 }; 5]).await;
    world.run(&teacher, "calibrated").await;
    assert_eq!(column(&teacher, "Proposed grade").await[0], "100");
    world.release(&teacher).await;
    assert_eq!(sum(&students[0].home.open("").await), [30.0, 25.0, 20.0, 15.0, 10.0, 100.0]);
}

#[actix_web::test]
async fn the_reply_to_an_appeal_comes_first() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await;
    students[0].home.open("").await.press("Send appeal", &[("reason", "Look again")]).await;
    teacher.open("/requests").await.press("Keep the released grade", &[("reply", "It stands")]).await;
    let text = students[0].home.open("").await.texts("main").concat();
    assert!(text.find("It stands").unwrap() < text.find("Why this grade").unwrap());
}
