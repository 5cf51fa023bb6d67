//! Warnings about sentences that are ACE, but for something else than they seem to say.

catalogue! {
    GENERIC = Warning "ace/w-generic",
        "A sentence that starts with `a` says that there is one such thing, and nothing about the \
         others. Start a rule with `every`. To speak of one thing, start with `There is`.",
        Ace("A manager is an employee.");
    PLURAL_NAME = Warning "ace/w-plural-name",
        "A word with a capital is a name, also at the start of a sentence, so this one is about one \
         thing of that name. Start a rule with `every`, or declare the name in a lexicon.",
        Ace("Managers can approve every order.");
    MISREAD_WORD = Warning "ace/w-misread-word",
        "ACE lacks this word or phrase, but the sentence happens to have another reading: with a \
         capital, `anyone` is a name. Say it with ACE's own words, or declare the name.",
        Ace("Anyone who owns a file is an owner.");
    ATTACHMENT = Warning "ace/w-attachment",
        "A phrase with a preposition always belongs to a verb, never to a noun. A relative clause \
         belongs to the nearest noun or name, and ends with its first verb phrase. A passive needs \
         `by` straight after its verb. So the sentence covers other things than it seems to.",
        Ace("Every auditor reviews every invoice from Finance.");
    SCOPE = Warning "ace/w-scope",
        "`It is not provable that`, `it is false that` and their like cover one sentence, and `must` \
         or `do not` one verb phrase. Repeat `that` or the auxiliary to cover the next as well. A \
         comma before `and` or `or` shows that it is meant to stay outside. `No … must` denies \
         the duty; to forbid, write `no … may`.",
        Ace("If there is a claim and it is not provable that the claim is late and the claim is \
             urgent then the claim is valid.");
    UNBOUND_VARIABLE = Warning "ace/w-unbound-variable",
        "A variable in a conclusion means what the condition gave it. One that the condition lacks \
         stands for something new and unknown. So does one that only `every` or `no` introduced, \
         and under `--strict` one from inside an `or`, a negation or a modal.",
        Ace("If X manages Y then X knows Z.");
    SECOND_VALUE = Warning "ace/w-second-value",
        "`The age of Ines` means the age that an earlier sentence of the paragraph gave her. A \
         second value does not replace the first: it says that the two values are the same.",
        Ace("The age of Ines is 30. The age of Ines is 40.");
    COMPARISON = Warning "ace/w-comparison",
        "`Exceeds`, `is over` and `is higher than` are ordinary words, which hold only where a \
         sentence states them. Numbers and dates are compared by `is more than`, `is less than`, \
         `is at least`, `is at most`, `is between`, and by signs such as `>`.",
        Ace("If the total of an order exceeds 500 then the order is large.");
    SUBTRACTED_DATE = Warning "ace/w-subtracted-date",
        "ACE 6.7 has no dates, so under `--strict` 2031-03-10 is the number 2018. Write the date as \
         a string: such strings sort as their days do.",
        Described("`acec check --strict` on \"The deadline of Claim1 is 2031-03-10.\"");
}
