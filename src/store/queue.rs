//! The answers as allocation sees them: how loaded each is, and which cluster it is in.

use diesel::prelude::*;

use super::db::load_among;
use super::db::natively;
use super::members::Standing;
use super::reviews::State;
use super::schema::{answer_files, answers, authors, exceptions, files, members, reviews};
use super::{ActivityId, AnswerId, Conn, GroupId, MemberId, Result};
use crate::clock::Time;
use crate::peer::allocation::{Candidate, tie_break};

/// How many answers one choice looks at.
const WINDOW: i64 = 32;

/// The answers whose authors may review each other.
#[derive(Debug, Clone, Copy, PartialEq, Queryable)]
pub struct Pool {
    pub activity: ActivityId,
    pub group: GroupId,
}

impl Pool {
    pub fn of(conn: &mut Conn, answer: AnswerId) -> Result<Self> {
        Ok(answers::table.find(answer).select((answers::activity_id, answers::group_id)).first(conn)?)
    }
}

#[diesel::dsl::auto_type]
fn within(pool: Pool) -> _ {
    let activity: ActivityId = pool.activity;
    let group: GroupId = pool.group;
    answers::activity_id.eq(activity).and(answers::group_id.eq(group))
}

/// False if it was in that group already.
pub fn set_group(conn: &mut Conn, answer: AnswerId, group: GroupId) -> Result<bool> {
    let elsewhere = answers::table.find(answer).filter(answers::group_id.ne(group));
    Ok(diesel::update(elsewhere).set(answers::group_id.eq(group)).execute(conn)? > 0)
}

/// Gives a new answer its own cluster.
pub fn join(conn: &mut Conn, answer: AnswerId, seed: i64) -> Result<()> {
    let start = (answers::cluster.eq(answer), answers::tie_break.eq(tie_break(seed, answer.0, 0)));
    diesel::update(answers::table.find(answer)).set(start).execute(conn)?;
    Ok(())
}

/// Whether an answer is handed out.
#[derive(Debug, Clone, Copy, Queryable, Selectable)]
#[diesel(table_name = answers)]
pub struct Place {
    pub id: AnswerId,
    pub group_id: GroupId,
    pub reviewable: bool,
    /// When that last changed, if reviewing had closed by then.
    pub queue_changed_at: Option<Time>,
}

pub fn save_place(conn: &mut Conn, place: Place) -> Result<()> {
    let change = (answers::reviewable.eq(place.reviewable), answers::queue_changed_at.eq(place.queue_changed_at));
    diesel::update(answers::table.find(place.id)).set(change).execute(conn)?;
    Ok(())
}

/// An answer with one of its authors, and all that decides whether it should be handed out.
#[derive(Queryable)]
pub struct Authorship {
    pub place: Place,
    pub hidden: bool,
    pub has_unreadable_file: bool,
    pub has_reviewer: bool,
    pub author: MemberId,
    pub standing: Standing,
    pub excused_at: Option<Time>,
}

/// For those `answers`, or for all. In the order of the answers.
pub fn authorships(conn: &mut Conn, activity: ActivityId, answers: Option<&[AnswerId]>) -> Result<Vec<Authorship>> {
    let newest = answer_files::answer_id.eq(answers::id).and(answer_files::revision.eq(answers::revision));
    let attached = answer_files::table.inner_join(files::table.on(files::id.eq(answer_files::file_id)));
    let unreadable = diesel::dsl::exists(attached.filter(newest).filter(files::format.eq("")));
    let own = exceptions::activity_id.eq(authors::activity_id).and(exceptions::member_id.eq(authors::member_id));
    let rows = answers::table
        .inner_join(authors::table.on(authors::answer_id.eq(answers::id)))
        .inner_join(members::table.on(members::id.eq(authors::member_id)))
        .left_join(exceptions::table.on(own))
        .select((
            (answers::id, answers::group_id, answers::reviewable, answers::queue_changed_at),
            answers::hidden,
            unreadable,
            diesel::dsl::exists(reviews::table.filter(reviews::answer_id.eq(answers::id))),
            members::id,
            members::standing,
            exceptions::excused_at.nullable(),
        ))
        .order(answers::id);
    match answers {
        Some(ids) => load_among!(conn, rows, answers::id, ids),
        None => Ok(rows.filter(answers::activity_id.eq(activity)).load(conn)?),
    }
}

/// The answers that are handed out, or were when reviewing closed. Of those that have been both, `enough` will do.
pub fn places(conn: &mut Conn, pool: Pool, enough: usize) -> Result<Vec<Place>> {
    let columns = (answers::id, answers::group_id, answers::reviewable, answers::queue_changed_at);
    let all = || answers::table.filter(within(pool)).select(columns);
    let steady = all().filter(answers::reviewable.eq(true).and(answers::queue_changed_at.is_null()));
    let moved = all().filter(answers::queue_changed_at.is_not_null());
    Ok(natively!(conn, steady.limit(enough as i64).union_all(moved).load(conn))?)
}

/// Answers that will be short of `share` reviews once the leases that have run out are ended.
pub fn abandoned(conn: &mut Conn, pool: Pool, share: i64, now: Time) -> Result<Vec<AnswerId>> {
    let expired = reviews::activity_id
        .eq(pool.activity)
        .and(reviews::state.eq(State::Leased))
        .and(reviews::lease_ends_at.le(now));
    let held = reviews::table.filter(expired).inner_join(answers::table.on(answers::id.eq(reviews::answer_id)));
    let short = answers::reviewable.eq(true).and(answers::review_load.le(share));
    Ok(held.filter(short.and(answers::group_id.eq(pool.group))).select(answers::id).limit(WINDOW).load(conn)?)
}

pub fn add_load(conn: &mut Conn, answer: AnswerId, change: i64, seed: i64) -> Result<()> {
    let load = change + answers::table.find(answer).select(answers::review_load).first::<i64>(conn)?;
    let row = (answers::review_load.eq(load), answers::tie_break.eq(tie_break(seed, answer.0, load)));
    diesel::update(answers::table.find(answer)).set(row).execute(conn)?;
    Ok(())
}

/// The least loaded answers that are not in `except`, least first.
pub fn least_loaded(conn: &mut Conn, pool: Pool, except: &[AnswerId]) -> Result<Vec<Candidate<AnswerId>>> {
    let rows = answers::table
        .filter(within(pool).and(answers::reviewable.eq(true)))
        .select((answers::id, answers::review_load, answers::cluster))
        .order((answers::review_load, answers::tie_break))
        .limit(WINDOW + except.len() as i64);
    Ok(candidates(rows.load(conn)?, except))
}

/// Some answers outside the cluster `home`, least loaded first.
pub fn outside(conn: &mut Conn, pool: Pool, home: AnswerId, except: &[AnswerId]) -> Result<Vec<Candidate<AnswerId>>> {
    let mut found = Vec::new();
    // Two ranges of the index, where `<>` would read every answer just to find that all are in one cluster.
    for (from, to) in [(0, home.0 - 1), (home.0 + 1, i64::MAX)] {
        let rows = answers::table
            .filter(within(pool).and(answers::cluster.between(from, to)))
            .filter(answers::reviewable.ne(false))
            .select((answers::id, answers::review_load, answers::cluster));
        found.extend(candidates(rows.order(answers::cluster).limit(WINDOW).load(conn)?, except));
    }
    found.sort_by_key(|candidate| candidate.load);
    Ok(found)
}

fn candidates(rows: Vec<(AnswerId, i64, AnswerId)>, except: &[AnswerId]) -> Vec<Candidate<AnswerId>> {
    let allowed = rows.into_iter().filter(|row| !except.contains(&row.0));
    allowed.map(|(answer, load, cluster)| Candidate { answer, load, cluster }).collect()
}

/// A cluster is named after one of its answers, which also holds its size.
pub fn cluster(conn: &mut Conn, answer: AnswerId) -> Result<AnswerId> {
    Ok(natively!(conn, answers::table.find(answer).select(answers::cluster).first(conn))?)
}

/// Joins two answers' clusters. The smaller is renamed, so no answer is renamed more than log n times.
pub fn link(conn: &mut Conn, a: AnswerId, b: AnswerId) -> Result<()> {
    let mut sized = |answer| -> Result<(i64, AnswerId)> {
        let name = cluster(conn, answer)?;
        Ok((answers::table.find(name).select(answers::cluster_size).first(conn)?, name))
    };
    let a = sized(a)?;
    let b = sized(b)?;
    if a != b {
        let ((_, smaller), (_, larger)) = (a.min(b), a.max(b));
        let moved = answers::table.filter(within(Pool::of(conn, smaller)?).and(answers::cluster.eq(smaller)));
        diesel::update(moved).set(answers::cluster.eq(larger)).execute(conn)?;
        diesel::update(answers::table.find(larger)).set(answers::cluster_size.eq(a.0 + b.0)).execute(conn)?;
    }
    Ok(())
}
