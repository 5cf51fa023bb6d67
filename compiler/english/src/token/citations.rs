//! Reads labels and references to them, such as `§ 12A(1)` and "clauses 2, 3 and 5", from the text
//! itself, since the tokens of a label would be numbers, brackets and full stops.

use acec_drs::Cited;

/// What a statute calls a clause.
const NOUNS: &[&str] = &[
    "clause",
    "section",
    "paragraph",
    "rule",
    "article",
    "regulation",
    "subsection",
    "sub-section",
    "subclause",
    "sub-clause",
    "subparagraph",
    "sub-paragraph",
    "provision",
];

/// Words between "notwithstanding" and its reference, which add nothing.
const FILLERS: &[&str] = &[
    "anything to the contrary in",
    "anything contained in",
    "anything else in",
    "anything in",
    "the provisions of",
    "the terms of",
];

const POINTERS: &[&str] = &[
    "above",
    "below",
    "of this policy",
    "of this act",
    "of this agreement",
    "of this section",
    "of these rules",
    "of these regulations",
];

/// After one of these, `12A` opens a clause and is no house number.
const OPENERS: &[&str] = &[
    "A",
    "An",
    "The",
    "Every",
    "Each",
    "Any",
    "All",
    "No",
    "If",
    "Where",
    "When",
    "Only",
    "By",
    "Subject",
    "Notwithstanding",
    "Despite",
    "Except",
    "Clause",
    "Section",
    "However",
];

/// A position in a text.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    pub text: &'t str,
    pub at: usize,
}

impl<'t> Cursor<'t> {
    fn rest(self) -> &'t str {
        &self.text[self.at..]
    }

    fn advanced(self, bytes: usize) -> Self {
        let at = self.at + bytes;
        Self { at, ..self }
    }

    fn past(self, is_skipped: impl Fn(char) -> bool) -> Self {
        self.advanced(self.rest().len() - self.rest().trim_start_matches(is_skipped).len())
    }

    fn past_blanks(self) -> Self {
        self.past(|c| c.is_whitespace() && c != '\n' && c != '\r')
    }

    fn since(self, start: Self) -> &'t str {
        &self.text[start.at..self.at]
    }

    fn sign(self, sign: &str) -> Option<Self> {
        (self.rest().starts_with(sign)).then(|| self.advanced(sign.len()))
    }

    fn ends_a_word(self) -> bool {
        !self.rest().starts_with(char::is_alphanumeric)
    }

    /// Past some words, in any case and with any spaces.
    pub fn words(self, words: &str) -> Option<Self> {
        words.split(' ').try_fold(self, |at, word| {
            let at = at.past(char::is_whitespace);
            let is_it = at.rest().get(..word.len())?.eq_ignore_ascii_case(word);
            let end = is_it.then(|| at.advanced(word.len()))?;
            (end.ends_a_word() || !word.ends_with(char::is_alphanumeric)).then_some(end)
        })
    }

    pub fn any(self, wordings: &[&str]) -> Option<Self> {
        let next = self.past(char::is_whitespace).rest().bytes().next()?;
        let may_stand = |it: &&&str| it.as_bytes()[0].eq_ignore_ascii_case(&next);
        wordings
            .iter()
            .filter(may_stand)
            .find_map(|it| self.words(it))
    }

    /// Past "clause", "sections" or "§", and whether it is a plural.
    fn noun(self) -> Option<(Self, bool)> {
        let at = self.past(char::is_whitespace);
        if let Some(end) = at.sign("§") {
            return Some(end.sign("§").map_or((end, false), |it| (it, true)));
        }
        let end = at.past(|c| c.is_ascii_alphabetic() || c == '-');
        let word = end.since(at);
        let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
        let is_noun = NOUNS.iter().any(|it| it.eq_ignore_ascii_case(singular));
        is_noun.then_some((end, singular != word))
    }

    /// Past `4.2` or `12A`.
    fn number(self) -> Option<Self> {
        let mut end = self;
        loop {
            let digits = end.past(|c| c.is_ascii_digit());
            (digits.at > end.at).then_some(())?;
            end = digits.past(|c| c.is_ascii_alphabetic());
            (end.at - digits.at <= 2).then_some(())?;
            match end.sign(".") {
                Some(next) if next.rest().starts_with(|c: char| c.is_ascii_digit()) => end = next,
                _ => return Some(end),
            }
        }
    }

    /// Past `(b)`.
    fn item(self) -> Option<Self> {
        let start = self.past_blanks().sign("(")?;
        let end = start.past(|c| c.is_ascii_alphanumeric());
        (1..=4).contains(&(end.at - start.at)).then_some(())?;
        end.sign(")")
    }

    fn label(self) -> Option<(String, Self)> {
        let start = self.past(char::is_whitespace);
        let mut end = start.number().or_else(|| start.item())?;
        while let Some(next) = end.item() {
            end = next;
        }
        Some((normalised(end.since(start)), end))
    }

    /// The label that opens a clause, where `tokens.pest` does not know its form or its place:
    /// `§ 4(a)`, `12A(1)`, `Section 4.`, or `2.` after another sentence on its line.
    pub fn opening_label(self, opens_line: bool) -> Option<(String, Self)> {
        let noun = self.noun().filter(|it| !it.1);
        let (label, end) = noun.map_or(self, |it| it.0).label()?;
        let stop = [".", ":", ")"].iter().find_map(|it| end.sign(it));
        let end = stop.unwrap_or(end);
        let next = end.past(char::is_whitespace);
        let starts_anew = (next.rest()).starts_with(|c: char| c.is_uppercase() || "(§".contains(c));
        let is_marked = stop.is_some() || label.contains('(') || self.rest().starts_with('§');
        let second_word = next.past(|c| !c.is_whitespace()).past(char::is_whitespace);
        let is_label = match noun {
            Some(_) => is_marked || next.any(OPENERS).is_some(),
            // `221B Baker Street` is a name.
            None if label.contains(char::is_alphabetic) => {
                is_marked
                    || next.any(OPENERS).is_some()
                    || opens_line && second_word.rest().starts_with(char::is_lowercase)
            }
            None => label.contains('(') || !opens_line && (is_marked || label.contains('.')),
        };
        let stands_apart = opens_line || self.text[..self.at].ends_with(' ');
        (is_label && stands_apart && next.at > end.at && starts_anew).then_some((label, end))
    }

    /// "Clause 2", "sections 4(a) and (b)", "§§ 2 to 4" or "this section".
    pub fn references(self) -> Option<(Vec<Cited>, Self)> {
        let start = self.any(FILLERS).unwrap_or(self);
        if let Some(at) = start.any(&["any other", "all other", "the other"]) {
            let end = at.noun()?.0;
            let cited = end
                .words("of this section")
                .map_or(Cited::Others, |_| Cited::ThisSection);
            return Some((vec![cited], end.any(POINTERS).unwrap_or(end)));
        } else if let Some(at) = start.any(&["the foregoing", "the above"]) {
            let end = at.noun().map_or(at, |it| it.0);
            return Some((vec![Cited::Earlier], end)).filter(|_| end.any(&[",", "."]).is_some());
        } else if let Some(at) = start.words("this") {
            let cited = match at.any(&["section", "article", "regulation"]) {
                Some(_) => Cited::ThisSection,
                None => Cited::ThisClause,
            };
            let whole = at
                .any(&["policy", "act", "agreement"])
                .map(|it| (vec![Cited::Others], it));
            return whole
                .filter(|_| start.at > self.at)
                .or_else(|| Some((vec![cited], at.noun()?.0)));
        }
        let (at, is_plural) = start.noun()?;
        let (first, mut end) = at.label_or_range(None)?;
        let (mut all, mut sure) = (vec![first], (1, end));
        loop {
            let comma = end.words(",");
            let link = comma.unwrap_or(end).any(&["and", "or"]);
            let Some(at) = link.or(comma) else { break };
            let noun = at.noun().map(|it| it.0);
            let Some((next, after)) = noun.unwrap_or(at).label_or_range(all.last()) else {
                break;
            };
            all.push(next);
            end = after;
            // In "Subject to clause 2, 3 members may …" the list has ended.
            if link.is_some() || (is_plural || noun.is_some()) && end.words(",").is_some() {
                sure = (all.len(), end);
            }
        }
        all.truncate(sure.0);
        Some((all, sure.1.any(POINTERS).unwrap_or(sure.1)))
    }

    fn label_or_range(self, before: Option<&Cited>) -> Option<(Cited, Self)> {
        let (mut first, end) = self.label()?;
        if let Some(Cited::Label(before) | Cited::Range(_, before)) = before {
            first = in_full(before, &first);
        }
        let dash = end.any(&["to", "through", "-", "–"]);
        let last = dash.and_then(|at| at.noun().map_or(at, |it| it.0).label());
        Some(match last {
            Some((last, end)) => {
                let last = in_full(&first, &last);
                (Cited::Range(first.into(), last.into()), end)
            }
            None => (Cited::Label(first.into()), end),
        })
    }
}

/// `1(a)` for `1. (a)`, `1` for `1)`, and `(a)` for `a)`.
pub(super) fn normalised(label: &str) -> String {
    let label = String::from_iter(label.split_whitespace());
    let (head, items) = label.split_at(label.find('(').unwrap_or(label.len()));
    match head.trim_end_matches(['.', ')']) {
        letter if letter.starts_with(char::is_alphabetic) => format!("({letter}){items}"),
        number => format!("{number}{items}"),
    }
}

/// A label that may be only a bracket, as the label before it completes it: `4(b)` for `(b)` after
/// `4(a)(ii)`.
pub(super) fn in_full(before: &str, label: &str) -> String {
    let Some((own, _)) = label.strip_prefix('(').and_then(|it| it.split_once(')')) else {
        return label.to_owned();
    };
    let items = Vec::from_iter(before.match_indices('(').map(|(at, _)| {
        let item = before[at + 1..].split(')').next();
        (at, item.unwrap_or_default())
    }));
    let is_roman = |item: &str| item.chars().all(|c| "ivx".contains(c));
    let style = |item: &str| {
        let first = item.chars().next();
        first.map(|c| (c.is_ascii_digit(), c.is_ascii_uppercase()))
    };
    let alike = items.iter().find(|it| style(it.1) == style(own));
    let follows_a_letter = alike.is_some_and(
        |it| matches!((it.1.as_bytes(), own.as_bytes()), ([last], [next]) if last + 1 == *next),
    );
    let sibling = match is_roman(own) && !follows_a_letter {
        true if own == "i" => None,
        true => items.iter().rfind(|it| is_roman(it.1)).or(alike),
        false => alike,
    };
    format!(
        "{}{label}",
        &before[..sibling.map_or(before.len(), |it| it.0)]
    )
}
