//! Releasing a change to one answer's grade, while everyone else's stays as it is.

use super::changes::Changes;
use super::class_list::{self, Student};
use super::grading::Status;
use super::outcome::Source;
use super::quiz::{self, Engine, Sheet};
use super::{Actor, Error, Result, Setup};
use crate::store::grades::{Grade, Release};
use crate::store::{AnswerId, Conn, MemberId, RunId};

/// The released grades that would now be different. Grades that no person read are left to a full release, which
/// has the teacher confirm them.
#[derive(Default)]
pub struct Corrections {
    rows: Vec<(Student, Grade, Release)>,
    /// Short answers stay with the run that fixed the model's grades.
    run: Option<RunId>,
}

impl Corrections {
    pub fn load(conn: &mut Conn, setup: &Setup, engine: &Engine) -> Result<Self> {
        let mut all = Self::default();
        let mut add = |student, released: Option<Grade>, release: Option<Release>, unread: bool| {
            let changed = released.zip(release).filter(|(before, after)| {
                before.explanation != after.explanation && (!unread || before.outcome == after.outcome)
            });
            all.rows.extend(changed.map(|(before, after)| (student, before, after)));
        };
        match setup {
            _ if setup.activity().released_at.is_none() => {}
            Setup::Peer(assignment) => {
                let status = Status::load(conn, assignment)?;
                for row in class_list::graded(conn, assignment, &status)? {
                    let (release, unread) = (row.release(assignment), row.proposal.source() == Some(Source::Text));
                    add(row.student, row.released, release, unread);
                }
                all.run = status.finished.map(|run| run.id);
            }
            Setup::Quiz(quiz) => {
                let sheets = Sheet::load_all(conn, engine, quiz)?;
                for total in quiz::release::totals(conn, quiz, &sheets)? {
                    let release = total.release(&quiz.paper);
                    add(total.student, total.released, release, total.unread > 0);
                }
            }
        }
        Ok(all)
    }

    fn of(&self, answer: Option<AnswerId>) -> impl Iterator<Item = &(Student, Grade, Release)> {
        self.rows.iter().filter(move |row| row.0.answer.map(|answer| answer.id) == answer)
    }

    /// For all of an answer's authors.
    pub fn changes(&self, answer: Option<AnswerId>) -> Changes {
        let mut changes = Changes::default();
        for (student, before, after) in self.of(answer) {
            changes.add(student, Some(before), after.clone());
        }
        changes
    }

    /// Releases exactly what the teacher saw, which `digest` names.
    pub fn release(&self, conn: &mut Conn, setup: &Setup, actor: &Actor, member: MemberId, digest: &str) -> Result<()> {
        let answer = crate::store::answers::by_author(conn, actor.activity, member)?.map(|answer| answer.id);
        let changes = self.changes(answer);
        changes.check(digest)?;
        let run = self.run.or(self.of(answer).map(|row| row.1.run_id).next()).ok_or(Error::NotFound)?;
        changes.release(conn, setup.activity(), actor, run, |after| setup.scale().describe(after.points))
    }
}
