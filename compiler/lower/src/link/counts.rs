//! "Every", counts and totals as aggregates.

use acec_drs::TotalKind;
use acec_engine::{AggregateKind, Comparison, Function, Test, Value};

use super::RuleLinker;
use super::expand::Expanded;
use super::goal::{Conjunction, Fold, Goal, GoalKind};
use crate::logic::{
    Arg, Atom, Bound, Count, Form, HelperKind, Internal, Part, Phrase, Predicate, Substitution,
    Total, Var, Word,
};
use crate::rules::ProofRole;

impl RuleLinker<'_, '_> {
    /// "Every" as two counts: the instances for which the scope holds are as many as all the known
    /// instances. Unlike a double negation, this lets the scope recurse.
    pub(super) fn every(
        &mut self,
        restriction: &Phrase,
        scope: &Phrase,
        part: &Part,
    ) -> Expanded<Goal> {
        let (known, holding) = (self.fresh("known"), self.fresh("holding"));
        let instances = self.expand(restriction)?;
        let fulfilled = instances
            .clone()
            .and(projected(HelperKind::Holds, self.expand(scope)?));
        let goals = vec![
            self.fold(&known, AggregateKind::Count, None, instances, false)
                .assuming(),
            self.fold(&holding, AggregateKind::Count, None, fulfilled, true)
                .showing(part),
            self.comparison(&holding.arg(), Comparison::AtLeast, &known.arg()),
        ];
        Ok(self.together(&[known, holding], goals))
    }

    pub(super) fn at_least(&mut self, count: &Count, part: &Part) -> Expanded<Goal> {
        if count.bound.is_at_most(0) {
            return Ok(GoalKind::All(Conjunction::default()).into());
        }
        let spans = self.long_enough_spans(count);
        if spans.is_empty() {
            return self.enough(count, part);
        }
        // A unit that no sentence has is then no slip.
        let own = self.quietly(|rule| rule.enough(count, part))?;
        let converted = self.expand_any(HelperKind::LargeEnough, &spans)?;
        let sides = [own, converted.showing(part)].map(|it| Conjunction::of(vec![it]));
        Ok(GoalKind::Any(HelperKind::Enough, sides.into()).into())
    }

    fn enough(&mut self, count: &Count, part: &Part) -> Expanded<Goal> {
        if count.bound.things().is_none() || count.bound.is_at_most(1) {
            let groups = self.groups(count).filter(|_| count.bound.is_at_most(1));
            let sides: Vec<Phrase> = [count.group()].into_iter().chain(groups).collect();
            return self.expand_any(HelperKind::Some, &sides);
        }
        let found = self.fresh("found");
        let named = self.named_matches(count)?;
        let mut fold = self.fold(&found, AggregateKind::Count, None, named.clone(), true);
        fold.binder = Some(Box::new(
            Goal::from(GoalKind::Any(HelperKind::Some, vec![named])).with_role(ProofRole::Silent),
        ));
        let enough = self.comparison(
            &found.arg(),
            Comparison::AtLeast,
            &Arg::Value(count.bound.least.clone()),
        );
        if !self.supplies(Internal::Size) {
            return Ok(self.together(&[found], vec![fold.showing(part), enough]));
        }
        let locals = vec![self.variable(&found)];
        let goals = vec![fold.with_role(ProofRole::Through), enough];
        let mut sides = vec![Conjunction {
            locals,
            goals,
            cites: None,
        }];
        for group in [count.matches()].into_iter().chain(self.groups(count)) {
            sides.push(self.expand(&group.with(Form::Size(count.var.arg(), count.bound.clone())))?);
        }
        Ok(Goal::from(GoalKind::Any(HelperKind::Enough, sides)).showing(part))
    }

    /// The goal that the thing has a stated size which reaches the bound.
    pub(super) fn size(&mut self, thing: &Arg, bound: &Bound, part: &Part) -> Expanded<Goal> {
        let size = self.fresh("size");
        let side = |relation, comparison| {
            let stated = Form::Atom(Atom::internal(relation, vec![thing.clone(), size.arg()]));
            let reaches = Form::Compare(size.arg(), comparison, Arg::Value(bound.least.clone()));
            Phrase {
                locals: vec![size.clone()],
                parts: vec![stated.at(part.place()), reaches.at(part.place())],
            }
        };
        let reaches = if bound.exceeded {
            Comparison::Greater
        } else {
            Comparison::AtLeast
        };
        let sides = match bound.things() {
            Some(_) => vec![side(Internal::Size, reaches)],
            None => vec![
                side(Internal::Amount, reaches),
                side(Internal::AmountOver, Comparison::AtLeast),
            ],
        };
        self.expand_any(HelperKind::LargeEnough, &sides)
    }

    /// The named things that match, each once, named members of matching groups among them.
    fn named_matches(&mut self, count: &Count) -> Expanded {
        let thing = count.var.arg();
        let is_named = Form::Is(Test::Named, true, thing.clone());
        let direct = (count.body.clone().with(is_named.clone())).with(Form::Is(
            Test::Group,
            false,
            thing.clone(),
        ));
        let group = self.linker.supply.like(&count.var);
        let mut matches = match self.groups(count) {
            None => projected(HelperKind::Counted, self.expand(&direct)?),
            Some(groups) => {
                let groups =
                    groups.substituted(&Substitution::from_iter([(count.var.id, group.arg())]));
                let members = groups
                    .with(Form::Element(thing, group.arg()))
                    .with(is_named);
                Conjunction::of(vec![
                    self.expand_any(HelperKind::Counted, &[direct, members])?,
                ])
            }
        };
        matches.locals.push(self.variable(&count.var));
        Ok(matches)
    }

    /// The coordinations that match. A noun or adjective may hold of each member instead.
    fn groups(&mut self, count: &Count) -> Option<Phrase> {
        let thing = count.var.arg();
        let describes = |part: &Part| part.describes() && part.contents().0[0] == &thing;
        let is_joined = |part: &Part| {
            matches!(
                part.form,
                Form::Compare(_, Comparison::Equal, Arg::Value(Value::Group(_)))
            )
        };
        let may_match = self.survey.has_coordinations || count.body.parts.iter().any(is_joined);
        let binds = |part: &Part| {
            matches!(part.form, Form::Atom(_) | Form::Or(_)) && !describes(part) || is_joined(part)
        };
        if !may_match || !count.body.parts.iter().any(binds) {
            return None;
        }
        let mut groups = count.matches();
        for part in groups.parts.iter_mut().filter(|it| describes(it)) {
            let member = self.linker.supply.like(&count.var);
            let each = part.substituted(&Substitution::from_iter([(count.var.id, member.arg())]));
            let listed = Form::Element(member.arg(), thing.clone()).at(part.place());
            let every = Form::Every(
                Phrase {
                    locals: vec![member],
                    parts: vec![listed],
                },
                each.into(),
            );
            *part =
                Form::Or(vec![part.clone().into(), every.at(part.place()).into()]).at(part.place());
        }
        Some(groups.with(Form::Is(Test::Group, true, thing)))
    }

    pub(super) fn total(&mut self, total: &Total, part: &Part) -> Expanded<Goal> {
        self.note_totalled_value(total);
        let (result, rows) = (self.fresh("total"), self.fresh("rows"));
        let mut locals = vec![result.clone()];
        let mut value = result.arg();
        let mut goals = match total.kind {
            TotalKind::Number => vec![self.number(total, &result)?],
            TotalKind::Sum => {
                let mut goals = vec![self.totalled(total, AggregateKind::Sum, &result)?];
                let measured = self.fresh("measured");
                if let Some(choice) = self.with_unit(total, &value, &measured) {
                    goals.extend(choice);
                    value = measured.arg();
                    locals.push(measured);
                }
                goals
            }
            TotalKind::Maximum => vec![self.totalled(total, AggregateKind::Max, &result)?],
            TotalKind::Minimum => vec![self.totalled(total, AggregateKind::Min, &result)?],
            TotalKind::Average => {
                value = Arg::Apply(Function::Divide, vec![value, rows.arg()]);
                locals.push(rows.clone());
                vec![
                    self.totalled(total, AggregateKind::Sum, &result)?,
                    self.totalled(total, AggregateKind::Count, &rows)?,
                    self.comparison(&rows.arg(), Comparison::Greater, &Arg::Value(0.into())),
                ]
            }
        };
        goals[0] = goals[0].clone().showing(part).assuming();
        goals.push(self.is_result(total, &value));
        Ok(self.together(&locals, goals))
    }

    fn totalled(&mut self, total: &Total, kind: AggregateKind, result: &Var) -> Expanded<Goal> {
        let body = self.summands(total, kind)?;
        let target = (kind != AggregateKind::Count).then_some(&total.of);
        Ok(self.fold(result, kind, target, body, false))
    }

    /// "The number of", which is the largest of: the count of the named matches, the size of one
    /// matching group, and 1 if anything matches.
    fn number(&mut self, total: &Total, result: &Var) -> Expanded<Goal> {
        let mut body = total.over.clone();
        body.locals.retain(|it| it.arg() != total.of);
        let var = match total
            .of
            .as_var()
            .filter(|it| total.over.locals.contains(it))
        {
            Some(var) => var.clone(),
            None => {
                let var = self.fresh("thing");
                body = body.with(Form::equal(var.arg(), total.of.clone()));
                var
            }
        };
        let count = Count {
            var,
            bound: Bound::of(1.into()),
            body,
        };
        let named = self.named_matches(&count)?;
        if !self.survey.has_unnamed && !self.supplies(Internal::Size) {
            return Ok(self.fold(result, AggregateKind::Count, None, named, false));
        }
        let [found, size, largest] = ["found", "size", "largest"].map(|it| self.fresh(it));
        let sized = Form::Atom(Atom::internal(
            Internal::Size,
            vec![count.var.arg(), size.arg()],
        ));
        let mut sides = vec![
            count
                .matches()
                .with(Form::equal(size.arg(), Arg::Value(1.into()))),
        ];
        if self.supplies(Internal::Size) {
            let groups = [count.matches()].into_iter().chain(self.groups(&count));
            sides.extend(groups.map(|it| it.with(sized.clone())));
        }
        sides.extend(self.converted_spans(&count, &size));
        let mut sizes = Conjunction::of(vec![self.expand_any(HelperKind::Sizes, &sides)?]);
        sizes.locals.push(self.variable(&size));
        let mut larger = sizes.clone();
        larger
            .goals
            .push(self.comparison(&size.arg(), Comparison::Greater, &found.arg()));
        let counted = self.fold(&found, AggregateKind::Count, None, named, false);
        let by_name = vec![
            counted.clone().with_role(ProofRole::Through),
            GoalKind::None(larger).into(),
            self.comparison(&result.arg(), Comparison::Equal, &found.arg()),
        ];
        let by_size = vec![
            counted,
            self.fold(
                &largest,
                AggregateKind::Max,
                Some(&size.arg()),
                sizes,
                false,
            )
            .with_role(ProofRole::Through),
            self.comparison(&largest.arg(), Comparison::Greater, &found.arg()),
            self.comparison(&result.arg(), Comparison::Equal, &largest.arg()),
        ];
        let sides = [
            self.together(std::slice::from_ref(&found), by_name),
            self.together(&[found, largest], by_size),
        ];
        Ok(GoalKind::Any(
            HelperKind::Number,
            sides.map(|it| Conjunction::of(vec![it])).into(),
        )
        .into())
    }

    fn fold(
        &mut self,
        result: &Var,
        kind: AggregateKind,
        target: Option<&Arg>,
        body: Conjunction,
        is_monotone: bool,
    ) -> Goal {
        let (result, target) = (self.variable(result), target.map(|it| self.expression(it)));
        GoalKind::Fold(Fold {
            result,
            kind,
            target,
            body,
            is_monotone,
        })
        .into()
    }

    fn together(&mut self, locals: &[Var], goals: Vec<Goal>) -> Goal {
        let locals = locals.iter().map(|it| self.variable(it)).collect();
        GoalKind::All(Conjunction {
            locals,
            goals,
            cites: None,
        })
        .into()
    }

    fn supplies(&self, relation: Internal) -> bool {
        self.survey
            .supplied
            .contains(&Predicate::plain(Word::Internal(relation)))
    }
}

/// Hides the locals of a conjunction in a helper relation. An aggregate tells matches apart by all
/// their variables, so it would count a match once for each value of a local.
pub(super) fn projected(kind: HelperKind, conjunction: Conjunction) -> Conjunction {
    match conjunction.locals.is_empty() {
        true => conjunction,
        false => Conjunction::of(vec![GoalKind::Any(kind, vec![conjunction]).into()]),
    }
}
