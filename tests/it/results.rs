//! The default method in the pages: checks, results, explanations, the grade for reviewing, and downloads.

use calamine::{Data, Reader, Xlsx};
use peerloom::demo::{Enrolment, sample};

use crate::support::rubric::{rate, review_all};
use crate::support::{self, Browser, Page, TEACHER, World, mark, send_review};

/// The demo's course, graded, as its teacher sees it.
async fn sample_course(world: &World) -> Page {
    sample::install(&world.demo, 60).unwrap();
    let teacher = Browser::default().get(&world.launch_url(TEACHER + 1, 1)).await;
    world.run(&teacher, "calibrated").await
}

async fn column(teacher: &Page, name: &str) -> Vec<f64> {
    support::column(teacher, name).await.iter().map(|cell| cell.parse().unwrap()).collect()
}

async fn mean_grade(teacher: &Page) -> f64 {
    peerloom::statistics::mean(column(teacher, "Proposed grade").await.into_iter())
}

#[actix_web::test]
async fn the_sample_course_is_graded_the_same_each_time_and_fills_two_columns() {
    let world = World::new();
    let teacher = sample_course(&world).await;
    let first = teacher.open("/grades.csv").await.html;
    assert_eq!(world.run(&teacher, "calibrated").await.open("/grades.csv").await.html, first);
    world.release(&teacher).await.says(200, "120 of 120 released grades");
    let columns: Vec<(String, usize)> =
        world.site().columns[1..].iter().map(|column| (column.label.clone(), column.cells.len())).collect();
    assert_eq!(
        columns,
        [
            ("Essay: rent control", 60),
            ("Your own activity", 0),
            ("Quiz: prices and choices", 0),
            ("Essay: rent control (reviewing)", 60)
        ]
        .map(|(name, cells)| (name.to_owned(), cells))
    );
}

#[actix_web::test]
async fn ten_blind_checks_put_the_class_on_the_teachers_scale() {
    let world = World::new();
    let teacher = sample_course(&world).await;
    let (before, mut last) = (mean_grade(&teacher).await, f64::NAN);
    let mut page = teacher.click("Start grading").await;
    for done in 0..10 {
        page.says(200, &format!("answer {}", done + 1))
            .lacks("classmates-reviewed-your-answer")
            .lacks("proposed")
            .lacks("their-reviewing");
        // This teacher gives twenty points less than the peers did.
        let id = page.html.split("/check/").nth(1).unwrap().split('"').next().unwrap();
        let peers: f64 = support::sum(&teacher.open(&format!("/answers/{id}")).await)[..4].iter().sum();
        page.press("Save and go on", &[("level4", &format!("{:.2}", (peers - 20.0).max(0.0)))]).await;
        world.settle().await;
        let now = mean_grade(&teacher).await;
        assert_ne!(now, last, "the grades follow each check");
        (last, page) = (now, teacher.open("/check").await);
    }
    assert!((15.0..23.0).contains(&(before - last)), "from {before} to {last}");
    teacher.open("/grades?show=teacher").await.says(200, "Graded by a teacher 10").lacks("start-grading");
    teacher.open("/results/more").await.says(200, "Your own scale");

    let errors: Vec<f64> = page.texts(".split p b").iter().map(|error| error.parse().unwrap()).collect();
    assert!(errors[1] < errors[0], "{errors:?}");
    let mut page = page.says(200, "You have graded 10 answers").click("Grade the next five").await;
    for number in 1..=5 {
        page = rate(page.says(200, &format!("answer {number} of 5")), "Save and go on", &[2; 4], &[]).await;
    }
    page.says(200, "You have graded 15 answers");
}

#[actix_web::test]
async fn a_small_class_is_asked_for_no_more_checks_than_it_has_answers() {
    let world = World::new();
    let (teacher, students) = world.weighted_class(7, &[]).await;
    review_all(&students, 2, |_, answer| [answer % 4; 5]).await;
    let mut page = world.run(&teacher, "calibrated").await.click("Start grading").await;
    for number in 1..=7 {
        page = rate(page.says(200, &format!("answer {number} of 7")), "Save and go on", &[2; 5], &[]).await;
    }
    world.settle().await;
    page.open("/grades").await.lacks("go-on-checking").lacks("start-grading");
}

#[actix_web::test]
async fn results_say_what_was_hard_and_disputed_and_find_a_student() {
    let world = World::new();
    let (teacher, students) = world.weighted_class(4, &[("reviews_each", "3")]).await;
    review_all(&students, 3, |reviewer, answer| [3, 1 + (reviewer + answer) % 3, 0, 2, 2]).await;
    let results = world.run(&teacher, "calibrated").await.open("/results").await;
    results.says(200, "did worst on “Analysis”").says(200, "disagreed most on “Evidence”");
    assert!(results.texts("svg").is_empty());
    assert_eq!(results.open("/results?search=002").await.texts("#why tbody a"), ["Pupil 002"]);
}

#[actix_web::test]
async fn an_override_moves_no_other_grade_unless_the_teacher_says_so() {
    let world = World::new();
    let teacher = sample_course(&world).await;
    let before = column(&teacher, "Proposed grade").await;
    let page = teacher.click("Amira Adeyemi").await.press("Save grade", &[("level4", "2")]).await;
    world.run(&teacher, "calibrated").await;
    assert_eq!(column(&teacher, "Proposed grade").await[1..], before[1..]);
    let page = page.press("Save grade", &[("anchor", "on")]).await;
    world.settle().await;
    let anchored = column(&teacher, "Proposed grade").await;
    assert_ne!(anchored[1..], before[1..]);

    // After release, even an anchor changes only its own answer.
    world.release(&teacher).await;
    page.open(&format!("/answers/{}", page.url.path().rsplit('/').next().unwrap()))
        .await
        .press("Save grade", &[("level4", "3")])
        .await;
    world.settle().await;
    teacher.open("/release").await.says(200, "59 released grades stay as they are");
}

#[actix_web::test]
async fn every_chart_has_its_table() {
    let world = World::new();
    let first = sample_course(&world).await.open("/results").await;
    let results = first.click("More").await;
    assert_eq!(results.texts("svg").len(), 3);
    assert_eq!(results.texts("svg circle").len(), results.texts("details tbody tr").len());
    let counts: Vec<usize> = first.texts(".bars .num").iter().map(|count| count.parse().unwrap()).collect();
    assert_eq!(counts.iter().sum::<usize>(), 4 * 231, "each of four criteria has every review");
    results.says(200, "Length alone accounts for").says(200, "each of the 60 reviewed answers").hides("NaN");
    for method in ["multitask", "mean", "median"] {
        let results = world.run(&results, method).await.open("/results").await;
        results.hides("NaN").click("More").await.says(200, "The reviewers").hides("NaN");
    }
}

#[actix_web::test]
async fn skipping_and_marking_all_alike_cost_marks_for_reviewing() {
    let world = World::new();
    let (teacher, students) =
        world.class(5, &[("reviews_each", "4"), ("reviewing", "column"), ("counts_comments", "")]).await;
    let absent = world.enrol("Absent", Enrolment::Student);
    students[0].review(4).await;
    students[1].review(4).await;
    students[2].review(2).await;
    for _ in 0..4 {
        let same = [("level0", "3"), ("level1", "1"), ("level2", "0"), ("level3", "2"), ("level4", "6")];
        students[3].take().await.press("Send", &same).await;
    }
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;
    assert_eq!(students.iter().map(|student| world.cell(student).grade.unwrap()).collect::<Vec<_>>()[3..], [50.0, 0.0]);
    assert!(world.cell(&students[0]).grade > Some(90.0) && world.cell(&students[2]).grade <= Some(50.0));
    assert!(!world.site().columns[1].cells.contains_key(&absent));
    students[4].home.open("").await.says(200, "you did 0 of the 4 reviews");

    // Moodle no longer names the activity's own column, now that it has two.
    world.launch(TEACHER).await;
    world.wait(2).await;
    let reviewing = mark(&teacher, &students[0], "5").await.click("Their reviewing").await;
    reviewing.says(200, "Of Pupil 001").press("Save", &[("points", "101")]).await.says(422, "from 0 to 100");
    reviewing.press("Save", &[("points", "12.5")]).await.says(200, "Your teacher gave it");
    world.release(&teacher).await;
    assert_eq!(world.site().columns[0].cells[&students[0].user].grade, Some(40.0));
    assert_eq!(world.cell(&students[0]).grade, Some(12.5));
    assert_eq!(world.site().columns.len(), 2);
    teacher.open("/grades").await.lacks("release-changes");
}

#[actix_web::test]
async fn downloads_keep_names_as_text() {
    let world = World::new();
    world.enrol("=HYPERLINK(\"x\")", Enrolment::Student);
    let (teacher, students) = world.class(2, &[]).await;
    send_review(&students[0].take().await).await;
    world.run(&teacher, "mean").await;
    let csv = teacher.open("/grades.csv").await.html;
    assert!(csv.contains("\"'=HYPERLINK(\"\"x\"\")\",user2@example.com,2,,,10,no answer,"), "{csv}");
    assert!(
        csv.contains("Pupil 001,user4@example.com,4,4,,10,reviews,4,")
            && csv.ends_with(",sufficient,yes,no,acceptable,,0,0\n"),
        "{csv}"
    );

    let mut workbook = Xlsx::new(std::io::Cursor::new(teacher.open("/grades.xlsx").await.bytes)).unwrap();
    let cells = workbook.worksheet_range("Grades").unwrap();
    assert_eq!((&cells[(1, 0)], &cells[(3, 3)]), (&Data::String("=HYPERLINK(\"x\")".to_owned()), &Data::Float(4.0)));
    assert!(workbook.worksheet_formula("Grades").unwrap().is_empty());
}
