//! Charts, as coordinates for the SVG in `templates/parts/charts.html`.

use crate::course::rules::number;
use crate::language::Phrase;

/// The plot's place in a drawing of 400 by 280.
const LEFT: f64 = 46.0;
const RIGHT: f64 = 388.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 236.0;

pub struct Axis {
    pub name: Phrase,
    pub from: f64,
    pub to: f64,
    pub ticks: Vec<(f64, String)>,
}

pub struct Scatter {
    pub title: Phrase,
    pub x: Axis,
    pub y: Axis,
    pub dots: Vec<Dot>,
    pub lines: Vec<Line>,
}

pub struct Dot {
    pub x: f64,
    pub y: f64,
    /// A class in the style sheet.
    pub tone: &'static str,
    pub name: Phrase,
}

pub struct Line {
    pub from: (f64, f64),
    pub to: (f64, f64),
    pub name: String,
}

impl Axis {
    /// With ticks at round numbers.
    pub fn numbered(name: Phrase, from: f64, to: f64) -> Self {
        let rough = (to - from) / 5.0;
        let unit = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0, 10.0]
            .into_iter()
            .map(|times| times * unit)
            .find(|&step| step >= rough * 0.999)
            .unwrap_or(rough);
        let ticks = ((from / step).ceil() as i64..=(to / step + 1e-9).floor() as i64)
            .map(|i| (i as f64 * step, number(i as f64 * step)));
        Self { name, from, to, ticks: ticks.collect() }
    }

    pub fn plain(name: Phrase, from: f64, to: f64) -> Self {
        Self { name, from, to, ticks: Vec::new() }
    }

    fn place(&self, value: f64, start: f64, end: f64) -> f64 {
        ((start + (end - start) * ((value - self.from) / (self.to - self.from)).clamp(0.0, 1.0)) * 10.0).round() / 10.0
    }
}

impl Scatter {
    pub fn across(&self, x: &f64) -> f64 {
        self.x.place(*x, LEFT, RIGHT)
    }

    pub fn down(&self, y: &f64) -> f64 {
        self.y.place(*y, BOTTOM, TOP)
    }
}

/// One bar of a distribution.
pub struct Bar {
    pub name: Phrase,
    pub count: usize,
    /// Of the longest bar, in percent.
    pub length: usize,
}

pub fn bars(counts: Vec<(Phrase, usize)>) -> Vec<Bar> {
    let longest = counts.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
    counts.into_iter().map(|(name, count)| Bar { name, count, length: (100 * count).div_ceil(longest) }).collect()
}
