//! Registered platforms, their deployments, and the logins that have been used.

use diesel::prelude::*;

use super::db::natively;
use super::schema::{deployments, launch_faults, platforms, spent_logins};
use super::{Conn, PlatformId, Result};
use crate::clock::Time;
use crate::lti::Platform;

#[derive(Debug, Clone, Queryable)]
pub struct Registration {
    pub id: PlatformId,
    issuer: String,
    client_id: String,
    auth_url: String,
    token_url: String,
    jwks_url: String,
    pub disabled: bool,
    pub self_registered: bool,
    pub encrypted_workshop_token: Option<String>,
    pub quiet_until: Time,
}

impl Registration {
    pub fn platform(&self) -> Platform {
        let Self { issuer, client_id, auth_url, token_url, jwks_url, .. } = self.clone();
        Platform { issuer, client_id, auth_url, token_url, jwks_url }
    }
}

/// Registers a platform, or replaces the addresses of the one with this issuer and client id.
pub fn save(conn: &mut Conn, platform: &Platform) -> Result<PlatformId> {
    let key = (platforms::issuer.eq(&platform.issuer), platforms::client_id.eq(&platform.client_id));
    let urls = (
        platforms::auth_url.eq(&platform.auth_url),
        platforms::token_url.eq(&platform.token_url),
        platforms::jwks_url.eq(&platform.jwks_url),
    );
    let known = diesel::update(platforms::table.filter(key.0).filter(key.1)).set(urls).returning(platforms::id);
    Ok(match known.get_result(conn).optional()? {
        Some(id) => id,
        None => diesel::insert_into(platforms::table).values((key, urls)).returning(platforms::id).get_result(conn)?,
    })
}

/// The disabled ones too.
pub fn registrations(conn: &mut Conn) -> Result<Vec<Registration>> {
    Ok(platforms::table.order(platforms::id).load(conn)?)
}

pub fn registration(conn: &mut Conn, id: PlatformId) -> Result<Option<Registration>> {
    Ok(natively!(conn, platforms::table.find(id).first(conn)).optional()?)
}

/// Those that are enabled.
pub fn all(conn: &mut Conn) -> Result<Vec<(PlatformId, Platform)>> {
    Ok(registrations(conn)?.iter().filter(|it| !it.disabled).map(|it| (it.id, it.platform())).collect())
}

/// Nothing if it is disabled.
pub fn find(conn: &mut Conn, id: PlatformId) -> Result<Option<Platform>> {
    Ok(registration(conn, id)?.filter(|it| !it.disabled).map(|it| it.platform()))
}

pub fn set_disabled(conn: &mut Conn, id: PlatformId, disabled: bool) -> Result<()> {
    diesel::update(platforms::table.find(id)).set(platforms::disabled.eq(disabled)).execute(conn)?;
    Ok(())
}

pub fn keep_quiet(conn: &mut Conn, id: PlatformId, until: Time) -> Result<()> {
    let sooner = platforms::table.find(id).filter(platforms::quiet_until.lt(until));
    diesel::update(sooner).set(platforms::quiet_until.eq(until)).execute(conn)?;
    Ok(())
}

pub fn note_self_registered(conn: &mut Conn, id: PlatformId) -> Result<()> {
    diesel::update(platforms::table.find(id)).set(platforms::self_registered.eq(true)).execute(conn)?;
    Ok(())
}

pub fn set_workshop_token(conn: &mut Conn, id: PlatformId, encrypted: Option<&str>) -> Result<()> {
    diesel::update(platforms::table.find(id)).set(platforms::encrypted_workshop_token.eq(encrypted)).execute(conn)?;
    Ok(())
}

pub fn note_launch_fault(conn: &mut Conn, platform: PlatformId, cause: &str, now: Time) -> Result<()> {
    let key = (launch_faults::platform_id, launch_faults::cause);
    let time = launch_faults::last_at.eq(now);
    let row = (key.0.eq(platform), key.1.eq(cause), time);
    natively!(
        conn,
        diesel::insert_into(launch_faults::table).values(row).on_conflict(key).do_update().set(time).execute(conn)
    )?;
    Ok(())
}

/// Each cause, and when it last made a launch fail.
pub fn launch_faults(conn: &mut Conn, platform: PlatformId) -> Result<Vec<(String, Time)>> {
    let faults = launch_faults::table.filter(launch_faults::platform_id.eq(platform));
    Ok(faults.select((launch_faults::cause, launch_faults::last_at)).load(conn)?)
}

pub fn deployments(conn: &mut Conn, platform: PlatformId) -> Result<Vec<String>> {
    Ok(deployments::table.filter(deployments::platform_id.eq(platform)).select(deployments::deployment).load(conn)?)
}

pub fn add_deployment(conn: &mut Conn, platform: PlatformId, deployment: &str) -> Result<()> {
    let row = (deployments::platform_id.eq(platform), deployments::deployment.eq(deployment));
    natively!(conn, diesel::insert_into(deployments::table).values(row).on_conflict_do_nothing().execute(conn))?;
    Ok(())
}

/// False if the login has been used before.
pub fn spend_login(conn: &mut Conn, login: &str, expires_at: Time) -> Result<bool> {
    let row = (spent_logins::login.eq(login), spent_logins::expires_at.eq(expires_at));
    Ok(natively!(conn, diesel::insert_into(spent_logins::table).values(row).on_conflict_do_nothing().execute(conn))?
        == 1)
}

pub fn is_spent(conn: &mut Conn, login: &str) -> Result<bool> {
    Ok(spent_logins::table.find(login).count().get_result::<i64>(conn)? > 0)
}

pub fn forget_logins(conn: &mut Conn, expired_before: Time) -> Result<()> {
    diesel::delete(spent_logins::table.filter(spent_logins::expires_at.lt(expired_before))).execute(conn)?;
    Ok(())
}
