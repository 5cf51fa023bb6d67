//! A graph of sentences, in the notations of Graphviz and Mermaid.

use std::collections::{BTreeMap, HashMap};

use acec_reasoner::Reason;
use acec_reasoner::inspect::Graph;

use super::layout::{visible, wrapped};

/// The width to which a node's text is wrapped.
const WIDTH: usize = 40;

#[derive(Default)]
pub struct Drawing {
    nodes: Vec<Node>,
    arrows: Vec<Arrow>,
}

struct Node {
    text: String,
    /// A line under the text, such as its place.
    caption: String,
    stratum: Option<usize>,
}

struct Arrow {
    from: usize,
    to: usize,
    label: String,
    is_negative: bool,
}

impl Drawing {
    /// Which sentence may feed which.
    pub fn of_graph(graph: Graph) -> Self {
        let nodes = graph.nodes.into_iter().map(|(sentence, stratum)| Node {
            caption: format!("{}:{}", sentence.file, sentence.line),
            text: sentence.text,
            stratum: Some(stratum),
        });
        let arrows = graph.edges.into_iter().map(|edge| Arrow {
            from: edge.from,
            to: edge.to,
            label: edge.relations.join(", "),
            is_negative: edge.is_negative,
        });
        Self {
            nodes: nodes.collect(),
            arrows: arrows.collect(),
        }
    }

    /// The steps of some proofs, or of the reasons why there are none.
    pub fn of_reasons(reasons: &[Reason]) -> Self {
        let mut proof = Proof::default();
        for reason in reasons {
            proof.add(reason);
        }
        proof.drawing
    }

    pub fn graphviz(&self) -> String {
        let escape = |text: &str| {
            // Graphviz reads `&amp;` and its like in any label.
            let text = visible(text).replace('&', "&amp;");
            text.replace('\\', "\\\\").replace('"', "\\\"")
        };
        let mut lines = vec!["digraph {".to_owned(), "  node [shape=box]".to_owned()];
        for (stratum, members) in self.strata() {
            if let Some(n) = stratum {
                lines.push(format!("  subgraph cluster{n} {{ label=\"Stratum {n}\""));
            }
            for index in members {
                let label = self.nodes[index].label(escape, "\\n");
                lines.push(format!("    n{index} [label=\"{label}\"]"));
            }
            lines.extend(stratum.map(|_| "  }".to_owned()));
        }
        for arrow in &self.arrows {
            let (from, to, label) = (arrow.from, arrow.to, escape(&arrow.label));
            let style = match arrow.is_negative {
                true => " style=dashed color=red",
                false => "",
            };
            lines.push(format!("  n{from} -> n{to} [label=\"{label}\"{style}]"));
        }
        lines.push("}".to_owned());
        lines.join("\n")
    }

    pub fn mermaid(&self) -> String {
        let escape = |text: &str| {
            let text = visible(text);
            let coded = text.chars().map(|sign| match sign {
                '"' | '#' | '&' | '<' | '>' | '`' | '$' => format!("#{};", u32::from(sign)),
                _ => sign.to_string(),
            });
            coded.collect::<String>()
        };
        let mut lines = vec!["flowchart TD".to_owned()];
        for (stratum, members) in self.strata() {
            lines.extend(stratum.map(|n| format!("  subgraph s{n} [\"Stratum {n}\"]")));
            for index in members {
                let label = self.nodes[index].label(escape, "<br>");
                lines.push(format!("    n{index}[\"{label}\"]"));
            }
            lines.extend(stratum.map(|_| "  end".to_owned()));
        }
        for arrow in &self.arrows {
            let line = if arrow.is_negative { "-.->" } else { "-->" };
            let label = match escape(&arrow.label) {
                label if label.is_empty() => label,
                label => format!("|\"{label}\"|"),
            };
            lines.push(format!("  n{} {line}{label} n{}", arrow.from, arrow.to));
        }
        lines.join("\n")
    }

    fn strata(&self) -> BTreeMap<Option<usize>, Vec<usize>> {
        let mut strata = BTreeMap::<_, Vec<_>>::new();
        for (index, node) in self.nodes.iter().enumerate() {
            strata.entry(node.stratum).or_default().push(index);
        }
        strata
    }
}

impl Node {
    fn label(&self, escape: impl Fn(&str) -> String, line_break: &str) -> String {
        let text = wrapped(&self.text, WIDTH);
        let lines = text.lines().chain(self.caption.lines());
        Vec::from_iter(lines.map(escape)).join(line_break)
    }
}

/// A tree of reasons, with each step drawn once however often it is used.
#[derive(Default)]
struct Proof {
    drawing: Drawing,
    steps: HashMap<(String, String, Vec<usize>), usize>,
}

impl Proof {
    fn add(&mut self, reason: &Reason) -> usize {
        let premises = Vec::from_iter(reason.because().iter().map(|it| self.add(it)));
        let place = reason.place();
        let place = place.map(|at| format!("{}:{}", at.file(), at.line()));
        let caption = reason.remark().into_iter().chain(place.as_deref());
        let (text, caption) = (reason.statement(), Vec::from_iter(caption).join("\n"));
        let Drawing { nodes, arrows } = &mut self.drawing;
        let key = (text.to_owned(), caption.clone(), premises.clone());
        *self.steps.entry(key).or_insert_with(|| {
            arrows.extend(premises.into_iter().map(|from| Arrow {
                from,
                to: nodes.len(),
                label: String::new(),
                is_negative: false,
            }));
            nodes.push(Node {
                text: text.to_owned(),
                caption,
                stratum: None,
            });
            nodes.len() - 1
        })
    }
}
