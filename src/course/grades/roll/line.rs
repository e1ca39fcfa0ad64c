//! What is kept of one student: enough to count, filter and sort the class. None of it depends on the time.

use std::collections::HashSet;
use std::sync::Arc;

use crate::course::Result;
use crate::course::activity::Setup;
use crate::course::grades::award::{Award, Offer, Offers};
use crate::course::grades::proposal::{self, Proposal};
use crate::course::peer_review::concern::Concern;
use crate::course::peer_review::effort::Signs;
use crate::course::peer_review::outcome::{GradedBy, PeerOutcome};
use crate::course::peer_review::runs::FinishedRun;
use crate::course::people::{Student, students};
use crate::course::rules::{Adjustments, Facts};
use crate::peer::{Habit, Reviewer, Steps};
use crate::store::answers::Answer;
use crate::store::grades::SyncState;
use crate::store::{Conn, MemberId, TeamId, appeals, drafts, members};
use crate::text::folded;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    NotStarted,
    Opened,
    Drafting,
    HandedIn,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub id: MemberId,
    /// Without case or accents, for sorting and searching.
    pub name: Arc<str>,
    pub team: Option<TeamId>,
    pub stage: Stage,
    pub answer: Option<Answer>,
    /// It stands in for someone who was erased.
    pub erased: bool,
    /// Their appeal awaits a decision.
    pub appealing: bool,
    pub facts: Facts,
    /// Nothing without a penalty or an adjustment.
    pub adjustments: Option<Arc<Adjustments>>,
    /// Of their released grades.
    pub answer_sync: Option<SyncState>,
    pub reviewing_sync: Option<SyncState>,
    /// For short answers.
    pub released_total: Option<Arc<Award>>,
    pub peer: Option<Arc<PeerLine>>,
}

/// What is proposed for a student in a peer review.
#[derive(Debug, PartialEq)]
pub struct PeerLine {
    pub offers: Offers,
    pub source: Option<GradedBy>,
    /// Why a teacher should read the answer.
    pub concerns: Vec<Concern>,
    pub outdated: bool,
    pub reviews_received: usize,
    pub check_rank: Option<usize>,
    /// The student's grade.
    pub points: Option<f64>,
    /// The answer's mark on the rubric, and the plain mean of its reviews.
    pub mark: Option<f64>,
    pub mean: Option<f64>,
    pub steps: Option<Steps>,
    pub place: Option<[f32; 2]>,
    pub reviewer: Option<Reviewer>,
    pub signs: Signs,
    pub in_workshop: bool,
}

/// The lines of those of a batch of members who are listed.
pub(super) fn read(conn: &mut Conn, setup: &Setup, run: Option<&FinishedRun>, ids: &[MemberId]) -> Result<Vec<Line>> {
    let opened: HashSet<MemberId> = members::participants(conn, setup.id(), ids)?.into_iter().collect();
    let drafting: HashSet<MemberId> = drafts::writers(conn, setup.id(), ids)?.into_iter().collect();
    let appealing: HashSet<MemberId> = appeals::waiting(conn, setup.id(), ids)?.into_iter().collect();
    let line = |student: &Student, peer: Option<PeerLine>| {
        let stage = match student.answer {
            Some(_) => Stage::HandedIn,
            None if drafting.contains(&student.id()) => Stage::Drafting,
            None if opened.contains(&student.id()) => Stage::Opened,
            None => Stage::NotStarted,
        };
        let total = student.released.as_ref().filter(|_| peer.is_none());
        Ok(Line {
            id: student.id(),
            name: folded(&student.name).into(),
            team: student.stored.team,
            stage,
            answer: student.answer,
            erased: student.member.is_erased(),
            appealing: appealing.contains(&student.id()),
            facts: student.facts,
            adjustments: student.adjustments.any().then(|| Arc::new(student.adjustments.clone())),
            answer_sync: student.released.as_ref().map(|grade| grade.sync_state),
            reviewing_sync: student.released_reviewing.as_ref().map(|grade| grade.sync_state),
            released_total: total.map(|grade| Award::released(setup, grade)).transpose()?.map(Arc::new),
            peer: peer.map(Arc::new),
        })
    };
    // Proposed grades read only the parts of a status that are the same at any time.
    let mut students = students::among(conn, setup, ids, 0)?;
    students.retain(Student::is_listed);
    if setup.quiz().is_some() {
        return students.iter().map(|student| line(student, None)).collect();
    }
    let proposals = proposal::for_peer_review(conn, setup, run, students)?;
    proposals.iter().map(|proposal| line(&proposal.student, Some(PeerLine::new(proposal)))).collect()
}

impl PeerLine {
    fn new(proposal: &Proposal) -> Self {
        let details = &proposal.details;
        let outcome = details.outcome.as_ref();
        Self {
            offers: proposal.offers,
            source: outcome.map(|outcome| outcome.source),
            concerns: details.concerns.clone(),
            outdated: details.outdated,
            reviews_received: details.reviews_received,
            check_rank: details.check_rank,
            points: proposal.answer.as_ref().map(|award| award.points),
            mark: outcome.map(|outcome| outcome.points),
            mean: outcome.and_then(PeerOutcome::mean),
            steps: outcome.and_then(|outcome| outcome.steps),
            place: details.place,
            reviewer: proposal.record.reviewer.filter(|it| it.reviews > 0),
            signs: Signs::of(&proposal.student),
            in_workshop: details.in_workshop.is_some(),
        }
    }
}

impl Line {
    pub fn is_released(&self) -> bool {
        self.answer_sync.is_some()
    }

    pub fn sync_states(&self) -> impl Iterator<Item = SyncState> {
        self.answer_sync.into_iter().chain(self.reviewing_sync).filter(|&state| state != SyncState::NoGrade)
    }

    pub fn source(&self) -> Option<GradedBy> {
        self.peer.as_ref()?.source
    }

    pub fn has_concern(&self) -> bool {
        self.peer.as_ref().is_some_and(|peer| !peer.concerns.is_empty())
    }

    /// The reviews that they wrote were hasty, repeated, or unlike anyone else's.
    pub fn has_odd_reviews(&self) -> bool {
        let has_habit = |peer: &PeerLine| peer.reviewer.is_some_and(|reviewer| reviewer.habit != Habit::Ordinary);
        self.peer.as_ref().is_some_and(|peer| peer.signs.any() || has_habit(peer))
    }

    /// Their released grade has lost the reviews or the teacher's grade that it rested on.
    pub fn is_unsupported(&self) -> bool {
        self.peer.as_ref().is_some_and(|peer| peer.offers.answer == Offer::Unsupported)
    }

    pub fn reviews_received(&self) -> usize {
        self.peer.as_ref().map_or(0, |peer| peer.reviews_received)
    }
}
