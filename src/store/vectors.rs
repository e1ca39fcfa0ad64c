//! Sentence embeddings, by the fingerprint of their text.

use std::collections::{HashMap, HashSet};

use diesel::prelude::*;

use super::db::natively;
use super::schema::vectors;
use super::{ActivityId, Conn, Result};

#[diesel::dsl::auto_type]
fn made_by<'a>(activity: ActivityId, model: &'a str) -> _ {
    vectors::table.filter(vectors::activity_id.eq(activity)).filter(vectors::model.eq(model))
}

pub fn known(conn: &mut Conn, activity: ActivityId, model: &str) -> Result<HashSet<String>> {
    Ok(made_by(activity, model).select(vectors::fingerprint).load::<String>(conn)?.into_iter().collect())
}

pub fn find(
    conn: &mut Conn,
    activity: ActivityId,
    model: &str,
    wanted: &[String],
) -> Result<HashMap<String, Vec<f32>>> {
    let mut found = HashMap::new();
    for batch in wanted.chunks(1000) {
        let rows = made_by(activity, model).filter(vectors::fingerprint.eq_any(batch));
        for (fingerprint, bytes) in
            rows.select((vectors::fingerprint, vectors::vector)).load::<(String, Vec<u8>)>(conn)?
        {
            found.insert(fingerprint, bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect());
        }
    }
    Ok(found)
}

pub fn add(conn: &mut Conn, activity: ActivityId, model: &str, fingerprint: &str, vector: &[f32]) -> Result<()> {
    let bytes: Vec<u8> = vector.iter().flat_map(|value| value.to_le_bytes()).collect();
    let key = (vectors::activity_id.eq(activity), vectors::model.eq(model), vectors::fingerprint.eq(fingerprint));
    natively!(
        conn,
        diesel::insert_into(vectors::table)
            .values((key, vectors::vector.eq(bytes)))
            .on_conflict_do_nothing()
            .execute(conn)
    )?;
    Ok(())
}
