//! Trying a course's platform, for the diagnostics page.

use anyhow::{Context, Result};

use crate::app::App;
use crate::course::records::diagnosis;
use crate::store::courses::{self, Course};
use crate::store::{CourseId, platforms};

pub(super) async fn run(app: &App, id: CourseId) -> Result<()> {
    let load = move |conn: &mut _| -> Result<_> {
        let course = courses::get(conn, id)?;
        Ok((
            platforms::find(conn, course.platform_id)?.context("the platform is disabled")?,
            diagnosis::columns_url(conn, &course)?,
        ))
    };
    let (platform, columns_url) = app.db.read(load).await?;
    let findings = app.lti.diagnose(&platform, columns_url.as_deref()).await;
    let diagnosis = Some(serde_json::to_string(&(app.clock.now(), findings))?);
    Ok(app
        .db
        .write(move |conn| {
            courses::lock(conn, id).and_then(|course| courses::save(conn, &Course { diagnosis, ..course }))
        })
        .await?)
}
