//! Visits the nodes of a syntax tree.

use super::*;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Node<'t> {
    Sentence(&'t Sentence),
    NounPhrase(&'t NounPhrase),
    Relative(&'t Relative),
    VerbPhrase(&'t VerbPhrase),
    Modifier(&'t Modifier),
    Value(&'t Value),
    Word(&'t Word),
}

impl Parse {
    /// Every node, each before its children.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        let mut pending = Pending(Vec::with_capacity(16));
        match &self.utterance {
            Utterance::Statement {
                body, exception, ..
            } => {
                pending.series(body, Node::Sentence);
                exception
                    .iter()
                    .for_each(|exception| pending.series(exception, Node::Sentence));
            }
            Utterance::Question(question) => pending.0.push(Node::Sentence(question)),
            Utterance::Command {
                addressee,
                predicate,
            } => {
                pending
                    .0
                    .extend([Node::NounPhrase(addressee), Node::VerbPhrase(predicate)]);
            }
        }
        std::iter::from_fn(move || {
            let node = pending.0.pop()?;
            pending.children(node);
            Some(node)
        })
    }

    /// The content words, in the order of the text.
    pub(crate) fn words(&self) -> Vec<&Word> {
        let words = self.nodes().filter_map(|node| match node {
            Node::Word(word) => Some(word),
            _ => None,
        });
        let mut words: Vec<_> = words.collect();
        words.sort_unstable_by_key(|word| word.token);
        words
    }
}

struct Pending<'t>(Vec<Node<'t>>);

impl<'t> Pending<'t> {
    fn series<T>(&mut self, series: &'t Series<T>, node: fn(&'t T) -> Node<'t>) {
        self.0.extend(series.iter().map(|(_, item)| node(item)));
    }

    fn phrases(&mut self, phrases: impl IntoIterator<Item = &'t Rc<NounPhrase>>) {
        self.0
            .extend(phrases.into_iter().map(|phrase| Node::NounPhrase(phrase)));
    }

    fn values(&mut self, values: impl IntoIterator<Item = &'t Rc<Value>>) {
        self.0
            .extend(values.into_iter().map(|value| Node::Value(value)));
    }

    fn words(&mut self, words: impl IntoIterator<Item = &'t Word>) {
        self.0.extend(words.into_iter().map(Node::Word));
    }

    fn fronted(&mut self, fronted: &'t Option<Fronted>) {
        self.0.extend(fronted.iter().map(|fronted| match fronted {
            Fronted::Phrase(phrase) => Node::NounPhrase(phrase),
            Fronted::Modifier(modifier) => Node::Modifier(modifier),
        }));
    }

    fn children(&mut self, node: Node<'t>) {
        match node {
            Node::Sentence(sentence) => self.sentence(&sentence.form),
            Node::NounPhrase(phrase) => self.noun_phrase(&phrase.form),
            Node::Relative(relative) => {
                self.fronted(&relative.fronted);
                self.phrases([&relative.subject]);
                self.0.push(Node::VerbPhrase(&relative.predicate));
            }
            Node::VerbPhrase(phrase) => {
                self.0.extend(
                    phrase
                        .before
                        .iter()
                        .chain(&phrase.after)
                        .map(Node::Modifier),
                );
                self.core(&phrase.core);
            }
            Node::Modifier(Modifier::Adverbs(adverbs)) => {
                self.words(adverbs.iter().filter_map(|adverb| match adverb {
                    Adverb::Word(graded) => Some(&graded.word),
                    Adverb::Query(..) => None,
                }));
            }
            Node::Modifier(Modifier::Phrase(preposition, object)) => {
                self.words([preposition]);
                self.phrases([object]);
            }
            Node::Value(value) => self.value(value),
            Node::Modifier(Modifier::Gap) | Node::Word(_) => {}
        }
    }

    fn sentence(&mut self, form: &'t SentenceForm) {
        match form {
            SentenceForm::Simple {
                fronted,
                subject,
                predicates,
            } => {
                self.fronted(fronted);
                self.phrases([subject]);
                self.series(predicates, Node::VerbPhrase);
            }
            SentenceForm::Conditional {
                condition,
                conclusion,
            } => {
                self.series(condition, Node::Sentence);
                self.series(conclusion, Node::Sentence);
            }
            SentenceForm::Quantified { phrase, body, .. }
            | SentenceForm::ThereIs {
                phrase,
                such_that: body,
            } => {
                self.phrases([phrase]);
                self.series(body, Node::Sentence);
            }
            SentenceForm::Framed { body, .. } => self.series(body, Node::Sentence),
            SentenceForm::Formula { left, right, .. } => self.values([left, right]),
        }
    }

    fn noun_phrase(&mut self, form: &'t NounForm) {
        match form {
            NounForm::Common(determiner, nominal) => {
                if let Determiner::Count { unit, .. } = determiner {
                    self.words(unit);
                }
                self.nominal(nominal);
            }
            NounForm::Owned { owner, owned } => {
                self.phrases([owner]);
                self.nominal(owned);
            }
            NounForm::Name(name, relatives) => {
                self.words([name]);
                self.series(relatives, Node::Relative);
            }
            NounForm::Value(value) => self.values([value]),
            NounForm::Group(members) => self.phrases(members),
            NounForm::EachOf { group, .. } => self.phrases([group]),
            NounForm::Only { head, exception } => {
                self.head(head);
                self.phrases([exception]);
            }
            NounForm::Variable
            | NounForm::Pronoun(_)
            | NounForm::Query(_)
            | NounForm::RelativePronoun(_)
            | NounForm::Gap => {}
        }
    }

    fn nominal(&mut self, nominal: &'t Nominal) {
        self.words(nominal.adjectives.iter().map(|adjective| &adjective.word));
        self.head(&nominal.head);
        self.phrases(&nominal.of);
        self.series(&nominal.relatives, Node::Relative);
    }

    fn head(&mut self, head: &'t Head) {
        if let Head::Noun(noun) = head {
            self.words([noun]);
        }
    }

    fn core(&mut self, core: &'t Core) {
        match core {
            Core::Verb { verb, objects, .. } => {
                self.words([verb]);
                self.phrases(objects.iter().map(|(_, object)| object));
            }
            Core::Report(verb, sentences) => {
                self.words([verb]);
                self.series(sentences, Node::Sentence);
            }
            Core::Infinitive(verb, phrase) => {
                self.0.extend([Node::Word(verb), Node::VerbPhrase(phrase)])
            }
            Core::Bounds(_, bounds) => self.values(bounds.iter().map(|(_, bound)| bound)),
            Core::Copula(_, Complement::None) => {}
            Core::Copula(_, Complement::Phrase(phrase)) => self.phrases([phrase]),
            Core::Copula(_, Complement::Adjectives(adjectives)) => {
                self.words(adjectives.iter().map(|adjective| &adjective.word));
            }
            Core::Copula(
                _,
                Complement::Adjective {
                    adjective,
                    object,
                    standard,
                },
            ) => {
                self.words([&adjective.word]);
                self.phrases(
                    object
                        .iter()
                        .chain(standard.iter().map(|(_, standard)| standard)),
                );
            }
        }
    }

    fn value(&mut self, value: &'t Value) {
        match value {
            Value::Literal(_, unit) => self.words(unit),
            Value::Phrase(phrase) | Value::Total(_, phrase) => self.phrases([phrase]),
            Value::List(items) | Value::Set(items) => self.values(items),
            Value::Chain(first, rest) => {
                self.values(
                    [first]
                        .into_iter()
                        .chain(rest.iter().map(|(_, operand)| operand)),
                );
            }
            Value::Bracketed(inner) => self.values([inner]),
        }
    }
}
