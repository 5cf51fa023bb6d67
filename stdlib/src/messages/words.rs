//! Messages about words outside the lexicon.

catalogue! {
    UNKNOWN_WORD = Error "ace/unknown-word",
        "The word is in no lexicon and may not be guessed. Correct it, declare it in a lexicon, or \
         give it a class with a prefix such as `n:` or `v:`.",
        Ace("Every order is very urgent.");
}
