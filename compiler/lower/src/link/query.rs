//! A phrase compiled against a theory, to find its matches.

use acec_engine::{Fact, Value};

use super::body::{Body, OuterLiterals};
use super::{Linked, Linker};
use crate::logic::{HelperKind, Internal, Phrase, Predicate, Var, Word};
use crate::order::{self, Unstratifiable};
use crate::problem::{Problem, Site};
use crate::rules::{Compiled, Names};

#[derive(Debug)]
pub struct Query {
    /// The rule for the phrase. Its head has a column per output, and its first variables are the
    /// parameters.
    pub goal: Compiled,
    /// The rules that the goal needs beyond the theory's.
    pub helpers: Vec<Compiled>,
    pub names: Names,
    /// Whether the query ranges over all things while the theory does not. The caller must then add
    /// the facts of [`Linked::things`].
    pub needs_things: bool,
    pub warnings: Vec<Problem>,
}

impl Linked {
    /// Compiles a phrase against these rules. With parameters, the goal is not a safe rule: its
    /// body can only be matched with a value given for each parameter.
    pub fn query(
        &self,
        phrase: &Phrase,
        outputs: &[Var],
        parameters: &[Var],
        site: Site,
    ) -> Result<Query, Problem> {
        let mut linker = Linker::new(
            &self.background,
            Names::over(self.names.clone()),
            Some(self),
        );
        let mut rule = linker.begin_rule(site);
        rule.note_asked_values(outputs);
        let [outputs, parameters] = [outputs, parameters]
            .map(|vars| Vec::from_iter(vars.iter().map(|it| rule.variable(it))));
        rule.parameters = parameters.clone();
        let goals = rule.expand(phrase)?;
        let body = rule.build(
            &goals,
            &outputs,
            Body::given(parameters),
            &OuterLiterals::default(),
        )?;
        let head = rule.helper_atom(HelperKind::Question, &outputs);
        let goal = rule.compiled(head, &body, None);
        linker.add_shared_rules()?;

        let needs_things = linker.tests_domain() && !self.homes.has_domain;
        let Linker {
            rules: mut helpers,
            mut names,
            problems: warnings,
            ..
        } = linker;
        if needs_things {
            helpers.extend(self.domain_rules.iter().cloned());
        }
        if let Err(Unstratifiable::Refused(mut problems)) =
            order::stratify(&mut helpers, &mut names, &self.background.survey)
        {
            return Err(problems.swap_remove(0));
        }
        Ok(Query {
            goal,
            helpers,
            names,
            needs_things,
            warnings,
        })
    }

    /// Whether a question's names or periods can change what the rules conclude.
    pub fn ranges_over_asked_names(&self) -> bool {
        self.tested.contains_key(&anything()) || self.ranges_over_periods()
    }

    /// The facts that put a question's names in the range of a conclusion's unbound variables.
    pub fn asked_names<'a>(&self, names: impl IntoIterator<Item = &'a Value>) -> Vec<Fact> {
        let Some(relation) = self
            .home(&anything())
            .filter(|_| self.tested.contains_key(&anything()))
        else {
            return Vec::new();
        };
        let origin = Site::default().origin();
        let fact = |name: &Value| Fact {
            relation: relation.clone(),
            values: vec![name.clone()],
            origin,
        };
        names.into_iter().map(fact).collect()
    }
}

fn anything() -> Predicate {
    Predicate::plain(Word::Internal(Internal::Anything))
}
