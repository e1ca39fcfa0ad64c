//! The class's grades as a spreadsheet.

use super::results::habit_name;
use crate::course::class_list::BATCH;
use crate::course::class_list::Student;
use crate::course::graded::Graded;
use crate::course::outcome::Source;
use crate::course::roll;
use crate::course::{Assignment, Setup};
use crate::files::{Cell, Sheet};
use crate::language::{Language, Phrase, say};
use crate::store::Conn;
use crate::web::Error;
use crate::web::visit::{Reply, Visit};

type Column = (Phrase, fn(&Graded, &Assignment, Language) -> Cell);

const COLUMNS: [Column; 18] = [
    (say("name"), |row, _, _| row.student.name.as_str().into()),
    (say("email-address"), |row, _, _| row.student.member.email.as_deref().unwrap_or_default().into()),
    (say("moodle-user-id"), |row, _, _| row.student.member.subject.as_str().into()),
    (say("proposed-grade"), |row, assignment, _| row.points(assignment).into()),
    (say("released-grade"), |row, _, _| row.student.released.as_ref().map(|grade| grade.points).into()),
    (say("out-of"), |_, assignment, _| Cell::Number(assignment.rubric.overall.scale.range().1)),
    (say("basis"), |row, _, language| said(basis(row), language)),
    (say("peers-mean"), |row, _, _| rounded(row.proposal.outcome.as_ref().and_then(|outcome| outcome.mean()))),
    (say("likely-from"), |row, _, _| rounded(row.proposal.estimate.map(|estimate| estimate.low))),
    (say("likely-to"), |row, _, _| rounded(row.proposal.estimate.map(|estimate| estimate.high))),
    (say("to-look-at"), |row, _, language| {
        said(row.proposal.concern.map(|concern| concern.describe()).unwrap_or_default(), language)
    }),
    (say("reviews-received"), |row, _, _| Cell::Number(row.student.reviews_received as f64)),
    (say("reviews-given"), |row, _, _| Cell::Number(row.student.reviews_given as f64)),
    (say("reviewers-bias-of-scale"), |row, _, _| {
        rounded(row.reviewer.filter(|it| it.reviews > 0).map(|it| 100.0 * it.bias))
    }),
    (say("reviewers-reliability"), |row, _, _| {
        rounded(row.reviewer.filter(|it| it.reviews > 0).map(|it| it.reliability))
    }),
    (say("reviewers-pattern"), |row, _, language| {
        said(row.reviewer.map(|reviewer| habit_name(reviewer.habit)).unwrap_or_default(), language)
    }),
    (say("proposed-grade-for-reviewing"), |row, _, _| row.reviewing.as_ref().map(|grade| grade.points).into()),
    (say("released-grade-for-reviewing"), |row, _, _| {
        row.student.released_reviewing.as_ref().map(|grade| grade.points).into()
    }),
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
    let (roll, labels) = (visit.roll(conn)?, &assignment.rubric.labels);
    let cells = |row: Graded| {
        let levels = labels.iter().enumerate().map(|(i, label)| {
            match row.proposal.outcome.as_ref().and_then(|outcome| outcome.levels[i]) {
                Some(level) if !label.scale.is_numeric() => said(label.scale.name(level), visit.language),
                level => level.into(),
            }
        });
        COLUMNS
            .iter()
            .map(|(_, cell)| cell(&row, assignment, visit.language))
            .chain(levels)
            .chain([remarks(&row.student, visit.language)])
            .collect()
    };
    let header = COLUMNS
        .iter()
        .map(|(name, _)| visit.language.text(name))
        .chain(labels.iter().map(|label| label.name.clone()))
        .chain([visit.language.text(say("remarks"))])
        .collect();
    let mut rows = Vec::new();
    for batch in roll.lines.chunks(BATCH) {
        rows.extend(roll.class.graded(conn, &roll::ids(batch))?.into_iter().map(cells));
    }
    Ok(Sheet { header, rows })
}

fn basis(row: &Graded) -> Phrase {
    match row.proposal.source() {
        Some(Source::Teacher) => say("basis-teacher"),
        Some(Source::Reviews) => say("basis-reviews"),
        Some(Source::Text) => say("text-only"),
        None if row.student.case.excused => say("remark-excused"),
        None if row.student.answer.is_some() => say("not-graded-yet-inline"),
        None if row.student.has_left() => say("left-the-course-inline"),
        None => say("no-answer-inline"),
    }
}

/// What sets this student's grade apart, or why they have none.
pub fn remarks(student: &Student, language: Language) -> Cell {
    let (case, terms) = (&student.case, &student.terms);
    let all = [
        (student.has_left(), say("left-the-course-inline")),
        (case.excused, say("remark-excused")),
        (student.answer.is_none(), say("no-answer-inline")),
        (!case.team.is_empty(), say("team-team").with("team", &case.team)),
        (student.extension.is_some(), say("remark-extension")),
        (student.is_late(), say("days-late-days-late").with("days_late", terms.days_late)),
        (terms.penalty > 0, say("penalty-penalty").with("penalty", terms.penalty)),
        (
            terms.adjustment != 0.0,
            say("adjusted-by-points-reason")
                .with("points", format!("{:+}", terms.adjustment))
                .with("reason", &terms.reason),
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
