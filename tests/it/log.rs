//! The log of decisions.

use crate::support::{World, about};

#[actix_web::test]
async fn it_says_what_was_decided_and_for_whom_and_can_be_filtered() {
    let world = World::new();
    let (teacher, _) = world.graded_class().await;
    teacher.open("/settings").await.press("Save settings", &[("late_penalty", "5"), ("guidance", "Be kind")]).await;
    teacher.open("/answers/2").await.press("Hide the comment", &[]).await;
    let list = teacher.open("/class").await;
    list.press("Apply", &[("action", "free"), (&list.attributes("td input", "name")[2], "on")]).await;
    world.release(&teacher).await.press("Check all", &[]).await;

    let entries = async |query: &str| teacher.open(&format!("/log?{query}")).await.texts("td.text");
    let settings = entries("show=settings").await;
    assert!(settings[0].contains("per day from 0 to 5; Guidance"), "{settings:?}");
    assert!(settings.iter().any(|entry| entry.contains("Answering ended early from no to yes")), "{settings:?}");
    assert_eq!(entries("show=requests&search=pupil+001").await, ["decided on a review of their answer"]);
    assert_eq!(entries("show=requests").await[0], "hid the comment of one of their reviews");
    assert_eq!(entries("show=releases").await, ["sent grades again", "released grades: for 3 students"]);
    assert_eq!(entries("show=students&search=pupil+002").await, ["freed the answers that they held"]);
    assert_eq!(entries("show=students&search=pupil+000").await, [""; 0]);
    about(&teacher, "Pupil 000").await.says(200, "released, with the class: 2 out of 10");
}

#[actix_web::test]
async fn a_reviewers_own_rows_do_not_say_whose_answer_they_read() {
    let world = World::new();
    let (teacher, _) = world.graded_class().await;
    let answer = teacher.open("/answers/2").await.press("Leave it out", &[]).await;
    let reviewer = about(&teacher, &answer.texts(".grid h3")[0]).await;
    reviewer.says(200, "left out one of their reviews").hides("Pupil 001");
    let export = reviewer.click("Download everything").await;
    assert!(crate::documents::holds(&export.bytes, "Say <more>"));
    assert!(!crate::documents::holds(&export.bytes, "Pupil 001"));
}
