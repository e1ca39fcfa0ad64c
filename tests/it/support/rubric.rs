//! A department's rubric, with weights of 30, 25, 20, 15 and 10, and levels that are worth 0, 2, 3 and 4 points.

use super::{Form, LINK, Page, Student, World, answer_number};

pub const SHEET: &str = include_str!("../../fixtures/rubric.tsv");

impl World {
    /// The set-up form, filled in from the sheet.
    pub async fn weighted_form(&self) -> Page {
        let blank = self.first_launch(LINK).await.open("/settings?starter=blank").await;
        blank.press("Fill in the rubric", &[("sheet", SHEET), ("question", "Why?"), ("reviews_each", "2")]).await
    }

    /// A class that has handed in, with reviewing open.
    pub async fn weighted_class(&self, size: usize, settings: Form<'_>) -> (Page, Vec<Student>) {
        let teacher = self.weighted_form().await.press("Save and open", settings).await;
        self.fill(teacher.says(200, "The settings are saved"), size).await
    }
}

/// Presses `button` with these levels chosen, each by its place from 0.
pub async fn rate(form: &Page, button: &str, levels: &[usize], more: Form<'_>) -> Page {
    let fields: Vec<_> = levels.iter().enumerate().map(|(i, level)| (format!("level{i}"), level.to_string())).collect();
    let fields: Vec<_> = fields.iter().map(|(name, level)| (name.as_str(), level.as_str())).collect();
    form.press(button, &[&fields, more].concat()).await
}

/// Has everyone do `count` reviews. `levels` gets the numbers of the reviewer and of the answer.
pub async fn review_all(students: &[Student], count: usize, levels: impl Fn(usize, usize) -> [usize; 5]) {
    for (reviewer, student) in students.iter().enumerate() {
        for _ in 0..count {
            let form = student.take().await;
            rate(&form, "Send", &levels(reviewer, answer_number(&form)), &[]).await.says(200, "has been sent");
        }
    }
}

/// For a class of three. Answer 0 gets 73.75 and 63.75, answer 1 gets 50 twice, and answer 2 gets 100 twice.
pub fn usual_levels(reviewer: usize, answer: usize) -> [usize; 5] {
    match (answer, reviewer) {
        (0, 1) => [3, 2, 1, 3, 0],
        (0, _) => [2, 2, 1, 1, 1],
        (1, _) => [1; 5],
        _ => [3; 5],
    }
}
