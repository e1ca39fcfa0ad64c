//! The class's grades as a spreadsheet.

use crate::course::class_list::{self, Graded};
use crate::course::grading::Status;
use crate::files::{Cell, Sheet};
use crate::store::Conn;
use crate::web::Error;
use crate::web::visit::{Reply, Visit};

pub fn csv(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    // Without the byte order mark, Excel misreads accented names.
    let bytes = ["\u{feff}".as_bytes(), &sheet(conn, visit)?.to_csv().map_err(anyhow::Error::from)?].concat();
    Ok(Reply::Download { name: "grades.csv", media_type: "text/csv; charset=utf-8", bytes })
}

fn sheet(conn: &mut Conn, visit: &Visit) -> Result<Sheet, Error> {
    let assignment = visit.assignment()?;
    let (run, labels) = (Status::load(conn, assignment)?.finished, &assignment.rubric.labels);
    let fixed = [
        "Name",
        "Email address",
        "Moodle user id",
        "Proposed grade",
        "Released grade",
        "Out of",
        "Basis",
        "Peers' mean",
        "Reviews received",
        "Reviews given",
    ];
    let row = |Graded { student, proposal, released }| {
        let outcome = proposal.outcome.as_ref();
        let basis = match (outcome, student.answer) {
            (Some(outcome), _) => {
                if outcome.by_teacher {
                    "teacher"
                } else {
                    "reviews"
                }
            }
            (None, Some(_)) => "not graded yet",
            (None, None) => {
                if student.has_left() {
                    "left the course"
                } else {
                    "no answer"
                }
            }
        };
        let mut cells: Vec<Cell> = vec![
            student.name.as_str().into(),
            student.member.email.as_deref().unwrap_or_default().into(),
            student.member.subject.as_str().into(),
            outcome.map(|outcome| outcome.points).into(),
            released.map(|grade| grade.points).into(),
            Cell::Number(assignment.rubric.overall.scale.range().1),
            basis.into(),
            outcome.and_then(|outcome| outcome.mean()).into(),
            Cell::Number(student.reviews_received as f64),
            Cell::Number(student.reviews_given as f64),
        ];
        cells.extend(labels.iter().enumerate().map(|(i, label)| match outcome.and_then(|outcome| outcome.levels[i]) {
            Some(level) if !label.scale.is_numeric() => Cell::Text(label.scale.name(level)),
            level => level.into(),
        }));
        cells
    };
    let header = fixed.map(String::from).into_iter().chain(labels.iter().map(|label| label.name.clone())).collect();
    Ok(Sheet { header, rows: class_list::graded(conn, assignment, run.as_ref())?.into_iter().map(row).collect() })
}
