//! A sentence for each column. Each is tried before it is proposed.

use acec_reasoner::data::Table;
use acec_reasoner::inspect::schema::WordClass;
use acec_reasoner::{Change, Class, KnowledgeBase};
use acec_stdlib::vocabulary::{self, Layer, VerbForm, is_preposition, look_up};

use super::columns::{Column, Holds, words_of};

/// The last words of a heading that show its column to name things.
const KEY_WORDS: [&str; 8] = ["id", "no", "nr", "number", "ref", "key", "code", "name"];
/// A noun has no digits.
const DIGITS: [&str; 10] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
];
const ANY_KIND: &str = "record";

pub(super) struct Wording<'a> {
    /// A policy with no sentences.
    knowledge: &'a KnowledgeBase,
    pub kind: String,
    /// What stands for a row's thing: `Claim-{{id}}`.
    thing: String,
    /// The position of the column that names the things.
    key: Option<usize>,
}

impl<'a> Wording<'a> {
    /// `stem` is the name of the table's file, less its extension.
    pub fn new(knowledge: &'a KnowledgeBase, stem: &str, columns: &[Column]) -> Self {
        let is_named_as_key =
            |it: &Column| it.words.last().is_some_and(|it| KEY_WORDS.contains(&&**it));
        // A later column such as `customer_id` names other things, even if no two rows share one.
        let is_key = |it: &&Column| {
            let is_own = it.position == 1 || it.words.len() == 1;
            let names =
                is_named_as_key(it) && is_own || it.position == 1 && it.holds == Holds::Names;
            it.is_key && names && !matches!(it.holds, Holds::YesOrNo | Holds::Lists | Holds::Prose)
        };
        let key = columns.iter().find(is_key);
        let of_key = key.map_or(&[][..], |it| {
            &it.words[..it.words.len() - usize::from(is_named_as_key(it))]
        });
        let mut wording = Self {
            knowledge,
            kind: ANY_KIND.to_owned(),
            thing: "{{this row}}".to_owned(),
            key: key.map(|it| it.position),
        };
        let mut kinds = of_key
            .last()
            .cloned()
            .into_iter()
            .chain(words_of(stem).into_iter().rev());
        let readable = |it: &String| {
            wording.reads(
                &format!("{{{{x}}}} is {}.", with_article(it)),
                &[WordClass::Noun],
            )
        };
        if let Some(kind) = kinds.find_map(|it| singular(&it).filter(readable)) {
            wording.kind = kind;
        }
        if let Some(Column { name, holds, .. }) = key {
            let (first, rest) = wording.kind.split_at(wording.kind.ceil_char_boundary(1));
            wording.thing = match holds {
                Holds::Names => format!("{{{{{name}}}}}"),
                Holds::WholeFloats => {
                    format!("{}{rest}-{{{{{name} as number}}}}", first.to_uppercase())
                }
                _ => format!("{}{rest}-{{{{{name}}}}}", first.to_uppercase()),
            };
        }
        wording
    }

    pub fn template(&self, columns: &[Column]) -> String {
        let mut lines = vec![format!("{} is {}.\n", self.thing, with_article(&self.kind))];
        let mut taken = Vec::new();
        for column in columns.iter().filter(|it| Some(it.position) != self.key) {
            let numbered = format!("column-{}", letters(column.position));
            let mut forms = forms(column);
            forms.retain(|it| !taken.contains(it));
            let is_readable = |it: &Form| {
                self.reads(
                    &it.sentence("{{x}}", "{{y}}", column.is_many()),
                    it.classes(),
                )
            };
            let form = forms
                .into_iter()
                .find(is_readable)
                .unwrap_or(Form::Attribute(numbered));
            lines.push(form.sentence(&self.thing, &value(column, &form), column.is_many()) + "\n");
            taken.push(form);
        }
        lines.concat()
    }

    /// Whether a template over `{{x}}` and `{{y}}` reads with no warning, and has a word of a wanted class.
    fn reads(&self, template: &str, wanted: &[WordClass]) -> bool {
        let read = || {
            let mut knowledge = self.knowledge.clone();
            let cell = if template.starts_with("If ") {
                "yes"
            } else {
                "Bob"
            };
            let table =
                Table::decode("row.csv", format!("x,y\nAnn,{cell}\n").into(), template).ok()?;
            let report = knowledge.change(Change::new().add_table(table)).ok()?;
            let is_plain = report
                .diagnostics()
                .iter()
                .all(|it| it.class() == Class::Note);
            let classes =
                Vec::from_iter(knowledge.schema().ok()?.relations.iter().map(|it| it.class));
            Some(is_plain && classes.iter().any(|it| wanted.contains(it)))
        };
        read() == Some(true)
    }
}

/// How a column's heading is worded.
#[derive(PartialEq)]
enum Form {
    /// "The start date of X is Y."
    Attribute(String),
    /// "If Y then X is urgent."
    Adjective(String),
    /// "If Y then X has a licence."
    Possession(String),
    /// "X is signed by Y."
    Passive(String),
}

impl Form {
    fn sentence(&self, thing: &str, value: &str, is_many: bool) -> String {
        match self {
            Self::Attribute(noun) if is_many => {
                format!("{value} is {} of {thing}.", with_article(noun))
            }
            Self::Attribute(noun) => format!("The {noun} of {thing} is {value}."),
            Self::Passive(words) => format!("{thing} is {words} {value}."),
            Self::Adjective(adjective) => format!("If {value} then {thing} is {adjective}."),
            Self::Possession(noun) => {
                format!("If {value} then {thing} has {}.", with_article(noun))
            }
        }
    }

    fn classes(&self) -> &'static [WordClass] {
        match self {
            Self::Attribute(_) | Self::Possession(_) => &[WordClass::Attribute],
            Self::Adjective(_) | Self::Passive(_) => &[WordClass::Adjective, WordClass::Verb],
        }
    }
}

impl Column {
    fn is_many(&self) -> bool {
        self.is_several || self.holds == Holds::Lists
    }
}

/// The best first.
fn forms(column: &Column) -> Vec<Form> {
    let (mut words, mut forms) = (column.words.clone(), Vec::new());
    match (
        column.holds,
        Vec::from_iter(words.iter().map(String::as_str)).as_slice(),
    ) {
        (_, []) => return forms,
        (Holds::YesOrNo, ["is", word]) => forms.push(Form::Adjective((*word).to_owned())),
        (Holds::YesOrNo, [word]) if is_adjective(word) => {
            forms.push(Form::Adjective((*word).to_owned()))
        }
        (Holds::YesOrNo, ["has", rest @ .., last]) => {
            let last = singular(last).unwrap_or_else(|| (*last).to_owned());
            forms.push(Form::Possession([rest, &[&last]].concat().join(" ")));
        }
        (_, [word, last]) if is_adjective(word) && is_preposition(last) => {
            forms.push(Form::Passive(words.join(" ")))
        }
        _ => {}
    }
    if let Some(last) = words.last_mut().filter(|_| column.is_many()) {
        *last = singular(last).unwrap_or_else(|| last.clone());
    }
    // A heading such as "rate per day" would bring words of grammar into the sentence.
    if !words.iter().any(|it| is_preposition(it) && it != "of") {
        forms.push(Form::Attribute(words.join(" ")));
    }
    forms.push(Form::Attribute(words.join("-")));
    forms.extend(
        words
            .last()
            .and_then(|it| singular(it))
            .map(|last| Form::Attribute([&words[..words.len() - 1], &[last]].concat().join("-"))),
    );
    let spelt = |it: char| {
        it.to_digit(10)
            .map_or(it.to_string(), |it| format!(" {} ", DIGITS[it as usize]))
    };
    let spelt = String::from_iter(words.join(" ").chars().map(spelt));
    let spelt = Vec::from_iter(spelt.split_whitespace()).join("-");
    forms.extend([spelt.clone(), spelt + "-value"].map(Form::Attribute));
    forms
}

fn value(column: &Column, form: &Form) -> String {
    let name = &column.name;
    match (column.holds, &column.unit) {
        (Holds::YesOrNo, _) if matches!(form, Form::Attribute(_)) => {
            format!("{{{{{name} as yes/no}}}}")
        }
        (_, Some(unit)) => format!("{{{{{name}}}}} {unit}"),
        (Holds::Percentages, _) => format!("{{{{{name} as percentage}}}}"),
        (Holds::Codes, _) => format!("{{{{{name} as id}}}}"),
        (Holds::Lists, _) => format!("{{{{{name} as list split at ;|}}}}"),
        (Holds::Prose, _) => format!("\"{{{{{name}}}}}\""),
        (
            Holds::Values | Holds::Names | Holds::Integers | Holds::WholeFloats | Holds::YesOrNo,
            _,
        ) => {
            format!("{{{{{name}}}}}")
        }
    }
}

/// `None` if the word is no noun.
fn singular(word: &str) -> Option<String> {
    let mut nouns = look_up(word, Layer::WordNet);
    nouns.retain(|it| matches!(it.class, vocabulary::Class::Noun(..)) && !it.is_rare);
    nouns.into_iter().map(|it| it.lemma).min_by_key(String::len)
}

fn is_adjective(word: &str) -> bool {
    use vocabulary::Class::{Adjective, Verb};
    let readings = look_up(word, Layer::WordNet);
    readings
        .iter()
        .any(|it| matches!(it.class, Adjective(_) | Verb(VerbForm::Participle, _)) && !it.is_rare)
}

/// As a spreadsheet names its columns: `a` for 1, and `aa` for 27.
fn letters(position: usize) -> String {
    position.checked_sub(1).map_or(String::new(), |it| {
        format!("{}{}", letters(it / 26), char::from(b'a' + (it % 26) as u8))
    })
}

fn with_article(noun: &str) -> String {
    let has_vowel = noun.starts_with(['a', 'e', 'i', 'o'])
        || noun.starts_with('u') && !noun.starts_with("us") && !noun.starts_with("uni");
    format!("{} {noun}", if has_vowel { "an" } else { "a" })
}
