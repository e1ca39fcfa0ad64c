//! The class's grades as a spreadsheet.

use super::results::{habit_name, mean_heading};
use crate::course::activity::{Assignment, Setup};
use crate::course::grades::proposal::Proposal;
use crate::course::grades::proposals::Proposals;
use crate::course::peer_review::effort::Signs;
use crate::course::peer_review::outcome::{GradedBy, PeerOutcome};
use crate::course::people::Student;
use crate::course::rules::{Criterion, Scale, rescale};
use crate::files::{Cell, Sheet};
use crate::language::{Language, Phrase, say};
use crate::store::Conn;
use crate::web::Error;

type Column = (Phrase, fn(&Proposal, &Assignment, Language) -> Cell);

const COLUMNS: [Column; 18] = [
    (say("name"), |row, _, _| row.student.name.as_str().into()),
    (say("email-address"), |row, _, _| row.student.member.email.as_deref().unwrap_or_default().into()),
    (say("moodle-user-id"), |row, _, _| row.student.member.subject.as_str().into()),
    (say("proposed-grade"), |row, assignment, language| {
        grade(assignment, row.answer.as_ref().map(|award| award.points), language)
    }),
    (say("released-grade"), |row, assignment, language| {
        grade(assignment, row.student.released_points(&assignment.scale()), language)
    }),
    (say("out-of"), |_, assignment, language| grade(assignment, Some(assignment.scale().range().max), language)),
    (say("basis"), |row, _, language| said(basis(row), language)),
    (say("peers-mean"), |row, assignment, language| {
        mark(assignment, row.details.outcome.as_ref().and_then(|outcome| outcome.mean()), language)
    }),
    (say("likely-from"), |row, assignment, language| {
        grade_for(row, assignment, row.details.estimate.map(|estimate| estimate.low), language)
    }),
    (say("likely-to"), |row, assignment, language| {
        grade_for(row, assignment, row.details.estimate.map(|estimate| estimate.high), language)
    }),
    (say("to-look-at"), |row, _, language| {
        said(Phrase::join(row.details.concerns.iter().map(|concern| concern.describe()), " "), language)
    }),
    (say("reviews-received"), |row, _, _| Cell::Number(row.details.reviews_received as f64)),
    (say("reviews-given"), |row, _, _| Cell::Number(row.student.status.reviews.done as f64)),
    (say("reviewers-bias-of-scale"), |row, _, _| {
        rounded(row.record.reviewer.filter(|it| it.reviews > 0).map(|it| 100.0 * it.bias))
    }),
    (say("reviewers-reliability"), |row, _, _| {
        rounded(row.record.reviewer.filter(|it| it.reviews > 0).map(|it| it.reliability))
    }),
    (say("reviewers-pattern"), |row, _, language| {
        said(row.record.reviewer.map(|reviewer| habit_name(reviewer.habit)).unwrap_or_default(), language)
    }),
    (say("proposed-grade-for-reviewing"), |row, _, _| row.record.grade.as_ref().map(|grade| grade.points).into()),
    (say("released-grade-for-reviewing"), |row, assignment, _| released_for_reviewing(&row.student, assignment).into()),
];

/// These follow the criteria and the remarks.
const LAST_COLUMNS: [Column; 2] = [
    (say("hasty-reviews"), |row, _, _| Cell::Number(Signs::of(&row.student).hasty as f64)),
    (say("repeated-comments"), |row, _, _| Cell::Number(Signs::of(&row.student).repeated as f64)),
];

/// `progress` is told the share of the class that has been read.
pub fn sheet(
    conn: &mut Conn,
    proposals: &Proposals,
    language: Language,
    progress: &dyn Fn(f64),
) -> Result<Sheet, Error> {
    let assignment = match &proposals.roll.setup {
        Setup::Peer(assignment) => assignment,
        Setup::Quiz(quiz) => return crate::web::quiz::grades::sheet(conn, proposals, quiz, language, progress),
    };
    let criteria = &assignment.rubric.criteria;
    let cells = |row: Proposal| {
        let level = |(i, criterion): (usize, &Criterion)| {
            on_scale(&criterion.scale, row.details.outcome.as_ref().and_then(|outcome| outcome.levels[i]), language)
        };
        let cell = |(_, cell): &Column| cell(&row, assignment, language);
        let levels = criteria.iter().enumerate().map(level);
        let remarks = remarks(&row.student, language);
        COLUMNS.iter().map(cell).chain(levels).chain([remarks]).chain(LAST_COLUMNS.iter().map(cell)).collect()
    };
    let name = |(name, _): &Column| {
        language.text(if *name == say("peers-mean") { mean_heading(assignment) } else { name.clone() })
    };
    let header = COLUMNS
        .iter()
        .map(name)
        .chain(criteria.iter().map(|criterion| criterion.name.clone()))
        .chain([language.text(say("remarks"))])
        .chain(LAST_COLUMNS.iter().map(name))
        .collect();
    Ok(Sheet { header, rows: proposals.map_all(conn, cells, progress)? })
}

fn on_scale(scale: &Scale, level: Option<f64>, language: Language) -> Cell {
    match level.filter(|_| scale.has_levels()) {
        Some(level) if !scale.is_numeric() => said(scale.name(level), language),
        level => level.into(),
    }
}

fn grade(assignment: &Assignment, points: Option<f64>, language: Language) -> Cell {
    on_scale(&assignment.scale(), points, language)
}

/// What a mark on the rubric is worth, rounded as grades are.
fn mark(assignment: &Assignment, mark: Option<f64>, language: Language) -> Cell {
    grade(assignment, mark.map(|mark| assignment.scale().settle(assignment.worth(mark))), language)
}

/// The grade that a mark on the rubric would give this student, with any part for reviewing.
fn grade_for(row: &Proposal, assignment: &Assignment, mark: Option<f64>, language: Language) -> Cell {
    let earned = |mark| match &row.details.outcome {
        Some(outcome) => outcome.earned_with(&assignment.rubric, mark),
        None => assignment.worth(mark),
    };
    grade(assignment, mark.map(|mark| assignment.scale().settle(earned(mark))), language)
}

/// In its own column or as a part of the one grade, on the present scale.
fn released_for_reviewing(student: &Student, assignment: &Assignment) -> Option<f64> {
    if let Some(grade) = &student.released_reviewing {
        return Some(rescale(grade.points, grade.out_of, assignment.reviewing_scale().range().max));
    }
    let whole = student.released.as_ref()?;
    let part = PeerOutcome::released(whole).ok()?.reviewing?;
    Some(rescale(part.points, whole.out_of, assignment.scale().range().max))
}

fn basis(row: &Proposal) -> Phrase {
    match row.details.outcome.as_ref().map(|outcome| outcome.source) {
        Some(GradedBy::Teacher) => say("basis-teacher"),
        Some(GradedBy::Reviews) => say("basis-reviews"),
        Some(GradedBy::Text) => say("text-only"),
        None if row.student.facts.excused => say("remark-excused"),
        None if row.student.answer.is_some() => say("not-graded-yet-inline"),
        None if row.student.facts.left => say("left-the-course-inline"),
        None => say("no-answer-inline"),
    }
}

/// What sets this student's grade apart, or why they have none.
pub fn remarks(student: &Student, language: Language) -> Cell {
    let adjustments = &student.adjustments;
    let all = [
        (student.facts.left, say("left-the-course-inline")),
        (student.facts.excused, say("remark-excused")),
        (student.answer.is_none(), say("no-answer-inline")),
        (student.team.is_some(), say("team-team").with("team", student.team.as_ref().map_or("", |team| &team.name))),
        (student.status.extended, say("remark-extension")),
        (student.status.days_late > 0, say("days-late-days-late").with("days_late", student.status.days_late)),
        (adjustments.penalty > 0, say("penalty-penalty").with("penalty", adjustments.penalty)),
        (
            adjustments.points != 0.0,
            say("adjusted-by-points-reason")
                .with("points", format!("{:+}", adjustments.points))
                .with("reason", &adjustments.reason),
        ),
    ];
    said(Phrase::join(all.into_iter().filter_map(|(holds, text)| holds.then_some(text)), "; "), language)
}

fn said(phrase: Phrase, language: Language) -> Cell {
    Cell::Text(language.text(phrase))
}

fn rounded(value: Option<f64>) -> Cell {
    value.map(|value| (value * 100.0).round() / 100.0 + 0.0).into()
}
