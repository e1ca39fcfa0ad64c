//! Writing short-answer questions, and answering them.

use peerloom::demo::Enrolment;

use crate::support::World;
use crate::support::quiz::{truth, work_through};

#[actix_web::test]
async fn faults_in_the_questions_are_named_and_the_form_is_kept() {
    let world = World::new();
    let form = world.set_up_quiz(&[]).await.open("/questions").await;
    for (change, why) in [
        (("question1", " "), "Write question 2, or remove it"),
        (("points1", "0"), "Question 2 needs from 0.1 to 1000 points"),
        (("points1", "1e400"), "Question 2 needs from 0.1 to 1000 points"),
        (("top1", "11"), "Choose how question 2 is graded"),
        (("opens_at", "2190-01-01T00:00"), "must open before answers are due"),
    ] {
        let refused = form.press("Save settings", &[change, ("guidance", "Be brief.")]).await;
        assert_eq!(refused.says(422, why).field("guidance"), "Be brief.");
    }
    form.open("/settings").await.says(404, "no such page");
}

#[actix_web::test]
async fn answers_and_marks_never_move_to_another_question_or_scale() {
    let world = World::new();
    let teacher = world.set_up_quiz(&[]).await;
    let open_form = world.launch(world.enrol("Early", Enrolment::Student)).await.open("/answer").await;
    open_form.hides("carbon dioxide");
    let swapped = [("question0", "What is 2 - 7?"), ("question1", "Which gas do plants take in?")];
    teacher.open("/questions").await.press("Save settings", &swapped).await.says(200, "saved");
    let refused = open_form.press("Hand in", &[("text", "CO2")]).await;
    assert_eq!(refused.says(409, "The questions were changed").field("text"), "CO2");
    refused.press("Hand in", &[("text", "5"), ("text1", "9")]).await.says(200, "Receipt");

    let form = teacher.open("/questions").await;
    form.lacks("add-a-question")
        .press("Save settings", &[("top1", "")])
        .await
        .says(409, "not added, removed or reordered");
    teacher.open("/mark").await.says(200, "Marking opens when answers are due");
    let screen = teacher.press("End answering", &[]).await.open("/mark?q=2").await;
    teacher.open("/questions").await.press("Save settings", &[("top1", "4")]).await.says(200, "saved");
    screen.press("3 of 3", &[]).await.says(409, "steps were changed");
    work_through(teacher.open("/mark?q=2").await, 1, truth).await;
    teacher
        .open("/questions")
        .await
        .press("Save settings", &[("top1", "2")])
        .await
        .says(409, "Question 2 has been marked");
}

#[actix_web::test]
async fn drafts_keep_every_answer_and_the_deadline_holds() {
    let world = World::new();
    let teacher = world.set_up_quiz(&[("accept_late", "")]).await;
    let form = world.launch(world.enrol("Slow", Enrolment::Student)).await.open("/answer").await;
    form.press("Hand in", &[]).await.says(422, "Write your answer");
    form.press("Hand in", &[("text1", &"x".repeat(10_001))]).await.says(422, "question 2 has 10001 characters");
    let saved = form.press("Save draft", &[("text", "air"), ("text1", "-5")]).await;
    assert_eq!([saved.field("text"), saved.field("text1")], ["air", "-5"]);
    teacher.press("End answering", &[]).await.says(200, "Nobody has answered");
    saved.press("Hand in", &[("text", "water")]).await.says(409, "deadline for answers has passed").says(409, "water");
    for path in ["/mark", "/groups", "/audit", "/clusters?front", "/grades", "/release", "/grades.xlsx"] {
        assert_eq!(teacher.open(path).await.status, 200, "{path}");
    }
}

#[actix_web::test]
async fn model_answers_are_shown_only_once_nobody_can_answer() {
    let world = World::new();
    let (teacher, students) = world.quiz_class(&[["air", ""]]).await;
    teacher.open("/mark").await.press("Wrong", &[]).await;
    world.release(&teacher).await;
    let settings = async |changes| teacher.open("/questions").await.press("Save settings", changes).await;
    settings(&[("show_answers", "on")]).await;
    students[0].home.open("").await.hides("carbon dioxide");
    settings(&[("accept_late", "")]).await;
    students[0].home.open("").await.says(200, "A model answer: carbon dioxide");
    settings(&[("answers_due", "2190-01-01T00:00")]).await.says(409, "answers cannot be due later");
    world.newcomer("Given time").await.home.says(200, "deadline for answers has passed");
    crate::support::about(&teacher, "Given time")
        .await
        .press("Save exceptions", &[("answers_due", "2190-01-01T00:00")])
        .await;
    students[0].home.open("").await.hides("carbon dioxide");
}
