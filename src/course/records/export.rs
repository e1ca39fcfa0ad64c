//! Exporting what is held about one person.

use std::io::{Cursor, Write};

use serde_json::{Map, Value, json};
use zip::write::SimpleFileOptions;

use crate::language::Language;
use crate::store::activities::Activity;
use crate::store::{Conn, MemberId, StoredPhrase, blobs, courses, files, members, personal};

/// A ZIP file with a folder for each activity: `data.json`, and the person's files as they uploaded them.
pub fn archive(conn: &mut Conn, places: &[(Activity, MemberId)]) -> anyhow::Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (activity, member) in places {
        let course = courses::get(conn, activity.course_id)?;
        let own = members::find(conn, course.id, *member)?.map(|it| it.locale).unwrap_or_default();
        let cell = |(name, value): (&str, String)| {
            if personal::PHRASES.contains(&name) {
                return (name.to_owned(), Value::String(Language::of(&own, &course.locale).text(StoredPhrase(value))));
            }
            let time = value.parse().ok().filter(|_| name.ends_with("_at") || name.ends_with("_due"));
            let time = time.and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
            (name.to_owned(), Value::String(time.map_or(value, |time| time.to_string())))
        };
        let mut data = json!({ "course": course.title, "activity": activity.title });
        for (table, rows) in personal::export(conn, activity.id, *member)? {
            data[table] = rows.into_iter().map(|row| row.into_iter().map(cell).collect::<Map<_, _>>()).collect();
        }
        zip.start_file(format!("activity-{}/data.json", activity.id), SimpleFileOptions::default())?;
        zip.write_all(&serde_json::to_vec_pretty(&data)?)?;
        for file in files::uploaded_by(conn, activity.id, *member)? {
            // A Workshop keeps its own originals.
            let Some(bytes) = blobs::original(conn, file.id)? else { continue };
            zip.start_file(
                format!("activity-{}/file-{}.{}", activity.id, file.id, file.format),
                SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
            )?;
            zip.write_all(&bytes)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}
