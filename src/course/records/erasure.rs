//! Erasing what is held about one person. Nobody else's grade changes.

use super::retention;
use crate::clock::Time;
use crate::course::activity::log::Action;
use crate::course::activity::workshop::Connection;
use crate::course::activity::{Actor, Affected, Role, Setup};
use crate::course::people::{effects, enrolment, students, teams};
use crate::course::{Error, Result};
use crate::language::{Language, say};
use crate::secret::{fingerprint, random_token};
use crate::store::activities::{self, Activity};
use crate::store::erasures::Logged;
use crate::store::jobs::{self, Task};
use crate::store::members::{self, Listed, Member, Standing};
use crate::store::personal::{self, ERASED};
use crate::store::{ActivityId, AnswerId, Conn, answers, audit, courses, erasures, marks, runs};
use crate::text::canonical;

/// An owner erases a student from the activity and its earlier cohorts.
/// True if that was all of the course that had them, so that their name and address went too.
pub fn erase(conn: &mut Conn, activity: &Activity, actor: &Actor, member: &Member) -> Result<bool> {
    courses::lock(conn, activity.course_id)?;
    for cohort in activities::of_course(conn, activity.course_id)? {
        if cohort.id == activity.id || (cohort.link == activity.link && cohort.is_archived()) {
            erase_from(conn, cohort.id, member, Some(&actor.member), actor.now)?;
            log(conn, member, Some(&cohort))?;
        }
    }
    forget_name(conn, member, actor.now)
}

/// Only if they have been erased from all of the course's activities, which gives true.
fn forget_name(conn: &mut Conn, member: &Member, now: Time) -> Result<bool> {
    let is_all = erasures::from_whole_course(conn, member.course_id)?.contains(&member.subject);
    if is_all {
        let nameless = Member { name: None, email: None, id_number: None, username: None, ..member.clone() };
        enrolment::update(conn, member, nameless, now)?;
    }
    Ok(is_all)
}

/// The operator erases a member from every activity of their course, and then from its list.
pub fn erase_everywhere(conn: &mut Conn, member: &Member, now: Time) -> Result<()> {
    courses::lock(conn, member.course_id)?;
    for activity in activities::of_course(conn, member.course_id)? {
        erase_from(conn, activity.id, member, None, now)?;
    }
    log(conn, member, None)?;
    members::remove(conn, member)?;
    effects::follow_removal(conn, member.course_id)
}

fn entry(conn: &mut Conn, member: &Member, activity: Option<&Activity>) -> Result<Logged> {
    let course = courses::get(conn, member.course_id)?;
    let named = (member.id, &member.subject, course.context, activity.map(|it| (it.id, it.seed)));
    Ok(Logged {
        seal: fingerprint(&serde_json::to_vec(&named)?),
        member_id: member.id,
        activity_id: activity.map(|it| it.id),
    })
}

fn log(conn: &mut Conn, member: &Member, activity: Option<&Activity>) -> Result<()> {
    let entry = entry(conn, member, activity)?;
    Ok(erasures::log(conn, &entry)?)
}

/// Repeats in a backup those of the `erasures` that came after it, and counts them.
pub fn repeat(conn: &mut Conn, all: &[Logged], now: Time) -> Result<usize> {
    let done = erasures::logged(conn)?;
    let mut count = 0;
    for erasure in all.iter().filter(|erasure| !done.contains(erasure)) {
        let Some(member) = members::by_id(conn, erasure.member_id)? else { continue };
        let activity = erasure.activity_id.map(|id| activities::find(conn, id)).transpose()?.flatten();
        if entry(conn, &member, activity.as_ref())? != *erasure {
            continue;
        } else if let Some(activity) = activity {
            erase_from(conn, activity.id, &member, None, now)?;
            erasures::log(conn, erasure)?;
            forget_name(conn, &member, now)?;
        } else {
            erase_everywhere(conn, &member, now)?;
        }
        count += 1;
    }
    Ok(count)
}

/// What others' grades rest on stays, under a nameless stand-in. `by` is nothing for the operator.
fn erase_from(conn: &mut Conn, id: ActivityId, member: &Member, by: Option<&Member>, now: Time) -> Result<()> {
    // A release that has been decided must not bring their grade back afterwards.
    while retention::go_on(conn, id, now)? {}
    jobs::request(conn, Task::Sweep, now)?;
    let activity = activities::lock(conn, id)?.ok_or(Error::NotFound)?;
    let setup = Setup::load(conn, &activity)?;
    // A teacher's decisions are about others, so they are in no export.
    if member.standing != Standing::Staff {
        if setup.is_some() {
            erasures::add(conn, id, &member.subject)?;
        }
        if personal::export(conn, id, member.id)?.iter().all(|(table, _)| *table == "members") {
            return effects::follow(conn, id, Affected { students: vec![member.id], ..Affected::default() }, now);
        }
    }
    let stand_in = stand_in(conn, member, now)?;
    let actor = Actor::new(id, by.unwrap_or(&stand_in).clone(), Role::Owner, now);
    if let Some(setup) = setup {
        let student = students::get(conn, &setup, member.id, now)?;
        teams::leave(conn, &setup, &actor, &student)?;
        if let Some(answer) = student.answer {
            if setup.quiz().is_some() && answers::authors(conn, answer.id)?.len() == 1 {
                (0..setup.parts()).try_for_each(|part| pass_marks_on(conn, &activity, part, answer.id))?;
            }
            runs::mark_redacted(conn, id)?;
            actor.affects().texts += 1;
        }
    }
    personal::erase(conn, id, member.id, stand_in.id)?;
    if let Some(connection) = Connection::load(conn, id)?.filter(|it| it.teacher == member.id) {
        Connection { teacher: stand_in.id, ..connection }.save(conn, id)?;
    }
    jobs::request(conn, Task::Embed(id), now)?;
    // An activity whose log is empty has been purged, and must stay so.
    if audit::last_time(conn, id)?.is_some() {
        actor.log(conn, if by.is_some() { Action::Erased } else { Action::ErasedByOperator }, Some(stand_in.id), "")?;
    }
    actor.affects().everyone = true;
    effects::finish(conn, &actor)
}

fn stand_in(conn: &mut Conn, member: &Member, now: Time) -> Result<Member> {
    let language = Language::of("", &courses::get(conn, member.course_id)?.locale);
    let blank = enrolment::find_or_add(conn, member.course_id, &format!("{ERASED}{}", random_token()), now)?;
    let stand_in = Member {
        name: Some(language.text(say("erased-person"))),
        launched_as_staff: member.standing == Standing::Staff,
        listed_as: Listed::Absent,
        ..blank.clone()
    };
    enrolment::update(conn, &blank, stand_in.clone(), now)?;
    Ok(stand_in)
}

/// A teacher's grade for this answer also holds for those with the same words, so one of them takes it over.
fn pass_marks_on(conn: &mut Conn, activity: &Activity, part: usize, answer: AnswerId) -> Result<()> {
    let given = marks::of_question(conn, activity.id, part)?;
    let mut others = answers::texts(conn, activity.id, part)?;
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
