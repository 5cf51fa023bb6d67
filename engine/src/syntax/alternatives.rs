//! Multiplies out the `;` of a clause, unless the result would be too large.

use super::tree::{Call, Clause, Condition, Formula};
use super::{Fault, FaultKind, MAX_ALTERNATIVES};

/// How many bytes of text the rules of one clause may come to.
const MAX_EXPANDED_BYTES: usize = 2 << 20;

type Body<'t> = Vec<&'t Condition>;

/// The bodies that each head of a clause gets.
pub(super) fn bodies(clause: &Clause) -> Result<Vec<Body<'_>>, Fault> {
    let body = clause
        .body
        .as_ref()
        .unwrap_or(const { &Formula::All(Vec::new()) });
    let heads = clause.heads.iter().map(|it| Size::one(call_bytes(it)));
    let rules = heads.fold(Size::NONE, Size::or).and(Size::of(body));
    let message = if Size::of(body).count > MAX_ALTERNATIVES {
        format!("this clause has more than {MAX_ALTERNATIVES} alternatives")
    } else if rules.count > 1 && rules.bytes > MAX_EXPANDED_BYTES {
        let most = MAX_EXPANDED_BYTES >> 20;
        format!("this clause multiplies out to more than {most} MiB of rules")
    } else {
        return Ok(normal_form(body));
    };
    let help = "give some of the `;` a relation of their own";
    Err(Fault::new(FaultKind::Limit, &clause.span, message).help(help))
}

/// The conditions of a formula that has no `;`.
pub(super) fn only_body(formula: &Formula) -> Option<Body<'_>> {
    (Size::of(formula).count == 1).then(|| normal_form(formula).remove(0))
}

/// The disjunctive normal form.
fn normal_form(formula: &Formula) -> Vec<Body<'_>> {
    match formula {
        Formula::Condition(condition) => vec![vec![condition]],
        Formula::Any(parts) => parts.iter().flat_map(normal_form).collect(),
        Formula::All(parts) => (parts.iter().map(normal_form)).fold(vec![Vec::new()], product),
    }
}

fn product<'t>(mut bodies: Vec<Body<'t>>, next: Vec<Body<'t>>) -> Vec<Body<'t>> {
    if let [only] = &next[..] {
        bodies.iter_mut().for_each(|body| body.extend(only));
        return bodies;
    }
    let pairs = (bodies.iter()).flat_map(|body| next.iter().map(move |more| [&body[..], more]));
    pairs.map(|pair| pair.concat()).collect()
}

/// How many alternatives a normal form has, and about how long they are together.
#[derive(Clone, Copy)]
struct Size {
    count: usize,
    bytes: usize,
}

impl Size {
    const NONE: Self = Self { count: 0, bytes: 0 };

    fn one(bytes: usize) -> Self {
        Self { count: 1, bytes }
    }

    fn of(formula: &Formula) -> Self {
        match formula {
            Formula::All(parts) => parts.iter().map(Self::of).fold(Self::one(0), Self::and),
            Formula::Any(parts) => parts.iter().map(Self::of).fold(Self::NONE, Self::or),
            Formula::Condition(condition) => Self::one(match condition {
                Condition::Atom(call, _) => call_bytes(call),
                Condition::Test(_, operand, _) => operand.span.len() + PUNCTUATION,
                Condition::Compare(left, _, right) | Condition::Element(left, right, _) => {
                    left.span.len() + right.span.len() + PUNCTUATION
                }
            }),
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            count: self.count.saturating_add(other.count),
            bytes: self.bytes.saturating_add(other.bytes),
        }
    }

    fn and(self, other: Self) -> Self {
        let repeated = |one: Self, other: Self| one.bytes.saturating_mul(other.count);
        Self {
            count: self.count.saturating_mul(other.count),
            bytes: repeated(self, other).saturating_add(repeated(other, self)),
        }
    }
}

/// The brackets of a condition, and the comma after it.
const PUNCTUATION: usize = 3;

fn call_bytes(call: &Call) -> usize {
    let arguments = call.arguments.iter().map(|it| it.span.len());
    call.name.span.len() + arguments.sum::<usize>() + PUNCTUATION
}
