//! Who sees what.

use askama::Template;

use super::Error;
use super::frame::Frame;
use super::visit::{Reply, Visit};
use crate::language::say;
use crate::store::Conn;

#[derive(Template)]
#[template(path = "privacy.html")]
struct Page {
    frame: Frame,
}

pub fn show(_: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    visit.page(&Page { frame: Frame::new(visit, say("who-sees-what")) })
}
