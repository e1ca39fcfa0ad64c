//! A refused form changes nothing, and comes back with every problem and all that was typed.

use peerloom::clock::DAY;

use crate::support::{World, about, date};

#[actix_web::test]
async fn every_problem_is_named_at_once_beside_its_field() {
    let world = World::new();
    let (teacher, _) = world.class(1, &[]).await;
    let past = date(world.now() - DAY);
    let typed = [("new_team", "Red"), ("answers_due", &past), ("reviews_due", "soon"), ("adjustment", "99")];
    let refused = about(&teacher, "Pupil 000").await.press("Save exceptions", &typed).await;
    assert_eq!(refused.status, 422);
    assert_eq!(refused.texts("[role=alert] p").len(), 4);
    assert_eq!(refused.texts(".field .problem").len(), 4);
    for (name, value) in typed {
        assert_eq!(refused.field(name), value);
    }
    // The move was right in itself, and is undone with the rest.
    assert_eq!(about(&teacher, "Pupil 000").await.texts("#team option"), ["No team"]);

    let typed = [("question", " "), ("reviews_each", "99"), ("late_penalty", "200"), ("criterion1-name", "Accuracy")];
    let refused = teacher.open("/settings").await.press("Save settings", &typed).await;
    assert_eq!(refused.texts(".problem").len(), 4, "{:?}", refused.texts(".problem"));
    assert_eq!(refused.field("late_penalty"), "200");
}

#[actix_web::test]
async fn a_long_text_is_kept_when_its_form_is_refused() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await;
    let long = "word ".repeat(1_200);
    let refused = students[0].home.open("").await.press("Send appeal", &[("reason", &long)]).await;
    assert_eq!(refused.says(422, "the limit is").texts("textarea[name=reason]"), [long.trim()]);
    refused.press("Send appeal", &[("reason", "Look again")]).await.says(200, "has been sent");

    let queue = teacher.open("/requests").await;
    assert_eq!(queue.press("Keep the released", &[("reply", &long)]).await.field("reply"), long);
    teacher.open("/requests").await.press("Keep the released", &[("reply", "It stands")]).await;
    queue.press("Keep the released", &[("reply", "Second thoughts")]).await.says(409, "Second thoughts");

    let list = teacher.open("/class").await;
    let tick = list.attributes("td input", "name").remove(0);
    let refused = list.press("Apply", &[("action", "answers"), (&tick, "on")]).await;
    assert_eq!([refused.field("action"), refused.field(&tick)], ["answers", "on"]);
}

#[actix_web::test]
async fn a_form_that_is_sent_twice_is_done_once_and_succeeds_both_times() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await;
    students[0].home.open("").await.press("Send appeal", &[("reason", "Look again")]).await;
    let exceptions = about(&teacher, "Pupil 001").await;
    let bonus = [("adjustment", "1"), ("reason", "Bonus")];
    let (first, second) =
        tokio::join!(exceptions.press("Save exceptions", &bonus), exceptions.press("Save exceptions", &bonus));
    first.says(200, "are saved");
    second.says(200, "are saved");
    let queue = teacher.open("/requests").await;
    for _ in 0..2 {
        queue.press("Keep the released", &[("reply", "It stands")]).await.says(200, "has been sent");
    }
    let log = teacher.open("/log").await.text();
    assert_eq!([log.matches("Bonus").count(), log.matches("It stands").count()], [1, 1]);
}
