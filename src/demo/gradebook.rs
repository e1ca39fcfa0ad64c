//! The stand-in's gradebook, which treats scores as Moodle 4.5 does.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::clock::Time;

pub struct Column {
    pub(super) link: usize,
    pub label: String,
    pub maximum: f64,
    pub(super) tag: String,
    /// It belongs to the activity, and was not created by the tool.
    pub coupled: bool,
    /// It holds a scale, so grades are whole numbers.
    pub whole_numbers: bool,
    pub deleted: bool,
    /// By user.
    pub cells: BTreeMap<usize, Cell>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cell {
    pub grade: Option<f64>,
    pub feedback: String,
    pub overridden: bool,
    pub locked: bool,
    pub modified_at: Option<Time>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Score {
    pub user_id: String,
    timestamp: String,
    grading_progress: String,
    #[serde(rename = "activityProgress")]
    _activity_progress: String,
    score_given: Option<f64>,
    score_maximum: Option<f64>,
    comment: Option<String>,
}

impl Column {
    pub(super) fn new(link: usize, label: &str, maximum: f64, tag: &str, coupled: bool) -> Self {
        let label = label.to_owned();
        let tag = tag.to_owned();
        Self { link, label, maximum, tag, coupled, whole_numbers: false, deleted: false, cells: BTreeMap::new() }
    }

    /// A teacher's edit in the grader report. Only a coupled column protects it.
    pub fn edit(&mut self, user: usize, grade: Option<f64>, feedback: &str, now: Time) {
        let cell = Cell {
            grade,
            feedback: feedback.to_owned(),
            overridden: self.coupled,
            locked: false,
            modified_at: Some(now),
        };
        self.cells.insert(user, cell);
    }

    /// Applies a score, or gives the status with which Moodle refuses it.
    pub(super) fn apply(&mut self, user: usize, score: Score, now: Time) -> Result<(), u16> {
        let stamped = score.timestamp.parse::<jiff::Timestamp>().map_err(|_| 400_u16)?.as_second();
        let share = score
            .score_given
            .map(|given| score.score_maximum.map(|maximum| given / maximum).ok_or(400_u16))
            .transpose()?;
        let cell = self.cells.entry(user).or_default();
        if cell.modified_at.is_some_and(|modified| modified >= stamped) {
            return Err(409);
        } else if cell.locked {
            return Err(500);
        } else if !cell.overridden {
            let precision = if self.whole_numbers { 1.0 } else { 1e5 };
            let share = share.filter(|_| score.grading_progress == "FullyGraded");
            cell.grade = share.map(|share| (share.clamp(0.0, 1.0) * self.maximum * precision).round() / precision);
            cell.feedback = score.comment.unwrap_or_default();
            cell.modified_at = Some(if self.coupled { now } else { stamped });
        }
        Ok(())
    }
}
