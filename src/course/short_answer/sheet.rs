//! Where the marking of one question stands: each answer's grade, and what it rests on.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Engine;
use super::engine::{Judged, Prepared};
use crate::course::activity::Quiz;
use crate::course::people::students::grouped;
use crate::course::{Error, Result};
use crate::short::{Basis, Level, Verdicts};
use crate::store::answers::Answer;
use crate::store::marks::{self, Given};
use crate::store::{AnswerId, Conn, MarkId};
use crate::text::canonical;

/// A model that has seen fewer of a question's texts graded has not been told enough to be audited or released.
const MIN_GRADED: usize = 5;

/// By answer: the mark whose comment it gets, and how like that mark's text it is.
pub type Anchors = Vec<Option<(usize, f32)>>;

pub struct Sheet {
    pub part: usize,
    /// Oldest first.
    pub marks: Vec<Given>,
    /// By answer.
    pub cells: Vec<Cell>,
    /// By group: the mark that gives its level.
    leads: Vec<Option<usize>>,
    judged: Arc<Judged>,
    pub(super) prepared: Arc<Prepared>,
}

#[derive(Debug, Clone, Copy)]
pub struct Cell {
    pub level: Option<Level>,
    pub basis: Basis,
    pub doubt: f64,
    /// The teacher's mark that gives the level, as a place in `marks`.
    pub mark: Option<usize>,
    /// The model's grade has been released, and later marks do not move it.
    pub frozen: bool,
}

impl Cell {
    /// The model gives the grade, and it can still change.
    pub fn is_open(&self) -> bool {
        self.basis == Basis::Model && !self.frozen
    }
}

impl Sheet {
    pub fn load_all(conn: &mut Conn, engine: &Engine, quiz: &Quiz) -> Result<Vec<Self>> {
        Self::load_some(conn, engine, quiz, 0..quiz.paper.questions.len())
    }

    pub fn load(conn: &mut Conn, engine: &Engine, quiz: &Quiz, part: usize) -> Result<Self> {
        quiz.question(part)?;
        Self::load_some(conn, engine, quiz, part..part + 1)?.pop().ok_or(Error::NotFound)
    }

    fn load_some(conn: &mut Conn, engine: &Engine, quiz: &Quiz, parts: Range<usize>) -> Result<Vec<Self>> {
        let prepared = engine.prepared(conn, quiz, parts.clone())?;
        let mut marks = grouped(marks::of_questions(conn, quiz.id(), parts.clone())?, |given| given.mark.part as usize);
        let sheet = |(part, prepared)| Self::new(prepared, part, marks.remove(&part).unwrap_or_default());
        parts.zip(prepared).map(sheet).collect()
    }

    /// A mark for one answer alone comes first, then the newest for the very same text, then one for another spelling.
    pub(super) fn new(prepared: Arc<Prepared>, part: usize, marks: Vec<Given>) -> Result<Self> {
        let mut own = FxHashMap::default();
        let mut shared = FxHashMap::default();
        for (i, given) in marks.iter().enumerate() {
            match given.mark.alone {
                true => own.insert((given.mark.answer_id, given.text.as_str()), i),
                false => shared.insert(given.text.as_str(), i),
            };
        }
        let level = |mark: usize| marks[mark].mark.level as Level;
        let by_text: Vec<Option<usize>> =
            prepared.texts.iter().map(|text| shared.get(text.as_str()).copied()).collect();
        // The spelling that was graded first speaks for those that were not, whoever still has it as their answer.
        let mut leads = vec![None; prepared.grader.groups.count()];
        for given in marks.iter().filter(|given| !given.mark.alone) {
            if let Ok(group) = prepared.grader.groups.texts.binary_search(&canonical(&given.text)) {
                leads[group].get_or_insert(shared[given.text.as_str()]);
            }
        }
        let known: Vec<Option<Level>> = leads.iter().map(|mark| mark.map(level)).collect();
        let judged = prepared.judge(known)?;
        let verdicts = &judged.verdicts;
        let cell = |(at, answer): (usize, &Answer)| {
            let group = prepared.group_of[at];
            let own = own.get(&(answer.id, prepared.texts[at].as_str())).copied();
            let mark = own.or(by_text[at]).or(group.and_then(|group| leads[group]));
            let sure = |level, basis| Cell { level: Some(level), basis, doubt: 0.0, mark, frozen: false };
            match (mark, group) {
                (Some(mark), _)
                    if marks[mark].mark.answer_id == answer.id && marks[mark].text == prepared.texts[at] =>
                {
                    sure(level(mark), Basis::Teacher)
                }
                (Some(mark), _) => sure(level(mark), Basis::SameText),
                (None, None) => sure(0, Basis::Blank),
                (None, Some(group)) => match prepared.released.get(&group) {
                    Some(&(level, _)) => {
                        let now = fresh(verdicts, group);
                        let doubt = if now.level == Some(level) { now.doubt } else { now.doubt.max(1.0 - now.doubt) };
                        Cell { level: Some(level), doubt, frozen: true, ..now }
                    }
                    None => fresh(verdicts, group),
                },
            }
        };
        let cells = prepared.answers.iter().enumerate().map(cell).collect();
        Ok(Self { part, marks, cells, leads, judged, prepared })
    }

    /// The released grades that the model would now give otherwise, each with its place.
    pub fn outdated(&self) -> Vec<(usize, Cell)> {
        let now = |at: usize| Some((at, fresh(&self.judged.verdicts, self.prepared.group_of[at]?)));
        let released = (0..self.cells.len()).filter(|&at| self.cells[at].frozen);
        released.filter_map(now).filter(|(at, now)| now.level != self.cells[*at].level).collect()
    }

    /// Opens those grades, and counts them.
    pub fn regrade(&mut self) -> usize {
        let outdated = self.outdated();
        outdated.iter().for_each(|&(at, now)| self.cells[at] = now);
        outdated.len()
    }

    pub fn place(&self, answer: AnswerId) -> Option<usize> {
        self.prepared.place(answer)
    }

    pub fn answer(&self, at: usize) -> Answer {
        self.prepared.answers[at]
    }

    pub fn text(&self, at: usize) -> &str {
        &self.prepared.texts[at]
    }

    pub fn count(&self, wanted: impl Fn(&Cell) -> bool) -> usize {
        self.cells.iter().filter(|cell| wanted(cell)).count()
    }

    pub fn by_model(&self) -> usize {
        self.count(|cell| cell.basis == Basis::Model)
    }

    pub fn expected_errors(&self) -> f64 {
        self.cells.iter().map(|cell| cell.doubt).sum::<f64>() + 0.0
    }

    /// Among the grades that are not released.
    pub fn open_errors(&self) -> f64 {
        self.cells.iter().filter(|cell| cell.is_open()).map(|cell| cell.doubt).sum()
    }

    /// How many different texts a teacher has graded.
    pub fn graded(&self) -> usize {
        self.judged.known.iter().flatten().count()
    }

    /// How many more must be graded before the model's grades can be audited.
    pub fn still_needed(&self) -> usize {
        self.groups_with(Cell::is_open).take(MIN_GRADED.saturating_sub(self.graded())).count()
    }

    /// The marks that the model learns from.
    pub fn lessons(&self) -> impl Iterator<Item = &Given> {
        self.leads.iter().flatten().map(|&mark| &self.marks[mark])
    }

    /// Whether a mark's text still has the level that it gave.
    pub fn stands(&self, id: MarkId) -> bool {
        let Some(given) = self.marks.iter().find(|given| given.id == id) else { return false };
        let newest = self.marks.iter().rfind(|other| !other.mark.alone && other.text == given.text);
        newest.is_some_and(|newest| newest.mark.level == given.mark.level)
    }

    pub fn last_mark(&self) -> MarkId {
        self.marks.last().map_or(MarkId(0), |given| given.id)
    }

    fn groups_with(&self, wanted: fn(&Cell) -> bool) -> impl Iterator<Item = usize> {
        let members = &self.prepared.grader.groups.members;
        self.judged
            .verdicts
            .order
            .iter()
            .copied()
            .filter(move |&group| members[group].iter().any(|&at| wanted(&self.cells[at])))
    }

    /// The answer that is most useful to grade, in its commonest spelling. Those with a released grade come last.
    pub fn next(&self) -> Option<usize> {
        let group = self.groups_with(Cell::is_open).chain(self.groups_with(|cell| cell.frozen)).next()?;
        let alike = self.alike(self.prepared.grader.groups.members[group][0]);
        let spelling = commonest(alike.iter().map(|&at| self.text(at)).collect())?;
        alike.into_iter().find(|&at| self.text(at) == spelling)
    }

    /// The answers that the model grades, and that would take a teacher's grade for this one.
    pub fn alike(&self, at: usize) -> Vec<usize> {
        let members = self.prepared.group_of[at].iter().flat_map(|&group| &self.prepared.grader.groups.members[group]);
        members.copied().filter(|&other| self.cells[other].basis == Basis::Model).collect()
    }

    pub fn anchors(&self) -> Anchors {
        let nearest = self.judged.nearest(&self.prepared.grader);
        let anchor = |(cell, group): (&Cell, &Option<usize>)| {
            let (anchor, likeness) = match cell.mark {
                Some(mark) => return Some((mark, 1.0)),
                None if cell.frozen => {
                    let &(_, anchor) = self.prepared.released.get(group.as_ref()?)?;
                    let anchor = anchor?;
                    (anchor, nearest[(*group)?].filter(|now| now.0 == anchor).map_or(0.0, |now| now.1))
                }
                None => nearest[(*group)?]?,
            };
            // A comment that explains another grade would mislead.
            self.leads[anchor].filter(|_| self.judged.known[anchor] == cell.level).map(|mark| (mark, likeness))
        };
        self.cells.iter().zip(&self.prepared.group_of).map(anchor).collect()
    }
}

fn fresh(verdicts: &Verdicts, group: usize) -> Cell {
    let (level, doubt) = verdicts.levels[group];
    Cell { level, basis: Basis::Model, doubt: doubt.unwrap_or(1.0), mark: None, frozen: false }
}

fn commonest<T: Ord + Copy>(mut values: Vec<T>) -> Option<T> {
    values.sort_unstable();
    values.chunk_by(|a, b| a == b).max_by_key(|equal| equal.len()).map(|equal| equal[0])
}
