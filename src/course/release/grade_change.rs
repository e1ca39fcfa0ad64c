//! A new grade for one student, and storing it. It is the only way that a grade reaches a student.

use serde::{Deserialize, Serialize};

use crate::clock::Time;
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Setup};
use crate::course::grades::award::{Award, Offer, Reasons, hash};
use crate::course::grades::proposal::Proposal;
use crate::course::rules::{self, rescale};
use crate::course::{Result, not_now};
use crate::language::{Phrase, say};
use crate::store::grades::{self, Grade, Kind, Progress, Release, SyncState};
use crate::store::{Conn, MemberId, RunId, StoredPhrase};

pub struct Change {
    pub student: MemberId,
    pub name: String,
    pub kind: Kind,
    /// The released grade, on the present scale.
    pub before: Option<f64>,
    pub after: Award,
    /// When these points were first released, and those that they replaced. New reasons alone give no new time to appeal.
    unchanged_since: Option<(Time, Option<f64>)>,
    reviews_asked: usize,
    offer: Offer,
}

impl Change {
    /// What can be released of a proposal now, and would tell its student something new.
    pub fn all(proposal: Proposal) -> Vec<Self> {
        let Proposal { student, answer, reviewing, offers, .. } = proposal;
        let offers = offers.releasable(&student.status);
        let change = |(kind, offer, after): (Kind, Offer, Option<Award>)| {
            let after = after.filter(|_| offer.is_new())?;
            let released = student.released(kind);
            let before = released.map(|grade| rescale(grade.points, grade.out_of, after.out_of));
            let same_points = released.filter(|_| before == Some(after.points));
            let earlier = |grade: &Grade| grade.earlier_points.map(|it| rescale(it, grade.out_of, after.out_of));
            Some(Self {
                student: student.id(),
                name: student.name.clone(),
                kind,
                before,
                unchanged_since: same_points.map(|grade| (grade.released_at, earlier(grade))),
                after,
                reviews_asked: student.status.reviews.asked,
                offer,
            })
        };
        let both = [(Kind::Answer, offers.answer, answer), (Kind::Reviewing, offers.reviewing, reviewing)];
        both.into_iter().filter_map(change).collect()
    }

    /// Adds it to a digest, which changes whenever what would be released does.
    pub(super) fn digest(&self, earlier: u64) -> u64 {
        hash((earlier, self.student, self.offer))
    }

    pub(super) fn ready(&self, setup: &Setup) -> Result<Ready> {
        let Award { points, out_of, reasons, adjustments } = &self.after;
        let has_reviewing_part = self.after.peer_outcome().is_some_and(|outcome| outcome.reviewing.is_some());
        let is_for_reviewing = self.kind == Kind::Reviewing || has_reviewing_part;
        Ok(Ready {
            student: self.student,
            kind: self.kind,
            points: *points,
            out_of: *out_of,
            explanation: StoredPhrase::new(self.after.explanation(setup)),
            outcome: match reasons {
                Reasons::Peer(outcome) => serde_json::to_string(outcome)?,
                Reasons::Quiz(outcome) => serde_json::to_string(outcome)?,
                Reasons::Reviewing(_) => String::new(),
            },
            adjustments: if adjustments.any() { serde_json::to_string(adjustments)? } else { String::new() },
            reviews_asked: is_for_reviewing.then_some(self.reviews_asked as i64),
            first_released_at: self.unchanged_since.map(|(time, _)| time),
            earlier_points: self.unchanged_since.map_or(self.before, |(_, earlier)| earlier),
            is_grade: self.kind == Kind::Reviewing || setup.scale().has_levels(),
            for_log: match self.kind {
                Kind::Answer => setup.scale().describe(*points),
                Kind::Reviewing => say("log-for-reviewing").with("grade", rules::out_of(*points, *out_of)),
            },
        })
    }
}

/// A change, worked out so far that storing it reads nothing.
#[derive(Serialize, Deserialize)]
pub(super) struct Ready {
    pub student: MemberId,
    kind: Kind,
    points: f64,
    out_of: f64,
    explanation: StoredPhrase,
    outcome: String,
    adjustments: String,
    reviews_asked: Option<i64>,
    /// Nothing unless these points have been released before.
    first_released_at: Option<Time>,
    earlier_points: Option<f64>,
    /// False for feedback alone, which goes to no gradebook.
    is_grade: bool,
    for_log: Phrase,
}

impl Ready {
    pub fn release(self, conn: &mut Conn, actor: &Actor, run: RunId, action: Action) -> Result<()> {
        let release = Release {
            activity_id: actor.activity,
            member_id: self.student,
            kind: self.kind,
            points: self.points,
            out_of: self.out_of,
            explanation: self.explanation,
            outcome: self.outcome,
            adjustments: self.adjustments,
            reviews_asked: self.reviews_asked,
            earlier_points: self.earlier_points,
            run_id: run,
            released_at: self.first_released_at.unwrap_or(actor.now),
        };
        let state = if self.is_grade { SyncState::Pending } else { SyncState::NoGrade };
        grades::release(conn, &release, &Progress::new(state, "", actor.now))?;
        actor.log(conn, action, Some(self.student), self.for_log)
    }
}

/// Refuses anything but exactly what the teacher has `seen`.
pub(super) fn check_seen(count: usize, digest: u64, seen: &str) -> Result<()> {
    match count {
        0 => not_now(say("there-are-no-new-grades-to-release")),
        _ if seen.parse() != Ok(digest) => not_now(say("grades-changed-while-this-page-was-open")),
        _ => Ok(()),
    }
}
