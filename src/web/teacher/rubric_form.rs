//! The rubric's grid as the teacher typed it, so that a refused form comes back unchanged.

use crate::course::rules::{CommentRule, Criterion, Problems, Range, Rubric, Scale, number};
use crate::course::settings::starters;
use crate::files;
use crate::language::{Language, say};
use crate::web::fields::{Fields, decimal};

pub struct RubricForm {
    pub question: String,
    pub guidance: String,
    pub model_answer: String,
    pub criteria: Vec<CriterionFields>,
    /// Where the mark comes from: "sum", "overall" or "none".
    pub marking: String,
    pub counts_from_lowest: bool,
    pub overall: NumberFields,
    /// One on each line. Empty if the overall mark is a number.
    pub overall_words: String,
    pub overall_kind: String,
    pub comment_on_each: bool,
    pub comment_on_whole: bool,
    pub least_words: String,
}

#[derive(Clone)]
pub struct CriterionFields {
    pub name: String,
    pub description: String,
    pub weight: String,
    /// "levels", "yes_no", "numbers" or "comment". The fields of the other kinds are kept, in case it changes back.
    pub kind: String,
    pub levels: Vec<LevelFields>,
    pub numbers: NumberFields,
    pub fault: bool,
}

#[derive(Clone, Default)]
pub struct LevelFields {
    pub name: String,
    pub points: String,
    pub descriptor: String,
}

#[derive(Clone)]
pub struct NumberFields {
    pub min: String,
    pub max: String,
    pub step: String,
}

/// No scale or rule allows NaN, so a field that is empty or no number is refused.
fn needed(text: &str) -> f64 {
    decimal(text).unwrap_or(f64::NAN)
}

/// The fields that start with `prefix` and a hyphen.
fn parts<const N: usize>(fields: &Fields, prefix: &str, names: [&str; N]) -> [String; N] {
    names.map(|name| fields.text(&format!("{prefix}-{name}")).trim().to_owned())
}

/// The prefixes that the form has, of those numbered from 0. It takes one more than `limit`, to be refused and not dropped.
fn numbered(fields: &Fields, prefix: &str, marker: &str, limit: usize) -> impl Iterator<Item = String> {
    (0..=limit).map(move |i| format!("{prefix}{i}")).take_while(move |it| fields.has(&format!("{it}-{marker}")))
}

impl NumberFields {
    fn of(scale: &Scale) -> Self {
        let usual = Range { min: 0.0, max: 10.0, step: 1.0 };
        let Range { min, max, step } = if scale.is_numeric() { scale.range() } else { usual };
        Self { min: min.to_string(), max: max.to_string(), step: step.to_string() }
    }

    fn read(fields: &Fields, prefix: &str) -> Self {
        let [min, max, step] = parts(fields, prefix, ["min", "max", "step"]);
        Self { min, max, step }
    }

    fn scale(&self) -> Scale {
        Scale::Numbers { min: needed(&self.min), max: needed(&self.max), step: needed(&self.step) }
    }
}

impl CriterionFields {
    fn of(criterion: &Criterion) -> Self {
        let level = |(at, name): (usize, &String)| LevelFields {
            name: name.clone(),
            points: number(criterion.points(at as f64)),
            descriptor: criterion.descriptor(at as f64).to_owned(),
        };
        let (kind, levels) = match &criterion.scale {
            Scale::Words(words) => ("levels", words.iter().enumerate().map(level).collect()),
            Scale::YesNo => ("yes_no", Vec::new()),
            Scale::Numbers { .. } | Scale::Grade { .. } => ("numbers", Vec::new()),
            Scale::Comment => ("comment", Vec::new()),
        };
        Self {
            name: criterion.name.clone(),
            description: criterion.description.clone(),
            weight: if criterion.weight == 0.0 { String::new() } else { criterion.weight.to_string() },
            kind: kind.to_owned(),
            levels,
            numbers: NumberFields::of(&criterion.scale),
            fault: criterion.fault,
        }
    }

    fn read(fields: &Fields, prefix: &str) -> Self {
        let level = |prefix: String| {
            let [name, points, descriptor] = parts(fields, &prefix, ["name", "points", "descriptor"]);
            LevelFields { name, points, descriptor }
        };
        let [name, description, weight, kind] = parts(fields, prefix, ["name", "description", "weight", "kind"]);
        Self {
            name,
            description,
            weight,
            kind,
            levels: numbered(fields, &format!("{prefix}-level"), "descriptor", Scale::MAX_LEVELS).map(level).collect(),
            numbers: NumberFields::read(fields, prefix),
            fault: fields.has(&format!("{prefix}-fault")),
        }
    }

    fn criterion(&self) -> Criterion {
        let level = |level: &LevelFields| (level.name.clone(), needed(&level.points), level.descriptor.clone());
        let criterion = match self.kind.as_str() {
            "yes_no" => Criterion { fault: self.fault, ..Criterion::new(&self.name, Scale::YesNo) },
            "numbers" => Criterion { fault: self.fault, ..Criterion::new(&self.name, self.numbers.scale()) },
            "comment" => Criterion::new(&self.name, Scale::Comment),
            _ => {
                let is_used = |level: &&LevelFields| {
                    !(level.name.is_empty() && level.points.is_empty() && level.descriptor.is_empty())
                };
                let rated = Criterion::with_levels(&self.name, self.levels.iter().filter(is_used).map(level));
                // Its points say which level is better, so it can name a fault only while they fall.
                Criterion { fault: self.fault && rated.merit(0.0) == 1.0, ..rated }
            }
        };
        Criterion { description: self.description.clone(), weight: decimal(&self.weight).unwrap_or(0.0), ..criterion }
    }
}

impl RubricForm {
    pub fn of(rubric: &Rubric) -> Self {
        let overall = &rubric.overall.scale;
        let marking = match overall {
            _ if rubric.adds_up => "sum",
            Scale::Comment => "none",
            _ => "overall",
        };
        let words = if let Scale::Words(words) = overall { words.join("\n") } else { String::new() };
        let least_words = rubric.comments.least_words;
        let criterion = |criterion: &Criterion| {
            let weight =
                if rubric.adds_up || criterion.weight > 0.0 { criterion.weight.to_string() } else { String::new() };
            CriterionFields { weight, ..CriterionFields::of(criterion) }
        };
        Self {
            question: rubric.question.clone(),
            guidance: rubric.guidance.clone(),
            model_answer: rubric.model_answer.clone(),
            criteria: rubric.criteria.iter().map(criterion).collect(),
            marking: marking.to_owned(),
            counts_from_lowest: rubric.counts_from_lowest,
            overall: NumberFields::of(overall),
            overall_kind: if words.is_empty() { "numbers" } else { "words" }.to_owned(),
            overall_words: words,
            comment_on_each: rubric.comments.on_each_criterion,
            comment_on_whole: rubric.comments.on_the_whole,
            least_words: if least_words == 0 { String::new() } else { least_words.to_string() },
        }
    }

    pub fn read(fields: &Fields) -> Self {
        let text = |name| fields.text(name).trim().to_owned();
        let criteria = numbered(fields, "criterion", "kind", Rubric::MAX_CRITERIA);
        Self {
            question: text("question"),
            guidance: text("guidance"),
            model_answer: text("model_answer"),
            criteria: criteria.map(|prefix| CriterionFields::read(fields, &prefix)).collect(),
            marking: text("marking"),
            counts_from_lowest: fields.has("counts_from_lowest"),
            overall: NumberFields::read(fields, "overall"),
            overall_words: text("overall-words"),
            overall_kind: text("overall-kind"),
            comment_on_each: fields.has("comment_on_each"),
            comment_on_whole: fields.has("comment_on_whole"),
            least_words: text("least_words"),
        }
    }

    pub fn rubric(&self) -> Rubric {
        let words: Vec<&str> = self.overall_words.lines().map(str::trim).filter(|word| !word.is_empty()).collect();
        let overall = match (self.marking.as_str(), self.overall_kind.as_str()) {
            ("sum", _) => None,
            ("none", _) => Some(Scale::Comment),
            (_, "words") => Some(Scale::words(&words)),
            _ => Some(self.overall.scale()),
        };
        let least_words = if self.least_words.is_empty() { 0 } else { self.least_words.parse().unwrap_or(u16::MAX) };
        Rubric {
            question: self.question.clone(),
            guidance: self.guidance.clone(),
            model_answer: self.model_answer.clone(),
            counts_from_lowest: self.counts_from_lowest,
            comments: CommentRule {
                on_each_criterion: self.comment_on_each,
                on_the_whole: self.comment_on_whole,
                least_words,
            },
            ..Rubric::new(self.criteria.iter().map(CriterionFields::criterion).collect(), overall)
        }
    }

    /// A weight that was forgotten would leave its criterion out of the grade unnoticed.
    pub fn check_weights(&self, problems: &mut Problems) {
        for (i, criterion) in self.criteria.iter().enumerate() {
            if self.marking == "sum" && criterion.kind != "comment" && criterion.weight.is_empty() {
                problems
                    .invalid(&format!("criterion{i}"), say("criterion-has-no-weight").with("name", &criterion.name));
            }
        }
    }

    pub fn total_weight(&self) -> String {
        let counted = self.criteria.iter().filter(|criterion| criterion.kind != "comment");
        number(counted.filter_map(|criterion| decimal(&criterion.weight)).filter(|weight| weight.is_finite()).sum())
    }

    /// Puts a spreadsheet's criteria in the place of the present ones.
    pub fn fill_in(&mut self, criteria: &[files::rubric::Criterion]) {
        let fields = |row: &files::rubric::Criterion| {
            let criterion = match row.levels.as_slice() {
                [] => Criterion::new(&row.name, Scale::Comment),
                levels => Criterion::with_levels(&row.name, levels.to_vec()),
            };
            CriterionFields::of(&Criterion { description: row.description.clone(), weight: row.weight, ..criterion })
        };
        self.criteria = criteria.iter().take(Rubric::MAX_CRITERIA + 1).map(fields).collect();
    }

    /// Does what one of the grid's buttons asks, such as "add", "up 2" or "remove-level 0 3".
    pub fn edit(&mut self, command: &str, language: Language) {
        let mut words = command.split(' ');
        let verb = words.next().unwrap_or_default();
        let numbers: Vec<usize> = words.filter_map(|word| word.parse().ok()).collect();
        let count = self.criteria.len();
        match (verb, numbers.as_slice()) {
            ("add", _) if count < Rubric::MAX_CRITERIA => self.add_criterion(language),
            (_, &[i, ..]) if i >= count => {}
            ("remove", &[i]) => drop(self.criteria.remove(i)),
            ("up", &[i]) => self.criteria.swap(i.saturating_sub(1), i),
            ("add-level", &[i]) if self.criteria[i].levels.len() < Scale::MAX_LEVELS => {
                let levels = &mut self.criteria[i].levels;
                levels.resize_with((levels.len() + 1).max(2), LevelFields::default);
            }
            ("remove-level", &[i, at]) if at < self.criteria[i].levels.len() => {
                drop(self.criteria[i].levels.remove(at))
            }
            _ => {}
        }
    }

    /// It starts with the names and points of the levels above it.
    fn add_criterion(&mut self, language: Language) {
        let mut new = CriterionFields::of(&starters::blank_criterion(language));
        if let Some(above) = self.criteria.iter().rfind(|criterion| criterion.kind == "levels") {
            new.levels =
                above.levels.iter().map(|it| LevelFields { descriptor: String::new(), ..it.clone() }).collect();
        }
        self.criteria.push(new);
    }
}
