//! The class's grades as a spreadsheet.

use super::results::habit_name;
use crate::course::activity::{Assignment, Setup};
use crate::course::grades::proposal::Proposal;
use crate::course::peer_review::outcome::GradedBy;
use crate::course::people::Student;
use crate::course::people::students::BATCH;
use crate::files::{Cell, Sheet};
use crate::language::{Language, Phrase, say};
use crate::store::Conn;
use crate::web::Error;
use crate::web::visit::{Reply, Visit};

type Column = (Phrase, fn(&Proposal, &Assignment, Language) -> Cell);

const COLUMNS: [Column; 18] = [
    (say("name"), |row, _, _| row.student.name.as_str().into()),
    (say("email-address"), |row, _, _| row.student.member.email.as_deref().unwrap_or_default().into()),
    (say("moodle-user-id"), |row, _, _| row.student.member.subject.as_str().into()),
    (say("proposed-grade"), |row, _, _| row.answer.as_ref().map(|award| award.points).into()),
    (say("released-grade"), |row, _, _| row.student.released.as_ref().map(|grade| grade.points).into()),
    (say("out-of"), |_, assignment, _| Cell::Number(assignment.rubric.overall.scale.range().max)),
    (say("basis"), |row, _, language| said(basis(row), language)),
    (say("peers-mean"), |row, _, _| rounded(row.details.outcome.as_ref().and_then(|outcome| outcome.mean()))),
    (say("likely-from"), |row, _, _| rounded(row.details.estimate.map(|estimate| estimate.low))),
    (say("likely-to"), |row, _, _| rounded(row.details.estimate.map(|estimate| estimate.high))),
    (say("to-look-at"), |row, _, language| {
        said(row.details.concern.map(|concern| concern.describe()).unwrap_or_default(), language)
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
    let proposals = visit.proposals(conn)?;
    let labels = &assignment.rubric.labels;
    let cells = |row: Proposal| {
        let levels = labels.iter().enumerate().map(|(i, label)| {
            match row.details.outcome.as_ref().and_then(|outcome| outcome.levels[i]) {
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
    for batch in proposals.roll.lines.chunks(BATCH) {
        rows.extend(proposals.of(conn, &batch.iter().map(|line| line.id).collect::<Vec<_>>())?.into_iter().map(cells));
    }
    Ok(Sheet { header, rows })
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
