//! Writing the questions, and setting the dates.

use askama::Template;

use crate::course::activity::{Quiz, Setup};
use crate::course::rules::{Paper, Question, QuizSettings};
use crate::course::{self, settings};
use crate::language::{Phrase, say};
use crate::short::Level;
use crate::store::Conn;
use crate::web::Error;
use crate::web::fields::{Fields, decimal};
use crate::web::frame::Frame;
use crate::web::schedule_form::ScheduleForm;
use crate::web::teacher::settings::{check_version, is_unopened, saved, version};
use crate::web::teacher::start;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "quiz/settings.html")]
struct Page {
    frame: Frame,
    form: Form,
    is_new: bool,
    is_unopened: bool,
    is_unsaved: bool,
    questions_are_fixed: bool,
    version: String,
}

/// As the teacher typed it, so that a refused form comes back unchanged.
struct Form {
    /// Says where a new form was filled in from.
    note: Phrase,
    instructions: String,
    questions: Vec<QuestionFields>,
    schedule: ScheduleForm,
    show_answers: bool,
}

struct QuestionFields {
    text: String,
    /// One on each line.
    model_answers: String,
    points: String,
    top: Level,
}

impl QuestionFields {
    fn of(question: &Question) -> Self {
        let Question { text, model_answers, points, top } = question.clone();
        Self { text, model_answers: model_answers.join("\n"), points: points.to_string(), top }
    }

    fn question(&self) -> Question {
        let worded = Question::new(&self.text, &self.model_answers.lines().collect::<Vec<_>>());
        Question { points: decimal(&self.points).unwrap_or(f64::NAN), top: self.top, ..worded }
    }
}

impl Form {
    fn of(paper: &Paper, schedule: ScheduleForm, show_answers: bool) -> Self {
        let questions = paper.questions.iter().map(QuestionFields::of).collect();
        Self { note: Phrase::NONE, instructions: paper.instructions.clone(), questions, schedule, show_answers }
    }

    fn read(fields: &Fields) -> Self {
        let question = |i: usize| {
            let [text, model_answers, points, top] = ["question", "model_answer", "points", "top"]
                .map(|name| fields.text(&format!("{name}{i}")).trim().to_owned());
            QuestionFields { text, model_answers, points, top: top.parse().unwrap_or(0) }
        };
        // One more than the limit, so that too many are refused and not dropped.
        let questions =
            (0..=Paper::MAX_QUESTIONS).take_while(|i| fields.has(&format!("top{i}"))).map(question).collect();
        let instructions = fields.text("guidance").trim().to_owned();
        Self {
            note: Phrase::NONE,
            instructions,
            questions,
            schedule: ScheduleForm::read(fields),
            show_answers: fields.has("show_answers"),
        }
    }

    fn save(&self, conn: &mut Conn, visit: &Visit) -> course::Result<()> {
        let mut problems = check_version(visit);
        let before = visit.setup.as_ref().and_then(Setup::quiz).map(|quiz| &quiz.settings);
        let settings = QuizSettings {
            schedule: self.schedule.schedule(before.map(|before| &before.schedule), &mut problems),
            show_answers: self.show_answers,
            counting: before.map(|before| before.counting).unwrap_or_default(),
            clusters: before.map(|before| before.clusters.clone()).unwrap_or_default(),
        };
        let questions = self.questions.iter().map(QuestionFields::question).collect();
        settings::save_quiz(
            conn,
            &visit.activity,
            &visit.actor,
            &Paper { instructions: self.instructions.clone(), questions },
            &settings,
            problems,
        )
    }
}

fn steps_name(top: &Level) -> Phrase {
    match top {
        1 => say("right-or-wrong"),
        2 => say("partial-credit-in-halves"),
        3 => say("partial-credit-in-thirds"),
        4 => say("partial-credit-in-quarters"),
        _ => say("partial-credit-in-top-steps").with("top", top),
    }
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let form = if visit.was_refused("/questions") {
        Form::read(&visit.fields)
    } else if visit.setup.is_some() {
        let Quiz { paper, settings, .. } = visit.quiz()?;
        Form::of(paper, ScheduleForm::of(&settings.schedule), settings.show_answers)
    } else if let Some((source, note)) = start::source(conn, visit)? {
        let Quiz { paper, settings, .. } = source.quiz().ok_or(Error::NoSuchPage)?;
        Form {
            note,
            ..Form::of(paper, ScheduleForm::copying(&settings.schedule, visit.actor.now), settings.show_answers)
        }
    } else {
        let paper = Paper { instructions: String::new(), questions: vec![Question::new("", &[])] };
        Form::of(&paper, ScheduleForm::usual(visit.actor.now), false)
    };
    render(conn, visit, form, version(visit))
}

pub fn save(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let mut form = Form::read(&visit.fields);
    // Questions are added and removed by sending the form, so that the page needs no script. That saves nothing.
    if visit.fields.has("add") || visit.fields.has("remove") {
        match visit.fields.parse::<usize>("remove") {
            Some(i) if i < form.questions.len() => drop(form.questions.remove(i)),
            None if form.questions.len() < Paper::MAX_QUESTIONS => {
                form.questions.push(QuestionFields::of(&Question::new("", &[])))
            }
            _ => {}
        }
        return render(conn, visit, form, visit.fields.text("version").to_owned());
    }
    form.save(conn, visit)?;
    saved(visit)
}

fn render(conn: &mut Conn, visit: &Visit, form: Form, version: String) -> Result<Reply, Error> {
    let quiz = visit.setup.as_ref().and_then(Setup::quiz);
    let questions_are_fixed = quiz.map(|quiz| settings::questions_are_fixed(conn, quiz)).transpose()? == Some(true);
    let mut frame = Frame::new(visit, say("settings"));
    // It may have been reached by sending a file.
    frame.page_path = "/questions".to_owned();
    visit.page(&Page {
        frame,
        form,
        is_new: quiz.is_none(),
        is_unopened: is_unopened(visit),
        is_unsaved: visit.changes,
        questions_are_fixed,
        version,
    })
}

pub fn imported(conn: &mut Conn, visit: &Visit, paper: &Paper) -> Result<Reply, Error> {
    let form = match visit.setup.as_ref().and_then(Setup::quiz) {
        Some(Quiz { settings, .. }) => Form::of(paper, ScheduleForm::of(&settings.schedule), settings.show_answers),
        None => Form::of(paper, ScheduleForm::usual(visit.actor.now), false),
    };
    render(conn, visit, Form { note: crate::web::teacher::rubric::IMPORTED, ..form }, version(visit))
}
