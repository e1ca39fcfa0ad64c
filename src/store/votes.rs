//! Whether each author found a review helpful.

use diesel::prelude::*;

use super::db::load_among;
use super::schema::votes;
use super::{ActivityId, Conn, MemberId, Result, ReviewId};

#[derive(Debug, Clone, Copy, Queryable, Insertable)]
#[diesel(table_name = votes, treat_none_as_default_value = false)]
pub struct Vote {
    pub activity_id: ActivityId,
    pub member_id: MemberId,
    pub review_id: ReviewId,
    pub helpful: bool,
    /// It counts toward the reviewer's grade, even if the author has changed their mind since.
    pub earns_credit: bool,
}

pub fn save(conn: &mut Conn, vote: &Vote) -> Result<()> {
    diesel::delete(votes::table.find((vote.review_id, vote.member_id))).execute(conn)?;
    diesel::insert_into(votes::table).values(vote).execute(conn)?;
    Ok(())
}

pub fn on_reviews(conn: &mut Conn, reviews: &[ReviewId]) -> Result<Vec<Vote>> {
    load_among!(conn, votes::table, votes::review_id, reviews)
}
