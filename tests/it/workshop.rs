//! An activity that is connected to one of the stand-in's Workshops.

use peerloom::clock::{DAY, HOUR};
use peerloom::demo::Enrolment;
use peerloom::demo::workshop::{Assessment, Submission, TOKEN, Workshop};

use crate::documents::{docx, holds};
use crate::support::{COURSE, LINK, Page, TEACHER, World, answer_number};

fn assessment(reviewer: usize, weight: u8, levels: &[usize]) -> Assessment {
    Assessment { reviewer, weight, levels: levels.to_vec() }
}

/// Users 2 to 5 have handed in. By Workshop's mean they have 50, 81.25, 25 and nothing.
pub fn add_workshop(world: &World, phase: u8) {
    let levels = || ["none", "some", "fair", "good", "best"].map(String::from).to_vec();
    let assessments = [
        vec![assessment(3, 1, &[1, 1]), assessment(4, 1, &[3, 3])],
        vec![assessment(2, 1, &[1, 1]), assessment(TEACHER, 3, &[4, 4]), assessment(4, 0, &[0, 0])],
        vec![assessment(2, 1, &[0, 0]), assessment(4, 1, &[2, 2]), assessment(3, 1, &[])],
        vec![assessment(2, 1, &[])],
    ];
    let submission = |(i, assessments)| {
        let author = world.enrol(&format!("Pupil {i}"), Enrolment::Student);
        Submission {
            author,
            html: format!("<p>Essay {i} &lt;3<script>alert(1)</script></p>"),
            assessments,
            modified_at: 1,
            ..Submission::default()
        }
    };
    let submissions = assessments.into_iter().enumerate().map(submission).collect();
    let criteria = vec![("<p>Accuracy</p>".to_owned(), levels()), ("Clarity".to_owned(), levels())];
    let task = "<p>Explain <b>niches</b>.</p>".to_owned();
    world.site().workshops.push(Workshop {
        course: COURSE,
        task,
        phase,
        maxima: (80.0, 20.0),
        criteria,
        submissions,
        ..Workshop::default()
    });
}

pub async fn connect(world: &World, workflow: &str, changes: &[(&str, &str)]) -> Page {
    let teacher = world.first_launch(LINK).await;
    let address = world.demo.site.workshop_url(0);
    let mut fields = vec![("address", address.as_str()), ("secret", TOKEN), ("workflow", workflow)];
    fields.retain(|field| changes.iter().all(|change| change.0 != field.0));
    let sent = teacher.open("/workshop").await.press("Connect", &[&fields, changes].concat()).await;
    world.settle().await;
    if sent.status == 200 { teacher.open("/workshop").await } else { sent }
}

pub async fn read_again(world: &World, teacher: &Page) -> Page {
    teacher.open("/workshop").await.press("Read it again", &[]).await;
    world.settle().await;
    teacher.open("/workshop").await
}

fn submission(world: &World, i: usize) -> Submission {
    world.site().workshops[0].submissions[i].clone()
}

#[actix_web::test]
async fn the_mean_is_workshops_and_only_an_override_is_final() {
    let world = World::new();
    add_workshop(&world, 40);
    world.site().workshops[0].submissions[0].overridden = Some(61.25);
    let teacher = connect(&world, "hand_in_and_review", &[]).await;
    teacher.says(200, "4 submissions").hides(TOKEN);
    assert!(teacher.html.contains("/mod/lti/view.php?id=0"));
    let grades = world.run(&teacher, "mean").await;
    let rows = [0, 1, 2, 3].map(|i| grades.row(&format!("Pupil {i}")));
    assert_eq!(
        rows,
        [
            "Pupil 0 2 61.25 61.25 Proposed Teacher's grade",
            "Pupil 1 2 81.25 81.25 Proposed Worth a look",
            "Pupil 2 2 25 25 Proposed",
            "Pupil 3 0 – – Needs your grade"
        ]
    );
    grades
        .click("Pupil 1")
        .await
        .says(200, "by their weights, a mean of 81.25")
        .says(200, "Essay 1 <3")
        .hides("alert(1)");

    // The teacher's assessment anchors the learned method, which also drops Pupil 2's assessment of their own work.
    let grades = world.run(&teacher, "calibrated").await;
    grades
        .click("Pupil 1")
        .await
        .says(200, "One classmate reviewed your answer and gave it 25")
        .says(200, "Your teacher graded a sample")
        .lacks("teachers-grade");
    grades.click("Pupil 2").await.says(200, "One classmate reviewed your answer and gave it 0");

    let release = teacher.open("/release").await;
    release
        .says(200, "out of 80 and 20")
        .press("Release", &[])
        .await
        .says(422, "confirm that they are out of the course total");
    world.site().workshops[0].maxima = (0.0, 0.0);
    world.wait(HOUR).await;
    teacher
        .open("/release")
        .await
        .says(200, "Read the Workshop again first")
        .press("Read the Workshop again", &[])
        .await;
    world.release(&teacher).await.says(200, "3 of 3");
    assert_eq!(world.site().columns[0].cells[&2].grade, Some(49.0));
    assert!(!world.site().calls.contains(&"evaluate_submission".to_owned()));
    teacher.press("Save", &[("destination", "workshop")]).await.says(409, "count twice");
    world.launch(3).await.says(200, "Add a source.").hides("Pupil 0");
    world.launch(5).await.says(200, "still waiting for your teacher's grade").lacks("start-reviewing");
}

#[actix_web::test]
async fn grades_go_back_into_the_workshop_and_keep_what_is_there() {
    let world = World::new();
    add_workshop(&world, 30);
    let teacher = connect(&world, "hand_in_and_review", &[]).await;
    teacher.press("Save", &[("destination", "workshop")]).await;
    world
        .run(&teacher, "mean")
        .await
        .open("/release")
        .await
        .says(200, "in its assessment phase")
        .lacks("release-count-grades-title");
    world.site().workshops[0].phase = 40;
    world.site().workshops[0].submissions[1] =
        Submission { feedback: "<p>Well <i>done</i></p>".to_owned(), published: true, ..submission(&world, 1) };
    read_again(&world, &teacher).await;
    let release = teacher.open("/release").await;
    release.says(200, "closing the Workshop gives these students 0: Pupil 3.");

    // It is closed just before the release, and another teacher overrides a grade.
    world.site().workshops[0].phase = 50;
    world.site().workshops[0].submissions[2].overridden = Some(10.0);
    release.press("Release", &[]).await;
    world.settle().await;
    let gradebook = teacher.open("/gradebook").await;
    gradebook.says(200, "only in its grading evaluation phase").says(200, "0 of 3");
    world.site().workshops[0].phase = 40;
    gradebook.press("Check all", &[]).await;
    world.settle().await;
    assert!(teacher.open("/gradebook").await.says(200, "2 of 3").row("Pupil 2").contains("Held"));
    assert_eq!([0, 1, 2, 3].map(|i| submission(&world, i).overridden), [Some(50.0), Some(81.25), Some(10.0), None]);
    let kept = submission(&world, 1);
    assert!(
        kept.published && kept.feedback.starts_with("<p>Well <i>done</i></p><h5>Peerloom</h5><p>Your grade is 81.25"),
        "{kept:?}"
    );
    assert!(world.site().scores_posted == 0 && !submission(&world, 0).published);

    // Our own overrides are not read back as a teacher's, and the teacher's is.
    world.site().workshops[0].submissions[1].assessments[0].levels = vec![2, 1];
    world.site().workshops[0].rejects_exponents = true;
    read_again(&world, &teacher).await;
    let grades = world.run(&teacher, "mean").await;
    assert!(!grades.row("Pupil 0").contains("Teacher's") && grades.row("Pupil 2").contains("Teacher's"));
    world.release(&teacher).await.says(200, "3 of 3").says(200, "turn it into 85 out of 100");
    assert_eq!(submission(&world, 1).feedback.matches("Peerloom").count(), 1);
}

#[actix_web::test]
async fn a_reading_resumes_and_fetches_only_what_has_changed() {
    let world = World::new();
    add_workshop(&world, 30);
    for i in 4..8 {
        let author = world.enrol(&format!("Pupil {i}"), Enrolment::Student);
        world.site().workshops[0].submissions.push(Submission {
            author,
            assessments: vec![assessment(2, 1, &[1, 2])],
            ..Submission::default()
        });
    }
    world.site().call_limit = 17;
    let teacher = connect(&world, "hand_in_and_review", &[]).await;
    teacher.says(200, "4 of 8 submissions").says(200, "will be tried again");
    world
        .run(&teacher, "mean")
        .await
        .open("/release")
        .await
        .says(200, "Reading the Workshop")
        .lacks("release-count-grades-title");
    let definitions = || {
        let calls = std::mem::take(&mut world.site().calls);
        calls.iter().filter(|call| call.contains("definition")).count()
    };
    (world.site().call_limit, _) = (usize::MAX, definitions());
    world.wait(60).await;
    teacher.open("/workshop").await.says(200, "8 submissions");
    assert_eq!(definitions(), 1 + 4);

    world.run(&teacher, "mean").await;
    read_again(&world, &teacher).await.open("/grades").await.says(200, "Every review so far is counted");
    assert_eq!(definitions(), 1);
    world.site().workshops[0].submissions[0].assessments[1].weight = 3;
    world.site().workshops[0].submissions[2].assessments.pop();
    world.site().workshops[0].submissions[2].assessments.pop();
    world.site().workshops[0].submissions.pop();
    read_again(&world, &teacher)
        .await
        .says(200, "1 answer is no longer in the Workshop")
        .open("/grades")
        .await
        .says(200, "run it again");
    let grades = world.run(&teacher, "mean").await;
    assert!(
        grades.row("Pupil 0").contains("62.5 62.5") && grades.row("Pupil 2").contains("1 0 0"),
        "{}",
        grades.text()
    );
}

#[actix_web::test]
async fn students_hand_in_there_and_review_here() {
    let world = World::new();
    add_workshop(&world, 20);
    world.site().workshops[0].submissions[3].files = vec![b"MZ\0\0".to_vec()];
    let teacher = connect(&world, "hand_in", &[]).await;
    let settings = teacher.click("Check the rubric").await;
    assert_eq!([settings.field("question"), settings.field("criterion0-name")], ["Explain niches.", "Accuracy"]);
    let first = world.launch(2).await;
    first.says(200, "Hand in in the Workshop").open("/answer").await.lacks("save-draft");
    let form = [("token", &*first.field("token")), ("text", "Here instead")];
    first.browser.post(&(first.base() + "/answer"), &form).await.says(409, "handed in to the Workshop");

    // The last version before the deadline is the one that is reviewed.
    for i in [1, 2] {
        world.site().workshops[0].submissions[i] = Submission {
            html: String::new(),
            files: vec![docx("Wolves &amp; elk")],
            modified_at: 2,
            ..submission(&world, i)
        };
    }
    world.wait(7 * DAY + 1).await;
    let sheet = world.launch(2).await.press("Start reviewing", &[]).await;
    let file = sheet.says(200, "Wolves & elk").click("Download file 1").await;
    assert!(
        file.header("content-disposition").contains("file-1.docx")
            && holds(&file.bytes, "Wolves")
            && !holds(&file.bytes, "Ada Author")
    );
    world.launch(3).await.browser.get(file.url.as_str()).await.says(404, "no such page");
    let levels = [("level0", "1"), ("level1", "2")];
    let home = sheet.press("Send", &levels).await.press("Review the next", &[]).await.press("Send", &levels).await;
    home.says(200, "No other answer is waiting");

    let late = world.enrol("Late", Enrolment::Student);
    let html = "<p>Late essay</p>".to_owned();
    world.wait(HOUR).await;
    let now = world.now();
    world.site().workshops[0].submissions.push(Submission {
        author: late,
        html,
        modified_at: now,
        ..Submission::default()
    });
    world.site().workshops[0].submissions[1].modified_at = now;
    let arrival = world.launch(late).await;
    world.settle().await;
    arrival.open("").await.says(200, "has been fetched").says(200, "Start reviewing");
    let teacher = world.launch(TEACHER).await;
    teacher.open("/workshop").await.says(200, "1 submission was changed after reviewing had begun");
    world.run(&teacher, "mean").await.click("Pupil 3").await.says(200, "One of its files cannot be shown");
}

#[actix_web::test]
async fn separate_groups_review_only_their_own_work_and_owe_no_more() {
    let world = World::new();
    let groups: [&[usize]; 8] = [&[1], &[1], &[1, 2], &[2], &[2], &[], &[], &[3]];
    let submission = |(i, groups): (usize, &&[usize])| Submission {
        author: world.enrol(&format!("Pupil {i}"), Enrolment::Student),
        groups: groups.to_vec(),
        html: format!("Answer {i}"),
        ..Submission::default()
    };
    let submissions = groups.iter().enumerate().map(submission).collect();
    world.site().workshops.push(Workshop { course: COURSE, phase: 20, submissions, ..Workshop::default() });
    let teacher = connect(&world, "hand_in", &[]).await;
    teacher
        .lacks("workshop-has-separate-groups")
        .open("/settings")
        .await
        .press("Save", &[("reviewing", "column")])
        .await;
    world.site().workshops[0].separates_groups = true;
    world.wait(7 * DAY + 1).await;

    let mut read = Vec::new();
    for i in 0..groups.len() {
        let (mut home, mut own) = (world.launch(2 + i).await, Vec::new());
        for button in ["Start reviewing", "Review the next", "Review the next"] {
            if home.html.contains(button) {
                let sheet = home.press(button, &[]).await;
                own.push(answer_number(&sheet));
                let levels = [("level0", "1"), ("level1", "1"), ("level2", "1"), ("level3", "1")];
                home = sheet.press("Send", &levels).await;
            }
        }
        home.says(200, "No other answer is waiting");
        own.sort_unstable();
        read.push(own);
    }
    assert_eq!(read, [&[1, 2][..], &[0, 2], &[0, 1], &[4], &[3], &[6], &[5], &[]]);
    let teacher = world.launch(TEACHER).await;
    teacher.says(200, "10 of 10").open("/workshop").await.says(200, "review only within their own");
    assert!(world.run(&teacher, "mean").await.row("Pupil 7").contains("Needs your grade"));
    teacher.open("/class?show=owing").await.hides("Pupil");
    teacher.open("/release").await.press("Release", &[]).await.says(200, "The grades are released");
    world.launch(2).await.says(200, "you did 2 of the 2 reviews");
    world.launch(5).await.says(200, "you did 1 of the 1 review");
}

#[actix_web::test]
async fn the_token_reads_only_this_courses_workshops_on_this_site() {
    let world = World::new();
    add_workshop(&world, 40);
    let other = world.site().add_course("Other");
    world.site().workshops.push(Workshop { course: other, ..Workshop::default() });
    let (own, foreign) = (world.demo.site.workshop_url(0), world.demo.site.workshop_url(1));
    let attempt = async |change| connect(&world, "hand_in_and_review", &[change]).await;
    let elsewhere = own.replace("127.0.0.1", "localhost");
    attempt(("address", &elsewhere)).await.says(422, "Paste the address of a Workshop in this course");
    attempt(("secret", "")).await.says(422, "Paste a token");
    assert!(world.site().calls.is_empty());
    attempt(("address", &foreign)).await.says(200, "This course has no such Workshop");
    attempt(("secret", "ffffffffffffffffffffffffffffffff"))
        .await
        .says(200, "does not know the token")
        .press("Cancel", &[])
        .await;
    assert!(world.site().calls.iter().all(|call| call == "get_workshops_by_courses"));

    world.command(&["platform", "token", "1"], TOKEN).await.unwrap();
    let stored = world.demo.app.db.read(peerloom::store::platforms::registrations).await.unwrap();
    assert!(!stored[0].encrypted_workshop_token.as_ref().unwrap().contains(TOKEN));
    world.site().workshops[0].criteria.iter_mut().for_each(|criterion| criterion.1.clear());
    attempt(("secret", "")).await.says(200, "no marks to learn from");
    let teacher = connect(&world, "hand_in", &[("secret", "")]).await;
    assert_eq!(teacher.open("/settings").await.field("criterion1-name"), "Clarity");
    teacher.press("Use this token", &[("address", &foreign)]).await.says(409, "has answers already");
}

pub async fn write_back(world: &World, teacher: &Page) {
    let form = [("token", &*teacher.field("token")), ("destination", "workshop")];
    teacher.browser.post(&(teacher.base() + "/workshop/destination"), &form).await.says(200, "settings are saved");
    world.run(teacher, "mean").await;
    world.release(teacher).await;
}

#[actix_web::test]
async fn a_grade_that_moodles_own_form_clears_or_rounds_is_held_and_not_adopted() {
    let world = World::new();
    add_workshop(&world, 40);
    world.site().workshops[0].maxima.0 = 50.0;
    world.site().workshops[0].submissions[3].overridden = Some(61.23456);
    let teacher = connect(&world, "hand_in_and_review", &[]).await;
    write_back(&world, &teacher).await;
    assert_eq!(submission(&world, 3).overridden, Some(61.23456));
    world.site().workshops[0].submissions[1].overridden = Some(82.0);
    world.site().workshops[0].submissions[2].overridden = None;
    let pupil = crate::support::about(&teacher, "Pupil 1").await;
    pupil
        .press("Save exceptions", &[("adjustment", "5"), ("reason", "Appeal")])
        .await
        .press("Release this change", &[])
        .await;
    read_again(&world, &teacher).await;
    teacher.open("/gradebook").await.says(200, "2 of 4").says(200, "2 need your attention");
    assert!(!teacher.open("/grades").await.row("Pupil 1").contains("Teacher's grade"));

    // A second activity cannot release the same work.
    let link = world.site().add_link(COURSE, "Again", None);
    let second = crate::support::Browser::default().get(&world.launch_url(TEACHER, link)).await;
    let address = world.demo.site.workshop_url(0);
    second.open("/workshop").await.press("Connect", &[("address", &address), ("secret", TOKEN)]).await;
    world.run(&second, "mean").await;
    second.open("/release").await.says(200, "would count twice").lacks("release-count-grades-title");
}

#[actix_web::test]
async fn deleted_work_is_left_out_and_a_deleted_workshop_blocks_no_release() {
    let world = World::new();
    add_workshop(&world, 40);
    world.site().workshops[0].hides_groups = true;
    connect(&world, "hand_in_and_review", &[]).await.says(200, "moodle/site:accessallgroups");
    world.site().workshops[0].hides_groups = false;
    let teacher = connect(&world, "hand_in_and_review", &[]).await;
    world.site().workshops[0].submissions.truncate(2);
    read_again(&world, &teacher).await;
    assert!(world.run(&teacher, "mean").await.row("Pupil 2").contains("Needs your grade"));
    world.site().workshops.clear();
    read_again(&world, &teacher).await;
    let page = teacher.open("/release").await;
    page.says(200, "unless you give one: Pupil 2, Pupil 3").says(200, "goes by its last reading");
    page.press("Release 2", &[]).await.says(422, "out of the course total");
    page.press("Release 2", &[("confirm_columns", "on")]).await.says(200, "The grades are released");
}

#[actix_web::test]
async fn a_new_cohort_is_connected_anew_and_keeps_its_template() {
    let world = World::new();
    add_workshop(&world, 20);
    let teacher = connect(&world, "hand_in", &[]).await;
    teacher
        .open("/settings")
        .await
        .press("Save settings", &[("criterion0-name", "Our own label"), ("reviews_each", "7")])
        .await;
    let fresh = teacher.open("/cohorts").await.press("Start", &[]).await;
    let address = world.demo.site.workshop_url(0);
    fresh.press("Connect", &[("address", &address), ("secret", TOKEN)]).await;
    world.settle().await;
    let settings = fresh.open("/settings").await;
    assert_eq!([settings.field("criterion0-name"), settings.field("reviews_each")], ["Our own label", "7"]);
}

#[actix_web::test]
async fn an_override_is_not_adjusted_a_second_time() {
    let world = World::new();
    add_workshop(&world, 40);
    let teacher = connect(&world, "hand_in_and_review", &[]).await;
    crate::support::about(&teacher, "Pupil 0")
        .await
        .press("Save exceptions", &[("adjustment", "-10"), ("reason", "Copied")])
        .await;
    write_back(&world, &teacher).await;
    assert_eq!(submission(&world, 0).overridden, Some(40.0));
    world.site().workshops[0].submissions[0].overridden = Some(45.0);
    read_again(&world, &teacher).await;
    assert!(teacher.open("/grades").await.row("Pupil 0").contains("45 45 Released as 40"));
}

#[actix_web::test]
async fn erasure_leaves_the_workshop_readable_and_is_not_undone_by_it() {
    let world = World::new();
    add_workshop(&world, 40);
    let teacher = connect(&world, "hand_in_and_review", &[]).await;
    crate::support::about(&teacher, "Pupil 0").await.press("Erase their data", &[("confirm", "on")]).await;
    let who = ["person", "erase", "--yes", "--issuer", world.demo.site.url(), "--user", "1"];
    world.command(&who, "").await.unwrap();
    let teacher = world.launch(TEACHER).await;
    world.settle().await;
    read_again(&world, &teacher).await.says(200, "4 submissions").says(200, "Read it again");
    // Their marks count still, and stay without their name.
    let grades = world.run(&teacher, "mean").await;
    assert!(grades.hides("Pupil 0").row("Pupil 1").starts_with("Pupil 1 2 81.25"), "{}", grades.text());
    crate::support::about(&teacher, "Pupil 1").await.press("Erase their data", &[("confirm", "on")]).await;
    read_again(&world, &teacher).await;
    let answer = world.run(&teacher, "mean").await.click("Pupil 2").await;
    answer.says(200, "a plain mean of 25").hides("Pupil 0");
}

#[actix_web::test]
async fn a_file_that_could_not_be_read_is_tried_again_at_the_next_reading() {
    let world = World::new();
    add_workshop(&world, 40);
    world.site().workshops[0].submissions[0].files = vec![b"%PDF-1.7 cut off".to_vec()];
    let teacher = connect(&world, "hand_in_and_review", &[]).await;
    let answer = async || teacher.open("/grades").await.click("Pupil 0").await;
    answer().await.hides("Keystone species");
    world.site().workshops[0].submissions[0].files = vec![crate::documents::fixture("essay.pdf")];
    read_again(&world, &teacher).await;
    answer().await.says(200, "Keystone species");
}
