//! The tool's side of LTI 1.3 and its grade and roster services. It knows nothing of rubrics or storage.

mod client;
mod config;
pub mod grades;
mod key_sets;
mod keys;
pub mod launch;
mod login;
pub mod names;
mod platform;
pub mod roster;

pub use client::{Client, ServiceError};
pub use config::tool_config;
pub use keys::SigningKey;
pub use launch::{Launch, LaunchError, Person, Role};
pub use login::Login;
pub use platform::{Platform, secure_url};
