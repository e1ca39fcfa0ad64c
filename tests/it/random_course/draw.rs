//! The kinds of change in a course, and choosing the next. A new kind joins `Action`, its weights and `Step::take`.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::class::{Kind, SIZE};
use super::snapshot::{Seen, Snapshot, has_button};

pub const STEPS: usize = 48;
/// The steps at which answers fall due and grades are first released, so that every sequence gets that far.
const DEADLINE: usize = 12;
const RELEASE: usize = 28;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    HandIn,
    Review,
    Appeal,
    Extend,
    ExtendReviews,
    Excuse,
    Adjust,
    MoveTeam,
    ChangeDates,
    ChangeWeight,
    ChangeGrading,
    Vote,
    Override,
    AttachFile,
    HideAnswer,
    LeaveOut,
    Decide,
    RewriteInWorkshop,
    OverrideInWorkshop,
    Erase,
    Grade,
    Release,
    ReleaseOne,
    Regrade,
    Wait,
    PassDeadline,
}

#[derive(Debug)]
pub struct Step {
    pub action: Action,
    pub pupil: usize,
    /// From 0 to 4: a mark, a team or a length of time.
    pub amount: usize,
    /// The decision is taken back at once.
    pub undo: bool,
}

/// How likely each action is before the deadline, before the release, and after it.
fn weights(kind: Kind) -> Vec<(Action, [u8; 3])> {
    use Action::*;
    let mut weights = vec![
        (Extend, [3, 1, 1]),
        (Excuse, [1, 1, 1]),
        (Adjust, [1, 2, 2]),
        (Override, [0, 2, 3]),
        (Erase, [0, 1, 1]),
        (Grade, [0, 3, 1]),
        (Release, [0, 0, 3]),
        (ReleaseOne, [0, 0, 4]),
        (Regrade, [0, 0, 1]),
        (Appeal, [0, 0, 2]),
        (Decide, [0, 0, 4]),
        (Wait, [0, 2, 1]),
    ];
    if kind == Kind::Workshop {
        weights.extend([(RewriteInWorkshop, [2, 2, 2]), (OverrideInWorkshop, [3, 3, 3])]);
        weights.extend([(Grade, [4, 0, 0]), (Override, [3, 1, 0]), (LeaveOut, [2, 2, 2])]);
    } else {
        weights.extend([(HandIn, [10, 6, 4]), (MoveTeam, [6, 4, 1]), (ChangeDates, [1, 1, 1])]);
    }
    if kind == Kind::Weighted {
        weights.extend([(ChangeWeight, [0, 2, 3]), (ChangeGrading, [0, 2, 3])]);
    }
    if kind.is_reviewed_here() {
        weights.extend([(AttachFile, [3, 2, 1]), (Vote, [0, 0, 3])]);
        weights.extend([(Review, [0, 12, 4]), (ExtendReviews, [0, 1, 1])]);
        weights.extend([(HideAnswer, [0, 1, 1]), (LeaveOut, [0, 2, 4])]);
    }
    weights
}

impl Action {
    /// Whether it is likely to do something for this student.
    fn suits(self, seen: &Seen, now: &Snapshot) -> bool {
        let offers = |button| seen.answer.as_ref().is_some_and(|page| has_button(page, button));
        match self {
            Self::HandIn => seen.can_write() && seen.answer.is_none(),
            Self::AttachFile => seen.can_write(),
            Self::Review => seen.is_offered_a_review(),
            Self::Appeal => has_button(&seen.home, "Send appeal"),
            Self::Vote => has_button(&seen.home, "Helpful"),
            Self::Decide => seen.home.has("waiting-for-your-teacher"),
            Self::Adjust | Self::Override | Self::HideAnswer => seen.answer.is_some(),
            Self::LeaveOut => offers("Leave it out") || offers("Restore"),
            Self::ReleaseOne => seen.proposed() != seen.released(),
            Self::Erase => now.present().count() > SIZE - 2,
            _ => true,
        }
    }
}

impl Step {
    pub fn draw(random: &mut ChaCha8Rng, kind: Kind, number: usize, now: &Snapshot) -> Self {
        let stage = usize::from(number > DEADLINE) + usize::from(number > RELEASE);
        loop {
            let action = match number {
                DEADLINE => Action::PassDeadline,
                RELEASE => Action::Release,
                _ => weights(kind).choose_weighted(random, |(_, weights)| weights[stage]).unwrap().0,
            };
            let pupil = random.random_range(0..SIZE);
            let suits = now.students[pupil].as_ref().is_some_and(|seen| action.suits(seen, now));
            // Steps that should be refused are tried too.
            if suits || (![DEADLINE, RELEASE].contains(&number) && random.random_bool(0.1)) {
                return Self { action, pupil, amount: random.random_range(0..5), undo: random.random_bool(0.35) };
            }
        }
    }
}
