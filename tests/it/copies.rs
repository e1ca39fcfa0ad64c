//! Deep linking, submission review, copied activities and new cohorts.

use peerloom::demo::Enrolment;

use crate::support::{Browser, COURSE, LINK, Page, TEACHER, World};

async fn open(world: &World, user: usize, link: usize) -> Page {
    let first = Browser::default().get(&world.launch_url(user, link)).await;
    world.settle().await;
    first.open("").await
}

async fn choose(world: &World, user: usize, link: usize) -> Page {
    Browser::default().get(&format!("{}&choose=true", world.launch_url(user, link))).await
}

/// Adds link 1 by deep linking, and sets it up.
async fn linked_essay(world: &World) -> Page {
    let back = choose(world, TEACHER, LINK).await.press("Lab or case report", &[]).await;
    assert!(back.header("content-security-policy").contains(&format!("form-action {};", world.demo.site.url())));
    back.press("Continue", &[]).await;
    let form = open(world, TEACHER, 1).await;
    assert_eq!(form.field("criterion0-name"), "Method");
    form.press("Save and open", &[("question", "Report on it"), ("model_answer", "The secret"), ("reviews_each", "7")])
        .await
}

#[actix_web::test]
async fn deep_linking_gives_a_column_and_offers_only_ones_own_activities() {
    let world = World::new();
    linked_essay(&world).await.says(200, "The settings are saved");
    assert_eq!(world.site().columns[1].maximum, 100.0);
    choose(&world, world.enrol("Sam Student", Enrolment::Student), LINK).await.says(403, "Only teachers");

    let other = world.site().add_course("Other");
    let link = world.site().add_link(other, "Any", None);
    let stranger = world.site().add_user("Stranger", other, Enrolment::Teacher);
    let theirs = choose(&world, stranger, link).await;
    theirs.lacks("an-earlier-activity").press("Essay", &[("start", "copy-1")]).await.says(404, "no such page");
    theirs.press("Essay", &[("ticket", "forged")]).await.says(400, "not issued by this tool");
    open(&world, stranger, link).await.open("/settings?from=1").await.says(404, "no such page");

    world.site().enrol(TEACHER, other, Some(Enrolment::Teacher));
    choose(&world, TEACHER, link)
        .await
        .press("Peer review Peer review in Ecology", &[])
        .await
        .press("Continue", &[])
        .await;
    assert_eq!(open(&world, TEACHER, link + 1).await.field("model_answer"), "The secret");
}

#[actix_web::test]
async fn a_copy_has_the_settings_and_no_students_and_only_for_those_who_may_read_them() {
    let world = World::new();
    linked_essay(&world).await;
    let student = world.enrol("Sam Student", Enrolment::Student);
    open(&world, student, 1).await.open("/answer").await.press("Hand in", &[("text", "Mine")]).await;
    world.wait(30 * peerloom::clock::DAY).await;

    let duplicate = world.site().copy_link(1, COURSE, "Renamed");
    open(&world, student, duplicate).await.says(200, "not ready yet");
    let form = open(&world, TEACHER, duplicate).await;
    assert_eq!([form.says(200, "Copied from").field("question"), form.field("reviews_each")], ["Report on it", "7"]);
    form.press("Save and open", &[]).await.says(200, "Students are answering").says(200, "0 of 1");

    // Next term's teacher is new. The copy's history is believed only from a site that took its settings from us.
    let next = world.site().copy_course(COURSE, "Next term");
    let copy = world.site().copy_link(1, next, "Peer review");
    let successor = world.site().add_user("Successor", next, Enrolment::Teacher);
    open(&world, successor, copy).await.says(200, "Set up a peer review").hides("The secret");
    let platform = world.demo.platform;
    world
        .demo
        .app
        .db
        .write(move |conn| peerloom::store::platforms::note_self_registered(conn, platform))
        .await
        .unwrap();
    assert_eq!(open(&world, successor, copy).await.field("model_answer"), "The secret");

    // A student who teaches another course has typed the link's parameters into an activity there.
    let elsewhere = world.site().add_course("Their own");
    world.site().enrol(student, elsewhere, Some(Enrolment::Teacher));
    let forged = world.site().copy_link(1, elsewhere, "Peer review");
    open(&world, student, forged).await.hides("The secret").hides("Report on it");
}

#[actix_web::test]
async fn the_gradebook_opens_a_students_answer_for_teachers_only() {
    let world = World::new();
    let (_, students) = world.class(2, &[]).await;
    let review = async |user: usize, of: usize| {
        Browser::default().get(&format!("{}&for_user={of}", world.launch_url(user, LINK))).await
    };
    review(TEACHER, students[1].user).await.says(200, "Answer 1 about");
    review(TEACHER, 99).await.says(200, "has handed nothing in");
    review(students[0].user, students[1].user).await.says(200, "Your tasks").hides("Answer 1").hides("Pupil 001");
}

#[actix_web::test]
async fn a_reset_course_starts_a_new_cohort_and_keeps_the_old_one_to_read() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await.open("").await.lacks("most-of-those-who-handed-in-have-left");
    students[1..].iter().for_each(|student| world.site().enrol(student.user, COURSE, None));
    world.wait(600).await;
    let offer = open(&world, TEACHER, LINK).await.click("start a new cohort").await;
    let form = offer.says(200, "1 student who has handed in is still").press("Start a new cohort", &[]).await;
    assert_eq!(offer.press("Start a new cohort", &[]).await.base(), form.base());
    let fresh = form.says(200, "Copied from").press("Save and open", &[]).await;
    assert_ne!(fresh.base(), teacher.base());

    let old = fresh.open("/cohorts").await.press("Released on", &[]).await;
    old.open("/grades").await.says(200, "Pupil 002").press("Run grading", &[]).await.says(409, "earlier cohort");
    old.open("/cohorts").await.press("Bring this cohort back", &[]).await;
    world.launch(students[0].user).await.says(200, "Your grade 2");
    old.open("/cohorts").await.press("Start a new cohort", &[]).await.press("Save and open", &[]).await;
    let again = world.launch(students[0].user).await;
    again.says(200, "Start writing").open("/answer").await.press("Hand in", &[("text", "Again")]).await;
    old.open("/cohorts").await.press("Bring this cohort back", &[]).await.says(409, "Students have begun");
}
