//! NSGA-II over clusterings, with penalties for putting differently graded answers together.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::encoding::{Encoding, Genome};
use super::{Scheme, Settings};
use crate::short::{Error, Level};

/// What one violation adds to an objective.
const PENALTY: f32 = 0.1;

#[derive(Clone)]
pub(super) struct Solution {
    genome: Genome,
    /// By block.
    pub clusters: Vec<usize>,
    pub count: usize,
    pub violations: usize,
    /// Divergence, connectedness and perhaps the penalty. Lower is better.
    pub objectives: [f32; 3],
    /// 0 on the Pareto front.
    pub front: usize,
}

pub(super) struct Evolution<'a> {
    pub encoding: &'a Encoding,
    pub settings: &'a Settings,
    /// The block and the level of each graded answer.
    pub graded: Vec<(usize, Level)>,
}

impl Evolution<'_> {
    /// The tree, cut into every number of clusters that the front may have.
    pub fn start(&self) -> Vec<Genome> {
        (0..self.settings.population)
            .map(|i| self.encoding.cut(i * self.settings.most_clusters() / self.settings.population))
            .collect()
    }

    /// Gives the last generation, best first.
    pub fn run(&self, start: Vec<Genome>, generations: usize, rng: &mut ChaCha8Rng) -> Result<Vec<Solution>, Error> {
        let mut population = self.select(start.into_iter().map(|genome| self.judge(genome)).collect())?;
        for _ in 0..generations {
            let mut child = |_| {
                // The population is in order of merit, so a tournament of two takes the earlier.
                let mut parent = || {
                    &population[rng.random_range(0..population.len()).min(rng.random_range(0..population.len()))].genome
                };
                let a = parent();
                let b = parent();
                self.judge(self.encoding.offspring(a, b, rng))
            };
            let children: Vec<Solution> = (0..self.settings.population).map(&mut child).collect();
            population.extend(children);
            population = self.select(population)?;
        }
        Ok(population)
    }

    fn judge(&self, genome: Genome) -> Solution {
        let clusters = self.encoding.decode(&genome);
        let mut graded: Vec<(usize, Level)> =
            self.graded.iter().map(|&(block, level)| (clusters[block], level)).collect();
        graded.sort_unstable();
        let pairs = |members: &[(usize, Level)]| members.len() * (members.len() - 1) / 2;
        let clashes =
            |cluster: &[(usize, Level)]| pairs(cluster) - cluster.chunk_by(|a, b| a == b).map(pairs).sum::<usize>();
        let by_cluster: Vec<usize> = graded.chunk_by(|a, b| a.0 == b.0).map(clashes).collect();
        let violations = by_cluster.iter().sum();
        let penalty = PENALTY
            * match self.settings.scheme {
                Scheme::Algebraic => violations as f32,
                Scheme::SetTheoretic => by_cluster.iter().filter(|&&clashes| clashes > 0).count() as f32,
                Scheme::None | Scheme::Termination => 0.0,
            };
        let (basic, third) = if self.settings.third_objective { (0.0, penalty) } else { (penalty, 0.0) };
        let objectives =
            [self.encoding.divergence(&clusters) + basic, self.encoding.connectedness(&clusters) + basic, third];
        Solution {
            count: clusters.iter().max().map_or(0, |last| last + 1),
            genome,
            clusters,
            violations,
            objectives,
            front: 0,
        }
    }

    /// Keeps the best fronts, and within one the solutions that are least crowded.
    fn select(&self, mut all: Vec<Solution>) -> Result<Vec<Solution>, Error> {
        all.retain(|solution| {
            solution.count <= self.settings.most_clusters()
                && (self.settings.scheme != Scheme::Termination || solution.violations == 0)
        });
        // In this order nothing is dominated by a later solution.
        all.sort_by(|a, b| a.objectives.partial_cmp(&b.objectives).unwrap_or(std::cmp::Ordering::Equal));
        all.dedup_by(|a, b| a.objectives == b.objectives);
        for i in 0..all.len() {
            let dominates = |other: &&Solution| other.objectives.iter().zip(&all[i].objectives).all(|(a, b)| a <= b);
            all[i].front = all[..i].iter().filter(dominates).map(|other| other.front + 1).max().unwrap_or(0);
        }
        let mut room = vec![0.0_f32; all.len()];
        for objective in 0..if self.settings.third_objective { 3 } else { 2 } {
            let mut order: Vec<usize> = (0..all.len()).collect();
            let value = |i: usize| all[i].objectives[objective];
            order.sort_by(|&a, &b| all[a].front.cmp(&all[b].front).then(value(a).total_cmp(&value(b))));
            for front in order.chunk_by(|&a, &b| all[a].front == all[b].front) {
                let first = front[0];
                let last = front[front.len() - 1];
                front.windows(3).for_each(|near| {
                    room[near[1]] += (value(near[2]) - value(near[0])) / (value(last) - value(first)).max(1e-9)
                });
                (room[first], room[last]) = (f32::INFINITY, f32::INFINITY);
            }
        }
        let mut ranked: Vec<(Solution, f32)> = all.into_iter().zip(room).collect();
        ranked.sort_by(|a, b| a.0.front.cmp(&b.0.front).then(b.1.total_cmp(&a.1)));
        let kept: Vec<Solution> =
            ranked.into_iter().take(self.settings.population).map(|(solution, _)| solution).collect();
        if kept.is_empty() { Err(Error::DidNotConverge) } else { Ok(kept) }
    }
}

pub(super) fn genomes(population: &[Solution]) -> Vec<Genome> {
    population.iter().map(|solution| solution.genome.clone()).collect()
}
