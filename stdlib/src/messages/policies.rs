//! Messages about texts that have the heading `Policy:`.

catalogue! {
    TWO_MEANINGS = Error "ace/two-meanings",
        "A careful reader could take the sentence in two ways that give different answers, and \
         the rest of the policy does not settle which is meant. The message shows both. Write \
         the one that you mean.",
        Ace("Policy: Shipping\n\nIf an order contains a battery then it is hazardous.");
    NO_MEANING = Error "ace/no-meaning",
        "The sentence is English, but a part of it has no meaning that acec could apply: a word \
         refers to nothing, or says something that a calculation or a rule has no place for. \
         Leaving the part out would change the answers.",
        Ace("Policy: Claims\n\nA claim over $500 is large.");
    CHOSEN_MEANING = Warning "ace/w-chosen-meaning",
        "The words have a usual meaning, which acec takes, and another that their author may \
         have had in mind. The message says which was taken, and how to write each.",
        Ace("Policy: Flats\n\nA flat that has 2 bedrooms is small.");
    MIXED_HEADINGS = Error "ace/mixed-headings",
        "The heading `Policy:` makes a policy of all that is read with it. Rules that were \
         stored or compiled without one were read as ACE, and might mean something else in a \
         policy. Add them again from their text, together with the policy.",
        Described("`acec query old.json new.ace`, where only `new.ace` has the heading.");
}
