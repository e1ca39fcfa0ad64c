//! Turning a ranking into grades that follow the reviewers' own distribution.

/// The quantile function of a set of marks, joined by straight lines through the middle of each level's share.
///
/// The steps of the raw function would give whole runs of answers the same grade, and lose their order.
pub(super) struct Quantiles {
    /// Share and level, both rising.
    knots: Vec<(f64, f64)>,
}

impl Quantiles {
    pub fn new(mut levels: Vec<f64>) -> Option<Self> {
        levels.sort_by(f64::total_cmp);
        let total = levels.len() as f64;
        let mut before = 0.0;
        let mut knots = Vec::new();
        for equal in levels.chunk_by(|a, b| a == b) {
            knots.push(((before + equal.len() as f64 / 2.0) / total, equal[0]));
            before += equal.len() as f64;
        }
        (!knots.is_empty()).then_some(Self { knots })
    }

    pub fn at(&self, share: f64) -> f64 {
        let next = self.knots.partition_point(|knot| knot.0 < share);
        let from = self.knots[next.saturating_sub(1)];
        let to = self.knots[next.min(self.knots.len() - 1)];
        if to.0 == from.0 { to.1 } else { from.1 + (to.1 - from.1) * (share - from.0) / (to.0 - from.0) }
    }
}

/// The share of `sorted` that lies below `score`, with ties counted half.
pub(super) fn standing(sorted: &[f64], score: f64) -> f64 {
    let below = sorted.partition_point(|&s| s < score);
    let up_to = sorted.partition_point(|&s| s <= score);
    (below + up_to) as f64 / 2.0 / sorted.len().max(1) as f64
}
