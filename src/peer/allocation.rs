//! Which answer a reviewer gets next.
//!
//! Two answers are in one cluster when a chain of shared reviewers links them. Only then can their grades be compared
//! free of the reviewers' leniency, so allocation aims at a single cluster.

/// An answer that the reviewer did not write and has not reviewed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Candidate<Id> {
    pub answer: Id,
    /// Finished reviews and live leases.
    pub load: i64,
    pub cluster: Id,
}

/// Picks from `candidates`, which come least loaded first. `home` is the cluster that the reviewer has worked in.
///
/// Among the least loaded, one from another cluster wins. On a reviewer's `last` review it wins whatever its load,
/// because no later review could make the link.
pub fn choose<Id: Copy + PartialEq>(candidates: &[Candidate<Id>], home: Option<Id>, last: bool) -> Option<Id> {
    let least = candidates.first()?;
    let link = candidates.iter().find(|candidate| Some(candidate.cluster) != home);
    Some(link.filter(|link| last || link.load == least.load).unwrap_or(least).answer)
}

/// Orders equally loaded answers. It changes with the load, so that the same answers do not keep going out together.
pub fn tie_break(seed: i64, answer: i64, load: i64) -> i64 {
    use rand::{RngExt, SeedableRng};
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64((seed ^ answer) as u64);
    rng.set_stream(load as u64);
    rng.random()
}

/// Draws `percent` of the answers. The two draws, 0 and 1, are independent.
///
/// Ids step round a circle by an irrational turn from a secret start. So the share is nearly exact even in a small
/// class, a late answer changes nobody else's draw, and raising the share only adds answers.
pub fn is_drawn(seed: i64, answer: i64, percent: u8, draw: usize) -> bool {
    const TURNS: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0x6A09_E667_F3BC_C909];
    let place = (tie_break(seed, 0, draw as i64) as u64).wrapping_add(TURNS[draw].wrapping_mul(answer as u64));
    (u128::from(place) * 100) >> 64 < u128::from(percent)
}
