//! The classes of words whose meaning a policy relies on.

/// Words with spaces between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WordClass {
    words: &'static str,
    /// The [`mark`] of each word as a bit, which rules out most other words without a search.
    marks: [u64; 8],
}

/// A number below 512 that tells most words apart.
const fn mark(first: u8, last: u8, length: usize) -> usize {
    (first as usize * 59 + last as usize * 7 + length * 131) % 512
}

impl WordClass {
    pub const fn of(words: &'static str) -> Self {
        let (bytes, mut marks, mut start, mut end) = (words.as_bytes(), [0; 8], 0, 1);
        while end <= bytes.len() {
            if end == bytes.len() || bytes[end] == b' ' {
                let mark = mark(bytes[start], bytes[end - 1], end - start);
                marks[mark / 64] |= 1 << (mark % 64);
                start = end + 1;
            }
            end += 1;
        }
        Self { words, marks }
    }

    #[inline]
    pub fn has(self, word: &str) -> bool {
        let bytes = word.as_bytes();
        let Some((first, last)) = bytes.first().zip(bytes.last()) else {
            return false;
        };
        let mark = mark(*first, *last, bytes.len());
        self.marks[mark / 64] & (1 << (mark % 64)) != 0
            && (self.words.as_bytes().split(|it| *it == b' ')).any(|it| it == bytes)
    }

    /// Whether the class has the head of a term, as it has "date" for "due-date" and "date-of-birth".
    pub fn has_head(self, term: &str) -> bool {
        self.has(head(term))
    }

    pub fn words(self) -> impl Iterator<Item = &'static str> {
        self.words.split(' ')
    }
}

/// The word of a term that says what kind of thing it is.
pub(crate) fn head(term: &str) -> &str {
    let (mut head, mut rest) = term.split_once('-').unwrap_or((term, ""));
    while !rest.is_empty() {
        (head, rest) = match rest.split_once('-') {
            Some(("of" | "to" | "per" | "on" | "in", _)) => break,
            Some(next) => next,
            None => (rest, ""),
        };
    }
    head
}

/// The grammar's own words, which are no part of a term.
pub(crate) const RESERVED: WordClass = WordClass::of(
    "a all already also although always an and another any anybody anyone anything are be because \
     been being both but can could did do does each either else ever every everybody everyone \
     everything exactly except excluding fewer had has have having he her hers herself him himself \
     his how however i if including inclusive is it its itself less many may me might minus more \
     much must my neither never no nobody none nor not nothing of only or other otherwise our \
     per percent plus provably shall she should since so some somebody someone something still such \
     than that the their theirs them themselves then there therefore these they this those though \
     today tomorrow twice unless until us was we were what whatever when whenever where whereas \
     whether which whichever while who whoever whom whose why will would yesterday yet you your ago \
     once zero one two three four five six seven eight nine ten eleven twelve",
);

/// Prepositions that may also stand before a noun, as in "down payment".
pub(crate) const PREFIXING_PREPOSITIONS: WordClass =
    WordClass::of("down inside near off outside past");

/// Words that make one verb with the verb before them, even before an object: "takes out a loan".
pub(crate) const PARTICLES: WordClass = WordClass::of("away back down forward off out up");

/// Prepositions that make one verb with the verb before them where no object follows.
pub(crate) const STRANDED_PARTICLES: WordClass = WordClass::of("behind in on over through");

/// Verbs with such a preposition that keep it before an object: "checks in a bag".
pub(crate) const PHRASAL: WordClass = WordClass::of(
    "bring-in carry-over check-in fill-in hand-in hand-over roll-over switch-on take-on take-over trade-in turn-in turn-on",
);

/// Adverbs that change nothing in a rule, which holds whenever its conditions do.
pub(crate) const EMPHATIC: WordClass = WordClass::of(
    "already also always automatically currently ever hereby still then therefore yet",
);

/// Adverbs under which an adjective need not hold: what is nearly full is not full.
pub(crate) const HEDGES: WordClass = WordClass::of(
    "allegedly almost conditionally formerly half nearly partially partly possibly potentially \
     previously provisionally too very",
);

/// Modifiers under which a noun need not hold: a former employee is no employee.
pub(crate) const PRIVATIVE: WordClass = WordClass::of(
    "acting alleged assistant counterfeit deputy ex fake former future non past possible potential \
     previous prospective suspected vice would-be",
);

/// Attributes whose values are plain words: "the status of the order is open".
pub(crate) const LABELS: WordClass = WordClass::of(
    "band category channel class classification color colour condition fuel gender grade group \
     kind level method mode outcome phase priority purpose rank rating reason result risk role \
     severity sex size stage state status tier type urgency zone",
);

/// Nouns that only say what a name names: "the Finance department" is Finance.
pub(crate) const SORTALS: WordClass = WordClass::of(
    "band branch category department division group plan project role team tier zone",
);

pub(crate) const MONEY: WordClass = WordClass::of(
    "allowance amount balance bonus budget charge commission cost deposit discount earning fare fee \
     fine income limit pay payment payout penalty premium price refund rent revenue salary spend \
     subtotal surcharge tax total turnover value wage",
);

/// Amounts that a rate is multiplied out to give, where a salary or a price stays a rate.
pub(crate) const CHARGES: WordClass = WordClass::of(
    "amount bill bonus charge compensation cost credit deduction discount fee fine payment payout \
     penalty refund reimbursement surcharge tax total commission contribution donation duty grant levy \
     rebate reward royalty subsidy toll",
);

pub(crate) const MOMENTS: WordClass =
    WordClass::of("anniversary birthday cutoff date deadline end expiry start time");

/// Nouns that stand for a number or a quantity where the policy shows nothing else.
pub(crate) const MEASURES: WordClass = WordClass::of(
    "age area average cap capacity count delay depth distance duration height length mark maximum \
     minimum number percentage period quantity quota rate ratio score speed temperature tenure \
     threshold volume weight width",
);

/// Words that only stress an attribute, where the policy gives none that has them.
pub(crate) const WHOLE: WordClass = WordClass::of("entire full whole");

/// Attributes that say where a thing is.
pub(crate) const PLACES: WordClass = WordClass::of(
    "branch city country county department district division location office region site state team town ward zone",
);

/// Verbs and participles that only place a thing: a trip that goes to London is a trip to London.
pub(crate) const PLACING: WordClass = WordClass::of(
    "addressed based belong come delivered employed enrolled fly go held live located occur operate \
     park parked placed put reside sent ship shipped situated stand stay stored study take-place travel work",
);

/// Verbs whose object is whatever the subject comes to have, and never each thing of a kind.
pub(crate) const GETTING: WordClass =
    WordClass::of("accrue earn get have incur need obtain owe pay receive require win");

/// Verbs that speak of each thing of a kind: a plan that covers floods covers any flood.
pub(crate) const COVERING: WordClass =
    WordClass::of("accept allow apply cover exclude permit protect support");

/// Verbs that take a person and a thing, with no preposition.
pub(crate) const GIVING: WordClass = WordClass::of(
    "allocate allow assign award bill charge deny fine give grant guarantee issue lend offer owe pay refund \
     refuse reimburse sell send serve show",
);

/// Verbs that take an infinitive, with which they make one verb.
pub(crate) const CONTROLLING: WordClass = WordClass::of(
    "agree apply ask attempt choose consent decide decline elect intend opt plan promise refuse request try want wish",
);

/// Nouns that take an infinitive, with which they make one term.
pub(crate) const ENTITLEMENTS: WordClass = WordClass::of(
    "approval authority clearance consent intention licence license notice permission permit right",
);

/// Participles that say how a thing is, and no event that is over.
pub(crate) const POSTPOSED: WordClass =
    WordClass::of("absent available due late outstanding overdue payable remaining");

pub(crate) use acec_stdlib::measures::MEASURING;

/// A quality that has degrees, with the attributes that measure it, the usual one first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    Age,
    Length,
    Weight,
    Height,
    Width,
    Depth,
    Price,
    Speed,
    Time,
    /// "More than", "over": whichever attribute has the right sort.
    Any,
}

impl Scale {
    pub fn attributes(self) -> WordClass {
        WordClass::of(match self {
            Self::Age => "age",
            Self::Length => "length duration term distance period",
            Self::Weight => "weight mass",
            Self::Height => "height",
            Self::Width => "width",
            Self::Depth => "depth",
            Self::Price => "price cost",
            Self::Speed => "speed",
            Self::Time => "date time",
            Self::Any => "",
        })
    }

    /// The scale of the adjective in "19 years old".
    pub fn of_adjective(word: &str) -> Option<Self> {
        Some(match word {
            "old" => Self::Age,
            "long" => Self::Length,
            "high" | "tall" => Self::Height,
            "wide" => Self::Width,
            "deep" => Self::Depth,
            _ => return None,
        })
    }
}

/// The past tenses that differ from their verb's participle, as form:lemma.
const PAST_TENSES: WordClass = WordClass::of(
    "arose:arise ate:eat became:become began:begin bit:bite blew:blow forbade:forbid forgave:forgive mistook:mistake overrode:override oversaw:oversee rang:ring rewrote:rewrite sang:sing sank:sink shook:shake tore:tear underwrote:underwrite woke:wake broke:break came:come chose:choose drank:drink \
     drew:draw drove:drive fell:fall flew:fly forgot:forget froze:freeze gave:give grew:grow hid:hide \
     knew:know overdrew:overdraw ran:run rode:ride rose:rise saw:see spoke:speak stole:steal \
     swam:swim threw:throw took:take undertook:undertake underwent:undergo went:go withdrew:withdraw \
     wore:wear wrote:write",
);

pub(crate) fn verb_of_past_tense(form: &str) -> Option<&'static str> {
    (PAST_TENSES.words()).find_map(|pair| pair.strip_prefix(form)?.strip_prefix(':'))
}

/// The words that a word with a negative prefix might deny: "paid" for "unpaid".
pub(crate) fn denied_by(adjective: &str) -> Option<&str> {
    const FALSE_FRIENDS: WordClass = WordClass::of(
        "immediate impending important indifferent indoor infamous inflammable inland invaluable",
    );
    let is_participle = adjective.ends_with("ed") && adjective != "inexperienced";
    let latin: &[&str] = if is_participle {
        &[]
    } else {
        &["in", "im", "il", "ir"]
    };
    let prefixes = ["non-", "non", "un-", "un"].iter().chain(latin);
    let mut plain = prefixes.filter_map(|prefix| adjective.strip_prefix(prefix));
    plain.find(|it| it.len() > 2 && !FALSE_FRIENDS.has(adjective))
}

/// Verbs that as often have no object as have one, so that "may swim and use the sauna" shares none.
pub const SELF_CONTAINED: WordClass = WordClass::of(
    "appeal apply attend camp cycle dance dive drink drive eat enter exit fish fly graduate hunt leave move park pay play register resign retire return ride run sail sing smoke speak stand stay study swim teach train travel vote wait walk withdraw work",
);

/// Nouns whose plural names one amount.
pub const COUNTED: WordClass = WordClass::of("day hour mile minute month point week year");

/// Adjectives that say which of its kind a thing is to its owner.
pub const RANKING: WordClass =
    WordClass::of("alternate backup chief joint lead main primary principal secondary sole");

/// Nouns for what two people are to each other.
pub const MUTUAL: WordClass = WordClass::of(
    "classmate colleague cousin friend neighbor neighbour partner relative rival sibling spouse teammate twin",
);

/// Times that come and go.
pub const OCCASIONS: WordClass = WordClass::of(
    "afternoon april august autumn december emergency evening february friday holiday january july june march monday morning night november october saturday september spring summer sunday thursday tuesday wednesday weekday weekend winter",
);

/// Verbs for what lasts from one day to another, and never for some hours.
pub(crate) const LASTING: WordClass = WordClass::of(
    "belong control direct earn employ have hold insure lead lease live manage occupy own possess rent represent reside supervise",
);

/// Adjectives that hold both ways with "to".
pub(crate) const RECIPROCAL: WordClass = WordClass::of("adjacent married");

/// Times that take in whole days, though no part of a date names them.
pub(crate) const LOOSE_TIMES: WordClass =
    WordClass::of("autumn holiday spring summer weekday weekend winter");

/// Participles that say how a thing is for a while, and no event that is over.
pub const STATES: WordClass = WordClass::of(
    "allowed banned blocked closed forbidden locked permitted prohibited restricted staffed suspended",
);

/// Verbs whose amount, in a condition, is one that has been reached: who has spent $20 has spent $10.
pub const AMASSING: WordClass =
    WordClass::of("accrue accumulate collect complete contribute donate raise save serve spend");

/// Adverbs that make a claim a default.
pub const USUAL: WordClass = WordClass::of("generally normally ordinarily typically usually");

/// Verbs that change a value, which only the sentence that gives the value can do.
pub const ADJUSTING: WordClass = WordClass::of(
    "cap cut decrease discount double halve increase limit lower multiply prorate raise reduce round triple waive",
);

/// A verb, and the noun for its subject: who owns a file is the owner of the file.
pub const AGENTS: [(&str, &str); 15] = [
    ("own", "owner"),
    ("manage", "manager"),
    ("supervise", "supervisor"),
    ("employ", "employer"),
    ("hold", "holder"),
    ("drive", "driver"),
    ("request", "requester"),
    ("submit", "submitter"),
    ("send", "sender"),
    ("write", "author"),
    ("create", "creator"),
    ("borrow", "borrower"),
    ("buy", "buyer"),
    ("sell", "seller"),
    ("lead", "leader"),
];

const SMALL_NUMBERS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
const TENS: [&str; 8] = [
    "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
];

pub fn number_in_words(word: &str) -> Option<usize> {
    let small = |word| SMALL_NUMBERS.iter().position(|it| *it == word);
    let tens = |word| Some(20 + 10 * TENS.iter().position(|it| *it == word)?);
    match word.split_once('-') {
        Some((first, second)) => {
            Some(tens(first)? + small(second).filter(|it| (1..10).contains(it))?)
        }
        None => small(word).or_else(|| tens(word)),
    }
}

/// Units that take no plural, and convert to no other.
pub const GAUGES: WordClass = WordClass::of("bar cc hp kph lux mph ppm psi rpm");

/// Verbs for what happens to a thing once, on a day that may be still to come.
pub const MILESTONES: WordClass = WordClass::of(
    "begin cease commence end expire finish lapse mature retire run-out start terminate vest",
);

/// Verbs whose person may stand first, or last after "to": who gives Ann a pen gives a pen to Ann.
pub const TRANSFERRING: WordClass =
    WordClass::of("allocate assign award give grant issue lend offer sell send serve show");

/// After a noun, these start a clause that describes it, and are no part of a term.
pub const DESCRIBING: WordClass = WordClass::of(
    "carrying containing costing having holding involving lacking needing requiring towing using weighing",
);

/// Verbs whose object follows "of".
pub const TAKING_OF: WordClass =
    WordClass::of("approve complain consist die disapprove dispose hear know learn smell");

/// Verbs that take a person, and then "of" with what they are told or what is said of them.
pub const TELLING_OF: WordClass =
    WordClass::of("accuse advise convict deprive inform notify remind suspect warn");
