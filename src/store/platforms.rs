//! Registered platforms, their deployments, and the logins that have been used.

use diesel::prelude::*;

use super::db::execute_natively;
use super::schema::{deployments, platforms, spent_logins};
use super::{Conn, PlatformId, Result};
use crate::clock::Time;
use crate::lti::Platform;

#[derive(Queryable)]
struct Row {
    id: PlatformId,
    issuer: String,
    client_id: String,
    auth_url: String,
    token_url: String,
    jwks_url: String,
}

impl Row {
    fn split(self) -> (PlatformId, Platform) {
        let Self { id, issuer, client_id, auth_url, token_url, jwks_url } = self;
        (id, Platform { issuer, client_id, auth_url, token_url, jwks_url })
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

pub fn all(conn: &mut Conn) -> Result<Vec<(PlatformId, Platform)>> {
    Ok(platforms::table.order(platforms::id).load::<Row>(conn)?.into_iter().map(Row::split).collect())
}

pub fn find(conn: &mut Conn, id: PlatformId) -> Result<Option<Platform>> {
    Ok(platforms::table.find(id).first::<Row>(conn).optional()?.map(|row| row.split().1))
}

pub fn deployments(conn: &mut Conn, platform: PlatformId) -> Result<Vec<String>> {
    Ok(deployments::table.filter(deployments::platform_id.eq(platform)).select(deployments::deployment).load(conn)?)
}

pub fn add_deployment(conn: &mut Conn, platform: PlatformId, deployment: &str) -> Result<()> {
    let row = (deployments::platform_id.eq(platform), deployments::deployment.eq(deployment));
    execute_natively!(conn, diesel::insert_into(deployments::table).values(row).on_conflict_do_nothing())?;
    Ok(())
}

/// False if the login has been used before.
pub fn spend_login(conn: &mut Conn, login: &str, expires_at: Time) -> Result<bool> {
    let row = (spent_logins::login.eq(login), spent_logins::expires_at.eq(expires_at));
    Ok(execute_natively!(conn, diesel::insert_into(spent_logins::table).values(row).on_conflict_do_nothing())? == 1)
}

pub fn is_spent(conn: &mut Conn, login: &str) -> Result<bool> {
    Ok(spent_logins::table.find(login).count().get_result::<i64>(conn)? > 0)
}

pub fn forget_logins(conn: &mut Conn, expired_before: Time) -> Result<()> {
    diesel::delete(spent_logins::table.filter(spent_logins::expires_at.lt(expired_before))).execute(conn)?;
    Ok(())
}
