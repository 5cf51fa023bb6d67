//! Spells out each form of condition as goals.

use acec_drs::with_stack;
use acec_engine::{Comparison, Expression, Function, Literal, Term, Test, Value};

use super::RuleLinker;
use super::goal::{Conjunction, Goal, GoalKind};
use crate::logic::{
    Arg, Atom, Form, HelperKind, Internal, Part, Phrase, Predicate, Standing, Word, is_ordering,
};
use crate::problem::{Excess, Problem};
use crate::rules::ProofRole;
use crate::size::MAX_CONDITIONS;
use crate::values::gap;

pub type Expanded<T = Conjunction> = Result<T, Problem>;

impl RuleLinker<'_, '_> {
    pub(super) fn expand(&mut self, phrase: &Phrase) -> Expanded {
        let locals = phrase.locals.iter().map(|var| self.variable(var)).collect();
        let mut out = Conjunction {
            locals,
            ..Conjunction::default()
        };
        self.note_origins(phrase);
        self.note_feeds(phrase);
        self.note_reads(phrase);
        for part in &phrase.parts {
            match self.within(part, phrase)? {
                Some(goal) => out.goals.push(goal),
                None => with_stack(|| self.expand_part(part, &mut out))?,
            }
        }
        match out.size() <= MAX_CONDITIONS {
            true => Ok(out),
            false => Err(Problem::too_complex(self.site, Excess::NestedConditions)),
        }
    }

    pub(super) fn expand_any(&mut self, kind: HelperKind, sides: &[Phrase]) -> Expanded<Goal> {
        let sides = sides
            .iter()
            .map(|it| self.expand(it))
            .collect::<Expanded<_>>()?;
        Ok(GoalKind::Any(kind, sides).into())
    }

    fn expand_part(&mut self, part: &Part, out: &mut Conjunction) -> Expanded<()> {
        let place = part.place();
        let goal = match &part.form {
            Form::Atom(atom) => {
                self.word_place = place;
                let loose = self.with_any_zero(atom, out);
                self.note_same_read(atom, &loose);
                self.holds(&loose)
            }
            Form::Compare(left, comparison, right) => {
                self.compare(part, (left, *comparison, right), out);
                return Ok(());
            }
            Form::Element(element, all) => self.element(element, false, all).showing(part),
            Form::Member(member, group) => {
                let itself = Phrase::from(Form::equal(member.clone(), group.clone()).at(place));
                if !self.survey.has_coordinations {
                    return self.expand_part(&itself.parts[0], out);
                }
                let listed = Phrase::from(Form::Element(member.clone(), group.clone()).at(place));
                let is_group = |it| Form::Is(Test::Group, it, group.clone());
                let sides = [listed.with(is_group(true)), itself.with(is_group(false))];
                self.expand_any(HelperKind::Member, &sides)?
                    .with_role(ProofRole::Silent)
            }
            Form::Is(Test::Group, false, _) if !self.survey.has_coordinations => return Ok(()),
            Form::Is(Test::Named, true, _) if !self.survey.has_unnamed => return Ok(()),
            Form::Is(test, passes, operand) => self.test(*test, *passes, operand),
            Form::Given(thing) => self.given(thing),
            Form::Size(thing, bound) => self.size(thing, bound, part)?,
            Form::AtLeast(count) => self.at_least(count, part)?,
            Form::Below(count) => {
                let enough = Conjunction::of(vec![self.at_least(count, part)?]);
                Goal::from(GoalKind::None(enough)).showing(part).assuming()
            }
            Form::Not(modals, phrase) => {
                let refuted = self.refuted(modals, phrase, Some(part))?;
                *out = std::mem::take(out).and(refuted);
                return Ok(());
            }
            // Ranking has copied these conditions from another sentence, which gets their warnings.
            Form::Unprovable(phrase) if place.sentence == 0 && place.token.is_some() => {
                let rival = self.quietly(|rule| rule.expand(phrase))?;
                Goal::from(GoalKind::None(rival)).showing(part).assuming()
            }
            Form::Unprovable(phrase) => Goal::from(GoalKind::None(self.expand(phrase)?))
                .showing(part)
                .assuming(),
            Form::Default(phrase) => {
                let refuted = self.refuted(&[], phrase, None)?;
                Goal::from(GoalKind::None(refuted)).showing(part).assuming()
            }
            Form::Every(restriction, scope) => self.every(restriction, scope, part)?,
            Form::Or(sides) => {
                let either = match part.as_lookup() {
                    Some(fact) => self.look_up(&fact, sides)?,
                    None => self.either(sides)?,
                };
                either.with_role(ProofRole::Side(part.clone().into()))
            }
            Form::Total(total) => self.total(total, part)?,
        };
        out.goals.push(goal);
        Ok(())
    }

    pub(super) fn holds(&mut self, atom: &Atom) -> Goal {
        if let Word::Internal(Internal::Witness { made, .. }) = atom.predicate.word {
            let witnesses = atom.args.iter().rev().take(made).filter_map(Arg::as_var);
            let witnesses: Vec<_> = witnesses.map(|var| self.variable(var)).collect();
            self.witnesses.extend(witnesses);
        }
        if atom.predicate.standing == Standing::Mentioned {
            return self.claimed_or_mentioned(atom);
        }
        let holds = Goal::from(Literal::Holds(self.tested_atom(atom)));
        let Some([element, owner]) = self.as_membership(atom) else {
            return holds;
        };
        let shown = Form::Element(element.clone(), owner.clone()).at(self.site.place);
        let listed = vec![
            self.element(element, false, owner).showing(&shown),
            self.test(Test::Group, false, owner),
        ];
        GoalKind::Any(
            HelperKind::Element,
            vec![Conjunction::of(vec![holds]), Conjunction::of(listed)],
        )
        .into()
    }

    fn claimed_or_mentioned(&mut self, mention: &Atom) -> Goal {
        let claim = Atom::new(mention.predicate.unmentioned(), mention.args.clone());
        if self
            .linker
            .background
            .sources(&mention.predicate)
            .next()
            .is_none()
        {
            return self.holds(&claim);
        }
        let sides = self.quietly(|rule| {
            let mentioned = Literal::Holds(rule.tested_atom(mention)).into();
            [rule.holds(&claim), mentioned].map(|it| Conjunction::of(vec![it]))
        });
        GoalKind::Any(HelperKind::Described, sides.into()).into()
    }

    /// The arguments of "an element of", where the owner may turn out to be a list or a set.
    pub(super) fn as_membership<'a>(&self, atom: &'a Atom) -> Option<&'a [Arg; 2]> {
        let is_element = matches!(&atom.predicate.word, Word::NounOf(Some(noun)) if &**noun == "element")
            && *atom.predicate == Predicate::plain(atom.predicate.word.clone());
        let args: &[Arg; 2] = atom.args.as_slice().try_into().ok()?;
        (is_element && self.survey.has_collections && args[1].as_var().is_some()).then_some(args)
    }

    pub(super) fn element(&mut self, element: &Arg, negated: bool, all: &Arg) -> Goal {
        let (element, collection) = (self.term(element), self.expression(all));
        Literal::Element {
            element,
            negated,
            collection,
        }
        .into()
    }

    pub(super) fn test(&mut self, test: Test, passes: bool, operand: &Arg) -> Goal {
        let (negated, operand) = (!passes, self.expression(operand));
        Literal::Test {
            test,
            negated,
            operand,
        }
        .into()
    }

    fn given(&mut self, thing: &Arg) -> Goal {
        let variable = self.term(thing).variable();
        self.non_witnesses.extend(variable);
        let named = self.test(Test::Named, true, thing);
        let individual = Atom::internal(Internal::Individual, vec![thing.clone()]);
        if !self.survey.supplied.contains(&individual.predicate) {
            return named;
        }
        let sides = [named, self.holds(&individual)].map(|it| Conjunction::of(vec![it]));
        Goal::from(GoalKind::Any(HelperKind::Given, sides.into())).with_role(ProofRole::Silent)
    }

    fn compare(
        &mut self,
        part: &Part,
        (left, comparison, right): (&Arg, Comparison, &Arg),
        out: &mut Conjunction,
    ) {
        if *right == Arg::Value(gap()) {
            return out.goals.extend(match (self.survey.has_gaps, comparison) {
                (true, _) => Some(self.comparison(left, comparison, right)),
                // No cell is empty, and a test that cannot hold spares the search for one.
                (false, Comparison::Equal) => {
                    Some(self.comparison(right, Comparison::NotEqual, right))
                }
                (false, _) => None,
            });
        }
        // A zero may become a variable, but a proof must still show what was written.
        let is_plain = left.is_plain() && right.is_plain();
        let sides = self.sides_with_any_zero([left.clone(), right.clone()], comparison, out);
        let [left, right] = sides.map(|it| self.with_roundings(&it));
        let may_be_name = |arg: &Arg| matches!(arg, Arg::Var(_) | Arg::Value(Value::Symbol(_)));
        if is_ordering(comparison) && may_be_name(&left) && may_be_name(&right) {
            // Datalog orders symbols, but names have no order.
            out.goals.push(self.test(Test::Ordered, true, &left));
        }
        if comparison == Comparison::NotEqual && self.survey.has_unnamed {
            // An unnamed thing is never known to differ.
            out.goals
                .extend([&left, &right].map(|it| self.test(Test::Named, true, it)));
        }
        let mut goal = self.comparison(&left, comparison, &right);
        match &right {
            Arg::Apply(Function::Group, members) => {
                let mut goals = vec![self.test(Test::Group, true, &left)];
                goals.extend(members.iter().map(|it| self.element(it, false, &left)));
                let members = Goal::from(GoalKind::Any(
                    HelperKind::Members,
                    vec![Conjunction::of(goals)],
                ));
                goal.binder = Some(Box::new(members.with_role(ProofRole::Silent)));
            }
            Arg::Apply(Function::Unnamed(_), _) | Arg::Value(Value::Group(_)) => {}
            _ if comparison == Comparison::Equal && is_plain || part.form.is_same_sort() => {}
            _ => goal = goal.showing(part),
        }
        out.goals.push(goal);
    }

    pub(super) fn comparison(&mut self, left: &Arg, comparison: Comparison, right: &Arg) -> Goal {
        Literal::Compare(self.expression(left), comparison, self.expression(right)).into()
    }

    pub(super) fn term(&mut self, arg: &Arg) -> Term {
        match arg {
            Arg::Var(var) => Term::Variable(self.variable(var)),
            Arg::Value(value) => Term::Constant(value.clone()),
            Arg::Apply(..) => unreachable!("an expression in an atom has been given a variable"),
        }
    }

    pub(super) fn expression(&mut self, arg: &Arg) -> Expression {
        match arg {
            Arg::Apply(function, arguments) => Expression::Apply(
                function.clone(),
                arguments.iter().map(|it| self.expression(it)).collect(),
            ),
            Arg::Var(_) | Arg::Value(_) => Expression::Term(self.term(arg)),
        }
    }
}
