//! An answer's proposed grade: what the run in use makes of its reviews, under any grade from a teacher.

use std::collections::{HashMap, HashSet};

use super::concern::Concern;
use super::evidence::{self, Evidence, Stored};
use super::outcome::{GradedBy, PeerOutcome, mean_of};
use super::rating::Rating;
use super::runs::{AnswerResult, Counted, FinishedRun, Repeats};
use crate::course::Result;
use crate::course::activity::Assignment;
use crate::course::people::Student;
use crate::course::people::students::grouped;
use crate::course::rules::{Criterion, Rubric};
use crate::peer::frozen::{self, Corrected, Judged, Trend};
use crate::peer::{self, Basis, Estimate, Flag, Method, Steps};
use crate::store::reviews::{self, Sent};
use crate::store::staff_grades::{self, StaffGrade};
use crate::store::workshops::{self, Submission};
use crate::store::{AnswerId, Conn, MemberId, members};

#[derive(Debug, Clone, Default)]
pub struct AnswerGrade {
    /// Nothing where there is too little to go on. That is never a zero: it waits for the teacher.
    pub outcome: Option<PeerOutcome>,
    /// What the method makes of the overall grade, from reviews or from text.
    pub estimate: Option<Estimate>,
    /// The most pressing first. Only that of a copy outlasts a teacher's grade, which may have been given blind.
    pub concerns: Vec<Concern>,
    pub repeats: Option<Repeats>,
    pub check_rank: Option<usize>,
    pub place: Option<[f32; 2]>,
    /// A connected Workshop's own grade, in percent.
    pub in_workshop: Option<f64>,
    pub reviews_received: usize,
    /// A new run would read something else of this answer than the one in use did.
    pub outdated: bool,
}

/// One for each of the `students`. It is empty for those without an answer.
pub fn load(
    conn: &mut Conn,
    assignment: &Assignment,
    run: Option<&FinishedRun>,
    students: &[Student],
) -> Result<Vec<AnswerGrade>> {
    let ids: Vec<AnswerId> = students.iter().filter_map(|student| Some(student.answer?.id)).collect();
    let results = run.map(|run| run.results(conn, &ids)).transpose()?.unwrap_or_default();
    let sent = grouped(reviews::sent_for(conn, &ids)?, |review| review.answer_id);
    let own_grades: HashMap<_, _> =
        staff_grades::of_answers(conn, &ids)?.into_iter().map(|it| (it.answer_id, it)).collect();
    let submissions: HashMap<_, _> =
        workshops::of_answers(conn, &ids)?.into_iter().map(|it| (it.answer_id, it)).collect();
    let staff: HashSet<MemberId> =
        members::staff(conn, assignment.activity.course_id)?.iter().map(|it| it.id).collect();
    let by_staff = |review: &Sent| staff.contains(&review.reviewer_id);
    let method = run.map_or(assignment.settings.method, |run| run.method);

    let mut grades = Vec::with_capacity(students.len());
    for student in students {
        let Some(answer) = student.answer else {
            grades.push(AnswerGrade::default());
            continue;
        };
        let sent = || sent.get(&answer.id).into_iter().flatten();
        let own_grade = own_grades.get(&answer.id);
        let authors = [student.id()];
        let mut result = None;
        let mut outdated = false;
        if let Some(run) = run {
            let read = results.get(&answer.id).filter(|read| read.revision == answer.revision).cloned();
            let stored = |sent| Stored { answer, authors: &authors, sent, own_grade };
            let present = stored(sent().collect()).weigh(assignment, method, by_staff)?;
            let same_reviews = read.as_ref().is_some_and(|read| present.counted().eq(&read.reviews));
            let same_anchor =
                method != Method::Calibrated || read.as_ref().is_some_and(|it| it.anchor == present.anchor);
            outdated = !same_reviews || !same_anchor;
            result = if same_reviews {
                read
            } else {
                // Late reviews, and reviewers who have become staff, change a released grade only in a regrade.
                let as_read = |review: &Sent| read.iter().flat_map(|it| &it.reviews).find(|it| it.review == review.id);
                let in_time = sent().filter(|review| !review.after_release || as_read(review).is_some());
                let by_staff = |review: &Sent| by_staff(review) && as_read(review).is_none_or(|it| !it.by_peer);
                let evidence = stored(in_time.collect()).weigh(assignment, method, by_staff)?;
                Some(follow_reviews(conn, &assignment.rubric, run, read, &evidence)?)
            };
        }
        let grade = decide(assignment, method, student, result, own_grade, submissions.get(&answer.id))?;
        grades.push(AnswerGrade { reviews_received: sent().filter(|it| !by_staff(it)).count(), outdated, ..grade });
    }
    Ok(grades)
}

/// What `run` makes of an answer whose reviews are not those that it `read`. No other answer is touched.
fn follow_reviews(
    conn: &mut Conn,
    rubric: &Rubric,
    run: &FinishedRun,
    read: Option<AnswerResult>,
    evidence: &Evidence,
) -> Result<AnswerResult> {
    let read = read.unwrap_or_default();
    if evidence.counted().eq(&read.reviews) {
        return Ok(read);
    }
    let mut alone = evidence::empty_class(rubric);
    alone.answers.push(peer::Answer::default());
    alone.graders = evidence.reviews.len();
    alone.marks = evidence.reviews.iter().enumerate().flat_map(|(grader, it)| it.marks(rubric, grader, 0)).collect();
    let plain_method = if run.method == Method::Median { Method::Median } else { Method::Mean };
    let plain = peer::estimate(&alone, plain_method, 0, &|_| {});
    let mut result = AnswerResult {
        reviews: evidence.counted().cloned().collect(),
        estimates: evidence::as_levels(rubric, plain.cells.row(0)),
        incomplete: read.incomplete,
        place: read.place,
        check_rank: read.check_rank,
        repeats: read.repeats,
        flag: plain.flags[0],
        ..AnswerResult::default()
    };
    let overall = rubric.criteria.len();
    let Some(mean) = result.estimates[overall].filter(|_| run.method != plain_method) else { return Ok(result) };

    let ids: Vec<MemberId> = evidence.reviews.iter().map(|review| review.reviewer).collect();
    let known = run.reviewers(conn, &ids)?;
    let mut marks = Vec::new();
    for review in &evidence.reviews {
        let reviewer = known.get(&review.reviewer).copied();
        marks.extend(Rubric::overall_of(&review.counted.levels).map(|level| Judged { level, reviewer }));
    }
    let before = mean_of(&read.reviews).zip(read.overall()).map(|(plain, estimate)| {
        let whole = Steps { content: estimate.grade - plain, ..Steps::default() };
        Corrected { plain, steps: read.steps.unwrap_or(whole) }
    });
    // With neither, nothing says how the class's grades relate to their marks.
    let trend = run.report.trend.or(before.map(|_| Trend::default()));
    let scale = &alone.labels[overall];
    let corrected = trend.map(|trend| trend.correct(scale, &marks, before));
    result.estimates[overall] = corrected.map(|it| {
        let moved = |level: f64| scale.clamp(level + it.grade() - mean.grade);
        Estimate { grade: it.grade(), low: moved(mean.low), high: moved(mean.high), ..mean }
    });
    result.steps = corrected.filter(|_| run.method == Method::Calibrated).map(|it| it.steps);
    result.flag = frozen::is_unreliable(&marks).then_some(Flag::UnreliableReviews).or(result.flag);
    Ok(result)
}

/// A Workshop's override comes first, then a teacher's grade for this version, then the run's `result`.
fn decide(
    assignment: &Assignment,
    method: Method,
    student: &Student,
    result: Option<AnswerResult>,
    own_grade: Option<&StaffGrade>,
    submission: Option<&Submission>,
) -> Result<AnswerGrade> {
    let rubric = &assignment.rubric;
    let by_teacher = match (student.overridden.zip(submission), own_grade) {
        (Some((percent, submission)), _) => Some(Rating {
            levels: rubric.only_overall(Some(percent / 100.0 * rubric.overall.scale.range().max)),
            comment: submission.override_feedback.clone(),
            ..Rating::blank(assignment)
        }),
        (None, Some(grade)) if student.stored.graded_at.is_some() => Some(Rating::of_teacher(grade)?),
        _ => None,
    };
    let own_mark = by_teacher.as_ref().and_then(|own| Rubric::overall_of(&own.levels));
    let teachers_mark = own_mark.or(by_teacher.as_ref().and_then(|own| rubric.total(&own.levels)));
    // The teacher left a criterion open, and it has been given a weight since.
    let lacks_level = by_teacher.is_some() && teachers_mark.is_none() && rubric.gives_grade();
    let has_run = result.is_some();
    let result = result.unwrap_or_default();
    // Only a teacher who chose a lighter load gets grades from text, and only by the method that measures them.
    // A late answer never does, because its author could count on going unread.
    let reads_text = assignment.settings.load.is_lighter() && method == Method::Calibrated;
    let text_will_do = reads_text && student.status.days_late == 0 && !result.incomplete;
    let estimate =
        result.overall().filter(|it| it.basis == Basis::Reviews || (it.basis == Basis::TextOnly && text_will_do));
    let is_only_feedback = !rubric.gives_grade() && !result.reviews.is_empty();
    let mut concern = match submission {
        _ if by_teacher.is_some() => lacks_level.then_some(Concern::LacksLevel),
        Some(submission) if submission.gone => Some(Concern::Deleted),
        _ if is_only_feedback => None,
        _ => concern(assignment, &result, estimate).filter(|_| has_run),
    };
    let source = match (estimate.map(|it| it.basis), concern) {
        _ if by_teacher.is_some() => (!lacks_level).then_some(GradedBy::Teacher),
        (_, Some(Concern::Deleted | Concern::Flagged(Flag::UnreliableReviews))) => None,
        _ if is_only_feedback => Some(GradedBy::Reviews),
        (Some(Basis::Reviews), _) => Some(GradedBy::Reviews),
        (Some(_), None) => Some(GradedBy::Text),
        _ => None,
    };
    let is_for_teacher = by_teacher.is_none() && concern != Some(Concern::Deleted);
    if is_for_teacher && own_grade.is_some() {
        concern = Some(Concern::Replaced);
    }
    let is_contradicted =
        |review: &Counted| assignment.rules().reviews_here() && rubric.is_contradicted(&review.levels);
    let mut concerns = Vec::from_iter(concern);
    concerns.extend(result.repeats.map(|_| Concern::Copied));
    if is_for_teacher {
        concerns.extend(result.reviews.iter().any(is_contradicted).then_some(Concern::Contradicted));
    }

    let own = by_teacher.unwrap_or_else(|| Rating::blank(assignment));
    let level = |(i, criterion): (usize, &Criterion)| {
        let from_model = result.estimates.get(i).copied().flatten();
        let from_model = from_model.filter(|it| it.basis == Basis::Reviews || source == Some(GradedBy::Text));
        let from_model = from_model.map(|it| within_given(it.grade, &result.reviews, i));
        own.levels.get(i).copied().flatten().or(from_model).map(|level| criterion.scale.settle(level))
    };
    let levels: Vec<Option<f64>> = rubric.criteria.iter().enumerate().map(level).collect();
    let mark = teachers_mark.or(estimate.map(|it| it.grade));
    let outcome = source.map(|source| PeerOutcome {
        rubric: assignment.rubric_id,
        method,
        source,
        points: assignment.settings.grading.settle_mark(&rubric.overall.scale, mark.unwrap_or_default()),
        is_teachers_sum: source == GradedBy::Teacher && rubric.adds_up && own_mark.is_none(),
        levels,
        teacher_comment: own.comment,
        criterion_comments: own.criterion_comments,
        reviews: result.reviews,
        steps: result.steps.filter(|_| source == GradedBy::Reviews),
        grading: assignment.settings.grading,
        reviewing: None,
    });
    Ok(AnswerGrade {
        outcome,
        estimate,
        concerns,
        repeats: result.repeats,
        check_rank: result.check_rank.filter(|_| is_for_teacher && rubric.gives_grade()),
        place: result.place,
        in_workshop: submission.and_then(|it| it.overridden.or(it.grade)),
        ..AnswerGrade::default()
    })
}

fn concern(assignment: &Assignment, result: &AnswerResult, estimate: Option<Estimate>) -> Option<Concern> {
    let scale = &assignment.rubric.overall.scale;
    match (estimate, result.flag) {
        (None, _) if result.incomplete => Some(Concern::UnreadableFile),
        (None, _) if !result.reviews.is_empty() => Some(Concern::NotInRun),
        (None, _) => Some(Concern::Unreviewed),
        (_, Some(flag)) => Some(Concern::Flagged(flag)),
        (Some(cell), _) if cell.basis != Basis::TextOnly => None,
        _ if result.near_top => Some(Concern::NearTop),
        (Some(cell), _) => (scale.settle(cell.grade) < assignment.pass_mark()).then_some(Concern::BelowPass),
    }
}

/// A criterion is feedback, read beside the reviews. So it is the level that most reviewers gave if they did, and never
/// one beyond all of theirs.
fn within_given(level: f64, reviews: &[Counted], criterion: usize) -> f64 {
    let given = || reviews.iter().filter_map(|review| *review.levels.get(criterion)?);
    let majority = given().find(|&one| 2 * given().filter(|&other| other == one).count() > reviews.len());
    let range = given().reduce(f64::min).zip(given().reduce(f64::max));
    majority.or(range.map(|(lowest, highest)| level.clamp(lowest, highest))).unwrap_or(level)
}
