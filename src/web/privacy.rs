//! Who sees what.

use askama::Template;

use super::Error;
use super::frame::Frame;
use super::visit::{Reply, Visit};
use crate::store::Conn;

#[derive(Template)]
#[template(path = "privacy.html")]
struct Page {
    frame: Frame,
}

pub fn show(_: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    Reply::page(&Page { frame: Frame::new(visit, "Who sees what") })
}
