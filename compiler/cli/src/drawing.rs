//! A graph of sentences, in the notations of Graphviz and Mermaid.

use std::collections::BTreeMap;

/// The width to which a node's text is wrapped.
const WIDTH: usize = 40;

#[derive(Default)]
pub struct Drawing {
    pub nodes: Vec<Node>,
    pub arrows: Vec<Arrow>,
}

pub struct Node {
    pub text: String,
    /// A line under the text, such as its place.
    pub caption: String,
    pub stratum: Option<usize>,
}

pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub is_negative: bool,
}

impl Drawing {
    pub fn graphviz(&self) -> String {
        let escape = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"");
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
        let text = crate::render::wrapped(&self.text, WIDTH);
        let lines = text.lines().chain(self.caption.lines());
        Vec::from_iter(lines.map(escape)).join(line_break)
    }
}
