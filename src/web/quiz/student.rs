//! A student's tasks and result, and their preview.

use askama::Template;

use crate::course::activity::{Quiz, Setup};
use crate::course::release::appeals::Told;
use crate::course::rules::{Phase, Question, Status};
use crate::course::short_answer::outcome::{self, Part, QuizFeedback, QuizOutcome};
use crate::course::submissions::work::Work;
use crate::language::say;
use crate::short::Basis;
use crate::store::Conn;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::student::answer;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "quiz/home.html")]
struct HomePage<'a> {
    frame: Frame,
    setup: &'a Setup,
    status: Status,
    work: Work,
}

#[derive(Template)]
#[template(path = "quiz/result.html")]
struct ResultPage<'a> {
    frame: Frame,
    quiz: &'a Quiz,
    feedback: QuizFeedback,
    told: Told,
}

pub fn home(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let quiz = visit.quiz()?;
    let student = visit.student()?;
    if let Some(feedback) = outcome::feedback(conn, quiz, student, visit.actor.now)? {
        let told = Told::load(conn, setup, student, visit.actor.now)?;
        return visit.page(&ResultPage { frame: Frame::new(visit, say("your-grade")), quiz, feedback, told });
    }
    let work = Work::load(conn, setup, student, visit.actor.now)?;
    visit.page(&HomePage { frame: Frame::new(visit, say("your-tasks")), setup, status: student.status, work })
}

pub fn preview(_: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let quiz = visit.quiz()?;
    let frame = Frame::new(visit, say("preview"));
    if visit.fields.text("page") != "result" {
        return visit.page(&answer::Page::new(frame, visit.setup()?, visit.status()?, Work::default(), None));
    }
    let part = |(i, question): (usize, &Question)| match i % 2 {
        0 => Part {
            level: question.top,
            basis: Basis::Model,
            comment: visit.language.text(say("your-comment-for-group-appears-here")),
        },
        _ => Part { level: 0, basis: Basis::Teacher, comment: String::new() },
    };
    let outcome = QuizOutcome {
        rubric: quiz.rubric_id,
        revision: 0,
        parts: quiz.paper.questions.iter().enumerate().map(part).collect(),
    };
    let texts = vec![visit.language.text(say("students-answer-appears-here")); outcome.parts.len()];
    visit.page(&ResultPage {
        frame,
        quiz,
        told: Told { points: outcome.points(&quiz.paper), ..Told::default() },
        feedback: QuizFeedback {
            paper: quiz.paper.clone(),
            shows_model_answers: quiz.settings.show_answers && !quiz.settings.schedule.accept_late,
            outcome,
            texts,
        },
    })
}
