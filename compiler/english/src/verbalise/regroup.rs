//! Builds the layout of a DRS.

use acec_drs::{Atom, Condition, Drs, Property, QueryWord, Referent, Term, with_stack};
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{
    Complement, Content, Head, Item, ItemId, Layout, Modifiers, Scope, ScopeId, Spine, Thing, Verb,
};

impl<'a> Layout<'a> {
    pub fn of(drs: &'a Drs) -> Self {
        let mut builder = Builder::default();
        drs.visit(&mut |condition| builder.note(condition));
        builder.scope(&drs.conditions, None, None, false);
        let mut layout = builder.layout;
        for (item, referent) in builder.mentions {
            layout.connect(item, referent);
        }
        for item in 0..layout.items.len() {
            layout.attach(item);
        }
        layout
            .things
            .values_mut()
            .for_each(|thing| thing.users.sort_unstable());
        layout
    }

    /// The items from a thing's scope down to `item`.
    fn spine_to(&self, item: ItemId, thing: Referent) -> Option<Spine> {
        let home = self.things.get(&thing)?.scope;
        let (mut operators, mut scope) = (Vec::new(), self.items[item].scope);
        while scope != home {
            let holder = self.scopes[scope].holder?;
            operators.push(holder);
            scope = self.items[holder].scope;
        }
        operators.reverse();
        Some(Spine {
            operators,
            core: item,
        })
    }

    fn connect(&mut self, item: ItemId, referent: Referent) {
        if let Some(user) = self.spine_to(item, referent).map(|spine| spine.top())
            && !self.items[user].mentions.contains(&referent)
            && let Some(thing) = self.things.get_mut(&referent)
        {
            self.items[user].mentions.push(referent);
            thing.users.push(user);
        }
    }

    fn attach(&mut self, item: ItemId) {
        if let Content::Link {
            head: &Term::Referent(head),
            is_owner,
            ..
        } = self.items[item].content
            && let Some(spine) = self.spine_to(item, head)
            && let Some(thing) = self.things.get_mut(&head)
        {
            self.items[spine.top()].is_attached = true;
            match (is_owner, thing.head) {
                (true, _) => thing.possessor = thing.owner.replace(spine),
                (false, Head::Coordination) => thing.members.push(spine),
                (false, _) => {}
            }
        }
    }
}

/// The conditions of one scope that belong to another of its conditions.
#[derive(Default)]
struct Dependents<'a> {
    modifiers: FxHashMap<Referent, Modifiers<'a>>,
    properties: FxHashMap<Referent, Vec<&'a Property>>,
    queries: FxHashMap<Referent, QueryWord>,
    clauses: FxHashMap<Referent, &'a Drs>,
}

#[derive(Default)]
struct Builder<'a> {
    layout: Layout<'a>,
    /// The referents that a noun, a wh-word or a total brings in.
    described: FxHashSet<Referent>,
    nouns: FxHashSet<Referent>,
    mentions: Vec<(ItemId, Referent)>,
}

impl<'a> Builder<'a> {
    fn note(&mut self, condition: &'a Condition) {
        match condition {
            Condition::Atom(Atom::Object(object), _) => {
                self.nouns.insert(object.referent);
                self.described.insert(object.referent);
            }
            Condition::Atom(Atom::Query { referent, .. }, _) => {
                self.described.insert(*referent);
            }
            Condition::Total(total) => {
                self.described.insert(total.result);
            }
            _ => {}
        }
    }

    fn scope(
        &mut self,
        conditions: &'a [Condition],
        holder: Option<ItemId>,
        sees: Option<ScopeId>,
        is_list: bool,
    ) -> ScopeId {
        let scope = self.layout.scopes.len();
        let sees = sees.map(|it| self.layout.scopes[it].in_box);
        self.layout.scopes.push(Scope {
            items: Vec::new(),
            span: self.layout.items.len()..0,
            holder,
            in_box: sees.filter(|_| is_list).unwrap_or(scope),
            sees,
            things: Vec::new(),
        });
        let mut dependents = Dependents::default();
        // The order of conditions means nothing, so they are said in the author's.
        let mut heads = Vec::from_iter(conditions);
        heads.sort_by_cached_key(|condition| condition.first_place());
        heads.retain(|condition| !self.file(condition, &mut dependents));
        for condition in heads {
            let sentence = condition.first_place().unwrap_or_default().sentence;
            let item = self.new_item(scope, sentence);
            let content = with_stack(|| self.content(condition, item, &mut dependents));
            self.layout.items[item].content = content;
        }
        // An adjective with no noun or copula is said of its subject, though ACE would add a copula.
        for condition in conditions {
            if let Condition::Atom(atom @ Atom::Property(property), place) = condition
                && (property.subject.as_referent())
                    .is_none_or(|it| dependents.properties.contains_key(&it))
            {
                let item = self.new_item(scope, place.sentence);
                self.mention(item, atom.terms());
                self.layout.items[item].content = Content::Verb(Verb {
                    lemma: "be",
                    subject: &property.subject,
                    complement: Complement::Adjectives(vec![property]),
                    modifiers: Modifiers::default(),
                });
            }
        }
        if dependents.modifiers.len() + dependents.queries.len() + dependents.clauses.len() > 0 {
            self.new_item(scope, 0);
        }
        self.layout.scopes[scope].span.end = self.layout.items.len();
        scope
    }

    /// Files a condition under the one that it belongs to, if there is such a one.
    fn file(&self, condition: &'a Condition, dependents: &mut Dependents<'a>) -> bool {
        let mut modifiers = |event: &Referent, add: &dyn Fn(&mut Modifiers<'a>)| {
            add(dependents.modifiers.entry(*event).or_default());
            true
        };
        match condition {
            Condition::Clause(label, inner) => dependents.clauses.insert(*label, inner).is_none(),
            Condition::Atom(
                Atom::Adverb {
                    event,
                    adverb,
                    degree,
                },
                _,
            ) => modifiers(event, &|it| it.adverbs.push((adverb, *degree))),
            Condition::Atom(
                Atom::Preposition {
                    event,
                    preposition,
                    object,
                },
                _,
            ) => modifiers(event, &|it| it.phrases.push((preposition, object))),
            Condition::Atom(Atom::Query { referent, word }, _) => match word {
                QueryWord::Where | QueryWord::When | QueryWord::How => {
                    modifiers(referent, &|it| it.queries.push(*word))
                }
                _ => {
                    self.nouns.contains(referent)
                        && dependents.queries.insert(*referent, *word).is_none()
                }
            },
            Condition::Atom(Atom::Property(property), _) => {
                if let Term::Referent(subject) = property.subject {
                    dependents
                        .properties
                        .entry(subject)
                        .or_default()
                        .push(property);
                }
                true
            }
            _ => false,
        }
    }

    fn new_item(&mut self, scope: ScopeId, sentence: u32) -> ItemId {
        let item = self.layout.items.len();
        self.layout.scopes[scope].items.push(item);
        self.layout.items.push(Item {
            content: Content::Stray,
            scope,
            sentence,
            mentions: Vec::new(),
            is_attached: false,
        });
        item
    }

    fn inner(&mut self, drs: &'a Drs, holder: ItemId) -> ScopeId {
        let outer = self.layout.items[holder].scope;
        self.scope(&drs.conditions, Some(holder), Some(outer), false)
    }

    fn pair(&mut self, first: &'a Drs, second: &'a Drs, holder: ItemId) -> (ScopeId, ScopeId) {
        let first = self.inner(first, holder);
        (
            first,
            self.scope(&second.conditions, Some(holder), Some(first), false),
        )
    }

    fn content(
        &mut self,
        condition: &'a Condition,
        item: ItemId,
        dependents: &mut Dependents<'a>,
    ) -> Content<'a> {
        match condition {
            Condition::Atom(atom, _) => self.atom(atom, item, dependents),
            Condition::Not(inner) => Content::Not(self.inner(inner, item)),
            Condition::NotProvable(inner) => Content::NotProvable(self.inner(inner, item)),
            Condition::Modal(modal, inner) => Content::Modal(*modal, self.inner(inner, item)),
            Condition::Question(inner) => Content::Question(self.inner(inner, item)),
            Condition::Command(inner) => Content::Command(self.inner(inner, item)),
            Condition::Default(inner) => Content::Default(self.inner(inner, item)),
            Condition::Implies {
                antecedent,
                consequent,
            } => {
                let (antecedent, consequent) = self.pair(antecedent, consequent, item);
                Content::Implies(antecedent, consequent)
            }
            Condition::Or(left, right) => {
                let (left, right) = self.pair(left, right, item);
                Content::Or(left, right)
            }
            Condition::List(conditions) => {
                let outer = self.layout.items[item].scope;
                Content::List(self.scope(conditions, Some(item), Some(outer), true))
            }
            Condition::Total(total) => {
                let over = self.inner(&total.over, item);
                let head = Head::Total {
                    kind: total.kind,
                    of: total.of,
                    over,
                };
                self.thing(total.result, head, item, Vec::new())
            }
            Condition::Clause(..) => Content::Stray,
        }
    }

    fn atom(
        &mut self,
        atom: &'a Atom,
        item: ItemId,
        dependents: &mut Dependents<'a>,
    ) -> Content<'a> {
        self.mention(item, atom.terms());
        match atom {
            Atom::Object(object) if object.is_coordination() => {
                self.thing(object.referent, Head::Coordination, item, Vec::new())
            }
            Atom::Object(object) => {
                let referent = object.referent;
                let fits_before_noun = |all: &Vec<&Property>| {
                    !object.is_indefinite_pronoun() && all.iter().all(|it| it.complement.is_none())
                };
                let adjectives = (dependents
                    .properties
                    .get(&referent)
                    .is_some_and(fits_before_noun))
                .then(|| dependents.properties.remove(&referent));
                let head = Head::Noun(object, dependents.queries.remove(&referent));
                self.thing(
                    referent,
                    head,
                    item,
                    adjectives.flatten().unwrap_or_default(),
                )
            }
            Atom::Query { referent, word } => {
                self.thing(*referent, Head::Wh(*word), item, Vec::new())
            }
            Atom::HasPart {
                group,
                member: Term::Referent(member),
            } if self.described.insert(*member) => {
                self.thing(*member, Head::MemberOf(group), item, Vec::new())
            }
            Atom::HasPart { group, member } => Content::Link {
                head: group,
                other: member,
                is_owner: false,
            },
            Atom::Of { owned, owner } => Content::Link {
                head: owned,
                other: owner,
                is_owner: true,
            },
            Atom::Formula {
                left,
                comparison,
                right,
            } => Content::Verb(Verb {
                lemma: "be",
                subject: left,
                complement: Complement::Comparison(*comparison, right),
                modifiers: Modifiers::default(),
            }),
            Atom::Predicate {
                event,
                verb,
                arguments,
            } => {
                let Some((subject, objects)) = arguments.split_first() else {
                    return Content::Stray;
                };
                let modifiers = dependents.modifiers.remove(event).unwrap_or_default();
                self.mention(item, modifiers.phrases.iter().map(|(_, object)| *object));
                let complement = self.complement(verb, objects, item, dependents);
                Content::Verb(Verb {
                    lemma: verb,
                    subject,
                    complement,
                    modifiers,
                })
            }
            Atom::Property(_) | Atom::Adverb { .. } | Atom::Preposition { .. } => Content::Stray,
        }
    }

    fn complement(
        &mut self,
        verb: &str,
        objects: &'a [Term],
        item: ItemId,
        dependents: &mut Dependents<'a>,
    ) -> Complement<'a> {
        if let [Term::Referent(object)] = objects
            && !self.described.contains(object)
        {
            if let Some(clause) = dependents.clauses.remove(object) {
                return Complement::Clause(self.inner(clause, item));
            }
            if verb == "be"
                && let Some(adjectives) = dependents.properties.remove(object)
            {
                for adjective in &adjectives {
                    let compared = adjective.compared.iter().map(|(_, other)| other);
                    self.mention(item, adjective.complement.iter().chain(compared));
                }
                return Complement::Adjectives(adjectives);
            }
        }
        Complement::Objects(objects)
    }

    fn thing(
        &mut self,
        referent: Referent,
        head: Head<'a>,
        item: ItemId,
        adjectives: Vec<&'a Property>,
    ) -> Content<'a> {
        let layout = &mut self.layout;
        if layout.things.contains_key(&referent) {
            return Content::Stray;
        }
        let scope = layout.items[item].scope;
        let in_box = layout.scopes[scope].in_box;
        layout.scopes[in_box].things.push(referent);
        if let Head::Noun(object, _) = head {
            (layout.namesakes.entry((in_box, &object.noun)).or_default()).push(referent);
        }
        let thing = Thing {
            term: Term::Referent(referent),
            item,
            scope,
            head,
            adjectives,
            owner: None,
            possessor: None,
            members: Vec::new(),
            users: Vec::new(),
        };
        layout.things.insert(referent, thing);
        Content::Thing(referent)
    }

    fn mention(&mut self, item: ItemId, terms: impl IntoIterator<Item = &'a Term>) {
        for term in terms {
            term.visit(&mut |part| match part {
                Term::Referent(referent) => self.mentions.push((item, *referent)),
                Term::Named(name) => self.layout.names.extend([&**name]),
                _ => {}
            });
        }
    }
}
