//! A list of students and their teams.

use std::path::Path;

use super::FileError;
use super::responses::Identity;
use super::table::read_upload;
use crate::language::say;

const TEAM: [&str; 7] = ["team", "team_name", "group", "groups", "group_name", "equipo", "grupo"];
const ID_NUMBER: [&str; 3] = ["id_number", "idnumber", "número_de_id"];
const EMAIL: [&str; 5] = ["email", "e_mail", "email_address", "correo", "dirección_de_correo"];
const USERNAME: [&str; 2] = ["username", "nombre_de_usuario"];

#[derive(Debug, PartialEq)]
pub struct Row {
    pub line: u64,
    pub identity: Identity,
    /// Empty for a student who works alone.
    pub team: String,
}

pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<Row>, FileError> {
    let has = |columns: &[String], names: &[&str]| columns.iter().any(|column| names.contains(&column.as_str()));
    let is_header = |columns: &[String]| {
        has(columns, &TEAM) && [&ID_NUMBER[..], &EMAIL, &USERNAME].iter().any(|it| has(columns, it))
    };
    let no_header = say("no-header-row-column-team-beside-one-email");
    let mut rows = Vec::new();
    read_upload(Path::new(name), bytes, (&is_header, no_header), |row| {
        // The first name wins, so that a file with both teams and Moodle's groups gives its teams.
        let column = |names: &[&'static str]| names.iter().copied().find(|name| has(row.columns, &[name]));
        let cell = |names| column(names).map_or("", |name| row.text(name)).to_owned();
        let identity = Identity {
            name: String::new(),
            id_number: cell(&ID_NUMBER),
            email: cell(&EMAIL),
            username: cell(&USERNAME),
        };
        rows.push(Row { line: row.rough_line(), identity, team: crate::text::clean(&cell(&TEAM)) });
        Ok(())
    })?;
    Ok(rows)
}
