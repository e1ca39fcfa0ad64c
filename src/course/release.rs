//! Releasing the grades of a peer review.

use super::appeals::Told;
use super::changes::Changes;
use super::class_list::{self, Graded, Student};
use super::grading::Status;
use super::outcome::{Outcome, Source};
use super::reviewing_grade::OUT_OF;
use super::workshop::Handover;
use super::{Actor, Assignment, Error, Phase, Result, Rubric, not_now};
use crate::clock::Time;
use crate::language::{Phrase, Wording, say};
use crate::peer::TextAccuracy;
use crate::store::StoredPhrase;
use crate::store::grades::{self, Kind, Release};
use crate::store::members::Member;
use crate::store::{AnswerId, Conn, RunId, answers, reports, reviews};

/// The action in the audit log.
pub const CONFIRMED: Phrase = say("confirmed-grades-from-text");

/// What a release would do.
pub struct Plan {
    run: RunId,
    pub changes: Changes,
    /// They handed in, but their answer waits for a teacher's grade.
    pub ungraded: Vec<Student>,
    /// Their grade would be released, though its text and its reviews conflict.
    pub in_doubt: Vec<Student>,
    /// They handed in, and are not graded because they are also teachers here.
    pub staff: Vec<(Member, AnswerId)>,
    pub without_answer: usize,
    /// How many of the changes are grades for answers that no person read, and how good such grades are.
    pub unread: usize,
    pub text: Option<TextAccuracy>,
    pub anchors: usize,
    pub workshop: Option<Handover>,
}

impl Plan {
    pub fn load(conn: &mut Conn, assignment: &Assignment, now: Time) -> Result<Self> {
        let status = Status::load(conn, assignment)?;
        let run = match &status.finished {
            _ if assignment.phase(now) < Phase::Reviewing => {
                return not_now(say("students-still-answering-nothing-release"));
            }
            Some(run) if status.current => run.id,
            _ if status.working().is_some() => {
                return not_now(say("grading-is-still-running"));
            }
            Some(_) => {
                return not_now(say("answers-or-reviews-come-since-grading-run"));
            }
            None => return not_now(say("run-grading-before-you-release")),
        };
        let report = status.report()?;
        let mut plan = Self {
            run,
            changes: Changes::default(),
            ungraded: Vec::new(),
            in_doubt: Vec::new(),
            staff: Vec::new(),
            without_answer: 0,
            unread: 0,
            text: report.text,
            anchors: report.anchors,
            workshop: None,
        };
        let mut excused = Vec::new();
        for row in class_list::graded(conn, assignment, &status)? {
            let release = row.release(assignment);
            let Graded { student, proposal, released, reviewing, released_reviewing, .. } = row;
            if let Some(grade) = reviewing {
                let release = Release {
                    activity_id: assignment.id(),
                    member_id: student.member.id,
                    kind: Kind::Reviewing,
                    points: grade.points,
                    out_of: OUT_OF,
                    explanation: StoredPhrase::new(grade.explanation),
                    outcome: String::new(),
                    note: StoredPhrase::default(),
                };
                plan.changes.add(&student, released_reviewing.as_ref(), release);
            }
            plan.changes.count_exceptions(&student, &assignment.settings.schedule, now);
            match release {
                Some(release) => {
                    if plan.changes.add(&student, released.as_ref(), release) {
                        plan.unread += usize::from(proposal.source() == Some(Source::Text));
                        plan.in_doubt.extend(proposal.concern.map(|_| student));
                    }
                }
                None if student.case.excused => excused.push(student),
                None if student.answer.is_some() => plan.ungraded.push(student),
                None => plan.without_answer += usize::from(student.is_expected()),
            }
        }
        plan.staff = class_list::staff_authors(conn, &assignment.activity)?;
        plan.workshop =
            Handover::load(conn, assignment, &plan.ungraded.iter().chain(&excused).collect::<Vec<_>>(), now)?;
        Ok(plan)
    }
}

/// What the teacher has ticked.
pub struct Confirmed {
    /// The grades that come from text alone.
    pub unread: bool,
    /// That a Workshop's own columns are out of the course total.
    pub columns: bool,
}

/// Releases exactly what the teacher saw, which `digest` names. It also ends answering and reviewing.
pub fn release(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    digest: &str,
    Confirmed { unread: accepts_unread, columns }: Confirmed,
) -> Result<()> {
    let plan = Plan::load(conn, assignment, actor.now)?;
    plan.changes.check(digest)?;
    if plan.unread > 0 && !accepts_unread {
        return Err(Error::Invalid(say("confirm-grades-that-come-from-text-alone")));
    }
    plan.workshop.iter().try_for_each(|handover| handover.check(conn, actor, columns))?;
    if plan.unread > 0 {
        actor.record(conn, CONFIRMED, None, &serde_json::to_string(&(plan.unread, plan.text))?)?;
    }
    plan.changes.release(conn, &assignment.activity, actor, plan.run, |after| match after.kind {
        Kind::Answer => assignment.rubric.overall.scale.describe(after.points),
        Kind::Reviewing => say("log-for-reviewing").with("grade", super::out_of(after.points, OUT_OF)),
    })
}

/// What a student is shown of their released grade.
pub struct Feedback {
    /// The wording at the time of release.
    pub rubric: Rubric,
    pub outcome: Outcome,
    /// One for each of the outcome's reviews.
    pub comments: Vec<Comment>,
    pub told: Told,
}

#[derive(Clone, Default)]
pub struct Comment {
    pub text: String,
    pub hidden: bool,
    pub helpful: Option<bool>,
    pub reported: bool,
}

pub fn feedback(conn: &mut Conn, assignment: &Assignment, actor: &Actor) -> Result<Option<Feedback>> {
    let Some(grade) = grades::find(conn, assignment.id(), actor.member.id, Kind::Answer)? else { return Ok(None) };
    let outcome: Outcome = serde_json::from_str(&grade.outcome)?;
    let answer = answers::by_author(conn, assignment.id(), actor.member.id)?.ok_or(Error::NotFound)?;
    let reviews = reviews::of_answer(conn, answer.id)?;
    let reports = reports::by_member(conn, assignment.id(), actor.member.id)?;
    let comment = |id| {
        let review = reviews.iter().find(|review| review.id == id)?;
        let (hidden, helpful) = (review.visibility != reviews::Visibility::Shown, review.helpful);
        let text = if hidden { String::new() } else { review.comment.clone() };
        Some(Comment { text, hidden, helpful, reported: reports.iter().any(|report| report.review_id == Some(id)) })
    };
    Ok(Some(Feedback {
        rubric: assignment.rubric_version(conn, outcome.rubric)?,
        comments: outcome.reviews.iter().map(|counted| comment(counted.review).unwrap_or_default()).collect(),
        outcome,
        told: Told::load(conn, &assignment.settings.schedule, &grade, actor.now)?,
    }))
}

/// The explanation of the student's released grade for reviewing.
pub fn reviewing_feedback(conn: &mut Conn, actor: &Actor) -> Result<Option<Phrase>> {
    Ok(grades::find(conn, actor.activity, actor.member.id, Kind::Reviewing)?
        .map(|grade| grade.explanation.into_phrase()))
}
