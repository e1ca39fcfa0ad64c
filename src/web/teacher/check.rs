//! "Grade these ten": one answer at a time, without its author's name or its peers' marks.

use askama::Template;

use crate::course::Assignment;
use crate::course::answers::Receipt;
use crate::course::checks::{self, Checks};
use crate::course::grading::Status;
use crate::course::marking::{self, Seen};
use crate::course::reviews::Rating;
use crate::language::say;
use crate::peer::{CHECKS, Method};
use crate::store::{AnswerId, Conn};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::rating_form::{self, RatingForm};
use crate::web::visit::{Refusal, Reply, Visit, refusal};

#[derive(Template)]
#[template(path = "teacher/check.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    status: Status,
    checks: Checks,
    /// Whether to offer an answer, and not the summary that follows the tenth.
    asking: bool,
    form: RatingForm,
}

impl Page<'_> {
    fn offer(&self) -> Option<&Receipt> {
        self.checks.next.as_ref().filter(|_| self.asking)
    }
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    render(conn, visit, None)
}

fn render(conn: &mut Conn, visit: &Visit, refused: Option<(AnswerId, Refusal, Rating)>) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let status = Status::load(conn, assignment)?;
    let roll = visit.roll(conn)?;
    let checks = checks::load(conn, assignment, &roll, refused.as_ref().map(|refused| refused.0), visit.actor.now)?;
    let (refusal, rating) = refused.map(|(_, refusal, rating)| (refusal, rating)).unzip();
    let page = Page {
        frame: Frame::new(visit, say("grades")).refused(refusal.as_ref()),
        assignment,
        status,
        asking: checks.done < CHECKS || visit.fields.has("more") || refusal.is_some(),
        checks,
        form: RatingForm::for_teacher(assignment, &rating.unwrap_or_else(|| Rating::blank(assignment)), say("skip")),
    };
    visit.form(&page, refusal.as_ref())
}

pub fn grade(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (assignment, id) = (visit.assignment()?, AnswerId(visit.id()?));
    let (rating, seen) = (
        rating_form::read(&visit.fields, assignment),
        Seen { revision: visit.fields.parse("revision").unwrap_or(0), grade: "" },
    );
    let Err(refusal) =
        refusal(marking::grade(conn, assignment, &visit.actor, id, &seen, &rating, !visit.fields.has("special")))?
    else {
        return visit.redirect("/check");
    };
    let rating = rating_form::resent(conn, assignment, rating)?;
    // If a colleague got there first, both grades are shown on the answer's own page.
    if marking::dossier(conn, assignment, id)?.own_rating.is_some() {
        return super::answer::render(conn, visit, Some((refusal, rating)));
    }
    render(conn, visit, Some((id, refusal, rating)))
}
