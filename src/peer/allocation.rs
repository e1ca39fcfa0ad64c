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
