//! Phrases and values in words.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use acec_drs::{Condition, Discourse, Drs, Term};
use acec_engine::{Comparison, Database, Function, Symbol, Test, Value};
use acec_english::{Habits, Kind, Lexicon, Voice};
use acec_lower::logic::{
    Arg, Aside, Atom, Bound, Form, Internal, Part, Phrase, Predicate, Substitution, Word,
};
use acec_lower::{Asked, Maker, Units, Wording};

use super::{Question, Theory};
use crate::answers::{self, Row};

const SIZES: [Internal; 3] = [Internal::Size, Internal::Amount, Internal::AmountOver];

pub(super) struct Words<'a> {
    pub theory: &'a Theory,
    pub database: &'a Database,
    lexicon: Cow<'a, Lexicon>,
    /// For the quantities that belong to no attribute with a unit of its own.
    units: Cow<'a, Units>,
    /// The units of each thing that the question asks for.
    columns: Vec<Units>,
    question: Option<Arc<Discourse>>,
    /// How the policy and the question are written.
    habits: Rc<OnceCell<Habits>>,
    /// The facts from which a comparison has its values.
    pub context: Vec<Atom>,
}

impl Theory {
    pub(super) fn words<'a>(&'a self, database: &'a Database) -> Words<'a> {
        let units = Cow::Borrowed(&self.linked().background.survey.units);
        Words {
            theory: self,
            database,
            lexicon: Cow::Borrowed(&self.lexicon),
            units,
            columns: Vec::new(),
            question: None,
            habits: Rc::default(),
            context: Vec::new(),
        }
    }

    fn relation(&self, internal: Internal) -> Option<&Symbol> {
        self.linked()
            .names
            .find(&Predicate::plain(Word::Internal(internal)))
    }

    /// The relations that wording reads: the sizes of groups, and what that-clauses say.
    pub(super) fn wording_relations(&self) -> Vec<Symbol> {
        let sizes = SIZES.into_iter().filter_map(|it| self.relation(it));
        sizes
            .chain(self.clause_relations().map(|it| it.0))
            .cloned()
            .collect()
    }

    fn clause_relations(&self) -> impl Iterator<Item = (&Symbol, &Arc<Predicate>)> {
        let supplied = self.linked().background.survey.supplied.iter();
        supplied
            .filter(|it| it.in_clause)
            .filter_map(|it| Some((self.linked().names.find(it)?, it)))
    }
}

impl Words<'_> {
    /// Adds the words and units that only a question has.
    pub fn with(mut self, question: Option<&Question>) -> Self {
        let Some(question) = question else {
            return self;
        };
        self.question = Some(Arc::clone(&question.context.discourse));
        for entry in &*question.context.entries {
            if !self.lexicon.by_form(&entry.form).contains(entry) {
                self.lexicon.to_mut().add(entry.clone());
            }
        }
        if question.units != Units::default() {
            let units = self.units.into_owned().or(&question.units);
            self.units = Cow::Owned(units.with_pins_of(&question.units));
        }
        if let Some(own) = &self.theory.linked().background.own_units {
            let column = |it: &Asked| own.of_term(&it.answer, &question.logic.phrase);
            let columns = question.logic.asked.iter().map(column);
            self.columns = columns.map(|it| it.or_usual(&self.units)).collect();
        }
        self
    }

    /// The same words, for comparisons of values that these facts give.
    pub fn among(&self, context: Vec<Atom>) -> Words<'_> {
        Words {
            lexicon: Cow::Borrowed(&self.lexicon),
            units: Cow::Borrowed(&self.units),
            columns: Vec::new(),
            question: self.question.clone(),
            habits: Rc::clone(&self.habits),
            context,
            ..*self
        }
    }

    pub fn habits(&self) -> &Habits {
        self.habits.get_or_init(|| {
            let mut habits = self.theory.habits();
            (self.question.iter()).for_each(|it| habits.extend(&Habits::of(it)));
            habits
        })
    }

    fn voice(&self) -> Voice<'_> {
        Voice {
            lexicon: &self.lexicon,
            habits: self.habits(),
        }
    }

    /// A named value as a policy's owner writes it. `None` if there is no policy.
    pub fn spoken(&self, value: &Value) -> Option<String> {
        let is_one = self.theory.is_policy()
            && Test::Named.holds(value)
            && !matches!(value, Value::Group(_));
        let units = self.columns.first().unwrap_or(&self.units);
        is_one.then(|| {
            self.voice()
                .value(&self.wording(units, |it| it.term(value)))
        })
    }

    /// "The lesser of 5% of $850 and $50 is $42.50."
    pub fn extreme(&self, sides: &[Phrase], values: &Substitution) -> Option<String> {
        let ([left, right], word, result) = super::own_words::extreme(sides)?;
        let all = Arg::Apply(Function::List, vec![left.clone(), right.clone()]);
        let part = filled(
            &Form::equal(all, result.clone()).at(Default::default()),
            values,
        );
        let phrase = self.as_owner_would_say(&part.into());
        let drs = self.wording(&self.units_of(&phrase), |it| it.drs(&phrase));
        let [
            Condition::Atom(
                acec_drs::Atom::Formula {
                    left: Term::List(both),
                    right,
                    ..
                },
                _,
            ),
        ] = &drs.conditions[..]
        else {
            return None;
        };
        let [a, b, result] = [&both[0], &both[1], right].map(|it| self.voice().value(it));
        Some(format!("The {word} of {a} and {b} is {result}."))
    }

    /// Keeps each quantity of the sentence at `site` in the unit in which it is written there.
    pub fn with_units_of(mut self, site: acec_lower::Site) -> Self {
        if let Some(unit) = self.theory.unit(crate::blocks::PartId(site.block)) {
            let written = unit.units_of_sentence(site.place.sentence);
            self.units = Cow::Owned(self.units.into_owned().with_pins_of(&written));
        }
        self
    }

    /// The units in which the quantities of a phrase print.
    fn units_of(&self, phrase: &Phrase) -> Cow<'_, Units> {
        let Some(own) = &self.theory.linked().background.own_units else {
            return Cow::Borrowed(&self.units);
        };
        let mut pending = Vec::new();
        phrase.visit(&mut |part| pending.extend(part.contents().0));
        let mut values = Vec::new();
        while let Some(arg) = pending.pop() {
            match arg {
                Arg::Apply(_, arguments) => pending.extend(arguments),
                Arg::Var(_) | Arg::Value(_) => values.extend(arg.as_value()),
            }
        }
        let unowned = self.units.fitting(&values);
        let units = own.of_phrase(phrase).or(&unowned).or_usual(&self.units);
        Cow::Owned(units.with_pins_of(&self.units))
    }

    fn wording<T>(&self, units: &Units, work: impl FnOnce(&Wording) -> T) -> T {
        let is_mass = |noun: &str| {
            let has = |kinds: &[Kind]| {
                self.lexicon
                    .by_lemma(noun)
                    .iter()
                    .any(|it| kinds.contains(&it.kind))
            };
            has(&[Kind::NounMass]) && !has(&[Kind::NounSingular, Kind::NounPlural])
        };
        work(&Wording {
            units,
            is_mass: &is_mass,
            size: &|it| self.size(it),
        })
    }

    /// The stated size of an unnamed group or portion.
    pub fn size(&self, thing: &Value) -> Option<Bound> {
        SIZES.into_iter().find_map(|relation| {
            let exceeded = relation == Internal::AmountOver;
            let name = self.theory.relation(relation)?;
            let least = self
                .database
                .matching(name, &[Some(thing.clone()), None])
                .max()?
                .pop()?;
            let is_open = matches!(thing, Value::Unnamed { maker, .. }
                if self.theory.units().any(|it| it.open_groups.contains(maker)));
            Some(Bound {
                exceeded,
                is_open: Aside(is_open),
                ..Bound::of(least)
            })
        })
    }

    pub fn sentence(&self, phrase: &Phrase) -> String {
        self.said(phrase, acec_english::verbalise)
    }

    /// "It is false that …"
    pub fn denial(&self, phrase: &Phrase) -> String {
        self.said(
            &Form::not(phrase.clone()).at(phrase.place()).into(),
            acec_english::verbalise_denial,
        )
    }

    fn said(
        &self,
        phrase: &Phrase,
        say: fn(&Drs, &Lexicon, acec_english::Options) -> Option<String>,
    ) -> String {
        let mut phrase = self.with_clause_contents(phrase);
        if phrase.has(|it| it.is_same_sort() || it.is_not_zero()) {
            drop_zero_tests(phrase.to_mut());
        }
        if self.theory.is_policy() {
            let phrase = self.as_owner_would_say(&phrase);
            return self
                .voice()
                .say(&self.wording(&self.units_of(&phrase), |it| it.drs(&phrase)));
        }
        let drs = self.wording(&self.units_of(&phrase), |it| it.drs(&phrase));
        // Values from tables and defaults may need an extension to be said at all.
        let options = acec_english::Options {
            strict: false,
            ..self.theory.options.english
        };
        let said = say(&drs, &self.lexicon, self.theory.options.english)
            .or_else(|| say(&drs, &self.lexicon, options));
        said.map_or_else(|| drs.to_string(), |it| it.trim_end().replace('\n', " "))
    }

    /// Adds what each stored that-clause says, unless the phrase says something of it already.
    fn with_clause_contents<'p>(&self, phrase: &'p Phrase) -> Cow<'p, Phrase> {
        let mut phrase = Cow::Borrowed(phrase);
        let mut next = 0;
        while let Some(part) = phrase.parts.get(next) {
            next += 1;
            let is_bare = |arg: &&Arg| phrase.atoms().all(|it| it.clause() != Some(arg));
            let is_imagined = |it: &&Value| Maker::of(it).is_some_and(|it| it.is_imagined);
            let args = part.contents().0.into_iter();
            let clauses = args
                .filter(is_bare)
                .filter_map(Arg::as_value)
                .filter(is_imagined);
            let contents = Vec::from_iter(clauses.flat_map(|it| self.contents(it)));
            for atom in contents {
                phrase
                    .to_mut()
                    .parts
                    .push(Form::Atom(atom).at(Default::default()));
            }
        }
        phrase
    }

    fn contents(&self, clause: &Value) -> Vec<Atom> {
        let mut atoms = Vec::new();
        for (relation, predicate) in self.theory.clause_relations() {
            let mut pattern = vec![None; predicate.arity() - 1];
            pattern.push(Some(clause.clone()));
            let atom = |row: Vec<Value>| {
                Atom::new(predicate.clone(), row.into_iter().map(Arg::Value).collect())
            };
            atoms.extend(self.database.matching(relation, &pattern).map(atom));
        }
        atoms
    }

    /// A phrase as a message cites it.
    pub fn quoted(&self, phrase: &Phrase) -> String {
        format!("`{}`", self.sentence(phrase).trim_end_matches('.'))
    }

    /// A part with its values filled in. A calculation keeps its steps.
    pub fn worked(&self, part: &Part, values: &Substitution) -> String {
        if matches!(part.form, Form::Default(_)) {
            return "Nothing denies it.".into();
        }
        if matches!(&part.form, Form::Unprovable(rival) if rival.has(Form::is_same_sort)) {
            return "Nothing gives another amount.".into();
        }
        let part = filled(part, values);
        if let Some(said) = self.step_in_time(&part) {
            return said;
        }
        // `=<` and `\=` are spellings that only ACE has.
        match part.form {
            Form::Compare(_, Comparison::AtMost | Comparison::NotEqual, _) => {
                self.without_signs(part)
            }
            _ => self.sentence(&part.into()),
        }
    }

    /// A part as [`worked`](Self::worked) gives it, but with any comparison in words.
    pub fn worked_in_words(&self, part: &Part, values: &Substitution) -> String {
        self.without_signs(filled(part, values))
    }

    /// "12 is at least 18" for `12 >= 18`.
    fn without_signs(&self, part: Part) -> String {
        let said = self.sentence(&part.clone().into());
        let (Form::Compare(left, comparison, _), false) = (&part.form, self.theory.is_policy())
        else {
            return said;
        };
        let (sign, words) = match comparison {
            Comparison::Equal | Comparison::Passes(_) | Comparison::Fails(_) => return said,
            Comparison::NotEqual => ("\\=", "is not"),
            Comparison::Less => ("<", "is less than"),
            Comparison::AtMost => ("=<", "is at most"),
            Comparison::Greater => (">", "is more than"),
            Comparison::AtLeast => (">=", "is at least"),
        };
        // A string on the left may hold the sign too, so the left side is worded alone to find its end.
        let against_zero = Form::Compare(left.clone(), *comparison, Arg::Value(0.into()));
        let against_zero = self.sentence(&against_zero.at(part.place()).into());
        let sides = (against_zero.strip_suffix(&format!(" {sign} 0.")))
            .and_then(|left| Some((left, said.strip_prefix(&format!("{left} {sign} "))?)));
        sides.map_or(said.clone(), |(left, right)| {
            format!("{left} {words} {right}")
        })
    }

    /// A row of an answer. `None` stands for a thing of which nothing is known.
    pub fn row(&self, values: impl IntoIterator<Item = Option<Value>>) -> Row {
        let cell = |(column, value): (usize, Option<Value>)| {
            let units = self.units_of_column(column);
            match value {
                Some(value) => (
                    self.value_in(&value, units),
                    answers::Value::of(&value, units),
                ),
                None => (None, answers::Value::Unnamed),
            }
        };
        values.into_iter().enumerate().map(cell).unzip()
    }

    pub fn units_of_column(&self, column: usize) -> &Units {
        self.columns.get(column).unwrap_or(&self.units)
    }

    /// A value as a table of answers shows it. `None` for an unnamed thing.
    pub fn value(&self, value: &Value) -> Option<String> {
        self.value_in(value, &self.units)
    }

    pub fn value_in(&self, value: &Value, units: &Units) -> Option<String> {
        match value {
            _ if !Test::Named.holds(value) => None,
            Value::Symbol(name) => Some(name.to_string()),
            Value::Group(members) => {
                Some(Vec::from_iter(members.iter().filter_map(|it| self.value(it))).join(" and "))
            }
            _ => Some(self.spelling(&self.wording(units, |it| it.term(value)))),
        }
    }

    fn spelling(&self, term: &Term) -> String {
        let listed =
            |terms: &[Term]| Vec::from_iter(terms.iter().map(|it| self.spelling(it))).join(", ");
        match term {
            Term::Named(text) | Term::Date(text) => text.to_string(),
            Term::Number(number, None) => number.as_str().to_owned(),
            Term::Number(seconds, Some(unit)) if &**unit == acec_stdlib::units::CLOCK => {
                acec_english::time_of_day(seconds)
                    .unwrap_or_else(|| format!("{} s", seconds.as_str()))
            }
            Term::Number(seconds, Some(unit))
                if &**unit == acec_engine::INSTANT
                    && let Some(instant) = acec_english::instant(seconds.as_str()) =>
            {
                instant
            }
            Term::Number(number, Some(unit)) => format!(
                "{} {}",
                number.as_str(),
                self.unit(unit, number.as_str() == "1")
            ),
            Term::String(text) => {
                format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
            }
            Term::List(members) => format!("[{}]", listed(members)),
            Term::Set(members) => format!("{{{}}}", listed(members)),
            Term::Expression(_, numerator, denominator) => format!(
                "{}/{}",
                self.spelling(numerator),
                self.spelling(denominator)
            ),
            Term::Referent(_) | Term::Today | Term::Now | Term::Cell(_) => "something".to_owned(),
        }
    }

    pub fn unit(&self, lemma: &str, is_one: bool) -> String {
        let kind = if is_one {
            Kind::UnitSingular
        } else {
            Kind::UnitPlural
        };
        let forms = Vec::from_iter(
            self.lexicon
                .by_lemma(lemma)
                .iter()
                .filter(|it| it.kind == kind)
                .map(|it| &*it.form),
        );
        let is_word = lemma.len() > 2
            && lemma != "min"
            && lemma != "sec"
            && acec_stdlib::units::find(lemma).is_some();
        match forms.iter().find(|it| **it == lemma).or(forms.first()) {
            Some(form) => (*form).to_owned(),
            None if is_word && !is_one && !lemma.ends_with('s') => {
                acec_stdlib::vocabulary::inflect(lemma, acec_stdlib::vocabulary::Inflection::Plural)
            }
            None => lemma.to_owned(),
        }
    }
}

/// Drops the tests that multiply by 0, which no author has written. "Has no balance" says by itself
/// that $0 is none.
fn drop_zero_tests(phrase: &mut Phrase) {
    if phrase.atoms().next().is_some() || phrase.has(|it| matches!(it, Form::Or(_))) {
        (phrase.parts).retain(|it| !it.form.is_same_sort() && !it.form.is_not_zero());
    }
    let inner = phrase.parts.iter_mut().flat_map(|it| it.contents_mut().1);
    inner.for_each(drop_zero_tests);
}

/// A part with its values filled in, and nothing calculated that the author wrote.
fn filled(part: &Part, values: &Substitution) -> Part {
    if part.form.is_not_zero() {
        return part.substituted(values);
    }
    let mut part = part.clone();
    fn fill(arg: &mut Arg, values: &Substitution) {
        match arg {
            Arg::Apply(_, arguments) => arguments.iter_mut().for_each(|it| fill(it, values)),
            _ => *arg = arg.substituted(values),
        }
    }
    match &mut part.form {
        Form::Compare(left, _, right) => [left, right].into_iter().for_each(|it| fill(it, values)),
        _ => part.substitute(values),
    }
    part
}
