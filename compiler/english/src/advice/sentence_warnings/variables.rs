//! Variables that were meant as names, and things that are split in two or made one.

use acec_drs::Symbol;
use acec_stdlib::messages;

use super::{Edit, SentenceCheck, token_at, tokens_of};
use crate::syntax::SentenceForm;
use crate::token::{Keyword as K, TokenKind};
use crate::translate::{Difference, Naming, Translation};
use crate::verbalise::article;

/// The signs beside which a variable plainly stands for a number.
const CALCULATING: [K; 10] = [
    K::Plus,
    K::Minus,
    K::Times,
    K::Slash,
    K::Caret,
    K::Equals,
    K::Below,
    K::Above,
    K::AtMost,
    K::AtLeast,
];

impl SentenceCheck<'_, '_> {
    pub(super) fn doubtful_variables(&mut self, translation: &Translation) {
        // That warning already names the variable that is at fault, and its likely partner.
        if self.has_found(messages::UNBOUND_VARIABLE) {
            return;
        }
        for naming in self.own(&translation.namings, |it| it.place) {
            match naming.earlier {
                None => self.variable_for_name(naming),
                Some(_) if naming.is_joined => {}
                Some(earlier) => self.variable_anew(token_at(naming.place), token_at(earlier)),
            }
        }
    }

    /// Warns of "Is C102 approved?" and of "whose consent is Y".
    fn variable_for_name(&mut self, naming: &Naming) {
        let at = token_at(naming.place);
        let tokens = &self.sentence.tokens;
        let name = &tokens[at].text;
        let is_customary = name.starts_with(['X', 'Y', 'Z']) && name.len() <= 2;
        let looks_like_id = name.len() > 2 && !name.starts_with('X');
        let is_doubtful = match naming.head.map(|head| &tokens[head]) {
            Some(head) if head.keyword.is_some_and(K::is_function_word) => false,
            Some(noun) => {
                // A story numbers its men M1 and M2, where a rule's "a quarter Q1" is one quarter.
                let letter = if naming.is_stated { &name[..1] } else { name };
                let is_initial = noun.text.to_uppercase().starts_with(letter);
                looks_like_id || (naming.is_single && !is_customary && !is_initial)
            }
            None if naming.is_stated && name.len() == 1 && is_customary => {
                naming.is_single && self.follows_copula(at)
            }
            None if naming.is_single => !self.is_placeholder(at),
            None => {
                (looks_like_id || (naming.is_stated && !is_customary)) && !self.is_calculated(name)
            }
        };
        if !is_doubtful {
            return;
        }
        let meaning = match (naming.head, naming.is_stated) {
            (Some(head), false) => format!("any {}", tokens[head].text),
            (Some(head), true) => format!("an unnamed {}", tokens[head].text),
            (None, false) => "anything".into(),
            (None, true) => "something unnamed".into(),
        };
        let once = if naming.is_single {
            " that is used only here"
        } else {
            ""
        };
        let message =
            format!("`{name}` is no name but a variable{once}, so it stands for {meaning}");
        let mut help = format!("the name is spelt `p:{name}`");
        let mut rewrites = Vec::new();
        if naming.head.is_none() {
            let edits = self
                .uses_of(name)
                .map(|it| (it..it + 1, format!("p:{name}")));
            rewrites.push(self.with_edits(edits.collect::<Vec<Edit>>()));
            if naming.is_single && !naming.is_stated && name.len() == 1 {
                help.push_str(", and `something` stands for anything");
                rewrites.push(self.with(at..at + 1, "something"));
            }
        } else {
            help.push_str(
                ", with no noun before it; a variable that is not needed can be left out",
            );
        }
        self.report(
            messages::VARIABLE_OR_NAME,
            at..at + 1,
            message,
            &help,
            rewrites,
        );
    }

    /// Whether a variable plainly fills a place that does not matter, as R does in "If R grants P
    /// then P is a permission": the whole condition is one verb between two variables.
    fn is_placeholder(&self, at: usize) -> bool {
        let Some(SentenceForm::Conditional { condition, .. }) =
            self.only_sentence().map(|it| &it.form)
        else {
            return false;
        };
        let (tokens, within) = (&self.sentence.tokens, tokens_of(condition));
        let words = &tokens[within.clone()];
        let variables = words.iter().filter(|it| it.kind == TokenKind::Variable);
        let is_joined = words.iter().any(|it| {
            matches!(
                it.keyword,
                Some(K::And | K::Or | K::That | K::Who | K::Which | K::Whose)
            )
        });
        // In "If X works in B", B may be a building.
        let is_customary = matches!(&*tokens[at].text, "X" | "Y" | "Z") && !self.follows_copula(at);
        within.contains(&at)
            && variables.count() == 2
            && !is_joined
            && (is_customary || at == within.start && tokens[at].text.len() == 1)
    }

    fn follows_copula(&self, at: usize) -> bool {
        matches!(self.keyword(at.saturating_sub(1)), Some(K::Is | K::Not))
    }

    fn uses_of<'a>(&'a self, name: &'a Symbol) -> impl Iterator<Item = usize> + 'a {
        let tokens = self.sentence.tokens.iter().enumerate();
        tokens
            .filter(move |(_, it)| it.kind == TokenKind::Variable && it.text == *name)
            .map(|(at, _)| at)
    }

    fn is_calculated(&self, name: &Symbol) -> bool {
        let neighbours = self
            .uses_of(name)
            .flat_map(|at| [at.saturating_sub(1), at + 1]);
        neighbours
            .filter_map(|at| self.keyword(at))
            .any(|it| CALCULATING.contains(&it))
    }

    /// Warns of the second F in "Every user can edit a folder F unless F is locked".
    fn variable_anew(&mut self, at: usize, earlier: usize) {
        let name = &self.sentence.tokens[at].text;
        let message = format!("this `{name}` is a new thing, and not the earlier `{name}`");
        let help = format!(
            "for one thing, introduce it first, as in `If there is something {name} and …`, and \
             then write `{name}` alone; for two things, use two variables"
        );
        self.report(
            messages::VARIABLE_ANEW,
            at..at + 1,
            message,
            &help,
            Vec::new(),
        );
        let label =
            "out of reach: it is inside an `or`, a negation, a modal, an `every` or a conclusion";
        self.label(earlier..earlier + 1, label);
    }

    /// Warns of each definite phrase that is taken for an earlier one from which it differs.
    pub(super) fn confusions(&mut self, translation: &Translation) {
        for confusion in self.own(&translation.confusions, |it| it.place) {
            let tokens = token_at(confusion.place)..confusion.end;
            let consequence = match &confusion.difference {
                Difference::Variables(a, b) => format!("so `{a}` and `{b}` are one thing"),
                Difference::Owner => "so the two have one owner".into(),
                Difference::Adjectives => "although it lacks that one's adjective".into(),
                Difference::Modifiers => "whatever else is said of each value".into(),
            };
            let message = format!(
                "`{}` means the earlier `{}`, {consequence}",
                self.text(tokens.clone()),
                self.locate(confusion.antecedent).text()
            );
            let help = match confusion.difference {
                Difference::Owner => {
                    "the same owner takes `the`, and another thing starts with `a`"
                }
                Difference::Adjectives => {
                    "the same thing repeats the adjective, and another starts with `a`"
                }
                Difference::Variables(..) | Difference::Modifiers => {
                    "another thing starts with `a`"
                }
            };
            let (the, next) = (tokens.start, &self.sentence.tokens[tokens.start + 1].text);
            let rewrite = self.with(the..the + 1, article(next));
            self.report(messages::MADE_ONE, tokens, message, help, vec![rewrite]);
            self.label_place(confusion.antecedent, "the earlier one");
        }
    }
}
