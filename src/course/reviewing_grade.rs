//! The optional grade for reviewing, which has its own gradebook column.

use super::class_list::Student;
use super::scale::round;
use super::{Assignment, number};
use crate::peer::Reviewer;

pub const OUT_OF: f64 = 100.0;

pub struct ReviewingGrade {
    pub points: f64,
    pub explanation: String,
}

/// How many answers were offered for review.
pub fn reviewable<'a>(assignment: &Assignment, students: impl Iterator<Item = &'a Student>) -> usize {
    students.filter(|student| is_offered(assignment, student)).count()
}

fn is_offered(assignment: &Assignment, student: &Student) -> bool {
    let drawn = |answer: crate::store::answers::Answer| {
        assignment.settings.load.reviews_answer(assignment.activity.seed, answer.id)
    };
    !student.has_left() && student.answer.is_some_and(drawn)
}

impl ReviewingGrade {
    /// Nothing for a student who was not asked to review, or had nothing to review.
    pub fn new(assignment: &Assignment, student: &Student, reviewer: &Reviewer, reviewable: usize) -> Option<Self> {
        let others = reviewable - usize::from(is_offered(assignment, student));
        let required = student.reviews_asked.min(others);
        if !assignment.settings.grade_reviewing || required == 0 || student.has_left() {
            return None;
        }
        let points = round(OUT_OF * reviewer.grade(required));
        let for_doing = round(OUT_OF * reviewer.completion(required) / 2.0);
        let mut explanation = format!(
            "Your grade for reviewing is {} out of {OUT_OF}. You did {} of the {required} reviews asked of you, which earns {} of 50 points.",
            number(points),
            reviewer.reviews.min(required),
            number(for_doing),
        );
        if reviewer.reviews > 0 && reviewer.agreement.is_none() {
            explanation +=
                " The answers that you read were too alike to judge your marks by, so you get as many again.";
        } else if reviewer.reviews > 0 {
            explanation += &format!(
                " Up to as many again come from putting the answers in the same order as their other reviewers did, and you earned {}. \
                 Being strict or generous costs nothing, and giving every answer the same marks earns none of these.",
                number(points - for_doing),
            );
        }
        Some(Self { points, explanation })
    }
}
