//! Answers that were handed in, their texts and their authors.

use diesel::prelude::*;

use super::db::load_among;
use super::db::natively;
use super::schema::{answer_texts, answers, authors, former_authors as former};
use super::{ActivityId, AnswerId, Conn, MemberId, Result};
use crate::clock::Time;

#[derive(Debug, Clone, Copy, PartialEq, Queryable, Selectable)]
#[diesel(table_name = answers)]
pub struct Answer {
    pub id: AnswerId,
    pub revision: i64,
    pub handed_in_at: Time,
}

pub fn find(conn: &mut Conn, activity: ActivityId, id: AnswerId) -> Result<Option<Answer>> {
    let answer = answers::table.find(id).filter(answers::activity_id.eq(activity));
    Ok(answer.select(Answer::as_select()).first(conn).optional()?)
}

pub fn by_author(conn: &mut Conn, activity: ActivityId, member: MemberId) -> Result<Option<Answer>> {
    let link =
        authors::table.find((activity, member)).inner_join(answers::table.on(answers::id.eq(authors::answer_id)));
    Ok(link.select(Answer::as_select()).first(conn).optional()?)
}

/// A row for each author, in the order of the answers.
pub fn of_activity(conn: &mut Conn, activity: ActivityId) -> Result<Vec<(Answer, MemberId)>> {
    let links = authors::table.inner_join(answers::table.on(answers::id.eq(authors::answer_id)));
    let rows = links.filter(authors::activity_id.eq(activity)).select((Answer::as_select(), authors::member_id));
    Ok(rows.order((authors::answer_id, authors::member_id)).load(conn)?)
}

pub fn authors(conn: &mut Conn, answer: AnswerId) -> Result<Vec<MemberId>> {
    Ok(authors::table
        .filter(authors::answer_id.eq(answer))
        .select(authors::member_id)
        .order(authors::member_id)
        .load(conn)?)
}

pub fn written_by(conn: &mut Conn, member: MemberId) -> Result<Vec<(ActivityId, AnswerId)>> {
    let links = authors::table.filter(authors::member_id.eq(member)).order(authors::activity_id);
    Ok(links.select((authors::activity_id, authors::answer_id)).load(conn)?)
}

/// The first version of a new answer, with no text yet and outside the review queue. Its `authors` have no other.
pub fn add(conn: &mut Conn, activity: ActivityId, authors: &[MemberId], handed_in_at: Time) -> Result<Answer> {
    let row = (
        (answers::activity_id.eq(activity), answers::revision.eq(1), answers::handed_in_at.eq(handed_in_at)),
        (answers::reviewable.eq(false), answers::review_load.eq(0), answers::tie_break.eq(0)),
        (answers::cluster.eq(0), answers::cluster_size.eq(1)),
    );
    let id = natively!(conn, diesel::insert_into(answers::table).values(row).returning(answers::id).get_result(conn))?;
    authors.iter().try_for_each(|&author| add_author(conn, activity, author, id))?;
    Ok(Answer { id, revision: 1, handed_in_at })
}

/// The next version of an answer, with no text yet.
pub fn revise(conn: &mut Conn, before: Answer, handed_in_at: Time) -> Result<Answer> {
    let answer = Answer { revision: before.revision + 1, handed_in_at, ..before };
    let newest = (answers::revision.eq(answer.revision), answers::handed_in_at.eq(handed_in_at));
    diesel::update(answers::table.find(answer.id)).set(newest).execute(conn)?;
    Ok(answer)
}

fn add_author(conn: &mut Conn, activity: ActivityId, member: MemberId, answer: AnswerId) -> Result<()> {
    let link = (authors::activity_id.eq(activity), authors::member_id.eq(member), authors::answer_id.eq(answer));
    natively!(conn, diesel::insert_into(authors::table).values(link).execute(conn))?;
    Ok(())
}

/// Makes the member an author of that answer, or of none.
pub fn set_author(conn: &mut Conn, activity: ActivityId, member: MemberId, answer: Option<AnswerId>) -> Result<()> {
    let before = diesel::delete(authors::table.find((activity, member))).returning(authors::answer_id);
    if let Some(before) = before.get_result::<AnswerId>(conn).optional()?.filter(|&before| Some(before) != answer) {
        let row = (former::activity_id.eq(activity), former::member_id.eq(member), former::answer_id.eq(before));
        diesel::insert_into(former::table).values(row).execute(conn)?;
    }
    if let Some(answer) = answer {
        diesel::delete(former::table.find((member, answer))).execute(conn)?;
        add_author(conn, activity, member, answer)?;
    }
    Ok(())
}

pub fn set_unshared_extension(
    conn: &mut Conn,
    activity: ActivityId,
    member: MemberId,
    due: Option<Time>,
) -> Result<()> {
    diesel::update(authors::table.find((activity, member))).set(authors::unshared_extension.eq(due)).execute(conn)?;
    Ok(())
}

pub fn set_kept_extension(conn: &mut Conn, answer: AnswerId, due: Option<Time>) -> Result<()> {
    diesel::update(answers::table.find(answer)).set(answers::kept_extension.eq(due)).execute(conn)?;
    Ok(())
}

/// The answers that `members` were authors of, and are no longer.
pub fn formerly_by(conn: &mut Conn, activity: ActivityId, members: &[MemberId]) -> Result<Vec<(MemberId, AnswerId)>> {
    let rows = former::table.filter(former::activity_id.eq(activity)).select((former::member_id, former::answer_id));
    load_among!(conn, rows, former::member_id, members)
}

/// Whether a teacher has withdrawn an answer from its reviewers.
#[derive(Debug, Clone, Copy, PartialEq, Queryable, Selectable, AsChangeset)]
#[diesel(table_name = answers)]
pub struct Hiding {
    pub hidden: bool,
    pub hidden_by_owner: bool,
}

pub fn hiding(conn: &mut Conn, answer: AnswerId) -> Result<Hiding> {
    Ok(answers::table.find(answer).select(Hiding::as_select()).first(conn)?)
}

pub fn set_hiding(conn: &mut Conn, answer: AnswerId, hiding: Hiding) -> Result<()> {
    diesel::update(answers::table.find(answer)).set(hiding).execute(conn)?;
    Ok(())
}

/// Gives a new version a text for each question.
pub fn add_texts(conn: &mut Conn, answer: Answer, texts: &[String]) -> Result<()> {
    let version = (
        answer_texts::answer_id.eq(answer.id),
        answer_texts::revision.eq(answer.revision),
        answer_texts::handed_in_at.eq(answer.handed_in_at),
    );
    let row = |(text, part)| (version, answer_texts::part.eq(part), answer_texts::text.eq(text));
    let rows: Vec<_> = texts.iter().zip(0_i64..).map(row).collect();
    natively!(conn, diesel::insert_into(answer_texts::table).values(rows).execute(conn))?;
    Ok(())
}

/// A text for each question.
pub fn parts(conn: &mut Conn, answer: AnswerId, revision: i64) -> Result<Vec<String>> {
    let version = answer_texts::answer_id.eq(answer).and(answer_texts::revision.eq(revision));
    Ok(natively!(
        conn,
        answer_texts::table.filter(version).order(answer_texts::part).select(answer_texts::text).load(conn)
    )?)
}

/// Every answer's newest text for one question, in the order of the answers.
pub fn texts(conn: &mut Conn, activity: ActivityId, part: usize) -> Result<Vec<(Answer, String)>> {
    let newest = answer_texts::answer_id.eq(answers::id).and(answer_texts::revision.eq(answers::revision));
    let rows = answers::table.inner_join(answer_texts::table.on(newest)).filter(answers::activity_id.eq(activity));
    let rows = rows.filter(answer_texts::part.eq(part as i64)).order(answers::id);
    Ok(rows.select((Answer::as_select(), answer_texts::text)).load(conn)?)
}

pub fn any(conn: &mut Conn, activity: ActivityId) -> Result<bool> {
    let ids = answers::table.filter(answers::activity_id.eq(activity)).select(answers::id);
    Ok(ids.first::<AnswerId>(conn).optional()?.is_some())
}
