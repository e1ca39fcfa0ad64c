//! What is stored about each member of an activity, read through one view.

use diesel::prelude::*;

use super::answers::Answer;
use super::db::load_among;
use super::exceptions::Exceptions;
use super::schema::student_facts as view;
use super::{ActivityId, AnswerId, Conn, GroupId, MemberId, Result, TeamId};
use crate::clock::Time;

#[derive(Debug, Clone, Queryable)]
pub struct StudentRow {
    pub exceptions: Exceptions,
    pub team: Option<TeamId>,
    answer_id: Option<AnswerId>,
    revision: i64,
    handed_in_at: Time,
    pub group: GroupId,
    pub kept_extension: Option<Time>,
    pub unshared_extension: Option<Time>,
    /// When a teacher graded this version of the answer here.
    pub graded_at: Option<Time>,
    pub replaces_override: Option<f64>,
    pub overridden: Option<f64>,
    /// When the answer was first given to a reviewer.
    pub first_review_at: Option<Time>,
    pub reviewing_since: Option<Time>,
    /// They were once an author of another answer.
    pub has_moved: bool,
    pub released: bool,
    pub erased: bool,
}

impl StudentRow {
    pub fn id(&self) -> MemberId {
        self.exceptions.member_id
    }

    pub fn answer(&self) -> Option<Answer> {
        self.answer_id.map(|id| Answer { id, revision: self.revision, handed_in_at: self.handed_in_at })
    }
}

pub fn among(conn: &mut Conn, activity: ActivityId, members: &[MemberId]) -> Result<Vec<StudentRow>> {
    let exceptions = (
        view::activity_id,
        view::member_id,
        view::answers_due,
        view::reviews_due,
        view::excused_at,
        view::waived,
        view::joined_at,
        view::adjustment,
        view::adjustment_out_of,
        view::reason,
    );
    let rows = view::table.filter(view::activity_id.eq(activity)).select((
        exceptions,
        view::team_id,
        view::answer_id,
        view::revision,
        view::handed_in_at,
        view::group_id,
        view::kept_extension,
        view::unshared_extension,
        view::graded_at,
        view::replaces_override,
        view::overridden,
        view::first_review_at,
        view::reviewing_since,
        view::has_moved,
        view::released,
        view::erased,
    ));
    load_among!(conn, rows, view::member_id, members)
}
