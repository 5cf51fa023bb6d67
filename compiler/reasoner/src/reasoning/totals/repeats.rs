//! Parts of a total that are said twice, by equal rows or by two matches of a rule, and so are one.

use acec_drs::{Diagnostic, TotalKind};
use acec_engine::{Comparison, Function, Test, Value};
use acec_lower::logic::{Arg, Atom, Form, Phrase, Stage, Total, Var, VarSupply, Word};
use acec_lower::{Conclusion, Implication, Problem, Site, Unit};
use acec_stdlib::messages::COUNTED_ONCE;
use rustc_hash::FxHashMap;

use super::super::inquiry::{Inquiry, row_values};
use super::{Tally, ranges};
use crate::blocks::{Content, PartId};
use crate::data::NAME_EACH_ROW;

/// The atoms of a rule's conclusion that entail `tested`.
fn supplied<'a>(rule: &'a Implication, tested: &'a Atom) -> impl Iterator<Item = &'a Atom> {
    let entails = |it: &Atom| {
        it.weakened_to(&tested.predicate)
            .is_some_and(|it| !it.is_empty())
    };
    rule.conclusions.iter().filter_map(move |it| match it {
        Conclusion::Atom(atom) => Some(atom).filter(|it| entails(it)),
        Conclusion::Denial(..) | Conclusion::Check(_) | Conclusion::Witness(_) => None,
    })
}

/// The rule that makes the witness of which `rule` speaks, and the witness's atom.
fn witness_maker<'a>(unit: &'a Unit, rule: &Implication) -> Option<(&'a Implication, &'a Atom)> {
    let first = rule
        .conditions
        .atoms()
        .next()
        .filter(|it| it.predicate.is_internal())?;
    unit.implications
        .iter()
        .find_map(|it| match &it.conclusions[..] {
            [Conclusion::Witness(witness)] if witness.atom == *first => Some((it, &witness.atom)),
            _ => None,
        })
}

impl Inquiry<'_> {
    pub(super) fn added_once(
        &mut self,
        tally: &Tally,
        total: &Total,
        site: Site,
    ) -> Option<Diagnostic> {
        let giver = total.giver()?;
        let relates = |it: &&Atom| it.args.len() > 1 || *it == giver;
        let feeds = |rule: &Implication, _: &Unit| {
            let mut atoms = total.over.atoms().filter(relates);
            atoms.any(|it| supplied(rule, it).next().is_some())
        };
        (self.equal_rows(feeds, site))
            .or_else(|| self.concluded_twice(total, giver, site))
            .or_else(|| self.done_twice(tally, total, site))
            .or_else(|| self.reached_twice(tally, total, site))
    }

    /// "The items of the orders" has Pen once, though two orders have it. A person who is reached
    /// twice, as the parent of two children is, is plainly one.
    fn reached_twice(&mut self, tally: &Tally, total: &Total, site: Site) -> Option<Diagnostic> {
        let link = total.of_phrase(total.of_phrase(&total.of)?.args.get(1)?)?;
        let owner = link.args[1]
            .as_var()
            .filter(|it| total.over.locals.contains(it))?;
        if !ranges(&link.args[0], total) || self.theory.is_person(link.predicate.word.noun()?) {
            return None;
        }
        let mut renaming = total.over.renaming(&mut VarSupply::of(Stage::FollowUp));
        renaming.remove(&link.args[0].as_var()?.id);
        let again = total.over.substituted(&renaming);
        let differ = Form::Compare(
            owner.arg(),
            Comparison::NotEqual,
            renaming[&owner.id].clone(),
        );
        let parts = [
            total.over.parts.clone(),
            again.parts,
            vec![differ.at(site.place)],
        ];
        let hit = self.first(&tally.within(parts.concat())).ok()??;
        let words = self.theory.words(&hit.found.database);
        let link = Form::Atom(link.clone()).at(site.place);
        let [first, second] = [link.clone(), link.substituted(&renaming)]
            .map(|it| words.quoted(&it.substituted(&hit.values).into()));
        let message =
            format!("both {first} and {second} hold, and this total takes each thing once");
        let help = "to take it for each owner, give each owner a total by a rule of its own, and add up those totals";
        Some(self.diagnostic(Problem::new(COUNTED_ONCE, site, message).help(help)))
    }

    /// A count takes equal numbers once, and a sum takes each. So a count of numbers has lost one
    /// exactly where it is not their sum divided by their average.
    pub(super) fn equal_values(
        &mut self,
        tally: &Tally,
        total: &Total,
        site: Site,
    ) -> Option<Diagnostic> {
        let Word::NounOf(Some(noun)) = &total.giver()?.predicate.word else {
            return None;
        };
        let is_value = Form::Is(Test::Ordered, true, total.of.clone()).at(site.place);
        let values = tally.within(total.over.parts.iter().cloned().chain([is_value]));
        self.first(&values).ok()??;
        let mut supply = VarSupply::of(Stage::FollowUp);
        let mut parts = Vec::new();
        let [number, sum, average] =
            [TotalKind::Number, TotalKind::Sum, TotalKind::Average].map(|kind| {
                let result = supply.fresh("total").arg();
                let total = Total {
                    kind,
                    result: result.clone(),
                    ..total.clone()
                };
                parts.push(
                    Form::Total(Box::new(total))
                        .at(site.place)
                        .renamed(&mut supply),
                );
                result
            });
        let product = Arg::Apply(Function::Multiply, vec![number, average]);
        parts.push(Form::Compare(product, Comparison::NotEqual, sum).at(site.place));
        self.first(&tally.within(parts)).ok()??;
        let message = format!("some values of `{noun}` are equal, and this counts them once");
        let help = "count the things that have the values, as in `the number of the payments of Ann`, where each payment has a name and an amount";
        Some(self.diagnostic(Problem::new(COUNTED_ONCE, site, message).help(help)))
    }

    /// Equal rows matter to a count only where they name no thing.
    pub(super) fn counted_once(
        &self,
        thing: &Var,
        matches: &Phrase,
        site: Site,
    ) -> Option<Diagnostic> {
        let mut atoms = matches.atoms();
        let noun =
            atoms.find(|it| it.predicate.word.noun().is_some() && it.args[0] == thing.arg())?;
        let feeds = |rule: &Implication, unit: &Unit| {
            let is_named = |it: &Arg| {
                it.as_var()
                    .is_none_or(|it| unit.cells.iter().any(|cell| cell.1 == *it))
            };
            supplied(rule, noun).any(|it| !is_named(&it.args[0]))
        };
        self.equal_rows(feeds, site)
    }

    fn equal_rows(
        &self,
        feeds: impl Fn(&Implication, &Unit) -> bool,
        site: Site,
    ) -> Option<Diagnostic> {
        self.theory
            .lowered
            .iter()
            .find_map(|(&PartId(block), lowered)| {
                let (unit, Content::Table(_, rows)) = (&lowered.unit, self.theory.content(block)?)
                else {
                    return None;
                };
                unit.implications.iter().find(|it| feeds(it, unit))?;
                // The model has each row once.
                let relation = self.theory.linked().names.find(&unit.row()?.predicate)?;
                (self.theory.database().len(relation) < rows.len()).then_some(())?;
                let cells = || Vec::from_iter(unit.cells.iter().map(|it| it.0.clone()));
                let (first, second) = (*lowered
                    .equal_rows
                    .get_or_init(|| rows.first_repeat(&cells())))?;
                let ((file, line), (_, other)) = (rows.origin(first), rows.origin(second));
                let message = format!(
                    "lines {line} and {other} of `{file}` say the same, so they count once here"
                );
                let warning =
                    self.diagnostic(Problem::new(COUNTED_ONCE, site, message).help(NAME_EACH_ROW));
                let warning = warning.label(rows.locate(first), "this row");
                Some(warning.label(rows.locate(second), "says what this row says"))
            })
    }

    fn concluded_twice(&mut self, total: &Total, giver: &Atom, site: Site) -> Option<Diagnostic> {
        // "The price of Pen" is one value, however many rules or rows give it.
        let is_one_each = |it: &Atom| {
            it.is_attribute.0
                && matches!(giver.predicate.word, Word::NounOf(_))
                && ranges(&giver.args[1], total)
        };
        let mut seen = FxHashMap::<(_, Vec<Option<Value>>), Site>::default();
        let theory = self.theory;
        for (unit, rule) in theory
            .units()
            .flat_map(|it| it.implications.iter().map(move |rule| (it, rule)))
        {
            for said in supplied(rule, giver) {
                let (rule, kept) = match witness_maker(unit, rule) {
                    Some(maker) => maker,
                    None if is_one_each(said) => continue,
                    None => (rule, said),
                };
                let outputs = &rule.conditions.locals;
                let keeps_all = outputs.iter().all(|it| kept.args.contains(&it.arg()));
                if keeps_all && unit.row().is_some() {
                    continue;
                }
                let found = self.find(&rule.conditions, outputs).ok()?;
                for row in found.rows() {
                    let values = row_values(outputs, &row);
                    let value = |it: &Arg| it.substituted(&values).as_value().cloned();
                    let key = (&kept.predicate, kept.args.iter().map(value).collect());
                    let Some(earlier) = seen.insert(key, rule.site) else {
                        continue;
                    };
                    let all = unit
                        .implications
                        .iter()
                        .filter(|it| it.conditions.atoms().next() == Some(kept));
                    let mut atoms = Vec::from_iter(all.flat_map(|it| &it.conclusions).filter_map(
                        |it| match it {
                            Conclusion::Atom(atom) if kept != said => Some(atom),
                            _ => None,
                        },
                    ));
                    atoms.extend(atoms.is_empty().then_some(said));
                    let parts = atoms
                        .into_iter()
                        .map(|it| Form::Atom(it.clone()).at(site.place));
                    let fact = Phrase::of(parts.collect()).instantiated(&values);
                    let fact = theory.words(&found.database).quoted(&fact);
                    return Some(self.twice(&fact, [earlier, rule.site], site));
                }
            }
        }
        None
    }

    /// "The items that Ann buys" has Pen once, though she buys it on two days.
    fn done_twice(&mut self, tally: &Tally, total: &Total, site: Site) -> Option<Diagnostic> {
        let (theory, giver) = (self.theory, total.giver()?);
        let owner = giver.args.get(1).filter(|it| ranges(it, total))?;
        let chooses = |it: &&Atom| {
            matches!(it.predicate.word, Word::Verb { .. })
                && *it != giver
                && it.args[1..].contains(owner)
        };
        let verb = total.over.atoms().find(chooses)?;
        let mut supply = VarSupply::of(Stage::FollowUp);
        let others = theory
            .linked()
            .background
            .modifiers(&verb.predicate.word)
            .into_iter();
        for modifier in
            others.filter(|it| it.has_object() && !verb.predicate.modifiers.contains(it))
        {
            let occasions = [(); 2].map(|()| supply.fresh("occasion").arg());
            let done = occasions.clone().map(|occasion| {
                let own = verb
                    .modifiers()
                    .into_iter()
                    .map(|it| (it.0.clone(), it.1.cloned()));
                let all = own.chain([(modifier.clone(), Some(occasion))]).collect();
                Form::Atom(verb.with_modifiers(all)).at(site.place)
            });
            let [first, second] = occasions;
            let differ = Form::Compare(first, Comparison::NotEqual, second).at(site.place);
            let parts = total
                .over
                .parts
                .iter()
                .chain(&done)
                .cloned()
                .chain([differ]);
            let Some(hit) = self.first(&tally.within(parts)).ok()? else {
                continue;
            };
            let words = theory.words(&hit.found.database);
            let [first, second] = done.map(|it| words.quoted(&it.substituted(&hit.values).into()));
            let message =
                format!("both {first} and {second} hold, and this total takes each thing once");
            let help = "if each time is a part of its own, give it a name and a value, as in `Sale1 is a purchase of Ann. The amount of Sale1 is $5.`, and add up those values";
            return Some(self.diagnostic(Problem::new(COUNTED_ONCE, site, message).help(help)));
        }
        None
    }

    fn twice(&self, fact: &str, rules: [Site; 2], site: Site) -> Diagnostic {
        let message = format!("{fact} follows in more than one way, and this total takes it once");
        let help = "if each way is a part of its own, say in the conclusion what it is for, as in `then the bonus of the employee is $100 for the trip`, and add up those values";
        let mut problem = Problem::new(COUNTED_ONCE, site, message).help(help);
        problem.labels = match rules {
            [first, second] if first == second => {
                vec![(first, "this gives it more than once".into())]
            }
            [first, second] => vec![
                (first, "this gives it".into()),
                (second, "and so does this".into()),
            ],
        };
        self.diagnostic(problem)
    }
}
