//! Finding whose each row of a file is. Names play no part, because two people can share one.

use std::collections::{HashMap, HashSet};

use crate::files::responses::Identity;
use crate::language::{Phrase, say};
use crate::store::members::{Member, Standing};

/// Why a row is not imported.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Miss {
    NoIdentity,
    Unknown,
    Shared,
    Conflict,
    Staff,
    Left,
    Unfinished,
}

impl Miss {
    pub fn describe(self) -> Phrase {
        match self {
            Self::NoIdentity => say("row-has-no-id-number"),
            Self::Unknown => say("no-student-has-this-id"),
            Self::Shared => say("several-students-have-this-id"),
            Self::Conflict => say("its-id-number"),
            Self::Staff => say("this-is-teacher"),
            Self::Left => say("this-student-has-left-course"),
            Self::Unfinished => say("this-student-has-no-finished-attempt"),
        }
    }
}

/// The ID number, the address and the username, as they are compared.
type Keys = [Option<String>; 3];

fn keys(id_number: Option<&str>, email: Option<&str>, username: Option<&str>) -> Keys {
    // A spreadsheet drops a number's leading zeros.
    let digits = |id: &&str| id.bytes().all(|byte| byte.is_ascii_digit());
    let id_number =
        id_number.map(str::trim).map(|id| Some(id).filter(digits).map_or(id, |id| id.trim_start_matches('0')));
    [id_number, email, username].map(|key| key.map(|key| key.trim().to_lowercase()).filter(|key| !key.is_empty()))
}

fn clash(a: &Keys, b: &Keys) -> bool {
    a.iter().zip(b).any(|(a, b)| a.is_some() && b.is_some() && a != b)
}

/// By row: its author's place in `members`.
pub fn authors(rows: &[&Identity], members: &[Member]) -> Vec<Result<usize, Miss>> {
    let known: Vec<Keys> =
        members.iter().map(|it| keys(it.id_number.as_deref(), it.email.as_deref(), it.username.as_deref())).collect();
    let mut holders = HashMap::<(usize, &String), Vec<usize>>::new();
    for (member, keys) in known.iter().enumerate() {
        for (kind, key) in keys.iter().enumerate().filter_map(|(kind, key)| Some((kind, key.as_ref()?))) {
            holders.entry((kind, key)).or_default().push(member);
        }
    }
    let row_keys =
        |Identity { id_number, email, username, .. }: &Identity| keys(Some(id_number), Some(email), Some(username));
    let rows: Vec<Keys> = rows.iter().copied().map(row_keys).collect();
    let author = |row: &Keys| {
        let found: Vec<&Vec<usize>> =
            row.iter().enumerate().filter_map(|(kind, key)| holders.get(&(kind, key.as_ref()?))).collect();
        match found.iter().find(|holders| holders.len() == 1).map(|only| only[0]) {
            Some(member) if clash(row, &known[member]) || found.iter().any(|it| !it.contains(&member)) => {
                Err(Miss::Conflict)
            }
            Some(member) if members[member].standing == Standing::Staff => Err(Miss::Staff),
            Some(member) if members[member].standing == Standing::Left => Err(Miss::Left),
            Some(member) => Ok(member),
            None if !found.is_empty() => Err(Miss::Shared),
            None if row.iter().all(Option::is_none) => Err(Miss::NoIdentity),
            None => Err(Miss::Unknown),
        }
    };
    let authors: Vec<Result<usize, Miss>> = rows.iter().map(author).collect();
    // Rows that differ in a key that Moodle keeps from us are two people, though they lead to one.
    let mut first = HashMap::<usize, &Keys>::new();
    let mut shared = HashSet::new();
    for (author, row) in authors.iter().zip(&rows).filter_map(|(author, row)| Some((author.ok()?, row))) {
        if clash(first.entry(author).or_insert(row), row) {
            shared.insert(author);
        }
    }
    authors
        .iter()
        .map(|author| author.and_then(|member| if shared.contains(&member) { Err(Miss::Shared) } else { Ok(member) }))
        .collect()
}
