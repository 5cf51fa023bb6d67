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
    SORTS_DIFFER = Error "ace/sorts-never-meet",
        "A rule brings together values of two sorts, such as an amount and a plain number, or 85 \
         and 90%. Such values are never equal, and have no order or a misleading one. Write both \
         sides in the same way. `acec schema` shows the sort of each value.",
        Ace("Policy: Claims\n\nA claim is large if its amount is over $500. Taxi is a claim. The \
             amount of Taxi is 600.");
    IDLE_GRANT = Warning "ace/w-idle-grant",
        "A prohibition beats any grant, and one covers every case of this grant. If the grant is \
         meant as an exception, add it to the prohibition with `unless`.",
        Ace("Policy: Lab\n\nNo trainee may enter Lab. Senior trainees may enter Lab.");
    QUALIFIED_GRANT = Warning "ace/w-qualified-grant",
        "A permission keeps its qualifiers, so \"may park in Lot1\" does not give \"may park\". \
         Name the qualifier in the question or condition too.",
        Ace("Policy: Parking\n\nClerks may park in Lot1. Ann is a clerk. May Ann park?");
    NO_GRANT = Warning "ace/w-no-grant",
        "`Only`, `only if` and `must not … unless` rule cases out, and grant nothing. No sentence \
         gives what this question asks about, so the answer can never be yes. Add a rule that does.",
        Ace("Policy: Claims\n\nOnly managers may approve claims. Mia is a manager. Taxi is a claim. \
             May Mia approve Taxi?");
    MIXED_HEADINGS = Error "ace/mixed-headings",
        "The heading `Policy:` makes a policy of all that is read with it. What was added, stored \
         or compiled without one was read as ACE, and might mean something else in a policy. \
         Add it again from its text, together with the policy. A DRS has no such text.",
        Described("`acec query old.json new.ace`, where only `new.ace` has the heading.");
    STALE_FACTS = Error "ace/stale-facts",
        "How a policy uses its words settles what each sentence means, so acec reads the earlier \
         texts again when a change brings a new use. It cannot do that for the rows of a stored \
         table. Add the table again, in the same change.",
        Described("`acec kb add rules.db new.ace`, where `new.ace` changes what a stored table's template says.");
}
