//! Choosing what a new activity is.

use askama::Template;

use crate::course::activity::{Role, Setup, access};
use crate::course::imports::copies::{self, Earlier};
use crate::course::records::cohorts;
use crate::course::rules::Workflow;
use crate::course::settings::starters;
use crate::language::{Language, Phrase, Wording, say};
use crate::store::activities::ActivityKind;
use crate::store::{ActivityId, Conn, workshops};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

const EARLIER_SHOWN: usize = 30;

pub struct Section {
    pub title: Phrase,
    pub lead: Phrase,
    pub choices: Vec<Choice>,
}

pub struct Choice {
    /// What deep linking stores in the link.
    pub key: String,
    pub title: Phrase,
    pub summary: Phrase,
    /// What Moodle's form is given as the activity's name.
    pub activity_title: Phrase,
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

fn choice(key: &str, title: Phrase, summary: Phrase, activity_title: Phrase, path: &str) -> Choice {
    Choice { key: key.to_owned(), title, summary, activity_title, path: path.to_owned() }
}

fn copy(Earlier { activity, course, .. }: &Earlier) -> Choice {
    let (page, kind) = if activity.kind == ActivityKind::Quiz {
        ("questions", say("short-answers"))
    } else {
        ("settings", say("peer-review"))
    };
    let summary =
        say("kind-in-course").with("kind", kind).with("course", course).with("earlier", activity.is_archived());
    let title = activity.title.as_str().into_phrase();
    let path = format!("/{page}?from={}", activity.id);
    choice(&copies::start_key(&activity.id), title.clone(), summary, title, &path)
}

pub fn sections(earlier: &[Earlier]) -> Vec<Section> {
    let starter = |it: starters::Starter| {
        choice(it.key, it.title, it.summary, say("peer-review"), &format!("/settings?starter={}", it.key))
    };
    let mut sections = vec![
        Section {
            title: say("peer-review"),
            lead: say("students-answer-your-question"),
            choices: starters::all(Language::default()).into_iter().map(starter).collect(),
        },
        Section {
            title: say("short-answers"),
            lead: say("students-answer-in-phrase-or-few-sentences"),
            choices: vec![
                choice(
                    "questions",
                    say("write-questions"),
                    say("students-answer-them-here"),
                    say("short-answers"),
                    "/questions",
                ),
                choice(
                    "responses",
                    say("upload-quizs-responses"),
                    say("students-have-answered-in-moodle-quiz"),
                    say("short-answers"),
                    "/responses",
                ),
            ],
        },
        Section {
            title: say("with-a-workshop"),
            lead: say("keep-workshop-that-you-have"),
            choices: vec![
                choice(
                    "workshop",
                    say("connect-a-workshop"),
                    say("students-hand-in-there"),
                    say("peer-review"),
                    "/workshop",
                ),
                choice(
                    "backup",
                    say("upload-workshop-backup"),
                    say("grade-its-assessments"),
                    say("peer-review"),
                    "/backup",
                ),
            ],
        },
        Section {
            title: say("an-earlier-activity"),
            lead: say("what-a-copy-includes"),
            choices: earlier.iter().take(EARLIER_SHOWN).map(copy).collect(),
        },
    ];
    sections.retain(|section| !section.choices.is_empty());
    sections
}

/// Goes straight on if the link says what it is to be, unless the teacher has come back to `choose`.
pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let role = visit.actor.role;
    let mut offered = Vec::new();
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
    let awaits_roster = access::awaits_roster(&visit.course, &visit.actor.member);
    let has_cohorts = !cohorts::others(conn, &visit.activity)?.is_empty();
    visit.page(&Page { frame: Frame::new(visit, say("set-up")), role, awaits_roster, has_cohorts, sections: offered })
}

/// The activity that a new one's form is filled in from, and what to tell the teacher.
pub fn source(conn: &mut Conn, visit: &Visit) -> Result<Option<(Setup, Phrase)>, Error> {
    let Some(id) = visit.fields.parse("from").filter(|_| visit.setup.is_none()) else { return Ok(None) };
    let setup = copies::load(conn, &visit.course, &visit.actor.member.subject, ActivityId(id))?;
    let note =
        say("copied-from").with("title", &setup.activity().title).with("connected", !setup.rules().answers_here());
    Ok(Some((setup, note)))
}
