//! Warnings about a variable, a spelling or a phrase that is read as something else.

catalogue! {
    VARIABLE_OR_NAME = Warning "ace/w-variable-or-name",
        "One capital letter, with or without digits, is a variable: `Y`, `B2` and `C102` stand for \
         anything, and never for the thing of that name. Write `p:C102` for the name, and \
         `something` where any thing will do.",
        Ace("Every invoice whose quarter is Q1 is closed.");
    VARIABLE_ANEW = Warning "ace/w-variable-anew",
        "A variable that first stands inside an `or`, a negation, a modal or an `every` keeps its \
         meaning outside only if a condition or a question introduced it, and never under \
         `--strict`. Elsewhere the same letter stands for a second thing. Introduce the variable \
         first, as in `If there is a folder F and …`.",
        Ace("Every user can edit a folder F unless F is locked.");
    MADE_ONE = Warning "ace/w-made-one",
        "`The price of an item` means an earlier price of an item if there is one, so the two items \
         become one. Under `--strict` that also happens to two variables, as in `the age of X` and \
         `the age of Y`. Write `the item` for the same thing, and `a price of` for another.",
        Ace("If the price of an item is more than 5 and the price of an item is less than 3 then \
             Shop is varied.");
    MAY_BE_ONE = Warning "ace/w-may-be-one",
        "Two variables may stand for one thing. This condition says the same of both, so one thing \
         meets it alone. Say that they differ, or count them with `at least 2`.",
        Ace("If a manager X signs an order and a manager Y signs the order then the order is valid.");
    MISREAD_SPELLING = Warning "ace/w-misread-spelling",
        "Signs between numbers are arithmetic, so `15/01/2031` is a division and `11-16` is -5. \
         `20%` is 0.2, a point starts the decimals, and a number drops its leading zeros. Quoted \
         text is ordered letter by letter, so \"9:00\" comes after \"22:00\". Write a date as \
         2031-01-15, a share as `20% of P`, and a code as a name in backquotes.",
        Ace("If the price of an item is P then the total of the item is P + 20%.");
    IDLE_WORDS = Warning "ace/w-idle-words",
        "A phrase after a value describes the verb, and takes no part in a calculation or a \
         comparison: `R up to $500` is R, however large. Calculate with signs, and give each side \
         of a limit a rule of its own.",
        Ace("If the rent of a claim is R then the award of the claim is R up to $500.");
    TWO_OWNERS = Warning "ace/w-two-owners",
        "A pronoun, or a noun after `the`, means the latest thing that fits, and a relative clause describes the nearest \
         noun. In a rule where another noun fits too, a reader may take the other one. Repeat the \
         noun, give it a variable, or put the clause straight after its noun.",
        Ace("If a claim has a receipt then it is approved.");
}
