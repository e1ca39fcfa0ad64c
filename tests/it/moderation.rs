//! Reports, hiding and helpfulness.

use crate::support::about;
use crate::support::{World, answer_number, send_review};

#[actix_web::test]
async fn a_reported_answer_is_swapped_and_a_hidden_one_reaches_nobody() {
    let world = World::new();
    let (teacher, students) = world.class(7, &[]).await;
    let sheet = students[0].take().await;
    let bad = answer_number(&sheet);
    sheet.press("Report it", &[]).await.says(422, "Say what is wrong");
    sheet.press("Report it", &[("reason", "Insults")]).await.says(200, "you need not review that answer");
    sheet
        .press("Send", &[("level0", "1"), ("level1", "1"), ("level2", "1"), ("level3", "1"), ("level4", "1")])
        .await
        .says(409, "need not review");

    let queue = teacher.open("").await.click("Waiting for you: 1 report").await;
    queue.says(200, "Pupil 000 reported an answer").press("Hide it from", &[]).await.says(200, "no report is waiting");
    students[0].home.browser.get(sheet.url.as_str()).await.says(200, "answer has been withdrawn").hides("about niches");

    // Only three reports are swaps.
    for notice in ["need not review", "need not review", "Its author is not told"] {
        students[0].take().await.press("Report it", &[("reason", "Dull")]).await.says(200, notice);
    }
    for student in &students {
        assert!(!student.review(2).await.contains(&bad));
    }
    assert!(world.run(&teacher, "mean").await.row(&students[bad].name).contains("Needs your grade"));
}

#[actix_web::test]
async fn a_hidden_comment_goes_at_once_and_left_out_marks_at_the_next_release() {
    let world = World::new();
    let (teacher, students) = world.class(3, &[]).await;
    let levels =
        [("level0", "0"), ("level1", "0"), ("level2", "1"), ("level3", "0"), ("level4", "0"), ("comment", "Idiot")];
    let sheet = students[0].take().await;
    let victim = &students[answer_number(&sheet)];
    sheet.press("Send", &levels).await;
    send_review(&students[0].take().await).await;
    for student in &students[1..] {
        student.review(2).await;
    }
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;
    let halved = world.grade(victim).unwrap();

    let result = victim.home.open("").await;
    result.says(200, "Idiot").press("Helpful", &[("review", "2")]).await.says(200, "does not change your grade");
    result.press("Helpful", &[("review", "3")]).await.says(404, "no such page");
    let kind = students[1..].iter().find(|student| student.user != victim.user).unwrap();
    kind.home.open("").await.says(200, "found 1 of your reviews helpful");
    result.press("Report it", &[("reason", "Rude")]).await.says(200, "You have reported this review");
    teacher.open("/requests").await.says(200, "Idiot").press("Leave out its marks", &[]).await;
    victim.home.open("").await.says(200, "has hidden this review's comment").hides("Idiot");
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;
    world.resync().await;
    assert_eq!(world.grade(victim), Some(2.0 * halved));
}

#[actix_web::test]
async fn a_hidden_answer_is_no_review_that_was_skipped() {
    let world = World::new();
    let (teacher, students) = world.class(3, &[("reviewing", "column")]).await;
    teacher.open("/grades").await.click("Pupil 002").await.press("Hide it from", &[]).await;
    students[0].review(1).await;
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;
    students[0].home.open("").await.says(200, "you did 1 of the 1 reviews");
}

#[actix_web::test]
async fn no_decision_of_a_teacher_passes_for_a_skipped_review() {
    let world = World::new();
    let (teacher, students) = world.class(5, &[("reviewing", "column")]).await;
    let excuse = async |tick| about(&teacher, "Pupil 004").await.press("Save exceptions", &[("excused", tick)]).await;
    excuse("on").await;
    world.wait(1).await;
    let first = students[1].review(2).await[0];
    students[0].review(1).await;
    let under_way = answer_number(&students[0].take().await);
    teacher.open("").await.press("End reviewing", &[]).await;
    teacher.open(&format!("/answers/{}", under_way + 1)).await.press("Hide it", &[]).await;
    excuse("").await;
    let reviewed = teacher.open(&format!("/answers/{}", first + 1)).await;
    let (token, url) = (reviewed.field("token"), format!("{}/visibility", reviewed.url));
    reviewed.browser.post(&url, &[("token", &token), ("review", "1"), ("visibility", "left out")]).await;
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;
    students[0].home.open("").await.says(200, "you did 1 of the 1 review");
    students[1].home.open("").await.says(200, "you did 1 of the 2 reviews").says(200, "left out 1 more review");
    students[4].home.open("").await.lacks("reviewing-part-doing");
}
