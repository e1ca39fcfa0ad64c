//! What a platform's failed launches say about its set-up.

use crate::clock::{DAY, HOUR, Time};
use crate::course::Result;
use crate::language::{Phrase, say};
use crate::lti::Finding;
use crate::store::courses::Course;
use crate::store::{Conn, PlatformId, activities, platforms};

const REMEMBERED: i64 = 7 * DAY;

#[derive(Debug, Clone, Copy)]
pub enum Fault {
    Cookies,
    Clock,
    Deployment,
}

impl Fault {
    pub fn key(self) -> &'static str {
        self.about().0
    }

    /// Its key, its name as a check, and its cause and cure.
    fn about(self) -> (&'static str, Phrase, Phrase) {
        match self {
            Self::Cookies => ("cookies", say("cookies"), say("browser-kept-no-cookie-in-moodles-frame")),
            Self::Clock => ("clock", say("launch-times"), say("launch-had-expired-or-was-dated-ahead")),
            Self::Deployment => ("deployment", say("deployments"), say("deployment-is-not-registered")),
        }
    }
}

/// Cookies are always reported, and the other faults if they happened lately.
pub fn launch_findings(conn: &mut Conn, platform: PlatformId, now: Time) -> Result<Vec<Finding>> {
    let seen = platforms::launch_faults(conn, platform)?;
    let finding = |fault: Fault| {
        let (key, check, text) = fault.about();
        match seen.iter().find(|(cause, at)| cause == key && now - at < REMEMBERED) {
            Some((_, at)) => Some(Finding::new(
                check,
                Err(say("text-it-last-happened-hours-hours-ago").with("text", text).with("hours", (now - at) / HOUR)),
            )),
            None => matches!(fault, Fault::Cookies).then(|| Finding::new(check, Ok(say("no-cookies-were-refused")))),
        }
    };
    Ok([Fault::Cookies, Fault::Clock, Fault::Deployment].into_iter().filter_map(finding).collect())
}

/// An address at which the platform's services can be tried.
pub fn columns_url(conn: &mut Conn, course: &Course) -> Result<Option<String>> {
    Ok(activities::of_course(conn, course.id)?.into_iter().find_map(|activity| activity.columns_url))
}
