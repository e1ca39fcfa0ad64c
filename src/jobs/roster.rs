//! Reading a course's roster.

use anyhow::{Context, Result};

use crate::app::App;
use crate::course::people::enrolment;
use crate::lti::ServiceError;
use crate::store::{self, CourseId, StoredPhrase, courses, platforms};

const ATTEMPTS: i64 = 3;
/// Members for each transaction, so that a large roster does not hold up students' saves.
const BATCH: usize = 500;

pub(super) async fn run(app: &App, id: CourseId, attempt: i64) -> Result<()> {
    let load = move |conn: &mut _| -> store::Result<_> {
        let course = courses::get(conn, id)?;
        Ok((platforms::find(conn, course.platform_id)?, course.roster_url))
    };
    let (platform, Some(url)) = app.db.read(load).await? else { return Ok(()) };
    let asked_at = app.clock.now();
    let roster = app.lti.roster(&platform.context("the platform is disabled")?, &url).await;
    // Somebody launched, so an empty roster is a fault and not a course that everyone has left.
    let roster = roster.and_then(|people| if people.is_empty() { Err(ServiceError::Nonsense) } else { Ok(people) });
    if let Ok(people) = &roster {
        for batch in people.chunks(BATCH).map(<[_]>::to_vec) {
            app.db.write(move |conn| enrolment::list(conn, id, &batch, asked_at)).await?;
        }
        let listed =
            people.iter().filter(|person| person.role.is_some()).map(|person| person.subject.clone()).collect();
        app.db.write(move |conn| enrolment::unlist_others(conn, id, &listed, asked_at)).await?;
    }
    match roster {
        // Until the last attempt nothing is recorded, so a hiccup does not let a non-editing teacher set an activity up.
        Err(error @ (ServiceError::Unreachable(_) | ServiceError::Status { status: 429 | 500.., .. }))
            if attempt < ATTEMPTS =>
        {
            Err(error.into())
        }
        roster => {
            let error = roster.err().map(|error| StoredPhrase::new(error.phrase()));
            Ok(app.db.write(move |conn| enrolment::note_roster_attempt(conn, id, error, asked_at)).await?)
        }
    }
}
