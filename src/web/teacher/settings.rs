//! Setting an activity up, and changing it.

use askama::Template;

use super::settings_form::{SettingsForm, key};
use super::start;
use crate::course::activity::{Assignment, Setup};
use crate::course::peer_review::practice;
use crate::course::rules::{PeerSettings, Problems, Rounding, Rubric};
use crate::course::settings::{self, starters};
use crate::files;
use crate::language::{Phrase, say};
use crate::secret::fingerprint;
use crate::store::Conn;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::upload::Upload;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/settings.html")]
struct Page {
    frame: Frame,
    form: SettingsForm,
    is_new: bool,
    /// Students have not seen it yet.
    is_unopened: bool,
    /// The form has changes that are not saved.
    is_unsaved: bool,
    is_released: bool,
    /// The activity that a new one is a copy of.
    from: Option<i64>,
    structure_is_fixed: bool,
    version: String,
}

fn roundings() -> [(String, Phrase); 4] {
    Rounding::ALL.map(|rounding| (key(rounding), rounding.name()))
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    if visit.was_refused("/settings") {
        return render(conn, visit, SettingsForm::read(&visit.fields), version(visit));
    }
    let starter = starters::all(visit.language).into_iter().find(|starter| starter.key == visit.fields.text("starter"));
    let starter = starter.map(|starter| starter.rubric).or(crate::web::workshop::backup::rubric(conn, visit)?);
    let form = match (&visit.setup, start::source(conn, visit)?, starter) {
        (Some(_), ..) => SettingsForm::of(visit.assignment()?),
        (None, Some((source, note)), _) => {
            SettingsForm::copying(source.peer().ok_or(Error::NoSuchPage)?, note, visit.actor.now)
        }
        (None, None, Some(rubric)) => SettingsForm::starting_from(&rubric, visit.actor.now),
        (None, None, None) => return visit.redirect("?choose"),
    };
    render(conn, visit, form, version(visit))
}

pub fn save(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let mut form = SettingsForm::read(&visit.fields);
    // The grid is edited and filled in by sending the form, so that the page needs no script. That saves nothing.
    let sheet = sheet(visit)?;
    if sheet.is_some() || visit.fields.has("edit") {
        if let Some(criteria) = sheet {
            form.rubric.fill_in(&criteria);
            form.note = say("filled-in-from-sheet").with("count", criteria.len());
            if is_unopened(visit) && criteria.iter().any(|criterion| criterion.weight > 0.0) {
                form.rubric.marking = "sum".to_owned();
            }
        }
        form.rubric.edit(visit.fields.text("edit"), visit.language);
        return render(conn, visit, form, visit.fields.text("version").to_owned());
    }
    let rubric = form.rubric.rubric();
    let mut problems = check_version(visit);
    form.rubric.check_weights(&mut problems);
    let settings = form.settings(&rubric, visit.setup.as_ref().and_then(Setup::peer), &mut problems);
    settings::save_peer(conn, &visit.activity, &visit.actor, &rubric, &settings, problems)?;
    if let Some((Setup::Peer(source), _)) = start::source(conn, visit)? {
        practice::copy_examples(conn, &source, &visit.actor)?;
    }
    saved(visit)
}

/// The criteria that were pasted or uploaded with the form, if any were.
fn sheet(visit: &Visit) -> Result<Option<Vec<files::rubric::Criterion>>, Error> {
    let pasted = visit.fields.text("sheet");
    if visit.upload.is_some() {
        let Upload::Criteria(criteria) = visit.file()? else { return Err(Error::NoSuchPage) };
        return Ok(Some(criteria.clone()));
    } else if pasted.trim().is_empty() && visit.fields.text("edit") != "fill" {
        return Ok(None);
    }
    let refuse =
        |why| Problems::default().invalid("sheet", say("pasted-sheet-cannot-be-read").with("why", why)).clone();
    Ok(Some(files::rubric::parse(pasted).map_err(refuse)?))
}

pub fn is_unopened(visit: &Visit) -> bool {
    visit.setup.as_ref().is_none_or(|setup| setup.schedule().is_draft)
}

/// A draft is previewed next.
pub fn saved(visit: &Visit) -> Result<Reply, Error> {
    visit.redirect(if visit.fields.has("draft") { "/preview?done=settings-draft" } else { "?done=settings" })
}

/// Names the stored settings, so that a page that has been open for long does not silently undo a change.
pub fn version(visit: &Visit) -> String {
    let rubric = visit.setup.as_ref().map(Setup::rubric_id);
    fingerprint(format!("{rubric:?} {:?}", visit.activity.settings).as_bytes())
}

pub fn check_version(visit: &Visit) -> Problems {
    let mut problems = Problems::default();
    if visit.fields.text("version") != version(visit) {
        problems.not_now("", say("settings-were-changed-elsewhere"));
    }
    problems
}

fn render(conn: &mut Conn, visit: &Visit, form: SettingsForm, version: String) -> Result<Reply, Error> {
    let assignment = visit.setup.as_ref().and_then(Setup::peer);
    let mut frame = Frame::new(visit, say("settings"));
    // It may have been reached by sending a file.
    frame.page_path = "/settings".to_owned();
    visit.page(&Page {
        frame,
        form,
        is_new: visit.setup.is_none(),
        is_unopened: is_unopened(visit),
        is_unsaved: visit.changes,
        is_released: visit.activity.released_at.is_some(),
        from: visit.fields.parse("from"),
        structure_is_fixed: assignment.map(|it| settings::structure_is_fixed(conn, it)).transpose()? == Some(true),
        version,
    })
}

pub(super) fn imported(conn: &mut Conn, visit: &Visit, rubric: &Rubric) -> Result<Reply, Error> {
    let form = match visit.setup.as_ref().and_then(Setup::peer) {
        Some(assignment) => SettingsForm::of(&Assignment { rubric: rubric.clone(), ..assignment.clone() }),
        None => SettingsForm::starting_from(rubric, visit.actor.now),
    };
    render(conn, visit, SettingsForm { note: super::rubric::IMPORTED, ..form }, version(visit))
}
