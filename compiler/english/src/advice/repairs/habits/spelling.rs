//! Contractions, signs, numbers, dates and punctuation.

use super::When::{Always, Stuck};
use super::{Habit, Match, Rewrites, only};
use crate::advice::repairs::words::{SentencePart, WordShape};

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const SMALL_NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

pub(super) fn habits() -> Vec<Habit> {
    vec![
        Habit::new(Always, "each sentence has its own full stop")
            .code("<word> [ ] every|each|all|if|no|the|there|it|when", run_on)
            .rule("[ ; ] and|or", ",")
            .rule("[ ; ] otherwise|else|then", ",")
            .rule("[ ;|:|, ] <end>", "")
            .rule("if|then [ : ]", "")
            .code(";", semicolon),
        Habit::new(Always, "ACE spells out its contractions")
            .rule("it|he|she|that|who|there|what [ 's ] been", "has")
            .rule("it|he|she|that|who|there|what [ 's ]", "is")
            .rule("<name> [ 's ] a|an|not", "is")
            .rule("' re", "are")
            .rule("' ve", "have")
            .rule("' ll", "will")
            .rule("won't", "will not")
            .rule("shan't", "shall not")
            .code("<word>", negative_contraction),
        Habit::new(Always, "ACE writes this sign otherwise")
            .rule("= =", "=")
            .rule("< >", "\\=")
            .rule("= >", ">=")
            .rule("and / or", "or")
            .rule("<noun> [ & ]", "and")
            .rule("<predicative> [ & ]", "and")
            .rule("<noun> [ ( s ) ]", "")
            .rule("[ × ]", "*")
            .rule("[ ÷ ]", "/")
            .rule("<start> [ -|*|•|–|— ] !<number>", "")
            .rule("<be> [ '|‘ <words> '|’ ]", "\"{words}\""),
        Habit::new(Always, "a pronoun for any person has a slash")
            .rule("he|she or she|he", "he/she")
            .rule("his|her or her|his", "his/her")
            .rule("him or her", "him/her")
            .rule("himself or herself", "himself/herself"),
        Habit::new(Always, "ACE writes a number in plain digits")
            .code("<number> , <number2>", thousands)
            .code("<word>", number_in_words)
            .rule("<number> percent", "{number}%")
            .rule("<number> per cent", "{number}%"),
        Habit::new(Always, "a rate is an adverb")
            .rule("per year|annum", "yearly")
            .rule("per month", "monthly")
            .rule("per week", "weekly")
            .rule("per day", "daily")
            .rule("per hour", "hourly"),
        Habit::new(Always, "a word is doubled").code(
            "a|an|the|is|of|to|and|then <word>",
            |found| {
                let words = &found.draft.words[found.words.clone()];
                (words[0].text == words[1].text).then(|| found.rewritten("{word}"))
            },
        ),
        Habit::new(
            Always,
            "ACE has no orders to itself: state a duty with `must`, or ask with `which`",
        )
        .code("<start> <name> the|a|an|all|every|each", |found| {
            let senses = found
                .draft
                .dictionary
                .senses(&found.draft.words[0].text.to_lowercase());
            let has_verb = found.draft.words.iter().any(|word| word.clause.is_some());
            (senses.is_infinitive && !has_verb).then(Vec::new)
        }),
        Habit::new(Always, "a comparison has `than`, and a rule has `then`")
            .rule(
                "<start> !if <words> <comparative> [ then ] <np> <end>",
                "than",
            )
            .code("<start> if <words> <noun> [ than ] <np> <word>", |found| {
                let has_then = found.draft.find(0..found.draft.len(), "then|,").is_some();
                (!has_then).then(|| found.rewritten("then"))
            }),
        Habit::new(Always, "a date is written year first")
            .code("the? <number> st|nd|rd|th? of? <word> ,? <number2>", date)
            .code("<word> <number> st|nd|rd|th? ,? <number2>", date),
        Habit::new(Always, "ACE has no first person: name the party").advice("we|us|our|my|me"),
        Habit::new(
            Always,
            "ACE has no `why`: ask whether it holds, and read the proof",
        )
        .rule("<start> why", ""),
        Habit::new(Always, "ACE has no open lists: name each case").advice("etc"),
    ]
}

pub(super) fn last_resorts() -> Vec<Habit> {
    vec![
        Habit::new(Stuck, "ACE has commas only before `and`, `or` and `then`")
            .code("[ , ] <clause>", |found| {
                found
                    .draft
                    .verb_before(found.words.start)
                    .map(|_| found.rewritten("and"))
            })
            .rule("[ , ] !and|or", ""),
        Habit::new(Stuck, "each sentence has its own full stop")
            .code("<word> [ ] <clause>", run_on),
    ]
}

/// A sentence that starts, with a capital, where the one before has no end mark.
fn run_on(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    let word = &draft.words[at];
    let is_start = word.had_capital || (word.starts_line && word.shape == WordShape::Name);
    let ends = [
        SentencePart::Noun,
        SentencePart::Term,
        SentencePart::Verb,
        SentencePart::Predicative,
        SentencePart::Adverb,
    ];
    let has_verb = draft
        .verb_before(at - 1)
        .is_some_and(|(_, clause)| clause.relative.is_none());
    let is_shouted_if = word.is("if|when") && draft.find(at..draft.len(), "then|,").is_none();
    let is_complete = has_verb && draft.has_part(at - 1, &ends) && !is_shouted_if;
    (is_start && is_complete && (draft.starts_clause(at) || word.is("if|when")))
        .then(|| found.rewritten("."))
}

fn semicolon(found: &Match) -> Rewrites {
    let is_tested = found.draft.is_tested(found.words.start);
    Some(found.rewritten(if is_tested { "and" } else { "." }))
}

fn negative_contraction(found: &Match) -> Rewrites {
    let auxiliary = found.draft.words[found.words.start]
        .text
        .strip_suffix("n't")?;
    only(
        found
            .draft
            .with(found.words.clone(), format!("{auxiliary} not")),
    )
}

fn thousands(found: &Match) -> Rewrites {
    let (draft, group) = (found.draft, &found.draft.words[found.get("number2").start]);
    let is_list = draft.find(0..found.words.start, "[|{").is_some();
    let digits = group.text.split('.').next()?.len();
    (group.is_glued && digits == 3 && !is_list).then(|| found.rewritten("{number}{number2}"))
}

/// ACE has the words up to twelve, and those only before a noun.
fn number_in_words(found: &Match) -> Rewrites {
    let (draft, start) = (found.draft, found.words.start);
    let position = |list: &str, word: &str| {
        list.split(' ')
            .position(|it| it == word)
            .map(|it| it as u64)
    };
    let (mut total, mut group, mut end) = (0u64, 0u64, start);
    'words: for (at, word) in draft.words.iter().enumerate().skip(start) {
        for part in word.text.split('-') {
            let plain =
                position(SMALL_NUMBERS, part).or(position(TENS, part).map(|tens| 20 + 10 * tens));
            match (
                part,
                plain.or(part
                    .parse()
                    .ok()
                    .filter(|_| at == start && word.shape == WordShape::Number)),
            ) {
                (_, Some(number)) => group = group.checked_add(number)?,
                ("hundred", _) => group = group.max(1).checked_mul(100)?,
                ("thousand" | "million", _) => {
                    let scale = if part == "million" { 1_000_000 } else { 1000 };
                    total =
                        total.checked_add(std::mem::take(&mut group).max(1).checked_mul(scale)?)?;
                }
                _ => break 'words,
            }
        }
        end = at + 1;
    }
    let first = &draft.words[start];
    let is_counting =
        first.part == SentencePart::Determiner || draft.test(end, |it| it.senses.is_unit);
    let is_ace = first.shape == WordShape::Number
        || position(SMALL_NUMBERS, &first.text).is_some_and(|number| {
            number <= 12
                && (is_counting
                    || draft.is(end, "of|or|another")
                    || draft.is_after(start, "no|the"))
        });
    if end == start || (end == start + 1 && is_ace) {
        return None;
    }
    let start = start - usize::from(draft.is_after(start, "a"));
    only(draft.with(start..end, total.checked_add(group)?.to_string()))
}

fn date(found: &Match) -> Rewrites {
    let text = |name| found.draft.text(found.get(name));
    let month = MONTHS.iter().position(|month| *month == text("word"))? + 1;
    let (day, year) = (text("number"), text("number2"));
    let date = format!("{year}-{month:02}-{day:0>2}");
    (year.len() == 4).then(|| vec![found.draft.with(found.words.clone(), date)])
}
