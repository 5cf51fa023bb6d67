//! Messages about sentences and cells that are each in order, and together say less than they seem to.

catalogue! {
    TWO_WORDINGS = Warning "ace/w-two-wordings",
        "Each wording is a relation of its own, so \"has a child\" is not met by \"a child of\", nor \
         \"is rejected\" by \"rejects\", \"can\" by \"may\", \"not eligible\" by \"ineligible\" or \
         \"is cancelled\" by a status. Use one wording, or join the two with a rule.",
        Ace("Every clerk who has a child is a parent. Ann is a clerk. Tim is a child of Ann.");
    UNNAMED_PERMISSION = Warning "ace/w-unnamed-permission",
        "\"Can approve a claim\" speaks of one unnamed claim, and permits nothing for a named one. \
         To cover them all, write \"can approve every claim\".",
        Ace("Mia can approve a claim. Taxi is a claim. Can Mia approve Taxi?");
    IDLE_DENIAL = Warning "ace/w-idle-denial",
        "A denial limits only a grant that has the same modal, verb and prepositions. This one is \
         worded differently, so the grant still holds. Word the denial as the grant is worded, and \
         put what narrows it into a condition.",
        Ace("By default every clerk can enter Vault. No trainee may enter Vault.");
    UNDECIDED_NEGATION = Warning "ace/w-undecided-negation",
        "\"Not\" holds only where a sentence denies the statement. Here something is neither stated \
         nor denied, so it is left out. To take it in, write \"not provably\".",
        Ace("Every clerk who is not busy waits. Ann is a clerk. Bob is a clerk and is not busy.");
    DROPPED_LIMIT = Warning "ace/w-dropped-limit",
        "A statement also holds without its prepositions, so \"until\", \"per\" or \"with the \
         approval of\" limits nothing for a condition or question that leaves it out. Test the \
         preposition too, or make the limit a condition of a rule.",
        Ace("Ann is a clerk until 2020-01-01. Every clerk can open Ledger.");
    LOOSE_ADJECTIVE = Warning "ace/w-loose-adjective",
        "An adjective is said of the thing, and not of the noun beside it. So a senior engineer who \
         is a manager is a senior manager, and a former employee is an employee. Join the two words \
         into one noun wherever they stand, as in `senior-manager`.",
        Ace("Ann is a former employee. Every employee can enter Office.");
    SEVERAL_VALUES = Warning "ace/w-several-values",
        "\"Whose role is not Admin\" holds of whoever has some other role, even beside that one. To \
         ask that no role is Admin, write \"unless Admin is a role of the user\".",
        Ace("Every user whose role is not Admin waits. Cat is a user. Admin is a role of Cat. \
             Guest is a role of Cat.");
    UNRESTRICTED = Warning "ace/w-unrestricted",
        "\"Who\" and \"what\" restrict nothing. If the question only asks what a thing does not \
         do, or does at most so often, then things of every kind answer it. Name the kind with \"which\".",
        Ace("Ann submits Taxi. Taxi is a claim. Who submits at most 1 claim?");
    INVENTED = Warning "ace/w-invented",
        "In a conclusion, \"the borrower of the loan\" does not look the borrower up: it brings in a \
         new, unnamed one. Name the borrower in the condition, and use its variable.",
        Ace("If there is a loan then the borrower of the loan pays. Ann is the borrower of Loan1.");
    NO_THING = Warning "ace/w-no-thing",
        "A cell such as `N/A`, `-` or `no` becomes a name like any other, and so does a list in one \
         cell. Leave a cell empty where there is nothing, and declare a list as in `{{teams as list}}`.",
        Described("a column of receipts with the cell none");
    SAME_ID = Warning "ace/w-same-id",
        "Equal values are one thing: employee 2 and claim 2, the clauses 1.1 and 1.10, or two rows \
         whose parts join to one name. Make names of the ids in the template, as `Claim-{{id}}` does.",
        Described("a table in which both employees and claims are numbered from 1");
    DROPPED_RULE = Warning "ace/w-dropped-rule",
        "An empty cell states nothing, so a rule whose condition uses it is left out whole for that \
         row. Fill the cell, or give such rows a table and a template of their own.",
        Described("a table of bands whose last row has no upper bound");
}
