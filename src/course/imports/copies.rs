//! Starting from an earlier activity's settings and rubric. Nothing of its students comes along.
//!
//! A link's custom parameters pass through students' browsers, and any teacher can type them into a link. So they only
//! say which activity is meant, and never give the right to read it.

use crate::course::activity::Setup;
use crate::course::rules::{PeerSettings, Workflow};
use crate::course::{Error, Result};
use crate::store::activities::{self, Activity};
use crate::store::courses::{self, Course};
use crate::store::{ActivityId, Conn, platforms};

pub struct Earlier {
    pub activity: Activity,
    pub course: String,
    /// It is in this course, or in one that this was copied from.
    related: bool,
}

impl Earlier {
    pub fn workflow(&self) -> Workflow {
        let settings = self.activity.settings.as_ref().and_then(|it| serde_json::from_str::<PeerSettings>(it).ok());
        settings.map(|settings| settings.workflow).unwrap_or_default()
    }
}

/// How a link names the activity that it starts from.
pub fn start_key(id: &ActivityId) -> String {
    format!("copy-{id}")
}

/// The activities that this teacher may start from, nearest first.
pub fn earlier(conn: &mut Conn, course: &Course, subject: &str) -> Result<Vec<Earlier>> {
    let taught = courses::taught_by(conn, course.platform_id, subject)?;
    let trusted = platforms::registration(conn, course.platform_id)?.is_some_and(|it| it.self_registered);
    let mut sources = vec![course.clone()];
    for context in course.history.split(',').filter(|context| !context.is_empty()) {
        let before = courses::by_context(conn, course.platform_id, context)?;
        sources.extend(before.into_iter().filter(|before| trusted || taught.iter().any(|own| own.id == before.id)));
    }
    let related = sources.len();
    let mut found = Vec::new();
    sources.extend(taught);
    for (i, source) in
        sources.iter().enumerate().filter(|(i, source)| sources[..*i].iter().all(|it| it.id != source.id))
    {
        let set_up = activities::of_course(conn, source.id)?.into_iter().filter(|activity| activity.settings.is_some());
        found.extend(set_up.map(|activity| Earlier { activity, course: source.title.clone(), related: i < related }));
    }
    Ok(found)
}

/// The one that `activity` is a copy of, or was asked to start from.
pub fn original<'a>(earlier: &'a [Earlier], activity: &Activity) -> Option<&'a Earlier> {
    let twin = |it: &&Earlier| !activity.origin.is_empty() && it.activity.origin == activity.origin;
    let named = |it: &&Earlier| start_key(&it.activity.id) == activity.start;
    // A link that was added without deep linking has only its title to go by.
    let title = activity.title.trim_end_matches(" (copy)");
    let namesake = |it: &&Earlier| {
        let renamed_or_moved = title != activity.title || it.activity.course_id != activity.course_id;
        activity.origin.is_empty() && it.related && renamed_or_moved && it.activity.title == title
    };
    earlier.iter().find(twin).or_else(|| earlier.iter().find(named)).or_else(|| earlier.iter().find(namesake))
}

pub fn load(conn: &mut Conn, course: &Course, subject: &str, id: ActivityId) -> Result<Setup> {
    let source = earlier(conn, course, subject)?.into_iter().find(|it| it.activity.id == id).ok_or(Error::NotFound)?;
    Setup::load(conn, &source.activity)?.ok_or(Error::NotFound)
}
