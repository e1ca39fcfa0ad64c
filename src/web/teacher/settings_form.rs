//! The settings as the teacher typed them, so that a refused form comes back unchanged.

use crate::clock::Time;
use crate::course::activity::Assignment;
use crate::course::rules::{Label, LighterLoad, PeerSettings, Problems, Range, Rubric, Scale};
use crate::language::{Language, Phrase, say};
use crate::web::fields::{Fields, decimal};
use crate::web::schedule_form::{ScheduleForm, evening};

pub struct SettingsForm {
    /// Says where a new form was filled in from.
    pub note: Phrase,
    /// It is chosen where grading is run, and only passes through here.
    pub method: String,
    pub question: String,
    pub guidance: String,
    pub model_answer: String,
    pub labels: Vec<LabelFields>,
    pub overall: LabelFields,
    pub schedule: ScheduleForm,
    pub reviews_due: String,
    pub reviews_each: String,
    pub grade_reviewing: bool,
    pub self_assessment: bool,
    pub load: LoadFields,
}

#[derive(PartialEq)]
pub struct LoadFields {
    pub reviewers: String,
    pub answers: String,
    pub pass_mark: String,
}

pub struct LabelFields {
    pub name: String,
    pub kind: String,
    /// One on each line.
    pub words: String,
    pub min: String,
    pub max: String,
    pub step: String,
    pub fault: bool,
}

impl LabelFields {
    pub fn blank(language: Language) -> Self {
        Self::of(&Label::new("", crate::course::settings::starters::plain(language)))
    }

    fn of(label: &Label) -> Self {
        let usual = Range { min: 0.0, max: 10.0, step: 1.0 };
        let (kind, words, Range { min, max, step }) = match &label.scale {
            Scale::Words(words) => ("words", words.join("\n"), usual),
            Scale::YesNo => ("yes_no", String::new(), usual),
            Scale::Numbers { .. } => ("numbers", String::new(), label.scale.range()),
        };
        let [min, max, step] = [min, max, step].map(|number: f64| number.to_string());
        Self { name: label.name.clone(), kind: kind.to_owned(), words, min, max, step, fault: label.fault }
    }

    fn read(fields: &Fields, prefix: &str) -> Self {
        let [name, kind, words, min, max, step] = ["name", "kind", "words", "min", "max", "step"]
            .map(|part| fields.text(&format!("{prefix}-{part}")).trim().to_owned());
        Self { name, kind, words, min, max, step, fault: fields.has(&format!("{prefix}-fault")) }
    }

    fn scale(&self) -> Scale {
        let number = |text| decimal(text).unwrap_or(f64::NAN);
        match self.kind.as_str() {
            "yes_no" => Scale::YesNo,
            "numbers" => Scale::Numbers { min: number(&self.min), max: number(&self.max), step: number(&self.step) },
            _ => Scale::words(&self.words.lines().map(str::trim).filter(|word| !word.is_empty()).collect::<Vec<_>>()),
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
            grade_reviewing: settings.grade_reviewing,
            self_assessment: settings.self_assessment,
            load: load_fields(settings.load),
            method: serde_json::json!(settings.method).as_str().unwrap_or_default().to_owned(),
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
            question: rubric.question.clone(),
            guidance: rubric.guidance.clone(),
            model_answer: rubric.model_answer.clone(),
            labels: rubric.labels.iter().map(LabelFields::of).collect(),
            overall: LabelFields::of(&rubric.overall),
            schedule: ScheduleForm::usual(now),
            reviews_due: evening(now, 14),
            reviews_each: "4".to_owned(),
            grade_reviewing: false,
            self_assessment: false,
            load: load_fields(LighterLoad::default()),
        }
    }

    pub fn read(fields: &Fields) -> Self {
        let text = |name| fields.text(name).trim().to_owned();
        // One more than the limit, so that too many are refused and not dropped.
        let prefixes = (0..=Rubric::MAX_LABELS)
            .map(|i| format!("label{i}"))
            .take_while(|prefix| fields.has(&format!("{prefix}-name")));
        Self {
            note: Phrase::NONE,
            method: text("method"),
            question: text("question"),
            guidance: text("guidance"),
            model_answer: text("model_answer"),
            labels: prefixes.map(|prefix| LabelFields::read(fields, &prefix)).collect(),
            overall: LabelFields::read(fields, "overall"),
            schedule: ScheduleForm::read(fields),
            reviews_due: text("reviews_due"),
            reviews_each: text("reviews_each"),
            grade_reviewing: fields.has("grade_reviewing"),
            self_assessment: fields.has("self_assessment"),
            load: LoadFields {
                reviewers: text("reviewer_share"),
                answers: text("answer_share"),
                pass_mark: text("pass_mark"),
            },
        }
    }

    pub fn rubric(&self) -> Rubric {
        Rubric {
            question: self.question.clone(),
            guidance: self.guidance.clone(),
            model_answer: self.model_answer.clone(),
            labels: self
                .labels
                .iter()
                .map(|label| Label { fault: label.fault, ..Label::new(&label.name, label.scale()) })
                .collect(),
            overall: Label::overall(self.overall.scale()),
        }
    }

    pub fn settings(&self, before: Option<&Assignment>, problems: &mut Problems) -> PeerSettings {
        let before = before.map(|assignment| &assignment.settings);
        let percent = |text: &str| text.parse().unwrap_or(u8::MAX);
        let LoadFields { reviewers, answers, pass_mark } = &self.load;
        let was_due = before.map(|before| before.reviews_due);
        PeerSettings {
            schedule: self.schedule.schedule(before.map(|before| &before.schedule), problems),
            reviews_due: self.schedule.time("reviews_due", say("reviews-due"), &self.reviews_due, was_due, problems),
            reviews_each: self.reviews_each.parse().unwrap_or(0),
            grade_reviewing: self.grade_reviewing,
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
