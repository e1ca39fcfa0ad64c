//! Whether each released grade has reached Moodle.

use std::collections::HashMap;

use askama::Template;

use crate::course::Setup;
use crate::course::class_list::{self, Student};
use crate::course::gradebook::{self, Ledger};
use crate::course::workshop::{Connection, Destination};
use crate::language::{Language, Wording, say};
use crate::lti::grades::Entry;
use crate::store::grades::{self, Grade, Kind, SyncState};
use crate::store::{Conn, GradeId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::listing::{Filter, Listing};
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/gradebook.html")]
struct Page<'a> {
    frame: Frame,
    setup: &'a Setup,
    in_workshop: bool,
    counts: Counts,
    listing: Listing<Row<'a>>,
}

/// One of a student's grades, or their lack of one.
struct Row<'a> {
    student: &'a Student,
    grade: Option<&'a Grade>,
}

#[derive(Default)]
pub struct Counts {
    pub released: usize,
    pub synced: usize,
    pub pending: usize,
    pub stuck: usize,
}

impl Counts {
    pub fn of(states: impl IntoIterator<Item = SyncState>) -> Self {
        let mut counts = Self::default();
        for state in states {
            counts.released += 1;
            match state {
                SyncState::Synced => counts.synced += 1,
                SyncState::Pending => counts.pending += 1,
                SyncState::Held | SyncState::Failed => counts.stuck += 1,
                SyncState::Kept => {}
            }
        }
        counts
    }
}

impl Row<'_> {
    fn state(&self) -> Option<SyncState> {
        self.grade.map(|grade| grade.sync_state)
    }

    fn is_stuck(&self) -> bool {
        matches!(self.state(), Some(SyncState::Held | SyncState::Failed))
    }
}

/// The feedback in Moodle, where it is not ours.
fn other_feedback<'a>(grade: &Grade, ledger: &'a Ledger) -> Option<&'a str> {
    let Some(Entry::Graded(seen)) = &ledger.seen else { return None };
    let ours = Language::ALL.map(|language| language.text(&grade.explanation));
    Some(seen.comment.as_str()).filter(|comment| !comment.is_empty() && !ours.contains(&seen.comment))
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (setup, class) = (visit.setup()?, class_list::enrolled(conn, &visit.activity, visit.setup()?.schedule())?);
    let released = grades::of_activity(conn, visit.activity.id)?;
    let released: HashMap<_, _> = released.iter().map(|grade| ((grade.member_id, grade.kind), grade)).collect();
    let mut rows = Vec::new();
    for student in &class {
        let grade = |kind| released.get(&(student.member.id, kind)).copied();
        rows.push(Row { student, grade: grade(Kind::Answer) });
        rows.extend(grade(Kind::Reviewing).map(|grade| Row { student, grade: Some(grade) }));
    }
    rows.sort_by_key(|row| !row.is_stuck());
    let filters: [Filter<Row>; 5] = [
        ("stuck", say("need-you"), &Row::is_stuck),
        ("pending", say("on-the-way"), &|row| row.state() == Some(SyncState::Pending)),
        ("synced", say("in-moodle"), &|row| row.state() == Some(SyncState::Synced)),
        ("kept", say("left-as-it-is"), &|row| row.state() == Some(SyncState::Kept)),
        ("none", say("no-grade-title"), &|row| row.grade.is_none()),
    ];
    let in_workshop =
        Connection::load(conn, visit.activity.id)?.is_some_and(|it| it.destination == Destination::Workshop);
    let counts = Counts::of(rows.iter().filter_map(Row::state));
    let listing = Listing::new(rows, &visit.fields, |row| &row.student.name, &filters);
    visit.page(&Page { frame: Frame::new(visit, say("gradebook")), setup, in_workshop, counts, listing })
}

pub fn retry(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    gradebook::retry(conn, &visit.actor, visit.fields.parse("grade").map(GradeId))?;
    visit.redirect("/gradebook")
}

pub fn settle(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let grade = GradeId(visit.fields.parse("grade").ok_or(Error::NoSuchPage)?);
    gradebook::settle(conn, &visit.actor, grade, visit.fields.text("seen"), visit.fields.text("choice") == "replace")?;
    visit.redirect("/gradebook")
}
