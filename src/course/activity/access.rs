//! Who someone is in an activity, and who owns it.

use std::cell::{RefCell, RefMut};

use super::log::Action;
use crate::clock::Time;
use crate::course::{Error, Result, not_now};
use crate::language::{Phrase, Wording, say};
use crate::store::activities::Activity;
use crate::store::audit::{self, Event};
use crate::store::courses::Course;
use crate::store::members::{self, Listed, Member, Standing};
use crate::store::{ActivityId, AnswerId, Conn, MemberId, StoredPhrase, answers};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Student,
    /// Staff who launched as a student, as Moodle's "Switch role" does. They see the preview and store nothing.
    Previewer,
    /// Staff who may read and grade answers.
    Marker,
    /// Staff who may also change settings and release grades.
    Owner,
}

/// Whom a change has touched. `effects::finish` works out all that follows from it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Affected {
    pub students: Vec<MemberId>,
    /// Their authors are affected too.
    pub answers: Vec<AnswerId>,
    pub everyone: bool,
    /// How many answers' texts came, changed or went.
    pub texts: i64,
}

/// Someone who is reading an activity, or making one change to it.
#[derive(Debug, Clone)]
pub struct Actor {
    pub activity: ActivityId,
    pub member: Member,
    pub role: Role,
    pub now: Time,
    affected: RefCell<Affected>,
}

impl Actor {
    pub fn new(activity: ActivityId, member: Member, role: Role, now: Time) -> Self {
        Self { activity, member, role, now, affected: RefCell::default() }
    }

    /// Works out the role anew for each request, so that a change in the roster takes effect in open sessions.
    pub fn identify(
        conn: &mut Conn,
        course: &Course,
        activity: &Activity,
        member: Option<Member>,
        as_staff: bool,
        now: Time,
    ) -> Result<Self> {
        let member = member.ok_or(Error::Forbidden(say("you-are-not-in-this-course")))?;
        let role = match (as_staff, member.standing) {
            _ if member.listed_as == Listed::Absent => {
                return Err(Error::Forbidden(say("you-are-no-longer-enrolled")));
            }
            (true, _) if is_owner(conn, course, activity, &member)? => Role::Owner,
            (true, _) => Role::Marker,
            (false, Standing::Staff) => Role::Previewer,
            (false, _) => Role::Student,
        };
        Ok(Self::new(activity.id, member, role, now))
    }

    /// Adds to the log, in the transaction of the change itself. Whoever a decision is about is affected by it.
    pub fn log(&self, conn: &mut Conn, action: Action, about: Option<MemberId>, detail: impl Wording) -> Result<()> {
        self.affects().students.extend(about);
        let event = Event {
            activity_id: self.activity,
            actor_id: self.member.id,
            action: StoredPhrase::new(action.phrase()),
            subject_id: about,
            detail: StoredPhrase::new(detail),
            created_at: self.now,
        };
        Ok(audit::add(conn, &event)?)
    }

    /// Logs a decision about each of an answer's authors.
    pub fn log_for_answer(&self, conn: &mut Conn, action: Action, answer: AnswerId, detail: Phrase) -> Result<()> {
        answers::authors(conn, answer)?.into_iter().try_for_each(|author| self.log(conn, action, Some(author), &detail))
    }

    /// For what the log does not say, such as a student's own work.
    pub fn affects(&self) -> RefMut<'_, Affected> {
        self.affected.borrow_mut()
    }
}

/// True until an attempt to read the roster, made since the member's launch, has ended.
pub fn awaits_roster(course: &Course, member: &Member) -> bool {
    member.listed_as == Listed::Unknown && course.roster_url.is_some() && course.roster_read_at < member.launched_at
}

/// Moodle launches non-editing teachers as Instructor. Only the roster, where they are Learners, tells them apart.
fn is_owner(conn: &mut Conn, course: &Course, activity: &Activity, member: &Member) -> Result<bool> {
    Ok(match member.listed_as {
        Listed::Instructor => true,
        listed if activity.settings.is_none() => listed == Listed::Unknown && !awaits_roster(course, member),
        _ => members::owners(conn, activity.id)?.contains(&member.id),
    })
}

pub struct Colleague {
    pub member: Member,
    pub owner: bool,
    /// Editing teachers are owners by their role in Moodle, which cannot be changed here.
    pub by_roster: bool,
}

pub fn colleagues(conn: &mut Conn, activity: &Activity) -> Result<Vec<Colleague>> {
    let named = members::owners(conn, activity.id)?;
    let colleague = |member: Member| {
        let by_roster = member.listed_as == Listed::Instructor;
        Colleague { owner: by_roster || named.contains(&member.id), by_roster, member }
    };
    let present =
        members::staff(conn, activity.course_id)?.into_iter().filter(|member| member.listed_as != Listed::Absent);
    Ok(present.map(colleague).collect())
}

pub fn set_owner(conn: &mut Conn, activity: &Activity, actor: &Actor, member: MemberId, owner: bool) -> Result<()> {
    if !colleagues(conn, activity)?.iter().any(|colleague| colleague.member.id == member) {
        return Err(Error::NotFound);
    } else if member == actor.member.id && !owner {
        return not_now(say("you-cannot-remove-yourself"));
    }
    members::set_owner(conn, activity.id, member, owner)?;
    actor.log(conn, if owner { Action::OwnerAdded } else { Action::OwnerRemoved }, Some(member), "")
}
