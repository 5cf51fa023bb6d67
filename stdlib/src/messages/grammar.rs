//! Messages about tokens, sentences and anaphora.

catalogue! {
    SYNTAX = Error "ace/syntax",
        "The sentence is not ACE. The message points at the first word that no reading gets past, \
         and lists what could stand there.",
        Ace("A clerk the order approves.");
    LIMIT = Error "ace/limit",
        "The text or its evaluation is larger than a stated limit. A rule that keeps making new \
         numbers or strings needs a condition that ends it.",
        Ace("2 is a size of Box. If N is a size of Box then N * N is a size of Box.");
    LEXICON_ENTRY = Error "ace/ulex-entry",
        "An entry of a lexicon is malformed, so none of that lexicon's words is declared. An entry \
         gives its kind, the word, its symbol, and for some kinds a gender or a preposition: \
         `noun_sg(clerk, clerk, human).`",
        Described("A lexicon with the line `noun_sg(clerk, clerk).`");
    CHAR = Error "ace/char",
        "ACE has no use for this character, and leaving it out could change what the sentence says. \
         It may stand in a string, in a comment or between backquotes.",
        Ace("Every clerk signs an order; every manager approves an order.");
    UNTERMINATED = Error "ace/unterminated",
        "A string, a comment or a word in backquotes is opened and never closed.",
        Ace("The title of Order1 is \"urgent.");
    NO_TERMINATOR = Error "ace/no-terminator",
        "A sentence ends with `.`, `?` or `!`. A blank line ends a paragraph, so it may not fall \
         inside a sentence.",
        Ace("Every clerk signs an order");
    ILLEGAL_WORD = Error "ace/illegal-word",
        "ACE leaves out `any`, `anybody`, `anything`, `this` and `these`, because readers differ on \
         what they mean. Write `every`, `some`, `a` or `the`.",
        Ace("Any clerk can sign an order.");
    DATE = Error "ace/date",
        "A date is written YYYY-MM-DD, and must be a day of the calendar. To subtract numbers, put \
         spaces around the minus signs.",
        Ace("The deadline of Order1 is 2031-02-29.");
    EXTENSION = Error "ace/extension",
        "The form is one that acec adds to ACE 6.7, and `--strict` turns those off.",
        Described("`acec check --strict` on \"Every invoice is overdue unless it is paid.\"");
    ANAPHOR = Error "ace/anaphor",
        "A pronoun needs something earlier in its paragraph that has its gender and number. It \
         cannot see into a negation, a modal or another rule, and it never means the subject of its \
         own clause: that takes `itself` or `its own`.",
        Ace("A clerk signs his order.");
    VARIABLE_REDEFINED = Error "ace/variable-redefined",
        "A variable names one thing for as long as that thing is in reach: to the end of its rule, or \
         of its paragraph. It cannot be given to a second thing, or be used with another noun.",
        Ace("If a clerk X signs an order X then the order is valid.");
    DEFINITE_NEW = Warning "ace/w-definite-new",
        "A phrase with `the` means the latest thing that fits it. Here nothing does, so it introduces \
         a new thing, as `a` would. That is often a changed word, or a thing that is out of reach.",
        Ace("If a clerk signs an order then the invoice is valid.");
    QUIRK = Warning "ace/w-quirk",
        "ACE 6.7 gives this wording a reading that no author would expect, and acec keeps that \
         reading. The message says what it is, and how to say what you probably mean.",
        Ace("There is no clerk such that Order1 is valid.");
}
