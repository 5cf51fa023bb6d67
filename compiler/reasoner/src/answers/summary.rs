//! The short form of reasons: a decision and what made it, as one paragraph.
//!
//! It is told from the steps of the full reasons, so it says nothing that they do not.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::answer::{Answer, Verdict};
use super::reason::Reason;
use super::remark::Remark;

/// How many steps below the decision get a sentence of their own.
const MAX_FURTHER_SENTENCES: usize = 6;
/// How many grounds one sentence lists.
const MAX_GROUNDS: usize = 8;
/// Of how many rules a failure is told. Those that came nearest are chosen.
const MAX_RULES: usize = 3;

const TABLE: &str = "the table";

/// The words that have a capital only because they open a sentence.
const OPENERS: [&str; 16] = [
    "The",
    "A",
    "An",
    "There",
    "It",
    "No",
    "Nothing",
    "Nobody",
    "Something",
    "Somebody",
    "Some",
    "Every",
    "Everybody",
    "At",
    "If",
    "By",
];

impl Answer {
    /// The decision and the few clauses and values that made it, as a paragraph that could go into
    /// a letter. It is told from the [reasons](Self::reasons), so those must have been asked for.
    ///
    /// ```
    /// # use acec_reasoner::{Document, KnowledgeBase};
    /// let mut kb = KnowledgeBase::default();
    /// let text = "Policy: Pool\n4. Guests under 16 must not swim.\nKit is a guest aged 9.";
    /// kb.add(Document::ace("pool.ace", text))?;
    /// assert_eq!(
    ///     kb.why("May Kit swim?")?.summary(),
    ///     "Kit may not swim under clause 4, because Kit is a guest and the age of Kit is 9 (less than 16)."
    /// );
    /// # Ok::<(), acec_reasoner::Error>(())
    /// ```
    pub fn summary(&self) -> String {
        let mut teller = Teller::default();
        let has_failed = self.why.iter().any(has_failed);
        let is_plain = matches!(
            self.verdict,
            None | Some(Verdict::Yes | Verdict::No | Verdict::NotProvable)
        );
        if self.why.is_empty() || !is_plain {
            teller.sentences.push(self.to_string().replace('\n', " "));
        } else if !has_failed {
            let is_told = |it: &&String| self.why.iter().any(|step| it.contains(&step.statement));
            let untold = self.sentences.iter().filter(|it| !is_told(it));
            teller.sentences.extend(untold.cloned());
        }
        let decisions = self
            .why
            .iter()
            .filter(|it| it.remark != Some(Remark::Holds));
        for step in decisions {
            teller.decision(step, &self.why);
        }
        teller.finish()
    }

    /// The same answer with no [reasons](Self::reasons).
    pub fn without_reasons(mut self) -> Self {
        self.why.clear();
        self
    }
}

#[derive(Default)]
struct Teller<'r> {
    sentences: Vec<String>,
    /// The statements that have been given as a ground or a decision.
    mentioned: FxHashSet<&'r str>,
    explained: FxHashSet<&'r str>,
    /// The grounds that have grounds of their own, nearest to the decision first.
    pending: VecDeque<&'r Reason>,
}

fn has_failed(step: &Reason) -> bool {
    use Remark::{Fails, NoSideHolds, NoSource, NotDenied, TooFew, TooMany};
    matches!(
        step.remark,
        Some(Fails | NoSource | TooMany | TooFew | NotDenied | NoSideHolds)
    )
}

fn is_obstacle(step: &Reason) -> bool {
    has_failed(step)
        || matches!(
            step.remark,
            Some(Remark::ExceptionApplies | Remark::OverridesDefault)
        )
}

/// Whether a step is no ground: "5 is 5", a limit that was not reached, or what is set aside.
fn is_idle(step: &Reason) -> bool {
    let is_trivial = |(left, right): (&str, &str)| {
        let unlimited = |word| format!("The {word} of {right} and ");
        left == right
            || ["greater", "lesser"]
                .iter()
                .any(|it| left.starts_with(&unlimited(it)))
    };
    matches!(
        step.remark,
        Some(Remark::DefaultApplies | Remark::OtherThanByDefault | Remark::SetAside)
    ) || step.location.is_none()
        && step.because.is_empty()
        && sides(&step.statement).is_some_and(is_trivial)
}

/// A statement as a part of a longer sentence.
fn inside(statement: &str) -> String {
    let clause = |sentence: &str| match sentence.split_once(' ') {
        Some((first, rest))
            if OPENERS.contains(&first) && (first != "A" || !rest.starts_with("is ")) =>
        {
            format!("{} {rest}", first.to_lowercase())
        }
        _ => sentence.to_owned(),
    };
    let statement = statement.strip_suffix('.').unwrap_or(statement);
    // A full stop in quotes ends no sentence.
    match statement.contains('"') {
        true => clause(statement),
        false => Vec::from_iter(statement.split(". ").map(clause)).join(" and "),
    }
}

fn listed(mut parts: Vec<String>) -> String {
    if parts.len() > MAX_GROUNDS {
        let more = parts.split_off(MAX_GROUNDS - 1).len();
        parts.push(format!("{more} more facts count too"));
    }
    match &parts[..] {
        [] | [_] => parts.concat(),
        [first, second] if !first.contains(" and ") => format!("{first} and {second}"),
        [first @ .., last] => format!("{}, and {last}", first.join(", ")),
    }
}

/// "Clause 4.2", or "the table" for a row that has no clause number.
fn citation(step: &Reason) -> Option<String> {
    let is_row = || {
        step.location
            .as_ref()
            .is_some_and(|it| it.text().starts_with('|'))
    };
    match &step.clause {
        Some(_) if step.statement.starts_with("Clause ") => None,
        Some(label) if label.starts_with('§') => Some(label.clone()),
        Some(label) => Some(format!("clause {label}")),
        None => (is_row() && !step.because.is_empty()).then(|| TABLE.to_owned()),
    }
}

/// The two sides of "The age of Kit is 9."
fn sides(statement: &str) -> Option<(&str, &str)> {
    let statement = statement.strip_suffix('.')?;
    statement
        .rsplit_once(" is ")
        .or_else(|| statement.rsplit_once(" are "))
}

/// What a comparison says of the value that a fact gives: "less than 16".
fn remark_on<'s>(fact: &Reason, comparison: &'s Reason) -> Option<&'s str> {
    let value = sides(&fact.statement)
        .filter(|_| fact.location.is_some())?
        .1;
    let rest = comparison
        .statement
        .strip_prefix(value)?
        .strip_prefix(" is ")?;
    rest.strip_suffix('.')
        .filter(|_| comparison.location.is_none())
}

impl<'r> Teller<'r> {
    fn finish(mut self) -> String {
        let most = self.sentences.len() + MAX_FURTHER_SENTENCES;
        while let Some(step) = self.pending.pop_front() {
            if self.sentences.len() == most {
                self.sentences
                    .push("The full reasons have further steps.".to_owned());
                break;
            }
            self.explain(step, &[]);
        }
        self.sentences.join(" ")
    }

    fn decision(&mut self, step: &'r Reason, beside: &'r [Reason]) {
        let is_new = self.mentioned.insert(&step.statement);
        if is_new || !step.because.is_empty() {
            self.explain(step, beside);
        }
    }

    /// Adds the sentence of a step, unless it has one.
    fn explain(&mut self, step: &'r Reason, beside: &'r [Reason]) {
        if !self.explained.insert(&step.statement) {
            return;
        }
        let sentence = match step.remark {
            _ if has_failed(step) => self.failure(step, beside),
            Some(Remark::DefaultYields) => {
                let cited = citation(step).map(|it| format!(" of {it}"));
                format!("The default{} does not apply", cited.unwrap_or_default())
            }
            _ => self.conclusion(step),
        };
        self.sentences.push(sentence + ".");
    }

    /// "The fee of B1 is $8 ($2 times 4) under clause 3, because …"
    fn conclusion(&mut self, step: &'r Reason) -> String {
        let mut said = step.statement.trim_end_matches('.').to_owned();
        let mut grounds = Vec::from_iter(&step.because);
        let value = sides(&step.statement).map(|it| it.1);
        let gives_value = |it: &&Reason| {
            it.location.is_none() && sides(&it.statement).is_some_and(|it| Some(it.1) == value)
        };
        if let Some(position) = grounds.iter().rposition(gives_value) {
            let working = grounds.remove(position);
            let formula = sides(&working.statement).map_or("", |it| it.0);
            said += &format!(", which is {},", inside(formula));
            grounds.splice(position..position, &working.because);
        }
        said.extend(citation(step).map(|it| match &*it {
            TABLE => format!(" according to {it}"),
            _ => format!(" under {it}"),
        }));
        let said = said.trim_end_matches(',').to_owned();
        match self.grounds(&grounds) {
            grounds if grounds.is_empty() => said,
            grounds => format!("{said}, because {}", listed(grounds)),
        }
    }

    /// The steps that are news, each value with what was found of it.
    fn grounds(&mut self, steps: &[&'r Reason]) -> Vec<String> {
        let mut grounds = Vec::new();
        for &step in steps.iter().filter(|it| !is_idle(it)) {
            if steps.iter().any(|fact| remark_on(fact, step).is_some()) {
                continue;
            }
            let remarks = Vec::from_iter(steps.iter().filter_map(|it| remark_on(step, it)));
            if !self.mentioned.insert(&step.statement) && remarks.is_empty() {
                continue;
            }
            let mut said = inside(&step.statement);
            if !remarks.is_empty() {
                said += &format!(" ({})", remarks.join(" and "));
            }
            match step.remark {
                Some(Remark::Absent | Remark::NoInstance) if !said.starts_with("nothing") => {
                    said += " as far as is known"
                }
                _ if step
                    .because
                    .iter()
                    .all(|it| it.remark == Some(Remark::SetAside)) =>
                {
                    said.extend(citation(step).map(|it| format!(" ({it})")))
                }
                _ => self.pending.push_back(step),
            }
            if !grounds.contains(&said) {
                grounds.push(said);
            }
        }
        grounds
    }

    /// "It is not established that R1 is ready, because …"
    fn failure(&mut self, step: &'r Reason, beside: &'r [Reason]) -> String {
        if let Some(said) = compared(step, beside) {
            return said[..1].to_uppercase() + &said[1..];
        }
        let mut said = format!("It is not established that {}", inside(&step.statement));
        let of_kind = |remark| {
            step.because
                .iter()
                .filter(move |it| it.remark == Some(remark))
        };
        let mut causes = Vec::from_iter(of_kind(Remark::Found).map(|it| inside(&it.statement)));
        if causes.is_empty() {
            let obstacles =
                |rule: &Reason| rule.because.iter().filter(|it| is_obstacle(it)).count();
            let fewest = of_kind(Remark::CandidateRule).map(obstacles).min();
            let nearest = of_kind(Remark::CandidateRule).filter(|it| Some(obstacles(it)) == fewest);
            let nearest = Vec::from_iter(nearest.take(MAX_RULES));
            for rule in &nearest {
                let mut own = listed(self.obstacles(&rule.because));
                match citation(rule).filter(|_| rule.clause.is_some() && !own.is_empty()) {
                    Some(cited) if nearest.iter().all(|it| it.clause == rule.clause) => {
                        said.extend(causes.is_empty().then(|| format!(" under {cited}")));
                    }
                    Some(cited) => own += &format!(" ({cited})"),
                    None => {}
                }
                causes.extend(Some(own).filter(|it| !it.is_empty()));
            }
            causes.extend(self.obstacles(&step.because));
        }
        if matches!(step.remark, Some(Remark::TooMany)) {
            causes.push("there are more".to_owned());
        }
        match causes.is_empty() {
            true => said,
            false => format!("{said}, because {}", listed(causes)),
        }
    }

    /// What stands in the way, among the conditions of one rule.
    fn obstacles(&mut self, conditions: &'r [Reason]) -> Vec<String> {
        let mut obstacles = Vec::new();
        for step in conditions.iter().filter(|it| is_obstacle(it)) {
            if !self.mentioned.insert(&step.statement) {
                continue;
            }
            let statement = inside(&step.statement);
            let found = step
                .because
                .iter()
                .find(|it| it.remark == Some(Remark::Found));
            obstacles.push(match (compared(step, conditions), found) {
                (Some(said), _) => said,
                (_, Some(found)) => inside(&found.statement),
                _ => {
                    self.pending
                        .extend((!step.because.is_empty()).then_some(step));
                    match has_failed(step) {
                        true if statement.starts_with(|it: char| !it.is_alphabetic()) => {
                            format!("it is not the case that {statement}")
                        }
                        true => format!("nothing shows that {statement}"),
                        false => statement,
                    }
                }
            });
        }
        obstacles
    }
}

/// A comparison that fails, with the fact that gives its value: "the age of Kit is 9 (not over 16)".
fn compared(failed: &Reason, beside: &[Reason]) -> Option<String> {
    let mut facts = beside.iter().filter(|it| it.remark == Some(Remark::Holds));
    let (fact, remark) = facts.find_map(|it| Some((it, remark_on(it, failed)?)))?;
    let fact = inside(&fact.statement);
    Some(match remark.split_once(' ') {
        Some(("not", _)) => fact,
        Some(("at", rest)) if let Some(limit) = rest.strip_prefix("most ") => {
            format!("{fact} (more than {limit})")
        }
        Some(("at", rest)) if let Some(limit) = rest.strip_prefix("least ") => {
            format!("{fact} (less than {limit})")
        }
        _ => format!("{fact} (not {remark})"),
    })
}
