//! Which sentence may feed which.

use rustc_hash::FxHashMap;

use super::Sentence;
use crate::diagnostics::Error;
use crate::knowledge::KnowledgeBase;

/// The sentences of a knowledge base, with an edge wherever one may feed another.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Graph {
    /// Each rule or template, with its stratum: the most negative edges on any path to it.
    pub nodes: Vec<(Sentence, usize)>,
    /// Wherever a conclusion may meet a condition.
    pub edges: Vec<Edge>,
}

/// One sentence's conclusion may meet another's condition.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edge {
    /// The node that concludes.
    pub from: usize,
    /// The node that reads.
    pub to: usize,
    /// Whether the reader tests an absence or a total, and so must wait for all such conclusions.
    pub is_negative: bool,
    /// The relations that pass along it.
    pub relations: Vec<String>,
}

impl KnowledgeBase {
    /// Which sentence may feed which.
    pub fn graph(&self) -> Result<Graph, Error> {
        let theory = &self.in_memory(&[])?.theory;
        let dependencies = theory.dependencies();
        let (mut graph, mut nodes) = (Graph::default(), FxHashMap::default());
        for (site, stratum) in dependencies.strata {
            if let Some(location) = theory.locate_sentence(site) {
                nodes.insert(site, graph.nodes.len());
                graph.nodes.push((Sentence::at(&location), stratum));
            }
        }
        for ((from, to, is_negative), relations) in dependencies.edges {
            if let (Some(&from), Some(&to)) = (nodes.get(&from), nodes.get(&to)) {
                graph.edges.push(Edge {
                    from,
                    to,
                    is_negative,
                    relations: relations.into_iter().collect(),
                });
            }
        }
        Ok(graph)
    }
}
