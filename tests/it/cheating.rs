//! Copies, reviews that do not fit, and careless reviews. Each is flagged for a person.

use peerloom::demo::Enrolment;

use crate::support::rubric::rate;
use crate::support::{Page, Student, World, answer_number, column};

const QUESTION: &str = "Explain why two species that need exactly the same resources cannot share one habitat for long, \
                        and say what follows from that for the number of species that an island can hold.";
const SOURCE: &str = "When two populations draw on a single limiting supply, the one that can persist at the lower level \
                      will push it down until the other can no longer replace its losses, and so dies out.";
const OTHER: &str = "An island has only so many ways of making a living, so each newcomer must either find an unused \
                     one or drive a resident away, which keeps the count of species roughly steady over time.";

async fn hand_in(world: &World, name: &str, text: &str) {
    let form = world.launch(world.enrol(name, Enrolment::Student)).await.open("/answer").await;
    form.press("Hand in", &[("text", text)]).await.says(200, "Receipt");
}

async fn graded(world: &World, teacher: &Page) -> Page {
    let reviewer = world.author(0).await;
    teacher.press("End answering", &[]).await;
    rate(&reviewer.take().await, "Send", &[2, 1, 0, 2, 5], &[]).await;
    world.run(teacher, "calibrated").await
}

#[actix_web::test]
async fn a_copy_is_shown_beside_its_source_and_quoting_does_not_count() {
    let world = World::new();
    let teacher = world.set_up(&[("question", QUESTION)]).await;
    hand_in(&world, "Ana", SOURCE).await;
    hand_in(&world, "Ben", &format!("In my view: {}", SOURCE.to_uppercase())).await;
    hand_in(&world, "Cai", &format!("{QUESTION} They compete.")).await;
    hand_in(&world, "Dev", &format!("{QUESTION} One wins.")).await;
    hand_in(&world, "Eva", &format!("{OTHER} As the book says, “{SOURCE}”")).await;
    let listed = graded(&world, &teacher).await.open("/grades?show=copies").await;
    assert_eq!(listed.texts("tbody th a"), ["Ana", "Ben"]);
    let both = listed.click("Ben").await.click("Compare them").await;
    assert_eq!(both.texts("section h2"), ["Ben", "Ana"]);
    assert_eq!(both.texts("mark")[1], SOURCE.trim_end_matches('.'));
    let student = world.newcomer("Nosy").await.home.browser.get(both.url.as_str()).await;
    assert_eq!(student.hides("limiting supply").status, 403);
}

#[actix_web::test]
async fn a_copy_of_an_earlier_cohorts_answer_is_found() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    hand_in(&world, "Senior", SOURCE).await;
    let form = teacher.open("/cohorts").await.press("Start a new cohort", &[]).await;
    let teacher = form.press("Save and open", &[]).await;
    hand_in(&world, "Ana", SOURCE).await;
    let both = graded(&world, &teacher).await.click("Ana").await.click("Compare them").await;
    assert_eq!(both.texts("section h2"), ["Ana", "Senior Earlier cohort"]);
}

#[actix_web::test]
async fn a_mark_far_from_its_levels_or_from_the_others_is_flagged() {
    let world = World::new();
    let (teacher, students) = world.class(4, &[("reviews_each", "3"), ("overall-max", "100")]).await;
    for (reviewer, student) in students.iter().enumerate() {
        for _ in 0..3 {
            let form = student.take().await;
            let levels = match answer_number(&form) {
                0 => [0, 0, 1, 0, 75 + reviewer],
                1 => [2, 1, 0, 1, [100, 0, 49, 32][reviewer]],
                _ => [2, 1, 0, 1, 60 + reviewer],
            };
            rate(&form, "Send", &levels, &[]).await.says(200, "has been sent");
        }
    }
    for method in ["mean", "calibrated"] {
        let grades = world.run(&teacher, method).await;
        assert!(grades.click("Pupil 000").await.has("overall-mark-contradicts-criteria"));
        assert!(grades.click("Pupil 001").await.has("one-review-is-far-from-the-others"));
        assert_eq!(column(&teacher, "To look at").await.len(), 2);
    }
}

/// Student 0 writes "ok" at once, and the others take their time. All give the same marks.
async fn class_with_a_careless_reviewer(world: &World) -> (Page, Vec<Student>) {
    world.demo.app.clock.freeze();
    let (teacher, students) = world.weighted_class(3, &[("reviewing", "column")]).await;
    for (reviewer, student) in students.iter().enumerate() {
        for _ in 0..2 {
            let form = student.take().await;
            let answer = answer_number(&form);
            let careful = format!("The second paragraph of answer {answer} needs a source for its main claim.");
            world.demo.app.clock.advance(if reviewer == 0 { 4 } else { 300 });
            rate(&form, "Send", &[answer + 1; 5], &[("comment", if reviewer == 0 { "ok" } else { &careful })]).await;
        }
    }
    world.run(&teacher, "mean").await;
    (teacher, students)
}

#[actix_web::test]
async fn hasty_and_repeated_reviews_are_shown_and_earn_nothing_for_comments() {
    let world = World::new();
    let (teacher, _) = class_with_a_careless_reviewer(&world).await;
    assert_eq!(column(&teacher, "Proposed grade for reviewing").await, ["66.67", "100", "100"]);
    let results = teacher.open("/results").await;
    let reviews = results.says(200, "They sent 2 of their 2 reviews in under 30 seconds").click("Pupil 000").await;
    reviews.says(200, "Sent 4 seconds after").says(200, "One word of comment").says(200, "Same comment as before");
}

#[actix_web::test]
async fn a_vote_can_add_to_a_grade_for_reviewing_and_never_takes_from_it() {
    let world = World::new();
    let (teacher, students) = class_with_a_careless_reviewer(&world).await;
    world.release(&teacher).await;
    for (helpful, expected) in [("false", "66.67"), ("true", "83.34"), ("false", "83.34")] {
        for (student, review) in students.iter().flat_map(|student| [(student, "1"), (student, "2")]) {
            let result = student.home.open("").await;
            result.press("Helpful", &[("review", review), ("helpful", helpful)]).await.says(200, "Your grade");
        }
        // The repeated comment gains nothing.
        assert_eq!(column(&teacher, "Proposed grade for reviewing").await, [expected, "100", "100"]);
    }
}
