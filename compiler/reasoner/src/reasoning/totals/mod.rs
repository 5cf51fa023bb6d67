//! Totals and counts that lose a part: one that has no value, no name, or an equal twin.

mod repeats;

use std::sync::Arc;

use acec_drs::{Diagnostic, QueryWord, TotalKind};
use acec_engine::{Comparison, Test, Value};
use acec_english::Gender;
use acec_lower::logic::{Arg, Count, Form, Part, Phrase, Stage, Total, Var, VarSupply, Word};
use acec_lower::{Conclusion, Implication, Maker, Problem, Site, Unit};
use acec_stdlib::messages::{
    COUNTED_ONCE, MISSING_PART, Message, UNNAMED_COUNTED, UNNAMED_NOT_ADDED,
};
use rustc_hash::FxHashMap;

use super::Theory;
use super::inquiry::Inquiry;
use crate::blocks::Content;

pub(super) const NOT_ADDED: &str =
    "things with no name may be the same as others, so they are not added up";

/// A total or a count in a condition or question.
struct Tally<'a> {
    part: &'a Part,
    /// The atoms around it, which bind the things that it holds fixed.
    around: Vec<&'a Part>,
}

fn tallies<'a>(phrase: &'a Phrase, outer: &[&'a Part], found: &mut Vec<Tally<'a>>) {
    let is_tally = |form: &Form| matches!(form, Form::Total(_) | Form::AtLeast(_) | Form::Below(_));
    if !phrase.has(is_tally) {
        return;
    }
    let mut around = outer.to_vec();
    around.extend(phrase.parts.iter().filter(|it| it.as_atom().is_some()));
    for part in &phrase.parts {
        if is_tally(&part.form) {
            let around = around.clone();
            found.push(Tally { part, around });
        }
        let mut around = around.clone();
        for inner in part.contents().1 {
            tallies(inner, &around, found);
            if matches!(part.form, Form::Every(..)) {
                around.extend(inner.parts.iter().filter(|it| it.as_atom().is_some()));
            }
        }
    }
}

impl Tally<'_> {
    /// The phrase that these parts hold where the tally is taken, with every variable declared.
    fn within(&self, parts: impl IntoIterator<Item = Part>) -> Phrase {
        let around = self.around.iter().map(|&it| it.clone());
        let mut phrase = Phrase::of(around.chain(parts).collect());
        phrase.locals.extend(phrase.free_vars());
        phrase
    }
}

impl Theory {
    /// A warning for each total or count of a rule that loses a part, unless it has been given.
    pub(super) fn lost_parts(&mut self) -> Vec<Diagnostic> {
        let (mut reported, mut warnings) = (Arc::clone(&self.reported), Vec::new());
        // Rows that stay in a store may hold the value that seems to be missing.
        let sees_all =
            !(self.parts.values()).any(|it| matches!(it.content, Content::StoredTable(..)));
        for rule in self.units().flat_map(|it| &it.implications) {
            let sentence = Site::from(rule.site.origin());
            let is_wanted = |entry: &Message| {
                !reported.contains(&(entry.id, sentence)) && (sees_all || entry != MISSING_PART)
            };
            let found = Inquiry::new(self, rule.site).lost_parts(&rule.conditions, is_wanted);
            for warning in found {
                if Arc::make_mut(&mut reported).insert((warning.entry.id, sentence)) {
                    warnings.push(warning);
                }
            }
        }
        self.reported = reported;
        warnings
    }

    /// Whether only rules give an attribute, and they pick out whom to give it to, as with a fine. A
    /// thing without it then lacks nothing. `open` holds the attributes that are being judged.
    fn applies_only_to_some<'a>(&'a self, attribute: &'a Word, open: &mut Vec<&'a Word>) -> bool {
        let gives = |rule: &&Implication| {
            let mut conclusions = rule.conclusions.iter();
            conclusions
                .any(|it| matches!(it, Conclusion::Atom(atom) if atom.predicate.word == *attribute))
        };
        let is_stated = |unit: &Unit| {
            unit.facts.iter().any(|it| it.predicate.word == *attribute)
                || (!unit.cells.is_empty() && unit.implications.iter().any(|it| gives(&it)))
        };
        if open.contains(&attribute) || self.units().any(is_stated) {
            return false;
        }
        open.push(attribute);
        let rules = self.units().flat_map(|it| &it.implications).filter(gives);
        rules
            .flat_map(|it| &it.conditions.parts)
            .any(|part| match &part.form {
                Form::Atom(atom) => match &atom.predicate.word {
                    word @ Word::NounOf(_) => self.applies_only_to_some(word, open),
                    word => matches!(word, Word::Adjective { .. } | Word::Verb { .. }),
                },
                Form::Compare(_, comparison, _) => *comparison != Comparison::Equal,
                _ => false,
            })
    }

    pub(super) fn is_person(&self, noun: &str) -> bool {
        let mut genders = self.lexicon.by_lemma(noun).iter().map(|it| it.gender);
        genders.any(|it| matches!(it, Gender::Human | Gender::Masculine | Gender::Feminine))
    }

    /// The first sentence that has a name, or the one that brings in an unnamed thing.
    fn maker_of(&self, thing: &Value) -> Option<Site> {
        let stated = self.units().find_map(|unit| {
            let sentence = unit.things.iter().find(|it| it.0 == *thing)?.1;
            let token = None;
            Some(unit.site(acec_drs::Place { sentence, token }))
        });
        let Some(Maker { noun, .. }) = Maker::of(thing) else {
            return stated;
        };
        let names = |it: &Conclusion| matches!(it, Conclusion::Atom(atom) if atom.predicate.word.noun().map(|it| &**it) == noun);
        let mut rules = self.units().flat_map(|it| &it.implications);
        stated.or_else(|| Some(rules.find(|it| it.conclusions.iter().any(names))?.site))
    }
}

impl Inquiry<'_> {
    /// The warnings about the totals and counts of a phrase. A check whose own lookup fails gives
    /// none, since the phrase itself then fails in the same way.
    pub(super) fn lost_parts(
        &mut self,
        phrase: &Phrase,
        is_wanted: impl Fn(&Message) -> bool,
    ) -> Vec<Diagnostic> {
        let (mut found, mut warnings) = (Vec::new(), Vec::new());
        tallies(phrase, &[], &mut found);
        for tally in &found {
            let site = Site {
                place: tally.part.place(),
                ..self.site
            };
            let (counted, matches, open) = match &tally.part.form {
                Form::Total(total) if total.kind == TotalKind::Number => {
                    if is_wanted(COUNTED_ONCE) {
                        warnings.extend(self.equal_values(tally, total, site));
                    }
                    (total.of.as_var(), &total.over, None)
                }
                Form::Total(total) => {
                    // In a policy such a total is unknown.
                    if is_wanted(MISSING_PART) && !self.theory.is_policy() {
                        warnings.extend(self.missing_part(tally, total, site));
                    }
                    let adds = matches!(total.kind, TotalKind::Sum | TotalKind::Average);
                    if adds && is_wanted(COUNTED_ONCE) {
                        warnings.extend(self.added_once(tally, total, site));
                    }
                    continue;
                }
                Form::AtLeast(count) | Form::Below(count) if needs_several(count) => {
                    let short = Form::Below(count.clone()).at(site.place);
                    (Some(&count.var), &count.body, Some(short))
                }
                _ => continue,
            };
            let has_unnamed = self.theory.linked().background.survey.has_unnamed;
            let Some(counted) = counted.filter(|_| has_unnamed) else {
                continue;
            };
            if is_wanted(UNNAMED_COUNTED) {
                let is_exact = open.is_none();
                let warning = self.unnamed_counted(tally, (counted, matches), open, site);
                warnings.extend(warning.or_else(|| {
                    is_exact.then(|| self.not_added(tally, (counted, matches), site))?
                }));
            }
            if is_wanted(COUNTED_ONCE) {
                warnings.extend(self.counted_once(counted, matches, site));
            }
        }
        warnings
    }

    fn missing_part(&mut self, tally: &Tally, total: &Total, site: Site) -> Option<Diagnostic> {
        let (giver, value) = (total.giver()?, total.of.as_var()?);
        let Word::NounOf(Some(noun)) = &giver.predicate.word else {
            return None;
        };
        let owner = (giver.args[1].as_var()).filter(|it| total.over.locals.contains(it))?;
        // Where no value at all has these modifiers, another warning says so.
        let is_narrowed = !giver.predicate.modifiers.is_empty();
        if is_narrowed && !self.theory.linked().supplies(&giver.predicate)
            || (self.theory).applies_only_to_some(&giver.predicate.word, &mut Vec::new())
        {
            return None;
        }
        let rest = total.over.parts.iter().filter(|it| !it.mentions(value));
        let says_what = |it: &&Part| it.as_atom().is_some() && it.mentions(owner);
        let member = Phrase::of(rest.clone().filter(says_what).cloned().collect());
        let kind = member.atoms().find_map(|it| it.predicate.word.noun())?;
        let has_value = Phrase {
            locals: vec![value.clone()],
            parts: vec![Form::Atom(giver.clone()).at(site.place)],
        };
        let lacks = Form::Unprovable(has_value).at(site.place);
        let hit = self
            .first(&tally.within(rest.cloned().chain([lacks])))
            .ok()??;
        let words = self.theory.words(&hit.found.database);
        let thing = owner.arg().substituted(&hit.values);
        let thing = thing.as_value()?;
        let name = words.value(thing).unwrap_or_else(|| format!("that {kind}"));
        let message = format!(
            "this total leaves out a part: {}, but nothing gives {} `{noun}` of {name}",
            words.quoted(&member.instantiated(&hit.values)),
            if is_narrowed {
                "such a value for the"
            } else {
                "the"
            }
        );
        let help = format!(
            "state it, or say what holds without one, as in `By default the {noun} of every {kind} is 0.`, with the unit that the others have"
        );
        let mut problem = Problem::new(MISSING_PART, site, message).help(help);
        let brought_in = self.theory.maker_of(thing);
        (problem.labels).extend(brought_in.map(|it| (it, format!("this brings in {name}"))));
        Some(self.diagnostic(problem))
    }

    /// The note for "the number of" in a question, where an unnamed thing is one of several matches.
    fn not_added(
        &mut self,
        tally: &Tally,
        (counted, matches): (&Var, &Phrase),
        site: Site,
    ) -> Option<Diagnostic> {
        // "How many" has a note of its own.
        (self.question).filter(|it| {
            it.logic
                .asked
                .iter()
                .all(|it| it.word != QueryWord::HowMany)
        })?;
        let mut outputs = Vec::from_iter(matches.free_vars());
        outputs.push(counted.clone());
        let phrase = tally.within(matches.parts.iter().cloned());
        let rows = self.find(&phrase, &outputs).ok()?.rows();
        let fixed = outputs.len() - 1;
        let mut counts = rows.chunk_by(|a, b| a[..fixed] == b[..fixed]);
        counts.find(|it| it.len() > 1 && it.iter().any(|it| !Test::Named.holds(&it[fixed])))?;
        Some(self.diagnostic(Problem::new(UNNAMED_NOT_ADDED, site, NOT_ADDED)))
    }

    /// `open` holds where the count has not reached its bound, so that more matches would matter.
    fn unnamed_counted(
        &mut self,
        tally: &Tally,
        (counted, matches): (&Var, &Phrase),
        open: Option<Part>,
        site: Site,
    ) -> Option<Diagnostic> {
        let mut supply = VarSupply::of(Stage::FollowUp);
        let open = open.map(|it| it.renamed(&mut supply));
        let is_unnamed = Form::Is(Test::Named, false, counted.arg()).at(site.place);
        let phrase = tally.within(
            matches
                .parts
                .iter()
                .cloned()
                .chain([is_unnamed])
                .chain(open),
        );
        let mut outputs = Vec::from_iter(matches.free_vars());
        outputs.retain(|it| it != counted);
        outputs.push(counted.clone());
        let rows = self.find(&phrase, &outputs).ok()?.rows();
        // An answer has a note for the things that a story brings in one by one.
        let is_asked = self.question.is_some();
        let mut first = FxHashMap::default();
        let (thing, other) = rows.iter().find_map(|row| {
            let (thing @ Value::Unnamed { maker, .. }, fixed) = row.split_last()? else {
                return None;
            };
            Some((
                first.insert((fixed, is_asked.then_some(maker)), thing)?,
                thing,
            ))
        })?;
        let noun = Maker::of(thing)?.noun.unwrap_or("thing");
        let message = format!(
            "more than one `{noun}` with no name matches this count, and things with no name are not added up"
        );
        let help = "give each a name; in a template, make it from a column that differs in each row, as in `Claim-{{id}} is a claim.`";
        let mut problem = Problem::new(UNNAMED_COUNTED, site, message).help(help);
        let mut makers = Vec::from_iter(
            [thing, other]
                .into_iter()
                .filter_map(|it| self.theory.maker_of(it)),
        );
        makers.dedup();
        let label = |it| (it, format!("this `{noun}` has no name"));
        problem.labels.extend(makers.into_iter().map(label));
        Some(self.diagnostic(problem))
    }
}

fn needs_several(count: &Count) -> bool {
    matches!(count.bound.least, Value::Number(_)) && count.bound.least > Value::from(1)
}

fn ranges(thing: &Arg, total: &Total) -> bool {
    thing
        .as_var()
        .is_some_and(|it| total.over.locals.contains(it))
}
