//! Teams: forming them, their one answer, and each member's grade.

use crate::support::quiz::{truth, work_through};
use crate::support::{Page, Student, World, about};

pub async fn class(world: &World, size: usize) -> Vec<Student> {
    let mut students = Vec::new();
    for i in 0..size {
        students.push(world.newcomer(&format!("Pupil {i:03}")).await);
    }
    students
}

pub async fn hand_in(student: &Student, text: &str) -> Page {
    student.home.open("/answer").await.press("Hand in", &[("text", text)]).await
}

/// The class list with each student's team filled in.
pub async fn list(teacher: &Page, teams: &[&str]) -> String {
    let file = teacher.open("/teams.csv").await.html;
    file.lines().zip([""].iter().chain(teams)).map(|(line, team)| format!("{line}{team}\n")).collect()
}

#[actix_web::test]
async fn a_team_has_one_answer_which_none_of_them_reviews_and_each_gets_its_grade() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    let students = class(&world, 6).await;
    let file = list(&teacher, &["Red", "red ", "Blue", "Blue", "Green", ""]).await;
    let unknown = format!("{file}Nobody,nobody@example.com,,,Red\n");
    teacher.upload("/teams", "teams.csv", unknown.as_bytes()).await.says(422, "Line 8: Nobody in the class list");
    teacher.open("/teams").await.says(200, "6 students are in no team");
    let messy =
        format!("Teams;;\r\n\r\n{}", file.trim_start_matches('\u{feff}').replace(',', ";").replace("Team", "GROUP"));
    let page = teacher.upload("/teams", "teams.csv", messy.as_bytes()).await.follow().await;
    assert!(page.row("Red").contains("Pupil 000, Pupil 001"));

    let stale = students[1].home.open("/answer").await;
    hand_in(&students[0], "Answer 0 first try").await.says(200, "Your team: Red");
    let refused = stale.press("Hand in", &[("text", "Answer 0 better")]).await;
    refused.says(409, "A teammate handed in").says(409, "first try").press("Hand in", &[]).await.says(200, "Receipt");
    hand_in(&students[2], "Answer 1").await;
    hand_in(&students[5], "Answer 2").await;
    hand_in(&students[4], "Answer 3").await;
    about(&teacher, "Pupil 005")
        .await
        .press("Save exceptions", &[("team", "Green")])
        .await
        .says(409, "each handed in an answer");
    let joiner = world.newcomer("Zoe Joiner").await;
    about(&teacher, "Zoe Joiner").await.press("Save exceptions", &[("team", "Blue")]).await.says(200, "Handed in");

    teacher.press("End answering", &[]).await;
    for (student, own) in students.iter().chain([&joiner]).zip([0, 0, 1, 1, 3, 2, 1]) {
        assert!(!student.review(2).await.contains(&own));
    }
    about(&teacher, "Pupil 003")
        .await
        .press("Save exceptions", &[("adjustment", "-1.5"), ("reason", "Did little")])
        .await;
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;
    let grades: Vec<f64> = students.iter().chain([&joiner]).map(|it| world.grade(it).unwrap()).collect();
    assert_eq!(grades, [16.0, 16.0, 32.0, 20.0, 64.0, 48.0, 32.0]);
    students[2].home.open("").await.hides("Did little");
    about(&teacher, "Pupil 003")
        .await
        .press("Save exceptions", &[("team", "Red")])
        .await
        .says(409, "has a released grade");
}

#[actix_web::test]
async fn students_form_teams_by_code_until_one_hands_in() {
    let world = World::new();
    let teacher = world.set_up_quiz(&[("team_size", "2")]).await;
    let students = class(&world, 4).await;
    let code = students[0].home.press("Start it", &[("name", "Owls")]).await.texts("code").remove(0);
    students[1].home.press("Start it", &[("name", "Owls")]).await.says(422, "There is a team with that name");
    students[1].home.press("Join", &[]).await.says(422, "No team has that code");
    let joined = students[1].home.press("Join", &[("code", &code.to_lowercase())]).await;
    joined.says(200, "Pupil 000, Pupil 001");
    students[2].home.press("Join", &[("code", &code)]).await.says(409, "full");
    let alone = students[2].home.press("Start it", &[("name", "Bats")]).await.texts("code").remove(0);
    for student in [&students[0], &students[2]] {
        student.home.open("/answer").await.press("Hand in", &[("text", "dioxide"), ("text1", "-5")]).await;
    }
    joined.press("Leave the team", &[]).await.says(409, "no longer be changed");
    students[3].home.press("Join", &[("code", &alone)]).await.says(409, "has handed in");

    teacher.press("End answering", &[]).await;
    for question in ["/mark?q=1", "/mark?q=2"] {
        work_through(teacher.open(question).await, 1, truth).await;
    }
    world.release(&teacher).await;
    assert_eq!(
        students.iter().map(|it| world.grade(it)).collect::<Vec<_>>(),
        [Some(80.0), Some(80.0), Some(80.0), None]
    );
}

#[actix_web::test]
async fn a_team_keeps_its_answer_and_its_extension_when_a_member_goes() {
    let world = World::new();
    let teacher = world.set_up(&[("late_penalty", "50"), ("reviewing", "column")]).await;
    let students = class(&world, 4).await;
    teacher.upload("/teams", "teams.csv", list(&teacher, &["Red", "Red", "Red", ""]).await.as_bytes()).await;
    teacher.press("End answering", &[]).await;
    let until = crate::support::date(world.now() + 7_200);
    about(&teacher, "Pupil 000").await.press("Save exceptions", &[("answers_due", &until)]).await;
    world.wait(3_600).await;
    hand_in(&students[1], "Answer 0").await;
    about(&teacher, "Pupil 000")
        .await
        .press("Save exceptions", &[("team", ""), ("accept_loss", "on")])
        .await
        .lacks("their-answer");
    about(&teacher, "Pupil 002").await.press("Erase their data", &[("confirm", "on")]).await;
    about(&teacher, "Pupil 001")
        .await
        .press("Save exceptions", &[("new_team", "Crimson")])
        .await
        .says(200, "Their answer");

    // Someone who joins after reviewing has closed gets no grade for it.
    teacher.open("").await.press("End reviewing", &[]).await;
    about(&teacher, "Pupil 003").await.press("Hand it in", &[("text", "Answer 1")]).await;
    for student in [&students[1], &students[3]] {
        crate::support::mark(&teacher, student, "8").await;
    }
    world.run(&teacher, "mean").await;
    teacher.open("/release").await.lacks("count-grades-for-reviewing");
    world.release(&teacher).await;
    assert_eq!(students.iter().map(|it| world.grade(it)).collect::<Vec<_>>(), [None, Some(64.0), None, Some(64.0)]);
}

#[actix_web::test]
async fn a_teammates_newer_version_comes_before_an_older_draft() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    let students = class(&world, 2).await;
    for (name, team) in [("Pupil 000", "Owls"), ("Pupil 001", "owls")] {
        about(&teacher, name).await.press("Save exceptions", &[("new_team", team)]).await;
    }
    let form = students[0].home.open("/answer").await;
    form.press("Hand in", &[("text", "First")]).await;
    form.press("Save draft", &[("text", "After the Back button")]).await;
    students[0].home.open("").await.says(200, "not handed in yet");
    hand_in(&students[1], "Second").await;
    let form = students[0].home.open("").await.lacks("changes-are-not-handed-in").open("/answer").await;
    assert_eq!(form.says(200, "Your team handed in").says(200, "After the Back button").field("text"), "Second");
    form.press("Save draft", &[("text", "Third")]).await.open("").await.says(200, "not handed in yet");

    hand_in(&world.newcomer("Bea Bat").await, "The bats' own").await;
    for name in ["Bea Bat", "Pupil 000"] {
        about(&teacher, name)
            .await
            .press("Save exceptions", &[("new_team", "Bats"), ("accept_loss", "on")])
            .await
            .says(200, "are saved");
    }
    assert_eq!(students[0].home.open("/answer").await.field("text"), "The bats' own");
}

#[actix_web::test]
async fn nobody_reviews_the_team_that_they_left() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    let students = class(&world, 3).await;
    teacher.upload("/teams", "teams.csv", list(&teacher, &["Owls", "Owls", ""]).await.as_bytes()).await;
    hand_in(&students[0], "Answer 0").await;
    about(&teacher, "Pupil 001").await.press("Save exceptions", &[("team", "")]).await;
    hand_in(&students[1], "Answer 1").await;
    hand_in(&students[2], "Answer 2").await;
    teacher.press("End answering", &[]).await;
    assert_eq!(students[1].review(1).await, [2]);
    students[1].take().await.says(409, "No answer is waiting");
    assert!(teacher.open("/class").await.row("Pupil 001").contains("1 of 1"));
}
