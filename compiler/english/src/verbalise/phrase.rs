//! Runs of words, and the rules for putting one after another.
//!
//! In ACE the innermost open phrase takes all that it can. So a phrase records what is still open
//! at its end, and a coordination is refused where an earlier part would swallow a later one.

use std::borrow::Cow;
use std::ops::Add;

use acec_drs::Referent;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Default)]
pub struct Phrase {
    pieces: Vec<Piece>,
    pub open: Open,
    /// The loosest connective, as an index into `CONNECTIVES` plus one; 0 if there is none.
    level: usize,
}

/// From tightest to loosest.
const CONNECTIVES: [&str; 4] = ["and", "or", ", and", ", or"];

/// Function words are borrowed. Only they take a capital at the start of a sentence.
type Text = Cow<'static, str>;

#[derive(Clone)]
enum Piece {
    Word(Text),
    /// The variable of a thing, if it turns out to need one.
    Label(Referent),
    /// Words such as "something" or "the clerk", which the thing's variable replaces if it has one.
    Unless(Referent, Text),
    /// A mention that needs the thing's variable.
    Variable(Referent),
    /// A connective whose coordination is not finished, and what is open before it.
    Joint(&'static str, Open),
    /// A gap, and the words that move from it to the front.
    Gap(Vec<Piece>),
}

/// The phrases that have not ended where a phrase ends.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Open {
    /// A then-part, which takes any sentence after "and".
    pub conditional: bool,
    /// A that-clause, which takes "and that" and further verb phrases.
    pub clause: bool,
    /// A relative clause or infinitive, which takes modifiers and "and that".
    pub relative: bool,
}

impl Open {
    pub fn any(self) -> bool {
        self != Self::default()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Connective {
    And,
    Or,
}

/// What a coordination joins.
#[derive(Clone, Copy)]
pub enum Conjuncts {
    Sentences,
    ThatClauses,
    VerbPhrases,
    Relatives,
}

impl From<Piece> for Phrase {
    fn from(piece: Piece) -> Self {
        Self {
            pieces: vec![piece],
            ..Self::default()
        }
    }
}

impl From<&'static str> for Phrase {
    fn from(words: &'static str) -> Self {
        Piece::Word(words.into()).into()
    }
}

impl From<String> for Phrase {
    fn from(words: String) -> Self {
        Piece::Word(words.into()).into()
    }
}

impl<T: Into<Phrase>> Add<T> for Phrase {
    type Output = Self;

    fn add(mut self, next: T) -> Self {
        let next = next.into();
        if !next.pieces.is_empty() {
            self.open = next.open;
        }
        self.pieces.extend(next.pieces);
        self
    }
}

impl Phrase {
    pub fn label(referent: Referent) -> Self {
        Piece::Label(referent).into()
    }

    pub fn unless_variable(referent: Referent, words: impl Into<Text>) -> Self {
        Piece::Unless(referent, words.into()).into()
    }

    pub fn variable(referent: Referent) -> Self {
        Piece::Variable(referent).into()
    }

    pub fn gap(moved: Self) -> Self {
        Piece::Gap(moved.pieces).into()
    }

    /// Takes out the first gap, and gives the words that moved from it.
    pub fn close_gap(&mut self) -> Option<Self> {
        let at = (self.pieces.iter()).position(|piece| matches!(piece, Piece::Gap(_)))?;
        let Piece::Gap(pieces) = self.pieces.remove(at) else {
            return None;
        };
        Some(Self {
            pieces,
            ..Self::default()
        })
    }

    pub fn has_gap(&self) -> bool {
        (self.pieces.iter()).any(|piece| matches!(piece, Piece::Gap(_)))
    }

    /// Takes out the first word, such as an auxiliary that a question moves.
    pub fn take_first(&mut self) -> Self {
        self.pieces.remove(0).into()
    }

    pub fn is_coordination(&self) -> bool {
        self.level > 0
    }

    /// Whether no connective is loose enough to join this phrase to another.
    pub fn is_loosest(&self) -> bool {
        self.level == CONNECTIVES.len()
    }

    /// The phrases with a word between each two.
    pub fn separated(parts: impl IntoIterator<Item = Self>, separator: &'static str) -> Self {
        (parts
            .into_iter()
            .reduce(|list, next| list + separator + next))
        .unwrap_or_default()
    }

    /// Starts a coordination, which `finish` must end. Its connective is looser than any inside it.
    pub fn coordinate(mut parts: Vec<Self>, connective: Connective) -> Option<Self> {
        if parts.len() <= 1 {
            return parts.pop();
        }
        let inner = parts.iter().map(|part| part.level).max()?;
        let index = (connective as usize..CONNECTIVES.len())
            .step_by(2)
            .find(|&it| it >= inner)?;
        let joint = |before: &Self| Piece::Joint(CONNECTIVES[index], before.open);
        let whole = parts.into_iter().reduce(|list, next| {
            let joint = joint(&list);
            list + joint + next
        })?;
        Some(Self {
            level: index + 1,
            ..whole
        })
    }

    /// Whether each part of the coordination ends before its connective.
    pub fn can_finish(&self, conjuncts: Conjuncts) -> bool {
        self.pieces.iter().all(|piece| match (piece, conjuncts) {
            (Piece::Joint(_, open), Conjuncts::Sentences) => !open.conditional,
            (Piece::Joint(_, open), Conjuncts::VerbPhrases) => !open.clause,
            (Piece::Joint(_, open), Conjuncts::ThatClauses | Conjuncts::Relatives) => {
                !open.clause && !open.relative
            }
            _ => true,
        })
    }

    pub fn finish(mut self, conjuncts: Conjuncts) -> Option<Self> {
        if !self.can_finish(conjuncts) {
            return None;
        }
        for piece in &mut self.pieces {
            if let Piece::Joint(word, _) = *piece {
                *piece = Piece::Word(match conjuncts {
                    Conjuncts::ThatClauses => format!("{word} that").into(),
                    _ => word.into(),
                });
            }
        }
        self.level = 0;
        match conjuncts {
            Conjuncts::ThatClauses => self.open.clause = true,
            Conjuncts::Relatives => self.open.relative = true,
            Conjuncts::Sentences | Conjuncts::VerbPhrases => {}
        }
        Some(self)
    }
}

/// Writes sentences one to a line. A variable's name is free again after its sentence, unless the
/// thing `lasts`.
pub fn render(sentences: &[Phrase], lasts: impl Fn(Referent) -> bool) -> String {
    let needed = needed_variables(sentences);
    let mut variables = FxHashMap::default();
    let mut reserved = 0;
    let mut lines = Vec::new();
    for sentence in sentences {
        let mut line = String::new();
        let mut next = reserved;
        for piece in &sentence.pieces {
            match piece {
                Piece::Word(word) => append(&mut line, word),
                Piece::Unless(referent, words) if !needed.contains(referent) => {
                    append(&mut line, words)
                }
                Piece::Label(referent) | Piece::Variable(referent) if needed.contains(referent) => {
                    let name = variables.entry(*referent).or_insert_with(|| {
                        next += 1;
                        if lasts(*referent) {
                            reserved = next;
                        }
                        variable_name(next - 1).into()
                    });
                    append(&mut line, name);
                }
                _ => {}
            }
        }
        lines.push(line);
    }
    lines.join("\n")
}

fn needed_variables(sentences: &[Phrase]) -> FxHashSet<Referent> {
    let pieces = sentences.iter().flat_map(|sentence| &sentence.pieces);
    let mut needed = FxHashSet::from_iter(pieces.filter_map(|piece| match piece {
        Piece::Variable(referent) => Some(*referent),
        _ => None,
    }));
    // A variable straight after a noun would be read as that noun's, unless it has its own.
    for pair in sentences.iter().flat_map(|it| it.pieces.windows(2).rev()) {
        if let [
            Piece::Label(noun),
            Piece::Variable(next) | Piece::Unless(next, _),
        ] = pair
            && needed.contains(next)
        {
            needed.insert(*noun);
        }
    }
    needed
}

fn variable_name(index: usize) -> String {
    let letter = ['X', 'Y', 'Z'][index % 3];
    match index / 3 {
        0 => letter.to_string(),
        round => format!("{letter}{round}"),
    }
}

fn append(line: &mut String, word: &Text) {
    if let (true, Cow::Borrowed(word)) = (line.is_empty(), word) {
        line.push_str(word);
        return line[..1].make_ascii_uppercase();
    }
    let clings = word.starts_with(['.', '?', '!', ',', ')', ']', '}', '\'']);
    if !(line.is_empty() || clings || line.ends_with(['(', '[', '{'])) {
        line.push(' ');
    }
    line.push_str(word);
}
