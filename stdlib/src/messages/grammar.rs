//! Messages about tokens, sentences and anaphora.

catalogue! {
    SYNTAX = Error "ace/syntax",
        "The sentence is not ACE. The message points at the first word that no reading gets past, \
         and lists what could stand there.",
        Ace("A clerk the order approves.");
    LIMIT = Error "ace/limit",
        "The text or its evaluation is larger than a stated limit. A rule that keeps making new \
         numbers or strings needs a condition that ends it.",
        Ace("The size of Box is 2. If the size of Box is N and M = N * N then the size of Box is M.");
    LEXICON_ENTRY = Error "ace/ulex-entry",
        "An entry of a lexicon is malformed, so none of that lexicon's words is declared. An entry \
         gives its kind, the word, its symbol, and for some kinds a gender or a preposition: \
         `noun_sg(clerk, clerk, human).`",
        Described("A lexicon with the line `noun_sg(clerk, clerk).`");
}
