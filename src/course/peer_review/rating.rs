//! A filled-in template, from a reviewer or a teacher.

use crate::course::activity::Assignment;
use crate::course::rules::{MAX_COMMENT, Problems};
use crate::course::{Result, not_now};
use crate::language::say;
use crate::store::{Conn, RubricId};

#[derive(Debug, Clone, PartialEq)]
pub struct Rating {
    /// The version of the template that was on the page.
    pub rubric: RubricId,
    pub levels: Vec<Option<f64>>,
    pub comment: String,
}

/// Which levels a rating must have.
#[derive(Clone, Copy, PartialEq)]
pub enum Required {
    /// As in a draft.
    None,
    /// A teacher may leave labels open, and go between the steps of a numeric scale.
    Overall,
    All,
}

impl Rating {
    pub fn blank(assignment: &Assignment) -> Self {
        Self { rubric: assignment.rubric_id, levels: assignment.rubric.only_overall(None), comment: String::new() }
    }

    /// From its stored columns.
    pub fn read(rubric: RubricId, levels: &str, comment: &str) -> Result<Self> {
        Ok(Self { rubric, levels: serde_json::from_str(levels)?, comment: comment.to_owned() })
    }

    pub fn stored_levels(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.levels)?)
    }

    pub(super) fn problems(&self, conn: &mut Conn, assignment: &Assignment, required: Required) -> Result<Problems> {
        let rubric = &assignment.rubric;
        if !assignment.still_reads_like(conn, self.rubric)? || self.levels.len() != rubric.all().count() {
            return not_now(say("template-was-changed-meanwhile"));
        }
        let mut problems = Problems::default();
        for (i, (label, _)) in rubric.all().zip(&self.levels).enumerate().filter(|(_, (_, level))| level.is_none()) {
            if required == Required::All {
                problems.invalid(&format!("level{i}"), say("choose-level-for-label").with("label", label.title()));
            } else if required == Required::Overall && i == rubric.labels.len() {
                problems.invalid(&format!("level{i}"), say("give-overall-grade"));
            }
        }
        rubric.check_levels(&self.levels, required == Required::Overall, &mut problems);
        problems.check_length("comment", say("the-comment"), &self.comment, MAX_COMMENT);
        Ok(problems)
    }
}
