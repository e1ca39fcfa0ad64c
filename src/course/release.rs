//! Releasing the grades of a peer review.

use super::appeals::Told;
use super::changes::{Change, Offer, SHOWN, Tally};
use super::class_list::{self, Student};
use super::grading::Status;
use super::outcome::{Outcome, Source};
use super::roll::{self, Line, Roll};
use super::workshop::Handover;
use super::{Actor, Assignment, Error, Phase, Result, Rubric, not_now};
use crate::clock::Time;
use crate::language::{Phrase, Wording, say};
use crate::peer::TextAccuracy;
use crate::store::MemberId;
use crate::store::grades::{self, Kind};
use crate::store::members::Member;
use crate::store::{AnswerId, Conn, RunId, answers, reports, reviews};

/// The action in the audit log.
pub const CONFIRMED: Phrase = say("confirmed-grades-from-text");

/// What a release would do.
pub struct Plan {
    run: RunId,
    pub tally: Tally,
    /// The first of them.
    pub changes: Vec<Change>,
    /// They handed in, but their answer waits for a teacher's grade.
    pub ungraded: Named,
    /// Their grade would be released, though its text and its reviews conflict.
    pub in_doubt: Named,
    /// They handed in, and are not graded because they are also teachers here.
    pub staff: Vec<(Member, AnswerId)>,
    /// How many of the changes are grades for answers that no person read, and how good such grades are.
    pub unread: usize,
    pub text: Option<TextAccuracy>,
    pub anchors: usize,
    pub workshop: Option<Handover>,
}

/// How many students there are of some kind, and the first of them.
pub struct Named {
    pub count: usize,
    pub first: Vec<Student>,
}

impl Named {
    fn new(conn: &mut Conn, roll: &Roll, now: Time, wanted: impl Fn(&Line) -> bool) -> Result<Self> {
        let all = roll::ids(roll.releasable(now).filter(|line| wanted(line)));
        Ok(Self { count: all.len(), first: roll.class.students(conn, &all[..all.len().min(SHOWN)])? })
    }
}

fn changes(conn: &mut Conn, assignment: &Assignment, roll: &Roll, ids: &[MemberId]) -> Result<Vec<Change>> {
    Ok(roll.class.graded(conn, ids)?.iter().flat_map(|row| row.changes(assignment)).collect())
}

impl Plan {
    pub fn load(conn: &mut Conn, assignment: &Assignment, roll: &Roll, now: Time) -> Result<Self> {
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
        let (report, tally) = (status.report()?, Tally::new(roll, now, Line::offers));
        let is_new = |line: &Line| line.offers()[0].is_new();
        let gets_none = |line: &Line| line.answer.is_some() && line.offers()[0] == Offer::Nothing;
        Ok(Self {
            run,
            changes: changes(conn, assignment, roll, tally.shown(&assignment.activity))?,
            tally,
            ungraded: Named::new(conn, roll, now, |line| gets_none(line) && !line.excused)?,
            in_doubt: Named::new(conn, roll, now, |line| is_new(line) && line.has_concern())?,
            staff: class_list::staff_authors(conn, &assignment.activity)?,
            unread: roll.releasable(now).filter(|line| is_new(line) && line.source() == Some(Source::Text)).count(),
            text: report.text,
            anchors: report.anchors,
            workshop: Handover::load(
                conn,
                assignment,
                &roll.class,
                roll.lines.iter().filter(|line| gets_none(line)),
                now,
            )?,
        })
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
    roll: &Roll,
    actor: &Actor,
    digest: &str,
    Confirmed { unread: accepts_unread, columns }: Confirmed,
) -> Result<()> {
    let plan = Plan::load(conn, assignment, roll, actor.now)?;
    plan.tally.check(digest)?;
    if plan.unread > 0 && !accepts_unread {
        return Err(Error::Invalid(say("confirm-grades-that-come-from-text-alone")));
    }
    plan.workshop.iter().try_for_each(|handover| handover.check(conn, actor, columns))?;
    if plan.unread > 0 {
        actor.record(conn, CONFIRMED, None, &serde_json::to_string(&(plan.unread, plan.text))?)?;
    }
    plan.tally.release(conn, &roll.class.setup, actor, plan.run, |conn, ids| changes(conn, assignment, roll, ids))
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
