//! A student's status, which is a pure function of the rules, their facts and the time.

use peerloom::clock::{DAY, HOUR, Time};
use peerloom::course::rules::{
    Adjustments, AnswerFacts, Closed, Facts, Phase, ReviewFacts, Reviewing, Rules, Scale, Schedule, Sender, Source,
};

const DUE: Time = 10 * DAY;
const REVIEWS_DUE: Time = 14 * DAY;

/// An hour's grace, and 10% for each day.
fn schedule() -> Schedule {
    let mut schedule = Schedule::new(DUE, true);
    schedule.policy.grace_minutes = 60;
    schedule.policy.late_penalty = 10;
    schedule
}

fn peer_review(schedule: &Schedule) -> Rules<'_> {
    let reviewing = Reviewing::Here { due: REVIEWS_DUE, each: 3 };
    Rules { schedule, released_at: None, answers: Source::Here, reviewing }
}

fn author(handed_in_at: Time) -> Facts {
    Facts {
        answer: Some(AnswerFacts { handed_in_at, ..AnswerFacts::default() }),
        reviews: ReviewFacts { drawn: true, available: 3, ..ReviewFacts::default() },
        ..Facts::default()
    }
}

fn extended(facts: Facts, until: Time) -> Facts {
    Facts { own_extension: Some(until), answer_extension: Some(until), ..facts }
}

#[test]
fn the_phases_follow_the_dates_and_the_grace() {
    let schedule = Schedule { opens_at: Some(DAY), ..schedule() };
    let rules = peer_review(&schedule);
    let times = [DAY - 1, DAY, DUE + HOUR - 1, DUE + HOUR, REVIEWS_DUE - 1, REVIEWS_DUE];
    use Phase::*;
    assert_eq!(times.map(|now| rules.phase(now)), [NotOpen, Answering, Answering, Reviewing, Reviewing, Grading]);
    assert_eq!(Rules { released_at: Some(DUE + DAY), ..rules }.phase(DUE + DAY), Released);
}

#[test]
fn an_answer_is_closed_for_one_reason_at_a_time() {
    let schedule = schedule();
    let rules = peer_review(&schedule);
    let closed = |facts: Facts, now| rules.status(&facts, now).closed;
    assert_eq!(closed(author(0), DUE + HOUR - 1), None);
    assert_eq!(closed(author(0), DUE + HOUR), Some(Closed::PastDeadline));
    assert_eq!(closed(Facts::default(), REVIEWS_DUE - 1), None);
    assert_eq!(closed(Facts::default(), REVIEWS_DUE), Some(Closed::NoAnswerInTime));
    assert_eq!(closed(Facts { excused: true, ..author(0) }, 0), Some(Closed::Excused));
    assert_eq!(Rules { answers: Source::Workshop, ..rules }.status(&author(0), 0).closed, Some(Closed::InWorkshop));
}

#[test]
fn an_extension_does_not_reopen_an_answer_that_something_rests_on() {
    let schedule = schedule();
    let rules = peer_review(&schedule);
    let free = AnswerFacts::default();
    for answer in [
        AnswerFacts { has_reviewer: true, ..free },
        AnswerFacts { author_has_reviewed: true, ..free },
        AnswerFacts { graded: true, ..free },
        AnswerFacts { released: true, ..free },
    ] {
        let facts = extended(Facts { answer: Some(answer), ..author(0) }, DUE + 2 * DAY);
        let status = rules.status(&facts, DUE + DAY);
        assert_eq!(status.closed, Some(Closed::Locked));
        assert!(status.may_review && !status.still_writing);
        assert_eq!(rules.may_replace(&facts, Sender::Teacher), answer.author_has_reviewed);
        assert_eq!(rules.may_replace(&facts, Sender::Import), answer.graded);
    }
}

#[test]
fn each_started_day_after_the_deadline_costs_unless_waived() {
    let schedule = schedule();
    let rules = peer_review(&schedule);
    let penalty = |facts: Facts| rules.status(&facts, 0).penalty;
    let delays = [HOUR - 1, HOUR + 1, DAY, DAY + 1, 30 * DAY];
    assert_eq!(delays.map(|delay| penalty(author(DUE + delay))), [0, 10, 10, 20, 100]);
    assert_eq!(penalty(Facts { penalty_waived: true, ..author(DUE + DAY) }), 0);
    assert_eq!(penalty(extended(author(DUE + 2 * DAY), DUE + DAY)), 10);
    assert_eq!(penalty(extended(author(DUE), DUE - DAY)), 0);
}

#[test]
fn an_extension_moves_the_reviews_by_as_long_and_outlasts_a_release() {
    let schedule = schedule();
    let rules = Rules { released_at: Some(DUE + DAY), ..peer_review(&schedule) };
    let facts = extended(author(0), DUE + 2 * DAY);
    let writing = rules.status(&facts, DUE + DAY);
    assert_eq!(writing.reviews_due, Some(REVIEWS_DUE + 2 * DAY));
    assert!(writing.still_writing && writing.closed.is_none() && !writing.may_review);
    let reviewing = rules.status(&facts, REVIEWS_DUE + DAY);
    assert!(!reviewing.still_writing && reviewing.may_review && reviewing.still_reviewing);
    assert!(!rules.status(&facts, REVIEWS_DUE + 2 * DAY).still_reviewing);
    assert!(!rules.status(&author(0), DUE + DAY).may_review);
}

#[test]
fn nobody_is_asked_for_reviews_that_they_could_not_do() {
    let schedule = schedule();
    let rules = peer_review(&schedule);
    let usual = author(0).reviews;
    let asked_and_owed = |reviews| {
        let duty = rules.status(&Facts { reviews, ..author(0) }, DUE + DAY).reviews;
        (duty.asked, duty.owed)
    };
    assert_eq!(asked_and_owed(usual), (3, 3));
    assert_eq!(asked_and_owed(ReviewFacts { done: 1, available: 1, ..usual }), (2, 1));
    assert_eq!(asked_and_owed(ReviewFacts { done: 5, available: 0, ..usual }), (3, 0));
    assert_eq!(asked_and_owed(ReviewFacts { done: 2, left_out: 1, available: 0, ..usual }), (3, 0));
    assert_eq!(asked_and_owed(ReviewFacts { drawn: false, ..usual }), (0, 0));
    let latecomer = Facts { joined_at: Some(REVIEWS_DUE + DAY), ..author(REVIEWS_DUE + DAY) };
    assert_eq!(rules.status(&latecomer, 0).reviews.asked, 0);
    let given_time = Facts { reviews_extension: Some(REVIEWS_DUE + 2 * DAY), ..latecomer };
    assert_eq!(rules.status(&given_time, 0).reviews.asked, 3);
}

#[test]
fn a_penalty_and_an_adjustment_keep_the_grade_on_its_scale() {
    let scale = Scale::Numbers { min: 0.0, max: 10.0, step: 1.0 };
    let grade = |penalty, points, earned| Adjustments::new(1, penalty, points, "Agreed").apply(&scale, earned);
    assert_eq!(
        [grade(20, 0.0, 7.0), grade(20, 0.5, 7.0), grade(100, 0.0, 7.0), grade(0, 5.0, 7.0)],
        [5.0, 5.5, 0.0, 10.0]
    );
}
