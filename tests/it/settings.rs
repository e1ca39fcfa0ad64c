//! Setting an activity up, and changing its rubric.

use crate::support::{LINK, World};

#[actix_web::test]
async fn faults_in_the_form_are_named_and_nothing_typed_is_lost() {
    let world = World::new();
    let form = world.set_up_form(LINK).await;
    let cases: [(&[(&str, &str)], &str); 17] = [
        (&[("question", " ")], "Write the question"),
        (&[("criterion0-level1-name", "")], "“Accuracy” has a level without a name"),
        (&[("criterion0-level1-points", "")], "“Accuracy” needs points for each level"),
        (&[("criterion0-level1-points", "9")], "needs points that rise or fall"),
        (&[("marking", "sum"), ("criterion0-weight", "1")], "“Gives a fitting example” has no weight"),
        (&[("rounding", "whole")], "Give the highest grade too"),
        (&[("rounding", "whole"), ("out_of", "12.5")], "that the rounding can reach"),
        (&[("reviewing", "share"), ("reviewing_share", "100")], "from 1 to 99"),
        (&[("answers_due", "2020-01-01T10:00")], "The deadline for answers has passed already"),
        (&[("criterion0-level1-name", "good")], "the same level twice"),
        (&[("criterion1-name", "accuracy")], "Two criteria are named"),
        (&[("overall-step", "3")], "needs a step that leads"),
        (&[("overall-max", "NaN")], "needs numbers from 0 to 10000"),
        (&[("reviews_each", "0")], "from 1 to 20"),
        (&[("answers_due", "2086-01-01T10:00"), ("reviews_due", "2085-01-01T10:00")], "Reviews must be due after"),
        (&[("time_zone", "Europe/Madrid"), ("answers_due", "2086-03-31T02:30")], "skipped when the clocks go forward"),
        (&[("time_zone", "Mars/Olympus")], "Choose a time zone"),
    ];
    for (changes, cause) in cases {
        let page = form
            .press("Save and open", &[&[("question", "Why?"), ("guidance", "Kept <text>")], changes].concat())
            .await;
        assert_eq!(page.says(422, cause).field("guidance"), "Kept <text>");
    }
    form.open("").await.says(200, "Set up this activity");
}

#[actix_web::test]
async fn criteria_of_every_kind_reach_the_review_form_and_the_gradebook() {
    let world = World::new();
    let form = world.set_up_form(LINK).await.press("Remove criterion 4", &[]).await.press("Add a criterion", &[]).await;
    let changes = [
        ("question", "Why?"),
        ("criterion3-name", "Percent correct"),
        ("criterion3-kind", "numbers"),
        ("criterion3-max", "100"),
        ("criterion3-step", "0.5"),
        ("overall-kind", "words"),
        ("overall-words", "fail\npass\nmerit"),
        ("time_zone", "Europe/Madrid"),
        ("answers_due", "2086-03-30T12:00"),
        ("reviews_due", "2086-04-01T12:00"),
    ];
    let teacher = form.press("Save and open", &changes).await;
    teacher.says(200, "Sat 30 Mar 2086, 12:00 CET").says(200, "Mon 1 Apr 2086, 12:00 CEST");
    teacher.open("/preview?page=review").await.says(200, "Percent correct from 0 to 100").says(200, "fail pass merit");
    teacher.open("/preview?page=result").await.says(200, "Your grade merit");

    let students = [world.author(0).await, world.author(1).await];
    teacher.press("End answering", &[]).await;
    let sheet = students[0].take().await;
    let levels = |percent| [("level0", "4"), ("level1", "0"), ("level2", "1"), ("level3", percent), ("level4", "1")];
    sheet.press("Send", &levels("72.25")).await.says(422, "takes a number from 0 to 100, in steps of 0.5");
    sheet.press("Send", &levels("")).await.says(422, "Choose a level for “Percent correct”");
    sheet.press("Send", &levels("72.5")).await.says(200, "has been sent");
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;
    let cell = world.cell(&students[1]);
    assert_eq!(cell.grade, Some(40.0));
    assert_eq!(
        cell.feedback,
        "Your grade is pass. Your answer is strongest in “Accuracy”. The fault to work on is “Confuses it with a related \
         concept”.\n\nOpen the activity to see how your grade was worked out, and any reviews."
    );
}

#[actix_web::test]
async fn after_a_review_the_criteria_and_their_levels_stay() {
    let world = World::new();
    let (teacher, students) = world.class(3, &[]).await;
    // A form that was open while the levels changed is not read on the new ones.
    let open_sheet = students[0].take().await;
    teacher
        .open("/settings")
        .await
        .press("Save settings", &[("criterion3-level0-name", "good"), ("criterion3-level3-name", "poor")])
        .await
        .says(200, "saved");
    let levels =
        [("level0", "1"), ("level1", "1"), ("level2", "0"), ("level3", "3"), ("level4", "5"), ("comment", "Kept")];
    let again = open_sheet.press("Send", &levels).await;
    again.says(409, "choose the levels again");
    assert_eq!((again.field("level3"), again.field("comment")), (String::new(), "Kept".to_owned()));

    students[0].review(1).await;
    let form = teacher.open("/settings").await;
    let structural: [&[(&str, &str)]; 5] = [
        &[("criterion3-level0-name", "poor"), ("criterion3-level3-name", "good")],
        &[("criterion3-level3-descriptor", "")],
        &[("marking", "none")],
        &[("overall-max", "20")],
        &[("criterion0-name", "Quality of the writing"), ("criterion3-name", "Accuracy")],
    ];
    for changes in structural {
        form.press("Save settings", changes).await.says(409, "You cannot add, remove or reorder");
    }
    // A name may pass to the next level, as long as the order stays.
    let reworded = [
        ("criterion0-name", "Correctness"),
        ("criterion0-level2-name", "good"),
        ("criterion0-level3-name", "very good"),
    ];
    form.press("Save settings", &reworded).await.says(200, "saved");
    students[1].take().await.says(200, "Correctness");
    form.press("Save settings", &[]).await.says(409, "changed elsewhere");
}

#[actix_web::test]
async fn saving_the_form_unchanged_makes_no_answer_late() {
    let world = World::new();
    let (teacher, _) = world.class(1, &[]).await;
    teacher.open("/settings").await.press("Save settings", &[]).await;
    teacher.open("/class").await.lacks("handed-in-late-penalty");
}

#[actix_web::test]
async fn nobody_comes_to_owe_reviews_that_cannot_be_done_or_loses_those_that_were() {
    let world = World::new();
    let (teacher, _) = world.graded_class().await;
    let tomorrow = crate::support::date(world.now() + peerloom::clock::DAY);
    let save = async |name, value| teacher.open("/settings").await.press("Save settings", &[(name, value)]).await;
    save("reviewer_share", "50").await.says(409, "can only rise");
    save("reviews_each", "3").await.says(200, "The settings are saved");
    world.release(&teacher).await;
    save("reviews_each", "4").await.says(409, "Reviewing has closed");
    save("answer_share", "50").await.says(409, "share of reviewers and answers can no longer change");
    save("answers_due", &tomorrow).await.says(409, "answers cannot be due later");
    save("reviews_each", "1").await.says(200, "The settings are saved");
}
