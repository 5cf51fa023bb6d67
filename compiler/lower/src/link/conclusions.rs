//! The rules for each kind of conclusion.

use acec_engine::{Comparison, Function, Test, Value, Variable};

use super::body::{Body, Setting};
use super::expand::Expanded;
use super::goal::{Conjunction, Goal, Kind, Role};
use super::{Compiled, Concern, Denial, Linker, Watch};
use crate::logic::{Arg, Atom, Bound, Count, Form, Internal, Part, Phrase, Predicate, Var, Word};
use crate::problem::{Problem, Site};
use crate::unit::{Clause, Conclusion, Unit, Witness};

impl Linker<'_> {
    /// Compiles all the rules. Those that fill the range of "something" are returned apart.
    pub(super) fn theory(&mut self, units: &[&Unit]) -> Result<Vec<Compiled>, Vec<Problem>> {
        self.name_supplied();
        let mut results = Vec::new();
        for unit in units {
            results.extend(unit.clauses.iter().map(|it| self.clause(it)));
            let foreign = unit.foreign.rules.iter();
            self.rules
                .extend(foreign.map(|it| Compiled::plain(it.clone(), Some(it.origin.into()))));
        }
        results.extend(self.denials.all.iter().map(|it| self.denial(it)));
        results.extend(
            self.survey
                .attributes
                .iter()
                .map(|(it, site)| self.watch_attribute(it, *site)),
        );
        self.share_with_datalog();
        results.push(self.finish());
        let mut refusals: Vec<Problem> = results.into_iter().filter_map(Result::err).collect();
        refusals.sort_by_key(|it| it.site);
        refusals.dedup_by_key(|it| it.site.origin());
        if !refusals.is_empty() {
            return Err(refusals);
        }
        self.report_unsupplied();
        let before = self.rules.len();
        self.domain(units).map_err(|it| vec![it])?;
        Ok(self.rules.split_off(before))
    }

    /// Nouns come first, so that a noun keeps its plain name beside a verb of the same spelling.
    fn name_supplied(&mut self) {
        let (nouns, others): (Vec<_>, Vec<_>) = self
            .survey
            .supplied
            .iter()
            .partition(|it| it.word.noun().is_some());
        for predicate in nouns.into_iter().chain(others) {
            self.name(predicate);
        }
    }

    pub(super) fn body(&mut self, conjunction: &Conjunction) -> Expanded<Body> {
        self.build(conjunction, &[], Body::default(), &Setting::default())
    }

    fn conclude_of(&mut self, args: impl IntoIterator<Item = Var>) {
        let variables: Vec<Variable> = args.into_iter().map(|it| self.variable(&it)).collect();
        self.concluded.extend(variables);
    }

    fn clause(&mut self, clause: &Clause) -> Expanded<()> {
        let mut atoms = Vec::new();
        for conclusion in &clause.conclusions {
            self.begin(clause.site);
            match conclusion {
                Conclusion::Atom(atom) => atoms.push(atom),
                Conclusion::Check(part) => self.check(&clause.conditions, part)?,
                Conclusion::Witness(witness) => self.witness(&clause.conditions, witness)?,
                Conclusion::Denial(..) => {}
            }
        }
        if atoms.is_empty() {
            return Ok(());
        }
        self.begin(clause.site);
        self.conclude_of(
            atoms
                .iter()
                .flat_map(|it| &it.args)
                .filter_map(Arg::as_var)
                .cloned(),
        );
        let conditions = self.expand(&clause.conditions)?;
        let body = self.body(&conditions)?;
        for atom in atoms {
            let predicate = if clause.is_default {
                atom.predicate.clone()
            } else {
                self.firm(&atom.predicate)
            };
            let head = self.atom(&Atom::new(predicate, atom.args.clone()));
            self.push_rule(head, &body, Some(clause.site));
            if let Some(value) = valued_subject(atom, &clause.conditions) {
                let is_value = Conjunction::of(vec![self.test(Test::Ordered, true, value)]);
                let body = self.build(&is_value, &[], body.clone(), &Setting::default())?;
                let said = Form::Atom(atom.clone()).at(clause.site.place).into();
                self.watch(Concern::SharedValue, &body, said, Some(clause.site));
            }
        }
        Ok(())
    }

    fn witness(&mut self, conditions: &Phrase, witness: &Witness) -> Expanded<()> {
        let Word::Internal(Internal::Witness { maker, .. }) = &witness.atom.predicate.word else {
            unreachable!("a witness has a witness relation")
        };
        self.conclude_of(witness.atom.args.iter().filter_map(Arg::as_var).cloned());
        let mut goals = self.expand(conditions)?;
        if let Some(unless) = witness
            .unless
            .as_ref()
            .filter(|_| !self.forced.contains(maker))
        {
            let satisfied = self.quietly(|linker| linker.expand(unless))?;
            goals.goals.push(
                Goal::from(Kind::None(satisfied)).with_role(Role::WitnessTest(maker.clone())),
            );
        }
        for (var, value) in &witness.made {
            goals
                .goals
                .push(self.comparison(&var.arg(), Comparison::Equal, value));
        }
        let (head, body) = (self.atom(&witness.atom), self.body(&goals)?);
        self.push_rule(head, &body, None);
        Ok(())
    }

    fn check(&mut self, conditions: &Phrase, checked: &Part) -> Expanded<()> {
        self.conclude_of(checked.free_vars());
        let conditions = self.expand(conditions)?;
        let fails = self.quietly(|linker| linker.refuted(&[], &checked.clone().into(), None))?;
        let body = self.body(&conditions.clone().and(fails))?;
        self.watch(
            Concern::FailedCheck,
            &body,
            checked.clone().into(),
            Some(self.site),
        );
        if let Form::Compare(left, Comparison::Equal, right) = &checked.form
            && self.survey.has_unnamed
        {
            let both = Arg::Apply(Function::List, vec![left.clone(), right.clone()]);
            let unmerged = vec![
                self.comparison(left, Comparison::NotEqual, right),
                self.test(Test::Named, false, &both),
            ];
            let body = self.body(&conditions.and(Conjunction::of(unmerged)))?;
            self.watch(
                Concern::UnmergedIdentity,
                &body,
                checked.clone().into(),
                Some(self.site),
            );
        }
        Ok(())
    }

    fn denial(&mut self, denial: &Denial) -> Expanded<()> {
        // A negated rule is denied by its exception, which has a clause of its own.
        if denial
            .phrase
            .parts
            .iter()
            .any(|it| matches!(it.form, Form::Every(..)))
        {
            return Ok(());
        }
        self.begin(denial.site.unwrap_or_default());
        self.conclude_of(denial.phrase.free_vars());
        let conditions = self.expand(&denial.conditions)?;
        let denied = self.quietly(|linker| linker.expand(&denial.phrase))?;
        let body = self.body(&conditions.and(denied))?;
        if denial.modals.is_empty() {
            self.watch(Concern::Denied, &body, denial.phrase.clone(), denial.site);
        } else {
            // Doing what one must not do is no contradiction, but the program shows it.
            let columns =
                Vec::from_iter(denial.phrase.free_vars().iter().map(|it| self.variable(it)));
            let head = self.helper_atom("forbidden", &columns);
            self.push_rule(head, &body, denial.site);
        }
        Ok(())
    }

    fn watch_attribute(
        &mut self,
        attribute: &std::sync::Arc<Predicate>,
        site: Site,
    ) -> Expanded<()> {
        self.begin(site);
        let mut vars = Vec::from_iter((0..attribute.arity()).map(|_| self.supply.fresh("owner")));
        vars[0] = self.supply.fresh("value");
        let has = Form::Atom(Atom::new(
            attribute.clone(),
            vars.iter().map(Var::arg).collect(),
        ))
        .at(site.place);
        let bound = Bound {
            least: Value::from(2),
            exceeded: false,
        };
        let count = Count {
            var: vars[0].clone(),
            bound,
            body: has.clone().into(),
        };
        let several = Form::AtLeast(Box::new(count))
            .at(site.place)
            .renamed(&mut self.supply);
        let goals =
            self.quietly(|linker| linker.expand(&Phrase::of(vec![has.clone(), several])))?;
        let body = self.body(&goals)?;
        self.watch(Concern::TwoValues, &body, has.into(), Some(site));
        Ok(())
    }

    fn watch(&mut self, concern: Concern, body: &Body, phrase: Phrase, site: Option<Site>) {
        let columns: Vec<Var> = phrase
            .free_vars()
            .into_iter()
            .chain(phrase.locals.clone())
            .collect();
        let variables = Vec::from_iter(columns.iter().map(|it| self.variable(it)));
        let role = match concern {
            Concern::Denied | Concern::FailedCheck => "contradiction",
            Concern::UnmergedIdentity => "unmerged_identity",
            Concern::SharedValue => "shared_value",
            Concern::TwoValues => "two_values",
        };
        let head = self.helper_atom(role, &variables);
        self.watches.push(Watch {
            relation: head.relation.clone(),
            concern,
            site,
            phrase,
            columns,
        });
        self.push_rule(head, body, None);
    }

    /// The rules that put the names of tables, and witnesses, in the range of "something".
    fn domain(&mut self, units: &[&Unit]) -> Expanded<()> {
        let thing = self.supply.fresh("thing");
        let is = |range, var: &Var| Atom::internal(range, vec![var.arg()]);
        let mut sources = vec![(
            is(Internal::Anything, &thing),
            is(Internal::Thing, &thing),
            None,
        )];
        for unit in units {
            for (row, (_, cell)) in unit.row().iter().cycle().zip(&unit.cells) {
                sources.push((is(Internal::Thing, cell), row.clone(), Some(cell.arg())));
            }
            for conclusion in unit.clauses.iter().flat_map(|it| &it.conclusions) {
                if let Conclusion::Witness(witness) = conclusion {
                    let actual = witness.made.iter().filter(|(var, _)| !var.imagined.0);
                    sources
                        .extend(actual.map(|(var, _)| {
                            (is(Internal::Thing, var), witness.atom.clone(), None)
                        }));
                }
            }
        }
        let tested = self.tested.clone();
        for (head, source, name) in sources {
            self.begin(Site::default());
            let mut phrase = Phrase::from(Form::Atom(source).at(self.site.place));
            phrase
                .parts
                .extend(name.map(|it| Form::Is(Test::Symbol, true, it).at(self.site.place)));
            let goals = self.expand(&phrase)?;
            let (head, body) = (self.atom(&head), self.body(&goals)?);
            self.push_rule(head, &body, None);
        }
        self.tested = tested;
        Ok(())
    }
}

/// The subject of a concluded adjective, if the conditions let it be a number, string or quantity.
fn valued_subject<'a>(atom: &'a Atom, conditions: &Phrase) -> Option<&'a Arg> {
    let subject = atom.args.first().filter(|it| it.as_var().is_some())?;
    let gives_value = |part: &Part| match &part.form {
        Form::Atom(it) => matches!(it.predicate.word, Word::NounOf(_)) && it.args[0] == *subject,
        Form::Compare(left, _, right) => {
            [left, right].contains(&subject) && *right != Arg::Value(crate::values::gap())
        }
        Form::Element(element, _) => element == subject,
        _ => false,
    };
    let is_adjective = matches!(atom.predicate.word, Word::Adjective { .. });
    (is_adjective && conditions.parts.iter().any(gives_value)).then_some(subject)
}
