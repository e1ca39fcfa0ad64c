//! What must hold in the Workshop before grades are released, so that no work counts twice or as a zero.

use std::collections::HashMap;

use super::{Connection, Destination};
use crate::clock::{MINUTE, Time};
use crate::course::class_list::Student;
use crate::course::{Actor, Assignment, Result, invalid, not_now, number};
use crate::moodle::EVALUATION;
use crate::store::{AnswerId, Conn, workshops};

/// A release goes by a reading of the Workshop that is no older than this.
const FRESH: i64 = 30 * MINUTE;

pub struct Handover {
    pub destination: Destination,
    pub from_backup: bool,
    pub reading: bool,
    /// Why nothing can be released now.
    pub obstacle: Option<String>,
    /// The Workshop's own maxima, if they would count beside our column.
    pub counting: Option<(f64, f64)>,
    /// Whom the Workshop will give 0 when it closes.
    pub zeros: Vec<String>,
}

impl Handover {
    /// `ungraded` are those who get no grade from this release. Nothing if no Workshop is connected.
    pub fn load(conn: &mut Conn, assignment: &Assignment, ungraded: &[Student], now: Time) -> Result<Option<Self>> {
        let connection = Connection::load(conn, assignment.id())?;
        let Some((connection, workshop)) = connection.as_ref().and_then(|it| Some((it, it.workshop.as_ref()?))) else {
            return Ok(None);
        };
        let writes_back = connection.destination == Destination::Workshop;
        let obstacle = match () {
            _ if connection.reading.is_some() => Some("The Workshop is being read.".to_owned()),
            _ if connection.error.is_some() => connection.error.as_ref().map(|why| format!("The Workshop could not be read. {why}")),
            _ if !connection.from_backup && connection.read_at < Some(now - FRESH) => {
                Some("Read the Workshop again first, so that the release goes by its present state.".to_owned())
            }
            _ if !writes_back => None,
            _ if workshop.phase != EVALUATION => Some(format!(
                "The Workshop is in its {} phase, and takes grades only in grading evaluation. Switch it there, and read it again.",
                workshop.phase_name()
            )),
            _ if workshop.maxima.0 <= 0.0 => Some("The Workshop's grade for submission is 0, so it can hold no grade. Raise it, and read it again.".to_owned()),
            _ if assignment.settings.grade_reviewing => {
                Some("A grade for reviewing needs a column of its own, and the Workshop has its own grade for that. Turn it off under Settings.".to_owned())
            }
            _ => None,
        };
        let submissions = workshops::submissions(conn, assignment.id())?;
        let graded: HashMap<AnswerId, bool> =
            submissions.iter().map(|it| (it.answer_id, it.grade.or(it.overridden).is_some())).collect();
        let gets_zero = |student: &&Student| {
            writes_back && student.answer.is_some_and(|answer| graded.get(&answer.id) == Some(&false))
        };
        Ok(Some(Self {
            destination: connection.destination,
            from_backup: connection.from_backup,
            reading: connection.reading.is_some(),
            obstacle,
            counting: Some(workshop.maxima).filter(|maxima| !writes_back && maxima.0 + maxima.1 > 0.0),
            zeros: ungraded.iter().filter(gets_zero).map(|student| student.name.clone()).collect(),
        }))
    }

    /// `confirmed` is the teacher's word that the Workshop's columns are out of the course total.
    pub fn check(&self, conn: &mut Conn, actor: &Actor, confirmed: bool) -> Result<()> {
        match (&self.obstacle, self.counting) {
            (Some(why), _) => not_now(why),
            (None, Some(_)) if !confirmed => {
                invalid("Set the Workshop's two grades to 0, or confirm that they are out of the course total.")
            }
            (None, Some((submission, assessment))) => {
                let maxima = format!("{} and {}", number(submission), number(assessment));
                actor.record(conn, "confirmed that the Workshop's columns do not count", None, &maxima)
            }
            (None, None) => Ok(()),
        }
    }
}
