//! Students' pages. They are given only types that have no field for another person's identity.

pub mod answer;
pub mod home;
pub mod practice;
pub mod requests;
pub mod result;
pub mod review;
