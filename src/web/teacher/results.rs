//! What a run found: the change against the plain mean, the labels, a map of the answers, and the reviewers.

use std::collections::HashMap;

use askama::Template;

use crate::course::activity::Assignment;
use crate::course::grades::roll;
use crate::course::peer_review::outcome::GradedBy;
use crate::course::peer_review::runs::{LabelReport, Report, Runs};
use crate::course::rules::{Label, Range, Scale, number};
use crate::language::{Phrase, Wording, say};
use crate::peer::{Habit, Reviewer, Steps};
use crate::statistics::mean;
use crate::store::{AnswerId, Conn, MemberId, members};
use crate::web::Error;
use crate::web::chart::{Axis, Bar, Dot, Line, Scatter, bars};
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

/// A chart and its table show an even sample of this many at most. The spreadsheet has everyone.
const SHOWN: usize = 400;
/// A change of more than this share of the scale is counted as one.
const NOTABLE: f64 = 0.05;
const TONES: [&str; 5] = ["tone1", "tone2", "tone3", "tone4", "tone5"];

#[derive(Template)]
#[template(path = "teacher/results.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    runs: Runs,
    is_current: bool,
    report: &'a Report,
    labels: Vec<(&'a Label, &'a LabelReport, Vec<Bar>)>,
    summary: Summary,
    /// Largest change first.
    answers: Vec<AnswerRow<'a>>,
    /// Least reliable first.
    reviewers: Vec<(&'a str, Reviewer)>,
    sampled: bool,
}

#[derive(Clone)]
struct AnswerRow<'a> {
    id: AnswerId,
    author: MemberId,
    name: &'a str,
    mean: f64,
    /// After any penalty or adjustment.
    grade: f64,
    earned: f64,
    by_teacher: bool,
    steps: Option<Steps>,
    place: Option<[f32; 2]>,
}

struct Summary {
    mean: f64,
    grade: f64,
    up: usize,
    down: usize,
    /// Each kind of correction, and its mean size.
    steps: Vec<(Phrase, f64)>,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let roll = visit.roll(conn)?;
    let report = roll.run().map(|run| run.report.clone()).unwrap_or_default();
    let all: Vec<AnswerRow> = roll.lines.iter().filter_map(AnswerRow::new).collect();
    let reviewers: Vec<_> =
        roll.lines.iter().filter_map(|line| Some((line.id, line.peer.as_ref()?.reviewer?))).collect();
    let sampled = all.len().max(reviewers.len()) > SHOWN;
    let mut answers = sample(&all, |row| -(row.grade - row.mean).abs());
    let reviewers = sample(&reviewers, |it| it.1.reliability);
    let shown: Vec<MemberId> = answers.iter().map(|row| row.author).chain(reviewers.iter().map(|it| it.0)).collect();
    let names: HashMap<_, _> =
        members::among(conn, visit.course.id, &shown)?.iter().map(|it| (it.id, it.display_name())).collect();
    let name = |id| names.get(&id).map_or("", String::as_str);
    answers.iter_mut().for_each(|row| row.name = name(row.author));
    visit.page(&Page {
        frame: Frame::new(visit, say("results")),
        assignment,
        runs: Runs::load(conn, assignment)?,
        is_current: roll.run_is_current(conn)?,
        report: &report,
        labels: assignment
            .rubric
            .all()
            .zip(&report.labels)
            .map(|(label, found)| (label, found, distribution(&label.scale, found)))
            .collect(),
        summary: Summary::new(&all, span(assignment)),
        sampled,
        answers,
        reviewers: reviewers.into_iter().map(|(id, reviewer)| (name(id), reviewer)).collect(),
    })
}

fn span(assignment: &Assignment) -> f64 {
    let Range { min, max, .. } = assignment.rubric.overall.scale.range();
    max - min
}

/// Sorted by `key`.
fn sample<T: Clone>(rows: &[T], key: impl Fn(&T) -> f64) -> Vec<T> {
    let mut order: Vec<(f64, usize)> = rows.iter().map(key).zip(0..).collect();
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    order.iter().step_by(rows.len().div_ceil(SHOWN).max(1)).map(|&(_, i)| rows[i].clone()).collect()
}

/// How often each level was given, best level first. A scale with many steps is cut into ten bands.
fn distribution(scale: &Scale, found: &LabelReport) -> Vec<Bar> {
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
        choices => {
            bars(choices.into_iter().rev().map(|(value, name)| (name, count(&|level| level == value))).collect())
        }
    }
}

impl AnswerRow<'_> {
    fn new(line: &roll::Line) -> Option<Self> {
        let grade = line.peer.as_ref()?;
        Some(Self {
            id: line.answer?.id,
            author: line.id,
            name: "",
            mean: grade.mean?,
            grade: grade.points?,
            earned: grade.earned?,
            by_teacher: grade.source == Some(GradedBy::Teacher),
            steps: grade.steps,
            place: grade.place,
        })
    }
}

impl Summary {
    fn new(answers: &[AnswerRow], span: f64) -> Self {
        let moved = |sign: f64| answers.iter().filter(|row| sign * (row.grade - row.mean) > NOTABLE * span).count();
        let size =
            |part: fn(Steps) -> f64| mean(answers.iter().filter_map(|row| row.steps).map(|steps| part(steps).abs()));
        let mut steps = vec![
            (say("harsh-and-lenient-reviewers"), size(|steps| steps.leniency)),
            (say("counting-careful-reviewers-more"), size(|steps| steps.reliability)),
            (say("other-labels-and-luck-in-few-marks"), size(|steps| steps.caution)),
            (say("text-and-reviewers-orderings"), size(|steps| steps.content)),
            (say("your-own-scale"), size(|steps| steps.teacher)),
            (say("penalty-or-adjustment"), mean(answers.iter().map(|row| (row.grade - row.earned).abs()))),
        ];
        steps.retain(|step| step.1 > 0.0);
        Self {
            mean: mean(answers.iter().map(|row| row.mean)),
            grade: mean(answers.iter().map(|row| row.grade)),
            up: moved(1.0),
            down: moved(-1.0),
            steps,
        }
    }
}

pub fn habit_name(habit: Habit) -> Phrase {
    match habit {
        Habit::Ordinary => Phrase::NONE,
        Habit::Constant => say("same-marks-for-all"),
        Habit::Erratic => say("unrelated-to-others-marks"),
        Habit::Inverted => say("opposite-to-others-marks"),
    }
}

fn signed(value: f64) -> String {
    let text = number(value).replace('-', "−");
    if value >= 0.005 { format!("+{text}") } else { text }
}

impl Page<'_> {
    fn changes(&self) -> Scatter {
        let Range { min, max, .. } = self.assignment.rubric.overall.scale.range();
        let dot = |row: &AnswerRow| {
            let name = say("name-from-mean-to-grade")
                .with("name", row.name)
                .with("mean", number(row.mean))
                .with("grade", number(row.grade));
            Dot { x: row.mean, y: row.grade, tone: if row.by_teacher { "marked" } else { "plain" }, name }
        };
        Scatter {
            title: say("each-answers-grade-against-its-plain-mean"),
            x: Axis::numbered(say("peers-plain-mean"), min, max),
            y: Axis::numbered(say("grade"), min, max),
            dots: self.answers.iter().map(dot).collect(),
            lines: vec![Line { from: (min, min), to: (max, max), name: String::new() }],
        }
    }

    fn map(&self) -> Option<Scatter> {
        let dot = |row: &AnswerRow| {
            let ([x, y], merit) = (row.place?.map(f64::from), self.assignment.rubric.overall.merit(row.grade));
            Some(Dot {
                x,
                y,
                tone: TONES[((merit * 5.0) as usize).min(4)],
                name: format!("{}: {}", row.name, number(row.grade)).into_phrase(),
            })
        };
        let labels = &self.report.labels[..self.assignment.rubric.labels.len().min(self.report.labels.len())];
        let mut tips: Vec<((f64, f64), String)> = Vec::new();
        for (i, [x, y]) in labels
            .iter()
            .enumerate()
            .filter_map(|(i, label)| Some((i + 1, label.direction?.map(|part| 2.4 * f64::from(part)))))
        {
            // Labels that rise together would be written on top of each other.
            match tips.iter_mut().find(|(tip, _)| (tip.0 - x).hypot(tip.1 - y) < 0.35) {
                Some((_, name)) => *name += &format!(",{i}"),
                None => tips.push(((x, y), i.to_string())),
            }
        }
        let dots: Vec<Dot> = self.answers.iter().filter_map(dot).collect();
        (!dots.is_empty()).then(|| Scatter {
            title: say("map-of-answers"),
            x: Axis::plain(say("weaker-stronger"), -3.2, 3.6),
            y: Axis::plain(say("other-differences"), -3.2, 3.2),
            dots,
            lines: tips.into_iter().map(|(to, name)| Line { from: (0.0, 0.0), to, name }).collect(),
        })
    }

    fn bias(&self, reviewer: &Reviewer) -> f64 {
        reviewer.bias * span(self.assignment)
    }

    fn reviewing(&self) -> Scatter {
        let widest = self
            .reviewers
            .iter()
            .map(|(_, reviewer)| self.bias(reviewer).abs())
            .fold(0.1 * span(self.assignment), f64::max)
            * 1.1;
        let highest = self.reviewers.iter().map(|(_, reviewer)| reviewer.reliability).fold(1.1, f64::max) * 1.1;
        let dot = |(name, reviewer): &(&str, Reviewer)| {
            let tone = if reviewer.habit == Habit::Ordinary { "plain" } else { "marked" };
            Dot { x: self.bias(reviewer), y: reviewer.reliability, tone, name: name.into_phrase() }
        };
        Scatter {
            title: say("reliability-against-bias"),
            x: Axis::numbered(say("harsh-bias-in-points-lenient"), -widest, widest),
            y: Axis::numbered(say("reliability"), 0.0, highest),
            dots: self.reviewers.iter().map(dot).collect(),
            lines: Vec::new(),
        }
    }
}
