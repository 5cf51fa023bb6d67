//! Messages about what a text means.

catalogue! {
    UNSUPPORTED = Error "ace/unsupported",
        "The sentence is ACE, but has no meaning as a rule or fact with one model. The message \
         names the construct and a way to say it instead.",
        Ace("Every clerk waits or sleeps.");
    BAD_PATTERN = Error "ace/bad-pattern",
        "A test of text has a pattern that nothing can be tested against: a regular expression \
         with a mistake, a network that is not written like 10.0.0.0/8, or a value that is no \
         text, name or whole number. A regular expression has no look-around and no \
         back-references.",
        Described("acec check unclosed-bracket.drs");
    CONTRADICTION = Error "ace/contradiction",
        "A statement stands together with its exact negation, or a formula or identity is plainly \
         false. The text is not taken, and no question is answered. Remove one of the two sides.",
        Ace("Ann waits. Ann does not wait.");
    CONTRADICTION_DERIVED = Error "ace/contradiction-derived",
        "Something that one sentence denies follows from others. The text is kept and questions \
         are still answered; a question about the statement itself is answered \"contradictory\". \
         To let the denial win, start the other rule with \"By default\".",
        Ace("No guest is a guard. Every visitor is a guard. Ann is a guest. Ann is a visitor.");
    NOT_A_QUESTION = Error "ace/not-a-question",
        "A question changes nothing, so the text of one may not state anything. Put statements in \
         a file of the policy.",
        Described("acec query policy.ace -q 'Ann waits.'");
    MISFIT = Error "ace/misfit",
        "A Datalog file does not fit the other files of the knowledge base. Most often it gives a \
         relation a different number of columns than they do.",
        Described("one `.dl` file with `own(1, 2).` and another with `own(1).`");
    NEGATION_NEVER_HOLDS = Warning "ace/w-negation-never-holds",
        "\"Not\" and \"no\" hold only where a sentence states or concludes the negation, and no \
         sentence does. To test that something is not known, write \"does not provably\".",
        Ace("Every clerk who does not own a car walks. Ann is a clerk.");
    UNSUPPLIED = Warning "ace/w-unsupplied",
        "No sentence or table states or concludes what this condition tests, so it never holds. \
         A word may be misspelt, be used with other prepositions or objects than elsewhere, or \
         its data may be missing.",
        Ace("Every clerk who signs a form waits. Ann is a clerk. Form1 is a form. Ann signs.");
    WITNESS_FORCED = Warning "ace/w-witness-forced",
        "A conclusion with \"a\" or \"some\" usually makes an unnamed thing only where no known \
         thing fits. Here that cannot be tested first, so the unnamed thing is always made. It \
         may then show in answers beside a named one.",
        Ace("Every clerk owns a dog that every cat hates.");
    IDENTITY_UNMERGED = Warning "ace/w-identity-unmerged",
        "A concluded identity is only checked: things are never merged. Here it met an unnamed \
         thing, so what is known of one side is not known of the other. Name the thing where it \
         is introduced.",
        Ace("A clerk waits. Every clerk is Ann.");
    SHARED_VALUE = Warning "ace/w-shared-value",
        "Equal numbers, strings and amounts are one thing, so an adjective said of one holds \
         wherever that value occurs. Say the adjective of the owner instead.",
        Ace("The weight of Ann is 70 and the weight is high.");
    SHARED_ATTRIBUTE = Warning "ace/w-shared-attribute",
        "Under \"at least\" and \"more than\", the other things of a condition are held fixed, and \
         an attribute is such a thing. So only things with one and the same value are counted \
         together. To let the values differ, give the things an adjective in a rule of its own, \
         and count those that have it. The same goes for a thing in a relative clause: \
         \"at least 2 children who attend a school\" attend one school. Likewise, \"the age of every \
         member\" is one age that all the members have.",
        Ace("Every clerk who owns at least 2 cars whose price is more than 5 is rich.");
    COLLECTIVE = Warning "ace/w-collective",
        "What is said of things joined by \"and\" is said of them together, and of none alone. \
         If it holds of each, write \"each of\".",
        Ace("Ann and Tom sign Form1.");
    TWO_VALUES = Warning "ace/w-two-values",
        "An attribute that is written with \"the\" has more than one value for the same owner. \
         All of them are kept, and rules use each in turn. Make the conditions of the rules \
         exclude each other, or start the general rule with \"By default\".",
        Ace("The fee of every order is 5. Order1 is an order whose fee is 7.");
    IDLE_DEFAULT = Warning "ace/w-idle-default",
        "A default that concludes an identity or a comparison has no effect: it yields wherever it \
         is false, and adds nothing where it is true. \"Every loan's period\" speaks of the \
         periods that loans already have. To give a value, write \"the period of every loan\".",
        Ace("By default every order's fee is 5.");
    UNYIELDING_DEFAULT = Warning "ace/w-unyielding-default",
        "A default count, amount or place gives way to any other. Here a rule tests the default \
         and concludes something with the same verb, so the default would depend on its own \
         absence. It then gives way to a denial alone, and holds beside any other value.",
        Ace("By default every member gets 20 days. Every member who gets at least 20 days gets Badge.");
    UNREAD_ATTRIBUTE = Warning "ace/w-unread-attribute",
        "In a conclusion, \"the price of the item\" does not look the price up: it brings in a \
         new, unnamed price. Read the value in the condition, with a variable.",
        Ace("If there is an item then the fee of the item is the price of the item.");
    NO_VALUE = Warning "ace/w-no-value",
        "A calculation or comparison had no value, so its condition did not hold: a division by \
         zero, units of different kinds, or a name where a number belongs. The message gives one \
         example per sentence.",
        Ace("The size of Box1 is 0. If the size of X is S and 1 / S > 2 then X is small.");
    NAF_WITHDRAWN = Warning "ace/w-naf-withdrawn",
        "A conclusion rested on something not being provable, and the new text proves it. The \
         conclusion no longer holds.",
        Described("adding `Ann is suspended.` to a store that found Ann active by default");
    WITHDRAWN = Note "ace/n-withdrawn",
        "These conclusions rested on what was retracted, and no longer hold.",
        Described("retracting `Ann is a clerk.` from a store where every clerk is an employee");
    CHECKED = Note "ace/n-checked",
        "The answer holds of the known cases. It does not follow from the rules, so new data may \
         change it.",
        Ace("Ann is a clerk. Ann waits. Does every clerk wait?");
    FAILING_INSTANCES = Note "ace/n-failing-instances",
        "A question with \"every\" is not provable. The note lists known things of which it \
         cannot be shown.",
        Ace("Ann is a clerk. Does every clerk wait?");
    UNNAMED_NOT_ADDED = Note "ace/n-unnamed-not-added",
        "Things with no name may be the same as each other or as named ones, so a count does not \
         add them up. The true number may be higher.",
        Ace("Ann owns a red car. Ann owns a blue car. How many cars does Ann own?");
}
