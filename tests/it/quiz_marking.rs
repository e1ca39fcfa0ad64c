//! A short-answer activity from marking to the gradebook.

use peerloom::demo::Enrolment;

use crate::support::quiz::{truth, work_through};
use crate::support::{Page, Student, World};

const SMALL: [[&str; 2]; 6] = [
    ["carbon dioxide", "-5"],
    ["Carbon dioxide.", "5"],
    ["carbon dioxide", "−5"],
    ["oxygen", "9"],
    ["oxygen <b>", ""],
    ["", "-5"],
];

/// Forty different first answers, of which every fourth is wrong.
async fn varied_class(world: &World) -> (Page, Vec<Student>) {
    let texts: Vec<String> =
        (0..40).map(|i| format!("{} {i}", if i % 4 == 0 { "pure oxygen" } else { "carbon dioxide" })).collect();
    let (teacher, students) =
        world.quiz_class(&texts.iter().map(|text| [text.as_str(), "-5"]).collect::<Vec<_>>()).await;
    work_through(teacher.open("/mark?q=2").await, 1, truth).await;
    (teacher, students)
}

async fn mark_all(teacher: &Page) {
    for path in ["/mark?q=1", "/mark?q=2"] {
        work_through(teacher.open(path).await, 9, |text| truth(&text.replace('−', "-")))
            .await
            .says(200, "nothing left to mark");
    }
}

#[actix_web::test]
async fn totals_and_each_questions_feedback_reach_the_gradebook() {
    let world = World::new();
    let (teacher, students) = world.quiz_class(&SMALL).await;
    let absent = world.enrol("No Answer", Enrolment::Student);
    teacher.open("/release").await.says(200, "Mark 3 more for question 1 first");
    work_through(teacher.open("/mark").await, 1, truth)
        .await
        .says(200, "Stands for 3 answers, also written “Carbon dioxide.”");
    mark_all(&teacher).await;
    let group = teacher.open("/groups?q=2").await.click("5").await;
    group.press("Save", &[("comment", "Mind the <sign>.")]).await.says(200, "grade and comment are saved");
    students[1].home.open("").await.says(200, "once your teacher has released").hides("sign&");
    assert_eq!(world.site().scores_posted, 0);

    world.release(&teacher).await.says(200, "6 of 6");
    let grades: Vec<_> = students.iter().map(|student| world.cell(student).grade.unwrap()).collect();
    assert_eq!(grades, [80.0, 50.0, 80.0, 0.0, 0.0, 60.0]);
    assert!(!world.site().columns[0].cells.contains_key(&absent));
    assert_eq!(
        world.cell(&students[1]).feedback,
        "Your grade is 2.5 out of 4.\n\
         Question 1: 1 out of 1. Your teacher gave this grade to an answer with the same words.\n\
         Question 2: 1.5 out of 3. Graded by your teacher. Your teacher wrote: Mind the <sign>."
    );
    students[1]
        .home
        .open("")
        .await
        .says(200, "Mind the <sign>.")
        .hides("<sign>")
        .hides("Pupil 000")
        .lacks("a-model-answer");
    students[4].home.open("").await.says(200, "You left it blank").hides("oxygen <b>");
    let csv = teacher.open("/grades.csv").await.html;
    assert!(csv.contains(",2.5,2.5,4,Carbon dioxide.,1,same words,,5,1.5,teacher,Mind the <sign>."), "{csv}");
}

#[actix_web::test]
async fn undo_brings_the_answer_back_and_two_teachers_do_not_overwrite_each_other() {
    let world = World::new();
    let (teacher, _) = world.quiz_class(&SMALL).await;
    let marker = world.launch(world.enrol("Mo Marker", Enrolment::NonEditingTeacher)).await;
    let (mine, theirs) = (teacher.open("/mark").await, marker.open("/mark").await);
    let next = mine.press("Wrong", &[]).await;
    mine.press("Wrong", &[]).await.says(200, "You have graded 1 text.");
    theirs.press("Right", &[]).await.says(409, "was graded “Wrong” while you had it open");
    marker.open("/mark").await.lacks("undo");
    let asked = mine.texts(".answer");
    assert_ne!(next.says(200, &format!("Last: Wrong for “{}”", asked[0])).texts(".answer"), asked);
    for _ in 0..2 {
        assert_eq!(next.press("Undo", &[]).await.says(200, "graded 0 texts").texts(".answer"), asked);
    }
    mine.press("Right", &[("level", "2")]).await.says(422, "Choose one of the grades");
    assert_eq!(mine.press("Right", &[("back", "//elsewhere.example")]).await.url, teacher.open("").await.url);
}

#[actix_web::test]
async fn a_spelling_or_one_student_can_be_graded_apart() {
    let world = World::new();
    let (teacher, students) = world.quiz_class(&SMALL).await;
    mark_all(&teacher).await;
    let group = teacher.open("/groups").await.click("carbon dioxide").await;
    assert_eq!(group.texts("tbody th"), ["Carbon dioxide.", "carbon dioxide"]);
    group.press("Wrong", &[]).await.says(200, "A group of 2 answers");
    let own = teacher.open("/grades").await.click("Pupil 005").await;
    let own = own.press("Save grade 2", &[("level", "0"), ("comment", "Copied.")]).await;
    own.says(200, "marked: question 2: 0 of 3, for this answer alone");
    world.release(&teacher).await;
    let grade = |i: usize| world.cell(&students[i]).grade.unwrap();
    assert_eq!([grade(0), grade(1), grade(2), grade(5)], [80.0, 30.0, 80.0, 0.0]);
    students[0].home.open("").await.lacks("copied-from");

    own.press("Undo grade 2", &[]).await;
    assert_eq!(teacher.open("/release").await.row("Pupil 005"), "Pupil 005 0 3");
}

#[actix_web::test]
async fn the_models_grades_need_an_audit_and_later_marks_leave_them_alone() {
    let world = World::new();
    let (teacher, students) = varied_class(&world).await;
    work_through(teacher.open("/mark").await, 6, truth).await;
    let unaudited = teacher.open("/release").await;
    unaudited.says(200, "released only after an audit");
    let form = [("token", &*unaudited.field("token")), ("digest", &*unaudited.field("digest"))];
    teacher.browser.post(&(teacher.base() + "/release"), &form).await.says(409, "Audit the model's grades");
    let audit = unaudited.press("Begin the audit", &[]).await;
    audit.says(200, "0 of 20 done");
    work_through(audit, 20, truth).await.says(200, "0 of 20 (0%) of the model's grades in the audit were wrong. A sample this small is rough, so the share among all of them could be up to 11%");
    teacher.open("/release").await.says(200, "14 answers are graded by the model").lacks("accept-the-error-rate");
    world.release(&teacher).await.says(200, "40 of 40");
    for (i, student) in students.iter().enumerate() {
        assert_eq!(world.cell(student).grade, Some(if i % 4 == 0 { 60.0 } else { 80.0 }));
    }
    let unread: Vec<&Student> =
        students.iter().filter(|student| world.cell(student).feedback.contains("No person read")).collect();
    assert_eq!(unread.len(), 14);
    let text = unread[0].home.open("").await.says(200, "Graded by a model").texts(".answer").remove(0);

    let marking = teacher.open("/mark").await;
    marking.says(200, "of the 14 that the model grades").says(200, "are released").says(200, "Stands for 1 answer");

    // One late answer has a released text, and the others teach the model the opposite of what it knew.
    let twin = world.answer("Late twin", [&text, "-5"]).await;
    for i in 0..6 {
        world
            .answer(&format!("Late {i}"), [&format!("{text} {i}"), "-5"])
            .await
            .home
            .says(200, "still waiting for its grade");
    }
    work_through(teacher.open("/mark").await, 6, |text| if truth(text) == "Right" { "Wrong" } else { "Right" })
        .await
        .says(200, "are released");
    teacher
        .open("/release")
        .await
        .says(200, "7 students will see")
        .says(200, "40 released grades stay as they are")
        .says(200, "They stay as they are");
    world.release(&teacher).await;
    assert_eq!(world.cell(&twin).grade, world.cell(unread[0]).grade);
    let before = world.cell(unread[0]).grade;
    let regrade = teacher.open("/release").await.says(200, "no new grades").click("See who a regrade").await;
    regrade.row(&unread[0].name);
    // The regrade's own grades are audited, and here that takes in all of them.
    let audit = regrade.says(200, "released only after an audit").press("Begin the audit", &[]).await;
    work_through(audit, 20, |text| if truth(text) == "Right" { "Wrong" } else { "Right" }).await;
    teacher.open("/release").await.press("Release", &[]).await;
    world.wait(10).await;
    assert_ne!(world.cell(unread[0]).grade, before);
}

#[actix_web::test]
async fn a_poor_audit_leads_to_more_marking_or_a_recorded_acceptance() {
    let world = World::new();
    let (teacher, _) = varied_class(&world).await;
    work_through(teacher.open("/mark").await, 5, truth).await;
    let audit = teacher.open("/release").await.press("Begin the audit", &[]).await;
    let contrary = work_through(audit, 2, |text| if truth(text) == "Right" { "Wrong" } else { "Right" }).await;
    let result = work_through(contrary, 18, truth).await;
    result.says(200, "2 of 20 (10%)").says(200, "Mark at least 10 more");
    assert_eq!(result.texts("tbody tr").len(), 2);
    teacher
        .browser
        .post(&(teacher.base() + "/audit"), &[("token", &teacher.field("token"))])
        .await
        .says(409, "Mark 10 more");
    let more = work_through(result.click("Mark more").await, 9, truth).await;
    work_through(more.says(200, "Mark 1 more").clone(), 1, truth).await.says(200, "marked enough to audit again");

    let release = teacher.open("/release").await;
    release.press("Release", &[]).await.says(422, "Accept the audit's figure");
    release.press("Release", &[("accept", "0/20")]).await.says(422, "Accept the audit's figure");
    assert_eq!(world.site().scores_posted, 0);
    release.press("Release", &[("accept", "2/20")]).await.says(200, "The grades are released");
    teacher.open("").await.says(200, "accepted the audit's figure: 2 of 20 wrong, for 5 grades");
}

#[actix_web::test]
async fn an_audit_does_not_outlive_what_the_model_learned_from() {
    let world = World::new();
    let (teacher, _) = varied_class(&world).await;
    work_through(teacher.open("/mark").await, 5, truth).await;
    let taught = teacher.open("/groups").await.texts("tbody a:not(:has(i))");
    work_through(teacher.open("/release").await.press("Begin the audit", &[]).await, 20, truth).await;
    teacher.open("/questions").await.press("Save settings", &[("points0", "2")]).await;
    teacher.open("/release").await.says(200, "Release 40 grades");
    let lapsed = async || teacher.open("/release").await.text().contains("released only after an audit");
    for (model_answer, lapses) in [("oxygen", true), ("carbon dioxide", false)] {
        teacher.open("/questions").await.press("Save settings", &[("model_answer0", model_answer)]).await;
        assert_eq!(lapsed().await, lapses);
    }
    for (i, text) in taught[..3].iter().enumerate() {
        let groups = teacher.open("/groups").await;
        let link = groups.html.split(&format!(">{text}</a>")).next().unwrap().rsplit("key=").next().unwrap();
        let group = teacher.open(&format!("/group?key={}", link.split('"').next().unwrap())).await;
        group.press("Save", &[("level", if truth(text) == "Right" { "0" } else { "1" })]).await;
        assert_eq!(lapsed().await, i == 2);
    }
}

#[actix_web::test]
async fn a_groups_comment_reaches_like_answers_with_its_grade_only() {
    let world = World::new();
    let (teacher, _) = varied_class(&world).await;
    work_through(teacher.open("/mark").await, 6, truth).await;
    let group = teacher.open("/groups").await.click("pure oxygen").await;
    let members = group.press("Save", &[("comment", "Plants give that off.")]).await.texts("tbody th");
    assert!(members.len() > 1 && members.iter().all(|text| text.contains("oxygen")), "{members:?}");
    // Grading more of its members the same way does not take the comment from them.
    work_through(teacher.open("/mark").await, 8, truth).await;
    let csv = teacher.open("/grades.csv").await.html;
    let told: Vec<&str> = csv.lines().filter(|line| line.contains("give that off")).collect();
    assert!(
        members.iter().all(|text| told.iter().any(|line| line.contains(&format!(",{text},"))))
            && told.iter().all(|line| line.contains("oxygen")),
        "{csv}"
    );
}

#[actix_web::test]
async fn a_clustering_is_chosen_from_the_front_by_its_budget() {
    let world = World::new();
    let (teacher, _) = varied_class(&world).await;
    let front = teacher.open("/clusters").await.click("Show the choices").await;
    assert!(front.says(200, "The gap statistic").row("2").starts_with("2 about 4"), "{}", front.text());
    let screen = front.press("Use 2", &[]).await;
    work_through(screen.says(200, "The method is saved").clone(), 5, truth).await;
    let grades = teacher.open("/grades").await;
    assert!(grades.row("Pupil 008").starts_with("Pupil 008 3") && grades.row("Pupil 009").starts_with("Pupil 009 4"));
    teacher
        .open("/clusters")
        .await
        .says(200, "In use, with 2")
        .press("Use guided", &[])
        .await
        .says(200, "graded 5 texts");
}

#[actix_web::test]
async fn a_new_grade_for_a_group_says_how_many_it_did_not_reach() {
    let world = World::new();
    let (teacher, _) = varied_class(&world).await;
    work_through(teacher.open("/mark").await, 5, truth).await;
    let group = teacher.open("/groups").await.click("carbon dioxide").await;
    let size = |page: &Page| page.texts("h1")[0].split(' ').find_map(|word| word.parse::<usize>().ok()).unwrap();
    let group = group.press("Save", &[("comment", "Good")]).await;
    let changed = group.lacks("answers-left-the-group").press("Save", &[("level", "0")]).await;
    changed.says(200, &format!("{} answers have left this group", size(&group) - size(&changed)));
}
