//! The pages for working with a Workshop.

pub mod backup;
pub mod connection;
