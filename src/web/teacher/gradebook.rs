//! Whether each released grade has reached Moodle.

use askama::Template;

use crate::course::activity::Setup;
use crate::course::activity::workshop::{Connection, Destination};
use crate::course::grades::roll::{Line, Roll};
use crate::course::people::{Student, students};
use crate::course::release::gradebook::{self, Ledger};
use crate::language::{Language, Wording, say};
use crate::lti::grades::Entry;
use crate::store::grades::{Grade, Kind, SyncState};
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

/// The same, as the roll has it.
struct Place<'a> {
    line: &'a Line,
    kind: Kind,
    state: Option<SyncState>,
}

#[derive(Default)]
pub struct Counts {
    pub released: usize,
    pub synced: usize,
    pub pending: usize,
    pub stuck: usize,
}

impl Counts {
    pub fn of(roll: &Roll) -> Self {
        let mut counts = Self::default();
        for state in roll.lines.iter().flat_map(|line| line.sync_states()) {
            counts.released += 1;
            match state {
                SyncState::Synced => counts.synced += 1,
                SyncState::Pending => counts.pending += 1,
                SyncState::Held | SyncState::Failed => counts.stuck += 1,
                SyncState::Kept | SyncState::NoGrade => {}
            }
        }
        counts
    }
}

/// The feedback in Moodle, where it is not ours.
fn other_feedback<'a>(grade: &Grade, ledger: &'a Ledger) -> Option<&'a str> {
    let Some(Entry::Graded(seen)) = &ledger.seen else { return None };
    let ours = Language::ALL.map(|language| language.text(&grade.explanation));
    Some(seen.comment.as_str()).filter(|comment| !comment.is_empty() && !ours.contains(&seen.comment))
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let roll = visit.roll(conn)?;
    let mut places = Vec::new();
    for line in &roll.lines {
        places.extend(setup.scale().has_levels().then_some(Place {
            line,
            kind: Kind::Answer,
            state: line.answer_sync,
        }));
        places.extend(line.reviewing_sync.map(|state| Place { line, kind: Kind::Reviewing, state: Some(state) }));
    }
    let is_stuck = |place: &Place| place.state.is_some_and(SyncState::is_stuck);
    places.sort_by_key(|place| !is_stuck(place));
    let filters: [Filter<Place>; 5] = [
        ("stuck", say("need-you"), &is_stuck),
        ("pending", say("on-the-way"), &|place| place.state == Some(SyncState::Pending)),
        ("synced", say("in-moodle"), &|place| place.state == Some(SyncState::Synced)),
        ("kept", say("left-as-it-is"), &|place| place.state == Some(SyncState::Kept)),
        ("none", say("no-grade-title"), &|place| place.state.is_none()),
    ];
    let listing = Listing::new(places, &visit.fields, |place| &place.line.name, &filters);
    let students = students::among(
        conn,
        setup,
        &listing.rows.iter().map(|place| place.line.id).collect::<Vec<_>>(),
        visit.actor.now,
    )?;
    let row = |&Place { line, kind, .. }: &Place| {
        let student = students.iter().find(|student| student.member.id == line.id)?;
        Some(Row { student, grade: student.released(kind) })
    };
    let rows = listing.rows.iter().filter_map(row).collect();
    let counts = Counts::of(&roll);
    let listing = listing.with(rows);
    let in_workshop =
        Connection::load(conn, visit.activity.id)?.is_some_and(|it| it.destination == Destination::Workshop);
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
