//! The settings as the teacher typed them, so that a refused form comes back unchanged.

use super::rubric_form::RubricForm;
use crate::clock::Time;
use crate::course::activity::Assignment;
use crate::course::rules::{Grading, LighterLoad, PeerSettings, Problems, Rubric};
use crate::language::{Phrase, say};
use crate::web::fields::{Fields, decimal};
use crate::web::schedule_form::{ScheduleForm, evening};

pub struct SettingsForm {
    /// Says where a new form was filled in from.
    pub note: Phrase,
    /// It is chosen where grading is run, and only passes through here.
    pub method: String,
    pub rubric: RubricForm,
    pub schedule: ScheduleForm,
    pub reviews_due: String,
    pub reviews_each: String,
    pub grading: GradingFields,
    pub self_assessment: bool,
    pub load: LoadFields,
}

#[derive(PartialEq)]
pub struct LoadFields {
    pub reviewers: String,
    pub answers: String,
    pub pass_mark: String,
}

pub struct GradingFields {
    pub out_of: String,
    pub rounding: String,
    /// How reviewing is graded: "none", "column" or "share".
    pub reviewing: String,
    pub reviewing_share: String,
    pub reviewing_out_of: String,
    pub counts_comments: bool,
}

/// How a form names one of a setting's choices.
pub fn key(choice: impl serde::Serialize) -> String {
    serde_json::json!(choice).as_str().unwrap_or_default().to_owned()
}

impl GradingFields {
    fn of(grading: &Grading, grade_reviewing: bool) -> Self {
        let text = |maximum: Option<f64>| maximum.map(|it| it.to_string()).unwrap_or_default();
        let reviewing = match grade_reviewing {
            false => "none",
            true if grading.is_combined() => "share",
            true => "column",
        };
        Self {
            out_of: text(grading.out_of),
            rounding: key(grading.rounding),
            reviewing: reviewing.to_owned(),
            reviewing_share: if grading.is_combined() { grading.reviewing_share } else { 30 }.to_string(),
            reviewing_out_of: text(grading.reviewing_out_of),
            counts_comments: grading.counts_comments || !grade_reviewing,
        }
    }

    fn read(fields: &Fields) -> Self {
        let [out_of, rounding, reviewing, reviewing_share, reviewing_out_of] =
            ["out_of", "rounding", "reviewing", "reviewing_share", "reviewing_out_of"]
                .map(|it| fields.text(it).trim().to_owned());
        Self {
            out_of,
            rounding,
            reviewing,
            reviewing_share,
            reviewing_out_of,
            counts_comments: fields.has("counts_comments"),
        }
    }

    fn grades_reviewing(&self) -> bool {
        ["column", "share"].contains(&self.reviewing.as_str())
    }

    /// What the page hides for the choices that were made is left out.
    fn grading(&self, rubric: &Rubric) -> Grading {
        let share = self.reviewing_share.parse().ok().filter(|&share| share > 0).unwrap_or(u8::MAX);
        Grading {
            out_of: decimal(&self.out_of).filter(|_| rubric.gives_grade()),
            rounding: serde_json::from_value(self.rounding.as_str().into()).unwrap_or_default(),
            reviewing_share: if self.reviewing == "share" { share } else { 0 },
            reviewing_out_of: decimal(&self.reviewing_out_of).filter(|_| self.reviewing == "column"),
            counts_comments: self.counts_comments && self.grades_reviewing(),
        }
    }
}

fn load_fields(load: LighterLoad) -> LoadFields {
    LoadFields {
        reviewers: load.reviewers.to_string(),
        answers: load.answers.to_string(),
        pass_mark: load.pass_mark.to_string(),
    }
}

impl SettingsForm {
    pub fn has_lighter_load(&self) -> bool {
        self.load != load_fields(LighterLoad::default())
    }

    pub fn of(assignment: &Assignment) -> Self {
        let settings = &assignment.settings;
        Self {
            schedule: ScheduleForm::of(&settings.schedule),
            reviews_due: ScheduleForm::dates_of(&settings.schedule).input(settings.reviews_due),
            reviews_each: settings.reviews_each.to_string(),
            grading: GradingFields::of(&settings.grading, settings.grade_reviewing),
            self_assessment: settings.self_assessment,
            load: load_fields(settings.load),
            method: key(settings.method),
            ..Self::starting_from(&assignment.rubric, 0)
        }
    }

    /// Dates that have passed give way to the usual ones.
    pub fn copying(source: &Assignment, note: Phrase, now: Time) -> Self {
        let copy = Self { note, ..Self::of(source) };
        let schedule = &source.settings.schedule;
        let reviews_due = if schedule.answers_due > now { copy.reviews_due.clone() } else { evening(now, 14) };
        Self { schedule: ScheduleForm::copying(schedule, now), reviews_due, ..copy }
    }

    /// A week to answer and a week to review, each until a minute before midnight.
    pub fn starting_from(rubric: &Rubric, now: Time) -> Self {
        Self {
            note: Phrase::NONE,
            method: String::new(),
            rubric: RubricForm::of(rubric),
            schedule: ScheduleForm::usual(now),
            reviews_due: evening(now, 14),
            reviews_each: "4".to_owned(),
            grading: GradingFields::of(&Grading::default(), false),
            self_assessment: false,
            load: load_fields(LighterLoad::default()),
        }
    }

    pub fn read(fields: &Fields) -> Self {
        let text = |name| fields.text(name).trim().to_owned();
        Self {
            note: Phrase::NONE,
            method: text("method"),
            rubric: RubricForm::read(fields),
            schedule: ScheduleForm::read(fields),
            reviews_due: text("reviews_due"),
            reviews_each: text("reviews_each"),
            grading: GradingFields::read(fields),
            self_assessment: fields.has("self_assessment"),
            load: LoadFields {
                reviewers: text("reviewer_share"),
                answers: text("answer_share"),
                pass_mark: text("pass_mark"),
            },
        }
    }

    pub fn settings(&self, rubric: &Rubric, before: Option<&Assignment>, problems: &mut Problems) -> PeerSettings {
        let before = before.map(|assignment| &assignment.settings);
        let percent = |text: &str| text.parse().unwrap_or(u8::MAX);
        let LoadFields { reviewers, answers, pass_mark } = &self.load;
        let was_due = before.map(|before| before.reviews_due);
        PeerSettings {
            schedule: self.schedule.schedule(before.map(|before| &before.schedule), problems),
            reviews_due: self.schedule.time("reviews_due", say("reviews-due"), &self.reviews_due, was_due, problems),
            reviews_each: self.reviews_each.parse().unwrap_or(0),
            grade_reviewing: self.grading.grades_reviewing(),
            grading: self.grading.grading(rubric),
            self_assessment: self.self_assessment,
            load: LighterLoad {
                reviewers: percent(reviewers),
                answers: percent(answers),
                pass_mark: percent(pass_mark),
            },
            method: before
                .map(|before| before.method)
                .or(serde_json::from_value(self.method.as_str().into()).ok())
                .unwrap_or_default(),
            workflow: before.map(|before| before.workflow).unwrap_or_default(),
        }
    }
}
