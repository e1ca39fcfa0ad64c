//! The answers as a graph: nearest neighbours, the minimum spanning tree, and which of its edges are interesting.

use ndarray::Array2;
use rayon::prelude::*;

/// L: how many neighbours count for connectedness, and can be mutated to.
pub(super) const NEIGHBOURS: usize = 10;

pub(super) struct Graph {
    /// Cosines between the groups. A squared distance is 2 less twice the cosine.
    pub likeness: Array2<f32>,
    pub weights: Vec<f64>,
    /// Nearest first.
    pub neighbours: Vec<Vec<usize>>,
    /// Each node's link in the tree. The root links to itself.
    pub tree: Vec<usize>,
    /// Of each node's link: high if it is long, and neither end is a near neighbour of the other.
    pub interest: Vec<f32>,
}

impl Graph {
    pub fn new(likeness: Array2<f32>, weights: Vec<f64>) -> Self {
        let all: Vec<usize> = (0..weights.len()).collect();
        let nearest = |&node: &usize| {
            let mut others: Vec<usize> = all.iter().copied().filter(|&other| other != node).collect();
            let nearer = |a: &usize, b: &usize| likeness[[node, *b]].total_cmp(&likeness[[node, *a]]).then(a.cmp(b));
            if others.len() > NEIGHBOURS {
                others.select_nth_unstable_by(NEIGHBOURS, nearer);
                others.truncate(NEIGHBOURS);
            }
            others.sort_by(nearer);
            others
        };
        let neighbours = all.par_iter().map(nearest).collect();
        let tree = spanning_tree(&likeness);
        let rank =
            |from: usize, to: usize| likeness.row(from).iter().filter(|&&other| other > likeness[[from, to]]).count();
        let interest = |(node, &link): (usize, &usize)| match node == link {
            true => f32::MIN,
            false => rank(node, link).min(rank(link, node)) as f32 + 1.0 - likeness[[node, link]],
        };
        Self { interest: tree.iter().enumerate().map(interest).collect(), weights, neighbours, tree, likeness }
    }

    /// What it costs in connectedness that a node's neighbours are in other clusters: 1 for the first, ½ for the second…
    pub fn severed(&self, node: usize, clusters: &[usize]) -> f32 {
        self.neighbours[node]
            .iter()
            .zip(1_u16..)
            .filter(|(other, _)| clusters[**other] != clusters[node])
            .map(|(_, rank)| f32::from(rank).recip())
            .sum()
    }
}

/// Prim's algorithm, from node 0.
fn spanning_tree(likeness: &Array2<f32>) -> Vec<usize> {
    let mut links = vec![0; likeness.nrows()];
    let mut outside: Vec<usize> = (1..links.len()).collect();
    let mut best: Vec<f32> = (0..links.len()).map(|node| likeness[[0, node]]).collect();
    while let Some(at) = (0..outside.len()).max_by(|&a, &b| best[outside[a]].total_cmp(&best[outside[b]])) {
        let joined = outside.swap_remove(at);
        for &node in
            outside.iter().filter(|&&node| likeness[[joined, node]] > likeness[[links[node], node]]).collect::<Vec<_>>()
        {
            (links[node], best[node]) = (joined, likeness[[joined, node]]);
        }
    }
    links
}

/// Numbers the connected parts of a graph with one link from each node, from 0.
pub(super) fn components(nodes: usize, links: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    fn root(parents: &mut [usize], mut node: usize) -> usize {
        while parents[node] != node {
            parents[node] = parents[parents[node]];
            node = parents[node];
        }
        node
    }
    let mut parents: Vec<usize> = (0..nodes).collect();
    for (a, b) in links {
        let a = root(&mut parents, a);
        let b = root(&mut parents, b);
        parents[a.max(b)] = a.min(b);
    }
    // A root is its part's lowest node, so it is numbered before the others are reached.
    let mut numbers = vec![0; nodes];
    let mut next = 0..;
    for node in 0..nodes {
        let root = root(&mut parents, node);
        numbers[node] = if root == node { next.next().unwrap_or(0) } else { numbers[root] };
    }
    numbers
}
