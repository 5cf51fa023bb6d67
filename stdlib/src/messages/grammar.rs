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
}
