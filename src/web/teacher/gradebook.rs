//! Whether each released grade has reached Moodle.

use askama::Template;

use crate::course::class_list::{self, Student};
use crate::course::gradebook::{self, Ledger};
use crate::course::{self, Assignment};
use crate::lti::grades::Entry;
use crate::store::grades::{Grade, SyncState};
use crate::store::{Conn, MemberId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::listing::{Filter, Listing};
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/gradebook.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    counts: Counts,
    listing: Listing<Row>,
}

struct Row {
    student: Student,
    sent: Option<(Grade, Ledger)>,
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

impl Row {
    fn state(&self) -> Option<SyncState> {
        self.sent.as_ref().map(|(grade, _)| grade.sync_state)
    }

    fn is_stuck(&self) -> bool {
        matches!(self.state(), Some(SyncState::Held | SyncState::Failed))
    }

    /// The feedback in Moodle, where it is not ours.
    fn other_feedback(&self) -> Option<&str> {
        let (grade, Ledger { seen: Some(Entry::Graded(seen)), .. }) = self.sent.as_ref()? else { return None };
        Some(seen.comment.as_str()).filter(|comment| !comment.is_empty() && *comment != grade.explanation)
    }
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let row = |graded: class_list::Graded| {
        let sent = graded.released.map(|grade| Ledger::of(&grade).map(|ledger| (grade, ledger))).transpose()?;
        Ok(Row { student: graded.student, sent })
    };
    let mut rows =
        class_list::graded(conn, assignment, None)?.into_iter().map(row).collect::<course::Result<Vec<Row>>>()?;
    rows.sort_by_key(|row| !row.is_stuck());
    let filters: [Filter<Row>; 5] = [
        ("stuck", "Need you", &Row::is_stuck),
        ("pending", "On the way", &|row| row.state() == Some(SyncState::Pending)),
        ("synced", "In Moodle", &|row| row.state() == Some(SyncState::Synced)),
        ("kept", "Moodle's kept", &|row| row.state() == Some(SyncState::Kept)),
        ("none", "No grade", &|row| row.sent.is_none()),
    ];
    let counts = Counts::of(rows.iter().filter_map(Row::state));
    let listing = Listing::new(rows, &visit.fields, |row| &row.student.name, &filters);
    Reply::page(&Page { frame: Frame::new(visit, "Gradebook"), assignment, counts, listing })
}

pub fn retry(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    gradebook::retry(conn, &visit.actor, visit.fields.parse("member").map(MemberId))?;
    visit.redirect("/gradebook")
}

pub fn settle(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let member = MemberId(visit.fields.parse("member").ok_or(Error::NoSuchPage)?);
    gradebook::settle(conn, &visit.actor, member, visit.fields.text("seen"), visit.fields.text("choice") == "replace")?;
    visit.redirect("/gradebook")
}
