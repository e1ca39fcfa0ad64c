//! Reviews, from the lease that hands one out until it is finished.

use diesel::prelude::*;

use super::answers::Answer;
use super::db::load_among;
use super::db::natively;
use super::files::File;
use super::schema::{answer_files, answer_texts, answers, files, reviews};
use super::types::text_enum;
use super::{ActivityId, AnswerId, Conn, MemberId, Result, ReviewId, RubricId};
use crate::clock::Time;

text_enum! {
    State {
        Leased = "leased",
        /// The lease ran out, so the answer is offered to others. The reviewer may still finish.
        Lapsed = "lapsed",
        Finished = "finished",
        /// The reviewer reported the answer, and was given another.
        Declined = "declined",
    }
}

impl State {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Declined)
    }
}

text_enum! {
    Visibility {
        Shown = "shown",
        /// The author does not see its comment. Its marks count.
        Hidden = "hidden",
        /// Its marks do not count either.
        LeftOut = "left out",
    }
}

#[derive(Debug, Clone, PartialEq, Queryable, AsChangeset)]
#[diesel(table_name = reviews, treat_none_as_null = true)]
pub struct Review {
    pub id: ReviewId,
    pub activity_id: ActivityId,
    pub answer_id: AnswerId,
    /// The version of the answer that the reviewer was given.
    pub answer_revision: i64,
    pub reviewer_id: MemberId,
    pub rubric_id: RubricId,
    pub state: State,
    pub lease_ends_at: Time,
    pub opened_at: Option<Time>,
    pub finished_at: Option<Time>,
    /// The answer had a released grade when this was sent.
    pub after_release: bool,
    /// JSON. An empty list until the reviewer has chosen something.
    pub levels: String,
    pub comment: String,
    /// JSON, or empty.
    pub criterion_comments: String,
    /// Of all its comments, as `text::vocabulary` gives them.
    pub comment_words: i64,
    pub comment_hash: i64,
    pub visibility: Visibility,
    pub hidden_by_owner: bool,
    pub weight: f64,
    pub stamp: String,
    pub remote_id: i64,
}

/// A review that holds no lease yet.
pub fn add(
    conn: &mut Conn,
    activity: ActivityId,
    answer: Answer,
    reviewer: MemberId,
    rubric: RubricId,
) -> Result<Review> {
    let row = (
        (reviews::activity_id.eq(activity), reviews::answer_id.eq(answer.id), reviews::reviewer_id.eq(reviewer)),
        (reviews::rubric_id.eq(rubric), reviews::state.eq(State::Lapsed), reviews::lease_ends_at.eq(0)),
        (reviews::answer_revision.eq(answer.revision), reviews::levels.eq("[]"), reviews::comment.eq("")),
    );
    Ok(diesel::insert_into(reviews::table).values(row).get_result(conn)?)
}

pub fn save(conn: &mut Conn, review: &Review) -> Result<()> {
    natively!(conn, diesel::update(reviews::table.find(review.id)).set(review).execute(conn))?;
    Ok(())
}

pub fn remove(conn: &mut Conn, review: &Review) -> Result<()> {
    diesel::delete(reviews::table.find(review.id)).execute(conn)?;
    Ok(())
}

pub fn find(conn: &mut Conn, id: ReviewId) -> Result<Review> {
    Ok(natively!(conn, reviews::table.find(id).first(conn))?)
}

/// A review, with the text and the files of the version that it is of.
pub fn with_answer(conn: &mut Conn, id: ReviewId) -> Result<(Review, String, Vec<File>)> {
    let text = answer_texts::answer_id.eq(reviews::answer_id).and(answer_texts::revision.eq(reviews::answer_revision));
    let attached =
        answer_files::answer_id.eq(reviews::answer_id).and(answer_files::revision.eq(reviews::answer_revision));
    let rows = reviews::table
        .inner_join(answer_texts::table.on(text))
        .left_join(answer_files::table.on(attached))
        .left_join(files::table.on(files::id.eq(answer_files::file_id)))
        .filter(reviews::id.eq(id))
        .select((reviews::all_columns, answer_texts::text, (files::id, files::format, files::text).nullable()));
    let mut rows: Vec<(Review, String, Option<File>)> = natively!(conn, rows.load(conn))?;
    let mut files: Vec<File> = rows.iter_mut().filter_map(|(_, _, file)| file.take()).collect();
    files.sort_by_key(|file| file.id);
    let (review, text, _) = rows.pop().ok_or(diesel::result::Error::NotFound)?;
    Ok((review, text, files))
}

/// What a reviewer fills in.
#[derive(AsChangeset)]
#[diesel(table_name = reviews)]
pub struct Filled {
    pub rubric_id: RubricId,
    pub levels: String,
    pub comment: String,
    pub criterion_comments: String,
}

/// Saves the draft of a review whose lease outlasts `time`, and otherwise gives false. It needs no lock.
pub fn save_leased(
    conn: &mut Conn,
    activity: ActivityId,
    reviewer: MemberId,
    id: ReviewId,
    time: Time,
    filled: &Filled,
) -> Result<bool> {
    let own = reviews::table.find(id).filter(reviews::activity_id.eq(activity).and(reviews::reviewer_id.eq(reviewer)));
    let leased = own.filter(reviews::state.eq(State::Leased).and(reviews::lease_ends_at.gt(time)));
    Ok(natively!(conn, diesel::update(leased).set(filled).execute(conn))? == 1)
}

pub fn by_reviewer(conn: &mut Conn, activity: ActivityId, reviewer: MemberId) -> Result<Vec<Review>> {
    let rows = reviews::table.filter(reviews::reviewer_id.eq(reviewer).and(reviews::activity_id.eq(activity)));
    Ok(rows.order(reviews::id).load(conn)?)
}

pub fn of_answer(conn: &mut Conn, answer: AnswerId) -> Result<Vec<Review>> {
    Ok(reviews::table.filter(reviews::answer_id.eq(answer)).order(reviews::id).load(conn)?)
}

/// Ends the leases that have run out, and names the answer of each.
pub fn lapse(conn: &mut Conn, activity: ActivityId, now: Time) -> Result<Vec<AnswerId>> {
    let leased = reviews::table.filter(reviews::activity_id.eq(activity).and(reviews::state.eq(State::Leased)));
    let change = diesel::update(leased.filter(reviews::lease_ends_at.le(now))).set(reviews::state.eq(State::Lapsed));
    Ok(change.returning(reviews::answer_id).get_results(conn)?)
}

/// Makes a reviewer's leases run out.
pub fn expire(conn: &mut Conn, activity: ActivityId, reviewer: MemberId) -> Result<()> {
    let own = reviews::table.filter(reviews::reviewer_id.eq(reviewer).and(reviews::activity_id.eq(activity)));
    diesel::update(own.filter(reviews::state.eq(State::Leased))).set(reviews::lease_ends_at.eq(0)).execute(conn)?;
    Ok(())
}

#[diesel::dsl::auto_type]
fn finished(activity: ActivityId) -> _ {
    let state: State = State::Finished;
    reviews::table.filter(reviews::activity_id.eq(activity)).filter(reviews::state.eq(state))
}

pub fn any_finished(conn: &mut Conn, activity: ActivityId) -> Result<bool> {
    Ok(finished(activity).select(reviews::id).first::<ReviewId>(conn).optional()?.is_some())
}

/// A review that a student has been given, and whether its answer is still in the queue.
#[derive(Debug, Clone, Copy, Queryable)]
pub struct Allotted {
    pub id: ReviewId,
    pub reviewer: MemberId,
    pub answer: AnswerId,
    pub state: State,
    pub visibility: Visibility,
    pub lease_ends_at: Time,
    pub reviewable: bool,
    pub queue_changed_at: Option<Time>,
    pub opened_at: Option<Time>,
    pub finished_at: Option<Time>,
    pub comment_words: i64,
    pub comment_hash: i64,
}

/// Oldest first.
pub fn allotted_to(conn: &mut Conn, activity: ActivityId, reviewers: &[MemberId]) -> Result<Vec<Allotted>> {
    let joined = reviews::table.inner_join(answers::table.on(answers::id.eq(reviews::answer_id)));
    let rows = joined.filter(reviews::activity_id.eq(activity)).select((
        reviews::id,
        reviews::reviewer_id,
        reviews::answer_id,
        reviews::state,
        reviews::visibility,
        reviews::lease_ends_at,
        answers::reviewable,
        answers::queue_changed_at,
        reviews::opened_at,
        reviews::finished_at,
        reviews::comment_words,
        reviews::comment_hash,
    ));
    let mut rows: Vec<Allotted> = load_among!(conn, rows, reviews::reviewer_id, reviewers)?;
    rows.sort_by_key(|review| review.id);
    Ok(rows)
}

/// What grading reads of a review that was sent and has not been left out.
#[derive(Debug, Clone, Queryable, Selectable)]
#[diesel(table_name = reviews)]
pub struct Sent {
    pub id: ReviewId,
    pub reviewer_id: MemberId,
    pub answer_id: AnswerId,
    pub answer_revision: i64,
    pub after_release: bool,
    pub levels: String,
    pub weight: f64,
}

pub fn sent_in(conn: &mut Conn, activity: ActivityId) -> Result<Vec<Sent>> {
    Ok(finished(activity).filter(reviews::visibility.ne(Visibility::LeftOut)).select(Sent::as_select()).load(conn)?)
}

pub fn sent_for(conn: &mut Conn, answers: &[AnswerId]) -> Result<Vec<Sent>> {
    // Asking by `state` would lead SQLite to the index of every finished review.
    let counts = reviews::finished_at.is_not_null().and(reviews::visibility.ne(Visibility::LeftOut));
    load_among!(conn, reviews::table.filter(counts).select(Sent::as_select()), reviews::answer_id, answers)
}
