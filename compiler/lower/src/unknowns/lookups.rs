//! A value that is read on a day or for a period is unknown where no way of giving it may hold.

use acec_engine::{Atom, Literal, Term};

use super::chain::{Chain, Matches, Variables};
use super::{Doubt, Lack};

impl Chain<'_> {
    /// `call` tries each way, and `fact` is what would give the value.
    pub fn look_up(
        &mut self,
        call: &Atom,
        fact: &Atom,
        matches: Matches,
        live: &Variables,
    ) -> Matches {
        let value = &fact.arguments[self.rules.value_place(&fact.relation)];
        let keys: Variables = call
            .variables()
            .filter(|it| value.variable() != Some(*it))
            .collect();
        let owners = Vec::from_iter(keys.iter().copied());
        let was_looking_up = std::mem::replace(&mut self.is_looking_up, true);
        let mut ways = vec![self.found(call, matches.knowing(&owners), live)];
        ways.extend(
            matches
                .lacking(&owners)
                .map(|it| it.with_unknown(call.variables())),
        );
        if self.opening.attributes.contains(&fact.relation) {
            ways.extend(self.not_found(call, fact, &keys, matches.knowing(&owners)));
        }
        self.is_looking_up = was_looking_up;
        self.merge(ways, live)
    }

    fn found(&mut self, call: &Atom, mut matches: Matches, live: &Variables) -> Matches {
        if self.is_doubtful_helper(&call.relation) {
            return self.through_helper(call, matches, live);
        }
        matches.is_recursive |= self.component.contains(&*call.relation);
        let variables = Vec::from_iter(call.variables());
        let known = matches
            .knowing(&variables)
            .with(Literal::Holds(call.clone()));
        self.merge(
            [known]
                .into_iter()
                .chain(matches.lacking(&variables))
                .collect(),
            live,
        )
    }

    fn not_found(
        &mut self,
        call: &Atom,
        fact: &Atom,
        keys: &Variables,
        matches: Matches,
    ) -> Option<Matches> {
        if self.component.contains(&*call.relation) {
            return None;
        }
        let matches = self.with_owners(fact, matches)?;
        let mut asked = fact.clone();
        let place = self.rules.value_place(&fact.relation);
        let value = std::mem::replace(&mut asked.arguments[place], Term::Wildcard);
        let predicate = self.rules.predicate(&fact.relation)?.clone();
        let mut any = call.clone();
        if let Some(column) = any.arguments.iter_mut().find(|it| **it == value) {
            *column = Term::Wildcard;
            if self.is_doubtful_helper(&call.relation) {
                let context = self.context(&matches, keys);
                let found = self.through_helper(&any, context, keys);
                any = self.relation("given", vec![found], keys);
            }
        } else {
            // The helper only finds the one value that the rule names, so any at all must do.
            any = asked.clone();
            any.arguments[predicate.word.places()..].fill(Term::Wildcard);
        }
        let input = Doubt::Input(Lack::Value, predicate, asked);
        Some((matches.with(Literal::Absent(any)).doubting(input)).with_unknown(call.variables()))
    }
}
