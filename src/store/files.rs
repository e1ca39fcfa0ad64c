//! Files that belong to answers.

use diesel::prelude::*;

use super::db::natively;
use super::schema::{answer_files, answers, files};
use super::{ActivityId, AnswerId, Conn, FileId, MemberId, Result};

#[derive(Insertable)]
#[diesel(table_name = files, treat_none_as_default_value = false)]
pub struct NewFile<'a> {
    pub activity_id: ActivityId,
    pub member_id: MemberId,
    pub name: &'a str,
    pub format: &'a str,
    pub text: &'a str,
    pub size: i64,
    pub digest: &'a str,
}

/// What a reviewer may know of a file. It has no field that could identify the author.
#[derive(Debug, Clone, Queryable, Selectable)]
#[diesel(table_name = files)]
pub struct File {
    pub id: FileId,
    /// Empty if it could not be read.
    pub format: String,
    pub text: String,
}

/// A file as its authors know it.
#[derive(Debug, Clone, Queryable, Selectable)]
#[diesel(table_name = files)]
pub struct NamedFile {
    #[diesel(embed)]
    pub file: File,
    pub name: String,
    pub size: i64,
    pub digest: String,
}

pub fn add(conn: &mut Conn, file: &NewFile) -> Result<FileId> {
    Ok(diesel::insert_into(files::table).values(file).returning(files::id).get_result(conn)?)
}

pub fn attach(conn: &mut Conn, answer: AnswerId, revision: i64, file: FileId) -> Result<()> {
    let row = (answer_files::answer_id.eq(answer), answer_files::revision.eq(revision), answer_files::file_id.eq(file));
    diesel::insert_into(answer_files::table).values(row).execute(conn)?;
    Ok(())
}

pub fn of_answer(conn: &mut Conn, answer: AnswerId, revision: i64) -> Result<Vec<File>> {
    Ok(named(conn, answer, revision)?.into_iter().map(|it| it.file).collect())
}

pub fn named(conn: &mut Conn, answer: AnswerId, revision: i64) -> Result<Vec<NamedFile>> {
    let rows = answer_files::table.inner_join(files::table.on(files::id.eq(answer_files::file_id)));
    let rows = rows.filter(answer_files::answer_id.eq(answer).and(answer_files::revision.eq(revision)));
    Ok(natively!(conn, rows.select(NamedFile::as_select()).order(files::id).load(conn))?)
}

/// Those of every answer's newest version.
pub fn of_activity(conn: &mut Conn, activity: ActivityId) -> Result<Vec<(AnswerId, File)>> {
    let newest = answer_files::answer_id.eq(answers::id).and(answer_files::revision.eq(answers::revision));
    let rows = answers::table
        .inner_join(answer_files::table.on(newest))
        .inner_join(files::table.on(files::id.eq(answer_files::file_id)));
    Ok(rows
        .filter(answers::activity_id.eq(activity))
        .select((answers::id, File::as_select()))
        .order(files::id)
        .load(conn)?)
}

/// Those that the member has uploaded, and that are part of no version of an answer.
pub fn loose(conn: &mut Conn, activity: ActivityId, member: MemberId) -> Result<Vec<NamedFile>> {
    let rows = files::table.left_join(answer_files::table.on(answer_files::file_id.eq(files::id)));
    let own = rows.filter(files::activity_id.eq(activity).and(files::member_id.eq(member)));
    let loose = own.filter(answer_files::file_id.is_null());
    Ok(natively!(conn, loose.select(NamedFile::as_select()).order(files::id).load(conn))?)
}

/// Of every file that the member has stored, in any version.
pub fn sizes(conn: &mut Conn, activity: ActivityId, member: MemberId) -> Result<Vec<i64>> {
    let own = files::table.filter(files::activity_id.eq(activity).and(files::member_id.eq(member)));
    Ok(own.select(files::size).load(conn)?)
}

/// For one that could not be read at first.
pub fn set_reading(conn: &mut Conn, id: FileId, format: &str, text: &str) -> Result<()> {
    diesel::update(files::table.find(id)).set((files::format.eq(format), files::text.eq(text))).execute(conn)?;
    Ok(())
}

pub fn remove(conn: &mut Conn, id: FileId) -> Result<()> {
    diesel::delete(files::table.find(id)).execute(conn)?;
    Ok(())
}

pub fn uploaded_by(conn: &mut Conn, activity: ActivityId, member: MemberId) -> Result<Vec<File>> {
    let own = files::table.filter(files::activity_id.eq(activity).and(files::member_id.eq(member)));
    Ok(own.select(File::as_select()).order(files::id).load(conn)?)
}
