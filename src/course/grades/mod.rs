//! The grades that are proposed, by one interface for both kinds of activity, and the roll of the whole class.

pub mod attention;
pub mod award;
pub mod checks;
pub mod proposal;
pub mod proposals;
pub mod roll;
