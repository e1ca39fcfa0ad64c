//! Who is in a course, as launches and rosters tell it.

use std::collections::HashSet;

use super::effects;
use crate::clock::{HOUR, MINUTE, Time};
use crate::course::activity::Affected;
use crate::course::{Error, Result};
use crate::lti::{self, Launch, Link, Person, Target};
use crate::store::activities::{self, Activity, ActivityKind};
use crate::store::courses::{self, Course};
use crate::store::jobs::{self, Task};
use crate::store::members::{self, Listed, Member, Standing};
use crate::store::{Conn, CourseId, MemberId, PlatformId, StoredPhrase, erasures, platforms};

/// A platform that was registered without a deployment id gets the one of its first signed launch.
pub fn accepts_deployment(conn: &mut Conn, platform: PlatformId, deployment: &str) -> Result<bool> {
    let known = platforms::deployments(conn, platform)?;
    if known.is_empty() {
        platforms::add_deployment(conn, platform, deployment)?;
    }
    Ok(known.is_empty() || known.iter().any(|known| known == deployment))
}

/// Records the course and the person of a verified launch by someone with a role.
pub fn enter_course(conn: &mut Conn, platform: PlatformId, launch: &Launch, now: Time) -> Result<(Course, MemberId)> {
    let as_staff = launch.person.role == Some(lti::Role::Instructor);
    // A link outside any course is a course of its own. No real context id holds a tab.
    let outside = || if let Target::Link(link) = &launch.target { format!("\t{}", link.id) } else { "\t".to_owned() };
    let mut course =
        courses::enter(conn, platform, &launch.deployment_id, &launch.context_id.clone().unwrap_or_else(outside))?;
    course.title = launch.context_title.clone().unwrap_or(course.title);
    course.roster_url = launch.roster_url.clone().or(course.roster_url);
    course.history = launch.history.clone().unwrap_or(course.history);
    course.locale = launch.locale.clone().filter(|_| as_staff).unwrap_or(course.locale);
    courses::save(conn, &course)?;

    let before = find_or_add(conn, course.id, &launch.person.subject, now)?;
    let erased = erasures::from_whole_course(conn, course.id)?;
    let mut member = described(&before, &launch.person, &erased);
    member.launched_at = Some(now);
    member.locale = launch.locale.clone().unwrap_or(member.locale);
    member.launched_as_staff |= as_staff;
    if member.listed_as == Listed::Absent {
        member.listed_as = Listed::Unknown;
    }
    update(conn, &before, member, now)?;

    let fresh_for = if as_staff { 5 * MINUTE } else { HOUR };
    let stale = course.roster_read_at.is_none_or(|read| now - read > fresh_for);
    // Only the roster tells whether a teacher who is new to us may set an activity up.
    let new_staff = as_staff && matches!(before.listed_as, Listed::Unknown | Listed::Absent);
    if new_staff || (stale && !is_reading_roster(conn, &course)?) {
        request_roster(conn, &course, now)?;
    }
    Ok((course, before.id))
}

/// Records a launch of `link`. `seed` is used if the activity is new.
pub fn enter(
    conn: &mut Conn,
    platform: PlatformId,
    launch: &Launch,
    link: &Link,
    seed: i64,
    now: Time,
) -> Result<(Activity, MemberId)> {
    let (course, member) = enter_course(conn, platform, launch, now)?;
    let mut activity = activities::find_or_add(conn, course.id, &link.id, seed)?;
    if linked(&activity, launch, link) != activity {
        activity = linked(&activities::lock(conn, activity.id)?.ok_or(Error::NotFound)?, launch, link);
        activities::save(conn, &activity)?;
    }
    if !members::is_participant(conn, activity.id, member)? {
        activities::lock(conn, activity.id)?;
        members::add_participant(conn, activity.id, member)?;
        effects::follow(conn, activity.id, Affected { students: vec![member], ..Affected::default() }, now)?;
    }
    // An admin may have given the server a sentence model since the answers came in.
    if launch.person.role == Some(lti::Role::Instructor) && activity.kind == ActivityKind::Quiz {
        jobs::request(conn, Task::Embed(activity.id), now)?;
    }
    Ok((activity, member))
}

fn linked(activity: &Activity, launch: &Launch, link: &Link) -> Activity {
    let known = activity.clone();
    Activity {
        title: link.title.clone().unwrap_or(known.title),
        module: link.module.filter(|_| launch.person.role == Some(lti::Role::Instructor)).or(known.module),
        origin: link.origin.clone().unwrap_or(known.origin),
        start: link.start.clone().filter(|_| known.start.is_empty()).unwrap_or(known.start),
        columns_url: launch.columns_url.clone().or(known.columns_url),
        ..known
    }
}

/// The caller holds the course's lock.
pub fn find_or_add(conn: &mut Conn, course: CourseId, subject: &str, now: Time) -> Result<Member> {
    if let Some(known) = members::by_subject(conn, course, subject)? {
        return Ok(known);
    }
    let member = members::add(conn, course, subject)?;
    effects::follow_member(conn, None, &member, now)?;
    Ok(member)
}

/// Nothing is stored of a student who has been `erased` from the whole course.
fn described(member: &Member, person: &Person, erased: &HashSet<String>) -> Member {
    let known = member.clone();
    if erased.contains(&member.subject) && person.role != Some(lti::Role::Instructor) {
        return known;
    }
    Member {
        name: person.name.clone().or(known.name),
        email: person.email.clone().or(known.email),
        // Moodle always sends this one, so its absence means that it was removed.
        id_number: person.id_number.clone(),
        username: person.username.clone().or(known.username),
        ..known
    }
}

/// Saves a member, with the standing that follows from what is known of them.
pub fn update(conn: &mut Conn, before: &Member, mut member: Member, now: Time) -> Result<()> {
    member.standing = match member.listed_as {
        _ if member.launched_as_staff => Standing::Staff,
        Listed::Instructor => Standing::Staff,
        Listed::Absent => Standing::Left,
        Listed::Learner | Listed::Unknown => Standing::Student,
    };
    if member != *before {
        members::save(conn, &member)?;
        effects::follow_member(conn, Some(before), &member, now)?;
    }
    Ok(())
}

pub fn request_roster(conn: &mut Conn, course: &Course, now: Time) -> Result<()> {
    if course.roster_url.is_some() {
        jobs::request(conn, Task::ReadRoster(course.id), now)?;
    }
    Ok(())
}

pub fn is_reading_roster(conn: &mut Conn, course: &Course) -> Result<bool> {
    Ok(jobs::find(conn, Task::ReadRoster(course.id))?.is_some())
}

/// Records part of a roster.
pub fn list(conn: &mut Conn, course: CourseId, people: &[Person], now: Time) -> Result<()> {
    courses::lock(conn, course)?;
    let erased = erasures::from_whole_course(conn, course)?;
    for person in people {
        let listed_as = match person.role {
            Some(lti::Role::Instructor) => Listed::Instructor,
            Some(lti::Role::Learner) => Listed::Learner,
            None => continue,
        };
        let before = find_or_add(conn, course, &person.subject, now)?;
        update(conn, &before, Member { listed_as, ..described(&before, person, &erased) }, now)?;
    }
    Ok(())
}

/// Marks those whom a whole roster, requested at `asked_at`, did not name.
pub fn unlist_others(conn: &mut Conn, course: CourseId, listed: &HashSet<String>, asked_at: Time) -> Result<()> {
    courses::lock(conn, course)?;
    for member in members::of_course(conn, course)? {
        let just_arrived = member.launched_at.is_some_and(|launch| launch >= asked_at);
        // A site admin can launch without ever being enrolled.
        let visiting_staff = member.launched_as_staff && member.listed_as == Listed::Unknown;
        if !listed.contains(&member.subject) && !just_arrived && !visiting_staff {
            update(conn, &member, Member { listed_as: Listed::Absent, ..member.clone() }, asked_at)?;
        }
    }
    Ok(())
}

pub fn note_roster_attempt(conn: &mut Conn, course: CourseId, error: Option<StoredPhrase>, now: Time) -> Result<()> {
    let course = courses::lock(conn, course)?;
    Ok(courses::save(conn, &Course { roster_read_at: Some(now), roster_error: error, ..course })?)
}
