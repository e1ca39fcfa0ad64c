//! The divide-and-grade framework of Lui, Ng and Cheung (2022).
//!
//! Clusterings evolve for half of the generations. The teacher then grades a few answers from each cluster, and the
//! second half is steered away from clusters that mix grades. Each final cluster takes the grades found in it.

mod encoding;
mod evolution;
mod front;
mod graph;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::prior::Prior;
use super::{Error, Groups, Level, Question, Verdicts};
use encoding::Encoding;
use evolution::{Evolution, Solution, genomes};
pub use front::Choice;
use graph::Graph;

/// The likeness of every pair is kept in memory.
pub const MAX_GROUPS: usize = 8000;
/// The most that can be asked for.
pub const MAX_CLUSTERS: usize = 100;
/// Each final cluster should hold this many grades.
const GRADES_EACH: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, clap::Args)]
#[group(id = "clustering")]
pub struct Settings {
    /// For `clusters`: about how many to grade
    #[arg(long, default_value_t = Self::default().clusters, value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=MAX_CLUSTERS as u64))]
    pub clusters: usize,
    /// For `clusters`: how to treat a cluster that mixes grades
    #[arg(long, value_enum, default_value_t)]
    pub scheme: Scheme,
    /// For `clusters`: make the penalty an objective of its own, and not part of the two basic ones
    #[arg(long)]
    pub third_objective: bool,
    /// For `clusters`: which answers of each cluster to grade
    #[arg(long, value_enum, default_value_t)]
    pub selection: Selection,
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    #[arg(skip = Self::default().population)]
    pub population: usize,
    #[arg(skip = Self::default().generations)]
    pub generations: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Scheme {
    /// Ask for no grades until the clusters are final
    None,
    /// A penalty for each pair of differently graded answers in one cluster
    Algebraic,
    /// A penalty for each cluster that has such a pair
    #[default]
    SetTheoretic,
    /// Drop every solution that has such a pair, which often leaves none
    Termination,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Selection {
    /// The answer nearest to the centroid, alone
    Centroid,
    /// That, and the one with most neighbours in other clusters
    #[default]
    Connectedness,
    /// That, and the two with most neighbours in other clusters
    TwoByConnectedness,
    /// That, and the one with the most interesting edge in the spanning tree
    Interestingness,
    /// That, and the one with the longest edge
    LongestEdge,
    /// That, and the one furthest from the centroid
    Furthest,
    /// One answer at random
    Random,
}

impl Default for Settings {
    fn default() -> Self {
        let (scheme, selection) = Default::default();
        Self { clusters: 30, scheme, third_objective: false, selection, seed: 0, population: 100, generations: 120 }
    }
}

impl Settings {
    /// The front is the same for every budget that is usual, so a solution that is picked from its plot is what is used.
    fn most_clusters(&self) -> usize {
        self.population.max(2 * self.clusters)
    }
}

/// The first half of the evolution, which needs no grades.
pub struct Clustering {
    graph: Graph,
    encoding: Encoding,
    settings: Settings,
    halfway: Vec<Solution>,
}

/// One solution's clusters, heaviest first, each with its members in the order in which to grade them.
pub type Clusters = Vec<Vec<usize>>;

impl Clustering {
    pub fn new(question: &Question, groups: &Groups, settings: &Settings) -> Result<Self, Error> {
        if groups.count() > MAX_GROUPS {
            return Err(Error::TooManyAnswers(groups.count()));
        }
        Self::of_graph(Graph::new(Prior::new(question, groups).likeness(), groups.weights()), settings)
    }

    fn of_graph(graph: Graph, settings: &Settings) -> Result<Self, Error> {
        let encoding = Encoding::new(&graph);
        let mut rng = ChaCha8Rng::seed_from_u64(settings.seed);
        let evolution = Evolution { encoding: &encoding, settings, graded: Vec::new() };
        let halfway = if graph.weights.is_empty() {
            Vec::new()
        } else {
            evolution.run(evolution.start(), settings.generations / 2, &mut rng)?
        };
        Ok(Self { graph, encoding, settings: *settings, halfway })
    }

    /// The groups to grade at the halfway point: each cluster's first choice, then each one's second.
    pub fn impactful(&self) -> Vec<usize> {
        self.impactful_for(self.settings.clusters)
    }

    fn impactful_for(&self, clusters: usize) -> Vec<usize> {
        let each = match (self.settings.scheme, self.settings.selection) {
            (Scheme::None, _) => 0,
            (_, Selection::Centroid | Selection::Random) => 1,
            (_, Selection::TwoByConnectedness) => 3,
            _ => 2,
        };
        let clusters = self.pick(&self.halfway, clusters);
        (0..each).flat_map(|turn| clusters.iter().filter_map(move |members| members.get(turn).copied())).collect()
    }

    /// The second half. Only the impactful grades steer it, so that later ones do not move the clusters under them.
    pub fn finish(&self, known: &[Option<Level>]) -> Result<Clusters, Error> {
        if self.halfway.is_empty() {
            return Ok(Vec::new());
        }
        let graded = self
            .impactful()
            .into_iter()
            .filter_map(|group| Some((self.encoding.block[group], known[group]?)))
            .collect();
        let evolution = Evolution { encoding: &self.encoding, settings: &self.settings, graded };
        let mut rng = ChaCha8Rng::seed_from_u64(!self.settings.seed);
        let last = evolution.run(genomes(&self.halfway), self.settings.generations.div_ceil(2), &mut rng)?;
        Ok(self.pick(&last, self.settings.clusters))
    }

    /// `known` is by group.
    pub fn judge(&self, known: &[Option<Level>]) -> Result<Verdicts, Error> {
        let mut order: Vec<usize> = self.impactful().into_iter().filter(|&group| known[group].is_none()).collect();
        let clusters =
            if order.is_empty() { self.finish(known)? } else { self.pick(&self.halfway, self.settings.clusters) };
        let mut rest: Vec<(usize, usize)> = clusters
            .iter()
            .flat_map(|members| turns(members, known))
            .filter(|(_, group)| !order.contains(group))
            .collect();
        rest.sort_by_key(|(turn, _)| *turn);
        order.extend(rest.into_iter().map(|(_, group)| group));
        Ok(Verdicts { order, ..self.spread(&clusters, known) })
    }

    /// The groups that the final clusters still need graded.
    pub fn still_needed(clusters: &Clusters, known: &[Option<Level>]) -> Vec<usize> {
        clusters
            .iter()
            .flat_map(|members| turns(members, known))
            .filter(|(turn, _)| *turn < GRADES_EACH)
            .map(|(_, group)| group)
            .collect()
    }

    /// Each answer takes the nearest grade in its cluster, which splits a cluster whose grades conflict.
    /// One in a cluster with no grade yet takes the nearest grade anywhere.
    pub fn spread(&self, clusters: &Clusters, known: &[Option<Level>]) -> Verdicts {
        let everywhere: Vec<usize> = (0..known.len()).filter(|&group| known[group].is_some()).collect();
        let mut levels = vec![(None, None); known.len()];
        for members in clusters {
            let own: Vec<usize> = members.iter().copied().filter(|&group| known[group].is_some()).collect();
            let sources = if own.is_empty() { &everywhere } else { &own };
            for &group in members {
                let nearest = sources
                    .iter()
                    .max_by(|&&a, &&b| self.graph.likeness[[group, a]].total_cmp(&self.graph.likeness[[group, b]]));
                levels[group].0 = nearest.and_then(|&source| known[source]);
            }
        }
        Verdicts { levels, order: Vec::new() }
    }

    fn pick(&self, population: &[Solution], clusters: usize) -> Clusters {
        let Some(solution) = nearest(population, clusters) else { return Vec::new() };
        let assigned: Vec<usize> = self.encoding.block.iter().map(|&block| solution.clusters[block]).collect();
        let mut clusters: Clusters = vec![Vec::new(); solution.count];
        assigned.iter().enumerate().for_each(|(group, &cluster)| clusters[cluster].push(group));
        clusters.iter_mut().for_each(|members| self.sort_by_impact(members, &assigned));
        clusters.sort_by_cached_key(|members| {
            std::cmp::Reverse(members.iter().map(|&group| self.graph.weights[group] as usize).sum::<usize>())
        });
        clusters
    }

    fn sort_by_impact(&self, members: &mut [usize], assigned: &[usize]) {
        let graph = &self.graph;
        let central = |group: usize| {
            members.iter().map(|&other| graph.weights[other] as f32 * graph.likeness[[group, other]]).sum::<f32>()
        };
        let mut scored: Vec<(usize, f32)> = members.iter().map(|&group| (group, central(group))).collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        let marginal = |&(group, central): &(usize, f32)| match self.settings.selection {
            Selection::Centroid => central,
            Selection::Connectedness | Selection::TwoByConnectedness => graph.severed(group, assigned),
            Selection::Interestingness => graph.interest[group],
            Selection::LongestEdge => -graph.likeness[[group, graph.tree[group]]],
            Selection::Furthest => -central,
            Selection::Random => ChaCha8Rng::seed_from_u64(self.settings.seed.rotate_left(32) ^ group as u64).random(),
        };
        scored[usize::from(self.settings.selection != Selection::Random)..]
            .sort_by(|a, b| marginal(b).total_cmp(&marginal(a)));
        members.iter_mut().zip(scored).for_each(|(member, (group, _))| *member = group);
    }
}

/// A cluster's ungraded members, each with the number of grades that the cluster will have before it.
fn turns<'a>(members: &'a [usize], known: &'a [Option<Level>]) -> impl Iterator<Item = (usize, usize)> + 'a {
    let graded = members.iter().filter(|&&group| known[group].is_some()).count();
    (graded..).zip(members.iter().copied().filter(|&group| known[group].is_none()))
}

/// From the Pareto front, the solution with the number of clusters nearest to the preferred one.
fn nearest(population: &[Solution], clusters: usize) -> Option<&Solution> {
    let front = population.iter().filter(|solution| solution.front == 0);
    front.min_by_key(|solution| (solution.count.abs_diff(clusters), solution.violations))
}
