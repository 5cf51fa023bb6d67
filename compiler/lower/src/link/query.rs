//! A phrase compiled against a theory, to find its matches.

use acec_engine::{Fact, Value};

use super::body::{Body, Setting};
use super::{Compiled, Linked, Linker, Names};
use crate::logic::{Internal, Phrase, Predicate, Var, Word};
use crate::order::{self, Disorder};
use crate::problem::{Problem, Site};

#[derive(Debug)]
pub struct Query {
    /// Its head has a column per output. Its first variables are the parameters.
    pub goal: Compiled,
    /// The rules that the goal needs beyond the theory's.
    pub helpers: Vec<Compiled>,
    pub names: Names,
    /// Whether it ranges over all things, though the theory does not and so has not listed them.
    pub needs_things: bool,
    pub warnings: Vec<Problem>,
}

impl Linked {
    /// With parameters, the goal is no safe rule: its body is matched with values given for them.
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
        linker.begin(site);
        let [outputs, parameters] = [outputs, parameters]
            .map(|vars| Vec::from_iter(vars.iter().map(|it| linker.variable(it))));
        linker.parameters = parameters.clone();
        let goals = linker.expand(phrase)?;
        let body = linker.build(
            &goals,
            &outputs,
            Body::given(parameters),
            &Setting::default(),
        )?;
        let head = linker.helper_atom("question", &outputs);
        let goal = linker.compiled(head, &body, None);
        linker.finish()?;

        let needs_things = linker.tests_domain() && !self.homes.has_domain;
        let Linker {
            rules: mut helpers,
            mut names,
            problems: warnings,
            ..
        } = linker;
        if needs_things {
            helpers.extend(self.spare_domain.iter().cloned());
        }
        if let Err(Disorder::Refused(mut problems)) =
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

    /// Whether a question's names can change what the rules conclude.
    pub fn ranges_over_asked_names(&self) -> bool {
        self.tested.contains_key(&anything())
    }

    /// The facts by which a question's names join the range of the referents that conclusions use.
    pub fn asked_names<'a>(&self, names: impl IntoIterator<Item = &'a Value>) -> Vec<Fact> {
        let Some(relation) = self
            .home(&anything())
            .filter(|_| self.ranges_over_asked_names())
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
