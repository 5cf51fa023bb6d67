//! Least heights in a graph of derivations, by Knuth's generalisation of Dijkstra's algorithm.
//! Every step costs 1, so a queue does for the heap.

use std::collections::VecDeque;

/// Where the opening of a gate, or the proof of a fact, leads.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Fact(usize),
    Gate(usize),
}

/// Facts and threshold gates. A gate opens once `needs` of its inputs are proved or open.
#[derive(Default)]
pub(super) struct Circuit {
    gates: Vec<(usize, Target)>,
    /// For each fact, the gates that it is an input of.
    uses: Vec<Vec<usize>>,
    stated: Vec<usize>,
}

impl Circuit {
    pub fn add_fact(&mut self, is_stated: bool) {
        self.stated.extend(is_stated.then_some(self.uses.len()));
        self.uses.push(Vec::new());
    }

    pub fn add_gate(&mut self, needs: usize, target: Target) -> usize {
        self.gates.push((needs, target));
        self.gates.len() - 1
    }

    pub fn add_input(&mut self, fact: usize, gate: usize) {
        self.uses[fact].push(gate);
    }

    pub fn size(&self) -> usize {
        self.gates.len() + self.uses.len()
    }

    /// The least height of each fact that has a proof.
    pub fn heights(&self) -> Vec<Option<usize>> {
        let mut sweep = Sweep {
            gates: self.gates.clone(),
            heights: vec![None; self.uses.len()],
            queue: VecDeque::new(),
        };
        (self.stated.iter()).for_each(|&fact| sweep.signal(Target::Fact(fact), 0));
        let open = self.gates.iter().filter(|(needs, _)| *needs == 0);
        open.for_each(|&(_, target)| sweep.signal(target, 1));
        while let Some((fact, height)) = sweep.queue.pop_front() {
            (self.uses[fact].iter()).for_each(|&gate| sweep.signal(Target::Gate(gate), height + 1));
        }
        sweep.heights
    }
}

struct Sweep {
    gates: Vec<(usize, Target)>,
    heights: Vec<Option<usize>>,
    queue: VecDeque<(usize, usize)>,
}

impl Sweep {
    fn signal(&mut self, target: Target, height: usize) {
        match target {
            Target::Fact(fact) if self.heights[fact].is_none() => {
                self.heights[fact] = Some(height);
                self.queue.push_back((fact, height));
            }
            Target::Fact(_) => {}
            Target::Gate(gate) => {
                let (needs, next) = self.gates[gate];
                self.gates[gate].0 = needs.saturating_sub(1);
                if needs == 1 {
                    self.signal(next, height);
                }
            }
        }
    }
}
