//! Drafts, hand-ins, versions and files.

pub mod attachments;
pub mod work;
pub mod writing;
