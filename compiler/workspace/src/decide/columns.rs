//! From the words that name a kind and its columns to the questions that they stand for.

use acec_reasoner::Error;
use acec_reasoner::inspect::schema::{Relation, Role, Schema, WordClass};
use acec_stdlib::vocabulary::{Inflection, inflect};

/// The kind of the things that get a row.
pub(super) struct Subject<'a> {
    schema: &'a Schema,
    /// As the schema's `kinds` have it.
    kind: String,
    /// As a sentence has it.
    pub noun: String,
    /// "What is a claim?"
    pub question: String,
}

pub(super) struct Column {
    pub heading: String,
    pub question: String,
}

/// Something that can be asked of each thing.
struct Offer<'a> {
    relation: &'a Relation,
    /// Its wording, less the variables and the small words around them: `start date`, `may borrow`.
    name: String,
    /// The variable that stands for the thing.
    variable: &'a str,
    /// Whether the schema has seen things of the kind there.
    is_of_kind: bool,
}

impl<'a> Subject<'a> {
    pub fn find(schema: &'a Schema, each: &str) -> Result<Self, Error> {
        let nouns = schema.relations.iter();
        let nouns = nouns.filter(|it| it.class == WordClass::Noun && it.arguments.len() == 1);
        let is_meant = |it: &&Relation| {
            let noun = name(it);
            [inflect(&noun, Inflection::Plural), noun]
                .iter()
                .any(|it| folded(it) == folded(each))
        };
        let Some(relation) = nouns.clone().find(is_meant) else {
            let known = listed(nouns.map(name), "kinds");
            return Err(Error::usage(format!("there is no kind `{each}`; {known}")));
        };
        let noun = name(relation);
        let kind = schema
            .kinds
            .iter()
            .find(|it| folded(&it.name) == folded(&noun));
        Ok(Self {
            schema,
            kind: kind.map_or(&noun, |it| &it.name).clone(),
            question: format!("What{}?", &relation.wording[1..]),
            noun,
        })
    }

    pub fn columns(&self, wanted: &[String]) -> Result<Vec<Column>, Error> {
        let offers = self.offers();
        if !wanted.is_empty() {
            return wanted.iter().map(|it| self.column(it, &offers)).collect();
        }
        let mut columns = Vec::<Column>::new();
        for offer in offers.iter().filter(|it| it.is_of_kind) {
            let is_new =
                offer.name != self.noun && columns.iter().all(|it| it.heading != offer.name);
            if offer.relation.role == Role::Concluded && is_new {
                columns.push(Column {
                    heading: offer.name.clone(),
                    question: self.ask(offer, None),
                });
            }
        }
        match columns.is_empty() {
            true => Err(self.no_column("no rule concludes anything", &offers)),
            false => Ok(columns),
        }
    }

    fn column(&self, text: &str, offers: &[Offer]) -> Result<Column, Error> {
        let is_heading = |it: &(&str, &str)| {
            !it.0.ends_with([' ', '<', '>', '\\']) || !it.0.trim().contains(' ')
        };
        let (heading, words) = text
            .split_once('=')
            .filter(is_heading)
            .unwrap_or((text, text));
        let (heading, words) = (heading.trim().to_owned(), words.trim());
        if words.ends_with('?') {
            let question = words.to_owned();
            return Ok(Column { heading, question });
        }
        let bare = without_openers(words);
        let exact = offers.iter().find(|it| folded(&it.name) == folded(bare));
        // "May borrow books" is "may borrow" with its object.
        let with_object = || {
            let mut splits = bare.rmatch_indices(' ').map(|(at, _)| bare.split_at(at));
            splits.find_map(|(start, object)| {
                let takes_object =
                    |it: &&Offer| it.variable == "X" && it.relation.wording.ends_with(" Y");
                let mut offers = offers.iter().filter(takes_object);
                let offer = offers.find(|it| folded(&it.name) == folded(start))?;
                Some(self.ask(offer, Some(object.trim())))
            })
        };
        let question = exact.map(|it| self.ask(it, None)).or_else(with_object);
        let question =
            question.ok_or_else(|| self.no_column(&format!("nothing says `{words}`"), offers))?;
        Ok(Column { heading, question })
    }

    /// Those that are known to be said of the kind come first.
    fn offers(&self) -> Vec<Offer<'a>> {
        let mut offers = Vec::new();
        for relation in self
            .schema
            .relations
            .iter()
            .filter(|it| it.arguments.len() <= 2)
        {
            let owners = usize::from(relation.class == WordClass::Attribute);
            let owners = relation.arguments.iter().skip(owners);
            offers.extend(owners.map(|it| Offer {
                relation,
                name: name(relation),
                variable: &it.variable,
                is_of_kind: it.kinds.contains(&self.kind),
            }));
        }
        offers.sort_by_key(|it| !it.is_of_kind);
        offers
    }

    /// The offer's wording as a question. The other variable becomes `object`, or is asked for.
    fn ask(&self, offer: &Offer, object: Option<&str>) -> String {
        let which = format!("which {}", self.noun);
        if offer.relation.class == WordClass::Attribute
            && offer.relation.wording.starts_with("The ")
        {
            let owner = offer
                .relation
                .wording
                .rsplit_once(" Y ")
                .map_or("", |it| &it.0[4..]);
            return format!("What is the {owner} {which}?");
        }
        let word = |word| match word {
            _ if word == offer.variable => &which,
            "X" | "Y" => object.unwrap_or("what"),
            _ => word,
        };
        let words = Vec::from_iter(offer.relation.wording.split(' ').map(word)).join(" ");
        let mut letters = words.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        first.chain(letters).chain(['?']).collect()
    }

    fn no_column(&self, cause: &str, offers: &[Offer]) -> Error {
        let own = offers
            .iter()
            .filter(|it| it.is_of_kind && it.name != self.noun);
        let (noun, known) = (&self.noun, listed(own.map(|it| it.name.clone()), "columns"));
        Error::usage(format!(
            "{cause} of each {noun}; {known}, and a column can also be a question with `which {noun}`"
        ))
    }
}

fn name(relation: &Relation) -> String {
    let wording = &*relation.wording;
    let attribute = wording
        .strip_suffix(" of Y is X")
        .or(wording.strip_suffix(" of Y are X"));
    let words = attribute.unwrap_or(wording).split(' ');
    let words = Vec::from_iter(words.filter(|it| !matches!(*it, "X" | "Y"))).join(" ");
    without_openers(&words).to_owned()
}

fn without_openers(mut words: &str) -> &str {
    for opener in ["is ", "a ", "an ", "the ", "The "] {
        words = words.strip_prefix(opener).unwrap_or(words);
    }
    words
}

/// Case, spaces, hyphens and underscores do not matter, as in the columns of a template.
fn folded(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_'], "")
}

fn listed(names: impl Iterator<Item = String>, what: &str) -> String {
    let mut names = Vec::from_iter(names.map(|it| format!("`{it}`")));
    names.sort();
    names.dedup();
    match names.is_empty() {
        true => format!("no {what} are known"),
        false => format!("the {what} are {}", names.join(", ")),
    }
}
