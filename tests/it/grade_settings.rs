//! The highest grade, the rounding, and reviewing as a part of the grade.

use crate::support::rubric::{review_all, usual_levels};
use crate::support::{World, column, sum};

#[actix_web::test]
async fn work_and_reviewing_make_one_grade_in_the_activitys_own_column() {
    let world = World::new();
    let settings = [("reviewing", "share"), ("reviewing_share", "30"), ("counts_comments", ""), ("out_of", "100")];
    let (teacher, students) = world.weighted_class(3, &settings).await;
    review_all(&students[..2], 2, |_, answer| [[1, 2, 3][answer]; 5]).await;
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;
    assert_eq!(world.site().columns.len(), 1);
    // 70% of 50, 75 and 100. The third student did no review.
    assert_eq!(students.iter().map(|it| world.grade(it).unwrap()).collect::<Vec<_>>(), [52.0, 66.0, 56.0]);
    assert_eq!(sum(&students[0].home.open("").await), [10.5, 8.75, 7.0, 5.25, 3.5, 30.0, 65.0]);
}

#[actix_web::test]
async fn the_maximums_and_the_rounding_hold_in_every_page_download_and_cell() {
    let world = World::new();
    let settings = [("out_of", "20"), ("rounding", "halves"), ("reviewing", "column"), ("reviewing_out_of", "5")];
    let (teacher, students) = world.weighted_class(3, &settings).await;
    review_all(&students, 2, usual_levels).await;
    let grades = world.run(&teacher, "mean").await;
    assert_eq!(grades.in_row("Pupil 000", "td b"), ["14"]);
    world.site().columns[0].maximum = 20.0;
    world.release(&teacher).await;
    let in_moodle: Vec<_> =
        world.site().columns.iter().map(|it| (it.maximum, it.cells[&students[0].user].grade)).collect();
    // 68.75% of 20, and two thirds of 5 for reviews without comments.
    assert_eq!(in_moodle, [(20.0, Some(14.0)), (5.0, Some(3.5))]);
    assert_eq!(column(&teacher, "Released grade").await, ["14", "10", "20"]);
    assert_eq!(teacher.open("/results").await.in_row("Pupil 000", "td b"), ["14"]);
    let result = students[0].home.open("").await;
    assert_eq!(sum(result.says(200, "rounded to the nearest half"))[5..], [13.75, 14.0]);

    let settings = teacher.open("/settings").await;
    settings.press("Save settings", &[("reviewing", "share")]).await.says(409, "they would count twice");
    settings.press("Save settings", &[("out_of", "")]).await.says(422, "Give the highest grade too");
    settings.press("Save settings", &[("out_of", "40"), ("rounding", "tenths")]).await.says(200, "saved");
    world.release(&teacher).await;
    world.resync().await;
    let own = { world.site().columns[0].cells[&students[0].user].grade };
    // Changing the column's maximum would turn its empty entries into 0, so that is left to the teacher.
    assert_eq!((own, world.site().columns[0].maximum), (Some(13.75), 20.0));
    teacher.open("/gradebook").await.says(200, "To show it out of 40, enter that maximum in Moodle");
}

#[actix_web::test]
async fn a_grade_in_words_is_in_words_everywhere() {
    let world = World::new();
    let (teacher, students) =
        world.class(2, &[("overall-kind", "words"), ("overall-words", "Fail\nPass\nMerit")]).await;
    for student in &students {
        crate::support::rubric::rate(&student.take().await, "Send", &[2, 1, 0, 2, 1], &[]).await;
    }
    world.run(&teacher, "calibrated").await;
    assert_eq!(column(&teacher, "Proposed grade").await, ["Pass", "Pass"]);
    assert_eq!(column(&teacher, "Peers' mean").await, ["Pass", "Pass"]);
    assert_eq!(teacher.open("/results").await.in_row("Pupil 000", "td"), ["Pass", "Pass"]);
}

#[actix_web::test]
async fn a_small_scale_loses_no_decimals_on_the_way_to_a_large_one() {
    let world = World::new();
    let (teacher, students) = world.class(4, &[("reviews_each", "3"), ("overall-max", "5"), ("out_of", "100")]).await;
    review_all(&students, 3, |reviewer, _| [2, 1, 0, 2, if reviewer == 3 { 4 } else { 3 }]).await;
    world.run(&teacher, "mean").await;
    assert_eq!(column(&teacher, "Proposed grade").await, ["66.67", "66.67", "66.67", "60"]);
}
