//! Teams and their members.

use diesel::prelude::*;

use super::db::load_among;
use super::schema::{team_members, teams};
use super::{ActivityId, Conn, MemberId, Result, TeamId};

#[derive(Debug, Clone, PartialEq, Queryable, Selectable)]
#[diesel(table_name = teams)]
pub struct Team {
    pub id: TeamId,
    pub name: String,
    /// Empty for a team that a teacher made, which nobody can join or leave by themselves.
    pub code: String,
}

pub fn add(conn: &mut Conn, activity: ActivityId, name: &str, code: &str) -> Result<Team> {
    let row = (teams::activity_id.eq(activity), teams::name.eq(name), teams::code.eq(code));
    let id = diesel::insert_into(teams::table).values(row).returning(teams::id).get_result(conn)?;
    Ok(Team { id, name: name.to_owned(), code: code.to_owned() })
}

/// By name.
pub fn of_activity(conn: &mut Conn, activity: ActivityId) -> Result<Vec<Team>> {
    Ok(teams::table.filter(teams::activity_id.eq(activity)).select(Team::as_select()).order(teams::name).load(conn)?)
}

pub fn any(conn: &mut Conn, activity: ActivityId) -> Result<bool> {
    let ids = teams::table.filter(teams::activity_id.eq(activity)).select(teams::id);
    Ok(ids.first::<TeamId>(conn).optional()?.is_some())
}

pub fn among(conn: &mut Conn, ids: &[TeamId]) -> Result<Vec<Team>> {
    load_among!(conn, teams::table.select(Team::as_select()), teams::id, ids)
}

pub fn members(conn: &mut Conn, teams: &[TeamId]) -> Result<Vec<MemberId>> {
    let rows = team_members::table.select(team_members::member_id).order(team_members::member_id);
    load_among!(conn, rows, team_members::team_id, teams)
}

/// Puts a member into that team, or into none. A team goes with its last member.
pub fn place(conn: &mut Conn, activity: ActivityId, member: MemberId, team: Option<TeamId>) -> Result<()> {
    let leave = diesel::delete(team_members::table.find((activity, member))).returning(team_members::team_id);
    let before: Option<TeamId> = leave.get_result(conn).optional()?;
    if let Some(team) = team {
        let key = (team_members::activity_id.eq(activity), team_members::member_id.eq(member));
        diesel::insert_into(team_members::table).values((key, team_members::team_id.eq(team))).execute(conn)?;
    }
    if let Some(before) = before
        && members(conn, &[before])?.is_empty()
    {
        diesel::delete(teams::table.find(before)).execute(conn)?;
    }
    Ok(())
}
