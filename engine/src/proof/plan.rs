//! The order in which the matcher tries the literals of a body.

use crate::Database;
use crate::program::{Atom, Literal, Term};

pub(super) struct Plan {
    /// Indices into the body.
    pub order: Vec<usize>,
    /// For each literal that is an aggregate, the plan of its body.
    pub inner: Vec<Option<Plan>>,
}

impl Plan {
    /// Greedy: whatever only filters or computes comes first, then the atom with fewest rows.
    pub fn new(db: &Database, body: &[Literal], mut bound: Vec<bool>) -> Self {
        let variables: Vec<_> = body.iter().map(Literal::variables).collect();
        let mut outer = bound.clone();
        (variables.iter().flatten()).for_each(|variable| outer[variable.index()] = true);
        let size = |literal: &Literal| match literal {
            Literal::Holds(atom) => db.len(&atom.relation) as f64,
            _ => 0.0,
        };
        let sizes: Vec<_> = body.iter().map(size).collect();

        let mut inner: Vec<_> = body.iter().map(|_| None).collect();
        let mut order = Vec::with_capacity(body.len());
        let mut left: Vec<usize> = (0..body.len()).rev().collect();
        while !left.is_empty() {
            let mut best = (left.len() - 1, f64::INFINITY);
            for (at, &index) in left.iter().enumerate().rev() {
                let cost = cost(&body[index], sizes[index], &bound, &outer);
                if cost < best.1 {
                    best = (at, cost);
                }
                if cost == 0.0 {
                    break;
                }
            }
            let index = left.remove(best.0);
            if let Literal::Aggregate(aggregate) = &body[index] {
                inner[index] = Some(Self::new(db, &aggregate.body, bound.clone()));
            }
            (variables[index].iter()).for_each(|variable| bound[variable.index()] = true);
            order.push(index);
        }
        Self { order, inner }
    }
}

/// About how many rows the literal yields; infinite while it lacks an input.
fn cost(literal: &Literal, size: f64, bound: &[bool], outer: &[bool]) -> f64 {
    match literal {
        _ if !literal.is_ready(bound, outer) => f64::INFINITY,
        Literal::Holds(atom) => rows(atom, size, bound),
        Literal::Absent(_) => 0.0,
        Literal::Compare(..) | Literal::Test { .. } => 0.5,
        Literal::Element { .. } => 2.0,
        // Last of all, since it is the dearest.
        Literal::Aggregate(_) => f64::MAX,
    }
}

/// Takes the columns to be independent and equally selective.
fn rows(atom: &Atom, size: f64, bound: &[bool]) -> f64 {
    let is_open = |term: &&Term| match term {
        Term::Variable(variable) => !bound[variable.index()],
        Term::Constant(_) => false,
        Term::Wildcard => true,
    };
    let (open, arity) = (
        atom.arguments.iter().filter(is_open).count(),
        atom.arguments.len(),
    );
    match open {
        0 => 0.0,
        // A scan joins with nothing, so every lookup is better.
        _ if open == arity && size > 1.0 => size * 1e12,
        _ => size.powf(open as f64 / arity as f64),
    }
}
