//! The schema as a reader wants it: the kinds, the relations, and who supplies and reads each.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use acec_engine::{Symbol, Test, Value};
use crepe::crepe;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::places::is_traced;
use super::{Example, Node, Schema, Sort, Source, View};
use crate::logic::{Arg, Atom, Form, Internal, Predicate, Word};
use crate::problem::Site;
use crate::unit::{Conclusion, Implication, Unit};

#[derive(Debug)]
pub struct Relation {
    pub predicate: Arc<Predicate>,
    pub role: Role,
    pub arguments: Vec<Argument>,
    /// Each rule and template that concludes it, and the first sentence of each text that states it.
    pub supplied: BTreeSet<Site>,
    pub read: BTreeSet<Site>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A rule reads it, and no rule concludes it.
    Input,
    Concluded,
    /// Only facts and tables have it.
    Stated,
}

#[derive(Debug)]
pub struct Argument {
    /// The sorts of its values. If it has none yet, the sorts that rules compare it with.
    pub sorts: Vec<Sort>,
    /// The nouns that are said of the things in it.
    pub kinds: BTreeSet<Symbol>,
    /// Some of its values, or all of them if `is_complete`.
    pub values: Vec<Example>,
    pub is_complete: bool,
}

crepe! {
    @input
    struct States<'a>(&'a Predicate, Site);

    @input
    struct Concludes<'a>(&'a Predicate, Site);

    @input
    struct Tests<'a>(&'a Predicate, Site);

    @input
    struct Entails<'a>(&'a Predicate, &'a Predicate);

    @input
    struct Stands<'a>(Bearer<'a>, &'a Predicate, usize);

    @output
    struct Supplied<'a>(&'a Predicate, Site);

    @output
    struct Read<'a>(&'a Predicate, Site);

    @output
    struct Concluded<'a>(&'a Predicate);

    @output
    struct OfKind<'a>(&'a Predicate, usize, &'a Symbol);

    struct IsA<'a>(Bearer<'a>, &'a Symbol);

    Supplied(weaker, site) <- States(source, site), Entails(source, weaker);
    Supplied(weaker, site) <- Concludes(source, site), Entails(source, weaker);
    Concluded(weaker) <- Concludes(source, _), Entails(source, weaker);
    Read(tested, site) <- Tests(tested, site);
    Read(source, site) <- Tests(tested, site), Entails(source, tested);

    IsA(bearer, noun) <- Stands(bearer, predicate, 0), let Word::Noun(noun) = &predicate.word;
    OfKind(predicate, position, noun) <- IsA(bearer, noun), Stands(bearer, predicate, position);
}

/// What a noun can be said of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Bearer<'a> {
    Thing(&'a Value),
    /// A variable of a block, by its id.
    Variable(u32, u32),
}

impl Schema {
    pub fn outline(&self, units: &[&Unit]) -> Vec<Relation> {
        let (places, view) = (&self.graph.places, self.view());
        let is_shown = |it: &&Arc<Predicate>| is_traced(it) && !it.is_internal();
        let mut program = Crepe::new();
        for predicate in places.predicates().filter(is_shown) {
            program.extend(places.sources(predicate).map(|it| Entails(it, predicate)));
            // The rows of a table are known only by these values.
            for position in (0..predicate.arity()).filter(|_| self.is_tabled(predicate, &view)) {
                let seen = self.place(predicate, position).map(|it| view.seen(it));
                let things = seen.iter().flat_map(|it| &it.examples).map(|it| &it.value);
                let names = things.filter(|it| Test::Symbol.holds(it));
                program.extend(names.map(|it| Stands(Bearer::Thing(it), predicate, position)));
            }
        }
        for unit in units {
            describe_facts(unit, &mut program);
            (unit.implications.iter()).for_each(|it| describe_rule(it, &mut program));
        }
        let (supplied, read, concluded, of_kind) = program.run_with_hasher::<FxBuildHasher>();

        let mut kinds = FxHashMap::<_, BTreeSet<Symbol>>::default();
        for OfKind(predicate, position, noun) in of_kind {
            (kinds.entry((predicate, position)).or_default()).insert(noun.clone());
        }
        let mut supplied = by_predicate(supplied.into_iter().map(|it| (it.0, it.1)));
        let mut read = by_predicate(read.into_iter().map(|it| (it.0, it.1)));
        let wanted = view.wanted();
        let mut relations = Vec::new();
        for predicate in places.predicates().filter(is_shown) {
            let read = read.remove(&**predicate).unwrap_or_default();
            let argument = |position| {
                let place = self.place(predicate, position)?;
                let kinds = kinds.remove(&(&**predicate, position)).unwrap_or_default();
                Some(argument(&view, place, kinds, wanted.get(&place)))
            };
            relations.push(Relation {
                predicate: predicate.clone(),
                role: match (concluded.contains(&Concluded(predicate)), read.is_empty()) {
                    (true, _) => Role::Concluded,
                    (false, false) => Role::Input,
                    (false, true) => Role::Stated,
                },
                arguments: (0..).map_while(argument).collect(),
                supplied: supplied.remove(&**predicate).unwrap_or_default(),
                read,
            });
        }
        relations
    }

    /// Whether a template states a predicate outright.
    fn is_tabled(&self, predicate: &Predicate, view: &View) -> bool {
        let inputs = self
            .place(predicate, 0)
            .map_or(&[][..], |it| view.inputs(it));
        let mut firsts = inputs
            .iter()
            .filter_map(|it| self.stated(*it)?.firsts.first());
        firsts.any(|it| matches!(it.source, Source::Cell { .. }))
    }
}

fn argument(
    view: &View,
    place: Node,
    kinds: BTreeSet<Symbol>,
    wanted: Option<&Vec<Sort>>,
) -> Argument {
    let seen = view.seen(place);
    let mut sorts = wanted.map_or(view.sorts(place), Vec::as_slice).to_vec();
    sorts.sort();
    sorts.dedup();
    let distinct = BTreeMap::from_iter(seen.examples.iter().rev().map(|it| (&it.value, *it)));
    Argument {
        sorts: Sort::telling(&sorts).cloned().collect(),
        kinds,
        is_complete: !seen.is_partial && distinct.keys().all(|it| Test::Named.holds(it)),
        values: distinct.into_values().cloned().collect(),
    }
}

fn by_predicate<'a>(
    pairs: impl Iterator<Item = (&'a Predicate, Site)>,
) -> FxHashMap<&'a Predicate, BTreeSet<Site>> {
    let mut sites = FxHashMap::<_, BTreeSet<_>>::default();
    for (predicate, site) in pairs {
        sites.entry(predicate).or_default().insert(site);
    }
    sites
}

fn describe_facts<'a>(unit: &'a Unit, program: &mut Crepe<'a>) {
    let mut first = FxHashMap::default();
    for fact in &unit.facts {
        first.entry(&*fact.predicate).or_insert(fact.sentence);
        let values = fact.values.iter().enumerate();
        let things = values.filter(|it| Sort::of(it.1) == Sort::Thing);
        program.extend(things.map(|(at, it)| Stands(Bearer::Thing(it), &fact.predicate, at)));
    }
    for (predicate, sentence) in first {
        let token = None;
        program.extend([States(
            predicate,
            unit.site(acec_drs::Place { sentence, token }),
        )]);
    }
}

fn describe_rule<'a>(rule: &'a Implication, program: &mut Crepe<'a>) {
    let site = Site::from(rule.site.origin());
    let mut atoms: Vec<&Atom> = Vec::new();
    let mut copies = Vec::new();
    rule.conditions.visit(&mut |part| match &part.form {
        // The phrase of a default is a copy of its conclusion, and no input.
        Form::Default(copy) => copies.extend(copy.atoms()),
        _ => atoms.extend(part.as_atom()),
    });
    atoms.retain(|it| !copies.iter().any(|copy| std::ptr::eq(*copy, *it)));
    program.extend(atoms.iter().map(|it| Tests(&it.predicate, site)));
    let is_row = |it: &&Atom| matches!(it.predicate.word, Word::Internal(Internal::Row(_)));
    let is_stated = atoms.iter().all(is_row) && !rule.is_default;
    for conclusion in &rule.conclusions {
        match conclusion {
            Conclusion::Atom(atom) => {
                match is_stated {
                    true => program.extend([States(&atom.predicate, site)]),
                    false => program.extend([Concludes(&atom.predicate, site)]),
                }
                atoms.push(atom);
            }
            Conclusion::Denial(_, denied) => atoms.extend(denied.atoms()),
            Conclusion::Check(_) | Conclusion::Witness(_) => {}
        }
    }
    for atom in atoms {
        for (position, arg) in atom.args.iter().enumerate() {
            let bearer = match arg {
                Arg::Var(var) => Bearer::Variable(site.block, var.id),
                Arg::Value(value) if Test::Symbol.holds(value) => Bearer::Thing(value),
                Arg::Value(_) | Arg::Apply(..) => continue,
            };
            program.extend([Stands(bearer, &atom.predicate, position)]);
        }
    }
}
