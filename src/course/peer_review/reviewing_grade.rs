//! The optional grade for reviewing. It has a gradebook column of its own, or is a part of the activity's one grade.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::effort::{Effort, USEFUL_WORDS};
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
use crate::store::reviews::{self, Visibility};
use crate::store::{AnswerId, Conn, MemberId, ReviewId, answers, staff_grades, votes};

#[derive(Debug, Clone, Default)]
pub struct ReviewerRecord {
    /// What the run in use found.
    pub reviewer: Option<Reviewer>,
    pub grade: Option<ReviewingGrade>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ReviewingGrade {
    pub points: f64,
    pub out_of: f64,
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
    let helpful = found_helpful(conn, assignment, students)?;
    let scale = assignment.reviewing_scale();
    let mut records = Vec::with_capacity(students.len());
    for student in students {
        let reviewer = found.get(&student.id()).copied();
        let Duty { asked, done, .. } = student.status.reviews;
        // One grade must stay as it was when its student leaves the course.
        let is_graded = student.status.expected || assignment.settings.grading.is_combined();
        let grade = if !assignment.settings.grade_reviewing || asked == 0 || !is_graded {
            None
        } else if let Some(&percent) = given.get(&student.id()) {
            let most = scale.range().max;
            let points = scale.settle(percent / 100.0 * most);
            let explanation = say("reviewing-grade-from-teacher").with("grade", out_of(points, most));
            Some(ReviewingGrade { points, out_of: most, explanation, by_teacher: true })
        } else {
            let judged = reviewer.unwrap_or_default();
            let agreement =
                if done > judged.reviews { agreement_since(conn, assignment, run, student)? } else { judged.agreement };
            Some(computed(assignment, student, agreement, &helpful))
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
        let theirs: Vec<_> = others.iter().flat_map(|other| evidence::points(rubric, &other.levels)).collect();
        let own = rubric.with_total(serde_json::from_str(&reviews::find(conn, allotted.id)?.levels)?);
        for (label, level) in evidence::points(rubric, &own).filter(|_| !theirs.is_empty()) {
            let others = mean(theirs.iter().filter(|(other, _)| *other == label).map(|(_, level)| *level));
            compared[label].push(Compared { own: scales[label].share(level), others: scales[label].share(others) });
        }
    }
    let averages = rubric.all().zip(&run.report.labels).map(|(criterion, found)| {
        let total: f64 = found.given.iter().map(|&(level, count)| criterion.merit(level) * count as f64).sum();
        total / found.given.iter().map(|(_, count)| count).sum::<usize>().max(1) as f64
    });
    Ok(peer::agreement(averages.zip(compared)))
}

/// The reviews that an author has found helpful. A vote can only add, so that an author has no way to take revenge.
fn found_helpful(conn: &mut Conn, assignment: &Assignment, students: &[Student]) -> Result<HashSet<ReviewId>> {
    let counted = students.iter().filter(|_| assignment.settings.grading.counts_comments);
    let ids: Vec<ReviewId> = counted.flat_map(Student::finished_reviews).map(|review| review.id).collect();
    let votes = votes::on_reviews(conn, &ids)?;
    Ok(votes.iter().filter(|vote| vote.earns_credit).map(|vote| vote.review_id).collect())
}

/// Doing the reviews, agreeing with others and commenting are each worth as much, as far as they count here.
fn computed(
    assignment: &Assignment,
    student: &Student,
    agreement: Option<f64>,
    helpful: &HashSet<ReviewId>,
) -> ReviewingGrade {
    let Duty { asked, done, .. } = student.status.reviews;
    let scale = assignment.reviewing_scale();
    let most = scale.range().max;
    let efforts = Effort::of(student);
    let count = |wanted: &dyn Fn(&Effort) -> bool| efforts.iter().filter(|it| wanted(it)).count().min(asked);
    let completion = done.min(asked) as f64 / asked as f64;

    let mut parts = vec![(say("reviewing-part-doing").with("done", done.min(asked)).with("asked", asked), completion)];
    if assignment.rubric.has_levels() && done > 0 {
        let what = match agreement {
            None => say("reviewing-part-too-alike"),
            Some(_) => say("reviewing-part-agreeing").with("count", done),
        };
        parts.push((what, completion * agreement.unwrap_or(1.0)));
    }
    if assignment.settings.grading.counts_comments && done > 0 {
        let useful = count(&Effort::has_useful_comment);
        let what = say("reviewing-part-comments").with("count", useful).with("words", USEFUL_WORDS);
        parts.push((what, useful as f64 / asked as f64));
    }
    // The parts are rounded so that they still add up to the whole.
    let up_to = |part: usize| round(most * part as f64 / parts.len() as f64);
    let mut total = 0.0;
    let mut sentences = Vec::new();
    for (part, (what, share)) in parts.iter().enumerate() {
        let worth = up_to(part + 1) - up_to(part);
        let points = round(share * worth);
        total += points;
        sentences
            .push(say("reviewing-part").with("what", what).with("points", number(points)).with("most", number(worth)));
    }

    // A helpful review gets back its share of what was lost on the reviews that were done.
    let thanked = count(&|it| it.has_own_comment() && helpful.contains(&it.review));
    let bonus = (completion * most - total) * thanked as f64 / done.clamp(1, asked) as f64;
    if round(bonus) > 0.0 {
        let points = number(round(total + bonus) - round(total));
        sentences.push(say("reviewing-part-helpful").with("count", thanked).with("points", points));
    }
    if student.facts.reviews.left_out > 0 && done < asked {
        sentences.push(say("reviewing-grade-left-out").with("count", student.facts.reviews.left_out));
    }
    let points = scale.settle(total + bonus);
    sentences.insert(0, say("your-grade-for-reviewing-is").with("grade", out_of(points, most)));
    ReviewingGrade { points, out_of: most, explanation: Phrase::join(sentences, "\n"), by_teacher: false }
}

/// A finished review, as staff see it on its writer's page.
pub struct WrittenReview {
    pub answer: AnswerId,
    pub authors: String,
    pub rating: Rating,
    pub effort: Effort,
}

pub fn written_by(conn: &mut Conn, assignment: &Assignment, student: &Student) -> Result<Vec<WrittenReview>> {
    let mut written = Vec::new();
    for effort in Effort::of(student) {
        let review = reviews::find(conn, effort.review)?;
        let authors = answers::authors(conn, review.answer_id)?;
        let authors = members::among(conn, assignment.activity.course_id, &authors)?;
        written.push(WrittenReview {
            answer: review.answer_id,
            authors: authors.iter().map(Member::display_name).collect::<Vec<_>>().join(", "),
            rating: Rating::of_review(&review)?,
            effort,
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
    let most = assignment.reviewing_scale().range().max;
    let mut problems = Problems::default();
    if !assignment.settings.grade_reviewing || student.status.reviews.asked == 0 {
        problems.not_now("", say("student-no-grade-reviewing-change"));
    } else if points.is_some_and(|points| !(0.0..=most).contains(&points)) {
        problems.invalid("points", say("grade-reviewing-from-0-out").with("out_of", most));
    }
    problems.refuse()?;
    let points = points.map(round);
    // As a percentage, it follows a change of the maximum.
    staff_grades::set_for_reviewing(conn, assignment.id(), student.id(), points.map(|points| 100.0 * points / most))?;
    actor.log(
        conn,
        Action::GradedReviewing,
        Some(student.id()),
        points.map_or(say("as-computed"), Wording::into_phrase),
    )
}
