//! A question's answers as a teacher browses them: each graded text, with the answers that get its grade and comment.

use std::collections::{BTreeMap, HashMap};

use super::Sheet;
use crate::short::{Basis, Level};

pub struct Group {
    /// A place in the sheet's marks. Nothing for the answers of one level that are like no graded text.
    pub mark: Option<usize>,
    pub level: Level,
    /// Least typical first.
    pub members: Vec<Member>,
}

/// The answers with one very same text.
pub struct Member {
    /// The place of one of them in the sheet.
    pub at: usize,
    pub count: usize,
    pub by_model: bool,
    /// This is the text that the group's mark was given for.
    pub is_graded: bool,
    typicality: f64,
}

impl Group {
    pub fn size(&self) -> usize {
        self.members.iter().map(|member| member.count).sum()
    }

    pub fn count(&self, by_model: bool) -> usize {
        self.members.iter().filter(|member| member.by_model == by_model).map(|member| member.count).sum()
    }
}

/// Best level first, then largest first. Blank answers and those graded alone are in none.
pub fn all(sheet: &Sheet) -> Vec<Group> {
    let mut found = BTreeMap::<(Level, Option<usize>), HashMap<&str, Member>>::new();
    for (at, (cell, anchor)) in sheet.cells.iter().zip(sheet.anchors()).enumerate() {
        let apart = cell.basis == Basis::Blank || cell.mark.is_some_and(|mark| sheet.marks[mark].mark.alone);
        let Some(level) = cell.level.filter(|_| !apart) else { continue };
        let typicality = anchor.map_or(-cell.doubt, |(_, likeness)| likeness.into());
        let is_graded = cell.mark.is_some_and(|mark| sheet.marks[mark].text == sheet.text(at));
        let member = Member { at, count: 0, by_model: cell.basis == Basis::Model, is_graded, typicality };
        found
            .entry((level, anchor.map(|anchor| anchor.0)))
            .or_default()
            .entry(sheet.text(at))
            .or_insert(member)
            .count += 1;
    }
    let group = |((level, mark), members): (_, HashMap<&str, Member>)| {
        let mut members: Vec<Member> = members.into_values().collect();
        members.sort_by(|a, b| {
            (!a.by_model, a.is_graded)
                .cmp(&(!b.by_model, b.is_graded))
                .then(a.typicality.total_cmp(&b.typicality))
                .then((a.count, a.at).cmp(&(b.count, b.at)))
        });
        Group { mark, level, members }
    };
    let mut groups: Vec<Group> = found.into_iter().map(group).collect();
    groups.sort_by_cached_key(|group| std::cmp::Reverse((group.level, group.mark.is_some(), group.size())));
    groups
}
