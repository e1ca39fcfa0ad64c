//! Appeals, from the student's reason to the gradebook.

use peerloom::clock::DAY;

use crate::support::quiz::{truth, work_through};
use crate::support::{World, mark};

#[actix_web::test]
async fn an_upheld_appeal_changes_that_grade_and_no_other() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    let token = students[0].home.field("token");
    let early =
        students[0].home.browser.post(&(teacher.base() + "/appeal"), &[("token", &token), ("reason", "x")]).await;
    early.says(409, "no grade to appeal");
    world.release(&teacher).await;
    let result = students[0].home.open("").await;
    result.press("Send appeal", &[]).await.says(422, "Say why");
    for _ in 0..2 {
        result.press("Send appeal", &[("reason", "See <b>part</b> 2")]).await.says(200, "Waiting for your teacher");
    }
    teacher.open("").await.says(200, "Waiting for you: 1 appeal");

    mark(&teacher, &students[1], "10").await;
    mark(&teacher, &students[0], "6").await;
    let stale = teacher.open("/requests").await;
    mark(&teacher, &students[0], "7").await;
    stale.press("Release the change", &[("reply", "Agreed")]).await.says(409, "The grades changed").says(409, "Agreed");
    let queue = teacher.open("/requests").await;
    queue.says(200, "See <b>part</b> 2").says(200, "from 2 to 7");
    queue.press("Release the change", &[]).await.says(422, "Write a reply");
    queue.press("Release the change", &[("reply", "Agreed")]).await.says(200, "Grade changed");
    queue.press("Release the change", &[("reply", "Again")]).await.says(409, "decided already");
    world.resync().await;
    assert_eq!((world.grade(&students[0]), world.grade(&students[1])), (Some(56.0), Some(32.0)));
    students[0]
        .home
        .open("")
        .await
        .says(200, "Your teacher changed the grade")
        .says(200, "Agreed")
        .lacks("send-appeal");
    teacher.open("/log").await.says(200, "changed the grade on appeal: Agreed");

    let page = students[2].home.open("").await;
    world.wait(7 * DAY).await;
    let again = world.launch(students[2].user).await;
    again.lacks("send-appeal");
    let form = [("token", &*page.field("token")), ("reason", "Too late")];
    again
        .browser
        .post(&(again.base() + "/appeal"), &form)
        .await
        .says(409, "no longer be appealed")
        .says(409, "Too late");
}

#[actix_web::test]
async fn a_short_answers_appeal_can_be_turned_down() {
    let world = World::new();
    let (teacher, students) = world.quiz_class(&[["dioxide", "9"]]).await;
    for question in ["/mark?q=1", "/mark?q=2"] {
        work_through(teacher.open(question).await, 1, truth).await;
    }
    world.release(&teacher).await;
    students[0].home.open("").await.press("Send appeal", &[("reason", "Nine is close")]).await;
    teacher
        .open("/requests")
        .await
        .press("Keep the released grade", &[("reply", "It is not")])
        .await
        .says(200, "Grade kept");
    students[0].home.open("").await.says(200, "Your teacher kept the grade").lacks("send-appeal");
    assert_eq!(world.grade(&students[0]), Some(20.0));
}

#[actix_web::test]
async fn new_reasons_give_no_second_appeal() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await;
    students[0].home.open("").await.press("Send appeal", &[("reason", "Look again")]).await;
    teacher.open("/requests").await.press("Keep the released", &[("reply", "It stands")]).await;
    world.wait(5).await;
    teacher.open("/settings").await.press("Save settings", &[("criterion0-name", "Precision")]).await;
    teacher.open("/release").await.says(200, "no new grades");
    teacher.open("/answers/1").await.press("Leave it out", &[]).await;
    world.release(&teacher).await;
    students[0].home.open("").await.says(200, "Precision").lacks("send-appeal");
}
