//! Storing one submission, with its files, its assessments and a teacher's override. Doing it again changes nothing.

use super::Workflow;
use super::adopt::levels;
use crate::clock::Time;
use crate::course::answers::MAX_LENGTH;
use crate::course::gradebook::Ledger;
use crate::course::reviews::MAX_COMMENT;
use crate::course::scale::round;
use crate::course::writing;
use crate::course::{Actor, Assignment, Error, Result, Setup};
use crate::language::say;
use crate::moodle::{Assessment, Evaluation, Submission, Workshop};
use crate::secret::fingerprint;
use crate::store::answers::{self, Answer};
use crate::store::files::{self, NewFile};
use crate::store::grades::{self, Kind};
use crate::store::members::Member;
use crate::store::reviews::{self, Review, State};
use crate::store::staff_grades::{self, StaffGrade};
use crate::store::{Conn, GroupId, MemberId, activities, members, queue, workshops};

/// What is stored of a submission, so that only what has changed is fetched.
#[derive(Default)]
pub struct Known {
    version: Option<(i64, Time)>,
    stamps: Vec<String>,
}

fn stamp(workshop: &Workshop, assessment: &Assessment) -> String {
    fingerprint(
        serde_json::json!((assessment.id, assessment.modified_at, assessment.grade, &workshop.form))
            .to_string()
            .as_bytes(),
    )
}

impl Known {
    pub fn load(conn: &mut Conn, assignment: &Assignment, author: &str) -> Result<Self> {
        let member = members::by_subject(conn, assignment.activity.course_id, author)?;
        let Some(answer) = member.map(|it| answers::by_author(conn, assignment.id(), it.id)).transpose()?.flatten()
        else {
            return Ok(Self::default());
        };
        let version = workshops::submission(conn, answer.id)?.map(|it| (it.remote_id, it.modified_at));
        Ok(Self {
            version,
            stamps: reviews::of_answer(conn, answer.id)?.into_iter().map(|review| review.stamp).collect(),
        })
    }

    pub fn has_files(&self, submission: &Submission) -> bool {
        self.version == Some((submission.id, submission.modified_at))
    }

    pub fn has_marks(&self, workshop: &Workshop, assessment: &Assessment) -> bool {
        self.stamps.contains(&stamp(workshop, assessment))
    }
}

/// False if it has changed and the earlier version stays, because that is what was reviewed here.
/// The caller holds the locks of the course and the activity.
pub fn store(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    workshop: &Workshop,
    submission: &Submission,
) -> Result<bool> {
    if workshops::is_erased(conn, assignment.id(), submission.id)? {
        return Ok(true);
    }
    let author = members::find_or_add(conn, assignment.activity.course_id, &submission.author)?;
    let before = answers::by_author(conn, assignment.id(), author.id)?;
    let known = before.map(|answer| workshops::submission(conn, answer.id)).transpose()?.flatten();
    let assessed = assignment.settings.workflow == Workflow::HandInAndReview;
    let changed =
        known.as_ref().is_none_or(|it| (it.remote_id, it.modified_at) != (submission.id, submission.modified_at));
    let in_use = !assessed
        && before.map(|answer| reviews::of_answer(conn, answer.id)).transpose()?.is_some_and(|it| !it.is_empty());
    let answer = match before.filter(|_| !changed || in_use) {
        Some(answer) => answer,
        None => store_text(conn, assignment, author.id, before, submission)?,
    };
    queue::set_group(conn, answer.id, GroupId(submission.group))?;
    if assessed {
        store_assessments(conn, assignment, workshop, answer, &submission.assessments)?;
    }
    let earlier = known.as_ref().and_then(|it| it.overridden);
    let overridden = match &submission.evaluation {
        Some(evaluation) if check_written(conn, actor, author.id, workshop, evaluation)? => earlier,
        Some(evaluation) => follow_override(conn, assignment, actor, (author.id, answer), earlier, evaluation)?,
        None => earlier,
    };
    let row = workshops::Submission {
        answer_id: answer.id,
        activity_id: assignment.id(),
        remote_id: submission.id,
        modified_at: known.as_ref().filter(|_| in_use).map_or(submission.modified_at, |it| it.modified_at),
        grade: if assessed { submission.mean() } else { submission.evaluation.as_ref().and_then(|it| it.grade) },
        overridden,
        calculated: submission.evaluation.as_ref().and_then(|it| it.grade),
        gone: false,
    };
    if known.as_ref() != Some(&row) {
        workshops::save_submission(conn, &row)?;
    }
    Ok(!(changed && in_use))
}

fn store_text(
    conn: &mut Conn,
    assignment: &Assignment,
    author: MemberId,
    before: Option<Answer>,
    submission: &Submission,
) -> Result<Answer> {
    let assessed = assignment.settings.workflow == Workflow::HandInAndReview;
    let at = if assessed {
        submission.modified_at.min(assignment.settings.schedule.answers_due)
    } else {
        submission.modified_at
    };
    let text: String = submission.text.chars().take(10 * MAX_LENGTH).collect();
    writing::store(conn, &Setup::Peer(assignment.clone()), author, before, &[text], at)?;
    let answer = answers::by_author(conn, assignment.id(), author)?.ok_or(Error::NotFound)?;
    for file in submission.files.iter().flatten() {
        let (format, text, anonymous) =
            file.as_ref().map_or(("", "", &[][..]), |it| (&it.format, &it.text, &it.anonymous));
        // Where the reviews are done, only the model needs the file, and it needs only the text.
        let anonymous = if assessed { &[] } else { anonymous };
        let file = NewFile {
            activity_id: assignment.id(),
            member_id: author,
            name: "",
            format,
            text,
            anonymous,
            original: &[],
        };
        let id = files::add(conn, &file)?;
        files::attach(conn, answer.id, answer.revision, id)?;
    }
    // Reviewers would grade it without having seen all of it, so it is left to a teacher.
    let whole = submission.files.iter().flatten().all(|file| file.is_ok());
    let is_student = members::find(conn, assignment.activity.course_id, author)?
        .is_some_and(|it| it.standing == members::Standing::Student);
    queue::set_reviewable(conn, answer.id, whole && is_student)?;
    Ok(answer)
}

fn store_assessments(
    conn: &mut Conn,
    assignment: &Assignment,
    workshop: &Workshop,
    answer: Answer,
    assessments: &[Assessment],
) -> Result<()> {
    let (mut stored, mut changed) = (reviews::of_answer(conn, answer.id)?, false);
    let (mut seen, course) = (std::collections::HashSet::new(), assignment.activity.course_id);
    for assessment in assessments.iter().filter(|it| seen.insert(&it.reviewer)) {
        // The marks of someone who was erased stay under their stand-in, and without their words.
        let holder = stored.iter().find(|review| review.remote_id == assessment.id).map(|review| review.reviewer_id);
        let stand_in =
            holder.map(|id| members::find(conn, course, id)).transpose()?.flatten().filter(Member::is_erased);
        let is_erased = stand_in.is_some();
        let reviewer = stand_in.map_or_else(|| members::find_or_add(conn, course, &assessment.reviewer), Ok)?.id;
        let before = match stored.iter().position(|review| review.reviewer_id == reviewer) {
            Some(at) => stored.swap_remove(at),
            None if assessment.filled.is_none() => continue,
            None => reviews::add(conn, assignment.id(), answer.id, reviewer, assignment.rubric_id)?,
        };
        let mut review = Review { weight: assessment.weight, remote_id: assessment.id, ..before.clone() };
        if let Some(filled) = &assessment.filled {
            review.levels = serde_json::to_string(&levels(workshop, &filled.marks, assessment.grade))?;
            review.comment = filled.comment.chars().take(if is_erased { 0 } else { 10 * MAX_COMMENT }).collect();
            (review.state, review.finished_at) = (State::Finished, Some(assessment.modified_at));
            (review.rubric_id, review.stamp) = (assignment.rubric_id, stamp(workshop, assessment));
        }
        if (review.weight, &review.stamp) != (before.weight, &before.stamp) {
            reviews::save(conn, &review)?;
            changed = true;
        }
    }
    stored.iter().try_for_each(|gone| reviews::remove(conn, gone))?;
    if changed || !stored.is_empty() {
        activities::note_new_evidence(conn, assignment.id())?;
    }
    Ok(())
}

/// Saving a submission's feedback form in Moodle clears an override that has decimals, or rounds it to whole points.
/// That is no teacher's grade, so ours goes back to the outbox, which holds it for a decision. True if this happened.
fn check_written(
    conn: &mut Conn,
    actor: &Actor,
    author: MemberId,
    workshop: &Workshop,
    evaluation: &Evaluation,
) -> Result<bool> {
    let Some(grade) = grades::find(conn, actor.activity, author, Kind::Answer)? else { return Ok(false) };
    let (ledger, maximum) = (Ledger::of(&grade)?, workshop.maxima.0);
    let rounds_to =
        |percent: f64| ledger.shares().any(|it| (percent / 100.0 * maximum - (it * maximum).round()).abs() < 1e-3);
    let damaged = ledger.is_for_workshop()
        && evaluation.overridden.is_none_or(|percent| !ledger.knows_share(percent / 100.0) && rounds_to(percent));
    if damaged && grade.sync_state == grades::SyncState::Synced {
        crate::course::gradebook::retry(conn, actor, Some(grade.id))?;
    }
    Ok(damaged)
}

/// A new override becomes the teacher's own grade here. Gives the override, unless Peerloom itself wrote it.
fn follow_override(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    (author, answer): (MemberId, Answer),
    earlier: Option<f64>,
    evaluation: &Evaluation,
) -> Result<Option<f64>> {
    let released =
        grades::find(conn, assignment.id(), author, Kind::Answer)?.map(|grade| Ledger::of(&grade)).transpose()?;
    if evaluation.overridden == earlier
        || evaluation.overridden.is_some_and(|percent| released.is_some_and(|it| it.knows_share(percent / 100.0)))
    {
        return Ok(earlier);
    }
    let scale = &assignment.rubric.overall.scale;
    let as_levels = |percent: f64| {
        let mut levels = vec![None; assignment.rubric.labels.len()];
        levels.push(Some(scale.settle(percent / 100.0 * scale.range().1)));
        serde_json::to_string(&levels)
    };
    let Some(percent) = evaluation.overridden else {
        // A grade that a teacher has given here since then stays.
        if staff_grades::find(conn, answer.id)?.map(|grade| grade.levels) == earlier.map(as_levels).transpose()? {
            staff_grades::remove(conn, assignment.id(), answer.id)?;
            actor.record(conn, say("read-that-workshops-override-was-removed"), Some(author), "")?;
        }
        return Ok(None);
    };
    let grade = StaffGrade {
        answer_id: answer.id,
        activity_id: assignment.id(),
        answer_revision: answer.revision,
        rubric_id: assignment.rubric_id,
        grader_id: actor.member.id,
        levels: as_levels(percent)?,
        comment: evaluation.feedback.chars().take(MAX_COMMENT).collect(),
        anchor: false,
        graded_at: actor.now,
    };
    staff_grades::save(conn, &grade)?;
    crate::course::cases::drop_terms(conn, &assignment.settings.schedule, actor, author)?;
    actor.record(conn, say("read-workshops-override"), Some(author), format!("{}%", round(percent)))?;
    Ok(Some(percent))
}
