//! More of what a run found: the change against the plain mean, a map of the answers, and the reviewers.

use std::collections::HashMap;

use askama::Template;

use super::habit_name;
use crate::course::activity::Assignment;
use crate::course::grades::roll;
use crate::course::peer_review::outcome::GradedBy;
use crate::course::peer_review::runs::Report;
use crate::course::rules::{Range, Scale, number};
use crate::language::{Phrase, Wording, say};
use crate::peer::{Habit, Reviewer, Steps};
use crate::statistics::mean;
use crate::store::{AnswerId, Conn, MemberId, members};
use crate::web::Error;
use crate::web::chart::{Axis, Dot, Line, Scatter};
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

/// A chart and its table show an even sample of this many at most. The spreadsheet has everyone.
const SHOWN: usize = 400;
/// A change of more than this share of the scale is counted as one.
const NOTABLE: f64 = 0.05;
const TONES: [&str; 5] = ["tone1", "tone2", "tone3", "tone4", "tone5"];

#[derive(Template)]
#[template(path = "teacher/results_more.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    report: &'a Report,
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
    /// These two are on the scale of the rubric's overall mark.
    mean: f64,
    mark: f64,
    by_teacher: bool,
    steps: Option<Steps>,
    place: Option<[f32; 2]>,
}

struct Summary {
    mean: f64,
    mark: f64,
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
    let mut answers = sample(&all, |row| -(row.mark - row.mean).abs());
    let reviewers = sample(&reviewers, |it| it.1.reliability);
    let shown: Vec<MemberId> = answers.iter().map(|row| row.author).chain(reviewers.iter().map(|it| it.0)).collect();
    let names: HashMap<_, _> =
        members::among(conn, visit.course.id, &shown)?.iter().map(|it| (it.id, it.display_name())).collect();
    let name = |id| names.get(&id).map_or("", String::as_str);
    answers.iter_mut().for_each(|row| row.name = name(row.author));
    visit.page(&Page {
        frame: Frame::new(visit, say("results")),
        assignment,
        report: &report,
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

impl AnswerRow<'_> {
    fn new(line: &roll::Line) -> Option<Self> {
        let grade = line.peer.as_ref()?;
        Some(Self {
            id: line.answer?.id,
            author: line.id,
            name: "",
            mean: grade.mean?,
            mark: grade.mark?,
            by_teacher: grade.source == Some(GradedBy::Teacher),
            steps: grade.steps,
            place: grade.place,
        })
    }
}

impl Summary {
    fn new(answers: &[AnswerRow], span: f64) -> Self {
        let moved = |sign: f64| answers.iter().filter(|row| sign * (row.mark - row.mean) > NOTABLE * span).count();
        let size =
            |part: fn(Steps) -> f64| mean(answers.iter().filter_map(|row| row.steps).map(|steps| part(steps).abs()));
        let mut steps = vec![
            (say("harsh-and-lenient-reviewers"), size(|steps| steps.leniency)),
            (say("counting-careful-reviewers-more"), size(|steps| steps.reliability)),
            (say("caution-with-few-marks"), size(|steps| steps.caution)),
            (say("text-and-reviewers-orderings"), size(|steps| steps.content)),
            (say("your-own-scale"), size(|steps| steps.teacher)),
        ];
        steps.retain(|step| step.1 > 0.0);
        Self {
            mean: mean(answers.iter().map(|row| row.mean)),
            mark: mean(answers.iter().map(|row| row.mark)),
            up: moved(1.0),
            down: moved(-1.0),
            steps,
        }
    }
}

fn signed(value: f64) -> String {
    let text = number(value).replace('-', "−");
    if value >= 0.005 { format!("+{text}") } else { text }
}

impl Page<'_> {
    fn changes(&self) -> Scatter {
        let assignment = self.assignment;
        let Range { min, max, .. } = assignment.rubric.overall.scale.range();
        let [min, max] = [min, max].map(|mark| assignment.worth(mark));
        let dot = |row: &AnswerRow| {
            let name = say("name-from-mean-to-grade")
                .with("name", row.name)
                .with("mean", assignment.show(row.mean))
                .with("grade", assignment.show(row.mark));
            Dot {
                x: assignment.worth(row.mean),
                y: assignment.worth(row.mark),
                tone: if row.by_teacher { "marked" } else { "plain" },
                name,
            }
        };
        Scatter {
            title: say("each-answers-grade-against-its-plain-mean"),
            x: self.axis(say("peers-plain-mean"), min, max),
            y: self.axis(say("grade"), min, max),
            dots: self.answers.iter().map(dot).collect(),
            lines: vec![Line { from: (min, min), to: (max, max), name: String::new() }],
        }
    }

    fn axis(&self, name: Phrase, from: f64, to: f64) -> Axis {
        let Scale::Words(words) = &self.assignment.rubric.overall.scale else { return Axis::numbered(name, from, to) };
        // Only the start of a word fits beside the chart.
        let tick = |(level, word): (usize, &String)| (level as f64, word.chars().take(4).collect());
        Axis { ticks: words.iter().enumerate().map(tick).collect(), ..Axis::plain(name, from, to) }
    }

    /// A difference between two marks, in points of the grade or in levels.
    fn change(&self, difference: f64) -> String {
        signed(self.assignment.worth(difference))
    }

    fn map(&self) -> Option<Scatter> {
        let dot = |row: &AnswerRow| {
            let ([x, y], merit) = (row.place?.map(f64::from), self.assignment.rubric.overall.merit(row.mark));
            Some(Dot {
                x,
                y,
                tone: TONES[((merit * 5.0) as usize).min(4)],
                name: Phrase::join([row.name.into_phrase(), self.assignment.show(row.mark)], ": "),
            })
        };
        let criteria = &self.report.labels[..self.assignment.rubric.criteria.len().min(self.report.labels.len())];
        let mut tips: Vec<((f64, f64), String)> = Vec::new();
        for (i, [x, y]) in criteria
            .iter()
            .enumerate()
            .filter_map(|(i, found)| Some((i + 1, found.direction?.map(|part| 2.4 * f64::from(part)))))
        {
            // Criteria that rise together would be written on top of each other.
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
        self.assignment.worth(reviewer.bias * span(self.assignment))
    }

    fn reviewing(&self) -> Scatter {
        let widest = self
            .reviewers
            .iter()
            .map(|(_, reviewer)| self.bias(reviewer).abs())
            .fold(self.assignment.worth(0.1 * span(self.assignment)), f64::max)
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
