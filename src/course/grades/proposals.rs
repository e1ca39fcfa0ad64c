//! The grades that are proposed for a class. Pages, downloads and releases read both kinds of activity through this.

use std::sync::Arc;

use super::award::Offers;
use super::proposal::{self, Proposal};
use super::roll::{Line, Model, Roll, Row};
use crate::clock::Time;
use crate::course::people::students;
use crate::course::short_answer::Engine;
use crate::course::short_answer::totals::Totals;
use crate::course::{Error, Result};
use crate::store::{Conn, MemberId};

pub struct Proposals {
    pub roll: Arc<Roll>,
    /// For short answers.
    pub totals: Option<Totals>,
    pub now: Time,
}

impl Proposals {
    pub fn load(conn: &mut Conn, engine: &Engine, roll: Arc<Roll>, now: Time) -> Result<Self> {
        let regrade = roll.model == Model::Regrade;
        let totals = roll.setup.quiz().map(|quiz| Totals::load(conn, engine, quiz, regrade, now)).transpose()?;
        Ok(Self { roll, totals, now })
    }

    /// What is proposed for a line of the roll, without reading its student.
    pub fn offers(&self, line: &Line) -> Offers {
        let Some(totals) = &self.totals else { return line.peer.as_ref().map(|peer| peer.offers).unwrap_or_default() };
        let answer = line.answer.filter(|_| line.facts.gets_grade());
        let adjustments = line.adjustments.as_deref().cloned().unwrap_or_default();
        let (_, offers) = proposal::quiz_award(totals, answer, &adjustments, line.released_total.as_deref());
        offers
    }

    /// Each student, with what a release would have for them now.
    pub fn releasable(&self) -> impl Iterator<Item = (Row<'_>, Offers)> {
        self.roll.at(self.now).map(|row| (row, self.offers(&row).releasable(&row.status)))
    }

    pub fn await_release(&self) -> bool {
        self.releasable().any(|(_, offers)| offers.any_new())
    }

    /// In the order of `ids`.
    pub fn of(&self, conn: &mut Conn, ids: &[MemberId]) -> Result<Vec<Proposal>> {
        let setup = &self.roll.setup;
        let mut all = Vec::with_capacity(ids.len());
        for batch in ids.chunks(students::BATCH) {
            let students = students::among(conn, setup, batch, self.now)?;
            all.extend(match &self.totals {
                Some(totals) => {
                    students.into_iter().map(|it| proposal::for_quiz(setup, totals, it)).collect::<Result<_>>()?
                }
                None => proposal::for_peer_review(conn, setup, self.roll.run(), students)?,
            });
        }
        Ok(all)
    }

    /// What `each` makes of every student's, in the roll's order. `progress` is told the share that is done.
    pub fn map_all<T>(&self, conn: &mut Conn, each: impl Fn(Proposal) -> T, progress: &dyn Fn(f64)) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for batch in self.roll.lines.chunks(students::BATCH) {
            let ids: Vec<MemberId> = batch.iter().map(|line| line.id).collect();
            all.extend(self.of(conn, &ids)?.into_iter().map(&each));
            progress(all.len() as f64 / self.roll.lines.len() as f64);
        }
        Ok(all)
    }

    pub fn one(&self, conn: &mut Conn, id: MemberId) -> Result<Proposal> {
        self.of(conn, &[id])?.pop().ok_or(Error::NotFound)
    }
}
