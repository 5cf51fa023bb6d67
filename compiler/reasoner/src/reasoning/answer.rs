//! Answers each kind of question.

use std::collections::{BTreeMap, BTreeSet};

use acec_drs::{Diagnostic, QueryWord, TotalKind};
use acec_engine::{Program, Test, Value};
use acec_lower::logic::{
    Arg, Atom, Bound, Form, Internal, Modifier, Part, Phrase, Predicate, Substitution, Total, Var,
    VarSupply, Word,
};
use acec_lower::{Maker, Site};
use acec_stdlib::messages::{Message, UNNAMED_NOT_ADDED};
use acec_stdlib::prepositions::{Kind, is_of_kind};
use rustc_hash::FxHashMap;

use super::inquiry::{Found, Inquiry};
use super::words::Words;
use super::{Outcome, Question, Reply, Theory, Verdict};

impl Theory {
    pub fn answer(&self, question: &Question, why: bool) -> Result<Reply, Outcome> {
        let mut answer = Answer {
            inquiry: Inquiry::of(self, question),
            question,
            why,
            reply: Reply::default(),
        };
        self.require(&self.size_relations())?;
        let asked = &question.logic.asked;
        if asked.is_empty() {
            answer.yes_or_no()?;
        } else if asked.iter().any(|it| it.word == QueryWord::HowMany) {
            answer.how_many()?;
        } else {
            answer.which()?;
        }
        let costs = answer.inquiry.costs.into_iter();
        Ok(Reply {
            costs: Vec::from_iter(
                costs.filter_map(|(origin, work)| Some((self.locate(origin.into())?, work))),
            ),
            counters: answer.inquiry.counters,
            ..answer.reply
        })
    }

    /// Every rule and fact beyond the theory's that answering a question may evaluate.
    pub fn goals(&self, question: &Question) -> Result<Program, Outcome> {
        let mut ways = Phrase::default();
        for (phrase, _) in self.readings(question) {
            let refuted = Form::not(phrase.clone()).at(phrase.place()).into();
            let mut sides = vec![phrase.clone(), phrase.clone().with_stated_bounds()];
            sides.extend(question.logic.asked.is_empty().then_some(refuted));
            ways = ways.with(Form::Unprovable(Form::Or(sides).at(phrase.place()).into()));
        }
        let inquiry = Inquiry::of(self, question);
        let query = inquiry.compile(&ways, &[], &[])?;
        let mut program = inquiry.additions(&query);
        program.rules.push(query.goal.rule);
        Ok(program)
    }

    /// The phrases that a question stands for: one per modifier that may answer "where", "when" or
    /// "how". Each comes with the adverbs that are its answers.
    fn readings(&self, question: &Question) -> Vec<(Phrase, Substitution)> {
        let (mut pending, mut done) = (
            vec![(question.logic.phrase.clone(), Substitution::default())],
            Vec::new(),
        );
        while let Some((phrase, adverbs)) = pending.pop() {
            let mut open = None;
            phrase
                .visit(&mut |part| open = open.take().or_else(|| asked_modifier(part.as_atom()?)));
            let Some((word, asking, answer)) = open else {
                done.push((phrase, adverbs));
                continue;
            };
            for modifier in self
                .linked()
                .background
                .modifiers(&word)
                .into_iter()
                .filter(|it| answers(it, asking))
            {
                let (mut phrase, mut adverbs) = (phrase.clone(), adverbs.clone());
                if let Modifier::Adverb(adverb, _) = &modifier {
                    adverbs.insert(answer.id, Arg::Value(Value::Symbol(adverb.clone())));
                    phrase.locals.retain(|it| *it != answer);
                }
                fill_modifier(&mut phrase, &answer, &modifier);
                pending.push((phrase, adverbs));
            }
        }
        done
    }
}

pub(super) struct Answer<'a> {
    pub inquiry: Inquiry<'a>,
    pub question: &'a Question,
    pub why: bool,
    pub reply: Reply,
}

impl<'a> Answer<'a> {
    pub fn words<'b>(&self, found: &'b Found) -> Words<'b>
    where
        'a: 'b,
    {
        self.inquiry
            .theory
            .words(&found.database)
            .with(Some(self.question))
    }

    pub fn note(&mut self, entry: &'static Message, message: String) {
        self.reply
            .diagnostics
            .push(Diagnostic::new(entry, message).at(self.question.location.clone()));
    }

    /// Finds the matches of what the author asked, and keeps the warnings about it.
    pub fn find_asked(&mut self, phrase: &Phrase, outputs: &[Var]) -> Result<Found, Outcome> {
        let found = self.inquiry.find(phrase, outputs)?;
        let (theory, site) = (self.inquiry.theory, self.inquiry.site);
        let mut warnings = found.query.warnings.clone();
        if !theory.is_small() {
            warnings.extend(theory.without_value(&found.database, false));
        }
        let sentence = Site::from(site.origin());
        warnings.extend(
            acec_lower::risks(phrase)
                .iter()
                .find_map(|it| self.inquiry.example(it, sentence)),
        );
        for warning in warnings.into_iter().map(|it| self.inquiry.diagnostic(it)) {
            if self
                .reply
                .diagnostics
                .iter()
                .all(|it| it.message != warning.message)
            {
                self.reply.diagnostics.push(warning);
            }
        }
        Ok(found)
    }

    fn yes_or_no(&mut self) -> Result<(), Outcome> {
        let phrase = &self.question.logic.phrase;
        let refuted = self
            .inquiry
            .find(&Form::not(phrase.clone()).at(phrase.place()).into(), &[])?;
        let is_refuted = !refuted.rows().is_empty();
        let is_universal = phrase
            .parts
            .iter()
            .any(|it| matches!(it.form, Form::Every(..)));
        let holds = if is_universal && is_refuted {
            false
        } else if is_generic(phrase) {
            self.generic(is_refuted)?
        } else if let Some(hit) = self.find_asked(phrase, &[])?.into_hit() {
            let said = self.with_sides_that_hold(instance(phrase, &hit.values))?;
            let sentence = self.words(&hit.found).sentence(&said);
            self.reply
                .sentences
                .extend(Some(sentence).filter(|it| !it.is_empty()));
            self.reply.why.extend(
                self.why
                    .then(|| self.inquiry.proof(&hit.found, &[]))
                    .into_iter()
                    .flatten(),
            );
            true
        } else {
            false
        };
        let words = self.words(&refuted);
        if is_refuted {
            self.reply.sentences.push(words.denial(phrase));
            if self.why {
                self.reply.why.extend(self.inquiry.proof(&refuted, &[]));
                self.reply
                    .why
                    .extend(self.inquiry.yielded_defaults(phrase)?);
            }
        } else if !holds {
            self.reply
                .sentences
                .push(words.sentence(&Form::Unprovable(phrase.clone()).at(phrase.place()).into()));
            if self.why {
                self.reply.why = self.inquiry.why_not(phrase)?;
            }
        }
        self.reply.verdict = Some(Verdict::of(holds, is_refuted));
        Ok(())
    }

    fn which(&mut self) -> Result<(), Outcome> {
        let (mut rows, mut sentences) = (BTreeSet::new(), BTreeMap::new());
        let readings = self.inquiry.theory.readings(self.question);
        for (phrase, adverbs) in &readings {
            let columns = Vec::from_iter(
                self.question
                    .logic
                    .asked
                    .iter()
                    .map(|it| it.answer.substituted(adverbs)),
            );
            let outputs = Vec::from_iter(columns.iter().filter_map(Arg::as_var).cloned());
            let found = self.find_asked(phrase, &outputs)?;
            let words = self.words(&found);
            for row in self.most_telling(&found)? {
                let values = found.values(&row);
                let cell = |it: &Arg| words.value(it.substituted(&values).as_value()?);
                rows.insert(Vec::from_iter(columns.iter().map(cell)));
                let said = self.with_sides_that_hold(instance(phrase, &values))?;
                let why = sentences
                    .entry(words.sentence(&said))
                    .or_insert_with(Vec::new);
                if self.why && why.is_empty() {
                    why.extend(self.inquiry.proof(&found, &row));
                    why.extend(self.inquiry.yielded_defaults(&said)?);
                }
            }
        }
        if let ([(phrase, _)], true) = (&readings[..], self.why && rows.is_empty()) {
            self.reply.why = self.inquiry.why_not(phrase)?;
        }
        self.reply.values = Some(rows.into_iter().collect());
        for (sentence, why) in sentences {
            self.reply.sentences.push(sentence);
            self.reply.why.extend(why);
        }
        Ok(())
    }

    /// An "or" cannot be stated, so an answer says a side that holds.
    fn with_sides_that_hold(&mut self, mut said: Phrase) -> Result<Phrase, Outcome> {
        let is_or = |part: &mut Part| matches!(part.form, Form::Or(_));
        for part in Vec::from_iter(said.parts.extract_if(.., is_or)) {
            for side in part.contents().1 {
                if let Some(hit) = self.inquiry.first(side)? {
                    said.append(self.with_sides_that_hold(instance(side, &hit.values))?);
                    break;
                }
            }
        }
        Ok(said)
    }

    /// The rows, less each with an unnamed thing for which another row has a named one of its noun.
    fn most_telling(&mut self, found: &Found) -> Result<Vec<Vec<Value>>, Outcome> {
        let words = self.words(found);
        let relation = &found.query.goal.rule.head.relation;
        let mut of_noun = FxHashMap::<String, BTreeSet<Vec<Value>>>::default();
        let mut kept = Vec::new();
        for row in found.rows() {
            if is_said_of_members(&row, found, &words) {
                continue;
            }
            let nouns = Vec::from_iter(row.iter().map(|it| {
                Maker::of(it)
                    .filter(|_| words.size(it).is_none())
                    .map(|it| it.noun)
            }));
            if nouns.iter().all(Option::is_none) {
                kept.push(row);
                continue;
            }
            for noun in nouns.iter().flatten().flatten() {
                if !of_noun.contains_key(*noun) {
                    of_noun.insert((*noun).to_owned(), self.things_of(noun)?);
                }
            }
            let pattern = Vec::from_iter(
                row.iter()
                    .zip(&nouns)
                    .map(|(value, noun)| noun.is_none().then(|| value.clone())),
            );
            let says_as_much = |other: Vec<Value>| {
                other
                    .into_iter()
                    .zip(&nouns)
                    .all(|(value, noun)| match noun {
                        None => true,
                        Some(noun) => {
                            Test::Named.holds(&value)
                                && noun.is_none_or(|it| of_noun[it].contains(&vec![value]))
                        }
                    })
            };
            if !found
                .database
                .matching(relation, &pattern)
                .any(says_as_much)
            {
                kept.push(row);
            }
        }
        Ok(kept)
    }

    fn things_of(&mut self, noun: &str) -> Result<BTreeSet<Vec<Value>>, Outcome> {
        let thing = VarSupply::default().fresh(noun);
        let atom = Atom::new(Predicate::plain(Word::Noun(noun.into())), vec![thing.arg()]);
        let phrase = Phrase::default().with(Form::Atom(atom));
        Ok(self
            .inquiry
            .find(&phrase, &[thing])?
            .rows()
            .into_iter()
            .collect())
    }

    fn how_many(&mut self) -> Result<(), Outcome> {
        let asked = &self.question.logic.asked;
        let mut supply = VarSupply::stage(6);
        let (mut rows, mut sentences) = (BTreeSet::new(), BTreeSet::new());
        for (phrase, adverbs) in self.inquiry.theory.readings(self.question) {
            let is_counted = |it: &&acec_lower::Asked| it.word == QueryWord::HowMany;
            let keys: Vec<Var> = (asked.iter().filter(|it| !is_counted(it)))
                .filter_map(|it| it.answer.substituted(&adverbs).as_var().cloned())
                .collect();
            let mut over = phrase.clone();
            over.locals.retain(|it| !keys.contains(it));
            let mut counting = if keys.is_empty() {
                Phrase::default()
            } else {
                over.renamed(&mut supply)
            };
            let mut columns = Vec::new();
            for one in asked {
                let column = if is_counted(&one) {
                    supply.fresh("number").arg()
                } else {
                    one.answer.substituted(&adverbs)
                };
                if is_counted(&one) {
                    let total = Total {
                        result: column.clone(),
                        kind: TotalKind::Number,
                        of: one.answer.clone(),
                        over: over.clone(),
                    };
                    counting.parts.push(
                        Form::Total(Box::new(total))
                            .at(one.place)
                            .renamed(&mut supply),
                    );
                }
                columns.push(column);
            }
            let outputs = Vec::from_iter(columns.iter().filter_map(Arg::as_var).cloned());
            let found = self.find_asked(&counting, &outputs)?;
            let words = self.words(&found);
            for row in found.rows() {
                let values: Substitution = outputs
                    .iter()
                    .map(|it| it.id)
                    .zip(row.iter().cloned().map(Arg::Value))
                    .collect();
                let mut sizes = Vec::from_iter(
                    columns
                        .iter()
                        .filter_map(|it| it.substituted(&values).as_value().cloned()),
                );
                if let ([only], [Value::Number(count)]) = (&asked[..], &sizes[..]) {
                    self.reply.count = u64::try_from(count.numerator()).ok();
                    sizes = self.with_unnamed(&phrase, &only.answer, sizes)?;
                }
                let mut said = instance(&phrase, &values);
                for (one, size) in asked.iter().zip(&sizes).filter(|it| is_counted(&it.0)) {
                    said = said.with(Form::Size(
                        one.answer.clone(),
                        Bound {
                            least: size.clone(),
                            exceeded: false,
                        },
                    ));
                }
                sentences.insert(words.sentence(&said));
                if self.reply.count.is_none() || !matches!(sizes[..], [Value::Number(_)]) {
                    rows.insert(Vec::from_iter(sizes.iter().map(|it| words.value(it))));
                }
                self.reply.why.extend(
                    self.why
                        .then(|| self.inquiry.proof(&found, &row))
                        .into_iter()
                        .flatten(),
                );
            }
        }
        self.reply.values =
            (self.reply.count.is_none() || !rows.is_empty()).then(|| rows.into_iter().collect());
        self.reply.sentences = sentences.into_iter().collect();
        Ok(())
    }

    /// Notes where unnamed things were not added up. If a portion matches, its amount is the answer.
    fn with_unnamed(
        &mut self,
        phrase: &Phrase,
        counted: &Arg,
        count: Vec<Value>,
    ) -> Result<Vec<Value>, Outcome> {
        let survey = &self.inquiry.theory.linked().background.survey;
        let Some(var) = counted.as_var().filter(|_| survey.has_unnamed) else {
            return Ok(count);
        };
        let matches = self.inquiry.find(phrase, std::slice::from_ref(var))?.rows();
        if matches.len() > 1 && matches.iter().flatten().any(|it| !Test::Named.holds(it)) {
            self.note(
                UNNAMED_NOT_ADDED,
                "things with no name may be the same as others, so they are not added up".into(),
            );
        }
        let amount = VarSupply::stage(7).fresh("amount");
        let measured = phrase.clone().with(Form::Atom(Atom::internal(
            Internal::Amount,
            vec![var.arg(), amount.arg()],
        )));
        Ok(self
            .inquiry
            .find(&measured, &[amount])?
            .rows()
            .pop()
            .unwrap_or(count))
    }
}

impl Verdict {
    pub(super) fn of(holds: bool, is_refuted: bool) -> Self {
        match (holds, is_refuted) {
            (true, true) => Self::Contradictory,
            (true, false) => Self::Yes,
            (false, true) => Self::No,
            (false, false) => Self::NotProvable,
        }
    }
}

/// Whether a phrase claims something of all cases, not only of the known ones.
pub(super) fn is_generic(phrase: &Phrase) -> bool {
    phrase
        .parts
        .iter()
        .any(|it| matches!(it.form, Form::Every(..) | Form::Below(_)))
}

/// The phrase with its values. A name needs no noun beside it, unless that is all there is to say.
pub(super) fn instance(phrase: &Phrase, values: &Substitution) -> Phrase {
    let is_noun_of_name = |part: &Part| {
        let Some(Atom {
            predicate, args, ..
        }) = part.as_atom()
        else {
            return false;
        };
        let (Word::Noun(_), [Arg::Var(var)]) = (&predicate.word, &args[..]) else {
            return false;
        };
        values
            .get(&var.id)
            .and_then(Arg::as_value)
            .is_some_and(|it| Test::Named.holds(it))
            && var.name.0 == *predicate.word.noun().unwrap_or(&var.name.0)
            && phrase.parts.iter().any(|it| it != part && it.mentions(var))
    };
    let parts = phrase
        .parts
        .iter()
        .filter(|it| !is_noun_of_name(it))
        .cloned()
        .collect();
    let mut said = Phrase {
        locals: phrase.locals.clone(),
        parts,
    }
    .instantiated(values);
    let is_idle = |part: &Part| matches!(&part.form, Form::Compare(a, acec_engine::Comparison::Equal, b) if a == b);
    if !said.parts.iter().all(is_idle) {
        said.parts.retain(|it| !is_idle(it));
    }
    said
}

/// Whether a row only repeats its group's members: "John and Mary are some managers".
fn is_said_of_members(row: &[Value], found: &Found, words: &Words) -> bool {
    let relation = &found.query.goal.rule.head.relation;
    let is_answer = |member: &Value| {
        found
            .database
            .count_matching(relation, &[Some(member.clone())])
            > 0
    };
    matches!(row, [group @ Value::Group(members)] if words.size(group).is_some() && members.iter().all(is_answer))
}

/// The word that a "where", "when" or "how" hangs on, which of them it is, and its answer.
fn asked_modifier(atom: &Atom) -> Option<(Word, QueryWord, Var)> {
    if atom.predicate.modifiers.is_empty() {
        return None;
    }
    atom.modifiers()
        .into_iter()
        .find_map(|(modifier, object)| match modifier {
            Modifier::Asked(word) => Some((
                atom.predicate.word.clone(),
                *word,
                object?.as_var()?.clone(),
            )),
            Modifier::Preposition(_) | Modifier::Adverb(..) => None,
        })
}

fn answers(modifier: &Modifier, asking: QueryWord) -> bool {
    let kind = match asking {
        QueryWord::Where => Kind::Place,
        QueryWord::When => Kind::Time,
        _ => Kind::Manner,
    };
    match modifier {
        Modifier::Preposition(preposition) => is_of_kind(preposition, kind),
        Modifier::Adverb(..) => kind == Kind::Manner,
        Modifier::Asked(_) => false,
    }
}

fn fill_modifier(phrase: &mut Phrase, answer: &Var, modifier: &Modifier) {
    for part in &mut phrase.parts {
        part.contents_mut()
            .1
            .into_iter()
            .for_each(|it| fill_modifier(it, answer, modifier));
        if let Form::Atom(atom) = &mut part.form
            && asked_modifier(atom).is_some()
        {
            let filled = atom.modifiers().into_iter().map(|(own, object)| {
                match object == Some(&answer.arg()) {
                    true => (
                        modifier.clone(),
                        object.cloned().filter(|_| modifier.has_object()),
                    ),
                    false => (own.clone(), object.cloned()),
                }
            });
            *atom = atom.with_modifiers(filled.collect());
        }
    }
}
