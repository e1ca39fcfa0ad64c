//! Running grading, and the grades that it proposes.

use std::collections::HashSet;

use askama::Template;
use clap::ValueEnum;

use crate::course::graded::Graded;
use crate::course::grading::{self, Status};
use crate::course::outcome::Source;
use crate::course::roll::Line;
use crate::course::{Assignment, Phase, checks, number};
use crate::language::{Phrase, Wording, say};
use crate::peer::{CHECKS, Method};
use crate::store::{Conn, MemberId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::listing::{Filter, Listing};
use crate::web::visit::{Reply, Visit};

const METHODS: [(Method, &str, Phrase); 4] = [
    (Method::Calibrated, "calibrated", say("calibrated-corrects-for-reviewers")),
    (Method::Multitask, "multitask", say("multitask-ranks-answers-how-reviewers")),
    (Method::Mean, "mean", say("mean-plain-average")),
    (Method::Median, "median", say("median-middle-mark")),
];

#[derive(Template)]
#[template(path = "teacher/grades.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    phase: Phase,
    status: Status,
    checks: usize,
    /// A connected Workshop has grades of its own.
    compared: bool,
    awaits_release: bool,
    /// Their extensions still let them change their answers.
    writing: HashSet<MemberId>,
    listing: Listing<Graded>,
}

impl Page<'_> {
    /// On this activity's scale.
    fn workshop_grade(&self, row: &Graded) -> Phrase {
        let (scale, percent) = (&self.assignment.rubric.overall.scale, row.proposal.in_workshop);
        percent.map_or("–".into_phrase(), |percent| scale.name(percent / 100.0 * scale.range().1))
    }
}

fn is_changed(row: &Graded, assignment: &Assignment) -> bool {
    row.student
        .released
        .as_ref()
        .zip(row.points(assignment))
        .is_some_and(|(released, points)| released.points != points)
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let status = Status::load(conn, assignment)?;
    let roll = visit.roll(conn)?;
    let mut lines: Vec<&Line> = roll.lines.iter().filter(|line| line.answer.is_some()).collect();
    let is_writing = |line: &Line| line.is_writing(&assignment.settings.schedule, visit.actor.now);
    lines.sort_by_key(|line| (is_writing(line), line.source().is_some(), !line.has_concern()));
    let writing = lines.iter().filter(|line| is_writing(line)).map(|line| line.id).collect();
    let awaits_release = status.current && roll.awaits_release(visit.actor.now);
    let filters: [Filter<&Line>; 5] = [
        ("ungraded", say("need-your-grade"), &|line| {
            line.has_concern() && line.source().is_none() && !is_writing(line)
        }),
        ("doubt", say("worth-a-look"), &|line| line.has_concern() && line.source().is_some()),
        ("text", say("from-text-alone"), &|line| line.source() == Some(Source::Text)),
        ("teacher", say("graded-by-teacher"), &|line| line.source() == Some(Source::Teacher)),
        ("changed", say("changed-since-release"), &|line| line.grade.as_ref().is_some_and(|grade| grade.changed)),
    ];
    let listing = Listing::new(lines, &visit.fields, |line| &line.name, &filters);
    let rows = roll.class.graded(conn, &listing.ids())?;
    visit.page(&Page {
        frame: Frame::new(visit, say("grades")),
        assignment,
        phase: assignment.phase(visit.actor.now),
        status,
        awaits_release,
        writing,
        compared: roll.lines.iter().flat_map(|line| &line.grade).any(|grade| grade.in_workshop),
        checks: checks::done(conn, assignment)?,
        listing: listing.with(rows),
    })
}

pub fn run(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let method = Method::from_str(visit.fields.text("method"), true).unwrap_or(assignment.settings.method);
    grading::start(conn, assignment, &visit.actor, method)?;
    visit.redirect("/grades")
}
