//! One student's status, from the activity's rules, the student's facts and the time.
//!
//! Pages, the roll, allocation, reminders, importers and release all read this, and none works it out again.

use super::{Phase, Schedule, Source};
use crate::clock::Time;
use crate::language::{Phrase, say};

/// What holds for the whole class.
#[derive(Debug, Clone, Copy)]
pub struct Rules<'a> {
    pub schedule: &'a Schedule,
    /// The first release.
    pub released_at: Option<Time>,
    pub answers: Source,
    pub reviewing: Reviewing,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reviewing {
    /// Short answers have none.
    None,
    InWorkshop,
    Here {
        due: Time,
        each: usize,
    },
}

/// What has happened to one student.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Facts {
    pub left: bool,
    pub excused: bool,
    pub penalty_waived: bool,
    /// What a teacher gave this student.
    pub own_extension: Option<Time>,
    /// What counts for their answer. In a team it may be a teammate's.
    pub answer_extension: Option<Time>,
    pub reviews_extension: Option<Time>,
    /// When they came to take part, if their time for reviewing had ended by then.
    pub joined_at: Option<Time>,
    pub answer: Option<AnswerFacts>,
    pub reviews: ReviewFacts,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct AnswerFacts {
    pub handed_in_at: Time,
    pub has_reviewer: bool,
    /// By a teacher, here or in a Workshop.
    pub graded: bool,
    /// When the first of these two came about. A new version that arrived before then is still taken.
    pub read_since: Time,
    /// This student has seen the answers of others.
    pub author_has_reviewed: bool,
    /// When the first of its authors did.
    pub team_reviews_since: Option<Time>,
    pub released: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ReviewFacts {
    /// False if a lighter load spares them.
    pub drawn: bool,
    /// Those that count.
    pub done: usize,
    pub left_out: usize,
    /// Those whose answer was withdrawn when it was too late to take another.
    pub cut_short: usize,
    /// Further answers that they can review, or could when their time ended.
    pub available: usize,
    /// What their released grade for reviewing was measured against.
    pub asked_at_release: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Status {
    /// By their own dates.
    pub phase: Phase,
    pub answer_due: Time,
    /// The end of the grace period.
    pub answer_closes: Time,
    /// Nothing unless students review here.
    pub reviews_due: Option<Time>,
    /// Their answer is due later than the class's.
    pub extended: bool,
    /// Work is asked of them.
    pub expected: bool,
    /// Why they cannot hand in or change their answer now.
    pub closed: Option<Closed>,
    /// It is not too late for a first answer.
    pub in_time: bool,
    pub days_late: u32,
    /// In percent of the highest grade.
    pub penalty: u32,
    pub reviews: Duty,
    pub may_review: bool,
    /// Their time has ended, but a review that is under way can still be sent.
    pub may_finish_review: bool,
    /// An extension still lets the answer change, so its grade cannot be released.
    pub still_writing: bool,
    /// An extension still lets them do reviews that they owe, so their grade for reviewing cannot be released.
    pub still_reviewing: bool,
}

/// The reviews that one student is asked for. It does not depend on the time.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Duty {
    /// What the settings ask of them.
    pub share: usize,
    /// The same, but no more than there were answers for them to read.
    pub asked: usize,
    pub done: usize,
    pub owed: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Closed {
    Excused,
    NotOpen,
    InWorkshop,
    /// A review or a grade rests on the answer, or an author has seen the answers of others.
    Locked,
    PastDeadline,
    NoAnswerInTime,
}

/// Who, other than its author, would replace an answer. No deadline holds for them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sender {
    Teacher,
    /// From a Workshop or a Moodle Quiz.
    Import,
}

impl Facts {
    pub fn gets_grade(&self) -> bool {
        self.answer.is_some() && !self.excused
    }
}

impl Closed {
    pub fn describe(self) -> Phrase {
        match self {
            Self::Excused => say("your-teacher-has-excused-you-from-this-activity"),
            Self::NotOpen => say("this-activity-is-not-open-yet"),
            Self::InWorkshop => say("answers-are-handed-in-to-workshop"),
            Self::Locked => say("reviewing-or-grading-has-begun-for-you"),
            Self::PastDeadline => say("answer-is-closed-by-deadline"),
            Self::NoAnswerInTime => say("deadline-for-answers-has-passed"),
        }
    }
}

impl Rules<'_> {
    pub fn answers_here(&self) -> bool {
        self.answers == Source::Here
    }

    pub fn reviews_here(&self) -> bool {
        matches!(self.reviewing, Reviewing::Here { .. })
    }

    /// When reviewing ends for the class. A release ends it too.
    pub fn reviews_close(&self) -> Option<Time> {
        let Reviewing::Here { due, .. } = self.reviewing else { return None };
        Some(due.min(self.released_at.unwrap_or(due)))
    }

    /// For the class.
    pub fn phase(&self, now: Time) -> Phase {
        self.status(&Facts::default(), now).phase
    }

    pub fn status(&self, facts: &Facts, now: Time) -> Status {
        let schedule = self.schedule;
        // An extension never shortens the time, even if the class's deadline moves past it.
        let extension = facts.answer_extension.filter(|&due| due > schedule.answers_due);
        let answer_due = extension.unwrap_or(schedule.answers_due);
        let class_closes = schedule.closes_at().min(self.released_at.unwrap_or(Time::MAX));
        let answer_closes = extension.map_or(class_closes, |due| due + schedule.grace());
        let is_read = |answer: AnswerFacts| (answer.has_reviewer || answer.graded) && answer.read_since <= now;
        let saw_others =
            |it: AnswerFacts| it.author_has_reviewed || it.team_reviews_since.is_some_and(|since| since <= now);
        let locked = facts.answer.is_some_and(|it| is_read(it) || saw_others(it) || it.released);
        let reviews_due = self.reviews_due(facts);

        // More time is of no use for a locked answer, and must not keep its authors from reviewing.
        let answering_ends = if locked { class_closes } else { answer_closes };
        let is_answering = self.reviewing != Reviewing::InWorkshop && now < answering_ends;
        let is_early = is_answering && schedule.opens_at.is_some_and(|opens| now < opens);
        let phase = if schedule.is_draft || is_early {
            Phase::NotOpen
        } else if is_answering {
            Phase::Answering
        } else if reviews_due.is_some_and(|due| now < due) {
            Phase::Reviewing
        } else if self.released_at.is_some() {
            Phase::Released
        } else {
            Phase::Grading
        };

        // A late answer needs reviewers, but short answers can join at any time.
        let takes_late = schedule.accept_late && (phase == Phase::Reviewing || self.reviewing == Reviewing::None);
        let in_time = phase == Phase::Answering || takes_late;
        let closed = match facts.answer {
            _ if facts.excused => Some(Closed::Excused),
            _ if phase == Phase::NotOpen => Some(Closed::NotOpen),
            _ if !self.answers_here() => Some(Closed::InWorkshop),
            None => (!in_time).then_some(Closed::NoAnswerInTime),
            Some(_) if now >= answer_closes => Some(Closed::PastDeadline),
            Some(_) => locked.then_some(Closed::Locked),
        };

        let days_late = facts.answer.map_or(0, |answer| schedule.days_late(answer_due, answer.handed_in_at));
        let penalty = days_late.saturating_mul(schedule.policy.late_penalty).min(100);
        let reviews = self.duty(facts);
        let expected = !facts.left && !facts.excused;
        // Reviewers see others' answers and the model answer, so their own must be in first.
        let is_reviewer = expected && facts.answer.is_some();
        let cut_off_by_release = self.released_at.is_some() && reviews_due == self.reviews_close();
        let may_get_grade = facts.gets_grade() || expected;
        Status {
            phase,
            answer_due,
            answer_closes,
            reviews_due,
            extended: extension.is_some(),
            expected,
            closed,
            in_time,
            days_late,
            penalty: if facts.penalty_waived { 0 } else { penalty },
            reviews,
            may_review: is_reviewer && phase == Phase::Reviewing,
            may_finish_review: is_reviewer && phase > Phase::Reviewing && !cut_off_by_release,
            still_writing: may_get_grade && extension.is_some() && !locked && now < answer_closes,
            still_reviewing: expected && reviews.owed > 0 && self.own_reviews_due(facts).is_some_and(|due| now < due),
        }
    }

    /// Nothing unless students review here.
    pub fn reviews_due(&self, facts: &Facts) -> Option<Time> {
        self.reviews_close().max(self.own_reviews_due(facts))
    }

    /// Whoever may answer later keeps the class's length of time for reviewing. A release does not cut this short.
    fn own_reviews_due(&self, facts: &Facts) -> Option<Time> {
        let Reviewing::Here { due, .. } = self.reviewing else { return None };
        let delay = facts.own_extension.max(facts.answer_extension).map(|own| own - self.schedule.answers_due);
        delay.filter(|&delay| delay > 0).map(|delay| due + delay).max(facts.reviews_extension)
    }

    fn duty(&self, facts: &Facts) -> Duty {
        let ReviewFacts { drawn, done, left_out, cut_short, available, asked_at_release } = facts.reviews;
        let share = match self.reviewing {
            Reviewing::Here { each, .. } if drawn && facts.gets_grade() => each,
            _ => 0,
        };
        let had_no_chance = facts.joined_at >= self.reviews_due(facts) && done < share;
        let asked = match asked_at_release {
            Some(asked) => asked.min(share),
            None if had_no_chance => 0,
            None => share.saturating_sub(cut_short).min(done + left_out + available),
        };
        Duty { share, asked, done, owed: asked.saturating_sub(done).min(available) }
    }

    /// Whether `sender` may replace the student's answer, if they have one.
    pub fn may_replace(&self, facts: &Facts, sender: Sender) -> bool {
        let Some(answer) = facts.answer else { return true };
        match sender {
            Sender::Teacher => !(answer.has_reviewer || answer.graded || answer.released),
            // The student was not told of a teacher's early grade, so it gives way to their newer work.
            Sender::Import => {
                !(self.reviews_here() && (answer.has_reviewer || answer.author_has_reviewed || answer.released))
            }
        }
    }
}
