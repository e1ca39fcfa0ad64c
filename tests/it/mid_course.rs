//! Decisions that meet each other in the middle of a course.

use peerloom::clock::{DAY, HOUR};
use peerloom::demo::Enrolment;

use crate::support::{COURSE, TEACHER, World, about, date, mark};
use crate::teams::{class, hand_in, list};
use crate::workshop::{add_workshop, connect, read_again};

#[actix_web::test]
async fn a_mover_does_not_take_the_teams_extension_along() {
    let world = World::new();
    let teacher = world.set_up(&[("late_penalty", "10")]).await;
    let students = class(&world, 4).await;
    teacher.upload("/teams", "teams.csv", list(&teacher, &["Red", "Red", "Red", "Blue"]).await.as_bytes()).await;
    teacher.open("/settings").await.press("Save settings", &[("answers_due", &date(world.now() - 30 * HOUR))]).await;
    about(&teacher, "Pupil 000").await.press("Save exceptions", &[("answers_due", &date(world.now() + HOUR))]).await;
    hand_in(&students[3], "Blue's answer").await;
    for name in ["Pupil 001", "Pupil 000"] {
        about(&teacher, name).await.press("Save exceptions", &[("team", "Blue")]).await.says(200, "are saved");
    }
    mark(&teacher, &students[3], "7").await;
    let grades = teacher.open("/grades").await;
    assert_eq!(grades.texts("td b"), ["5", "5", "5"]);
    let mover = about(&teacher, "Pupil 000").await;
    assert!(mover.has("extension-came-before-the-team"));
    mover.press("Save exceptions", &[("answers_due", "")]).await.says(200, "are saved");
}

#[actix_web::test]
async fn no_slip_in_a_teams_name_costs_anyone_their_answer() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    let students = class(&world, 2).await;
    let blank = list(&teacher, &["", "Team 1"]).await;
    teacher.upload("/teams", "teams.csv", list(&teacher, &["Team 1", "Team 1"]).await.as_bytes()).await;
    hand_in(&students[0], "Our answer").await;
    teacher.upload("/teams", "teams.csv", blank.as_bytes()).await.says(409, "Pupil 000 would lose the answer");
    let page = about(&teacher, "Pupil 000").await;
    assert_eq!(page.texts("#team option"), ["No team", "Team 1"]);
    let page = page.press("Save exceptions", &[("new_team", "team1")]).await;
    assert_eq!(page.says(200, "Their answer").field("team"), "Team 1");
    let asked = page.press("Save exceptions", &[("new_team", "Team 2")]).await;
    students[0].home.open("/answer").await.says(200, "Our answer");
    asked.says(409, "would lose").press("Save exceptions", &[("accept_loss", "on")]).await.says(200, "are saved");
    students[1].home.open("/answer").await.says(200, "Our answer");
}

#[actix_web::test]
async fn nothing_is_saved_that_would_do_nothing_and_nothing_is_changed_on_the_quiet() {
    let world = World::new();
    let (teacher, students) = world.class(2, &[("grace_minutes", "30")]).await;
    assert_eq!(teacher.open("/settings").await.field("grace_minutes"), "30");
    students[0].review(1).await;
    world.newcomer("Abe Absent").await;
    let bonus = [("adjustment", "2"), ("reason", "Bonus")];
    about(&teacher, "Abe Absent").await.press("Save exceptions", &bonus).await.says(409, "has not handed in");
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;

    students[1].take().await.says(409, "not open");
    about(&teacher, "Pupil 001").await.press("Save exceptions", &[("reviews_due", &date(world.now() + DAY))]).await;
    students[1].home.open("").await.says(200, "Start reviewing");
    assert_eq!(students[1].review(1).await, [0]);
}

#[actix_web::test]
async fn whoever_joins_after_reviewing_owes_reviews_once_they_are_given_time() {
    let world = World::new();
    let (teacher, _) = world.class(2, &[("reviewing", "column"), ("reviews_each", "3")]).await;
    teacher.open("").await.press("End reviewing", &[]).await;
    let late = world.newcomer("Lea Late").await;
    about(&teacher, "Lea Late").await.press("Hand it in", &[("text", "Answer 2")]).await;
    let asked = async || teacher.open("/class").await.in_row("Lea Late", "td.num").remove(0);
    assert_eq!(asked().await, "not asked");
    about(&teacher, "Lea Late").await.press("Save exceptions", &[("reviews_due", &date(world.now() + DAY))]).await;
    // There are only two answers to read, and her own page asks for no more than grading does.
    assert_eq!(asked().await, "0 of 2");
    late.home.open("").await.says(200, "Review 2 answers");
    late.review(2).await;
    world.run(&teacher, "mean").await;
    about(&teacher, "Lea Late").await.click("Their reviewing").await.says(200, "you did 2 of the 2 reviews");
}

#[actix_web::test]
async fn only_an_owner_undoes_what_an_owner_hid() {
    let world = World::new();
    let (teacher, _) = world.graded_class().await;
    let marker = world.launch(world.enrol("Max Marker", Enrolment::NonEditingTeacher)).await;
    let hidden = teacher.open("/answers/1").await.press("Hide the comment", &[]).await;
    let review = hidden.field("review");
    let page = marker.open("/answers/1").await;
    let fields = [("token", &*page.lacks("restore").field("token")), ("review", &review), ("visibility", "shown")];
    marker.browser.post(&format!("{}/visibility", page.url), &fields).await.says(409, "only an owner");
    page.press("Hide the comment", &[]).await.press("Restore", &[]).await.says(200, "is saved");
    hidden.press("Restore", &[]).await.says(200, "is saved");
}

#[actix_web::test]
async fn a_workshops_override_masks_an_adjustment_and_a_new_text_ends_a_teachers_grade() {
    let world = World::new();
    add_workshop(&world, 40);
    let teacher = connect(&world, "hand_in_and_review", &[]).await;
    world.run(&teacher, "mean").await;
    let grade = async || teacher.open("/grades").await.in_row("Pupil 0", "td b").remove(0);
    about(&teacher, "Pupil 0").await.press("Save exceptions", &[("adjustment", "-5"), ("reason", "Copied")]).await;
    assert_eq!(grade().await, "45");
    for (overridden, expected) in [(Some(70.0), "70"), (None, "45")] {
        world.site().workshops[0].submissions[0].overridden = overridden;
        read_again(&world, &teacher).await;
        assert_eq!(grade().await, expected);
    }

    world.site().workshops[0].submissions[0].overridden = Some(20.0);
    read_again(&world, &teacher).await.open("/answers/1").await.press("Withdraw", &[]).await;
    read_again(&world, &teacher).await;
    assert_eq!(grade().await, "45");

    teacher.open("/answers/1").await.press("Save grade", &[("level2", "90")]).await;
    assert_eq!(grade().await, "85");
    world.site().workshops[0].submissions[0].html = "Another essay".to_owned();
    world.site().workshops[0].submissions[0].modified_at += 1;
    read_again(&world, &teacher).await;
    assert_eq!(grade().await, "45");
    teacher.open("/answers/1").await.says(200, "replaced since a teacher graded it");
}

#[actix_web::test]
async fn an_adjustment_keeps_its_share_when_the_points_change() {
    let world = World::new();
    let (teacher, _) = world.quiz_class(&[["carbon dioxide", ""]]).await;
    teacher.open("/mark").await.press("Right", &[]).await;
    about(&teacher, "Pupil 000").await.press("Save exceptions", &[("adjustment", "1"), ("reason", "Bonus")]).await;
    teacher.open("/questions").await.press("Save settings", &[("points0", "10"), ("points1", "30")]).await;
    assert_eq!(teacher.open("/grades").await.texts("td b"), ["20"]);
    assert_eq!(about(&world.launch(TEACHER).await, "Pupil 000").await.field("adjustment"), "10");
}

#[actix_web::test]
async fn no_upload_brings_an_erased_student_back() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    let students = class(&world, 2).await;
    // Another activity keeps their name in the course.
    let other = world.site().add_link(COURSE, "Report", None);
    world.set_up_form(other).await.press("Save and open", &[("question", "Why?")]).await.says(200, "are saved");
    let file = list(&teacher, &["Red", "Red"]).await;
    hand_in(&students[1], "My answer").await;
    about(&teacher, "Pupil 000").await.press("Erase their", &[("confirm", "on")]).await.says(200, "stay until");
    teacher.upload("/teams", "teams.csv", file.as_bytes()).await.says(200, "Pupil 001").hides("Pupil 000");
    teacher.open("/answers/1").await.says(200, "My answer").hides("Pupil 000");
}
