//! The rubric as a form, which reviewers and teachers both fill in, and as a table once it is filled.

use super::Error;
use super::fields::{Fields, decimal};
use super::visit::Visit;
use crate::course::activity::Assignment;
use crate::course::peer_review::rating::Rating;
use crate::course::rules::{Criterion, Range, Rubric, Scale, number};
use crate::language::{Phrase, say};
use crate::store::{Conn, RubricId};

/// Levels stand side by side if they have no descriptors, there are no more than this many, and none is longer than that.
const IN_A_ROW: (usize, usize) = (5, 13);

pub struct RatingForm {
    pub rubric: RubricId,
    pub rows: Vec<Row>,
    pub comment: String,
    pub needs_comment: bool,
    /// In each comment that is needed.
    pub least_words: u16,
    /// The page shows what the chosen levels add up to.
    pub adds_up: bool,
}

pub struct Row {
    /// Its place in a list of levels.
    pub place: usize,
    pub name: Phrase,
    pub description: String,
    /// In percent of the mark.
    pub worth: Option<String>,
    pub required: bool,
    pub overall: bool,
    /// A class in the style sheet: "numbers", "words" or "list".
    pub layout: &'static str,
    pub choices: Vec<Choice>,
    /// Instead of choices.
    pub typed: Option<Typed>,
    /// Nothing if it takes none.
    pub comment: Option<String>,
    pub needs_comment: bool,
}

pub struct Typed {
    pub value: String,
    pub min: f64,
    pub max: f64,
    pub step: f64,
    /// What the lowest number and the highest earn.
    pub earns: (f64, f64),
}

pub struct Choice {
    pub value: String,
    pub name: Phrase,
    pub descriptor: String,
    /// Only where they count toward the mark and differ from the name.
    pub points: Option<f64>,
    /// In percent of the mark.
    pub earns: f64,
    pub checked: bool,
}

pub fn read(fields: &Fields, assignment: &Assignment) -> Rating {
    let levels = (0..assignment.rubric.all().count()).map(|i| decimal(fields.text(&format!("level{i}")))).collect();
    let comment = |name: &str| fields.text(name).trim().to_owned();
    // The page may have had more criteria than the rubric has now, and their comments must not be lost.
    let mut criterion_comments: Vec<String> =
        (0..Rubric::MAX_CRITERIA).map(|i| comment(&format!("comment{i}"))).collect();
    let written = criterion_comments.iter().rposition(|comment| !comment.is_empty());
    let rubric = fields.parse("rubric").map_or(assignment.rubric_id, RubricId);
    let criteria = assignment.rubric.criteria.len();
    let kept = |last: usize| if rubric == assignment.rubric_id { criteria } else { criteria.max(last + 1) };
    criterion_comments.truncate(written.map_or(0, kept));
    Rating { rubric, levels, comment: comment("comment"), criterion_comments }
}

/// What was sent to `path`, if it has just been refused. Levels chosen on a rubric that has changed since are dropped.
pub fn refused(conn: &mut Conn, visit: &Visit, path: &str) -> Result<Option<Rating>, Error> {
    if !visit.was_refused(path) {
        return Ok(None);
    }
    let assignment = visit.assignment()?;
    let rating = read(&visit.fields, assignment);
    let is_current = assignment.still_reads_like(conn, rating.rubric)?;
    Ok(Some(if is_current { rating } else { rating.restarted(assignment) }))
}

impl Row {
    fn new(rubric: &Rubric, place: usize, criterion: &Criterion, rating: &Rating) -> Self {
        let Range { min, max, step } = criterion.scale.range();
        let level = rating.levels.get(place).copied().flatten();
        let worth = Some(rubric.worth(criterion)).filter(|&worth| worth > 0.0);
        let choice = |(value, name): (f64, Phrase)| Choice {
            value: value.to_string(),
            name,
            descriptor: criterion.descriptor(value).to_owned(),
            points: worth.filter(|_| matches!(criterion.scale, Scale::Words(_))).map(|_| criterion.points(value)),
            earns: rubric.earns(criterion, value),
            checked: Some(value) == level,
        };
        let choices: Vec<Choice> = criterion.scale.choices().into_iter().map(choice).collect();
        let typed = Typed {
            value: level.filter(|level| level.is_finite()).map(|level| level.to_string()).unwrap_or_default(),
            min,
            max,
            step,
            earns: (rubric.earns(criterion, min), rubric.earns(criterion, max)),
        };
        let overall = place == rubric.criteria.len();
        Self {
            place,
            name: criterion.title(),
            description: criterion.description.clone(),
            worth: worth.map(number),
            required: true,
            overall,
            layout: layout(criterion),
            typed: (choices.is_empty() && criterion.scale.has_levels()).then_some(typed),
            choices,
            comment: (!overall).then(|| rating.comment_on(place).to_owned()),
            needs_comment: false,
        }
    }
}

fn layout(criterion: &Criterion) -> &'static str {
    let Scale::Words(words) = &criterion.scale else { return "numbers" };
    let is_described = criterion.levels.iter().any(|level| !level.descriptor.is_empty());
    let is_short = words.len() <= IN_A_ROW.0 && words.iter().all(|word| word.chars().count() <= IN_A_ROW.1);
    if is_short && !is_described { "words" } else { "list" }
}

impl RatingForm {
    /// With every comment optional.
    pub fn new(assignment: &Assignment, rating: &Rating) -> Self {
        let rubric = &assignment.rubric;
        let mut rows: Vec<Row> = rubric.all().enumerate().map(|(i, it)| Row::new(rubric, i, it, rating)).collect();
        rows.retain(|row| !row.overall || (rubric.gives_grade() && !rubric.adds_up));
        Self {
            rubric: assignment.rubric_id,
            rows,
            comment: rating.comment.clone(),
            needs_comment: false,
            least_words: rubric.comments.least_words,
            adds_up: rubric.adds_up,
        }
    }

    pub fn for_reviewer(assignment: &Assignment, rating: &Rating) -> Self {
        let rubric = &assignment.rubric;
        let mut form = Self { needs_comment: rubric.needs_comment_on_the_whole(), ..Self::new(assignment, rating) };
        for (row, criterion) in form.rows.iter_mut().zip(&rubric.criteria) {
            row.needs_comment = rubric.needs_comment_on(criterion);
        }
        form
    }

    /// A teacher may leave criteria `open`, and may type any overall mark within the scale.
    pub fn for_teacher(assignment: &Assignment, rating: &Rating, open: Phrase) -> Self {
        let rubric = &assignment.rubric;
        let mut form = Self::new(assignment, rating);
        if rubric.adds_up {
            let total = Row::new(rubric, rubric.criteria.len(), &rubric.overall, rating);
            form.rows.push(Row { name: say("or-your-own-total"), ..total });
        }
        for (row, criterion) in form.rows.iter_mut().zip(rubric.all()) {
            row.required = row.overall && !rubric.adds_up;
            if row.overall && criterion.scale.is_numeric() {
                let Range { min, max, .. } = criterion.scale.range();
                let level = Rubric::overall_of(&rating.levels).filter(|level| level.is_finite());
                let value = level.map(|level| level.to_string()).unwrap_or_default();
                row.choices.clear();
                row.typed = Some(Typed { value, min, max, step: 0.01, earns: (0.0, 0.0) });
            } else if let Some(typed) = &mut row.typed {
                typed.step = 0.01;
            } else if !row.overall && !row.choices.is_empty() && row.worth.is_none() {
                let checked = row.choices.iter().all(|choice| !choice.checked);
                let (value, descriptor) = Default::default();
                row.choices.push(Choice { value, name: open.clone(), descriptor, points: None, earns: 0.0, checked });
            }
        }
        form
    }
}

/// What one criterion was given, to be read.
pub struct Rated {
    pub criterion: Phrase,
    /// Empty if it has only a comment.
    pub level: Phrase,
    /// From 0 to 100.
    pub merit: Option<f64>,
    pub comment: String,
}

/// The criteria that have a level or a comment, in the rubric's order, and then the overall mark if `levels` has one.
pub fn rated(rubric: &Rubric, levels: &[Option<f64>], comments: &[String]) -> Vec<Rated> {
    let row = |(i, criterion): (usize, &Criterion)| {
        let level = levels.get(i).copied().flatten();
        let is_overall = i == rubric.criteria.len();
        let comment = comments.get(i).filter(|_| !is_overall).cloned().unwrap_or_default();
        let describe = |level| if is_overall { rubric.describe_mark(level) } else { criterion.scale.describe(level) };
        (level.is_some() || !comment.is_empty()).then(|| Rated {
            criterion: if is_overall && rubric.adds_up { say("total") } else { criterion.title() },
            level: level.map(describe).unwrap_or_default(),
            merit: level.map(|level| (100.0 * criterion.merit(level)).round()),
            comment,
        })
    };
    rubric.all().enumerate().filter_map(row).collect()
}

/// The same for a whole rating, with its total.
pub fn table(rubric: &Rubric, rating: &Rating) -> Vec<Rated> {
    rated(rubric, &rubric.with_total(rating.levels.clone()), &rating.criterion_comments)
}
