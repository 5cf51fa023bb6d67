//! `acec graph`

use std::collections::HashMap;
use std::io::Write;

use acec_reasoner::Reason;
use acec_reasoner::tools::{self, Graph};

use crate::console::{Console, Ending};
use crate::drawing::{Arrow, Drawing, Node};
use crate::knowledge::Inputs;
use crate::reply::Reply;

#[derive(clap::Args)]
pub struct Arguments {
    /// Draw the proof of this question's answer, or why there is none
    #[arg(short, long)]
    question: Option<String>,
    /// The notation to draw in
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    #[value(alias = "graphviz")]
    Dot,
    Mermaid,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let mut reply = Reply::<()>::of(|_| Ok(()));
    let inputs = arguments.inputs.or_project()?;
    let knowledge = inputs.load(&console.progress(), &mut reply)?.knowledge;
    console.report(&reply.diagnostics);
    let drawing = match arguments.question {
        Some(question) => {
            let answer = knowledge.why(&question)?;
            console.report(answer.diagnostics());
            let mut proof = Proof::default();
            for reason in answer.reasons() {
                proof.add(reason);
            }
            proof.drawing
        }
        None => may_derive(tools::graph(&knowledge)?),
    };
    match arguments.format {
        Format::Dot => writeln!(console, "{}", drawing.graphviz())?,
        Format::Mermaid => writeln!(console, "{}", drawing.mermaid())?,
    }
    Ok(reply.status)
}

fn may_derive(graph: Graph) -> Drawing {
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
    Drawing {
        nodes: nodes.collect(),
        arrows: arrows.collect(),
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
