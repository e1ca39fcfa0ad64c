//! The product through HTTP and the command line, and properties of its mathematics.
//!
//! The tests use SQLite, or PostgreSQL if `PEERLOOM_TEST_DATABASE_URL` is set.

#![allow(clippy::unwrap_used, clippy::expect_used)]

mod access;
mod after_release;
mod allocation;
mod answering;
mod appeals;
mod backups;
mod calibrated;
mod command_line;
mod copies;
mod documents;
mod exceptions;
mod faults;
mod fuzz;
mod gradebook;
mod grading;
mod installation;
mod languages;
mod launch;
mod layout;
mod licences;
mod lighter_load;
mod log;
mod methods;
mod mid_course;
mod models;
mod moderation;
mod operations;
mod postgres;
mod practice;
mod privacy;
mod quiz_marking;
mod quiz_settings;
mod random_course;
mod refusals;
mod reminders;
mod responses;
mod results;
mod roster;
mod rubric_files;
mod rules;
mod settings;
mod short_answers;
mod stored;
mod submissions;
mod support;
mod teams;
mod term;
mod workshop;
