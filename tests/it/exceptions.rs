//! Grace, penalties, extensions, excuses and the class list.

use peerloom::clock::{DAY, HOUR, MINUTE};

use crate::support::quiz::{truth, work_through};
use crate::support::{Page, Student, TEACHER, World, about, date, mark};

async fn hand_in(world: &World, student: &Student, text: &str) -> Page {
    world.launch(student.user).await.open("/answer").await.press("Hand in", &[("text", text)]).await
}

#[actix_web::test]
async fn lateness_costs_each_started_day_after_the_grace_unless_waived() {
    let world = World::new();
    let due = (world.now() / MINUTE + 60) * MINUTE;
    world.set_up(&[("answers_due", &date(due)), ("grace_minutes", "30"), ("late_penalty", "10")]).await;
    let mut students = Vec::new();
    for (name, after) in
        [("In Grace", 20 * MINUTE), ("One Day", 40 * MINUTE), ("Two Days", DAY + MINUTE), ("Is Waived", 2 * DAY)]
    {
        world.wait(due + after - world.now()).await;
        students.push(world.newcomer(name).await);
        let home = hand_in(&world, &students[students.len() - 1], "An answer").await;
        assert_eq!(home.text().contains("Handed in late"), name != "In Grace");
    }
    let teacher = world.launch(TEACHER).await;
    about(&teacher, "Is Waived")
        .await
        .press("Save exceptions", &[("waived", "on")])
        .await
        .says(200, "waived the late penalty");
    for student in &students {
        mark(&teacher, student, "8").await;
    }
    assert!(world.run(&teacher, "mean").await.row("Two Days").contains("6 from 8"));
    teacher.open("/release").await.says(200, "2 grades have a late penalty");
    world.release(&teacher).await;
    assert_eq!(students.iter().map(|it| world.grade(it).unwrap()).collect::<Vec<_>>(), [64.0, 56.0, 48.0, 64.0]);
    let home = world.launch(students[2].user).await;
    assert_eq!(crate::support::sum(home.says(200, "It was 2 days late, which costs 20%")), [8.0, -2.0, 6.0]);
    teacher.open("/grades").await.lacks("release-changes");
    assert!(teacher.open("/grades.csv").await.html.contains("days late: 2; penalty: 20%"));

    // A waiver after release goes out by itself.
    let page = about(&teacher, "Two Days").await.press("Save exceptions", &[("waived", "on")]).await;
    page.says(200, "from 6 to 8").press("Release this change", &[]).await.says(200, "The change is released");
    world.resync().await;
    assert_eq!(world.grade(&students[2]), Some(64.0));
}

#[actix_web::test]
async fn an_extension_is_one_students_own_and_outlasts_the_release() {
    let world = World::new();
    let (teacher, students) =
        world.class(3, &[("accept_late", ""), ("late_penalty", "50"), ("reviewing", "column")]).await;
    let (ill, other) = (world.newcomer("Ida Ill").await, world.newcomer("Otto Other").await);
    ill.home.says(200, "The deadline for answers has passed");
    let page = about(&teacher, "Ida Ill").await;
    page.press("Save exceptions", &[("answers_due", &date(world.now() - DAY))])
        .await
        .says(422, "must end after the class's");
    let until = date(world.now() + 3 * HOUR);
    page.press("Save exceptions", &[("answers_due", &until)]).await.says(200, "set the deadline for the answer");
    page.press("Save exceptions", &[]).await.says(409, "changed elsewhere");
    ill.home.open("").await.says(200, "with your extension");
    let calendar = ill.home.open("/calendar.ics").await.html;
    assert!(calendar.contains(&format!("DTSTART:{}00Z", until.replace(['-', ':'], ""))), "{calendar}");
    other.home.open("").await.says(200, "The deadline for answers has passed");

    for student in &students {
        student.review(2).await;
    }
    world.run(&teacher, "mean").await;
    teacher.open("/release").await.says(200, "1 student has an extension that is still running");
    world.release(&teacher).await;
    hand_in(&world, &ill, "At last").await.says(200, "Handed in on");
    assert!(teacher.open("/class?show=attention").await.row("Ida Ill").contains("Has no released grade"));
    mark(&teacher, &ill, "9").await;
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;
    // She had no chance to review, so she has no grade for it.
    let site = world.site();
    assert_eq!(site.columns.iter().filter_map(|column| column.cells.get(&ill.user)?.grade).collect::<Vec<_>>(), [72.0]);
}

#[actix_web::test]
async fn bulk_decisions_reach_exactly_the_chosen_students() {
    let world = World::new();
    let (teacher, students) = world.class(3, &[]).await;
    let absent = [world.newcomer("Abe Absent").await, world.newcomer("Ada Absent").await];
    let list = teacher.open("/class?show=attention").await;
    assert!(list.hides("Pupil").row("Abe Absent").contains("Missed the deadline"));
    list.press("Apply", &[("action", "excuse")]).await.says(422, "Tick at least one");
    list.press("Apply", &[("action", "excuse"), ("everyone", "3")]).await.says(409, "The list has changed");
    list.press("Apply", &[("action", "answers"), ("everyone", "2")]).await.says(422, "Give the new date");
    list.press("Apply", &[("action", "excuse"), ("everyone", "2")]).await.says(200, "Nothing to show");
    absent[1].home.open("").await.says(200, "excused you").lacks("start-writing");

    let id = about(&teacher, "Pupil 002").await.url.path().rsplit('/').next().unwrap().to_owned();
    let tick = format!("student{id}");
    teacher.open("/class").await.press("Apply", &[("action", "excuse"), (&tick, "on")]).await;
    // The excused student's answer is no longer handed out.
    for (student, other) in students.iter().zip([1, 0]) {
        assert_eq!(student.review(1).await, [other]);
        student.take().await.says(409, "No answer is waiting");
    }
    world.run(&teacher, "mean").await;
    teacher.open("/release").await.says(200, "3 students are excused");
    world.release(&teacher).await;
    assert_eq!(students.iter().map(|it| world.grade(it)).collect::<Vec<_>>(), [Some(16.0), Some(32.0), None]);
    about(&teacher, "Pupil 000")
        .await
        .press("Save exceptions", &[("excused", "on")])
        .await
        .says(409, "cannot take back");
    teacher.open("/log").await.says(200, "excused Abe Absent");
}

#[actix_web::test]
async fn a_teacher_hands_in_for_a_student_until_the_answer_has_been_read() {
    let world = World::new();
    let (teacher, students) = world.class(2, &[("late_penalty", "50"), ("accept_late", "")]).await;
    let student = world.newcomer("Emma Email").await;
    world.wait(HOUR).await;
    let page = about(&teacher, "Emma Email").await;
    page.press("Hand it in", &[]).await.says(422, "nothing to hand in");
    page.press("Hand it in", &[("text", "Answer 2 by email")])
        .await
        .says(200, "handed in for the student")
        .lacks("handed-in-late-penalty");
    student.home.open("/answer").await.says(200, "Answer 2 by email");
    assert!(students[0].review(2).await.contains(&2));
    page.press("Hand it in", &[("text", "Another")]).await.says(409, "cannot be replaced").says(409, "Another");
}

#[actix_web::test]
async fn short_answers_take_adjustments_and_keep_model_answers_from_those_with_extensions() {
    let world = World::new();
    let teacher = world.set_up_quiz(&[("accept_late", ""), ("show_answers", "on")]).await;
    let student = world.answer("Pupil 000", ["Dioxide", "5"]).await;
    let late = world.newcomer("Ida Ill").await;
    teacher.press("End answering", &[]).await;
    about(&teacher, "Ida Ill").await.press("Save exceptions", &[("answers_due", &date(world.now() + HOUR))]).await;
    let page = about(&teacher, "Pupil 000").await;
    page.press("Hand it in", &[("text", "Carbon dioxide")]).await;
    let refused = page.press("Save exceptions", &[("adjustment", "0.5")]).await;
    assert_eq!(refused.says(422, "Give a reason").field("adjustment"), "0.5");
    let refused = page.press("Save exceptions", &[("waived", "on"), ("team", &"x".repeat(101))]).await;
    assert_eq!((refused.status, refused.lacks("waived-late-penalty").field("waived").as_str()), (422, "on"));
    page.press("Save exceptions", &[("adjustment", "NaN"), ("reason", "x")]).await.says(422, "a number from");
    page.press("Save exceptions", &[("adjustment", "0.5"), ("reason", "A <fair> point")]).await;
    for question in ["/mark?q=1", "/mark?q=2"] {
        work_through(teacher.open(question).await, 1, truth).await;
    }
    world.release(&teacher).await;
    assert_eq!(world.grade(&student), Some(60.0));
    student.home.open("").await.says(200, "Your teacher added 0.5: A <fair> point").lacks("a-model-answer");
    late.home.open("/answer").await.says(200, "Hand in");
    world.wait(2 * HOUR).await;
    student.home.open("").await.says(200, "A model answer");
}

#[actix_web::test]
async fn dates_are_shown_in_the_viewers_zone_across_daylight_saving() {
    let world = World::new();
    let dates =
        [("time_zone", "Europe/Madrid"), ("answers_due", "2097-03-30T12:00"), ("reviews_due", "2097-04-02T12:00")];
    world.set_up(&dates).await;
    let mut home = world.newcomer("Nia York").await.home;
    home.says(200, "30 Mar 2097, 12:00 CET").says(200, "2 Apr 2097, 12:00 CEST");
    home.browser.plant(home.url.path(), "zone", "America/New_York");
    home = home.open("").await;
    home.says(200, "30 Mar 2097, 07:00 EDT").says(200, "2 Apr 2097, 06:00 EDT").says(200, "America/New_York");
    home.browser.plant(home.url.path(), "zone", "../nonsense");
    home.open("").await.says(200, "12:00 CET");
}

#[actix_web::test]
async fn an_extension_for_all_shortens_nobodys_and_leaves_time_to_review() {
    let world = World::new();
    let teacher = world.set_up(&[("answers_due", "2097-01-01T12:00"), ("reviews_due", "2097-01-03T12:00")]).await;
    let (long, short) = (world.newcomer("Lee Long").await, world.newcomer("Sue Short").await);
    about(&teacher, "Lee Long").await.press("Save exceptions", &[("answers_due", "2097-01-20T12:00")]).await;
    about(&teacher, "Sue Short").await.press("Save exceptions", &[("reviews_due", "2097-01-05T12:00")]).await;
    teacher
        .open("/class")
        .await
        .press("Apply", &[("action", "answers"), ("everyone", "2"), ("until", "2097-01-12T12:00")])
        .await;
    long.home.open("").await.says(200, "From Sun 20 Jan 2097, 12:00 UTC until Tue 22 Jan");
    short.home.open("").await.says(200, "From Sat 12 Jan 2097, 12:00 UTC until Mon 14 Jan");
}

#[actix_web::test]
async fn a_release_leaves_out_an_answer_that_can_still_be_changed() {
    let world = World::new();
    let teacher = world.set_up_quiz(&[]).await;
    world.answer("Pupil 000", ["Dioxide", "-5"]).await;
    let ill = world.answer("Ida Ill", ["Dioxide", ""]).await;
    teacher.press("End answering", &[]).await;
    about(&teacher, "Ida Ill").await.press("Save exceptions", &[("answers_due", &date(world.now() + HOUR))]).await;
    for question in ["/mark?q=1", "/mark?q=2"] {
        work_through(teacher.open(question).await, 1, truth).await;
    }
    teacher.open("/release").await.says(200, "1 student has an extension that is still running");
    world.release(&teacher).await.says(200, "1 of 1");
    teacher.open("").await.lacks("new-or-changed-grades-are-waiting");
    ill.home.open("/answer").await.press("Hand in", &[("text1", "-5")]).await.says(200, "You can change it until");
    world.wait(2 * HOUR).await;
    teacher.open("").await.says(200, "New or changed grades are waiting");
    world.release(&teacher).await;
    assert_eq!(world.grade(&ill), Some(80.0));
}

#[actix_web::test]
async fn an_extension_for_an_answer_that_was_read_leaves_reviewing_open() {
    let world = World::new();
    let (teacher, students) = world.class(3, &[]).await;
    students[1].review(2).await;
    let ill = world.newcomer("Ida Ill").await;
    about(&teacher, "Ida Ill").await.press("Save exceptions", &[("answers_due", &date(world.now() + DAY))]).await;
    hand_in(&world, &ill, "Answer 3").await;
    let grades = world.run(&teacher, "mean").await;
    assert!(grades.row("Ida Ill").contains("Has more time"));
    grades.click("Ida Ill").await.says(200, "Grading it now fixes it");
    teacher.open("/release").await.says(200, "1 student has an extension");
    // A lease is enough to fix it.
    students[2].review(1).await;
    students[2].take().await;
    teacher.open("/release").await.lacks("count-extensions-are-running");
    ill.home.open("/answer").await.says(200, "has begun for you");

    let page = about(&teacher, "Pupil 000").await;
    page.says(200, "more time does not let them change it").lacks("hand-it-in");
    page.press("Save exceptions", &[("answers_due", &date(world.now() + DAY))]).await.says(200, "are saved");
    students[0].home.open("").await.says(200, "Start reviewing").lacks("change-your-answer");
    students[0].review(2).await;
}

#[actix_web::test]
async fn no_new_date_makes_an_answer_late() {
    let world = World::new();
    let due = world.now() + HOUR;
    let teacher = world.set_up(&[("answers_due", &date(due)), ("grace_minutes", "30"), ("late_penalty", "10")]).await;
    world.author(0).await;
    let ill = world.newcomer("Ida Ill").await;
    let settings = async |changes| teacher.open("/settings").await.press("Save settings", changes).await;
    let (yesterday, sooner) = (date(due - DAY), date(due - 10 * MINUTE));
    let changes = [[("answers_due", yesterday.as_str())], [("answers_due", &sooner)], [("grace_minutes", "0")]];
    settings(&changes[0]).await.says(409, "would make 1 student's answer late");
    settings(&changes[1]).await.says(200, "The settings are saved");
    world.wait(HOUR).await;
    world.author(1).await;
    settings(&changes[2]).await.says(409, "would make 1 student's answer late");

    let extend =
        async |until: &str| about(&teacher, "Ida Ill").await.press("Save exceptions", &[("answers_due", until)]).await;
    extend(&date(due + DAY)).await;
    world.wait(2 * HOUR).await;
    hand_in(&world, &ill, "In time").await;
    extend("").await.says(409, "would become late without it");
    extend(&date(world.now())).await.says(200, "are saved").lacks("handed-in-late-penalty");
}

#[actix_web::test]
async fn one_students_change_goes_out_without_a_newer_run() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await;
    teacher.open("").await.lacks("new-or-changed-grades-are-waiting");
    world.run(&teacher, "calibrated").await;
    teacher.open("/release").await.says(200, "no new grades");
    let page = about(&teacher, "Pupil 000").await;
    let page = page.lacks("release-this-change").press("Save exceptions", &[("adjustment", "1"), ("reason", "Bonus")]);
    page.await.says(200, "from 2 to 3").press("Release this change", &[]).await;
    world.resync().await;
    assert_eq!(world.grade(&students[0]), Some(24.0));
    assert_eq!(teacher.open("/release?regrade").await.row("Pupil 000"), "Pupil 000 3 3.3");
}

#[actix_web::test]
async fn a_text_that_a_teacher_hands_in_keeps_the_students_files() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    let home = world.newcomer("Ada").await.home;
    let form = [("token", &*home.field("token")), ("text", "Mine")];
    home.browser.upload(&(home.base() + "/answer"), &form, ("notes.txt", b"Words in a file")).await;
    about(&teacher, "Ada").await.press("Hand it in", &[("text", "Corrected")]).await;
    teacher.open("/answers/1").await.says(200, "Corrected").says(200, "Words in a file");
    assert_eq!(home.open("/answer").await.field("text"), "Corrected");
}

#[actix_web::test]
async fn a_released_grade_is_shown_as_the_same_share_after_the_points_change() {
    let world = World::new();
    let (teacher, _) = world.quiz_class(&[["Dioxide", "5"]]).await;
    for question in ["/mark?q=1", "/mark?q=2"] {
        work_through(teacher.open(question).await, 1, truth).await;
    }
    world.release(&teacher).await;
    teacher.open("/questions").await.press("Save settings", &[("points0", "10"), ("points1", "30")]).await;
    about(&teacher, "Pupil 000").await.says(200, "Released grade: 25 out of 40");
    assert!(teacher.open("/grades.csv").await.html.contains(",25,25,40,"));
}

#[actix_web::test]
async fn a_withdrawn_grade_gives_way_to_the_run_that_the_class_has() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    let levels = [("level0", "1"), ("level1", "1"), ("level2", "0"), ("level3", "1")];
    mark(&teacher, &students[0], "8").await.press("Save grade", &levels).await;
    world.release(&teacher).await;
    world.regrade(&teacher, "calibrated").await;
    let answer = teacher.open("/answers/1").await.press("Withdraw", &[]).await;
    let shown = answer.texts(".grade b").remove(0);
    assert_ne!(shown, "2");
    answer.click("Release the change").await.says(200, &format!("from 8 to {shown}"));
}
