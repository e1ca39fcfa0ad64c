//! What is kept of one student: enough to count, filter and sort the class.

use std::sync::Arc;

use crate::clock::Time;
use crate::course::changes::{Offer, hash};
use crate::course::class_list::{Stage, Student};
use crate::course::graded::Graded;
use crate::course::outcome::Source;
use crate::course::{Assignment, Schedule, Setup, cases, quiz, reviewing_grade};
use crate::peer::{Reviewer, Steps};
use crate::store::answers::Answer;
use crate::store::grades::{Kind, SyncState};
use crate::store::{GroupId, MemberId};
use crate::text::folded;

#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub id: MemberId,
    /// Without case or accents, for sorting and searching.
    pub name: Arc<str>,
    pub team: Option<Arc<str>>,
    pub stage: Stage,
    pub answer: Option<Answer>,
    pub left: bool,
    /// It stands in for someone who was erased.
    pub erased: bool,
    pub excused: bool,
    /// Work is asked of them.
    pub expected: bool,
    pub late: bool,
    pub appealing: bool,
    /// Their answer was offered for review.
    pub offered: bool,
    pub group: Option<GroupId>,
    pub extension: Option<Time>,
    /// They have more time for the answer or for the reviews.
    pub extended: bool,
    pub reviews_due: Option<Time>,
    pub reviews_asked: usize,
    pub reviews_given: usize,
    pub reviews_received: usize,
    fixed: bool,
    /// A hash of their penalty and adjustment, if they have one.
    pub terms: Option<u64>,
    /// Of their released grades for the answer and for reviewing.
    pub sync: [Option<SyncState>; 2],
    /// For short answers: a hash of the parts whose release would tell them nothing new.
    pub told: Option<u64>,
    pub grade: Option<Arc<Proposed>>,
}

/// For a peer review.
#[derive(Debug, PartialEq)]
pub struct Proposed {
    pub source: Option<Source>,
    /// A teacher should read the answer.
    pub concern: bool,
    pub check_rank: Option<usize>,
    pub points: Option<f64>,
    pub mean: Option<f64>,
    pub steps: Option<Steps>,
    pub place: Option<[f32; 2]>,
    pub reviewer: Option<Reviewer>,
    pub in_workshop: bool,
    /// It has other points than the released grade.
    pub changed: bool,
    pub offers: [Offer; 2],
}

impl Line {
    pub(super) fn new(setup: &Setup, student: &Student) -> Self {
        let Student { case, terms, .. } = student;
        Self {
            id: student.member.id,
            name: folded(&student.name).into(),
            team: (!case.team.is_empty()).then(|| case.team.as_str().into()),
            stage: student.stage,
            answer: student.answer,
            left: student.has_left(),
            erased: student.member.is_erased(),
            excused: case.excused,
            expected: student.is_expected(),
            late: student.is_late(),
            appealing: student.appealing,
            offered: setup.peer().is_some_and(|it| reviewing_grade::is_offered(it, student)),
            group: student.group,
            extension: student.extension,
            extended: student.extension.or(case.reviews_due).is_some(),
            reviews_due: setup.peer().map(|it| cases::reviews_due(&it.settings, case, student.extension)),
            reviews_asked: student.reviews_asked,
            reviews_given: student.reviews_given,
            reviews_received: student.reviews_received,
            fixed: student.fixed,
            terms: terms
                .apply()
                .then(|| hash((terms.days_late, terms.penalty, terms.adjustment.to_bits(), &terms.reason))),
            sync: [Kind::Answer, Kind::Reviewing].map(|kind| student.released(kind).map(|grade| grade.sync_state)),
            told: setup.quiz().and_then(|it| quiz::totals::told(&it.paper, student)),
            grade: None,
        }
    }

    pub(super) fn with_grade(self, assignment: &Assignment, row: &Graded) -> Self {
        let (proposal, outcome) = (&row.proposal, row.proposal.outcome.as_ref());
        let released = row.student.released.as_ref().map(|grade| grade.points);
        let proposed = || Proposed {
            source: proposal.source(),
            concern: proposal.concern.is_some(),
            check_rank: proposal.check_rank,
            points: outcome.map(|outcome| outcome.points),
            mean: outcome.and_then(|outcome| outcome.mean()),
            steps: outcome.and_then(|outcome| outcome.steps),
            place: proposal.place,
            reviewer: row.reviewer.filter(|it| it.reviews > 0),
            in_workshop: proposal.in_workshop.is_some(),
            changed: released.zip(row.points(assignment)).is_some_and(|(before, now)| before != now),
            offers: row.releases(assignment).map(|release| Offer::new(&row.student, release.as_ref())),
        };
        Self { grade: (self.answer.is_some() || row.reviewer.is_some()).then(|| Arc::new(proposed())), ..self }
    }

    /// Their extension is running, and nothing rests on their answer yet. A released grade would cut it short.
    pub fn is_writing(&self, schedule: &Schedule, now: Time) -> bool {
        let is_read = self.is_released() || self.fixed || self.source() == Some(Source::Teacher);
        (self.expected || (self.answer.is_some() && !self.excused))
            && !is_read
            && self.extension.is_some()
            && now < schedule.due_with(self.extension) + schedule.grace()
    }

    pub fn is_released(&self) -> bool {
        self.sync[0].is_some()
    }

    pub fn source(&self) -> Option<Source> {
        self.grade.as_ref()?.source
    }

    pub fn has_concern(&self) -> bool {
        self.grade.as_ref().is_some_and(|grade| grade.concern)
    }

    pub fn offers(&self) -> [Offer; 2] {
        self.grade.as_ref().map_or([Offer::Nothing; 2], |grade| grade.offers)
    }
}
