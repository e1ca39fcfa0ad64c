//! What the methods are given. Answers, graders and labels are named by their position.

/// The label that is the final grade. A class may lack it.
pub const OVERALL: &str = "overall";

#[derive(Debug, Clone, Default)]
pub struct Class {
    pub labels: Vec<Label>,
    pub answers: Vec<Answer>,
    pub graders: usize,
    /// At most one for each grader, answer and label.
    pub marks: Vec<Mark>,
    /// The teacher's own levels, which are final and which `calibrated` learns from.
    pub staff: Vec<StaffMark>,
    /// As a share of the scale. A teacher is asked to check answers that lie near it.
    pub pass_mark: Option<f64>,
}

/// Higher is better, and `min` is below `max`.
#[derive(Debug, Clone)]
pub struct Label {
    pub name: String,
    pub min: f64,
    pub max: f64,
    /// If any label has a weight, the overall grade is not marked but made: the weighted mean of the labels' shares.
    pub weight: f64,
}

#[derive(Debug, Clone, Default)]
pub struct Answer {
    pub text: String,
    /// Those of its authors who are also graders.
    pub authors: Vec<usize>,
}

#[derive(Debug, Clone, Copy)]
pub struct Mark {
    pub grader: usize,
    pub answer: usize,
    pub label: usize,
    pub level: f64,
    pub weight: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct StaffMark {
    pub answer: usize,
    pub label: usize,
    pub level: f64,
}

impl Label {
    pub fn span(&self) -> f64 {
        self.max - self.min
    }

    /// A level as a share of the scale, from 0 to 1.
    pub fn share(&self, level: f64) -> f64 {
        (level - self.min) / self.span()
    }

    /// The level at a share of the scale, kept within it.
    pub fn level(&self, share: f64) -> f64 {
        self.clamp(self.min + share * self.span())
    }

    pub fn clamp(&self, level: f64) -> f64 {
        level.clamp(self.min, self.max)
    }
}

impl Class {
    /// The marks that the learned methods use: no self-assessments, no rows of weight 0, and no totals of other marks.
    pub fn peer_marks(&self) -> Vec<Mark> {
        let total = self.total();
        let is_own = |mark: &Mark| self.answers[mark.answer].authors.contains(&mark.grader);
        let counts = |mark: &&Mark| mark.weight > 0.0 && Some(mark.label) != total && !is_own(mark);
        self.marks.iter().filter(counts).copied().collect()
    }

    /// By answer: whether the teacher has given it a final grade.
    pub fn graded(&self) -> Vec<bool> {
        let mut graded = vec![false; self.answers.len()];
        let main = self.main_labels();
        let is_final = |mark: &&StaffMark| main.contains(&mark.label) || self.labels[mark.label].weight > 0.0;
        self.staff.iter().filter(is_final).for_each(|mark| graded[mark.answer] = true);
        graded
    }

    pub fn overall(&self) -> Option<usize> {
        self.labels.iter().position(|label| label.name.eq_ignore_ascii_case(OVERALL))
    }

    /// The overall grade, or every label where there is none.
    pub fn main_labels(&self) -> std::ops::Range<usize> {
        self.overall().map_or(0..self.labels.len(), |overall| overall..overall + 1)
    }

    /// The overall grade, if it is made from the labels' weights.
    pub fn total(&self) -> Option<usize> {
        self.overall().filter(|_| self.labels.iter().any(|label| label.weight > 0.0))
    }

    /// The marked labels that the final grade comes from, each with its share of that grade.
    pub fn parts(&self) -> Vec<(usize, f64)> {
        let parts: Vec<(usize, f64)> = match self.total() {
            Some(_) => self.labels.iter().map(|label| label.weight).enumerate().filter(|part| part.1 > 0.0).collect(),
            None => self.main_labels().map(|label| (label, 1.0)).collect(),
        };
        let whole: f64 = parts.iter().map(|(_, weight)| weight).sum();
        parts.into_iter().map(|(label, weight)| (label, weight / whole)).collect()
    }

    pub fn texts(&self) -> Vec<&str> {
        self.answers.iter().map(|answer| answer.text.as_str()).collect()
    }

    pub(super) fn shape(&self) -> (usize, usize) {
        (self.answers.len(), self.labels.len())
    }
}
