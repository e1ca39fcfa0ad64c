//! The outbox, against Moodle's real replies.

use peerloom::clock::{HOUR, MINUTE};
use peerloom::demo::{Enrolment, Fault};
use peerloom::store::jobs::{self, Task};

use crate::support::{COURSE, LINK, Page, Student, TEACHER, World, mark};

/// Changes one grade after release, and releases it a moment later.
async fn regrade(world: &World, teacher: &Page, student: &Student, overall: &str) -> Page {
    world.wait(2).await;
    mark(teacher, student, overall).await;
    world.release(teacher).await
}

async fn press(world: &World, page: &Page, button: &str) -> Page {
    world.wait(2).await;
    page.press(button, &[]).await;
    world.settle().await;
    page.open("/gradebook").await
}

fn edit(world: &World, student: &Student, grade: Option<f64>, feedback: &str) {
    let now = world.now();
    world.site().columns.last_mut().unwrap().edit(student.user, grade, feedback, now);
}

#[actix_web::test]
async fn a_column_is_created_once_and_a_teachers_edit_in_it_is_never_overwritten() {
    let world = World::new();
    world.site().columns.clear();
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await;
    world.launch(TEACHER).await;
    assert_eq!(world.cell(&students[0]).grade, Some(2.0));

    let ours = world.cell(&students[0]).feedback;
    for (grade, feedback, overall) in [(Some(9.0), ours.as_str(), "3"), (Some(2.0), "See me", "4"), (None, "", "5")] {
        edit(&world, &students[0], grade, feedback);
        let page = regrade(&world, &teacher, &students[0], overall).await;
        assert!(page.row("Pupil 000").contains("Held Someone has changed this entry"));
        assert_eq!((world.cell(&students[0]).grade, world.cell(&students[0]).feedback.as_str()), (grade, feedback));
    }

    // Consent covers only the entry that was shown.
    let shown = teacher.open("/gradebook").await;
    edit(&world, &students[0], Some(8.0), "");
    let page = press(&world, &shown, "Replace").await;
    assert!(page.row("Pupil 000").contains("Moodle has 8 out of 10"));
    students[0].home.open("").await.lacks("gradebook-has-teachers-own-entry");
    let page = press(&world, &page, "Keep what").await;
    students[0].home.open("").await.says(200, "That is the one that counts");
    press(&world, &page, "Replace").await.says(200, "3 of 3 released grades");
    assert_eq!(world.cell(&students[0]).grade, Some(5.0));
    assert_eq!(world.site().columns.len(), 1);
}

#[actix_web::test]
async fn an_override_is_held_and_an_ignored_score_is_noticed() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    edit(&world, &students[1], Some(70.0), "Marked by hand");
    let page = world.release(&teacher).await;
    assert!(page.row("Pupil 001").contains("Moodle has 70 out of 80, with the feedback “Marked by hand”"));
    assert_eq!(world.site().scores_posted, 2);
    assert!(press(&world, &page, "Replace").await.row("Pupil 001").contains("Moodle ignored the grade"));

    // An edit made after the grade arrived is found by a check, which posts nothing.
    let (ours, posted) = (world.cell(&students[2]).feedback, world.site().scores_posted);
    world.site().columns[0].cells.remove(&students[1].user);
    edit(&world, &students[2], Some(1.0), &ours);
    let page = press(&world, &page, "Check all").await;
    assert!(page.row("Pupil 002").contains("Held") && page.row("Pupil 001").contains("In Moodle"));
    assert_eq!(world.site().scores_posted, posted + 1);
    assert!(press(&world, &page, "Replace").await.row("Pupil 002").contains("Moodle ignored the grade"));
}

#[actix_web::test]
async fn a_locked_grade_and_a_leaver_fail_alone() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.site().columns[0].cells.entry(students[0].user).or_default().locked = true;
    world.site().enrol(students[1].user, COURSE, None);
    let page = world.release(&teacher).await;
    assert!(page.row("Pupil 000").contains("locked"));
    assert!(page.row("Pupil 001").contains("not a student in the course"));
    assert_eq!(world.cell(&students[2]).grade, Some(48.0));

    world.site().columns[0].cells.remove(&students[0].user);
    world.site().enrol(students[1].user, COURSE, Some(Enrolment::Student));
    let page = press(&world, &page, "Try again").await;
    page.says(200, "2 of 3 released grades");
    press(&world, &page, "Try again").await.says(200, "3 of 3 released grades");
}

#[actix_web::test]
async fn a_lost_reply_is_not_taken_for_a_teachers_edit() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.site().faults.extend([Fault::LoseReply; 3]);
    world.release(&teacher).await.says(200, "0 of 3 released grades").says(200, "status 502");
    regrade(&world, &teacher, &students[0], "10").await;
    world.wait(MINUTE).await;
    teacher.open("/gradebook").await.says(200, "3 of 3 released grades");
    assert_eq!((world.cell(&students[0]).grade, { world.site().scores_posted }), (Some(80.0), 4));
}

#[actix_web::test]
async fn a_score_that_comes_too_soon_is_sent_again() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await;
    // Moodle 4.5 stamps entries by its own clock, which may be ahead of ours.
    let ahead = world.now() + 40;
    world.site().columns[0].cells.get_mut(&students[0].user).unwrap().modified_at = Some(ahead);
    assert!(regrade(&world, &teacher, &students[0], "5").await.row("Pupil 000").contains("as new as this one"));
    world.wait(MINUTE).await;
    assert_eq!(world.cell(&students[0]).grade, Some(40.0));
}

#[actix_web::test]
async fn an_outage_is_waited_out_and_retry_after_is_honoured() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.site().down = true;
    world.release(&teacher).await.says(200, "On the way Moodle answered with status 503");
    world.wait(HOUR).await;
    world.site().down = false;
    world.site().faults.extend([Fault::Refuse { status: 429, retry_after: Some("600") }; 3]);
    world.wait(MINUTE).await;
    world.wait(5 * MINUTE).await;
    assert_eq!(world.site().scores_posted, 3);
    // A token that Moodle has forgotten is renewed.
    world.site().tokens.clear();
    world.wait(6 * MINUTE).await;
    assert!(students.iter().all(|student| world.cell(student).grade.is_some()));
    assert!(world.demo.app.db.read(jobs::all).await.unwrap().is_empty());
}

#[actix_web::test]
async fn faults_of_the_site_are_named() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.site().shares_grades = false;
    world.release(&teacher).await.says(200, "This service is switched off");
    world.site().shares_grades = true;
    world.site().strips_authorization = true;
    world.wait(MINUTE).await;
    teacher.open("/gradebook").await.says(200, "passes the Authorization header");
    world.site().strips_authorization = false;
    world.site().columns[0].deleted = true;
    world.wait(MINUTE).await;
    let page = teacher.open("/gradebook").await;
    press(&world, page.says(200, "column has been deleted"), "Check all").await.says(200, "3 of 3 released grades");
    assert_eq!(world.cell(&students[2]).grade, Some(6.0));
}

#[actix_web::test]
async fn without_the_grade_service_students_still_get_their_grades() {
    let world = World::new();
    world.site().shares_grades = false;
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await.says(200, "does not offer its grade service");
    students[2].home.open("").await.says(200, "Your grade 6 out of 10");
}

#[actix_web::test]
async fn a_column_with_a_scale_is_not_taken_for_an_edit() {
    let world = World::new();
    world.site().columns[0].maximum = 4.0;
    world.site().columns[0].whole_numbers = true;
    let (teacher, students) = world.graded_class().await;
    let page = world.release(&teacher).await;
    assert!(page.row("Pupil 002").contains("In Moodle Moodle's own settings turn it into 2 out of 4"));
    press(&world, &page, "Check all").await.says(200, "3 of 3 released grades");
    regrade(&world, &teacher, &students[2], "10").await;
    assert_eq!(world.cell(&students[2]).grade, Some(4.0));
}

#[actix_web::test]
async fn the_job_of_a_worker_that_died_is_taken_over() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.site().down = true;
    world.release(&teacher).await;
    let (activity, until) = (teacher.base().rsplit('/').next().unwrap().parse().unwrap(), world.now() + MINUTE);
    let seize = move |conn: &mut _| {
        let job = jobs::find(conn, Task::SendGrades(peerloom::store::ActivityId(activity)))?.unwrap();
        jobs::claim(conn, &job, 1, until - MINUTE, until)
    };
    world.demo.app.db.write(seize).await.unwrap().unwrap();
    world.site().down = false;
    world.demo.app.clock.advance(2 * MINUTE);
    world.settle().await;
    assert_eq!(world.cell(&students[1]).grade, Some(32.0));
}

#[actix_web::test]
async fn grades_follow_the_activity_to_a_new_column() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await;
    // Switching an activity's grade off and on again does this in Moodle.
    world.site().columns[0].deleted = true;
    world.site().add_column(LINK, 10.0);
    world.launch(students[0].user).await;
    world.settle().await;
    assert_eq!(world.cell(&students[2]).grade, Some(6.0));

    // One grade finds the column gone, so none is shown as being in it.
    world.site().columns[1].deleted = true;
    let page = regrade(&world, &teacher, &students[0], "5").await;
    press(&world, page.says(200, "0 of 3 released grades"), "Try again").await.says(200, "3 of 3 released grades");
}

#[actix_web::test]
async fn an_error_page_is_not_taken_for_a_deleted_column_and_a_failure_can_be_put_aside() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.site().enrol(students[1].user, COURSE, None);
    world.site().faults.extend([Fault::Refuse { status: 404, retry_after: None }; 3]);
    world.release(&teacher).await.lacks("gradebook-column-has-been-deleted");
    world.wait(MINUTE).await;
    let page = teacher.open("/gradebook").await;
    press(&world, page.says(200, "1 needs your attention"), "Keep what")
        .await
        .says(200, "2 of 3")
        .lacks("count-need-your-attention");
}

#[actix_web::test]
async fn a_stalled_worker_that_posts_over_a_newer_grade_has_it_sent_again() {
    use peerloom::course::release::gradebook::{self, Ledger};
    use peerloom::lti::grades::Entry;
    use peerloom::store::grades::{self, Progress, SyncState};

    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await;
    let activity = peerloom::store::ActivityId(teacher.base().rsplit('/').next().unwrap().parse().unwrap());
    let all = |conn: &mut _| (1..=6).map(|id| grades::by_id(conn, activity, peerloom::store::GradeId(id))).collect();
    let all: Vec<_> = world.demo.app.db.read_blocking::<_, peerloom::store::Error>(all).unwrap();
    let stale = all.into_iter().flatten().find(|grade| grade.points == 2.0).unwrap();
    let (posted, ledger) = (world.cell(&students[0]), Ledger::of(&stale).unwrap());
    assert!(matches!(ledger.seen, Some(Entry::Graded(_))));
    regrade(&world, &teacher, &students[0], "9").await;
    world.resync().await;
    assert_eq!(world.grade(&students[0]), Some(72.0));

    world.site().columns.last_mut().unwrap().cells.insert(students[0].user, posted);
    let (arrived, now) = (Progress::new(SyncState::Synced, "", world.now()), world.now());
    world.demo.app.db.write_blocking(|conn| gradebook::record(conn, &stale, &ledger, &arrived, now)).unwrap();
    world.resync().await;
    assert_eq!(world.grade(&students[0]), Some(72.0));
}
