//! A student's tasks and result, and their preview.

use askama::Template;

use crate::course::answers::Work;
use crate::course::appeals::Told;
use crate::course::quiz::Quiz;
use crate::course::quiz::outcome::{Outcome, Part};
use crate::course::quiz::release::{self, Feedback};
use crate::course::{Phase, Setup};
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
    phase: Phase,
    work: Work,
}

#[derive(Template)]
#[template(path = "quiz/result.html")]
struct ResultPage<'a> {
    frame: Frame,
    quiz: &'a Quiz,
    feedback: Feedback,
}

pub fn home(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (setup, quiz) = (visit.setup()?, visit.quiz()?);
    if let Some(feedback) = release::feedback(conn, quiz, &visit.actor)? {
        return visit.page(&ResultPage { frame: Frame::new(visit, say("your-grade")), quiz, feedback });
    }
    let work = Work::load(conn, setup, &visit.actor)?;
    visit.page(&HomePage {
        frame: Frame::new(visit, say("your-tasks")),
        setup,
        phase: setup.phase(visit.actor.now),
        work,
    })
}

pub fn preview(_: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (quiz, frame) = (visit.quiz()?, Frame::new(visit, say("preview")));
    if visit.fields.text("page") != "result" {
        return visit.page(&answer::Page::new(frame, visit.setup()?, Work::default(), None));
    }
    let part = |(i, question): (usize, &crate::course::quiz::Question)| match i % 2 {
        0 => Part {
            level: question.top,
            basis: Basis::Model,
            comment: visit.language.text(say("your-comment-for-group-appears-here")),
        },
        _ => Part { level: 0, basis: Basis::Teacher, comment: String::new() },
    };
    let outcome = Outcome {
        rubric: quiz.rubric_id,
        revision: 0,
        parts: quiz.paper.questions.iter().enumerate().map(part).collect(),
    };
    let texts = vec![visit.language.text(say("students-answer-appears-here")); outcome.parts.len()];
    visit.page(&ResultPage {
        frame,
        quiz,
        feedback: Feedback {
            paper: quiz.paper.clone(),
            told: Told { points: outcome.points(&quiz.paper), ..Told::default() },
            outcome,
            texts,
        },
    })
}
