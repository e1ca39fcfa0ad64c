//! Releasing a change to one answer's grade, while everyone else's stays as it is.

use super::changes::{self, Change};
use super::class_list::{Class, Student};
use super::outcome::{Outcome, Source};
use super::quiz::totals::Totals;
use super::quiz::{Engine, Sheet};
use super::{Actor, Error, Result, Setup};
use crate::store::grades::Release;
use crate::store::{Conn, MemberId, RunId, answers, runs};

/// The released grades of an answer's authors that would now be different. A grade that no person read is left to a
/// full release, which has the teacher confirm it.
#[derive(Default)]
pub struct Corrections {
    pub list: Vec<Change>,
    /// The one that the released grades came from. A later run reaches students only with the whole class.
    run: Option<RunId>,
}

impl Corrections {
    /// For the answer of each of `students`.
    pub fn load(conn: &mut Conn, class: &Class, engine: &Engine, students: &[MemberId]) -> Result<Vec<Self>> {
        let class = &as_released(conn, class)?;
        let (activity, mut all) = (class.setup.activity(), Vec::new());
        let is_released = activity.released_at.is_some();
        let quiz = class.setup.quiz().filter(|_| is_released && !students.is_empty());
        let sheets = quiz.map(|quiz| Sheet::load_all(conn, engine, quiz)).transpose()?.unwrap_or_default();
        let totals = quiz.map(|quiz| Totals::new(quiz, &sheets));
        for &student in students {
            let answer = answers::by_author(conn, activity.id, student)?.filter(|_| is_released);
            let authors = answer.map(|answer| answers::authors(conn, answer.id)).transpose()?.unwrap_or_default();
            let mut found = Self { list: Vec::new(), run: class.run.as_ref().map(|run| run.id) };
            if let Setup::Peer(assignment) = &class.setup {
                for row in class.graded(conn, &authors)? {
                    let [release, _] = row.releases(assignment);
                    let confirmed = row.student.released.as_ref().map(Outcome::is_from_text).transpose()? == Some(true);
                    found.add(&row.student, release, row.proposal.source() == Some(Source::Text) && !confirmed);
                }
            } else if let Some(totals) = &totals {
                for total in totals.load(conn, class, &authors)? {
                    found.add(&total.student, total.release(&totals.quiz.paper), total.unread > 0);
                }
            }
            all.push(found);
        }
        Ok(all)
    }

    pub fn of(conn: &mut Conn, class: &Class, engine: &Engine, student: MemberId) -> Result<Self> {
        Ok(Self::load(conn, class, engine, &[student])?.pop().unwrap_or_default())
    }

    fn add(&mut self, student: &Student, release: Option<Release>, unread: bool) {
        let Some((before, after)) = student.released.as_ref().zip(release) else { return };
        self.run = self.run.or(Some(before.run_id));
        if !unread || before.outcome == after.outcome {
            self.list.extend(Change::new(student, after));
        }
    }

    pub fn digest(&self) -> u64 {
        changes::digest(&self.list)
    }

    /// Releases exactly what the teacher saw, which `digest` names.
    pub fn release(&self, conn: &mut Conn, setup: &Setup, actor: &Actor, digest: &str) -> Result<()> {
        changes::check(self.list.len(), self.digest(), digest)?;
        changes::release(conn, setup, actor, self.run.ok_or(Error::NotFound)?, &self.list)
    }
}

/// The class with the run that it was last given, unless a Workshop's form has changed since.
fn as_released(conn: &mut Conn, class: &Class) -> Result<Class> {
    let run = match class.setup.peer().zip(runs::newest_released(conn, class.setup.activity().id)?) {
        Some((assignment, run)) if assignment.still_reads_like(conn, run.rubric_id)? => Some(run),
        _ => None,
    };
    Ok(Class { run, ..class.clone() })
}
