//! The tool's side of LTI 1.3 and its grade and roster services. It knows nothing of rubrics or storage.

mod client;
mod config;
mod deep_linking;
mod diagnosis;
pub mod grades;
mod key_sets;
mod keys;
pub mod launch;
mod login;
pub mod names;
mod platform;
mod refusal;
mod registration;
mod reply;
pub mod roster;

pub use client::Client;
pub use config::tool_config;
pub use deep_linking::{DeepLinking, Item};
pub use diagnosis::Finding;
pub use keys::SigningKey;
pub use launch::{Launch, Link, Person, Role, Target};
pub use login::Login;
pub use platform::{Platform, secure_url};
pub use refusal::LaunchError;
pub use reply::{Reply, ServiceError};
