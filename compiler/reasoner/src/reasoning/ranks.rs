//! Says which clause gave way to which, in proofs, in "why not" and in contradictions.

use acec_drs::{Diagnostic, Sentence};
use acec_engine::{Database, Value};
use acec_lower::logic::{Atom, Form, Part, Phrase, Substitution};
use acec_lower::{Contest, Site, Watch};
use acec_stdlib::messages::CONTRADICTION_DERIVED;

use super::Theory;
use super::conditions::closed;
use super::findings::bindings;
use super::inquiry::Inquiry;
use super::why_not::{Tracer, unify};
use crate::answers::{Reason, Remark};
use crate::diagnostics::{Error, one_line};

impl Theory {
    /// The contest for which a condition was added to its rule.
    pub(super) fn contest(&self, condition: &Part) -> Option<&Contest> {
        let contest = self.linked().ranks.contest(condition);
        contest.filter(|_| matches!(condition.form, Form::Unprovable(_)))
    }

    /// "Clause 4(b)", or "the sentence at line 7", or its words if that line has others.
    fn clause_name(&self, site: Site) -> String {
        let (text, number) = (
            self.content(site.block).and_then(|it| it.text()),
            site.place.sentence,
        );
        let Some((text, own)) =
            text.and_then(|it| Some((&it.discourse, it.discourse.sentence(number)?)))
        else {
            return "another sentence".into();
        };
        let line = |it: &Sentence| text.source.line_and_column(it.span.start).0;
        let neighbours = [number - 1, number + 1]
            .into_iter()
            .filter_map(|it| text.sentence(it));
        match &own.ranking.label {
            Some(label) => format!("clause {label}"),
            None if neighbours.map(line).all(|it| it != line(own)) => {
                format!("the sentence at line {}", line(own))
            }
            None => format!(
                "\"{}\"",
                one_line(own.span.of(text.source.text())).trim_end_matches('.')
            ),
        }
    }

    fn about_clause(&self, site: Site, predicate: &str) -> Reason {
        let mut statement = format!("{} {predicate}.", self.clause_name(site));
        statement[..1].make_ascii_uppercase();
        self.cited(statement, Some(site))
    }

    /// The step that says that a clause gives way.
    fn giving_way(&self, contest: &Contest) -> Reason {
        let verb = if contest.is_tie {
            "conflicts with"
        } else {
            "gives way to"
        };
        let predicate = format!("{verb} {}", self.clause_name(contest.winner));
        self.about_clause(contest.loser, &predicate)
    }

    /// A match of a phrase in the model. If the work is interrupted, so is the whole question.
    fn any_match(&self, phrase: Phrase, site: Site) -> Option<Substitution> {
        let hit = Inquiry::new(self, site).first(&closed(phrase));
        Some(hit.ok()??.values)
    }

    /// Adds to a step each clause that would have said otherwise, and gave way to the step's own.
    pub(super) fn tell_who_gave_way(&self, step: &mut Reason, said: &Phrase) {
        let contests = self.linked().ranks.contests.iter();
        let is_cited = |site: Site| {
            let places = self.locate_sentence(site).zip(step.location.as_ref());
            places.is_some_and(|(own, cited)| {
                std::sync::Arc::ptr_eq(&own.source, &cited.source) && own.span == cited.span
            })
        };
        let (mut losers, mut reasons) = (Vec::new(), Vec::new());
        for contest in contests.filter(|it| !it.is_tie && is_cited(it.winner)) {
            let Some(winning) = contest
                .winning
                .as_ref()
                .filter(|_| !losers.contains(&contest.loser))
            else {
                continue;
            };
            let is_alike = |it: &&Atom| it.predicate.word == winning.predicate.word;
            let places = winning.predicate.word.places();
            let given = said
                .atoms()
                .find(is_alike)
                .and_then(|it| unify(&winning.args[..places], &it.args));
            let Some(mut values) = given else { continue };
            let Some(found) = self.any_match(contest.meeting.instantiated(&values), contest.loser)
            else {
                continue;
            };
            values.extend(found);
            let unsaid = self
                .words(&self.database())
                .sentence(&contest.said.instantiated(&values));
            losers.push(contest.loser);
            reasons.push(Reason {
                because: vec![Reason {
                    remark: Some(Remark::SetAside),
                    ..Reason::new(unsaid)
                }],
                ..self.giving_way(contest)
            });
        }
        step.because.extend(reasons);
    }

    /// The step for a clause that would have beaten a rule, and does not apply. `condition` is the
    /// rule's test of that, with its values.
    pub(super) fn not_applying(&self, contest: &Contest, condition: &Part) -> Reason {
        let mut reason = self.about_clause(contest.winner, "does not apply");
        let Form::Unprovable(test) = &condition.form else {
            return reason;
        };
        let mut own = test.clone();
        let exceptions = Vec::from_iter(own.parts.extract_if(.., |it| self.contest(it).is_some()));
        for exception in &exceptions {
            if let (Form::Unprovable(other), Some(inner)) =
                (&exception.form, self.contest(exception))
                && self
                    .any_match(own.clone().and(other.clone()), inner.loser)
                    .is_some()
            {
                reason.because.push(self.giving_way(inner));
            }
        }
        reason
    }

    /// The contradiction of two defaults that give different values, if that is what a row shows.
    pub(super) fn tied_defaults(
        &self,
        watch: &Watch,
        row: &[Value],
        database: &Database,
    ) -> Option<Diagnostic> {
        let contest = self.linked().ranks.contest(watch.phrase.parts.first()?)?;
        let both = watch.phrase.instantiated(&bindings(watch, row));
        let [own, other] = &both.parts[..] else {
            return None;
        };
        let [own, other] = [own, other].map(|it| self.words(database).quoted(&it.clone().into()));
        let message =
            format!("two defaults conflict, and neither is the narrower: {own} and {other}");
        let diagnostic = Diagnostic::new(CONTRADICTION_DERIVED, message)
            .at(self.locate_sentence(contest.loser)?)
            .label(
                self.locate_sentence(contest.winner)?,
                format!("this gives {other}"),
            );
        Some(diagnostic.help("say which wins with `Subject to clause …`, or add a default for the things that meet both"))
    }
}

impl Tracer<'_, '_> {
    /// Why a rule fails on the condition that was added for a contest: its rival applies.
    pub(super) fn lost(&mut self, contest: &Contest, condition: &Part) -> Result<Reason, Error> {
        let theory = self.inquiry.theory;
        let mut winner = theory.about_clause(contest.winner, "applies");
        if let Form::Unprovable(test) = &condition.form {
            let found = self.inquiry.find(&closed(test.clone()), &[])?;
            winner.because = self.inquiry.proof(&found, &[])?;
        }
        Ok(Reason {
            because: vec![winner],
            remark: Some(Remark::ExceptionApplies),
            ..Reason::new(theory.giving_way(contest).statement)
        })
    }
}
