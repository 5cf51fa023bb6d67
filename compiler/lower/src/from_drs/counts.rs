//! Counted and measured nouns, upper bounds, and "each of".

use acec_drs::{
    Atom as Simple, Condition, Drs, Object, Place, Quantifier, Referent, Term, with_stack,
};
use acec_engine::{Number, Test, Value};
use acec_stdlib::constructs;
use acec_stdlib::messages::BAD_DRS;
use rustc_hash::FxHashSet;

use super::questions::take_asked;
use super::{MAX_REPEATED_SCOPES, Matches, Reader, Scope, uses};
use crate::logic::{Arg, Aside, Bound, Count, Form, Phrase, Var};
use crate::problem::{Excess, Problem};
use crate::size::MAX_CONDITIONS;
use crate::values::number;

/// What a noun's quantity asks for: to reach one bound, and to stay below another.
#[derive(Default)]
struct Range {
    reaches: Option<Bound>,
    below: Option<Bound>,
}

fn objects(conditions: &[Condition]) -> impl DoubleEndedIterator<Item = (&Object, Place)> {
    conditions.iter().filter_map(|condition| match condition {
        Condition::Atom(Simple::Object(object), place) => Some((object, *place)),
        _ => None,
    })
}

fn opens_list(object: &Object) -> bool {
    use Quantifier::{AtMost, Exactly, LessThan};
    matches!(object.quantity, Some((AtMost | LessThan | Exactly, _)))
}

/// Whether the noun is more than one plain thing.
fn has_count(object: &Object) -> bool {
    let is_one = |(quantifier, count): &(Quantifier, acec_drs::Number)| {
        *quantifier == Quantifier::Equal && count.as_str() == "1" && object.unit.is_none()
    };
    &*object.noun != "na" && object.quantity.as_ref().is_some_and(|it| !is_one(it))
}

impl Reader {
    /// Whether the referent ranges over the matches of a count, so that nothing may replace it.
    pub(super) fn is_counted(&self, referent: Referent, scope: &Scope) -> bool {
        let is_none = |object: &Object| matches!(&object.quantity, Some((Quantifier::Equal, count)) if number(count).is_zero());
        self.objects.get(&referent).is_some_and(|object| {
            let is_tested = scope.tested && !self.queried.contains(&referent);
            has_count(object) && (is_tested || opens_list(object) || is_none(object))
        })
    }

    fn range(&mut self, object: &Object) -> Range {
        let Some((quantifier, count)) = object.quantity.as_ref().filter(|_| has_count(object))
        else {
            return Range::default();
        };
        let least = self.amount(count, object.unit.as_ref());
        let is_open = Aside(matches!(
            quantifier,
            Quantifier::AtLeast | Quantifier::MoreThan
        ));
        let so_many = Bound {
            is_open,
            ..Bound::of(least)
        };
        let mut more = so_many.clone();
        match &mut more.least {
            Value::Number(count) => {
                *count += Number::ONE;
                more.is_next = Aside(true);
            }
            _ => more.exceeded = true,
        }
        let (reaches, below) = match quantifier {
            Quantifier::Equal | Quantifier::Exactly if number(count).is_zero() => {
                (None, Some(more))
            }
            Quantifier::Equal | Quantifier::AtLeast => (Some(so_many), None),
            Quantifier::MoreThan => (Some(more), None),
            Quantifier::AtMost => (None, Some(more)),
            Quantifier::LessThan => (None, Some(so_many)),
            Quantifier::Exactly => (Some(so_many), Some(more)),
        };
        Range { reaches, below }
    }

    /// Under a total, "the children" are taken one by one, and are no group of at least two.
    pub(super) fn with_plurals_ranging(&mut self, over: &Drs) -> Drs {
        let mut over = over.clone();
        for condition in &mut over.conditions {
            if let Condition::Atom(Simple::Object(object), _) = condition
                && object.quantity == Some((Quantifier::AtLeast, 2.into()))
                && self.definites.contains(&object.referent)
            {
                object.quantity = Some((Quantifier::Equal, 1.into()));
                self.objects.insert(object.referent, object.clone());
            }
        }
        over
    }

    /// The referents that a box leaves to its condition lists to declare.
    pub(super) fn used_only_in_lists(&self, conditions: &[Condition]) -> FxHashSet<Referent> {
        let lists = conditions.iter().filter_map(|condition| match condition {
            Condition::List(inner) => Some(inner),
            _ => None,
        });
        lists.flat_map(|inner| self.own_to_list(inner)).collect()
    }

    /// A list's counted thing, and the things that are introduced in it and used nowhere else.
    fn own_to_list(&self, conditions: &[Condition]) -> Vec<Referent> {
        let mut boxed = FxHashSet::default();
        let mut introduced = Vec::new();
        for condition in conditions {
            condition.visit(&mut |inner| {
                boxed.extend(inner.boxes().flat_map(|it| it.referents.iter().copied()));
                introduced.extend(inner.own_referents());
            });
        }
        let inside = uses(conditions);
        let mut seen = FxHashSet::default();
        introduced.retain(|it| {
            inside.get(it) == self.uses.get(it)
                && !self.queried.contains(it)
                && !boxed.contains(it)
                && seen.insert(*it)
        });
        introduced
    }

    /// Reads the scope of "at most", "less than" or "exactly".
    pub(super) fn bounded(
        &mut self,
        conditions: &[Condition],
        place: Place,
        scope: &Scope,
        out: &mut Phrase,
        matches: &mut Vec<Matches>,
    ) {
        let own = self.own_to_list(conditions);
        // "Within at most 5 days" bounds no count.
        let spans = Vec::from_iter(conditions.iter().filter_map(|it| Some(self.span(it)?.0)));
        let is_bounded = |it: &Object| opens_list(it) && !spans.contains(&it.referent);
        let Some((object, _)) = objects(conditions).find(|(it, _)| is_bounded(it)) else {
            return out.append(self.boxed(&own, conditions, scope).0);
        };
        // Only a DRS that was given in APE's notation can do this.
        if self.objects.get(&object.referent) != Some(object) {
            let message = "a referent with an upper bound has a second `object` condition";
            let problem = Problem::new(BAD_DRS, self.site(place), message);
            return self.problems.push(problem);
        }
        let is_member = |condition: &Condition| {
            matches!(condition, Condition::Atom(Simple::HasPart { member, .. }, _)
                if member.as_referent() == Some(object.referent))
        };
        if conditions.iter().any(is_member) {
            let message = "things with an upper bound cannot be joined to others with `and`";
            return self.refuse(constructs::GROUP_BOUNDED_MEMBER, place, message);
        }
        let range = self.range(object);
        let thing = Term::Referent(object.referent);
        let tested = Scope {
            tested: true,
            ..scope.clone()
        };
        let asked_before = self.asked.len();
        let mut body = with_stack(|| self.boxed(&own, conditions, &tested).0);
        let mut size = 0;
        body.visit(&mut |_| size += 1);
        if size > MAX_CONDITIONS {
            self.problems.push(Problem::too_complex(
                self.site(place),
                Excess::NestedConditions,
            ));
        }
        if !self.problems.is_empty() {
            return;
        }
        let Arg::Var(var) = self.term(&thing) else {
            unreachable!("nothing replaces a counted thing")
        };
        body.locals.retain(|it| *it != var);
        for asked in self.asked[asked_before..]
            .iter()
            .filter_map(|it| it.answer.as_var())
        {
            out.append(take_asked(&mut body, asked, &var));
        }
        let count = |bound| {
            Box::new(Count {
                var: var.clone(),
                bound,
                body: body.clone(),
            })
        };
        let mut forms = Vec::from_iter(range.below.map(|bound| Form::Below(count(bound))));
        match range.reaches {
            Some(bound) if !scope.tested => {
                out.append(self.boxed(&own, conditions, scope).0);
                if !bound.is_at_most(1) {
                    out.parts
                        .push(Form::Size(self.term(&thing), bound).at(place));
                }
            }
            reaches => {
                forms.extend(reaches.map(|bound| Form::AtLeast(count(bound))));
                if !own.contains(&object.referent) {
                    body.locals.insert(0, var.clone());
                    matches.push((var.clone(), body));
                }
            }
        }
        (out.parts).extend(
            forms
                .into_iter()
                .map(|it| it.at(place).renamed(&mut self.supply)),
        );
    }

    /// Gives each counted noun of a box its count or its size.
    pub(super) fn count(
        &mut self,
        conditions: &[Condition],
        scope: &Scope,
        out: &mut Phrase,
        matches: &mut Vec<Matches>,
    ) {
        // Later words may speak of the things under an upper bound.
        for (var, phrase) in matches.iter() {
            out.locals.retain(|it| it != var);
            for part in out.parts.iter_mut().filter(|it| it.mentions(var)) {
                *part = Form::Every(phrase.clone(), part.clone().into()).at(part.place());
            }
        }
        for (object, place) in objects(conditions).rev().filter(|(it, _)| !opens_list(it)) {
            if self.queried.contains(&object.referent) {
                continue;
            }
            let thing = self.term(&Term::Referent(object.referent));
            let (bound, form): (_, fn(_) -> _) = match self.range(object) {
                Range {
                    below: Some(bound), ..
                } => (bound, Form::Below),
                Range {
                    reaches: Some(bound),
                    ..
                } if scope.tested || bound.is_at_most(0) => (bound, Form::AtLeast),
                Range { reaches, .. } => {
                    let size = reaches.filter(|bound| !bound.is_at_most(1));
                    out.parts
                        .extend(size.map(|it| Form::Size(thing, it).at(place)));
                    continue;
                }
            };
            let Arg::Var(var) = thing else { continue };
            out.locals.retain(|it| *it != var);
            let body = Phrase::of(out.parts.extract_if(.., |it| it.mentions(&var)).collect());
            let count = Count {
                var: var.clone(),
                bound,
                body,
            };
            let is_measured = count.bound.things().is_none();
            matches.push((
                var,
                if is_measured {
                    count.group()
                } else {
                    count.matches()
                },
            ));
            out.parts
                .push(form(Box::new(count)).at(place).renamed(&mut self.supply));
        }
    }

    /// Reads "each of" where the members are plain to see. Tells whether it was such a condition.
    pub(super) fn each_of(
        &mut self,
        antecedent: &Drs,
        consequent: &Drs,
        place: Place,
        scope: &Scope,
        out: &mut Phrase,
    ) -> bool {
        let [
            Condition::Atom(
                Simple::HasPart {
                    group,
                    member: Term::Referent(member),
                },
                _,
            ),
        ] = &antecedent.conditions[..]
        else {
            return false;
        };
        let plural = self.term(group);
        let listed = plural
            .as_var()
            .and_then(|it| self.members.get(&it.id))
            .cloned();
        let members = match listed {
            Some(members) => members.iter().map(|it| self.term(it)).collect(),
            // An unnamed group stands for its members.
            None if plural
                .as_var()
                .is_some_and(|it| self.stated.contains(&it.id)) =>
            {
                vec![plural]
            }
            None if scope.tested => {
                out.parts
                    .push(Form::Is(Test::Group, false, plural.clone()).at(place));
                vec![plural]
            }
            None => return false,
        };
        for one in members {
            self.repeated_scopes += 1;
            if self.repeated_scopes > MAX_REPEATED_SCOPES + self.uses.len() {
                let problem = Problem::too_complex(self.site(place), Excess::NestedEachOf);
                self.problems.push(problem);
                break;
            }
            self.terms.insert(*member, one);
            out.append(self.phrase(consequent, scope));
        }
        true
    }
}

/// What a conclusion says of counted things, it says of each match.
pub fn of_each_match(conclusion: Phrase, var: &Var, matches: Phrase) -> Phrase {
    if !conclusion.parts.iter().any(|it| it.mentions(var)) {
        return conclusion;
    }
    let (mut each, mut once) = (Phrase::default(), Phrase::default());
    for piece in conclusion.components() {
        let speaks_of_it = piece.parts.iter().any(|it| it.mentions(var));
        (if speaks_of_it { &mut each } else { &mut once }).append(piece);
    }
    let place = each.place();
    once.parts.push(Form::Every(matches, each).at(place));
    once
}
