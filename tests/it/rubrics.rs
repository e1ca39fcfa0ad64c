//! Rubrics whose criteria add up, comments, and drafts.

use peerloom::clock::DAY;

use crate::support::rubric::{rate, review_all, usual_levels};
use crate::support::{Form, LINK, World, about, column, date, sum};

#[actix_web::test]
async fn weighted_criteria_add_up_to_the_grade_in_the_gradebook() {
    let world = World::new();
    let (teacher, students) = world.weighted_class(3, &[]).await;
    review_all(&students, 2, usual_levels).await;
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;
    assert_eq!(students.iter().map(|it| world.grade(it).unwrap()).collect::<Vec<_>>(), [55.0, 40.0, 80.0]);
    let result = students[0].home.open("").await;
    assert_eq!(sum(&result), [26.25, 18.75, 10.0, 11.25, 2.5, 68.75]);
    result.says(200, "strongest in “Argument”, and has the most to gain in “Analysis”");
    students[1].home.open("").await.lacks("strongest-and-weakest");
    let feedback = world.cell(&students[0]).feedback;
    assert!(feedback.starts_with("Your grade is 68.75 out of 100.") && feedback.len() < 250, "{feedback}");
}

#[actix_web::test]
async fn students_see_the_whole_rubric_and_cannot_type_a_total() {
    let world = World::new();
    let teacher = world.weighted_form().await.press("Save and open", &[]).await;
    let writing = world.newcomer("Early").await.home.open("/answer").await;
    writing.says(200, "Argument 30%").says(200, "claims no more than has been shown");
    let (_, students) = world.fill(&teacher, 2).await;
    let form = students[0].take().await;
    rate(&form, "Send", &[0, 0, 0, 0, 0, 90], &[]).await.says(422, "cannot be typed");
    rate(&form, "Send", &[0, 0, 0, 0], &[]).await.says(422, "Choose a level for “Referencing”");
}

#[actix_web::test]
async fn new_weights_change_the_grades_and_new_levels_are_refused() {
    let world = World::new();
    let (teacher, students) = world.weighted_class(3, &[]).await;
    review_all(&students, 2, usual_levels).await;
    world.run(&teacher, "mean").await;
    let marked =
        rate(&teacher.open("/grades").await.click("Pupil 001").await, "Save grade", &[3, 0, 0, 0, 0], &[]).await;
    assert_eq!(sum(&marked), [30.0, 0.0, 0.0, 0.0, 0.0, 30.0]);
    world.release(&teacher).await;

    let save = async |changes: Form<'_>| teacher.open("/settings").await.press("Save settings", changes).await;
    save(&[("criterion0-level1-name", "Fair"), ("criterion0-level1-descriptor", "Reworded")]).await.says(200, "saved");
    teacher.open("/grades").await.lacks("release-changes");
    save(&[("criterion0-level1-name", "Merit"), ("criterion0-level2-name", "Fair")]).await.says(409, "reorder");
    let shifted =
        [("criterion1-level0-name", "Pass"), ("criterion1-level1-name", "Merit"), ("criterion1-level2-name", "Good")];
    save(&shifted).await.says(409, "would change what they meant");
    let reversed = [
        ("criterion1-level0-name", "Best"),
        ("criterion1-level0-points", "9"),
        ("criterion1-level2-points", "1"),
        ("criterion1-level3-points", "0"),
    ];
    save(&reversed).await.says(409, "would change what they meant");
    save(&[("marking", "overall")]).await.says(409, "where the grade comes from");
    save(&[("criterion0-weight", "130")]).await.says(200, "saved");
    assert_eq!(sum(&students[0].home.open("").await).pop(), Some(68.75), "only a release changes a grade");
    teacher.open("/release").await.says(200, "points or weights have changed");
    assert!(about(&teacher, "Pupil 000").await.lacks("release-this-change").has("points-changed-since-the-run"));
    world.regrade(&teacher, "mean").await;
    // 130 × 3.5/4 + 18.75 + 10 + 11.25 + 2.5 is 156.25 of 200.
    assert_eq!(column(&teacher, "Released grade").await, ["78.13", "65", "100"]);
}

#[actix_web::test]
async fn a_rubric_that_cannot_add_up_is_refused_with_the_reason() {
    let world = World::new();
    let form = world.weighted_form().await;
    for (field, value, reason) in [
        ("criterion1-weight", "", "“Evidence” has no weight"),
        ("criterion1-weight", "-5", "needs a weight from 0"),
        ("criterion1-level1-points", "", "needs points for each level"),
        ("criterion1-level1-points", "9", "needs points that rise or fall"),
        ("criterion1-level1-name", "", "has a level without a name"),
        ("criterion1-name", "argument", "Two criteria are named"),
    ] {
        let refused = form.press("Save and open", &[(field, value)]).await;
        assert_eq!(refused.says(422, reason).field("criterion4-level3-name"), "Distinction");
    }
}

#[actix_web::test]
async fn required_comments_need_their_length_and_reach_the_author() {
    let world = World::new();
    let (teacher, students) = world.weighted_class(2, &[("comment_on_each", "on"), ("least_words", "3")]).await;
    let form = students[0].take().await;
    let mut comments =
        ["comment0", "comment1", "comment2", "comment3", "comment4"].map(|it| (it, "Say <b>why</b> here"));
    comments[1].1 = "Too short";
    let refused = rate(&form, "Send", &[1; 5], &comments).await;
    refused.says(422, "The comment on “Evidence” needs at least 3 words");
    refused.press("Send", &[("comment1", "Cite the survey")]).await.says(200, "has been sent");
    world.run(&teacher, "mean").await;
    teacher.open("/grades").await.click("Pupil 000").await.press("Save grade", &[("level5", "40")]).await;
    world.release(&teacher).await;
    students[1].home.open("").await.says(200, "Cite the survey").says(200, "Say <b>why</b> here");

    teacher.open("/grades").await.click("Pupil 001").await.press("Hide the comment", &[]).await;
    students[1].home.open("").await.hides("Cite the survey");
}

#[actix_web::test]
async fn a_rubric_of_only_comments_gives_feedback_and_no_grade() {
    let world = World::new();
    let form = world.first_launch(LINK).await.open("/settings?starter=comments").await;
    let teacher = form.press("Save and open", &[("question", "Why?"), ("least_words", "2")]).await;
    let (teacher, students) = world.fill(&teacher, 2).await;
    for student in &students {
        let refused = student.take().await.press("Send", &[("comment0", "The opening")]).await;
        refused
            .says(422, "needs at least 2 words")
            .press("Send", &[("comment1", "An example")])
            .await
            .says(200, "sent");
    }
    teacher.open("/grades").await.press("Collect the feedback", &[]).await;
    world.settle().await;
    teacher.open("/release").await.press("Release", &[]).await;
    world.settle().await;
    students[0].home.open("").await.says(200, "An example").lacks("why-this-grade");
    assert!(world.site().columns[0].cells.is_empty());
    assert!(column(&teacher, "Released grade").await.is_empty());
}

#[actix_web::test]
async fn a_draft_is_closed_to_students_and_opens_only_with_time_to_answer() {
    let world = World::new();
    let preview = world.weighted_form().await.press("Save as a draft", &[("question", "A secret")]).await;
    preview.says(200, "The draft is saved").says(200, "A secret");
    let student = world.newcomer("Eager").await;
    for path in ["", "/answer", "/calendar.ics", "/privacy"] {
        student.home.open(path).await.hides("A secret").hides("Referencing");
    }
    let past = date(world.now() - DAY);
    let settings = preview.open("/settings").await;
    settings.press("Save and open", &[("answers_due", &past)]).await.says(422, "has passed already");
    settings.press("Save and open", &[]).await.says(200, "Students are answering");
    student.home.open("/answer").await.says(200, "A secret");
    let settings = preview.open("/settings").await;
    settings.press("Save settings", &[("draft", "on")]).await.says(409, "cannot be a draft again");
}

#[actix_web::test]
async fn a_teachers_grade_that_lacks_a_newly_weighted_level_waits_and_is_never_a_zero() {
    let world = World::new();
    let (teacher, _) = world.weighted_class(2, &[("criterion4-weight", "0")]).await;
    let page = rate(&teacher.open("/grades").await.click("Pupil 000").await, "Save grade", &[3; 4], &[]).await;
    teacher.open("/settings").await.press("Save settings", &[("criterion4-weight", "10")]).await;
    assert!(column(&teacher, "Proposed grade").await.is_empty());
    assert!(page.browser.get(page.url.as_str()).await.has("teachers-grade-lacks-a-level"));
}
