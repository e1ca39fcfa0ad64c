//! Running grading, and the grades that it proposes.

use std::collections::HashMap;

use askama::Template;
use clap::ValueEnum;

use crate::course::class_list::{self, Graded};
use crate::course::grading::{self, Status};
use crate::course::outcome::Source;
use crate::course::{Assignment, Phase, checks, number};
use crate::language::{Phrase, Wording, say};
use crate::peer::{CHECKS, Method};
use crate::store::{AnswerId, Conn, workshops};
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
    /// A connected Workshop's own grades, in percent.
    theirs: HashMap<AnswerId, f64>,
    awaits_release: bool,
    listing: Listing<Graded>,
}

impl Page<'_> {
    /// On this activity's scale.
    fn workshop_grade(&self, row: &Graded) -> Phrase {
        let (scale, percent) =
            (&self.assignment.rubric.overall.scale, row.student.answer.and_then(|answer| self.theirs.get(&answer.id)));
        percent.map_or("–".into_phrase(), |percent| scale.name(percent / 100.0 * scale.range().1))
    }
}

fn is_changed(row: &Graded, assignment: &Assignment) -> bool {
    row.released.as_ref().zip(row.points(assignment)).is_some_and(|(released, points)| released.points != points)
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let status = Status::load(conn, assignment)?;
    let mut rows = class_list::graded(conn, assignment, &status)?;
    rows.retain(|row| row.student.answer.is_some());
    rows.sort_by_key(|row| (row.proposal.outcome.is_some(), row.proposal.concern.is_none()));
    let awaits_release = status.current && rows.iter().any(|row| row.awaits_release(assignment));
    let filters: [Filter<Graded>; 5] = [
        ("ungraded", say("need-your-grade"), &|row| row.proposal.concern.is_some() && row.proposal.outcome.is_none()),
        ("doubt", say("worth-a-look"), &|row| row.proposal.concern.is_some() && row.proposal.outcome.is_some()),
        ("text", say("from-text-alone"), &|row| row.proposal.source() == Some(Source::Text)),
        ("teacher", say("graded-by-teacher"), &|row| row.proposal.source() == Some(Source::Teacher)),
        ("changed", say("changed-since-release"), &|row| is_changed(row, assignment)),
    ];
    let listing = Listing::new(rows, &visit.fields, |row| &row.student.name, &filters);
    visit.page(&Page {
        frame: Frame::new(visit, say("grades")),
        assignment,
        phase: assignment.phase(visit.actor.now),
        status,
        awaits_release,
        theirs: workshops::submissions(conn, assignment.id())?
            .iter()
            .filter_map(|it| Some((it.answer_id, it.overridden.or(it.grade)?)))
            .collect(),
        checks: checks::done(conn, assignment)?,
        listing,
    })
}

pub fn run(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let method = Method::from_str(visit.fields.text("method"), true).unwrap_or(assignment.settings.method);
    grading::start(conn, assignment, &visit.actor, method)?;
    visit.redirect("/grades")
}
