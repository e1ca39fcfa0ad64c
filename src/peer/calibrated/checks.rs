//! Which answers the teacher should grade, and in what order.

use ndarray::Array2;

use super::Level;
use crate::peer::Flag;
use crate::peer::evidence::Evidence;
use crate::statistics::mean;

/// Where in the class the checks are taken, from the weakest answer at 0 to the strongest at 1.
///
/// Marks crowd at the top, so the weak end gets more. Any first few of these are spread out too.
const PLACES: [f64; 10] = [0.45, 0.05, 0.86, 0.19, 0.74, 0.01, 0.95, 0.3, 0.59, 0.11];
pub const CHECKS: usize = PLACES.len();
/// How far from its place a check may be taken.
const LEEWAY: f64 = 0.05;

/// First the set that shows the teacher's scale best, less the places that graded answers already cover.
/// Then the rest by their own need: conflicts, unreviewed answers, and the least certain.
pub(super) fn order(evidence: &Evidence, levels: &Array2<Level>, flags: &[Option<Flag>]) -> Vec<usize> {
    let class = evidence.class;
    let graded = evidence.class.graded();
    let summary = |part: fn(&Level) -> f64| -> Vec<f64> {
        levels.rows().into_iter().map(|row| mean(class.main_labels().map(|label| part(&row[label])))).collect()
    };
    let standing = summary(Level::mean);
    let doubt = summary(|level| level.variance);
    let discord = evidence.consensus.discord();
    let mut ranked: Vec<usize> = evidence.reviewed().collect();
    ranked.sort_by(|&a, &b| standing[a].total_cmp(&standing[b]));
    let distance = |rank: usize, place: f64| ((rank as f64 + 0.5) / ranked.len() as f64 - place).abs();

    let mut places = PLACES.to_vec();
    for rank in (0..ranked.len()).filter(|&rank| graded[ranked[rank]]) {
        if let Some(nearest) =
            (0..places.len()).min_by(|&a, &b| distance(rank, places[a]).total_cmp(&distance(rank, places[b])))
        {
            places.remove(nearest);
        }
    }
    let mut order = Vec::new();
    for place in places {
        // An answer whose reviewers agree measures the teacher's difference from them with least noise.
        let too_far = |rank: usize| (distance(rank, place) - LEEWAY).max(0.0);
        let open = (0..ranked.len()).filter(|&rank| !graded[ranked[rank]] && !order.contains(&ranked[rank]));
        let best = open
            .min_by(|&a, &b| too_far(a).total_cmp(&too_far(b)).then(discord[ranked[a]].total_cmp(&discord[ranked[b]])));
        order.extend(best.map(|rank| ranked[rank]));
    }
    let need = |answer: usize| {
        2.0 * f64::from(flags[answer].is_some())
            + f64::from(evidence.consensus.common.evidence(answer).is_none())
            + doubt[answer]
    };
    let mut rest: Vec<usize> = (0..graded.len()).filter(|answer| !graded[*answer] && !order.contains(answer)).collect();
    rest.sort_by(|&a, &b| need(b).total_cmp(&need(a)));
    order.extend(rest);
    order
}
