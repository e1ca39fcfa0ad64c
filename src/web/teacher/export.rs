//! The class's grades as a spreadsheet.

use super::results::habit_name;
use crate::course::class_list::{self, Graded, Student};
use crate::course::grading::Status;
use crate::course::outcome::Source;
use crate::course::{Assignment, Setup};
use crate::files::{Cell, Sheet};
use crate::store::Conn;
use crate::web::Error;
use crate::web::visit::{Reply, Visit};

type Column = (&'static str, fn(&Graded, &Assignment) -> Cell);

const COLUMNS: [Column; 18] = [
    ("Name", |row, _| row.student.name.as_str().into()),
    ("Email address", |row, _| row.student.member.email.as_deref().unwrap_or_default().into()),
    ("Moodle user id", |row, _| row.student.member.subject.as_str().into()),
    ("Proposed grade", |row, assignment| row.points(assignment).into()),
    ("Released grade", |row, _| row.released.as_ref().map(|grade| grade.points).into()),
    ("Out of", |_, assignment| Cell::Number(assignment.rubric.overall.scale.range().1)),
    ("Basis", |row, _| basis(row).into()),
    ("Peers' mean", |row, _| rounded(row.proposal.outcome.as_ref().and_then(|outcome| outcome.mean()))),
    ("Likely from", |row, _| rounded(row.proposal.estimate.map(|estimate| estimate.low))),
    ("Likely to", |row, _| rounded(row.proposal.estimate.map(|estimate| estimate.high))),
    ("To look at", |row, _| row.proposal.concern.map_or("", |concern| concern.describe()).into()),
    ("Reviews received", |row, _| Cell::Number(row.student.reviews_received as f64)),
    ("Reviews given", |row, _| Cell::Number(row.student.reviews_given as f64)),
    ("Reviewer's bias, % of scale", |row, _| {
        rounded(row.reviewer.filter(|it| it.reviews > 0).map(|it| 100.0 * it.bias))
    }),
    ("Reviewer's reliability", |row, _| rounded(row.reviewer.filter(|it| it.reviews > 0).map(|it| it.reliability))),
    ("Reviewer's pattern", |row, _| row.reviewer.map_or("", |reviewer| habit_name(reviewer.habit)).into()),
    ("Proposed grade for reviewing", |row, _| row.reviewing.as_ref().map(|grade| grade.points).into()),
    ("Released grade for reviewing", |row, _| row.released_reviewing.as_ref().map(|grade| grade.points).into()),
];

pub fn csv(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    as_csv("grades.csv", &sheet(conn, visit)?)
}

pub fn as_csv(name: &str, sheet: &Sheet) -> Result<Reply, Error> {
    // Without the byte order mark, Excel misreads accented names.
    let bytes = ["\u{feff}".as_bytes(), &sheet.to_csv()?].concat();
    Ok(Reply::Download { name: name.to_owned(), media_type: "text/csv; charset=utf-8", bytes })
}

pub fn xlsx(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let media_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
    Ok(Reply::Download { name: "grades.xlsx".to_owned(), media_type, bytes: sheet(conn, visit)?.to_xlsx()? })
}

fn sheet(conn: &mut Conn, visit: &Visit) -> Result<Sheet, Error> {
    let assignment = match visit.setup()? {
        Setup::Peer(assignment) => assignment,
        Setup::Quiz(quiz) => return crate::web::quiz::grades::sheet(conn, visit, quiz),
    };
    let (status, labels) = (Status::load(conn, assignment)?, &assignment.rubric.labels);
    let cells = |row: Graded| {
        let levels = labels.iter().enumerate().map(|(i, label)| {
            match row.proposal.outcome.as_ref().and_then(|outcome| outcome.levels[i]) {
                Some(level) if !label.scale.is_numeric() => Cell::Text(label.scale.name(level)),
                level => level.into(),
            }
        });
        COLUMNS.iter().map(|(_, cell)| cell(&row, assignment)).chain(levels).chain([remarks(&row.student)]).collect()
    };
    let header = COLUMNS
        .iter()
        .map(|(name, _)| name.to_string())
        .chain(labels.iter().map(|label| label.name.clone()))
        .chain(["Remarks".to_owned()])
        .collect();
    Ok(Sheet { header, rows: class_list::graded(conn, assignment, &status)?.into_iter().map(cells).collect() })
}

fn basis(row: &Graded) -> &'static str {
    match row.proposal.source() {
        Some(Source::Teacher) => "teacher",
        Some(Source::Reviews) => "reviews",
        Some(Source::Text) => "text only",
        None if row.student.case.excused => "excused",
        None if row.student.answer.is_some() => "not graded yet",
        None if row.student.has_left() => "left the course",
        None => "no answer",
    }
}

/// What sets this student's grade apart, or why they have none.
pub fn remarks(student: &Student) -> Cell {
    let (case, terms) = (&student.case, &student.terms);
    let all = [
        (student.has_left(), "left the course".to_owned()),
        (case.excused, "excused".to_owned()),
        (student.answer.is_none(), "no answer".to_owned()),
        (!case.team.is_empty(), format!("team: {}", case.team)),
        (student.extension.is_some(), "extension".to_owned()),
        (student.is_late(), format!("days late: {}", terms.days_late)),
        (terms.penalty > 0, format!("penalty: {}%", terms.penalty)),
        (terms.adjustment != 0.0, format!("adjusted by {:+}: {}", terms.adjustment, terms.reason)),
    ];
    Cell::Text(all.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect::<Vec<_>>().join("; "))
}

fn rounded(value: Option<f64>) -> Cell {
    value.map(|value| (value * 100.0).round() / 100.0 + 0.0).into()
}
