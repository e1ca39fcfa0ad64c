//! The class list, and who counts as staff.

use peerloom::clock::MINUTE;
use peerloom::demo::Enrolment;

use crate::support::{Browser, COURSE, LINK, Page, TEACHER, World, mark};

async fn refresh(world: &World, teacher: &Page) -> Page {
    world.wait(2).await;
    teacher.open("/class").await.press("Refresh", &[]).await;
    world.settle().await;
    teacher.open("/class").await
}

#[actix_web::test]
async fn a_paged_roster_shows_who_has_not_started_and_who_has_left() {
    let world = World::new();
    world.site().roster_page_size = 7;
    let idle: Vec<usize> = (0..60).map(|i| world.enrol(&format!("Idle {i:02}"), Enrolment::Student)).collect();
    let teacher = world.set_up(&[]).await;
    let leaver = world.author(0).await;
    teacher.open("").await.says(200, "Answers 1 of 61").says(200, "Not started 60");
    assert_eq!(teacher.open("/class").await.click("Next").await.texts("tbody tr").len(), 11);
    assert_eq!(teacher.open("/class?search=%C3%8DDLE+5").await.texts("tbody tr").len(), 10);

    world.site().enrol(leaver.user, COURSE, None);
    world.site().enrol(idle[0], COURSE, None);
    let left = refresh(&world, &teacher).await.click("Left").await;
    assert_eq!(left.texts("tbody th"), ["Idle 00 Left the course", "Pupil 000 Left the course"]);
    leaver.home.open("").await.says(403, "no longer lists you");

    world.site().enrol(leaver.user, COURSE, Some(Enrolment::Student));
    world.launch(leaver.user).await.says(200, "Receipt");
}

#[actix_web::test]
async fn a_roster_that_fails_makes_nobody_leave() {
    let world = World::new();
    let (teacher, _) = world.class(2, &[]).await;
    world.site().down = true;
    refresh(&world, &teacher).await.says(200, "Reading the class list");
    world.wait(MINUTE).await;
    world.wait(MINUTE).await;
    teacher.open("/class").await.says(200, "could not be read").lacks("left-the-course");
}

#[actix_web::test]
async fn a_non_editing_teacher_marks_and_releases_only_when_named() {
    let world = World::new();
    let tutor = world.enrol("Mo Marker", Enrolment::NonEditingTeacher);
    let marker = world.launch(tutor).await;
    marker.open("/settings?starter=essay").await.says(403, "owners");
    world.settle().await;
    marker.open("").await.says(200, "An editing teacher has to set it up");

    let (teacher, students) = world.graded_class().await;
    assert_eq!(teacher.open("/class").await.texts("tbody th").len(), 3);
    mark(&marker, &students[0], "5").await.says(200, "Mo Marker graded");
    marker.open("/grades").await.press("Run grading", &[("method", "median")]).await.says(403, "change the method");
    teacher.open("/class").await.press("Make owner", &[]).await;
    world.release(&marker).await.says(200, "3 of 3");
    teacher.open("/class").await.press("Remove as owner", &[]).await;
    marker.open("/release").await.says(403, "owners");
}

#[actix_web::test]
async fn a_teacher_is_never_counted_as_a_student() {
    let world = World::new();
    let (teacher, students) = world.class(2, &[]).await;
    let switched = Browser::default().get(&format!("{}&switched=true", world.launch_url(TEACHER, LINK))).await;
    switched.says(200, "Student preview");

    // This one tried the activity as a student before anything showed that they teach.
    let tutor = world.author(2).await;
    let reviewed = tutor.review(1).await[0];
    world.run(&teacher, "mean").await;
    world.site().enrol(tutor.user, COURSE, Some(Enrolment::NonEditingTeacher));
    world.launch(tutor.user).await;
    teacher.open("/release").await.says(200, "Run it again");
    let grades = world.run(&teacher, "mean").await;
    assert!(grades.hides("Pupil 002").row(&students[reviewed].name).contains("Needs your grade"));
    teacher.open("/release").await.says(200, "named them as teachers in this course: Pupil 002");
    assert_eq!(students[0].review(1).await, [1]);
    students[0].take().await.says(409, "No answer is waiting");
}

#[actix_web::test]
async fn everything_works_with_names_and_the_roster_withheld() {
    let world = World::new();
    world.site().shares_names = false;
    world.site().shares_roster = false;
    let (teacher, students) = world.graded_class().await;
    teacher.open("/class").await.says(200, "does not share the class list").says(200, "#2").hides("Pupil");
    let colleague = world.launch(world.enrol("Second Teacher", Enrolment::Teacher)).await;
    colleague.open("/release").await.says(403, "owners");
    world.release(&teacher).await.says(200, "3 of 3");
    assert_eq!(world.cell(&students[2]).grade, Some(48.0));
}

#[actix_web::test]
async fn a_non_editing_teacher_who_is_new_since_the_last_roster_cannot_set_up() {
    let world = World::new();
    world.set_up_form(LINK).await;
    world.wait(2).await;
    world.site().down = true;
    let marker = world.launch(world.enrol("Mo Marker", Enrolment::NonEditingTeacher)).await;
    marker.says(200, "Reading the class list").open("/settings?starter=essay").await.says(403, "owners");
    world.site().down = false;
    world.wait(MINUTE).await;
    marker.open("").await.says(200, "An editing teacher has to set it up");
}
