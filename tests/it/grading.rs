//! Grade runs, the teacher's own grades, and release.

use crate::support::{World, mark, send_review};

#[actix_web::test]
async fn a_released_grade_comes_with_its_reasons() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await.says(200, "3 of 3 released grades");
    let strengths = "Your answer is strongest in “Gives a fitting example”. \
                     The fault to work on is “Confuses it with a related concept”.";
    assert!(world.cell(&students[0]).feedback.starts_with(&format!("Your grade is 2 out of 10. {strengths}")));
    assert_eq!(
        students.iter().map(|student| world.cell(student).grade).collect::<Vec<_>>(),
        [Some(16.0), Some(32.0), Some(48.0)]
    );
    students[0]
        .home
        .open("")
        .await
        .says(200, strengths)
        .says(200, "2 classmates reviewed your answer and gave it 2 and 2")
        .says(200, "Say <more> & why")
        .says(200, "Accuracy deficient");
    students[0].take().await.says(409, "Reviewing is not open");
}

#[actix_web::test]
async fn every_method_reads_a_fault_the_right_way_round() {
    let world = World::new();
    let (teacher, _) = world.graded_class().await;
    for method in ["calibrated", "multitask", "median", "mean"] {
        let grades = world.run(&teacher, method).await;
        grades.click("Pupil 000").await.says(200, "related concept yes");
        grades.click("Pupil 002").await.says(200, "related concept no");
    }
}

#[actix_web::test]
async fn an_unreviewed_answer_waits_for_the_teacher_and_is_never_a_zero() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    let late = world.author(3).await;
    assert!(world.run(&teacher, "multitask").await.row("Pupil 003").contains("Needs your grade"));
    teacher.open("/release").await.says(200, "1 answer has no review");
    world.release(&teacher).await;
    assert_eq!(world.cell(&late).grade, None);
    late.home.open("").await.says(200, "This does not mean a zero");

    let before = world.cell(&students[0]);
    mark(&teacher, &late, "7.25").await.says(200, "Your teacher graded your answer");
    teacher.open("/release").await.says(200, "3 released grades stay as they are");
    world.release(&teacher).await;
    assert_eq!((world.cell(&late).grade, world.cell(&students[0])), (Some(58.0), before));
    teacher
        .open("/grades")
        .await
        .click("Pupil 003")
        .await
        .press("Withdraw", &[])
        .await
        .says(409, "no review could take its place");
}

#[actix_web::test]
async fn the_teachers_grade_is_final_until_withdrawn() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    mark(&teacher, &students[0], "11").await.says(422, "takes a number from 0 to 10");
    mark(&teacher, &students[0], "").await.says(422, "Give an overall mark");
    mark(&teacher, &students[0], "0").await.says(200, "Tess Teacher graded: 0 out of 10");
    world.run(&teacher, "multitask").await;
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;
    assert_eq!(world.cell(&students[0]).grade, Some(0.0));

    let page = teacher.open("/grades").await.click("Pupil 000").await.press("Withdraw", &[]).await;
    page.says(200, "The student still sees the released version, with 0 out of 10");
    students[0].home.open("").await.says(200, "Your grade 0 out of 10");
    world.wait(2).await;
    world.release(&teacher).await;
    assert_eq!(world.cell(&students[0]).grade, Some(16.0));
}

#[actix_web::test]
async fn only_current_grades_that_the_teacher_saw_are_released() {
    let world = World::new();
    let (teacher, students) = world.class(3, &[]).await;
    teacher.open("/release").await.says(200, "Run grading before you release");
    students[0].review(2).await;
    world.run(&teacher, "mean").await;
    let confirmation = teacher.open("/release").await;
    send_review(&students[1].take().await).await;
    confirmation.press("Release", &[]).await.says(409, "have come in since grading was run");

    world.run(&teacher, "mean").await;
    let confirmation = teacher.open("/release").await;
    mark(&teacher, &students[1], "9").await;
    confirmation.press("Release", &[]).await.says(409, "The grades changed while this page was open");
    world.settle().await;
    assert_eq!(world.site().scores_posted, 0);
}

#[actix_web::test]
async fn a_grade_is_for_the_version_that_the_teacher_read() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    let student = world.author(0).await;
    let reading = teacher.open("/grades").await.click("Pupil 000").await;
    student.home.open("/answer").await.press("Hand in", &[("text", "Rewritten")]).await;
    reading.press("Save grade", &[("level4", "5")]).await.says(409, "a new version").says(409, "Rewritten");
}

#[actix_web::test]
async fn two_teachers_do_not_overwrite_each_other_unawares() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    let stale = teacher.open("/grades").await.click("Pupil 000").await;
    let first = mark(&teacher, &students[0], "9").await;
    let warned = stale.press("Save grade", &[("level4", "2")]).await;
    warned.says(409, "A teacher graded this answer while you had it open").says(409, "Teacher's grade 9");
    warned.press("Save grade", &[]).await.says(200, "Teacher's grade 2");
    first.press("Withdraw", &[]).await.says(409, "while you had it open");
}
