//! A filled-in rubric, from a reviewer or a teacher.

use crate::course::activity::Assignment;
use crate::course::rules::{MAX_COMMENT, Problems, Rubric};
use crate::course::{Result, not_now};
use crate::language::{Phrase, say};
use crate::store::reviews::Review;
use crate::store::staff_grades::StaffGrade;
use crate::store::{Conn, RubricId};
use crate::text::{vocabulary, word_count};

#[derive(Debug, Clone, PartialEq)]
pub struct Rating {
    /// The version of the rubric that was on the page.
    pub rubric: RubricId,
    /// As they were chosen, so without a total.
    pub levels: Vec<Option<f64>>,
    /// On the answer as a whole.
    pub comment: String,
    /// One for each criterion, or none at all.
    pub criterion_comments: Vec<String>,
}

/// What a rating must have.
#[derive(Clone, Copy, PartialEq)]
pub enum Required {
    /// As in a draft.
    Nothing,
    /// A teacher may leave open what the mark does not need, and go between the steps of a numeric scale.
    Mark,
    Levels,
    LevelsAndComments,
}

impl Rating {
    pub fn blank(assignment: &Assignment) -> Self {
        let levels = assignment.rubric.only_overall(None);
        Self { rubric: assignment.rubric_id, levels, comment: String::new(), criterion_comments: Vec::new() }
    }

    /// From its stored columns.
    pub fn read(rubric: RubricId, levels: &str, comment: &str, criterion_comments: &str) -> Result<Self> {
        let criterion_comments =
            if criterion_comments.is_empty() { Vec::new() } else { serde_json::from_str(criterion_comments)? };
        Ok(Self { rubric, levels: serde_json::from_str(levels)?, comment: comment.to_owned(), criterion_comments })
    }

    pub fn of_review(review: &Review) -> Result<Self> {
        Self::read(review.rubric_id, &review.levels, &review.comment, &review.criterion_comments)
    }

    pub fn of_teacher(grade: &StaffGrade) -> Result<Self> {
        Self::read(grade.rubric_id, &grade.levels, &grade.comment, &grade.criterion_comments)
    }

    pub fn stored_levels(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.levels)?)
    }

    pub fn stored_criterion_comments(&self) -> Result<String> {
        Ok(if self.criterion_comments.is_empty() {
            String::new()
        } else {
            serde_json::to_string(&self.criterion_comments)?
        })
    }

    pub fn write_into(&self, review: Review) -> Result<Review> {
        let (comment_words, comment_hash) = vocabulary(&self.all_comments());
        Ok(Review {
            rubric_id: self.rubric,
            levels: self.stored_levels()?,
            comment: self.comment.clone(),
            criterion_comments: self.stored_criterion_comments()?,
            comment_words,
            comment_hash,
            ..review
        })
    }

    pub fn comment_on(&self, criterion: usize) -> &str {
        self.criterion_comments.get(criterion).map_or("", String::as_str)
    }

    /// As one text, which is empty if there are none.
    pub fn all_comments(&self) -> String {
        let comments = self.criterion_comments.iter().chain([&self.comment]).filter(|comment| !comment.is_empty());
        comments.map(String::as_str).collect::<Vec<_>>().join("\n\n")
    }

    /// For a rubric whose criteria or levels have changed. The levels go, and every comment joins that on the whole.
    pub fn restarted(&self, assignment: &Assignment) -> Self {
        Self { comment: self.all_comments(), ..Self::blank(assignment) }
    }

    pub(super) fn problems(&self, conn: &mut Conn, assignment: &Assignment, required: Required) -> Result<Problems> {
        let rubric = &assignment.rubric;
        if !assignment.still_reads_like(conn, self.rubric)? || self.levels.len() != rubric.all().count() {
            return not_now(say("rubric-was-changed-meanwhile"));
        }
        let mut problems = Problems::default();
        match required {
            Required::Nothing => {}
            Required::Mark => self.check_mark(rubric, &mut problems),
            Required::Levels | Required::LevelsAndComments => self.check_every_level(rubric, &mut problems),
        }
        rubric.check_levels(&self.levels, required == Required::Mark, &mut problems);
        let mut check_comment = |field: &str, what: Phrase, text: &str, is_needed: bool| {
            let least = usize::from(rubric.comments.least_words).max(1);
            if is_needed && required == Required::LevelsAndComments && word_count(text) < least {
                let why = say("comment-is-too-short").with("what", &what).with("least", least);
                problems.invalid(field, why);
            }
            problems.check_length(field, what, text, MAX_COMMENT);
        };
        for (i, criterion) in rubric.criteria.iter().enumerate() {
            let what = say("the-comment-on-criterion").with("criterion", &criterion.name);
            check_comment(&format!("comment{i}"), what, self.comment_on(i), rubric.needs_comment_on(criterion));
        }
        check_comment("comment", say("the-comment"), &self.comment, rubric.needs_comment_on_the_whole());
        Ok(problems)
    }

    fn check_mark(&self, rubric: &Rubric, problems: &mut Problems) {
        let field = format!("level{}", rubric.criteria.len());
        if !rubric.gives_grade() && self.all_comments().is_empty() && self.levels.iter().all(Option::is_none) {
            problems.invalid("comment", say("write-your-feedback"));
        } else if rubric.gives_grade() && Rubric::overall_of(&self.levels).or(rubric.total(&self.levels)).is_none() {
            problems
                .invalid(&field, if rubric.adds_up { say("give-levels-or-total") } else { say("give-overall-grade") });
        }
    }

    fn check_every_level(&self, rubric: &Rubric, problems: &mut Problems) {
        for (i, (criterion, level)) in rubric.all().zip(&self.levels).enumerate() {
            let is_total = rubric.adds_up && i == rubric.criteria.len();
            if is_total && level.is_some() {
                problems.invalid("", say("total-is-not-yours-to-give"));
            } else if !is_total && level.is_none() && criterion.scale.has_levels() {
                problems.invalid(
                    &format!("level{i}"),
                    say("choose-level-for-criterion").with("criterion", criterion.title()),
                );
            }
        }
    }
}
