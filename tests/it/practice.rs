//! Practice on examples, and self-assessment.

use crate::support::{Page, World, answer_number};

async fn rate(page: &Page, button: &str, overall: usize, more: &[(&str, &str)]) -> Page {
    let (quality, overall) = ((overall / 3).to_string(), overall.to_string());
    let levels = [("level0", &*quality), ("level1", "1"), ("level2", "0"), ("level3", &quality), ("level4", &overall)];
    page.press(button, &[&levels[..], more].concat()).await
}

/// Each does one review, which alone cannot show that the first two mark 3 too low. Gives the largest error that
/// those two leave in a grade.
async fn error_with(examples: &[usize]) -> f64 {
    let (world, truth) = (World::new(), |answer: usize| 4 + answer % 6);
    let (teacher, students) = world.class(12, &[("reviews_each", "1"), ("reviewing", "column")]).await;
    for &level in examples {
        let more = [("text", &*format!("Example worth {level}")), ("comment", "My reasons")];
        rate(&teacher.open("/examples").await, "Add this", level, &more).await.says(200, "examples are saved");
    }
    let mut misjudged = Vec::new();
    for (i, student) in students.iter().enumerate() {
        let (harshness, mut page) = (if i < 2 { 3 } else { 0 }, student.take().await);
        for &level in examples {
            page.says(200, &format!("Example worth {level}")).hides("My reasons");
            let compared = rate(&page, "Compare", level - harshness, &[]).await;
            // Having seen the teacher's rating, they cannot make it theirs.
            assert_eq!(rate(&page, "Compare", level, &[]).await.row("Overall mark"), compared.row("Overall mark"));
            page = compared.says(200, "My reasons").press("Go on", &[]).await;
        }
        let answer = answer_number(&page);
        rate(&page, "Send", truth(answer) - harshness, &[]).await;
        misjudged.extend((i < 2).then_some(answer));
    }
    world.run(&teacher, "calibrated").await;
    let file = teacher.open("/grades.csv").await.html;
    let grade =
        |answer: usize| file.lines().nth(answer + 1).unwrap().split(',').nth(3).unwrap().parse::<f64>().unwrap();
    misjudged.into_iter().map(|answer| truth(answer) as f64 - grade(answer)).fold(0.0, f64::max)
}

#[actix_web::test]
async fn practice_comes_first_and_shows_how_strict_a_reviewer_is() {
    let (without, with) = (error_with(&[]).await, error_with(&[4, 7, 9]).await);
    assert!(with < without && with < 1.5, "{with} against {without}");
}

#[actix_web::test]
async fn examples_are_closed_while_answering_and_never_reread_on_another_scale() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    rate(&teacher.open("/examples").await, "Add this", 9, &[("text", "A fine answer")]).await;
    let student = world.author(0).await;
    student.home.open("/practice").await.says(409, "open during reviewing").hides("A fine answer");
    teacher.open("/settings").await.press("Save settings", &[("overall-max", "100")]).await;
    teacher.open("/examples").await.says(200, "so it is not used");
    world.author(1).await;
    teacher.press("End answering", &[]).await;
    assert_eq!(answer_number(&student.take().await), 1);
}

#[actix_web::test]
async fn a_self_assessment_is_shown_and_never_counted() {
    let world = World::new();
    let (teacher, students) = world.class(3, &[("self_assessment", "on")]).await;
    for student in &students {
        student.review(2).await;
    }
    let before = world.run(&teacher, "calibrated").await.row("Pupil 000");
    let form = students[0].home.open("").await.click("Assess it").await;
    rate(&form, "Save", 10, &[("comment", "Flawless")]).await.says(200, "does not count");
    let grades = world.run(&teacher, "calibrated").await;
    assert_eq!(grades.row("Pupil 000"), before);
    grades.click("Pupil 000").await.says(200, "Flawless");
    world.release(&teacher).await;
    students[0].home.open("").await.says(200, "How you assessed it yourself");
}

#[actix_web::test]
async fn a_new_cohort_has_the_examples() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    rate(&teacher.open("/examples").await, "Add this", 6, &[("text", "A fair one"), ("comment", "My reasons")]).await;
    let form = teacher.open("/cohorts").await.press("Start a new cohort", &[]).await;
    let refused = form.press("Save and open", &[("reviews_each", "0")]).await;
    let fresh = refused.press("Save and open", &[("reviews_each", "2")]).await;
    assert_ne!(fresh.base(), teacher.base());
    fresh.open("/examples").await.says(200, "A fair one").says(200, "My reasons");
}
