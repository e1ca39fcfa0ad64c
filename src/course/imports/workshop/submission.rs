//! Storing one submission, with its files, its assessments and a teacher's override. Doing it again changes nothing.

use std::collections::HashSet;

use super::form::levels;
use crate::clock::Time;
use crate::course::Result;
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Assignment, Setup};
use crate::course::peer_review::rating::Rating;
use crate::course::people::{Student, enrolment, students};
use crate::course::release::gradebook::{self, Ledger};
use crate::course::rules::{MAX_COMMENT, Sender, round};
use crate::course::submissions::work::MAX_LENGTH;
use crate::course::submissions::writing;
use crate::moodle::{Assessment, Evaluation, Submission, Workshop};
use crate::secret::fingerprint;
use crate::store::answers::{self, Answer};
use crate::store::files::{self, NewFile};
use crate::store::grades::SyncState;
use crate::store::members::{self, Member};
use crate::store::reviews::{self, Review, State};
use crate::store::staff_grades;
use crate::store::{BlobId, Conn, GroupId, blobs, erasures, queue, workshops};

/// What is stored of a submission, so that only what has changed is fetched.
#[derive(Default)]
pub struct Known {
    version: Option<(i64, Time)>,
    /// One of its files could not be read, which may have been the server's fault.
    lacks_file: bool,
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
            lacks_file: files::of_answer(conn, answer.id, answer.revision)?.iter().any(|file| file.format.is_empty()),
            stamps: reviews::of_answer(conn, answer.id)?.into_iter().map(|review| review.stamp).collect(),
        })
    }

    pub fn has_files(&self, submission: &Submission) -> bool {
        self.version == Some((submission.id, submission.modified_at)) && !self.lacks_file
    }

    pub fn has_marks(&self, workshop: &Workshop, assessment: &Assessment) -> bool {
        self.stamps.contains(&stamp(workshop, assessment))
    }
}

/// False if it has changed and the earlier version stays, because that is what was reviewed here.
/// The caller holds the locks of the course and the activity, and has stored the `copies` of its files for reviewers.
pub fn store(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    workshop: &Workshop,
    submission: &Submission,
    copies: &[Option<BlobId>],
) -> Result<bool> {
    let was_erased = workshops::is_erased(conn, assignment.id(), submission.id)?;
    if was_erased || erasures::has(conn, assignment.id(), &submission.author)? {
        return Ok(true);
    }
    let setup = Setup::Peer(assignment.clone());
    let author = enrolment::find_or_add(conn, assignment.activity.course_id, &submission.author, actor.now)?;
    let author = students::get(conn, &setup, author.id, actor.now)?;
    let known = author.answer.map(|answer| workshops::submission(conn, answer.id)).transpose()?.flatten();
    let has_changed =
        known.as_ref().is_none_or(|it| it.remote_id != submission.id || it.modified_at != submission.modified_at);
    let is_too_late = has_changed && !setup.rules().may_replace(&author.facts, Sender::Import);
    let answer = match author.answer.filter(|_| !has_changed || is_too_late) {
        Some(answer) => answer,
        None => store_text(conn, &setup, actor, &author, submission, copies)?,
    };
    if !has_changed {
        mend_files(conn, actor, answer, submission, copies)?;
    }
    // It changes how many answers there are to review in both groups.
    actor.affects().everyone |= queue::set_group(conn, answer.id, GroupId(submission.group))? && known.is_some();
    let is_assessed_there = !setup.rules().reviews_here();
    if is_assessed_there {
        store_assessments(conn, assignment, actor, workshop, answer, &submission.assessments)?;
    }
    let calculated = submission.evaluation.as_ref().and_then(|it| it.grade);
    let mut row = workshops::Submission {
        answer_id: answer.id,
        activity_id: assignment.id(),
        remote_id: submission.id,
        modified_at: known.as_ref().filter(|_| is_too_late).map_or(submission.modified_at, |it| it.modified_at),
        grade: if is_assessed_there { submission.mean() } else { calculated },
        overridden: known.as_ref().and_then(|it| it.overridden),
        override_feedback: known.as_ref().map(|it| it.override_feedback.clone()).unwrap_or_default(),
        override_withdrawn: known.as_ref().is_some_and(|it| it.override_withdrawn),
        calculated,
        gone: false,
    };
    if let Some(evaluation) = &submission.evaluation {
        follow_override(conn, actor, &author, workshop, evaluation, &mut row)?;
    }
    if known.as_ref() != Some(&row) {
        workshops::save_submission(conn, &row)?;
        actor.affects().answers.push(answer.id);
    }
    Ok(!is_too_late)
}

fn store_text(
    conn: &mut Conn,
    setup: &Setup,
    actor: &Actor,
    author: &Student,
    submission: &Submission,
    copies: &[Option<BlobId>],
) -> Result<Answer> {
    let reviews_here = setup.rules().reviews_here();
    let mut ids = Vec::new();
    for (at, file) in submission.files.iter().flatten().enumerate() {
        // One that could not be read is stored empty, which keeps the answer from reviewers.
        let document = file.as_ref().ok();
        let file = NewFile {
            activity_id: setup.id(),
            member_id: author.id(),
            name: "",
            format: document.map_or("", |it| &it.format),
            text: document.map_or("", |it| &it.text),
            size: 0,
            digest: "",
        };
        let id = files::add(conn, &file)?;
        copies.get(at).into_iter().flatten().try_for_each(|&copy| blobs::attach(conn, copy, id))?;
        ids.push(id);
    }
    // A Workshop that has its own reviews also has its own deadline.
    let latest = if reviews_here { Time::MAX } else { setup.schedule().answers_due };
    let text: String = submission.text.chars().take(10 * MAX_LENGTH).collect();
    writing::add_version(conn, setup, actor, author, &[text], &ids, submission.modified_at.min(latest))
}

/// Fills in the files that could not be read before, and now can.
fn mend_files(
    conn: &mut Conn,
    actor: &Actor,
    answer: Answer,
    submission: &Submission,
    copies: &[Option<BlobId>],
) -> Result<()> {
    let Some(fetched) = &submission.files else { return Ok(()) };
    for (at, (stored, fetched)) in files::of_answer(conn, answer.id, answer.revision)?.iter().zip(fetched).enumerate() {
        if let (true, Ok(document)) = (stored.format.is_empty(), fetched) {
            files::set_reading(conn, stored.id, &document.format, &document.text)?;
            copies.get(at).into_iter().flatten().try_for_each(|&copy| blobs::attach(conn, copy, stored.id))?;
            actor.affects().answers.push(answer.id);
        }
    }
    Ok(())
}

/// Marks the submissions that are not `present` in the Workshop any more, and counts them.
pub fn note_deleted(conn: &mut Conn, actor: &Actor, present: &HashSet<i64>) -> Result<usize> {
    let mut deleted = workshops::submissions(conn, actor.activity)?;
    deleted.retain(|it| !present.contains(&it.remote_id));
    for submission in deleted.iter().filter(|it| !it.gone) {
        workshops::save_submission(conn, &workshops::Submission { gone: true, ..submission.clone() })?;
        actor.affects().answers.push(submission.answer_id);
    }
    Ok(deleted.len())
}

fn store_assessments(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    workshop: &Workshop,
    answer: Answer,
    assessments: &[Assessment],
) -> Result<()> {
    let course = assignment.activity.course_id;
    let mut stored = reviews::of_answer(conn, answer.id)?;
    let mut seen = HashSet::new();
    let mut changed = Vec::new();
    for assessment in assessments.iter().filter(|it| seen.insert(&it.reviewer)) {
        // The marks of someone who was erased stay under their stand-in, and without their words.
        let holder = stored.iter().find(|review| review.remote_id == assessment.id).map(|review| review.reviewer_id);
        let stand_in =
            holder.map(|id| members::find(conn, course, id)).transpose()?.flatten().filter(Member::is_erased);
        let is_erased = stand_in.is_some();
        if !is_erased && erasures::has(conn, assignment.id(), &assessment.reviewer)? {
            continue;
        }
        let reviewer =
            stand_in.map_or_else(|| enrolment::find_or_add(conn, course, &assessment.reviewer, actor.now), Ok)?.id;
        let before = match stored.iter().position(|review| review.reviewer_id == reviewer) {
            Some(at) => stored.swap_remove(at),
            None if assessment.filled.is_none() => continue,
            None => reviews::add(conn, assignment.id(), answer, reviewer, assignment.rubric_id)?,
        };
        // The Workshop counts an assessment for whatever version it has now.
        let mut review = Review {
            answer_revision: answer.revision,
            weight: assessment.weight,
            remote_id: assessment.id,
            ..before.clone()
        };
        if let Some(filled) = &assessment.filled {
            let rating = Rating {
                levels: levels(workshop, &filled.marks, assessment.grade),
                comment: filled.comment.chars().take(if is_erased { 0 } else { 10 * MAX_COMMENT }).collect(),
                ..Rating::blank(assignment)
            };
            review = rating.write_into(review)?;
            review.state = State::Finished;
            review.finished_at = Some(assessment.modified_at);
            review.stamp = stamp(workshop, assessment);
        }
        if review != before {
            reviews::save(conn, &review)?;
            changed.push(reviewer);
        }
    }
    for deleted in &stored {
        reviews::remove(conn, deleted)?;
        changed.push(deleted.reviewer_id);
    }
    actor.affects().answers.extend((!changed.is_empty()).then_some(answer.id));
    actor.affects().students.extend(changed);
    Ok(())
}

/// Stores a teacher's override in `row`. One that Peerloom itself wrote is none.
fn follow_override(
    conn: &mut Conn,
    actor: &Actor,
    author: &Student,
    workshop: &Workshop,
    evaluation: &Evaluation,
    row: &mut workshops::Submission,
) -> Result<()> {
    if let Some(grade) = &author.released {
        let ledger = Ledger::of(grade)?;
        let (maximum, _) = workshop.maxima;
        let rounds_to =
            |percent: f64| ledger.shares().any(|it| (percent / 100.0 * maximum - (it * maximum).round()).abs() < 1e-3);
        if evaluation.overridden.is_some_and(|percent| ledger.knows_share(percent / 100.0)) {
            // It has taken the place of any earlier override that no longer gave the grade.
            row.overridden = row.overridden.filter(|_| author.overridden.is_some());
            return Ok(());
        } else if ledger.is_for_workshop() && evaluation.overridden.is_none_or(rounds_to) {
            // Saving a submission's feedback form in Moodle clears an override that has decimals, or rounds it.
            // That is no teacher's grade, so ours goes back to the outbox, which holds it for a decision.
            return if grade.sync_state == SyncState::Synced {
                gradebook::send_again(conn, actor, grade)
            } else {
                Ok(())
            };
        }
    }
    if evaluation.overridden == row.overridden {
        return Ok(());
    }
    if staff_grades::find(conn, row.answer_id)?.is_some_and(|grade| grade.is_copy_of_override) {
        staff_grades::remove(conn, row.answer_id)?;
    }
    row.overridden = evaluation.overridden;
    row.override_withdrawn = false;
    row.override_feedback =
        evaluation.feedback.chars().take(MAX_COMMENT).filter(|_| row.overridden.is_some()).collect();
    match row.overridden {
        Some(percent) => actor.log(conn, Action::ReadOverride, Some(author.id()), format!("{}%", round(percent))),
        None => actor.log(conn, Action::ReadOverrideRemoved, Some(author.id()), ""),
    }
}
