//! A clustering as one link from each answer, and its objectives.
//!
//! Only the tree's most interesting links may change. The rest tie the answers into fixed blocks, over which the
//! objectives are summed in advance, so judging a solution costs the same however many answers there are.

use ndarray::Array2;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::graph::{Graph, components};

const MAX_GENES: usize = 200;

pub(super) struct Encoding {
    /// By node.
    pub block: Vec<usize>,
    /// For each link that may change, most interesting first: its node's block, and the blocks that it may lead to.
    /// Choice 0 is the tree's link and choice 1 cuts it. The rest are the node's neighbours.
    genes: Vec<(usize, Vec<usize>)>,
    /// By block: the number of answers, and between blocks the weighted sum of cosines.
    weights: Vec<f32>,
    products: Array2<f32>,
    /// The connectedness that is lost if two blocks are in different clusters.
    ties: Vec<(usize, usize, f32)>,
}

/// A choice for each gene.
pub(super) type Genome = Vec<u8>;

impl Encoding {
    pub fn new(graph: &Graph) -> Self {
        let nodes = graph.tree.len();
        let mut ranked: Vec<usize> = (1..nodes).collect();
        ranked.sort_by(|&a, &b| graph.interest[b].total_cmp(&graph.interest[a]));
        let (free, fixed) = ranked.split_at(ranked.len().min(MAX_GENES));
        let block = components(nodes, fixed.iter().map(|&node| (node, graph.tree[node])));
        let blocks = free.len() + 1;
        let gene = |&node: &usize| {
            (
                block[node],
                [graph.tree[node], node].iter().chain(&graph.neighbours[node]).map(|&other| block[other]).collect(),
            )
        };
        let mut weights = vec![0.0; blocks];
        let mut products = Array2::zeros((blocks, blocks));
        let mut lost = Array2::<f32>::zeros((blocks, blocks));
        for node in 0..nodes {
            weights[block[node]] += graph.weights[node] as f32;
            for (other, likeness) in graph.likeness.row(node).iter().enumerate() {
                products[[block[node], block[other]]] += (graph.weights[node] * graph.weights[other]) as f32 * likeness;
            }
            for (&other, rank) in graph.neighbours[node].iter().zip(1_u16..) {
                lost[[block[node].min(block[other]), block[node].max(block[other])]] +=
                    f32::from(rank).recip() / nodes as f32;
            }
        }
        let ties = lost
            .indexed_iter()
            .filter(|((a, b), cost)| a != b && **cost > 0.0)
            .map(|((a, b), cost)| (a, b, *cost))
            .collect();
        Self { genes: free.iter().map(gene).collect(), block, weights, products, ties }
    }

    /// The tree, with its `cuts` most interesting links removed.
    pub fn cut(&self, cuts: usize) -> Genome {
        (0..self.genes.len()).map(|gene| u8::from(gene < cuts)).collect()
    }

    /// Uniform crossover, then on average two links cut or led to another neighbour.
    pub fn offspring(&self, a: &Genome, b: &Genome, rng: &mut ChaCha8Rng) -> Genome {
        let mut child: Genome = a.iter().zip(b).map(|(&a, &b)| if a == b || rng.random() { a } else { b }).collect();
        for _ in 0..rng.random_range(1..=3).min(child.len()) {
            let gene = rng.random_range(0..child.len());
            child[gene] = if rng.random_bool(0.3) { 1 } else { rng.random_range(0..self.genes[gene].1.len()) as u8 };
        }
        child
    }

    /// By block: its cluster.
    pub fn decode(&self, genome: &Genome) -> Vec<usize> {
        components(
            self.weights.len(),
            self.genes.iter().zip(genome).map(|((from, to), &choice)| (*from, to[usize::from(choice)])),
        )
    }

    /// The mean squared distance of the answers from their clusters' centroids.
    pub fn divergence(&self, clusters: &[usize]) -> f32 {
        let mut blocks: Vec<usize> = (0..clusters.len()).collect();
        blocks.sort_unstable_by_key(|&block| (clusters[block], block));
        let explained = |members: &[usize]| {
            let row_sum = |&a: &usize| {
                let row = self.products.row(a).to_slice().unwrap_or_default();
                members.iter().map(|&b| row[b]).sum::<f32>()
            };
            members.iter().map(row_sum).sum::<f32>() / members.iter().map(|&block| self.weights[block]).sum::<f32>()
        };
        1.0 - blocks.chunk_by(|&a, &b| clusters[a] == clusters[b]).map(explained).sum::<f32>()
            / self.weights.iter().sum::<f32>()
    }

    /// For each answer on average, how many of its near neighbours are in other clusters.
    pub fn connectedness(&self, clusters: &[usize]) -> f32 {
        self.ties.iter().map(|&(a, b, cost)| if clusters[a] == clusters[b] { 0.0 } else { cost }).sum()
    }
}
