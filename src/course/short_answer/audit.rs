//! The audit: a teacher grades a random sample of the model's answers, without seeing what it gave.
//!
//! The model's grades are fixed when the sample is drawn, so what it learns from the audit cannot flatter the figure.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::{Engine, Sheet};
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Quiz};
use crate::course::{Result, not_now};
use crate::language::say;
use crate::secret::fingerprint;
use crate::short::{Basis, Level};
use crate::statistics::highest_share;
use crate::store::{AnswerId, Conn, MarkId, samples};

pub const SIZE: usize = 20;
/// The share of wrong grades that needs no acceptance.
pub const TOLERATED: f64 = 0.05;
/// Grades between two audits, so that one cannot be repeated until it is lucky.
const BETWEEN: usize = 10;
/// An audit no longer holds once this share of the answers has come or changed since.
const OUTGROWN: f64 = 0.2;
/// Nor once more than this many of the grades that the model had learned from have been changed.
const CORRECTIONS: usize = 2;

#[derive(Serialize, Deserialize)]
struct Sample {
    draws: Vec<Draw>,
    /// The count of changes to answers at which it no longer holds.
    holds_until: i64,
    /// Names the method and what it was told.
    recipe: String,
    last_mark: MarkId,
    /// What the model had learned from, each with its question.
    lessons: Vec<(usize, MarkId)>,
    /// It was drawn from the grades that a regrade would give.
    regrade: bool,
}

#[derive(Serialize, Deserialize)]
struct Draw {
    part: usize,
    answer: AnswerId,
    revision: i64,
    level: Level,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Figure {
    pub checked: usize,
    pub wrong: usize,
    /// Of the wrong ones.
    pub too_low: usize,
}

#[derive(Default)]
pub struct Audit {
    /// From the last audit that was finished and still holds.
    pub figure: Option<Figure>,
    /// Its wrong grades: the question, the answer's place in its sheet, and what the model gave.
    pub misses: Vec<(usize, usize, Level)>,
    /// An unfinished audit's questions and places, in order, and how many it began with.
    pub to_do: Vec<(usize, usize)>,
    pub size: usize,
    /// The newest mark when that audit began.
    pub began_after: Option<MarkId>,
    /// How many more grades it takes before another can begin.
    pub wanted: usize,
}

impl Figure {
    pub fn percent(&self) -> f64 {
        (100.0 * self.wrong as f64 / self.checked.max(1) as f64).round()
    }

    /// What the share over all of the model's grades is below, with 90% confidence.
    pub fn highest_percent(&self) -> f64 {
        (100.0 * highest_share(self.wrong, self.checked, 0.9)).ceil()
    }

    /// So that an acceptance holds only for the figure that was shown.
    pub fn name(&self) -> String {
        format!("{}/{}", self.wrong, self.checked)
    }

    pub fn is_high(&self) -> bool {
        self.wrong as f64 > TOLERATED * self.checked as f64
    }
}

fn recipe(engine: &Engine, quiz: &Quiz) -> String {
    let told =
        quiz.paper.questions.iter().enumerate().map(|(part, it)| (&it.model_answers, it.top, quiz.clusters(part)));
    let model = engine.model.as_ref().map(|model| &model.id);
    fingerprint(serde_json::json!((told.collect::<Vec<_>>(), model)).to_string().as_bytes())
}

impl Audit {
    pub fn load(conn: &mut Conn, engine: &Engine, quiz: &Quiz, sheets: &[Sheet]) -> Result<Self> {
        Self::for_release(conn, engine, quiz, sheets, false)
    }

    /// A `regrade` has grades of its own, so only a sample of those speaks for it.
    pub fn for_release(conn: &mut Conn, engine: &Engine, quiz: &Quiz, sheets: &[Sheet], regrade: bool) -> Result<Self> {
        let mut audit = Self::default();
        let recipe = recipe(engine, quiz);
        for body in samples::of_activity(conn, quiz.id())? {
            let sample: Sample = serde_json::from_str(&body)?;
            let outgrown = sample.recipe != recipe || quiz.activity.text_changes > sample.holds_until;
            let reversed = || sample.lessons.iter().filter(|&&(part, id)| !sheets[part].stands(id)).count();
            if outgrown || (regrade && !sample.regrade) || reversed() > CORRECTIONS {
                continue;
            }
            let mut figure = Figure::default();
            let mut misses = Vec::new();
            let mut to_do = Vec::new();
            for Draw { part, answer, revision, level } in sample.draws {
                let sheet = &sheets[part];
                let Some(at) = sheet.place(answer).filter(|&at| sheet.answer(at).revision == revision) else {
                    continue;
                };
                let cell = sheet.cells[at];
                figure.checked += 1;
                if cell.basis == Basis::Model {
                    to_do.push((part, at));
                } else if cell.level != Some(level) {
                    figure.wrong += 1;
                    figure.too_low += usize::from(cell.level > Some(level));
                    misses.push((part, at, level));
                }
            }
            if to_do.is_empty() && figure.checked > 0 {
                let newer = sheets.iter().flat_map(|sheet| &sheet.marks).filter(|given| given.id > sample.last_mark);
                let guided = newer.filter(|given| given.mark.errors_before.is_some()).count();
                audit =
                    Self { figure: Some(figure), misses, wanted: BETWEEN.saturating_sub(guided), ..Self::default() };
            } else {
                audit = Self { to_do, size: figure.checked, began_after: Some(sample.last_mark), wanted: 0, ..audit };
            }
        }
        Ok(audit)
    }
}

/// Draws a sample, unless one is waiting to be graded.
pub fn begin(conn: &mut Conn, engine: &Engine, quiz: &Quiz, actor: &Actor, regrade: bool) -> Result<()> {
    quiz.check_marking_is_open(actor.now)?;
    let mut sheets = Sheet::load_all(conn, engine, quiz)?;
    let regrade = regrade && sheets.iter_mut().map(Sheet::regrade).sum::<usize>() > 0;
    let before = Audit::for_release(conn, engine, quiz, &sheets, regrade)?;
    check_marked(&sheets)?;
    if !before.to_do.is_empty() {
        return Ok(());
    } else if before.wanted > 0 {
        return not_now(say("mark-wanted-more-before-next-audit").with("wanted", before.wanted));
    }
    let mut draws = Vec::new();
    for sheet in &sheets {
        for (at, cell) in sheet.cells.iter().enumerate().filter(|(_, cell)| cell.is_open()) {
            let part = sheet.part;
            let answer = sheet.answer(at);
            draws.extend(cell.level.map(|level| Draw { part, answer: answer.id, revision: answer.revision, level }));
        }
    }
    if draws.is_empty() {
        return not_now(say("you-have-graded-every-answer"));
    }
    let mut rng = ChaCha8Rng::seed_from_u64(quiz.activity.seed as u64);
    rng.set_stream(samples::of_activity(conn, quiz.id())?.len() as u64);
    draws.shuffle(&mut rng);
    let room = OUTGROWN * draws.len().min(sheets[0].cells.len()) as f64;
    draws.truncate(SIZE);
    draws.sort_by_key(|draw| draw.part);
    let sample = Sample {
        draws,
        holds_until: quiz.activity.text_changes + room as i64,
        regrade,
        lessons: sheets.iter().flat_map(|sheet| sheet.lessons().map(|given| (sheet.part, given.id))).collect(),
        recipe: recipe(engine, quiz),
        last_mark: sheets.iter().map(Sheet::last_mark).max().unwrap_or(MarkId(0)),
    };
    samples::add(conn, quiz.id(), &serde_json::to_string(&sample)?)?;
    actor.log(conn, Action::BeganAudit, None, "")
}

pub fn check_marked(sheets: &[Sheet]) -> Result<()> {
    match sheets.iter().find(|sheet| sheet.still_needed() > 0) {
        Some(sheet) => not_now(
            say("mark-more-before-the-audit").with("still_needed", sheet.still_needed()).with("number", sheet.part + 1),
        ),
        None => Ok(()),
    }
}
