//! Which answers the teacher should grade, and in what order.

use crate::peer::Flag;
use crate::peer::evidence::Evidence;

/// Where in the class the first checks are taken, from the weakest answer at 0 to the strongest at 1.
///
/// Marks crowd at the top, so the weak end gets more. Any first few of these are spread out too.
const PLACES: [f64; 10] = [0.45, 0.05, 0.86, 0.19, 0.74, 0.01, 0.95, 0.3, 0.59, 0.11];
pub const CHECKS: usize = PLACES.len();
/// Further checks are offered this many at a time.
pub const BATCH: usize = 5;
/// How far from its place a check may be taken.
const LEEWAY: f64 = 0.05;
/// A grade within this share of the scale of the pass mark could well be on its other side.
const NEAR_PASS: f64 = 0.05;
/// A flagged answer's squared error is taken to be this many times that of others like it.
const FLAGGED: f64 = 1.5;
/// How many batches ahead the expected error is worked out.
const OUTLOOK: usize = 12;

/// What is known of each answer, as shares of the final grade's scale.
pub(super) struct Candidates<'a> {
    /// On the peers' scale, which no check changes.
    pub standing: Vec<f64>,
    pub grades: Vec<f64>,
    /// The expected squared error of each grade.
    pub errors: Vec<f64>,
    pub flags: &'a [Option<Flag>],
    pub graded: Vec<bool>,
}

impl Candidates<'_> {
    /// First the set that shows the teacher's scale best. Then the rest, by how wrong their grades may be.
    pub fn order(&self, evidence: &Evidence) -> Vec<usize> {
        let mut order = self.spanning_set(evidence);
        let need = |answer: usize| {
            let is_unread = evidence.consensus.common.evidence(answer).is_none();
            (is_unread, self.errors[answer] * if self.flags[answer].is_some() { FLAGGED } else { 1.0 })
        };
        let mut rest: Vec<usize> =
            (0..self.graded.len()).filter(|it| !self.graded[*it] && !order.contains(it)).collect();
        rest.sort_by(|&a, &b| need(b).0.cmp(&need(a).0).then(need(b).1.total_cmp(&need(a).1)));
        // Each batch starts with the checks that matter most to a student. Those done already are not asked for again.
        let done = self.graded.iter().filter(|&&is_graded| is_graded).count().saturating_sub(CHECKS) % BATCH;
        for place in done..BATCH {
            let leader = self.leader(place, &rest, evidence.class.pass_mark.unwrap_or(0.5));
            order.extend(leader.map(|at| rest.remove(at)));
        }
        order.extend(rest);
        order
    }

    /// Where in `rest` the answer is that should have this place in a batch.
    fn leader(&self, place: usize, rest: &[usize], pass_mark: f64) -> Option<usize> {
        let special = match place {
            0 => rest.iter().position(|&answer| self.flags[answer] == Some(Flag::ReviewsFarApart)),
            1 => (0..rest.len()).rev().max_by(|&a, &b| self.standing[rest[a]].total_cmp(&self.standing[rest[b]])),
            2 => rest.iter().position(|&answer| (self.grades[answer] - pass_mark).abs() < NEAR_PASS),
            _ => None,
        };
        special.or((!rest.is_empty()).then_some(0))
    }

    /// One answer for each of the places that graded answers do not cover yet.
    fn spanning_set(&self, evidence: &Evidence) -> Vec<usize> {
        let discord = evidence.consensus.discord();
        let mut ranked: Vec<usize> = evidence.reviewed().collect();
        ranked.sort_by(|&a, &b| self.standing[a].total_cmp(&self.standing[b]));
        let distance = |rank: usize, place: f64| ((rank as f64 + 0.5) / ranked.len() as f64 - place).abs();
        let mut places = PLACES.to_vec();
        for rank in (0..ranked.len()).filter(|&rank| self.graded[ranked[rank]]) {
            let nearer = |&a: &usize, &b: &usize| distance(rank, places[a]).total_cmp(&distance(rank, places[b]));
            if let Some(nearest) = (0..places.len()).min_by(nearer) {
                places.remove(nearest);
            }
        }
        let mut set = Vec::new();
        for place in places {
            // An answer whose reviewers agree measures the teacher's difference from them with least noise.
            let too_far = |rank: usize| (distance(rank, place) - LEEWAY).max(0.0);
            let better = |&a: &usize, &b: &usize| {
                too_far(a).total_cmp(&too_far(b)).then(discord[ranked[a]].total_cmp(&discord[ranked[b]]))
            };
            let open = (0..ranked.len()).filter(|&rank| !self.graded[ranked[rank]] && !set.contains(&ranked[rank]));
            set.extend(open.min_by(better).map(|rank| ranked[rank]));
        }
        set
    }

    /// The root mean square error of the class's grades: now, and after each batch of the `order`.
    pub fn outlook(&self, order: &[usize]) -> Vec<f64> {
        let left = |batches: usize| order.iter().skip(batches * BATCH).map(|&answer| self.errors[answer]).sum::<f64>();
        let batches = 0..=order.len().div_ceil(BATCH).min(OUTLOOK);
        batches.map(|batches| (left(batches).abs() / self.graded.len().max(1) as f64).sqrt()).collect()
    }
}
