//! The walk over a whole theory: each implication, denial and attribute in turn.

use acec_engine::Test;

use super::expand::Expanded;
use super::{Denial, Linker};
use crate::logic::{Atom, Form, Internal, Phrase, Var};
use crate::problem::{Problem, Site};
use crate::ranks::Ranks;
use crate::rules::Compiled;
use crate::unit::{Conclusion, Implication, Unit};

impl Linker<'_> {
    /// Compiles all the rules. Returns the rules that fill the range of "something", which the
    /// caller adds if a condition reads that range.
    pub(super) fn theory(
        &mut self,
        units: &[&Unit],
        ranks: &Ranks,
    ) -> Result<Vec<Compiled>, Vec<Problem>> {
        self.name_supplied();
        let mut results = Vec::new();
        for unit in units {
            results.extend(unit.implications.iter().map(|it| self.implication(it)));
            let foreign = unit.foreign.rules.iter();
            self.rules
                .extend(foreign.map(|it| Compiled::plain(it.clone(), Some(it.origin.into()))));
        }
        results.extend(self.background.denials().iter().map(|it| self.denial(it)));
        results.extend(
            self.survey
                .attributes
                .iter()
                .map(|(it, site)| self.begin_rule(*site).watch_attribute(it)),
        );
        let ties = ranks.ties.iter();
        results.extend(
            ties.map(|(site, meeting, both)| self.begin_rule(*site).watch_tie(meeting, both)),
        );
        results.push(self.name_periods(units));
        self.share_with_datalog();
        results.push(self.add_shared_rules());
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

    fn implication(&mut self, implication: &Implication) -> Expanded<()> {
        let mut atoms = Vec::new();
        for conclusion in &implication.conclusions {
            let mut rule = self.begin_rule(implication.site);
            match conclusion {
                Conclusion::Atom(atom) => atoms.push(atom),
                Conclusion::Check(part) => rule.watch_check(&implication.conditions, part)?,
                Conclusion::Witness(witness) => {
                    rule.make_witnesses(&implication.conditions, witness)?
                }
                // The background has gathered the concluded denials, with the stated ones.
                Conclusion::Denial(..) => {}
            }
        }
        if implication.conclusions.is_empty() {
            // An exception's conditions are compiled into other rules, but are reported here.
            self.begin_rule(implication.site)
                .expand(&implication.conditions)?;
        }
        if atoms.is_empty() {
            return Ok(());
        }
        self.begin_rule(implication.site)
            .conclude_atoms(implication, &atoms)
    }

    fn denial(&mut self, denial: &Denial) -> Expanded<()> {
        // A negated rule is denied by its exception, which has an implication of its own.
        if denial
            .phrase
            .parts
            .iter()
            .any(|it| matches!(it.form, Form::Every(..)))
        {
            return Ok(());
        }
        self.begin_rule(denial.site.unwrap_or_default())
            .watch_denial(denial)
    }

    /// Adds the rules that put the names of tables, and witnesses, in the range of "something".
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
            for conclusion in unit.implications.iter().flat_map(|it| &it.conclusions) {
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
            let mut rule = self.begin_rule(Site::default());
            let mut phrase = Phrase::from(Form::Atom(source).at(rule.site.place));
            phrase
                .parts
                .extend(name.map(|it| Form::Is(Test::Symbol, true, it).at(rule.site.place)));
            let goals = rule.expand(&phrase)?;
            let (head, body) = (rule.atom(&head), rule.body(&goals)?);
            rule.push_rule(head, &body, None);
        }
        self.tested = tested;
        Ok(())
    }
}
