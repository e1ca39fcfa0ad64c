//! Drafts, handing in, and deadlines.

use peerloom::clock::{DAY, HOUR};
use peerloom::demo::Enrolment;

use crate::support::{Page, TEACHER, World};

async fn writer(world: &World) -> (usize, Page) {
    let user = world.enrol("Wren Writer", Enrolment::Student);
    (user, world.launch(user).await.open("/answer").await)
}

#[actix_web::test]
async fn a_draft_is_kept_and_a_hand_in_gets_a_receipt() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    let (user, form) = writer(&world).await;
    form.says(200, "What is a niche?").hides("A role in a habitat");
    form.press("Save draft", &[("text", "生态位 </textarea> {{ x }}\r\nسطر\u{0}")])
        .await
        .says(200, "Your draft is saved");
    let form = world.launch(user).await.says(200, "not handed in yet").click("Continue your draft").await;
    assert_eq!(form.field("text"), "生态位 </textarea> {{ x }}\nسطر");
    assert!(teacher.open("/class").await.row("Wren").contains("Draft"));

    form.press("Hand in", &[("text", " \n")]).await.says(422, "Write your answer");
    let first = form.press("Hand in", &[]).await.texts("main code");
    assert_eq!(form.press("Hand in", &[]).await.texts("main code"), first, "sending twice changes nothing");
    let second = form.open("/answer").await.press("Hand in", &[("text", "Better")]).await.texts("main code");
    assert_ne!(first, second);
    teacher
        .open("/class")
        .await
        .click("Wren")
        .await
        .click("Their answer")
        .await
        .says(200, "Better")
        .says(200, &second[0]);
}

#[actix_web::test]
async fn typed_text_survives_limits_other_tabs_and_an_ended_session() {
    let world = World::new();
    world.set_up(&[]).await;
    let (user, form) = writer(&world).await;
    let long = "字".repeat(100_001);
    assert_eq!(form.press("Hand in", &[("text", &long)]).await.says(422, "the limit is 100000").field("text"), long);
    form.press("Hand in", &[("text", &"x".repeat(2_100_000))]).await.says(413, "limit of 2 MB");

    // A second launch in another tab leaves this form usable, but a stale tab cannot overwrite newer text.
    let other_tab = form.browser.get(&world.launch_url(user, 0)).await.open("/answer").await;
    other_tab.press("Save draft", &[("text", "Newer")]).await;
    assert_eq!(form.press("Save draft", &[("text", "Stale")]).await.says(409, "another tab").field("text"), "Stale");
    let both = form.press("Hand in", &[("text", "Stale")]).await;
    both.says(409, "Your saved draft Newer");
    assert_eq!(form.open("/answer").await.field("text"), "Newer");
    both.press("Hand in", &[]).await.says(200, "Receipt");

    world.wait(9 * HOUR).await;
    form.press("Hand in", &[("text", "An hour's work")]).await.says(401, "An hour's work");
}

#[actix_web::test]
async fn the_deadline_freezes_answers_and_keeps_what_came_too_late() {
    let world = World::new();
    let teacher = world.set_up(&[("accept_late", "")]).await;
    let punctual = world.author(0).await;
    let (edit, (_, form)) = (punctual.home.open("/answer").await, writer(&world).await);
    teacher.press("End answering", &[]).await;
    edit.press("Hand in", &[("text", "Copied from a classmate")])
        .await
        .says(409, "can no longer be changed")
        .says(409, "Answer 0");
    form.press("Hand in", &[("text", "Just too late")]).await.says(409, "deadline for answers has passed");
    form.open("/answer").await.says(200, "Just too late");
    form.browser
        .post(&(form.base() + "/reviews"), &[("token", &form.field("token"))])
        .await
        .says(409, "Hand in your own answer");
}

#[actix_web::test]
async fn moving_the_deadline_back_does_not_let_a_reviewer_rewrite() {
    let world = World::new();
    let (teacher, students) = world.class(3, &[]).await;
    let reviewed = students[0].review(1).await[0];
    let settings = teacher.open("/settings").await;
    settings
        .press("Save settings", &[("answers_due", &settings.field("reviews_due"))])
        .await
        .says(200, "Students are answering");
    for (i, student) in students.iter().enumerate() {
        let expected = if i == 0 || i == reviewed { "can no longer be changed" } else { "Your text" };
        student.home.open("/answer").await.says(200, expected);
    }
}

#[actix_web::test]
async fn the_question_is_hidden_until_the_activity_opens() {
    let world = World::new();
    let tomorrow = jiff::Timestamp::from_second(world.now() + DAY).unwrap().strftime("%Y-%m-%dT%H:%M").to_string();
    world.set_up(&[("opens_at", &tomorrow)]).await.says(200, "Not open yet");
    let (user, form) = writer(&world).await;
    form.says(409, "not open yet").hides("niche");
    let home = world.launch(user).await;
    home.says(200, "This activity opens on").hides("niche");
    home.browser
        .post(&(home.base() + "/answer"), &[("token", &home.field("token")), ("text", "Early")])
        .await
        .says(409, "not open yet")
        .hides("niche");
    world.wait(DAY).await;
    world.launch(user).await.click("Continue your draft").await.says(200, "What is a niche?");
    world.launch(TEACHER).await.says(200, "Students are answering");
}
