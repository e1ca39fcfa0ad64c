//! What every page, the download and the gradebook say about each student at one moment.

use std::collections::HashMap;

use super::class::{Class, Kind};
use crate::support::Page;

pub struct Snapshot {
    pub overview: Page,
    pub class_list: Page,
    pub grades: Page,
    /// Nothing for those who were erased.
    pub students: Vec<Option<Seen>>,
}

pub struct Seen {
    pub name: String,
    /// Their row of the download, by heading.
    pub download: HashMap<String, String>,
    pub home: Page,
    pub own_answer: Page,
    pub calendar: Page,
    /// The teacher's page for their answer, if they have one.
    pub answer: Option<Page>,
    /// Moodle's grades for the answer and for reviewing, as shares of the highest.
    pub gradebook: Vec<Option<f64>>,
}

impl Snapshot {
    pub async fn take(class: &Class) -> Self {
        let teacher = &class.teacher;
        let grades = teacher.open("/grades").await;
        let download = teacher.open("/grades.csv").await;
        let mut reader = csv::Reader::from_reader(download.bytes.as_slice());
        let rows: Vec<HashMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
        let mut students = Vec::new();
        for pupil in &class.pupils {
            if pupil.erased {
                students.push(None);
                continue;
            }
            let has_answer = !grades.in_row(&pupil.name, "a").is_empty();
            let gradebook = {
                let site = class.world.site();
                let columns = site.columns.iter().take(if class.kind == Kind::Quiz { 1 } else { 2 });
                columns.map(|column| Some(column.cells.get(&pupil.user)?.grade? / column.maximum)).collect()
            };
            students.push(Some(Seen {
                name: pupil.name.clone(),
                download: rows.iter().find(|row| row["Name"] == pupil.name).unwrap().clone(),
                home: pupil.home.open("").await,
                own_answer: pupil.home.open("/answer").await,
                calendar: pupil.home.open("/calendar.ics").await,
                answer: if has_answer { Some(grades.click(&pupil.name).await) } else { None },
                gradebook,
            }));
        }
        Self { overview: teacher.open("").await, class_list: teacher.open("/class").await, grades, students }
    }

    pub fn present(&self) -> impl Iterator<Item = &Seen> {
        self.students.iter().flatten()
    }

    pub fn text_of(&self, pupil: usize) -> Option<String> {
        self.students[pupil].as_ref()?.text()
    }

    /// The student, and all who share their answer or their team.
    pub fn with_teammates(&self, pupil: usize) -> Vec<usize> {
        let Some(own) = &self.students[pupil] else { return vec![pupil] };
        let is_teammate = |other: &Seen| other.name == own.name || (own.team().is_some() && other.team() == own.team());
        (0..self.students.len()).filter(|&i| self.students[i].as_ref().is_some_and(is_teammate)).collect()
    }

    pub fn is_released(&self) -> bool {
        self.present().any(|seen| seen.number("Released grade").is_some())
    }
}

impl Seen {
    /// Nothing for an empty cell, and for a column about reviewing in short answers.
    pub fn number(&self, heading: &str) -> Option<f64> {
        let cell = self.download.get(heading);
        assert!(cell.is_some() || heading.to_lowercase().contains("review"), "there is no column {heading}");
        cell.filter(|cell| !cell.is_empty()).map(|cell| cell.parse().unwrap())
    }

    pub fn remark(&self, start: &str) -> Option<&str> {
        self.download["Remarks"].split("; ").find(|remark| remark.starts_with(start))
    }

    pub fn team(&self) -> Option<&str> {
        self.remark("team")
    }

    pub fn text(&self) -> Option<String> {
        self.answer.as_ref().map(|page| page.texts(".answer").remove(0))
    }

    pub fn can_write(&self) -> bool {
        !self.own_answer.texts("textarea[name=text]").is_empty()
    }

    pub fn is_offered_a_review(&self) -> bool {
        !self.home.texts("form[action$='/reviews'] button").is_empty()
    }

    pub fn released(&self) -> [Option<f64>; 2] {
        [self.number("Released grade"), self.number("Released grade for reviewing")]
    }

    pub fn proposed(&self) -> [Option<f64>; 2] {
        [self.number("Proposed grade"), self.number("Proposed grade for reviewing")]
    }
}

pub fn has_button(page: &Page, start: &str) -> bool {
    page.texts("button:not([disabled])").iter().any(|button| button.starts_with(start))
}
