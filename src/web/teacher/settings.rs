//! Setting an activity up, and changing it.

use askama::Template;

use super::settings_form::{LabelFields, SettingsForm};
use super::start;
use crate::course::activity::{Assignment, Setup};
use crate::course::peer_review::practice;
use crate::course::rules::{PeerSettings, Problems, Rubric};
use crate::course::settings::{self, starters};
use crate::language::say;
use crate::secret::fingerprint;
use crate::store::Conn;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/settings.html")]
struct Page {
    frame: Frame,
    form: SettingsForm,
    is_new: bool,
    is_released: bool,
    /// The activity that a new one is a copy of.
    from: Option<i64>,
    structure_is_fixed: bool,
    version: String,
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
    // Labels are added and removed by sending the form, so that the page needs no script. That saves nothing.
    if visit.fields.has("add") || visit.fields.has("remove") {
        match visit.fields.parse::<usize>("remove") {
            Some(i) if i < form.labels.len() => drop(form.labels.remove(i)),
            None if form.labels.len() < Rubric::MAX_LABELS => form.labels.push(LabelFields::blank(visit.language)),
            _ => {}
        }
        return render(conn, visit, form, visit.fields.text("version").to_owned());
    }
    let mut problems = check_version(visit);
    let settings = form.settings(visit.setup.as_ref().and_then(Setup::peer), &mut problems);
    settings::save_peer(conn, &visit.activity, &visit.actor, &form.rubric(), &settings, problems)?;
    if let Some((Setup::Peer(source), _)) = start::source(conn, visit)? {
        practice::copy_examples(conn, &source, &visit.actor)?;
    }
    visit.redirect("?done=settings")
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
