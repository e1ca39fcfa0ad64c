//! Choosing what a new activity is.

use askama::Template;

use crate::course::copies::{self, Earlier};
use crate::course::workshop::Workflow;
use crate::course::{Role, Setup, access, cohorts, starters};
use crate::store::activities::ActivityKind;
use crate::store::{ActivityId, Conn, workshops};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

const EARLIER_SHOWN: usize = 30;

pub struct Section {
    pub title: &'static str,
    pub lead: &'static str,
    pub choices: Vec<Choice>,
}

pub struct Choice {
    /// What deep linking stores in the link.
    pub key: String,
    pub title: String,
    pub summary: String,
    /// What Moodle's form is given as the activity's name.
    pub activity_title: String,
    path: String,
}

#[derive(Template)]
#[template(path = "teacher/start.html")]
struct Page {
    frame: Frame,
    role: Role,
    awaits_roster: bool,
    has_cohorts: bool,
    sections: Vec<Section>,
}

fn choice(key: &str, title: &str, summary: &str, activity_title: &str, path: &str) -> Choice {
    let [key, title, summary, activity_title, path] = [key, title, summary, activity_title, path].map(str::to_owned);
    Choice { key, title, summary, activity_title, path }
}

fn copy(Earlier { activity, course, .. }: &Earlier) -> Choice {
    let (page, kind) =
        if activity.kind == ActivityKind::Quiz { ("questions", "Short answers") } else { ("settings", "Peer review") };
    let summary = format!("{kind} in {course}{}", if activity.is_archived() { ", an earlier cohort" } else { "" });
    choice(
        &copies::start_key(&activity.id),
        &activity.title,
        &summary,
        &activity.title,
        &format!("/{page}?from={}", activity.id),
    )
}

pub fn sections(earlier: &[Earlier]) -> Vec<Section> {
    let starter = |it: starters::Starter| {
        choice(it.key, it.title, it.summary, "Peer review", &format!("/settings?starter={}", it.key))
    };
    let mut sections = vec![
        Section {
            title: "Peer review",
            lead: "Students answer your question, then rate a few classmates' answers on a template that you can change.",
            choices: starters::all().into_iter().map(starter).collect(),
        },
        Section {
            title: "Short answers",
            lead: "Students answer in a phrase or a few sentences. You grade about twenty that Peerloom picks, and it grades the rest.",
            choices: vec![
                choice("questions", "Write questions", "Students answer them here.", "Short answers", "/questions"),
                choice(
                    "responses",
                    "Upload a Quiz's responses",
                    "Students have answered in a Moodle Quiz.",
                    "Short answers",
                    "/responses",
                ),
            ],
        },
        Section {
            title: "With a Workshop",
            lead: "Keep the Workshop that you have, and get fairer grades from it.",
            choices: vec![
                choice(
                    "workshop",
                    "Connect a Workshop",
                    "Students hand in there, and review there or here.",
                    "Peer review",
                    "/workshop",
                ),
                choice(
                    "backup",
                    "Upload a Workshop backup",
                    "Grade its assessments, or reuse its form.",
                    "Peer review",
                    "/backup",
                ),
            ],
        },
        Section {
            title: "An earlier activity",
            lead: "Its settings and its template or questions are copied, and nothing of its students.",
            choices: earlier.iter().take(EARLIER_SHOWN).map(copy).collect(),
        },
    ];
    sections.retain(|section| !section.choices.is_empty());
    sections
}

/// Goes straight on if the link says what it is to be, unless the teacher has come back to `choose`.
pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (role, mut offered) = (visit.actor.role, Vec::new());
    if role == Role::Owner {
        let earlier = copies::earlier(conn, &visit.course, &visit.actor.member.subject)?;
        offered = sections(&earlier);
        let named =
            offered.iter().flat_map(|section| &section.choices).find(|choice| choice.key == visit.activity.start);
        // A copy of a connected activity needs a Workshop of its own before students can use it.
        let follow = |it: &Earlier| match it.workflow() {
            Workflow::Nothing => copy(it).path,
            Workflow::HandIn => "/workshop?workflow=hand_in".to_owned(),
            Workflow::HandInAndReview => "/workshop".to_owned(),
        };
        let begun = workshops::find(conn, visit.activity.id)?.map(|_| "/workshop".to_owned());
        let path = begun
            .or(copies::original(&earlier, &visit.activity).map(follow))
            .or(named.map(|choice| choice.path.clone()));
        if let Some(path) = path.filter(|_| !visit.fields.has("choose")) {
            return visit.redirect(&path);
        }
    }
    let (awaits_roster, has_cohorts) = (
        access::awaits_roster(&visit.course, &visit.actor.member),
        !cohorts::others(conn, &visit.activity)?.is_empty(),
    );
    Reply::page(&Page { frame: Frame::new(visit, "Set up"), role, awaits_roster, has_cohorts, sections: offered })
}

/// The activity that a new one's form is filled in from, and what to tell the teacher.
pub fn source(conn: &mut Conn, visit: &Visit) -> Result<Option<(Setup, String)>, Error> {
    let Some(id) = visit.fields.parse("from").filter(|_| visit.setup.is_none()) else { return Ok(None) };
    let setup = copies::load(conn, &visit.course, &visit.actor.member.subject, ActivityId(id))?;
    let left = if setup.workflow() == Workflow::Nothing { "" } else { " or its Workshop: students will answer here" };
    let note =
        format!("Copied from “{}”, without its students{left}. Check the dates, then save.", setup.activity().title);
    Ok(Some((setup, note)))
}
