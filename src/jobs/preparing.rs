//! Work that a request found missing. It is done once however many ask, and holds up no write and no other course.

use std::sync::Arc;

use tokio::sync::mpsc;

use crate::app::{App, Piece};
use crate::course::activity::Setup;
use crate::course::grades::proposals::Proposals;
use crate::course::grades::roll::Model;
use crate::course::release::plan::Plan;
use crate::course::short_answer::Material;
use crate::course::{Error, Missing, Result};
use crate::store::{self, ActivityId, Conn, staged};

pub async fn run(app: Arc<App>, id: ActivityId, missing: Missing) -> Result<()> {
    match missing {
        Missing::Questions { parts, .. } => {
            for part in parts {
                question(app.clone(), id, part).await?;
            }
            Ok(())
        }
        Missing::Roll { regrade, .. } => roll(app, id, Model::new(regrade)).await,
        Missing::Release { regrade } => release(app, id, Model::new(regrade)).await,
    }
}

async fn question(app: Arc<App>, id: ActivityId, part: usize) -> Result<()> {
    let _turn = app.turns.preparing.take((id, Piece::Question(part))).await;
    let shared = app.clone();
    let read = move |conn: &mut Conn| {
        let setup = Setup::get(conn, id)?;
        Material::read(conn, &shared.engine, setup.quiz().ok_or(Error::NotFound)?, part)
    };
    let Some(material) = app.db.read(read).await? else { return Ok(()) };
    tokio::task::spawn_blocking(move || material.prepare(&app.engine)).await.map_err(store::Error::from)?
}

async fn roll(app: Arc<App>, id: ActivityId, model: Model) -> Result<()> {
    let _turn = app.turns.preparing.take((id, Piece::Roll)).await;
    let shared = app.clone();
    let read = move |conn: &mut Conn| {
        let setup = Setup::get(conn, id)?;
        shared.rolls.catch_up(conn, &setup, model)
    };
    app.db.read(read).await
}

async fn release(app: Arc<App>, id: ActivityId, model: Model) -> Result<()> {
    let _turn = app.turns.preparing.take((id, Piece::Release)).await;
    let (sender, mut slices) = mpsc::channel(2);
    let shared = app.clone();
    let work_out = move |conn: &mut Conn| {
        let setup = Setup::get(conn, id)?;
        // After a double click, the first has been decided by now.
        if setup.activity().under_way.is_some() {
            return Ok(());
        }
        let roll = shared.rolls.for_page(conn, &setup, model)?;
        let proposals = Proposals::load(conn, &shared.engine, roll, shared.clock.now())?;
        let send = |rows: Vec<staged::Row>| Ok(sender.blocking_send(rows).map_err(|_| store::Error::Abandoned)?);
        Plan::load(conn, &shared.engine, proposals)?.steps().stage(conn, send)
    };
    let db = &app.db;
    let store = async move {
        while let Some(rows) = slices.recv().await {
            db.write(move |conn| staged::add(conn, &rows)).await?;
        }
        Ok(())
    };
    let (worked_out, stored): (_, Result<()>) = tokio::join!(db.read(work_out), store);
    stored.and(worked_out)
}
