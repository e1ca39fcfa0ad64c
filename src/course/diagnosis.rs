//! What a platform's failed launches say about its set-up.

use super::Result;
use crate::clock::{DAY, HOUR, Time};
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
    fn about(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Cookies => (
                "cookies",
                "Cookies",
                "A browser kept no cookie in Moodle's frame, and was offered a new window. To spare people that step, set the tool's launch container to “New window”.",
            ),
            Self::Clock => {
                ("clock", "Launch times", "A launch had expired or was dated ahead. Run NTP on both servers.")
            }
            Self::Deployment => (
                "deployment",
                "Deployments",
                "A launch came from a deployment that is not registered. Add it with `peerloom platform add --deployment-id`.",
            ),
        }
    }
}

/// Cookies are always reported, and the other faults if they happened lately.
pub fn launch_findings(conn: &mut Conn, platform: PlatformId, now: Time) -> Result<Vec<Finding>> {
    let seen = platforms::launch_faults(conn, platform)?;
    let finding = |fault: Fault| {
        let (key, check, text) = fault.about();
        match seen.iter().find(|(cause, at)| cause == key && now - at < REMEMBERED) {
            Some((_, at)) => {
                Some(Finding::new(check, Err(format!("{text} It last happened {} hours ago.", (now - at) / HOUR))))
            }
            None => matches!(fault, Fault::Cookies)
                .then(|| Finding::new(check, Ok("No browser has refused them in the last week.".to_owned()))),
        }
    };
    Ok([Fault::Cookies, Fault::Clock, Fault::Deployment].into_iter().filter_map(finding).collect())
}

/// An address at which the platform's services can be tried.
pub fn columns_url(conn: &mut Conn, course: &Course) -> Result<Option<String>> {
    Ok(activities::of_course(conn, course.id)?.into_iter().find_map(|activity| activity.columns_url))
}
