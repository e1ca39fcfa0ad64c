//! Giving a quiz's answers their sentence embeddings.

use std::sync::Arc;

use anyhow::{Context, Result};

use crate::app::App;
use crate::course::activity::Setup;
use crate::course::{self, short_answer};
use crate::models::STEP;
use crate::secret::fingerprint;
use crate::store::{ActivityId, activities, vectors};

pub(super) async fn run(app: &Arc<App>, id: ActivityId) -> Result<()> {
    let Some(model) = app.engine.model.as_ref().map(|model| model.id.clone()) else { return Ok(()) };
    let name = model.clone();
    let missing = move |conn: &mut _| -> course::Result<Vec<String>> {
        let activity = activities::find(conn, id)?.ok_or(course::Error::NotFound)?;
        let Some(Setup::Quiz(quiz)) = Setup::load(conn, &activity)? else { return Ok(Vec::new()) };
        short_answer::unembedded(conn, &quiz, &name)
    };
    // Each step is saved, so pages can show progress and a restart goes on from there.
    for texts in app.db.read(missing).await?.chunks(STEP).map(<[_]>::to_vec) {
        let shared = app.clone();
        let name = model.clone();
        let embed = move || -> Result<_> {
            let made = shared.engine.model.as_ref().context("there is no model")?.encoder()?.embed(&texts)?;
            Ok(texts.into_iter().zip(made))
        };
        let mut made = tokio::task::spawn_blocking(embed).await??;
        let save = move |conn: &mut _| {
            made.try_for_each(|(text, vector)| vectors::add(conn, id, &name, &fingerprint(text.as_bytes()), &vector))
        };
        app.db.write(save).await?;
    }
    Ok(())
}
