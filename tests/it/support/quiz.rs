//! A class in a short-answer activity, and a teacher who marks it.

use peerloom::demo::Enrolment;

use super::{Form, LINK, Page, Student, World};

impl World {
    /// A right-or-wrong question worth 1 point, and one in halves worth 3.
    pub async fn set_up_quiz(&self, changes: Form<'_>) -> Page {
        let page = self.first_launch(LINK).await;
        let first = [("question0", "Which gas do plants take in?"), ("model_answer0", "carbon dioxide")];
        let form = page.open("/questions").await.press("Add a question", &first).await;
        let second = [("question1", "What is 2 - 7?"), ("points1", "3"), ("top1", "2")];
        let page = form.press("Save and open", &[&second, changes].concat()).await;
        page.says(200, "The settings are saved");
        page
    }

    pub async fn answer(&self, name: &str, [first, second]: [&str; 2]) -> Student {
        let user = self.enrol(name, Enrolment::Student);
        let home =
            self.launch(user).await.open("/answer").await.press("Hand in", &[("text", first), ("text1", second)]).await;
        home.says(200, "Receipt");
        Student { user, name: name.to_owned(), home }
    }

    /// A class that has handed in, with marking open.
    pub async fn quiz_class(&self, answers: &[[&str; 2]]) -> (Page, Vec<Student>) {
        let (teacher, mut students) = (self.set_up_quiz(&[]).await, Vec::new());
        for (i, &texts) in answers.iter().enumerate() {
            students.push(self.answer(&format!("Pupil {i:03}"), texts).await);
        }
        let teacher = teacher.press("End answering", &[]).await;
        self.settle().await;
        (teacher, students)
    }
}

pub fn truth(text: &str) -> &'static str {
    match text.to_lowercase().trim_end_matches('.') {
        "-5" => "3 of 3",
        "5" => "1.5 of 3",
        "9" => "0 of 3",
        text if text.contains("dioxide") => "Right",
        _ => "Wrong",
    }
}

/// Grades what the marking screen or the audit shows, up to `most` times.
pub async fn work_through(mut page: Page, most: usize, grade: impl Fn(&str) -> &'static str) -> Page {
    for _ in 0..most {
        let Some(text) = page.texts(".answer.large").pop() else { break };
        page = page.press(grade(&text), &[]).await;
    }
    page
}
