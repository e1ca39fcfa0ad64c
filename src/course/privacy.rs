//! Exporting and erasing what is held about one person.

use std::io::{Cursor, Write};

use serde_json::{Map, Value, json};
use zip::write::SimpleFileOptions;

use super::workshop::Connection;
use super::{Error, Result, Setup, allocation};
use crate::clock::Time;
use crate::language::{Language, say};
use crate::secret::random_token;
use crate::store::StoredPhrase;
use crate::store::activities::{self, Activity};
use crate::store::audit::{self, Event};
use crate::store::cases::{self, Case};
use crate::store::jobs::{self, Task};
use crate::store::members::{self, Listed, Member, Standing};
use crate::store::personal::{self, ERASED};
use crate::store::{Conn, MemberId, answers, courses, files, marks, runs};
use crate::text::canonical;

/// A ZIP file with a folder for each activity: `data.json`, and the person's files as they uploaded them.
pub fn export(conn: &mut Conn, places: &[(Activity, MemberId)]) -> anyhow::Result<Vec<u8>> {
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
            let Some(bytes) = Some(files::original(conn, file.id)?).filter(|bytes| !bytes.is_empty()) else { continue };
            zip.start_file(
                format!("activity-{}/file-{}.{}", activity.id, file.id, file.format),
                SimpleFileOptions::default(),
            )?;
            zip.write_all(&bytes)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}

/// Erases a person's part in one activity. Nobody else's released grade changes. `by` is nothing for the operator.
pub fn erase(conn: &mut Conn, activity: &Activity, member: &Member, by: Option<MemberId>, now: Time) -> Result<()> {
    courses::lock(conn, activity.course_id)?;
    let activity = activities::lock(conn, activity.id)?.ok_or(Error::NotFound)?;
    let language = Language::of("", &courses::get(conn, activity.course_id)?.locale);
    let blank = members::find_or_add(conn, activity.course_id, &format!("{ERASED}{}", random_token()))?;
    let standing = if member.standing == Standing::Staff { Standing::Staff } else { Standing::Left };
    let stand_in = Member {
        name: Some(language.text(say("erased-person"))),
        launched_as_staff: standing == Standing::Staff,
        listed_as: Listed::Absent,
        standing,
        ..blank.clone()
    };
    members::save(conn, &blank, &stand_in)?;
    let answer = answers::by_author(conn, activity.id, member.id)?;
    if let (Some(Setup::Quiz(quiz)), Some(answer)) = (Setup::load(conn, &activity)?, answer) {
        if answers::authors(conn, answer.id)?.len() == 1 {
            (0..quiz.paper.questions.len()).try_for_each(|part| pass_marks_on(conn, &activity, part, answer.id))?;
        }
        activities::note_new_evidence(conn, activity.id)?;
    }
    let case = cases::get(conn, activity.id, member.id)?;
    super::cases::share_extension(conn, &case)?;
    personal::erase(conn, activity.id, member.id, stand_in.id)?;
    if let Some(connection) = Connection::load(conn, activity.id)?.filter(|it| it.teacher == member.id) {
        Connection { teacher: stand_in.id, ..connection }.save(conn, activity.id)?;
    }
    jobs::request(conn, Task::Embed(activity.id), now)?;
    if let Some(answer) = answer {
        cases::save(conn, &Case { excused: true, ..Case::usual(activity.id, stand_in.id) })?;
        allocation::offer(conn, &activity, answer.id)?;
        runs::mark_redacted(conn, activity.id)?;
    }
    let event = Event {
        activity_id: activity.id,
        actor_id: by.unwrap_or(stand_in.id),
        action: StoredPhrase::new(if by.is_some() {
            say("erased-persons-data")
        } else {
            say("was-erased-by-operator")
        }),
        subject_id: Some(stand_in.id),
        detail: StoredPhrase::default(),
        created_at: now,
    };
    Ok(audit::add(conn, &event)?)
}

/// A teacher's grade for this answer also holds for those with the same words, so one of them takes it over.
fn pass_marks_on(conn: &mut Conn, activity: &Activity, part: usize, answer: crate::store::AnswerId) -> Result<()> {
    let (given, mut others) = (marks::of_question(conn, activity.id, part)?, answers::texts(conn, activity.id, part)?);
    others.retain(|(other, _)| other.id != answer);
    let unmarked = |text: &String| given.iter().all(|it| it.mark.alone || it.text != *text);
    for own in given.iter().filter(|it| it.mark.answer_id == answer && !it.mark.alone) {
        let alike = || others.iter().find(|(_, text)| canonical(text) == canonical(&own.text) && unmarked(text));
        if let Some((heir, _)) = others.iter().find(|(_, text)| *text == own.text).or_else(alike) {
            marks::move_to(conn, own.id, heir.id, heir.revision)?;
        }
    }
    Ok(())
}

/// Erases a member from every activity of their course, and then from its list.
pub fn erase_everywhere(conn: &mut Conn, member: &Member, now: Time) -> Result<()> {
    courses::lock(conn, member.course_id)?;
    for activity in activities::of_course(conn, member.course_id)? {
        // A teacher's decisions are about others, so they are in no export.
        let held = personal::export(conn, activity.id, member.id)?.iter().any(|(table, _)| *table != "members");
        if held || member.standing == Standing::Staff {
            erase(conn, &activity, member, None, now)?;
        }
    }
    Ok(members::remove(conn, member)?)
}
