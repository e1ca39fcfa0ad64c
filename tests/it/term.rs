//! A course of 400 with every kind of exception, in which each student ends with the right entry or a reason for none.

use peerloom::clock::{DAY, HOUR};

use crate::support::{COURSE, TEACHER, World, about, date, mark};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Usual,
    Late,
    Waived,
    Extended,
    Absent,
    Excused,
    NeverReviews,
    Leaves,
    Appeals,
}

fn kind(i: usize) -> Kind {
    use Kind::*;
    [Late, Waived, Extended, Absent, Excused, NeverReviews, Leaves, Appeals].get(i % 40).copied().unwrap_or(Usual)
}

#[actix_web::test]
async fn everyone_ends_with_the_right_entry_or_a_reason() {
    let world = World::new();
    let due = world.now() + HOUR;
    let teacher = world.set_up(&[("answers_due", &date(due)), ("late_penalty", "10")]).await;
    let mut students = Vec::new();
    for i in 0..400 {
        students.push(match kind(i) {
            Kind::Late | Kind::Waived | Kind::Extended | Kind::Absent | Kind::Excused => {
                world.newcomer(&format!("Pupil {i:03}")).await
            }
            _ => world.author(i).await,
        });
    }
    let of = |wanted: &'static [Kind]| students.iter().enumerate().filter(move |(i, _)| wanted.contains(&kind(*i)));
    let until = date(due + 2 * HOUR);
    for (i, student) in of(&[Kind::Waived, Kind::Extended, Kind::Excused]) {
        let change = match kind(i) {
            Kind::Waived => ("waived", "on"),
            Kind::Excused => ("excused", "on"),
            _ => ("answers_due", until.as_str()),
        };
        about(&teacher, &student.name).await.press("Save exceptions", &[change]).await.says(200, "are saved");
    }
    world.wait(due + HOUR - world.now()).await;
    for (i, student) in of(&[Kind::Late, Kind::Waived, Kind::Extended]) {
        student.home.open("/answer").await.press("Hand in", &[("text", &format!("Answer {i} about niches"))]).await;
    }
    world.wait(HOUR).await;
    for (_, student) in of(&[Kind::Leaves]) {
        student.take().await;
        world.site().enrol(student.user, COURSE, None);
    }
    teacher.open("/class").await.press("Refresh", &[]).await;
    world.settle().await;
    for (_, student) in of(&[Kind::Usual, Kind::Late, Kind::Waived, Kind::Extended, Kind::Appeals]) {
        student.review(2).await;
    }
    world.run(&teacher, "mean").await;
    world.release(&teacher).await;
    for (_, student) in of(&[Kind::Appeals]) {
        student.home.open("").await.press("Send appeal", &[("reason", "Look again")]).await;
        mark(&teacher, student, "9").await;
        teacher
            .open("/requests")
            .await
            .press("Release the change", &[("reply", "Agreed")])
            .await
            .says(200, "has been sent");
    }
    world.wait(DAY).await;

    let file = world.launch(TEACHER).await.open("/grades.csv").await.html;
    for ((i, student), row) in students.iter().enumerate().zip(file.lines().skip(1)) {
        let earned = (2 + i * 2 % 10) as f64;
        let (points, reason) = match kind(i) {
            Kind::Absent => (None, "no answer"),
            Kind::Excused => (None, "excused"),
            Kind::Leaves => (None, "left the course"),
            Kind::Late => (Some(earned - 1.0), "penalty: 10%"),
            Kind::Appeals => (Some(9.0), "teacher"),
            _ => (Some(earned), "reviews"),
        };
        assert_eq!(world.grade(student), points.map(|points| points * 8.0), "{row}");
        assert!(row.starts_with(&student.name) && row.contains(reason), "{row}");
    }
}
