//! The optional grade for reviewing, which has its own gradebook column.

use super::class_list::{Class, Student};
use super::out_of;
use super::reviews::Rating;
use super::scale::round;
use super::{Actor, Assignment, Error, Result, not_now, number};
use crate::clock::Time;
use crate::language::{Phrase, Wording, say};
use crate::peer::Reviewer;
use crate::store::{AnswerId, Conn, MemberId, answers, members, reviews, staff_grades};

pub const OUT_OF: f64 = 100.0;

pub struct ReviewingGrade {
    pub points: f64,
    pub explanation: Phrase,
    pub by_teacher: bool,
}

/// Whether their answer was there to be reviewed.
pub(super) fn is_offered(assignment: &Assignment, student: &Student) -> bool {
    let drawn = |answer: answers::Answer| assignment.settings.load.reviews_answer(assignment.activity.seed, answer.id);
    let in_time = student.answer.is_some_and(|answer| answer.handed_in_at <= assignment.settings.reviews_due);
    !student.has_left()
        && !student.hidden
        && !student.case.missed_reviewing
        && in_time
        && student.answer.is_some_and(drawn)
}

impl ReviewingGrade {
    /// Nothing for a student who was not asked to review, had nothing to review, or whose extension had not ended
    /// when reviewing `closed_at`.
    pub fn new(assignment: &Assignment, student: &Student, reviewer: &Reviewer, closed_at: Time) -> Option<Self> {
        let required = student.reviews_asked;
        let due = super::cases::reviews_due(&assignment.settings, &student.case, student.extension);
        let cut_short = due > assignment.settings.reviews_due.max(closed_at) && reviewer.reviews < required;
        if !assignment.settings.grade_reviewing || required == 0 || student.has_left() || cut_short {
            return None;
        }
        let points = round(OUT_OF * reviewer.grade(required));
        let for_doing = round(OUT_OF * reviewer.completion(required) / 2.0);
        let doing = say("reviewing-grade-for-doing")
            .with("grade", out_of(points, OUT_OF))
            .with("done", reviewer.reviews.min(required))
            .with("required", required)
            .with("points", number(for_doing));
        let left_out = (student.reviews_left_out > 0 && reviewer.reviews < required)
            .then(|| say("reviewing-grade-left-out").with("count", student.reviews_left_out));
        let agreeing = match reviewer.agreement {
            _ if reviewer.reviews == 0 => Phrase::NONE,
            None => say("reviewing-grade-too-alike"),
            Some(_) if reviewer.reviews == 1 => {
                say("reviewing-grade-for-one").with("points", number(points - for_doing))
            }
            Some(_) => say("reviewing-grade-for-agreeing").with("points", number(points - for_doing)),
        };
        let explanation = Phrase::join([doing].into_iter().chain(left_out).chain([agreeing]), " ");
        Some(Self { points, explanation, by_teacher: false })
    }

    pub fn given(points: f64) -> Self {
        let explanation = say("reviewing-grade-from-teacher").with("grade", out_of(points, OUT_OF));
        Self { points, explanation, by_teacher: true }
    }
}

/// One student's reviewing, for staff.
pub struct Record {
    pub student: Student,
    pub reviewer: Option<Reviewer>,
    pub grade: Option<ReviewingGrade>,
    /// Each finished review, with the answer that it is of and that answer's authors.
    pub reviews: Vec<(AnswerId, String, Rating)>,
}

pub fn record(conn: &mut Conn, assignment: &Assignment, class: &Class, member: MemberId) -> Result<Record> {
    let row = class.graded(conn, &[member])?.pop().ok_or(Error::NotFound)?;
    let mut written = Vec::new();
    for review in
        reviews::by_reviewer(conn, assignment.id(), member)?.into_iter().filter(|review| review.finished_at.is_some())
    {
        let mut names = Vec::new();
        for author in answers::authors(conn, review.answer_id)? {
            names.extend(
                members::find(conn, assignment.activity.course_id, author)?.map(|author| author.display_name()),
            );
        }
        let rating =
            Rating { rubric: review.rubric_id, levels: serde_json::from_str(&review.levels)?, comment: review.comment };
        written.push((review.answer_id, names.join(", "), rating));
    }
    Ok(Record { student: row.student, reviewer: row.reviewer, grade: row.reviewing, reviews: written })
}

/// Sets a teacher's own grade for a student's reviewing, or goes back to the computed one.
pub fn set(
    conn: &mut Conn,
    assignment: &Assignment,
    class: &Class,
    actor: &Actor,
    member: MemberId,
    points: Option<f64>,
) -> Result<()> {
    if record(conn, assignment, class, member)?.grade.is_none() {
        return not_now(say("student-no-grade-reviewing-change"));
    } else if points.is_some_and(|points| !(0.0..=OUT_OF).contains(&points)) {
        return Err(Error::Invalid(say("grade-reviewing-from-0-out").with("out_of", OUT_OF)));
    }
    staff_grades::set_for_reviewing(conn, assignment.id(), member, points.map(round))?;
    actor.record(
        conn,
        say("graded-the-reviewing"),
        Some(member),
        points.map_or(say("as-computed"), |points| round(points).into_phrase()),
    )
}
