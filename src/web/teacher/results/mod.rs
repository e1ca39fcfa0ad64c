//! What a teacher can do with a class's results: whom to look at, which criteria were hard, and why each grade is as it is.

mod criteria;
pub mod more;

use askama::Template;

use crate::course::activity::Assignment;
use crate::course::grades::checks::Progress;
use crate::course::grades::proposal::Proposal;
use crate::course::grades::roll::{Line, Row};
use crate::course::peer_review::corrections;
use crate::course::peer_review::effort::Signs;
use crate::course::peer_review::outcome::GradedBy;
use crate::course::peer_review::runs::Runs;
use crate::language::{Phrase, say};
use crate::peer::{Habit, Method};
use crate::statistics::mean;
use crate::store::{Conn, MemberId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::listing::Listing;
use crate::web::visit::{Reply, Visit};

/// How many students each list of those to look at names.
const NAMED: usize = 5;

#[derive(Template)]
#[template(path = "teacher/results.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    runs: Runs,
    is_current: bool,
    checks: Progress,
    /// Of every student who has a grade.
    graded: usize,
    average: f64,
    answers: ToLookAt,
    reviewers: ToLookAt,
    criteria: Vec<criteria::Found<'a>>,
    listing: Listing<Proposal>,
}

struct ToLookAt {
    count: usize,
    first: Vec<Proposal>,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let proposals = visit.proposals(conn)?;
    let roll = &proposals.roll;
    let lines = || roll.lines.iter().filter(|line| line.answer.is_some() && !line.erased);
    let mut to_look_at = |wanted: fn(&Line) -> bool| -> Result<ToLookAt, Error> {
        let ids: Vec<MemberId> = lines().filter(|line| wanted(line)).map(|line| line.id).collect();
        Ok(ToLookAt { count: ids.len(), first: proposals.of(conn, &ids[..ids.len().min(NAMED)])? })
    };
    let answers = to_look_at(Line::has_concern)?;
    let reviewers = to_look_at(Line::has_odd_reviews)?;
    let grades = || lines().filter_map(|line| line.peer.as_ref()?.points);

    let moved = |row: &Row| row.peer.as_ref().and_then(|peer| Some((peer.mark? - peer.mean?).abs())).unwrap_or(0.0);
    let mut rows: Vec<Row> = roll.at(visit.actor.now).filter(|row| row.source().is_some() && !row.erased).collect();
    rows.sort_by_cached_key(|row| std::cmp::Reverse(moved(row).to_bits()));
    let listing = Listing::whole(rows, &visit.fields, |row| &row.name, &[]).at_page_of(10, &visit.fields);
    let shown = proposals.of(conn, &listing.ids())?;
    visit.page(&Page {
        frame: Frame::new(visit, say("results")),
        assignment,
        runs: Runs::load(conn, assignment)?,
        is_current: roll.run_is_current(conn)?,
        checks: Progress::load(conn, roll, visit.actor.now)?,
        graded: grades().count(),
        average: mean(grades()),
        answers,
        reviewers,
        criteria: roll.run().map(|run| criteria::found(&assignment.rubric, &run.report)).unwrap_or_default(),
        listing: listing.with(shown),
    })
}

impl Page<'_> {
    /// The largest reason why a student's grade is not the plain mean of their reviews.
    fn why(&self, row: &Proposal) -> Phrase {
        let Some(outcome) = &row.details.outcome else { return Phrase::NONE };
        let corrections = corrections::of(&self.assignment.rubric.overall.scale, outcome);
        let largest = corrections.iter().max_by(|a, b| a.size.abs().total_cmp(&b.size.abs()));
        let reason = match outcome.source {
            GradedBy::Teacher => say("why-teacher"),
            GradedBy::Text => say("why-text"),
            GradedBy::Reviews => largest.map_or(say("why-plain"), |correction| correction.for_teacher()),
        };
        let adjusted = row.student.adjustments.any().then_some(say("why-adjusted"));
        Phrase::join([reason].into_iter().chain(adjusted), " ")
    }
}

/// Beside a grade that includes reviewing, the peers' mean is out of less.
pub fn mean_heading(assignment: &Assignment) -> Phrase {
    let grading = &assignment.settings.grading;
    let out_of = say("peers-mean-out-of").with("most", grading.answer_out_of(&assignment.rubric));
    if grading.is_combined() { out_of } else { say("peers-mean") }
}

/// What is odd about a student's reviews. Empty if nothing is.
pub fn oddities(row: &Proposal) -> Phrase {
    let habit = row.record.reviewer.map(|reviewer| habit_name(reviewer.habit)).filter(|name| !name.is_empty());
    let habit = habit.map(|name| say("habit-these-reviews-count-for-less").with("habit", name));
    Phrase::join([Signs::of(&row.student).describe()].into_iter().chain(habit), " ")
}

pub fn habit_name(habit: Habit) -> Phrase {
    match habit {
        Habit::Ordinary => Phrase::NONE,
        Habit::Constant => say("same-marks-for-all"),
        Habit::Erratic => say("unrelated-to-others-marks"),
        Habit::Inverted => say("opposite-to-others-marks"),
    }
}
