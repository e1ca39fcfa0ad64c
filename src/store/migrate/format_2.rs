//! From format 1 to format 2. Format 1 kept some facts only as the variables of stored messages.

use diesel::prelude::*;
use serde_json::{Value, json};

use crate::clock::Clock;
use crate::secret::fingerprint;
use crate::store::blobs::{self, Role};
use crate::store::grades::Kind;
use crate::store::schema::{exceptions, grades, reviews};
use crate::store::{ActivityId, Conn, FileId, GradeId, Result, ReviewId, copy, rubrics};

pub(super) fn migrate(conn: &mut Conn) -> Result<()> {
    let script = include_str!("../../../migrations/0002_facts.sql");
    // The script makes this table anew, and released grades still name reviews that have been deleted.
    let last_review = copy::last_id(conn, "reviews")?;
    super::run_script(conn, &script.replace("{now}", &Clock::default().now().to_string()))?;
    copy::set_last_id(conn, "reviews", last_review)?;
    fill_in_adjustments(conn)?;
    fill_in_reviews_asked(conn)?;
    fill_in_comment_words(conn)?;
    fill_in_highest_grades(conn)?;
    move_files_to_blobs(conn)
}

diesel::table! {
    /// Format 1 kept two whole copies in each file's row.
    #[sql_name = "files"]
    files_1 (id) {
        id -> BigInt,
        anonymous -> Binary,
        original -> Binary,
        size -> BigInt,
        digest -> Text,
    }
}

fn move_files_to_blobs(conn: &mut Conn) -> Result<()> {
    conn.store_uncompressed("blob_chunks", "bytes")?;
    for id in files_1::table.select(files_1::id).load::<FileId>(conn)? {
        let row = files_1::table.find(id);
        let (anonymous, original): (Vec<u8>, Vec<u8>) =
            row.select((files_1::anonymous, files_1::original)).first(conn)?;
        let emptied = (files_1::anonymous.eq(Vec::<u8>::new()), files_1::original.eq(Vec::<u8>::new()));
        let facts = (files_1::size.eq(original.len() as i64), files_1::digest.eq(fingerprint(&original)));
        diesel::update(row).set((emptied, facts)).execute(conn)?;
        if !anonymous.is_empty() {
            let blob = blobs::add(conn, Role::Anonymous, &anonymous)?;
            blobs::attach(conn, blob, id)?;
        }
        if !original.is_empty() {
            let blob = blobs::add(conn, Role::Original, &blobs::difference(&anonymous, &original)?)?;
            blobs::attach(conn, blob, id)?;
        }
    }
    super::run_script(conn, "ALTER TABLE files DROP COLUMN anonymous; ALTER TABLE files DROP COLUMN original")
}

fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_default()
}

/// A variable of the message `id`, wherever that stands in a stored phrase.
fn variable<'a>(phrase: &'a Value, id: &str, name: &str) -> Option<&'a Value> {
    match phrase {
        Value::Array(parts) => parts.iter().find_map(|part| variable(part, id, name)),
        message if message["say"] == id => {
            message["with"].as_array()?.iter().find(|pair| pair[0] == name).map(|pair| &pair[1])
        }
        _ => None,
    }
}

fn fill_in_adjustments(conn: &mut Conn) -> Result<()> {
    let noted = grades::table.filter(grades::adjustments.ne("")).select((grades::id, grades::adjustments));
    for (id, note) in noted.load::<(GradeId, String)>(conn)? {
        let note = parse(&note);
        let late = |name| variable(&note, "late-penalty-taken", name).and_then(Value::as_f64).unwrap_or(0.0) as u32;
        let adjusted = |name| variable(&note, "teacher-adjusted", name).and_then(Value::as_str).unwrap_or_default();
        let size: f64 = adjusted("size").parse().unwrap_or(0.0);
        let adjustments = json!({
            "days_late": late("days"),
            "penalty": late("percent"),
            "points": if adjusted("added") == "false" { -size } else { size },
            "reason": adjusted("reason"),
        });
        diesel::update(grades::table.find(id)).set(grades::adjustments.eq(adjustments.to_string())).execute(conn)?;
    }
    Ok(())
}

fn fill_in_reviews_asked(conn: &mut Conn) -> Result<()> {
    let for_reviewing = grades::table.filter(grades::kind.eq(Kind::Reviewing));
    for (id, explanation) in for_reviewing.select((grades::id, grades::explanation)).load::<(GradeId, String)>(conn)? {
        let explanation = parse(&explanation);
        let asked = variable(&explanation, "reviewing-grade-for-doing", "required").and_then(Value::as_f64);
        let asked = grades::reviews_asked.eq(asked.map(|count| count as i64));
        diesel::update(grades::table.find(id)).set(asked).execute(conn)?;
    }
    Ok(())
}

fn fill_in_comment_words(conn: &mut Conn) -> Result<()> {
    let with_comment = reviews::table.filter(reviews::comment.ne("")).select((reviews::id, reviews::comment));
    for (id, comment) in with_comment.load::<(ReviewId, String)>(conn)? {
        let (words, hash) = crate::text::vocabulary(&comment);
        let facts = (reviews::comment_words.eq(words), reviews::comment_hash.eq(hash));
        diesel::update(reviews::table.find(id)).set(facts).execute(conn)?;
    }
    Ok(())
}

/// Format 1 read every adjustment on the activity's present scale.
fn fill_in_highest_grades(conn: &mut Conn) -> Result<()> {
    let adjusted = exceptions::table.filter(exceptions::adjustment.ne(0.0));
    for activity in adjusted.select(exceptions::activity_id).distinct().load::<ActivityId>(conn)? {
        let rubric = parse(&rubrics::newest(conn, activity)?.map(|(_, body)| body).unwrap_or_default());
        let highest = exceptions::adjustment_out_of.eq(highest_grade(&rubric).unwrap_or(1.0));
        diesel::update(adjusted.filter(exceptions::activity_id.eq(activity))).set(highest).execute(conn)?;
    }
    Ok(())
}

fn highest_grade(rubric: &Value) -> Option<f64> {
    let scale = &rubric["overall"]["scale"];
    if let Some(questions) = rubric["questions"].as_array() {
        questions.iter().map(|question| question["points"].as_f64()).sum()
    } else if let Some(words) = scale["words"].as_array() {
        Some(words.len() as f64 - 1.0)
    } else {
        scale["numbers"]["max"].as_f64()
    }
}
