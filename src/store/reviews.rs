//! Reviews, from the lease that hands one out until it is finished.

use diesel::prelude::*;

use super::journal;
use super::schema::reviews;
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
        /// A teacher hid the answer when it was too late to take another, so one review fewer is asked for.
        Waived = "waived",
    }
}

impl State {
    /// It will never be finished.
    pub fn is_dropped(self) -> bool {
        matches!(self, Self::Declined | Self::Waived)
    }

    pub fn is_over(self) -> bool {
        self == Self::Finished || self.is_dropped()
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

#[derive(Debug, Clone, Queryable, AsChangeset)]
#[diesel(table_name = reviews, treat_none_as_null = true)]
pub struct Review {
    pub id: ReviewId,
    pub activity_id: ActivityId,
    pub answer_id: AnswerId,
    pub reviewer_id: MemberId,
    pub rubric_id: RubricId,
    pub state: State,
    pub lease_ends_at: Time,
    pub finished_at: Option<Time>,
    /// JSON. An empty list until the reviewer has chosen something.
    pub levels: String,
    pub comment: String,
    pub weight: f64,
    pub stamp: String,
    pub visibility: Visibility,
    pub helpful: Option<bool>,
    pub remote_id: i64,
}

/// A review that holds no lease yet.
pub fn add(
    conn: &mut Conn,
    activity: ActivityId,
    answer: AnswerId,
    reviewer: MemberId,
    rubric: RubricId,
) -> Result<Review> {
    let row = (
        (reviews::activity_id.eq(activity), reviews::answer_id.eq(answer), reviews::reviewer_id.eq(reviewer)),
        (reviews::rubric_id.eq(rubric), reviews::state.eq(State::Lapsed), reviews::lease_ends_at.eq(0)),
        (reviews::levels.eq("[]"), reviews::comment.eq("")),
    );
    // It fixes the answers of both sides, and so concerns their teams.
    let own = super::answers::by_author(conn, activity, reviewer)?.map(|own| own.id);
    own.into_iter().chain([answer]).try_for_each(|answer| journal::note_authors(conn, activity, answer))?;
    Ok(diesel::insert_into(reviews::table).values(row).get_result(conn)?)
}

pub fn save(conn: &mut Conn, review: &Review) -> Result<()> {
    diesel::update(reviews::table.find(review.id)).set(review).execute(conn)?;
    note(conn, review)
}

pub fn remove(conn: &mut Conn, review: &Review) -> Result<()> {
    diesel::delete(reviews::table.find(review.id)).execute(conn)?;
    note(conn, review)
}

fn note(conn: &mut Conn, review: &Review) -> Result<()> {
    if !review.state.is_over() {
        return Ok(());
    }
    let mut concerned = super::answers::authors(conn, review.answer_id)?;
    concerned.push(review.reviewer_id);
    journal::note(conn, review.activity_id, &concerned)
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

/// Enough of a review to count it.
#[derive(Queryable, Selectable)]
#[diesel(table_name = reviews)]
pub struct Brief {
    pub reviewer_id: MemberId,
    pub answer_id: AnswerId,
    pub state: State,
    pub visibility: Visibility,
}

impl Brief {
    pub fn counts(&self) -> bool {
        self.state == State::Finished && self.visibility != Visibility::LeftOut
    }
}

pub fn by_reviewers(conn: &mut Conn, activity: ActivityId, reviewers: &[MemberId]) -> Result<Vec<Brief>> {
    let theirs = reviews::table.filter(reviews::reviewer_id.eq_any(reviewers).and(reviews::activity_id.eq(activity)));
    Ok(theirs.select(Brief::as_select()).load(conn)?)
}

pub fn of_answers(conn: &mut Conn, answers: &[AnswerId]) -> Result<Vec<Brief>> {
    Ok(reviews::table.filter(reviews::answer_id.eq_any(answers)).select(Brief::as_select()).load(conn)?)
}

/// What a grade run reads of a review: whose it is, of what, its levels and its weight.
pub type Levels = (ReviewId, MemberId, AnswerId, String, f64);

pub fn finished_levels(conn: &mut Conn, activity: ActivityId) -> Result<Vec<Levels>> {
    let columns = (reviews::id, reviews::reviewer_id, reviews::answer_id, reviews::levels, reviews::weight);
    Ok(finished(activity)
        .filter(reviews::visibility.ne(Visibility::LeftOut))
        .select(columns)
        .order(reviews::id)
        .load(conn)?)
}
