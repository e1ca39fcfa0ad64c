//! What holds for one student and not for the class.

use diesel::prelude::*;

use super::journal;
use super::schema::cases;
use super::{ActivityId, Conn, MemberId, Result};
use crate::clock::Time;

#[derive(Debug, Clone, PartialEq, Queryable, Insertable)]
#[diesel(table_name = cases, treat_none_as_default_value = false)]
pub struct Case {
    pub activity_id: ActivityId,
    pub member_id: MemberId,
    pub answers_due: Option<Time>,
    pub reviews_due: Option<Time>,
    pub excused: bool,
    /// The late penalty does not apply.
    pub waived: bool,
    pub missed_reviewing: bool,
    /// Points added to the answer's grade, and the reason that the student reads.
    pub adjustment: f64,
    pub reason: String,
    pub team: String,
    pub team_code: String,
}

impl Case {
    pub fn usual(activity_id: ActivityId, member_id: MemberId) -> Self {
        let [reason, team, team_code] = Default::default();
        let (answers_due, reviews_due, excused, waived) = (None, None, false, false);
        Self {
            activity_id,
            member_id,
            answers_due,
            reviews_due,
            excused,
            waived,
            missed_reviewing: false,
            adjustment: 0.0,
            reason,
            team,
            team_code,
        }
    }
}

pub fn get(conn: &mut Conn, activity: ActivityId, member: MemberId) -> Result<Case> {
    Ok(cases::table.find((activity, member)).first(conn).optional()?.unwrap_or(Case::usual(activity, member)))
}

pub fn save(conn: &mut Conn, case: &Case) -> Result<()> {
    // A team shares its extension.
    let teams = [get(conn, case.activity_id, case.member_id)?.team, case.team.clone()];
    let mates = of_teams(conn, case.activity_id, teams.iter())?.into_iter().map(|mate| mate.member_id);
    journal::note(conn, case.activity_id, &mates.chain([case.member_id]).collect::<Vec<_>>())?;
    diesel::delete(cases::table.find((case.activity_id, case.member_id))).execute(conn)?;
    diesel::insert_into(cases::table).values(case).execute(conn)?;
    Ok(())
}

pub fn of_activity(conn: &mut Conn, activity: ActivityId) -> Result<Vec<Case>> {
    Ok(cases::table.filter(cases::activity_id.eq(activity)).load(conn)?)
}

/// Nobody for the empty name.
pub fn of_team(conn: &mut Conn, activity: ActivityId, team: &str) -> Result<Vec<Case>> {
    if team.is_empty() {
        return Ok(Vec::new());
    }
    Ok(cases::table
        .filter(cases::activity_id.eq(activity).and(cases::team.eq(team)))
        .order(cases::member_id)
        .load(conn)?)
}

pub fn of_teams<'a>(
    conn: &mut Conn,
    activity: ActivityId,
    teams: impl Iterator<Item = &'a String>,
) -> Result<Vec<Case>> {
    let teams: Vec<&String> = teams.filter(|team| !team.is_empty()).collect();
    // A condition that no index takes keeps SQLite from reading every case of the activity.
    let rows = cases::table.filter(cases::team.eq_any(teams).and((cases::activity_id + 0).eq(activity)));
    Ok(rows.load(conn)?)
}

pub fn among(conn: &mut Conn, activity: ActivityId, members: &[MemberId]) -> Result<Vec<Case>> {
    Ok(cases::table.filter(cases::activity_id.eq(activity).and(cases::member_id.eq_any(members))).load(conn)?)
}

pub fn team_with_code(conn: &mut Conn, activity: ActivityId, code: &str) -> Result<Option<String>> {
    let holders = cases::table.filter(cases::activity_id.eq(activity).and(cases::team_code.eq(code)));
    Ok(holders.filter(cases::team_code.ne("")).select(cases::team).first(conn).optional()?)
}

pub fn any_team(conn: &mut Conn, activity: ActivityId) -> Result<bool> {
    let members = cases::table.filter(cases::activity_id.eq(activity).and(cases::team.gt("")));
    Ok(members.select(cases::member_id).first::<MemberId>(conn).optional()?.is_some())
}

pub fn any_due_after(conn: &mut Conn, activity: ActivityId, time: Time) -> Result<bool> {
    let extended = cases::table.filter(cases::activity_id.eq(activity).and(cases::answers_due.gt(time)));
    Ok(extended.select(cases::member_id).first::<MemberId>(conn).optional()?.is_some())
}
