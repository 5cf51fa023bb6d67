//! Traces a row that is in doubt back to the inputs that could still decide it.

use std::sync::Arc;

use acec_drs::with_stack;
use acec_engine::{Atom, Bindings, Database, Error, Origin, Symbol, Term, Value};
use acec_lower::logic::Predicate;
use acec_lower::unknowns::{Doubt, Lack, Possibility, Unknowns};
use rustc_hash::FxHashMap;

/// A row with `None` for each place that is open.
pub(crate) type Pattern = Vec<Option<Value>>;

/// An input that nobody has given.
#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub lack: Lack,
    pub predicate: Arc<Predicate>,
    pub relation: Symbol,
    pub pattern: Pattern,
    /// The first rule that was found to need it.
    pub origin: Origin,
}

/// A statement that is neither certain nor ruled out. Its parts come before it in `Doubts::nodes`.
enum Node {
    Input(usize),
    All(Vec<usize>),
    Any(Vec<usize>),
    Not(usize),
    /// A row that was met again while it was being traced.
    Again(Symbol, Vec<Value>),
}

/// How far the tracing of a row has come.
#[derive(Clone, Copy)]
enum Traced {
    /// It is being traced, so whatever meets it again has gone round a recursion.
    Begun,
    Certain,
    Doubted(usize),
}

pub(super) struct Doubts<'a> {
    database: &'a mut Database,
    layers: [&'a Unknowns; 2],
    nodes: Vec<Node>,
    rows: FxHashMap<(Symbol, Vec<Value>), Traced>,
    inputs: Vec<Input>,
    input_nodes: FxHashMap<(Symbol, Pattern), usize>,
    roots: Vec<usize>,
}

impl<'a> Doubts<'a> {
    /// `layers` are the twins of a theory, and those of a question to it.
    pub fn new(database: &'a mut Database, layers: [&'a Unknowns; 2]) -> Self {
        Self {
            database,
            layers,
            nodes: Vec::new(),
            rows: FxHashMap::default(),
            inputs: Vec::new(),
            input_nodes: FxHashMap::default(),
            roots: Vec::new(),
        }
    }

    /// Traces the rows of a twin that fit a pattern. Returns those that are in doubt, sorted.
    pub fn trace(
        &mut self,
        twin: &Symbol,
        pattern: &[Option<Value>],
    ) -> Result<Vec<Vec<Value>>, Error> {
        let mut doubted = Vec::new();
        for row in self.matching(twin, pattern)? {
            if let Traced::Doubted(node) = self.row(twin, row.clone())? {
                self.roots.push(node);
                doubted.push(row);
            }
        }
        Ok(doubted)
    }

    /// The inputs that the traced rows depend on, first those that decide most. That is the chance
    /// that an input changes the outcome, if every open condition is as likely to hold as not.
    pub fn inputs(mut self) -> Vec<Input> {
        let mut chances = Vec::<f64>::new();
        for node in &self.nodes {
            chances.push(
                match node {
                    Node::Input(_) | Node::Again(..) => 0.5,
                    Node::All(parts) => parts.iter().map(|&it| chances[it]).product(),
                    Node::Any(parts) => {
                        1.0 - parts.iter().map(|&it| 1.0 - chances[it]).product::<f64>()
                    }
                    Node::Not(part) => 1.0 - chances[*part],
                }
                .clamp(MARGIN, 1.0 - MARGIN),
            );
        }
        let weights = loop {
            let weights = self.weights(&chances);
            let reached = self.nodes.iter().zip(&weights).filter(|it| it.1.is_some());
            let unreached = reached.filter_map(|(node, _)| match node {
                Node::Again(relation, row) => match self.rows[&(relation.clone(), row.clone())] {
                    Traced::Doubted(node) if weights[node].is_none() => Some(node),
                    _ => None,
                },
                _ => None,
            });
            match Vec::from_iter(unreached) {
                none if none.is_empty() => break weights,
                more => self.roots.extend(more),
            }
        };
        let weighed = |(node, weight): (&Node, Option<f64>)| match node {
            // Rounding makes equal weights equal, so that they keep the order of the text.
            Node::Input(input) => Some((weight? as f32, *input)),
            _ => None,
        };
        let mut found = Vec::from_iter(self.nodes.iter().zip(weights).filter_map(weighed));
        found.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        found.iter().map(|it| self.inputs[it.1].clone()).collect()
    }

    /// For each node that the roots depend on, the chance that it changes one of them.
    fn weights(&self, chances: &[f64]) -> Vec<Option<f64>> {
        let mut weights = vec![None::<f64>; self.nodes.len()];
        self.roots.iter().for_each(|&it| weights[it] = Some(1.0));
        for (at, node) in self.nodes.iter().enumerate().rev() {
            let Some(weight) = weights[at] else { continue };
            let mut pass = |part: usize, share: f64| {
                *weights[part].get_or_insert(0.0) += weight * share.min(1.0)
            };
            match node {
                Node::Input(_) | Node::Again(..) => {}
                Node::All(parts) => parts
                    .iter()
                    .for_each(|&it| pass(it, chances[at] / chances[it])),
                Node::Any(parts) => (parts.iter())
                    .for_each(|&it| pass(it, (1.0 - chances[at]) / (1.0 - chances[it]))),
                Node::Not(part) => pass(*part, 1.0),
            }
        }
        weights
    }

    fn matching(
        &mut self,
        relation: &Symbol,
        pattern: &[Option<Value>],
    ) -> Result<Vec<Vec<Value>>, Error> {
        if !self.database.is_computed(relation) {
            self.database.require(std::slice::from_ref(relation))?;
        }
        let mut rows = Vec::from_iter(self.database.matching(relation, pattern));
        rows.sort();
        Ok(rows)
    }

    fn row(&mut self, relation: &Symbol, row: Vec<Value>) -> Result<Traced, Error> {
        let key = (relation.clone(), row);
        if let Some(traced) = self.rows.get(&key) {
            return Ok(match *traced {
                Traced::Begun => self.push(Node::Again(key.0, key.1)),
                traced => traced,
            });
        }
        self.rows.insert(key.clone(), Traced::Begun);
        let traced = with_stack(|| self.derivations(relation, &key.1))?;
        self.rows.insert(key, traced);
        Ok(traced)
    }

    /// A row is certain if one of its derivations is, and then no other matters.
    fn derivations(&mut self, relation: &str, row: &[Value]) -> Result<Traced, Error> {
        let rules = self
            .layers
            .into_iter()
            .flat_map(|it| it.rules_for(relation));
        let mut rules = Vec::from_iter(rules);
        rules.sort_by_key(|it| !it.doubts.is_empty());
        let mut ways = Vec::new();
        for possibility in rules {
            for bindings in self.matches(possibility, row) {
                let mut parts = Vec::new();
                for doubt in &possibility.doubts {
                    if let Traced::Doubted(node) =
                        self.doubt(doubt, &bindings, possibility.rule.origin)?
                    {
                        parts.push(node);
                    }
                }
                match self.join(parts, Node::All) {
                    Traced::Doubted(node) => ways.push(node),
                    _ => return Ok(Traced::Certain),
                }
            }
        }
        Ok(self.join(ways, Node::Any))
    }

    fn matches(&self, possibility: &Possibility, row: &[Value]) -> Vec<Bindings> {
        let rule = &possibility.rule;
        let mut given = vec![None; rule.variables.len()];
        for (term, value) in rule.head.arguments.iter().zip(row) {
            let own = match term {
                Term::Variable(it) => &*given[it.index()].get_or_insert_with(|| value.clone()),
                Term::Constant(own) => own,
                Term::Wildcard => value,
            };
            if own != value {
                return Vec::new();
            }
        }
        let most = if possibility.doubts.is_empty() {
            1
        } else {
            usize::MAX
        };
        let mut found = acec_engine::matches(self.database, &rule.body, &given, most);
        found.sort();
        found
    }

    fn doubt(
        &mut self,
        doubt: &Doubt,
        bindings: &Bindings,
        origin: Origin,
    ) -> Result<Traced, Error> {
        let pattern = |atom: &Atom| {
            Vec::from_iter(atom.arguments.iter().map(|it| it.value(bindings).cloned()))
        };
        let atom = match doubt {
            Doubt::Input(lack, predicate, atom) => {
                return Ok(Traced::Doubted(self.input(Input {
                    lack: *lack,
                    predicate: predicate.clone(),
                    relation: atom.relation.clone(),
                    pattern: pattern(atom),
                    origin,
                })));
            }
            Doubt::Through(atom) | Doubt::Counted(atom) | Doubt::Unless(atom) => atom,
        };
        let mut parts = Vec::new();
        let needs_one = matches!(doubt, Doubt::Through(_));
        for row in self.matching(&atom.relation, &pattern(atom))? {
            match self.row(&atom.relation, row)? {
                Traced::Doubted(node) => parts.push(node),
                Traced::Certain if needs_one => return Ok(Traced::Certain),
                Traced::Certain | Traced::Begun => {}
            }
        }
        Ok(match (doubt, self.join(parts, Node::Any)) {
            (Doubt::Unless(_), Traced::Doubted(node)) => self.push(Node::Not(node)),
            (_, traced) => traced,
        })
    }

    fn input(&mut self, input: Input) -> usize {
        let key = (input.relation.clone(), input.pattern.clone());
        if let Some(&node) = self.input_nodes.get(&key) {
            if let Node::Input(at) = self.nodes[node] {
                self.inputs[at].lack = self.inputs[at].lack.min(input.lack);
            }
            return node;
        }
        self.nodes.push(Node::Input(self.inputs.len()));
        self.inputs.push(input);
        self.input_nodes.insert(key, self.nodes.len() - 1);
        self.nodes.len() - 1
    }

    /// `Certain` if there are no parts.
    fn join(&mut self, mut parts: Vec<usize>, node: fn(Vec<usize>) -> Node) -> Traced {
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            [] => Traced::Certain,
            [only] => Traced::Doubted(only),
            _ => self.push(node(parts)),
        }
    }

    fn push(&mut self, node: Node) -> Traced {
        self.nodes.push(node);
        Traced::Doubted(self.nodes.len() - 1)
    }
}

/// How near to 0 or 1 a chance may come, so that each can be divided by.
const MARGIN: f64 = 1e-12;
