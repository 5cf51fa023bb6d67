//! The atoms that a condition or question tests, each with what stands around it.

use acec_drs::with_stack;
use acec_engine::Symbol;
use acec_lower::Site;
use acec_lower::logic::{Arg, Atom, Form, Modifier, Part, Phrase, Var};

use super::claims::{Sense, is_denied_in, lemma};

#[derive(Clone, Copy)]
pub enum Asker<'a> {
    /// A rule of the block with this number.
    Rule(u32),
    /// A question, with the variables that it asks for.
    Question(&'a [Var]),
}

/// A phrase, and the position of the part that leads to a tested atom, if one does.
type Level<'a> = (&'a Phrase, Option<usize>);

pub struct Tested<'a> {
    pub atom: &'a Atom,
    pub site: Site,
    pub sense: Sense,
    pub asker: Asker<'a>,
    /// Whether more matches can only make the whole condition hold more often.
    pub is_positive: bool,
    pub is_in_total: bool,
    /// The outermost first.
    levels: &'a [Level<'a>],
}

impl<'a> Tested<'a> {
    pub fn is_asked(&self) -> bool {
        matches!(self.asker, Asker::Question(_))
    }

    /// Whether a yes/no question is answered "no" if this atom is denied.
    pub fn decides_verdict(&self) -> bool {
        matches!(self.asker, Asker::Question([]))
            && self.levels.len() == 1
            && is_denied_in(self.atom, self.levels[0].0)
    }

    /// Whether the whole condition also tests an atom of this kind.
    pub fn is_beside(&self, test: impl Fn(&Atom) -> bool) -> bool {
        let is_it = |form: &Form| matches!(form, Form::Atom(it) if it != self.atom && test(it));
        self.levels[0].0.has(is_it)
    }

    /// The parts that hold together with the atom.
    pub fn neighbours(&self) -> impl Iterator<Item = &'a Part> {
        beside(self.levels)
    }

    /// The nouns that the condition gives an argument.
    pub fn nouns(&self, arg: &Arg) -> Vec<&'a Symbol> {
        let atoms = beside(self.levels).filter_map(Part::as_atom);
        let own = atoms.filter(|it| it.args.first() == Some(arg));
        own.filter_map(|it| it.predicate.word.noun()).collect()
    }

    /// What an example must satisfy beside the atom. A rule is at fault for any things of its
    /// nouns, and a question only for those that it is about.
    pub fn setting(&self) -> Vec<Part> {
        let is_wanted = |atom: &Atom| match self.asker {
            Asker::Rule(_) => {
                atom.predicate.word.noun().is_some() && self.atom.args.contains(&atom.args[0])
            }
            Asker::Question(_) => !asks_for_modifier(atom),
        };
        let parts = beside(self.levels).filter(|it| it.as_atom().is_some_and(is_wanted));
        parts.cloned().collect()
    }

    /// The negated phrase that holds the atom, and the parts that stand beside its negation.
    pub fn negation(&self) -> Option<(&'a Phrase, Vec<Part>)> {
        let ((phrase, _), outer) = self.levels.split_last()?;
        (self.sense == Sense::Denied).then(|| (*phrase, beside(outer).cloned().collect()))
    }
}

fn beside<'a>(levels: &'a [Level<'a>]) -> impl Iterator<Item = &'a Part> {
    levels.iter().flat_map(|(phrase, own)| {
        let parts = phrase.parts.iter().enumerate();
        parts.filter(|(at, _)| Some(*at) != *own).map(|it| it.1)
    })
}

pub fn asks_for_modifier(atom: &Atom) -> bool {
    (atom.predicate.modifiers.iter()).any(|it| matches!(it, Modifier::Asked(_)))
}

pub fn visit(conditions: &Phrase, asker: Asker, visitor: &mut dyn FnMut(&Tested)) {
    let mut walk = Walk {
        asker,
        levels: Vec::new(),
        visitor,
    };
    let outermost = Position {
        sense: Sense::Affirmed,
        is_positive: true,
        is_in_total: false,
    };
    walk.phrase(conditions, outermost);
}

#[derive(Clone, Copy)]
struct Position {
    sense: Sense,
    is_positive: bool,
    is_in_total: bool,
}

struct Walk<'a, 'v> {
    asker: Asker<'a>,
    levels: Vec<Level<'a>>,
    visitor: &'v mut dyn FnMut(&Tested),
}

impl<'a> Walk<'a, '_> {
    fn phrase(&mut self, phrase: &'a Phrase, position: Position) {
        for (at, part) in phrase.parts.iter().enumerate() {
            self.levels.push((phrase, Some(at)));
            match &part.form {
                Form::Atom(atom)
                    if position.sense == Sense::Affirmed || is_denied_in(atom, phrase) =>
                {
                    self.atom(atom, part, position);
                }
                _ if position.sense == Sense::Affirmed => {
                    with_stack(|| self.nested(part, position))
                }
                // "Not every item is valid" tests the denial of "valid".
                Form::Every(restriction, scope) if position.sense == Sense::Denied => {
                    self.levels.push((restriction, None));
                    with_stack(|| self.phrase(scope, position));
                    self.levels.pop();
                }
                _ => {}
            }
            self.levels.pop();
        }
    }

    fn atom(&mut self, atom: &Atom, part: &Part, position: Position) {
        if lemma(&atom.predicate).is_none() || asks_for_modifier(atom) {
            return;
        }
        let block = match self.asker {
            Asker::Rule(block) => block,
            Asker::Question(_) => 0,
        };
        let place = part.place();
        (self.visitor)(&Tested {
            atom,
            site: Site { block, place },
            sense: position.sense,
            asker: self.asker,
            is_positive: position.is_positive,
            is_in_total: position.is_in_total,
            levels: &self.levels,
        });
    }

    fn nested(&mut self, part: &'a Part, position: Position) {
        let negative = Position {
            is_positive: false,
            ..position
        };
        match &part.form {
            Form::AtLeast(count) => self.phrase(&count.body, position),
            Form::Below(count) => self.phrase(&count.body, negative),
            Form::Unprovable(inner) => self.phrase(inner, negative),
            Form::Or(sides) => sides.iter().for_each(|it| self.phrase(it, position)),
            Form::Not(modals, inner) => {
                let sense = Sense::of_negation(modals);
                self.phrase(inner, Position { sense, ..position });
            }
            Form::Every(restriction, scope) => {
                self.phrase(restriction, negative);
                self.levels.push((restriction, None));
                self.phrase(scope, position);
                self.levels.pop();
            }
            Form::Total(total) => {
                let in_total = Position {
                    is_in_total: true,
                    ..negative
                };
                self.phrase(&total.over, in_total);
            }
            // The test of a default repeats its conclusion, and is none that the author wrote.
            Form::Default(_)
            | Form::Atom(_)
            | Form::Compare(..)
            | Form::Element(..)
            | Form::Member(..)
            | Form::Is(..)
            | Form::Given(_)
            | Form::Size(..) => {}
        }
    }
}
