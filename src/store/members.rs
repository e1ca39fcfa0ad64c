//! People. Each row belongs to one course, so nothing known of someone crosses into another.

use diesel::prelude::*;

use super::db::load_among;
use super::db::natively;
use super::schema::{members, owners, participants};
use super::types::text_enum;
use super::{ActivityId, Conn, CourseId, MemberId, Result};
use crate::clock::Time;

text_enum! {
    /// What the last roster said.
    Listed {
        Unknown = "unknown",
        Learner = "learner",
        Instructor = "instructor",
        Absent = "absent",
    }
}

text_enum! {
    Standing {
        Student = "student",
        Left = "left",
        Staff = "staff",
    }
}

#[derive(Debug, Clone, PartialEq, Queryable, AsChangeset)]
#[diesel(table_name = members, treat_none_as_null = true)]
pub struct Member {
    pub id: MemberId,
    pub course_id: CourseId,
    pub subject: String,
    pub name: Option<String>,
    pub email: Option<String>,
    pub id_number: Option<String>,
    pub username: Option<String>,
    pub launched_at: Option<Time>,
    pub launched_as_staff: bool,
    pub listed_as: Listed,
    pub standing: Standing,
    /// As their last launch gave it.
    pub locale: String,
}

impl Member {
    /// It stands in for someone who was erased.
    pub fn is_erased(&self) -> bool {
        self.subject.starts_with(super::personal::ERASED)
    }

    /// What staff see. The platform may have withheld the name and the address.
    pub fn display_name(&self) -> String {
        self.name.clone().or_else(|| self.email.clone()).unwrap_or_else(|| format!("#{}", self.subject))
    }
}

pub fn find(conn: &mut Conn, course: CourseId, id: MemberId) -> Result<Option<Member>> {
    Ok(natively!(conn, members::table.find(id).filter(members::course_id.eq(course)).first(conn)).optional()?)
}

/// In whichever course, for the operator.
pub fn by_id(conn: &mut Conn, id: MemberId) -> Result<Option<Member>> {
    Ok(members::table.find(id).first(conn).optional()?)
}

/// The caller holds the course's lock.
pub fn add(conn: &mut Conn, course: CourseId, subject: &str) -> Result<Member> {
    let key = (members::course_id.eq(course), members::subject.eq(subject));
    let rest = (
        members::launched_as_staff.eq(false),
        members::listed_as.eq(Listed::Unknown),
        members::standing.eq(Standing::Student),
    );
    Ok(diesel::insert_into(members::table).values((key, rest)).get_result(conn)?)
}

pub fn save(conn: &mut Conn, member: &Member) -> Result<()> {
    diesel::update(members::table.find(member.id)).set(member).execute(conn)?;
    Ok(())
}

pub fn ids(conn: &mut Conn, course: CourseId) -> Result<Vec<MemberId>> {
    Ok(members::table.filter(members::course_id.eq(course)).select(members::id).order(members::id).load(conn)?)
}

pub fn among(conn: &mut Conn, course: CourseId, ids: &[MemberId]) -> Result<Vec<Member>> {
    let found: Vec<Member> = load_among!(conn, members::table, members::id, ids)?;
    Ok(found.into_iter().filter(|member| member.course_id == course).collect())
}

pub fn of_course(conn: &mut Conn, course: CourseId) -> Result<Vec<Member>> {
    Ok(members::table.filter(members::course_id.eq(course)).load(conn)?)
}

pub fn staff(conn: &mut Conn, course: CourseId) -> Result<Vec<Member>> {
    let staff = members::table.filter(members::course_id.eq(course)).filter(members::standing.eq(Standing::Staff));
    Ok(staff.order(members::id).load(conn)?)
}

/// The caller holds the activity's lock.
pub fn add_participant(conn: &mut Conn, activity: ActivityId, member: MemberId) -> Result<()> {
    let row = (participants::activity_id.eq(activity), participants::member_id.eq(member));
    diesel::insert_into(participants::table).values(row).execute(conn)?;
    Ok(())
}

pub fn is_participant(conn: &mut Conn, activity: ActivityId, member: MemberId) -> Result<bool> {
    Ok(participants::table.find((activity, member)).count().get_result::<i64>(conn)? > 0)
}

/// Those of `members` who have opened the activity.
pub fn participants(conn: &mut Conn, activity: ActivityId, members: &[MemberId]) -> Result<Vec<MemberId>> {
    let theirs = participants::activity_id.eq(activity).and(participants::member_id.eq_any(members));
    Ok(participants::table.filter(theirs).select(participants::member_id).load(conn)?)
}

/// Whoever set the activity up, and those named since.
pub fn owners(conn: &mut Conn, activity: ActivityId) -> Result<Vec<MemberId>> {
    Ok(owners::table.filter(owners::activity_id.eq(activity)).select(owners::member_id).load(conn)?)
}

pub fn set_owner(conn: &mut Conn, activity: ActivityId, member: MemberId, owner: bool) -> Result<()> {
    diesel::delete(owners::table.find((activity, member))).execute(conn)?;
    if owner {
        let row = (owners::activity_id.eq(activity), owners::member_id.eq(member));
        diesel::insert_into(owners::table).values(row).execute(conn)?;
    }
    Ok(())
}

pub fn by_subject(conn: &mut Conn, course: CourseId, subject: &str) -> Result<Option<Member>> {
    Ok(members::table.filter(members::course_id.eq(course).and(members::subject.eq(subject))).first(conn).optional()?)
}

/// Fails if anything still refers to them.
pub fn remove(conn: &mut Conn, member: &Member) -> Result<()> {
    diesel::delete(members::table.find(member.id)).execute(conn)?;
    Ok(())
}
