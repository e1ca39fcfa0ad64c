//! How the class did on each criterion, and how far its reviewers agreed.

use crate::course::peer_review::runs::{LabelReport, Report};
use crate::course::rules::{Criterion, Range, Rubric, Scale, number};
use crate::language::{Phrase, Wording, say};
use crate::web::chart::{Bar, bars};

/// A criterion stands out if it is this many percentage points from the one at the other end.
const STANDS_OUT: f64 = 5.0;

pub struct Found<'a> {
    pub criterion: &'a Criterion,
    /// The mean of the levels that reviewers gave, in percent of the way from the worst to the best.
    pub average: f64,
    /// How far apart two reviewers of one answer typically are, in the same percent.
    pub gap: f64,
    pub bars: Vec<Bar>,
}

/// For the criteria that were rated, and for an overall mark that reviewers gave.
pub fn found<'a>(rubric: &'a Rubric, report: &Report) -> Vec<Found<'a>> {
    let one = |(criterion, report): (&'a Criterion, &LabelReport)| {
        let reviews: usize = report.given.iter().map(|(_, count)| count).sum();
        let merits: f64 = report.given.iter().map(|&(level, count)| criterion.merit(level) * count as f64).sum();
        let (least, most) = criterion.extremes();
        (reviews > 0).then(|| Found {
            criterion,
            average: (100.0 * merits / reviews as f64).round(),
            gap: (100.0 * report.scatter / (most - least)).round(),
            bars: distribution(criterion, report),
        })
    };
    let shown = rubric.criteria.len() + usize::from(!rubric.adds_up);
    rubric.all().zip(&report.labels).take(shown).filter_map(one).collect()
}

/// Which criteria the class found hard, and which its reviewers disagree on.
pub fn findings(found: &[Found]) -> Vec<Phrase> {
    let ends = |figure: fn(&Found) -> f64| {
        let criteria = || found.iter().filter(|it| !it.criterion.name.is_empty());
        let lowest = criteria().min_by(|a, b| figure(a).total_cmp(&figure(b)))?;
        let highest = criteria().max_by(|a, b| figure(a).total_cmp(&figure(b)))?;
        (figure(highest) - figure(lowest) >= STANDS_OUT).then_some((&lowest.criterion.name, &highest.criterion.name))
    };
    if found.iter().filter(|it| !it.criterion.name.is_empty()).count() < 2 {
        return Vec::new();
    }
    let hardest = match ends(|it| it.average) {
        Some((hardest, easiest)) => say("class-found-hardest").with("hardest", hardest).with("easiest", easiest),
        None => say("no-criterion-was-harder"),
    };
    let disputed = match ends(|it| it.gap) {
        Some((_, name)) => say("reviewers-disagreed-most-on").with("name", name),
        None => say("reviewers-agreed-alike"),
    };
    vec![hardest, disputed]
}

/// How often each level was given, best level first. A scale with many steps is cut into ten bands.
fn distribution(criterion: &Criterion, found: &LabelReport) -> Vec<Bar> {
    let scale: &Scale = &criterion.scale;
    let count = |within: &dyn Fn(f64) -> bool| {
        found.given.iter().filter(|(level, _)| within(*level)).map(|(_, count)| count).sum()
    };
    let Range { min, max, .. } = scale.range();
    let band = |i: usize| {
        let edge = |i: usize| min + (max - min) * i as f64 / 10.0;
        (
            format!("{}–{}", number(edge(i)), number(edge(i + 1))).into_phrase(),
            count(&|level| level >= edge(i) && (level < edge(i + 1) || i == 9)),
        )
    };
    match scale.choices() {
        choices if choices.is_empty() => bars((0..10).rev().map(band).collect()),
        mut choices => {
            choices.sort_by(|a, b| criterion.points(a.0).total_cmp(&criterion.points(b.0)));
            bars(choices.into_iter().rev().map(|(value, name)| (name, count(&|level| level == value))).collect())
        }
    }
}
