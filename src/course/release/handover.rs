//! What must hold in the Workshop before grades are released, so that no work counts twice or as a zero.

use std::collections::HashMap;

use crate::clock::MINUTE;
use crate::course::Result;
use crate::course::activity::log::Action;
use crate::course::activity::workshop::{Connection, Destination};
use crate::course::activity::{Actor, Assignment};
use crate::course::grades::award::{Offer, Offers};
use crate::course::grades::proposals::Proposals;
use crate::course::grades::roll::Row;
use crate::course::people::students;
use crate::course::rules::{Problems, number};
use crate::language::{Phrase, say};
use crate::moodle::EVALUATION;
use crate::store::workshops::{self, Submission};
use crate::store::{AnswerId, Conn, MemberId, activities};

/// A release goes by a reading of the Workshop that is no older than this.
const FRESH: i64 = 30 * MINUTE;

pub struct Handover {
    pub destination: Destination,
    pub from_backup: bool,
    pub reading: bool,
    /// Why nothing can be released now.
    pub obstacle: Option<Phrase>,
    /// The Workshop's own maxima, if they would count beside our column.
    pub counting: Option<(f64, f64)>,
    /// Whom the Workshop will give 0 when it closes.
    pub zeros: Vec<String>,
    /// Whom it will give its own average.
    pub averaged: Vec<String>,
    /// Those whose submission has been deleted from it.
    pub gone: Vec<String>,
    /// Why it could not be read this time, if the release can go by an earlier reading.
    pub unread: Option<Phrase>,
}

impl Handover {
    /// Nothing if no Workshop is connected.
    pub fn load(conn: &mut Conn, proposals: &Proposals) -> Result<Option<Self>> {
        let Some(assignment) = proposals.roll.setup.peer() else { return Ok(None) };
        let connection = Connection::load(conn, assignment.id())?;
        let Some((connection, workshop)) = connection.as_ref().and_then(|it| Some((it, it.workshop.as_ref()?))) else {
            return Ok(None);
        };
        let writes_back = connection.destination == Destination::Workshop;
        // Our own column needs nothing more from a Workshop that has been deleted or locked away since.
        let unread = connection.error.clone().filter(|_| !writes_back && connection.read_at.is_some());
        let obstacle = match () {
            _ if has_rival(conn, assignment, connection.module)? => {
                Some(say("another-peerloom-activity-course-released"))
            }
            _ if connection.reading.is_some() => Some(say("workshop-is-being-read")),
            _ if unread.is_some() => None,
            _ if connection.error.is_some() => {
                connection.error.as_ref().map(|why| say("workshop-could-not-be-read").with("why", why))
            }
            _ if !connection.from_backup && connection.read_at < Some(proposals.now - FRESH) => {
                Some(say("read-workshop-again-first"))
            }
            _ if !writes_back => None,
            _ if workshop.phase != EVALUATION => {
                Some(say("workshop-is-in-its-phase-name-phase").with("phase_name", workshop.phase_name()))
            }
            _ if workshop.maxima.0 <= 0.0 => Some(say("workshops-grade-for-submission-is-0")),
            _ if !assignment.rubric.gives_grade() => Some(say("workshop-needs-a-grade")),
            _ if assignment.settings.has_reviewing_column() => Some(say("grade-reviewing-needs-column-own")),
            _ => None,
        };
        let gets_none = |(row, offers): &(Row, Offers)| row.answer.is_some() && offers.answer == Offer::Nothing;
        let ungraded: Vec<MemberId> = proposals.releasable().filter(gets_none).map(|(row, _)| row.id).collect();
        let ungraded = students::among(conn, &proposals.roll.setup, &ungraded, proposals.now)?;
        let submissions: HashMap<AnswerId, Submission> =
            workshops::submissions(conn, assignment.id())?.into_iter().map(|it| (it.answer_id, it)).collect();
        let has_grade = |it: &Submission| it.calculated.or(it.overridden).is_some();
        let names = |wanted: &dyn Fn(&Submission) -> bool| {
            let chosen = ungraded
                .iter()
                .filter(|it| it.answer.and_then(|answer| submissions.get(&answer.id)).is_some_and(wanted));
            chosen.map(|student| student.name.clone()).collect()
        };
        Ok(Some(Self {
            destination: connection.destination,
            from_backup: connection.from_backup,
            reading: connection.reading.is_some(),
            obstacle,
            counting: Some(workshop.maxima)
                .filter(|maxima| !writes_back && (maxima.0 + maxima.1 > 0.0 || unread.is_some())),
            zeros: names(&|it| writes_back && !it.gone && !has_grade(it)),
            averaged: names(&|it| writes_back && !it.gone && has_grade(it)),
            gone: names(&|it| it.gone),
            unread,
        }))
    }

    /// `confirmed` is the teacher's word that the Workshop's columns are out of the course total.
    pub(super) fn confirm(
        &self,
        conn: &mut Conn,
        actor: &Actor,
        confirmed: bool,
        problems: &mut Problems,
    ) -> Result<()> {
        match (&self.obstacle, self.counting) {
            (Some(why), _) => _ = problems.not_now("", why.clone()),
            (None, Some(_)) if !confirmed => _ = problems.invalid("", say("set-workshops-two-grades-to-0")),
            (None, Some((submission, assessment))) => {
                let maxima = say("list").with("others", number(submission)).with("last", number(assessment));
                actor.log(conn, Action::ConfirmedColumns, None, maxima)?;
            }
            (None, None) => {}
        }
        Ok(())
    }
}

/// Whether another activity was the first to release grades for the same Workshop.
fn has_rival(conn: &mut Conn, assignment: &Assignment, module: i64) -> Result<bool> {
    for other in activities::of_course(conn, assignment.activity.course_id)? {
        let first = assignment.activity.released_at.is_none() && other.released_at.is_some() && !other.is_archived();
        if first && Connection::load(conn, other.id)?.is_some_and(|it| it.module == module) {
            return Ok(true);
        }
    }
    Ok(false)
}
