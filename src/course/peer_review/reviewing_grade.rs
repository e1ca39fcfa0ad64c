//! The optional grade for reviewing, which has its own gradebook column.

use std::collections::HashMap;

use super::evidence;
use super::rating::Rating;
use super::runs::FinishedRun;
use crate::course::Result;
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Assignment};
use crate::course::people::Student;
use crate::course::rules::{Duty, Problems, number, out_of, round};
use crate::language::{Phrase, Wording, say};
use crate::peer::{self, Compared, Reviewer};
use crate::statistics::mean;
use crate::store::members::{self, Member};
use crate::store::reviews::{self, State, Visibility};
use crate::store::{AnswerId, Conn, MemberId, answers, staff_grades};

pub const OUT_OF: f64 = 100.0;

#[derive(Debug, Clone, Default)]
pub struct ReviewerRecord {
    /// What the run in use found.
    pub reviewer: Option<Reviewer>,
    pub grade: Option<ReviewingGrade>,
}

#[derive(Debug, Clone)]
pub struct ReviewingGrade {
    pub points: f64,
    pub explanation: Phrase,
    pub by_teacher: bool,
}

/// One for each of the `students`. Those who were not asked to review, or had nothing to review, get no grade.
pub fn load(
    conn: &mut Conn,
    assignment: &Assignment,
    run: Option<&FinishedRun>,
    students: &[Student],
) -> Result<Vec<ReviewerRecord>> {
    let Some(run) = run else { return Ok(vec![ReviewerRecord::default(); students.len()]) };
    let ids: Vec<MemberId> = students.iter().map(Student::id).collect();
    let found = run.reviewers(conn, &ids)?;
    let given: HashMap<MemberId, f64> = staff_grades::for_reviewing(conn, assignment.id(), &ids)?.into_iter().collect();
    let mut records = Vec::with_capacity(students.len());
    for student in students {
        let reviewer = found.get(&student.id()).copied();
        let Duty { asked, done, .. } = student.status.reviews;
        let grade = if !assignment.settings.grade_reviewing || asked == 0 || !student.status.expected {
            None
        } else if let Some(&points) = given.get(&student.id()) {
            let explanation = say("reviewing-grade-from-teacher").with("grade", out_of(points, OUT_OF));
            Some(ReviewingGrade { points, explanation, by_teacher: true })
        } else {
            let judged = reviewer.unwrap_or_default();
            let agreement =
                if done > judged.reviews { agreement_since(conn, assignment, run, student)? } else { judged.agreement };
            Some(computed(student, Reviewer { reviews: done, agreement, ..judged }))
        };
        records.push(ReviewerRecord { reviewer, grade });
    }
    Ok(records)
}

/// For a student who has reviewed since the run. Their levels are set against the reviews that it read.
fn agreement_since(
    conn: &mut Conn,
    assignment: &Assignment,
    run: &FinishedRun,
    student: &Student,
) -> Result<Option<f64>> {
    let rubric = &assignment.rubric;
    let scales = evidence::empty_class(rubric).labels;
    let mut compared = vec![Vec::new(); scales.len()];
    for allotted in student.finished_reviews().filter(|review| review.visibility != Visibility::LeftOut) {
        let Some(result) = run.results(conn, &[allotted.answer])?.remove(&allotted.answer) else { continue };
        let mut others = result.reviews;
        others.retain(|other| other.review != allotted.id);
        let theirs: Vec<_> = others.iter().flat_map(|other| evidence::upright(rubric, &other.levels)).collect();
        let own: Vec<Option<f64>> = serde_json::from_str(&reviews::find(conn, allotted.id)?.levels)?;
        for (label, level) in evidence::upright(rubric, &own).filter(|_| !theirs.is_empty()) {
            let others = mean(theirs.iter().filter(|(other, _)| *other == label).map(|(_, level)| *level));
            compared[label].push(Compared { own: scales[label].share(level), others: scales[label].share(others) });
        }
    }
    let averages = rubric.all().zip(&run.report.labels).map(|(label, found)| {
        let total: f64 = found.given.iter().map(|&(level, count)| label.merit(level) * count as f64).sum();
        total / found.given.iter().map(|(_, count)| count).sum::<usize>().max(1) as f64
    });
    Ok(peer::agreement(averages.zip(compared)))
}

fn computed(student: &Student, reviewer: Reviewer) -> ReviewingGrade {
    let Duty { asked, done, .. } = student.status.reviews;
    let points = round(OUT_OF * reviewer.grade(asked));
    let for_doing = round(OUT_OF * reviewer.completion(asked) / 2.0);
    let mut sentences = vec![
        say("reviewing-grade-for-doing")
            .with("grade", out_of(points, OUT_OF))
            .with("done", done.min(asked))
            .with("required", asked)
            .with("points", number(for_doing)),
    ];
    if student.facts.reviews.left_out > 0 && done < asked {
        sentences.push(say("reviewing-grade-left-out").with("count", student.facts.reviews.left_out));
    }
    sentences.push(match reviewer.agreement {
        _ if done == 0 => Phrase::NONE,
        None => say("reviewing-grade-too-alike"),
        Some(_) if done == 1 => say("reviewing-grade-for-one").with("points", number(points - for_doing)),
        Some(_) => say("reviewing-grade-for-agreeing").with("points", number(points - for_doing)),
    });
    ReviewingGrade { points, explanation: Phrase::join(sentences, " "), by_teacher: false }
}

/// A finished review, as staff see it on its writer's page.
pub struct WrittenReview {
    pub answer: AnswerId,
    pub authors: String,
    pub rating: Rating,
}

pub fn written_by(conn: &mut Conn, assignment: &Assignment, student: &Student) -> Result<Vec<WrittenReview>> {
    let mut written = Vec::new();
    for review in
        reviews::by_reviewer(conn, assignment.id(), student.id())?.iter().filter(|it| it.state == State::Finished)
    {
        let authors = answers::authors(conn, review.answer_id)?;
        let authors = members::among(conn, assignment.activity.course_id, &authors)?;
        written.push(WrittenReview {
            answer: review.answer_id,
            authors: authors.iter().map(Member::display_name).collect::<Vec<_>>().join(", "),
            rating: Rating::read(review.rubric_id, &review.levels, &review.comment)?,
        });
    }
    Ok(written)
}

/// Sets a teacher's own grade for a student's reviewing, or goes back to the computed one.
pub fn set(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    student: &Student,
    points: Option<f64>,
) -> Result<()> {
    let mut problems = Problems::default();
    if !assignment.settings.grade_reviewing || student.status.reviews.asked == 0 {
        problems.not_now("", say("student-no-grade-reviewing-change"));
    } else if points.is_some_and(|points| !(0.0..=OUT_OF).contains(&points)) {
        problems.invalid("points", say("grade-reviewing-from-0-out").with("out_of", OUT_OF));
    }
    problems.refuse()?;
    let points = points.map(round);
    staff_grades::set_for_reviewing(conn, assignment.id(), student.id(), points)?;
    actor.log(
        conn,
        Action::GradedReviewing,
        Some(student.id()),
        points.map_or(say("as-computed"), Wording::into_phrase),
    )
}
