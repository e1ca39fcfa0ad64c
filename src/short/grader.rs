//! One question, prepared once for every state of its marking.

use super::clusters::{Clustering, Settings};
use super::guided::Guided;
use super::{Error, Groups, Level, Method, Question, Verdicts};

/// Below this cosine, two texts have too little in common for a comment on one to suit the other.
const ALIKE: f32 = 0.35;
/// Texts that are compared with the graded ones at once, which bounds the memory.
const AT_ONCE: usize = 4000;

pub struct Grader {
    pub groups: Groups,
    guided: Guided,
    clustering: Option<Clustering>,
}

impl Grader {
    pub fn new(question: &Question, method: Method, settings: &Settings) -> Result<Self, Error> {
        let groups = Groups::new(question);
        let clustering =
            (method == Method::Clusters).then(|| Clustering::new(question, &groups, settings)).transpose()?;
        Ok(Self { guided: Guided::new(question, &groups), groups, clustering })
    }

    /// `known` is by group. Clusters have no doubts of their own, so the guided model judges their levels.
    pub fn judge(&self, known: &[Option<Level>]) -> Result<Verdicts, Error> {
        let Some(clustering) = &self.clustering else { return Ok(self.guided.judge(known, None)) };
        let proposed = clustering.judge(known)?;
        Ok(Verdicts { levels: self.guided.judge(known, Some(&proposed)).levels, ..proposed })
    }

    /// By group: the graded group with the same one of `levels` that it is most like, and how like, if any is enough so.
    pub fn anchors(&self, known: &[Option<Level>], levels: &[Option<Level>]) -> Vec<Option<(usize, f32)>> {
        let all: Vec<usize> = (0..known.len()).collect();
        let graded: Vec<usize> = all.iter().copied().filter(|&group| known[group].is_some()).collect();
        let mut anchors = Vec::new();
        for groups in all.chunks(AT_ONCE) {
            for (&group, row) in groups.iter().zip(self.guided.prior.resemblance(groups, &graded).rows()) {
                let fits = |&(anchor, likeness): &(usize, f32)| known[anchor] == levels[group] && likeness >= ALIKE;
                let nearest =
                    graded.iter().copied().zip(row.iter().copied()).filter(fits).max_by(|a, b| a.1.total_cmp(&b.1));
                anchors.push(known[group].map(|_| (group, 1.0)).or(nearest));
            }
        }
        anchors
    }
}
