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
    assert!(entries("show=requests").await[0].ends_with("the review of the answer by Pupil 001"));
    assert_eq!(entries("show=releases").await, ["sent grades again", "released grades: for 3 students"]);
    assert_eq!(entries("show=students&search=pupil+002").await, ["freed the answers that they held"]);
    assert_eq!(entries("show=students&search=pupil+000").await, [""; 0]);
    about(&teacher, "Pupil 000").await.says(200, "released, with the class: 2 out of 10");
}
