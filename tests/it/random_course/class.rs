//! The people in a random course, and what the test itself knows about them.

use std::collections::BTreeSet;

use peerloom::clock::{DAY, Time};
use peerloom::demo::Enrolment;
use peerloom::demo::workshop::{Assessment, Submission, Workshop};

use crate::support::{COURSE, Page, TEACHER, World, about, date};

pub const SIZE: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    /// With a separate overall mark, and a column for reviewing.
    Peer,
    /// With weighted criteria, and one grade for the answer and for reviewing.
    Weighted,
    Quiz,
    Workshop,
}

impl Kind {
    pub fn is_reviewed_here(self) -> bool {
        matches!(self, Self::Peer | Self::Weighted)
    }
}

pub struct Class {
    pub world: World,
    pub kind: Kind,
    pub method: &'static str,
    pub teacher: Page,
    pub pupils: Vec<Pupil>,
    pub start: Time,
    texts_written: usize,
}

pub struct Pupil {
    pub user: usize,
    pub name: String,
    pub home: Page,
    /// The teacher's page about them.
    pub path: String,
    pub erased: bool,
    /// Every text that has ever been their answer.
    pub texts: BTreeSet<String>,
}

impl Class {
    pub async fn new(kind: Kind, seed: u64) -> Self {
        let world = World::new();
        world.demo.app.clock.freeze();
        // Dates are given in minutes, so each run starts at the same place in one.
        world.demo.app.clock.advance(65 - world.now() % 60);
        let start = world.now();
        let names: Vec<String> = (0..SIZE).map(|i| format!("Pupil {i}")).collect();
        let users: Vec<usize> = names.iter().map(|name| world.enrol(name, Enrolment::Student)).collect();
        let answers_due = date(start + 2 * DAY);
        let reviews_due = date(start + 6 * DAY);
        let shared = [("answers_due", answers_due.as_str()), ("late_penalty", "10"), ("grace_minutes", "30")];
        let peer = [("reviews_due", reviews_due.as_str()), ("reviewing", "column")];
        let teacher = match kind {
            Kind::Peer => world.set_up(&[&shared[..], &peer].concat()).await,
            Kind::Weighted => {
                let one_grade = [peer[0], ("reviewing", "share"), ("out_of", "100")];
                world.weighted_form().await.press("Save and open", &[&shared[..], &one_grade].concat()).await
            }
            Kind::Quiz => world.set_up_quiz(&shared).await,
            Kind::Workshop => {
                world.site().workshops.push(workshop(&users));
                crate::workshop::connect(&world, "hand_in_and_review", &[]).await
            }
        };
        let mut pupils = Vec::new();
        for (user, name) in users.into_iter().zip(names) {
            let home = world.launch(user).await;
            let path = about(&teacher, &name).await.url.as_str().replace(&teacher.base(), "");
            pupils.push(Pupil { user, name, home, path, erased: false, texts: BTreeSet::new() });
        }
        let method = if seed.is_multiple_of(2) { "calibrated" } else { "mean" };
        Self { world, kind, method, teacher, pupils, start, texts_written: SIZE }
    }

    /// A text that no other answer has.
    pub fn new_text(&mut self) -> String {
        self.texts_written += 1;
        format!("Answer {}", self.texts_written)
    }

    /// Lets time pass, and the outbox empty.
    pub async fn pass(&self, seconds: i64) {
        self.world.wait(seconds).await;
    }

    /// For when their sessions have run out.
    pub async fn launch_again(&mut self) {
        self.teacher = self.world.launch(TEACHER).await;
        for pupil in self.pupils.iter_mut().filter(|pupil| !pupil.erased) {
            pupil.home = self.world.launch(pupil.user).await;
        }
    }

    pub async fn about(&self, pupil: usize) -> Page {
        self.teacher.open(&self.pupils[pupil].path).await
    }
}

/// Each student has assessed the next two.
fn workshop(users: &[usize]) -> Workshop {
    let submission = |(i, &author): (usize, &usize)| {
        let assess = |step| Assessment { reviewer: users[(i + step) % SIZE], weight: 1, levels: vec![(i + step) % 5] };
        let assessments = vec![assess(1), assess(2)];
        Submission { author, html: format!("Answer {i}"), modified_at: 1, assessments, ..Submission::default() }
    };
    Workshop {
        course: COURSE,
        task: "Explain niches.".to_owned(),
        phase: 40,
        criteria: vec![("Accuracy".to_owned(), ["none", "some", "fair", "good", "best"].map(String::from).to_vec())],
        submissions: users.iter().enumerate().map(submission).collect(),
        maxima: (80.0, 20.0),
        ..Workshop::default()
    }
}
