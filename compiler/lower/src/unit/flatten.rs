//! Takes a statement apart into facts and implications. A rule in a conclusion joins the outer
//! rule.

use acec_drs::{Modal, Place, with_stack};
use acec_engine::{Comparison, Function, Value};
use acec_stdlib::messages::{CONTRADICTION, IDLE_DEFAULT};

use super::definitions::{Definitions, resolve_equalities};
use super::negation::{Simplifier, denial_of_each};
use super::overrides::{rival_of_atom, rival_of_count};
use super::unnamed::{makers, open_groups};
use super::{Conclusion, Implication, Stated, Unit, Witness};
use crate::logic::{
    Arg, Atom, Bound, Form, Internal, Part, Phrase, Repeats, Shape, Var, VarSupply, Vars,
};
use crate::problem::{Problem, Untestable};
use crate::values::gap;

pub fn flatten(unit: &mut Unit, statement: Phrase, supply: VarSupply) -> Result<(), Vec<Problem>> {
    let mut flattener = Flattener {
        unit,
        supply,
        problems: Vec::new(),
        is_default: false,
    };
    flattener.state(statement);
    if flattener.problems.is_empty() {
        Ok(())
    } else {
        Err(flattener.problems)
    }
}

pub(super) struct Flattener<'a> {
    pub unit: &'a mut Unit,
    supply: VarSupply,
    pub problems: Vec<Problem>,
    is_default: bool,
}

impl Flattener<'_> {
    fn simplify(&mut self, phrase: Phrase) -> Phrase {
        let (block, supply, problems) = (self.unit.block, &mut self.supply, &mut self.problems);
        Simplifier {
            block,
            supply,
            problems,
        }
        .simplify(phrase)
    }

    /// Resolves the statement's equalities, in the text's questions too, which may share its
    /// variables.
    fn resolve_stated_equalities(&mut self, statement: &mut Phrase) {
        let replacements = resolve_equalities(statement);
        (self.unit.questions.iter_mut()).for_each(|it| it.substitute(&replacements));
    }

    fn state(&mut self, statement: Phrase) {
        let mut statement = self.simplify(statement);
        self.resolve_stated_equalities(&mut statement);
        let mut named = Phrase::default();
        for piece in statement.components() {
            named.append(self.with_individuals(piece));
        }
        self.note_group_sizes(&mut named);
        self.resolve_stated_equalities(&mut named);

        let (definitions, parts) = Definitions::split(named, &mut self.supply);
        for question in &mut self.unit.questions {
            let needed = definitions.needed_by(question.phrase.free_vars());
            question.phrase.append(needed);
        }
        self.check_values(&definitions.all(), &Vars::default());
        self.check_duties(&parts, &Vars::default());
        let row = self.unit.row();
        for part in parts.parts {
            let mut conditions = definitions.needed_by(part.free_vars());
            if let Some(row) = &row {
                conditions = filled_row(row, &part, &conditions).and(conditions);
            }
            self.emit(vec![part], &conditions);
        }
    }

    /// Defines each thing that the piece introduces as an individual.
    fn with_individuals(&mut self, mut piece: Phrase) -> Phrase {
        if piece.locals.is_empty() {
            return piece;
        }
        let undefined = Definitions::split(piece.clone(), &mut self.supply).1.locals;
        let makers = makers(&piece, &Phrase::default());
        self.unit.open_groups.extend(open_groups(&piece, &makers));
        let cells: Vec<Arg> = piece.free_vars().iter().map(Var::arg).collect();
        let place = piece.place();
        for var in undefined {
            self.unit.survey.has_unnamed = true;
            let individual = Arg::apply(Function::Unnamed(makers[&var.id].clone()), cells.clone());
            let mut kinds = vec![Internal::Individual];
            match &individual {
                _ if var.imagined.0 => {}
                Arg::Value(value) => self.unit.things.push((value.clone(), place.sentence)),
                _ => kinds.push(Internal::Thing),
            }
            let atoms = kinds
                .into_iter()
                .map(|kind| Atom::internal(kind, vec![var.arg()]));
            piece
                .parts
                .extend(atoms.map(|atom| Form::Atom(atom).at(place)));
            piece
                .parts
                .push(Form::equal(var.arg(), individual).at(place));
        }
        piece
    }

    /// States the size of each coordination that has an unnamed member. A count takes named members
    /// one by one, but can learn of unnamed ones only from the size.
    fn note_group_sizes(&mut self, statement: &mut Phrase) {
        let mut sizes = Vec::new();
        for part in &statement.parts {
            if let Form::Compare(group, _, Arg::Apply(Function::Group, members)) = &part.form
                && self.unit.cells.is_empty()
            {
                let bound = Bound::of(Value::from(members.len() as i64));
                sizes.push(Form::Size(group.clone(), bound).at(part.place()));
            }
        }
        statement.parts.extend(sizes);
    }

    fn conclude(&mut self, conclusion: Phrase, mut conditions: Phrase) {
        let mut conclusion = self.simplify(conclusion);
        resolve_equalities(&mut conclusion);
        if self.is_default {
            for denial in &conclusion.parts {
                if let Some((things, denied)) = denial_of_each(&denial.renamed(&mut self.supply)) {
                    self.conclude(denied.into(), conditions.clone().and(things));
                }
            }
            let mut direct = conclusion.renamed(&mut self.supply);
            direct
                .parts
                .retain(|it| !matches!(it.form, Form::Every(..) | Form::Default(_)));
            if !direct.parts.is_empty() {
                let place = direct.place();
                conditions.parts.push(Form::Default(direct).at(place));
            }
        }
        let topic = conclusion.free_vars();
        let mut plain = Vec::new();
        for piece in conclusion.components() {
            if piece.locals.is_empty() {
                plain.extend(piece.parts);
                continue;
            }
            let (definitions, rest) = Definitions::split(piece.clone(), &mut self.supply);
            let made: Vars = rest.locals.iter().cloned().collect();
            self.check_values(
                &definitions.all().and(Phrase::of(rest.parts.clone())),
                &made,
            );
            self.check_duties(&rest, &made);
            self.unit.warnings.extend(super::warnings::unread_attribute(
                &rest,
                &made,
                self.unit.block,
            ));
            let other = (self.is_default).then(|| rival_of_count(&piece, &mut self.supply));
            let mut base = match made.is_empty() {
                true => conditions.clone(),
                false => self.witness(piece, &made, &topic, &conditions),
            };
            if let Some(other) = other.flatten() {
                base = base.with(Form::Unprovable(other));
            }
            self.emit(rest.parts, &base.and(definitions.all()));
        }
        self.emit(plain, &conditions);
    }

    /// Adds the implication that makes witnesses, and gives the condition that binds them.
    fn witness(&mut self, piece: Phrase, made: &Vars, topic: &Vars, conditions: &Phrase) -> Phrase {
        self.unit.survey.has_unnamed = true;
        let place = piece.parts.first().map_or(conditions.place(), Part::place);
        let makers = makers(&piece, conditions);
        self.unit.open_groups.extend(open_groups(&piece, &makers));
        let sorted = |vars: &Vars| {
            let mut vars = Vec::from_iter(vars.iter().cloned());
            vars.sort_by_key(|var| makers.get(&var.id));
            vars
        };
        let (topic, made) = (sorted(topic), sorted(made));
        let about: Vec<Arg> = topic.iter().map(Var::arg).collect();
        let value =
            |var: &Var| Arg::Apply(Function::Unnamed(makers[&var.id].clone()), about.clone());
        let locals = [topic, made.clone()].concat();
        let relation = Internal::Witness {
            maker: makers[&made[0].id].clone(),
            made: made.len(),
        };
        let atom = Atom::internal(relation, locals.iter().map(Var::arg).collect());
        let witness = Witness {
            atom: atom.clone(),
            made: made.iter().map(|var| (var.clone(), value(var))).collect(),
            unless: self.witness_test(piece, &made, place),
        };
        self.push_implication(place, conditions, vec![Conclusion::Witness(witness)]);
        Phrase {
            locals,
            parts: vec![Form::Atom(atom).at(place)],
        }
    }

    /// The test that named things or individuals already satisfy a conclusion, if there is one.
    fn witness_test(&mut self, mut piece: Phrase, made: &[Var], place: Place) -> Option<Phrase> {
        // A that-clause has no name, and one more of the same content changes no answer.
        if piece.atoms().any(|atom| atom.predicate.in_clause) {
            return None;
        }
        if piece.has(|form| matches!(form, Form::Every(..) | Form::Not(..) | Form::Default(_))) {
            self.unit.warnings.push(Problem::forced_witness(
                self.unit.site(place),
                Untestable::HoldsRule,
            ));
            return None;
        }
        piece
            .parts
            .extend(made.iter().map(|var| Form::Given(var.arg()).at(place)));
        Some(piece.with_sizes_counted().renamed(&mut self.supply))
    }

    fn emit(&mut self, parts: Vec<Part>, conditions: &Phrase) {
        let is_stated = *conditions == Phrase::default();
        let mut conclusions = Vec::new();
        let first_place = parts.first().map(Part::place).unwrap_or_default();
        for part in parts {
            let place = part.place();
            let atom = match part.form {
                Form::Atom(atom) => atom,
                Form::Size(thing, bound) => bound.stated_of(thing),
                Form::Every(restriction, scope) => {
                    with_stack(|| self.conclude(scope, conditions.clone().and(restriction)));
                    continue;
                }
                Form::Default(inner) => {
                    let outer = std::mem::replace(&mut self.is_default, true);
                    self.conclude(inner, conditions.clone());
                    self.is_default = outer;
                    continue;
                }
                Form::Not(modals, denied) if is_stated => {
                    self.stated_denial(&modals, &denied, place)
                }
                Form::Not(modals, denied) => {
                    conclusions.push(Conclusion::Denial(modals, denied));
                    continue;
                }
                _ if self.is_default => {
                    let message = "this default only compares things that are already there, so it concludes nothing";
                    let help = "to give a value, write `the period of every loan is …`, not `every loan's period is …`";
                    self.unit.warnings.push(
                        Problem::new(IDLE_DEFAULT, self.unit.site(place), message).help(help),
                    );
                    continue;
                }
                _ => {
                    conclusions.extend(self.check(part, is_stated));
                    continue;
                }
            };
            let values: Option<Vec<Value>> =
                atom.args.iter().map(|it| it.as_value().cloned()).collect();
            match values.filter(|_| is_stated) {
                Some(values) => {
                    let (predicate, sentence) = (atom.predicate, place.sentence);
                    self.unit.facts.push(Stated {
                        predicate,
                        values,
                        sentence,
                    });
                }
                None if self.is_default
                    && let Some(rival) =
                        rival_of_atom(&atom, place, conditions, &mut self.supply) =>
                {
                    let conditions = conditions.clone().with(Form::Unprovable(rival));
                    self.push_implication(place, &conditions, vec![Conclusion::Atom(atom)]);
                }
                None => conclusions.push(Conclusion::Atom(atom)),
            }
        }
        if !conclusions.is_empty() {
            self.push_implication(first_place, conditions, conclusions);
        }
    }

    fn push_implication(
        &mut self,
        place: Place,
        conditions: &Phrase,
        conclusions: Vec<Conclusion>,
    ) {
        self.unit.implications.push(Implication {
            site: self.unit.site(place),
            conditions: conditions.clone(),
            conclusions,
            is_default: self.is_default,
        });
    }

    /// A stated negation is a fact about its shape, so that many of them share one rule.
    fn stated_denial(&mut self, modals: &[Modal], denied: &Phrase, place: Place) -> Atom {
        let holds = |part: &Part| part.evaluate() == Some(true);
        if modals.is_empty() && denied.locals.is_empty() && denied.parts.iter().all(holds) {
            self.contradiction(place, "this denies what is plainly true");
        }
        let (shape, values) = Shape::of(modals, denied, Repeats::Shared);
        Atom::internal(Internal::Denied(shape), values)
    }

    pub fn contradiction(&mut self, place: Place, message: &str) {
        self.problems
            .push(Problem::new(CONTRADICTION, self.unit.site(place), message));
    }
}

/// The condition that a row is there, and fills the cells that a part of the template uses.
fn filled_row(row: &Atom, part: &Part, definitions: &Phrase) -> Phrase {
    // An individual is known by its cells, the empty ones too.
    let computes = |it: &&Part| {
        !matches!(
            it.form,
            Form::Compare(_, _, Arg::Apply(Function::Unnamed(_), _))
        )
    };
    let users = definitions.parts.iter().filter(computes).chain([part]);
    let used: Vars = users.flat_map(Part::free_vars).collect();
    let locals: Vec<Var> = row.args.iter().filter_map(Arg::as_var).cloned().collect();
    let is_filled = |cell: &Var| Form::Compare(cell.arg(), Comparison::NotEqual, Arg::Value(gap()));
    let must_be_empty = |cell: &Var| {
        part.contents()
            .1
            .iter()
            .any(|it| it.has(|it| *it == Form::equal(cell.arg(), Arg::Value(gap()))))
    };
    let filled = locals
        .iter()
        .filter(|it| used.contains(*it) && !must_be_empty(it))
        .map(is_filled);
    let forms = [Form::Atom(row.clone())].into_iter().chain(filled);
    let parts = forms.map(|it| it.at(part.place())).collect();
    Phrase { locals, parts }
}
