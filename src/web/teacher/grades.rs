//! Running grading, and the grades that it proposes.

use askama::Template;
use clap::ValueEnum;

use crate::course::activity::Assignment;
use crate::course::grades::checks::Progress;
use crate::course::grades::proposal::Proposal;
use crate::course::grades::roll::{Line, Row};
use crate::course::peer_review::concern::Concern;
use crate::course::peer_review::outcome::GradedBy;
use crate::course::peer_review::runs::{self, Runs};
use crate::course::rules::Phase;
use crate::course::settings;
use crate::language::{Phrase, Wording, say};
use crate::peer::Method;
use crate::store::Conn;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::listing::{Filter, Listing};
use crate::web::visit::{Reply, Visit};

const METHODS: [(Method, &str, Phrase); 4] = [
    (Method::Calibrated, "calibrated", say("calibrated-corrects-for-reviewers")),
    (Method::Multitask, "multitask", say("multitask-method-summary")),
    (Method::Mean, "mean", say("mean-plain-average")),
    (Method::Median, "median", say("median-middle-mark")),
];

#[derive(Template)]
#[template(path = "teacher/grades.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    phase: Phase,
    runs: Runs,
    /// The run in use has read every answer, review and teacher's grade as it is now.
    is_current: bool,
    checks: Progress,
    /// A connected Workshop has grades of its own.
    compared: bool,
    awaits_release: bool,
    unsupported: usize,
    listing: Listing<Proposal>,
}

impl Page<'_> {
    /// On this activity's scale.
    fn workshop_grade(&self, row: &Proposal) -> Phrase {
        let most = self.assignment.rubric.overall.scale.range().max;
        let percent = row.details.in_workshop;
        percent.map_or("–".into_phrase(), |percent| self.assignment.show(percent / 100.0 * most))
    }
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let proposals = visit.proposals(conn)?;
    let roll = &proposals.roll;
    let is_released = roll.setup.is_released();
    let mut rows: Vec<Row> = roll.at(visit.actor.now).filter(|row| row.answer.is_some() && !row.erased).collect();
    rows.sort_by_key(|row| (row.status.still_writing, row.source().is_some(), !row.has_concern()));
    let filters: [Filter<Row>; 7] = [
        ("ungraded", say("need-your-grade"), &|row| {
            row.has_concern() && row.source().is_none() && !row.status.still_writing
        }),
        ("doubt", say("worth-a-look"), &|row| row.has_concern() && row.source().is_some()),
        ("copies", say("repeat-another-answer"), &|row| {
            row.peer.iter().any(|it| it.concerns.contains(&Concern::Copied))
        }),
        ("effort", say("wrote-odd-reviews"), &|row| row.has_odd_reviews()),
        ("text", say("from-text-alone"), &|row| row.source() == Some(GradedBy::Text)),
        ("teacher", say("graded-by-teacher"), &|row| row.source() == Some(GradedBy::Teacher)),
        ("changed", say("changed-since-release"), &|row| is_released && proposals.offers(row).any_new()),
    ];
    let listing = Listing::new(rows, &visit.fields, |row| &row.name, &filters);
    let shown = proposals.of(conn, &listing.ids())?;
    let is_current = roll.run_is_current(conn)?;
    visit.page(&Page {
        frame: Frame::new(visit, say("grades")),
        assignment,
        phase: roll.setup.phase(visit.actor.now),
        runs: Runs::load(conn, assignment)?,
        is_current,
        awaits_release: (is_current || is_released) && proposals.await_release(),
        unsupported: roll.count(Line::is_unsupported),
        compared: roll.lines.iter().flat_map(|line| &line.peer).any(|peer| peer.in_workshop),
        checks: Progress::load(conn, roll, visit.actor.now)?,
        listing: listing.with(shown),
    })
}

pub fn run(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let method = Method::from_str(visit.fields.text("method"), true).unwrap_or(assignment.settings.method);
    settings::choose_method(conn, assignment, &visit.actor, method)?;
    runs::start(conn, assignment, &visit.actor, method)?;
    visit.redirect("/grades")
}
