//! Rules with their conditions, and clauses with their subjects.

use std::rc::Rc;

use acec_drs::with_stack;

use super::{Done, Interpreter, Mood, fault};
use crate::policy::meaning::{Item, Purpose, ScopeId, WHOLE};
use crate::policy::syntax::{
    Clause, Determiner, Head, Nominal, Noun, Phrase, Predicate, ProvisoKind, Relative,
    RelativeKind, Simple, Statement, Tail,
};

/// "Anything but …", for the other cases that "only" denies.
pub(super) fn all_but(phrase: &Rc<Phrase>, token: usize) -> Rc<Phrase> {
    let anything = Phrase::Noun(Noun::new(Determiner::A, Nominal::empty(None, token)));
    let others = Tail::Relative(Relative::excepting(phrase, RelativeKind::Describing), token);
    Rc::new(Phrase::Tailed(Rc::new(anything), vec![others]))
}

/// "A senior is a member who is over 65" as the rule that says who is a senior.
fn definition(claim: &Clause) -> Option<Clause> {
    let Clause::Simple(term, predicate) = claim else {
        return None;
    };
    let is_plain = |noun: &Noun| {
        matches!(
            noun.determiner,
            Determiner::A | Determiner::Bare | Determiner::Any
        )
    };
    let meant = match &**predicate {
        Predicate::Defined(meant) => Rc::clone(meant),
        Predicate::Simple(Simple {
            head: Head::Is,
            objects,
            tails,
            ..
        }) if !tails.is_empty() && objects[0].noun().is_some_and(is_plain) => {
            let has_modal = |it: &Tail| matches!(it, Tail::Relative(it, _) if matches!(&*it.clause, Clause::Simple(_, it) if matches!(**it, Predicate::Modal(..))));
            let is_term =
                matches!(&**term, Phrase::Noun(noun) if is_plain(noun) && noun.owner.is_none());
            (is_term && !tails.iter().any(has_modal))
                .then(|| Rc::new(Phrase::Tailed(Rc::clone(&objects[0]), tails.clone())))?
        }
        _ => return None,
    };
    let term = match &**term {
        Phrase::Name(name) => Rc::new(Phrase::Noun(Noun::new(
            Determiner::A,
            name.as_noun.clone()?,
        ))),
        _ => Rc::clone(term),
    };
    // "A small charity is one with …"
    let meant = match (&*meant, term.noun()) {
        (Phrase::Tailed(one, tails), Some(defined))
            if let Some(one) = one.noun().filter(|it| {
                it.nominal.words.is_empty()
                    && it.nominal.gender.is_none()
                    && defined.nominal.words.len() > 1
            }) =>
        {
            let words = defined.nominal.words[1..].to_vec();
            let kind = Noun::new(
                Determiner::A,
                Nominal {
                    words,
                    token: one.nominal.token,
                    ..(*defined.nominal).clone()
                },
            );
            Rc::new(Phrase::Tailed(Rc::new(Phrase::Noun(kind)), tails.clone()))
        }
        _ => meant,
    };
    Some(Clause::Simple(meant, Simple::is(term).into()))
}

impl Interpreter<'_> {
    pub(super) fn whole_statement(&mut self, statement: &Statement) -> Done {
        let has = |kind| statement.provisos.iter().any(|it| it.kind == kind);
        self.has_provisos = !statement.provisos.is_empty();
        if !has(ProvisoKind::OnlyIf) {
            // The outer rule takes the things that several parts of the sentence share.
            let (_, scope) = self.meaning.rule(WHOLE);
            self.statement(statement, scope, false)?;
        }
        if has(ProvisoKind::OnlyIf) || has(ProvisoKind::IfAndOnlyIf) {
            self.start_afresh()?;
            let (_, scope) = self.meaning.rule(WHOLE);
            self.statement(statement, scope, true)?;
        }
        if let (Clause::Simple(_, predicate), Some(Clause::Simple(meant, is_term))) =
            (&*statement.claim, definition(&statement.claim))
            && matches!(**predicate, Predicate::Defined(_))
            && statement.provisos.is_empty()
        {
            self.start_afresh()?;
            let (_, scope) = self.meaning.rule(WHOLE);
            self.simple_clause(
                &Rc::new(Phrase::Only(meant, 0)),
                &is_term,
                scope,
                Mood::default(),
            )?;
        }
        let Some(next) = &statement.next else {
            return Ok(());
        };
        let has_given_a_value = self.last_claim.as_ref().is_some_and(|it| it.1.is_some());
        if next.is_default && !has_given_a_value && self.has_word("otherwise") {
            return fault(
                0,
                "`otherwise` follows no condition here",
                "write the first rule with `if`",
            );
        }
        self.start_afresh()?;
        with_stack(|| self.whole_statement(next))
    }

    /// Ends a rule, so that nothing later refers to its things.
    fn start_afresh(&mut self) -> Done {
        self.settle_definites()?;
        (self.candidates, self.variables, self.pronouns) = Default::default();
        (self.last_claim, self.implied_owner) = (None, None);
        Ok(())
    }

    pub(super) fn has_word(&self, word: &str) -> bool {
        self.context
            .words
            .iter()
            .any(|it| it.spelling.eq_ignore_ascii_case(word))
    }

    /// With `denies`, the statement's other half: the claim is false where what it requires fails.
    fn statement(&mut self, statement: &Statement, scope: ScopeId, denies: bool) -> Done {
        let is_for_the_rest = statement.provisos.iter().any(|it| matches!(&*it.condition, Clause::Exists(it) if it.noun().is_some_and(|it| matches!(it.determiner, Determiner::Remaining))));
        let scope = match statement.is_default || is_for_the_rest {
            true => self.meaning.enter(scope, Purpose::Claim, Item::Default),
            false => scope,
        };
        let mood = Mood {
            is_denied: denies,
            ..Mood::default()
        };
        let claim = definition(&statement.claim).filter(|_| statement.provisos.is_empty());
        let claim = claim.as_ref().unwrap_or(&statement.claim);
        if statement.provisos.is_empty() {
            return self.clause(claim, scope, mood);
        }
        self.warn_of_fronted_rate(statement);
        let (condition, conclusion) = self.meaning.rule(scope);
        self.provisos(statement, true, condition, denies)?;
        self.clause(claim, conclusion, mood)?;
        let claimed = self.last_claim.clone();
        if is_for_the_rest && claimed.as_ref().is_none_or(|it| it.1.is_none()) {
            return fault(
                0,
                "it is not clear which the others are",
                "say it with `unless`, or with `if … otherwise` in one sentence",
            );
        }
        self.provisos(statement, false, condition, denies)?;
        if let Some(other) = statement.otherwise.as_ref().filter(|_| !denies) {
            let inner = self.meaning.open(scope, Purpose::Claim);
            for item in &mut self.meaning[scope].items {
                if let Item::Rule {
                    conclusion: own,
                    otherwise,
                    ..
                } = item
                    && *own == conclusion
                {
                    *otherwise = Some(inner);
                }
            }
            // An "otherwise" after several rules for one attribute gives way to each of them.
            let is_default = claimed.as_ref().is_some_and(|it| it.1.is_some())
                && other.provisos.is_empty()
                && self
                    .context
                    .words
                    .iter()
                    .any(|it| &*it.spelling == "Otherwise");
            self.last_claim = claimed;
            with_stack(|| {
                self.statement(
                    &Statement {
                        is_default,
                        ..(**other).clone()
                    },
                    inner,
                    false,
                )
            })?;
        }
        Ok(())
    }

    /// "For every tree, a contractor must plant 3 saplings" is read as 3 in all.
    fn warn_of_fronted_rate(&mut self, statement: &Statement) {
        let (Clause::Exists(each), Clause::Simple(subject, predicate)) =
            (&*statement.provisos[0].condition, &*statement.claim)
        else {
            return;
        };
        let action = match &**predicate {
            Predicate::Modal(_, action) => action,
            _ => predicate,
        };
        let is_number = |it: &Rc<Phrase>| {
            it.is_calculable()
                || it
                    .noun()
                    .is_some_and(|it| matches!(it.determiner, Determiner::Count(_)))
        };
        let is_numbered = matches!(&**action, Predicate::Simple(Simple { head: Head::Verb(_), objects, .. }) if objects.iter().any(is_number));
        let is_anothers = |it: &&Noun| {
            matches!(it.determiner, Determiner::Every)
                && subject.noun().is_some_and(|subject| {
                    subject.owner.is_none() && subject.nominal.head() != it.nominal.head()
                })
        };
        if let Some(each) = each.noun().filter(is_anothers).filter(|_| is_numbered) {
            let message = format!(
                "the number here is not multiplied for each {}",
                each.nominal.head()
            );
            self.warn(
                each.nominal.token,
                message,
                "put `for each …` straight after the amount".into(),
            );
        }
    }

    fn provisos(
        &mut self,
        statement: &Statement,
        are_fronted: bool,
        condition: ScopeId,
        denies: bool,
    ) -> Done {
        for proviso in statement
            .provisos
            .iter()
            .filter(|it| it.is_fronted == are_fronted)
        {
            let is_absent = match proviso.kind {
                ProvisoKind::If => false,
                ProvisoKind::Unless | ProvisoKind::OnlyIf => true,
                ProvisoKind::IfAndOnlyIf => denies,
            };
            let scope = match is_absent {
                true => self.meaning.enter(condition, Purpose::Test, Item::Not),
                false => condition,
            };
            self.clause(&proviso.condition, scope, Mood::default())?;
        }
        Ok(())
    }
}
