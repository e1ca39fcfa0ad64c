//! Each student's grade over all the questions.

use super::outcome::{Outcome, Part};
use super::sheet::Anchors;
use super::{Cell, Paper, Quiz, Sheet};
use crate::course::Result;
use crate::course::changes::{Offer, hash};
use crate::course::class_list::{Class, Student};
use crate::course::roll::Line;
use crate::short::{Basis, Level};
use crate::store::grades::{Kind, Release};
use crate::store::marks::Mark;
use crate::store::{AnswerId, Conn, MemberId, StoredPhrase};

pub struct Totals<'a> {
    pub quiz: &'a Quiz,
    /// Each with its anchors, and whether it has been marked enough.
    sheets: Vec<(&'a Sheet, Anchors, bool)>,
}

/// One question's grade, and the mark whose comment goes with it.
pub(super) struct Found<'a> {
    pub level: Level,
    pub cell: Cell,
    pub anchor: Option<&'a Mark>,
}

pub struct Total {
    pub student: Student,
    /// Nothing without an answer, or while a question has been marked too little.
    pub outcome: Option<Outcome>,
    /// How many of the grades come from the model and are not released yet.
    pub(in crate::course) unread: usize,
}

/// What is known of a total without reading its student.
#[derive(Clone, Copy)]
pub struct Glance {
    pub offer: Offer,
    pub by_model: usize,
    pub(super) unread: usize,
}

impl<'a> Totals<'a> {
    pub fn new(quiz: &'a Quiz, sheets: &'a [Sheet]) -> Self {
        Self { quiz, sheets: sheets.iter().map(|sheet| (sheet, sheet.anchors(), sheet.still_needed() == 0)).collect() }
    }

    /// Nothing unless every question has its grade.
    pub(super) fn find(&self, answer: AnswerId) -> Option<Vec<Found<'a>>> {
        let found = |(sheet, anchors, ready): &(&'a Sheet, Anchors, bool)| {
            let at = sheet.place(answer)?;
            let (cell, anchor) = (sheet.cells[at], anchors[at].map(|(mark, _)| &sheet.marks[mark].mark));
            Some(Found { level: cell.level.filter(|_| *ready || !cell.is_open())?, cell, anchor })
        };
        self.sheets.iter().map(found).collect::<Option<Vec<_>>>().filter(|parts| !parts.is_empty())
    }

    pub fn glance(&self, line: &Line) -> Glance {
        let Some(parts) = line.answer.filter(|_| !line.excused).and_then(|answer| self.find(answer.id)) else {
            return Glance { offer: Offer::Nothing, by_model: 0, unread: 0 };
        };
        let told = summary(parts.iter().map(|part| (part.level, part.cell.basis, part.comment())));
        Glance {
            offer: if line.told == Some(told) {
                Offer::Same
            } else {
                Offer::New(hash((told, line.terms, self.quiz.rubric_id)))
            },
            by_model: parts.iter().filter(|part| part.cell.basis == Basis::Model).count(),
            unread: unread(&parts),
        }
    }

    /// In the order of `ids`.
    pub fn load(&self, conn: &mut Conn, class: &Class, ids: &[MemberId]) -> Result<Vec<Total>> {
        let total = |student: Student| {
            let found = student.answer.filter(|_| !student.case.excused).and_then(|it| Some((it, self.find(it.id)?)));
            let part = |it: &Found| Part { level: it.level, basis: it.cell.basis, comment: it.comment().to_owned() };
            let outcome = found.as_ref().map(|(answer, parts)| Outcome {
                rubric: self.quiz.rubric_id,
                revision: answer.revision,
                parts: parts.iter().map(part).collect(),
            });
            Total { student, outcome, unread: found.map_or(0, |(_, parts)| unread(&parts)) }
        };
        Ok(class.students(conn, ids)?.into_iter().map(total).collect())
    }
}

impl<'a> Found<'a> {
    fn comment(&self) -> &'a str {
        self.anchor.map_or("", |mark| &mark.comment)
    }
}

fn unread(parts: &[Found]) -> usize {
    parts.iter().filter(|part| part.cell.is_open()).count()
}

fn summary<'a>(parts: impl Iterator<Item = (Level, Basis, &'a str)>) -> u64 {
    parts.fold(0, |before, (level, basis, comment)| hash((before, level, basis as u8, comment)))
}

/// The summary of a student's released grade, unless its points or their terms have changed since.
pub(in crate::course) fn told(paper: &Paper, student: &Student) -> Option<u64> {
    let outcome: Outcome = serde_json::from_str(&student.released.as_ref()?.outcome).ok()?;
    let holds = Offer::new(student, release(paper, student, &outcome).as_ref()) == Offer::Same;
    holds.then(|| summary(outcome.parts.iter().map(|part| (part.level, part.basis, part.comment.as_str()))))
}

fn release(paper: &Paper, student: &Student, outcome: &Outcome) -> Option<Release> {
    let release = Release {
        activity_id: student.case.activity_id,
        member_id: student.member.id,
        kind: Kind::Answer,
        points: outcome.points(paper),
        out_of: paper.out_of(),
        explanation: StoredPhrase::new(outcome.explanation(paper)),
        outcome: serde_json::to_string(outcome).ok()?,
        note: StoredPhrase::default(),
    };
    Some(student.terms.settle(&paper.scale(), release))
}

impl Total {
    /// After any penalty or adjustment.
    pub fn points(&self, paper: &Paper) -> Option<f64> {
        Some(self.student.terms.points(&paper.scale(), self.outcome.as_ref()?.points(paper)))
    }

    /// What releasing that grade would store.
    pub(in crate::course) fn release(&self, paper: &Paper) -> Option<Release> {
        release(paper, &self.student, self.outcome.as_ref()?)
    }
}
