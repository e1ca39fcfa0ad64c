//! After a release, a change reaches only the students whom it is about.

use peerloom::clock::{DAY, HOUR};

use crate::support::{Page, Student, TEACHER, World, about, date, mark};
use crate::teams::{class, hand_in, list};

const LABELS: [(&str, &str); 4] = [("level0", "1"), ("level1", "1"), ("level2", "0"), ("level3", "1")];

/// Twelve students with two reviews each, graded by the calibrated method.
async fn calibrated_class(world: &World) -> (Page, Vec<Student>) {
    let (teacher, students) = world.class(12, &[("reviewing", "column")]).await;
    for (i, student) in students.iter().enumerate() {
        for _ in 0..2 {
            let sheet = student.take().await;
            let overall = (crate::support::answer_number(&sheet) / 2 + i % 4).to_string();
            sheet.press("Send", &[&LABELS[..], &[("level4", &overall)]].concat()).await;
        }
    }
    world.run(&teacher, "calibrated").await;
    (teacher, students)
}

async fn listed(teacher: &Page, path: &str) -> Vec<String> {
    teacher.open(path).await.texts("tbody th")
}

#[actix_web::test]
async fn an_extended_student_is_released_alone_and_keeps_their_time_to_review() {
    let world = World::new();
    let (teacher, _) = calibrated_class(&world).await;
    let ill = world.newcomer("Ivy Ill").await;
    let until = date(world.now() + HOUR);
    about(&teacher, "Ivy Ill").await.press("Save exceptions", &[("answers_due", &until)]).await;
    world.release(&teacher).await;
    hand_in(&ill, "Answer 12 at last").await;
    mark(&teacher, &ill, "8").await;
    assert_eq!(listed(&teacher, "/release").await, ["Ivy Ill"]);
    world.release(&teacher).await;
    ill.home.open("").await.says(200, "8 out of 10").says(200, "Start reviewing").lacks("reviewing-grade-for-doing");

    ill.review(2).await;
    assert_eq!(listed(&teacher, "/release").await, ["Ivy Ill reviewing"]);
    world.release(&teacher).await;
    ill.home.open("").await.says(200, "you did 2 of the 2 reviews");
}

#[actix_web::test]
async fn a_left_out_review_moves_its_answer_and_its_writer_and_a_regrade_is_its_own_act() {
    let world = World::new();
    let (teacher, _) = calibrated_class(&world).await;
    world.release(&teacher).await;
    let answer = teacher.open("/answers/5").await;
    let writer = answer.texts(".grid h3").remove(0);
    let left_out = answer.press("Leave it out", &[]).await;
    let mut concerned = vec!["Pupil 004".to_owned(), format!("{writer} reviewing")];
    concerned.sort();
    assert_eq!(listed(&teacher, "/release").await, concerned);

    world.run(&teacher, "calibrated").await;
    assert_eq!(listed(&teacher, "/release").await, concerned);
    assert!(listed(&teacher, "/release?regrade").await.len() > 5);
    left_out.press("Restore", &[]).await;
    teacher.open("/release").await.says(200, "no new grades");
}

#[actix_web::test]
async fn a_withdrawn_anchor_prompts_a_regrade_that_no_longer_reads_it() {
    let world = World::new();
    let (teacher, students) = calibrated_class(&world).await;
    let proposed = async || teacher.open("/grades?search=Pupil+00").await.texts("td b");
    let without_anchor = proposed().await;
    mark(&teacher, &students[11], "0").await.press("Save grade", &[("anchor", "on")]).await;
    world.run(&teacher, "calibrated").await;
    let with_anchor = proposed().await;
    assert_ne!(with_anchor, without_anchor);
    world.release(&teacher).await;
    teacher.open("/grades").await.lacks("regrade-would-read-newer-work");

    teacher.open("/answers/12").await.press("Withdraw", &[]).await;
    assert!(teacher.open("/grades").await.has("regrade-would-read-newer-work"));
    assert_eq!(proposed().await, with_anchor);
    world.regrade(&teacher, "calibrated").await;
    assert_eq!(proposed().await, without_anchor);
}

#[actix_web::test]
async fn a_grade_whose_only_review_is_left_out_asks_for_the_teachers() {
    let world = World::new();
    let (teacher, students) = world.class(2, &[]).await;
    for student in &students {
        student.review(1).await;
    }
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;
    teacher
        .open("/answers/1")
        .await
        .press("Leave it out", &[])
        .await
        .says(200, "The released grade of 2 out of 10 stands");
    for path in ["", "/grades", "/release"] {
        teacher.open(path).await.says(200, "1 released grade has no review left");
    }
    teacher.open("/release").await.lacks("count-answers-have-no-review-to-go-by");
    assert_eq!(listed(&teacher, "/class?show=attention").await.len(), 1);
    mark(&teacher, &students[0], "7").await.click("Release the change").await.says(200, "from 2 to 7");
    teacher.open("").await.lacks("released-grades-rest-on-nothing");
}

#[actix_web::test]
async fn every_page_shows_the_grade_that_the_gradebook_gets() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await;
    students[2].home.open("").await.press("Send appeal", &[("reason", "Look again")]).await;
    about(&teacher, "Pupil 002").await.press("Save exceptions", &[("adjustment", "-2"), ("reason", "Copied")]).await;
    let answer = teacher.open("/answers/3").await;
    assert_eq!(answer.texts(".grade b"), ["4"]);
    assert_eq!(teacher.open("/results").await.in_row("Pupil 002", "td")[..2], ["6", "4"]);
    teacher.open("/requests").await.press("Release the change", &[("reply", "It was copied")]).await;
    world.resync().await;
    let cell = world.cell(&students[2]);
    assert_eq!(cell.grade, Some(32.0));
    assert_eq!(crate::support::sum(&answer), [6.0, -2.0, 4.0]);
    assert!(cell.feedback.starts_with("Your grade is 4 out of 10.") && cell.feedback.contains("took off 2: Copied"));
}

#[actix_web::test]
async fn a_changed_grade_for_reviewing_is_not_shown_as_released() {
    let world = World::new();
    let (teacher, students) = world.class(3, &[("reviewing", "column")]).await;
    students[0].review(2).await;
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;
    about(&teacher, "Pupil 001").await.click("Their reviewing").await.press("Save", &[("points", "40")]).await;
    let grades = teacher.open("/grades").await;
    assert_eq!(grades.in_row("Pupil 001", ".badge"), ["Reviewing not released"]);
    assert_eq!(grades.in_row("Pupil 002", ".badge"), ["Released"]);
}

#[actix_web::test]
async fn a_team_is_warned_and_told_of_an_appeal_and_each_member_has_their_own_say() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    let students = class(&world, 3).await;
    teacher.upload("/teams", "teams.csv", list(&teacher, &["Red", "Red", ""]).await.as_bytes()).await;
    hand_in(&students[0], "Answer 3").await;
    hand_in(&students[2], "Answer 1").await;
    teacher.press("End answering", &[]).await;
    students[2].review(1).await;
    let sheet = students[2].home.open("").await.click("Review 1").await;
    for reason in ["It is copied", "It names its author"] {
        sheet.press("Report it", &[("reason", reason)]).await;
    }
    teacher.open("/requests").await.says(200, "It is copied").says(200, "It names its author");
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;

    students[0].home.open("").await.press("Helpful", &[]).await;
    students[1].home.open("").await.press("Not helpful", &[]).await;
    assert_eq!(students[0].home.open("").await.texts("[aria-pressed=true]"), ["Helpful"]);
    assert_eq!(students[1].home.open("").await.texts("[aria-pressed=true]"), ["Not helpful"]);

    let result = students[0].home.open("").await;
    result.says(200, "applies to your whole team").press("Send appeal", &[("reason", "My own words")]).await;
    students[1].home.open("").await.says(200, "A teammate has appealed").hides("My own words");
    mark(&teacher, &students[0], "7").await;
    let queue = teacher.open("/requests").await;
    queue.says(200, "Pupil 001: from 8 to 7").press("Release the change", &[("reply", "For you alone")]).await;
    let told = students[1].home.open("").await;
    told.says(200, "Before that it was 8. A teammate had appealed.").hides("For you alone");
}

#[actix_web::test]
async fn an_erasure_changes_nobody_else() {
    let world = World::new();
    let (teacher, students) = world.class(4, &[("reviewing", "column"), ("reviews_each", "3")]).await;
    students[0].review(3).await;
    students[1].review(2).await;
    let held = students[2].take().await;
    let erased = &students[crate::support::answer_number(&held)];
    world.run(&teacher, "mean").await;
    teacher.open("").await.press("End reviewing", &[]).await;
    world.wait(1).await;
    let others = async || {
        let grades = teacher.open("/grades").await;
        let others = students.iter().filter(|it| it.user != erased.user && it.user != students[2].user);
        others.map(|it| grades.in_row(&it.name, "td.num")).collect::<Vec<_>>()
    };
    let before = others().await;
    about(&teacher, &erased.name).await.press("Erase their", &[("confirm", "on")]).await.says(200, "with their name");
    assert_eq!(others().await, before);
    let reviews = teacher.open("").await.texts(".stats b").remove(1);
    let (done, asked) = reviews.split_once(" of ").unwrap();
    assert!(done.parse::<u8>().unwrap() <= asked.parse().unwrap(), "{reviews}");
    held.browser.get(held.url.as_str()).await.says(200, "has been withdrawn").lacks("send-review");
    assert_eq!(listed(&teacher, "/class").await.len(), 3);
    world.launch(erased.user).await.says(403, "has been erased");
}

#[actix_web::test]
async fn an_erasure_reaches_earlier_cohorts_and_the_name() {
    let world = World::new();
    let (teacher, students) = world.class(2, &[]).await;
    let form = teacher.open("/cohorts").await.press("Start a new cohort", &[]).await;
    let fresh = form.press("Save and open", &[]).await;
    world.launch(students[0].user).await;
    about(&fresh, "Pupil 000").await.press("Erase their", &[("confirm", "on")]).await;
    // Moodle's class list still has them.
    world.wait(DAY).await;
    world.launch(TEACHER).await.open("/class").await.says(200, "Pupil 001").hides("Pupil 000");
    world.command(&["backup", "after"], "").await.unwrap();
    let stored = std::fs::read(world.database.folder.path().join("after")).unwrap();
    let holds = |text: &str| stored.windows(text.len()).any(|bytes| bytes == text.as_bytes());
    assert!(holds("Answer 1 about") && holds("Pupil 001"));
    for text in ["Answer 0 about", "Pupil 000", &format!("user{}@example.com", students[0].user)] {
        assert!(!holds(text), "{text} is still stored");
    }
}
