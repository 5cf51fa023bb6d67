//! Messages about the labels and ranks of a policy's clauses.

catalogue! {
    NO_SUCH_CLAUSE = Error "ace/no-such-clause",
        "A sentence cites a clause, and no line of the policy starts with that label. The items of \
         a list inside one sentence cannot be cited. If the clause is in another file, read the \
         two files together.",
        Ace("Policy: Sales\n\n1. Subject to clause 2, every sale is exempt.");
    REPEATED_LABEL = Error "ace/repeated-label",
        "A sentence cites a label that two clauses have, so it is not clear which is meant. Give \
         each its own. Where each file numbers its clauses anew, a label means the clause in the \
         citing file.",
        Ace("Policy: Sales\n\n1. Subject to clause 2, every sale is exempt.\n2. No repeated sale \
             is exempt.\n2. No large sale is exempt.");
    RANK_CYCLE = Error "ace/rank-cycle",
        "Some clauses give way to each other in a circle, so none of them wins. Decide which does, \
         and remove the `subject to`, `notwithstanding` or `does not apply` that says otherwise.",
        Ace("Policy: Sales\n\n1. Subject to clause 2, every sale is exempt.\n2. Subject to clause \
             1, no repeated sale is exempt.");
    IDLE_RANK = Warning "ace/w-idle-rank",
        "A rank matters only where one clause denies what the other concludes, or gives another \
         value. These clauses never do, so both hold in full. acec does not know that \"taxable\" \
         is the opposite of \"exempt\". Use the same word in both, or say that one clause does not \
         apply to the cases of the other.",
        Ace("Policy: Sales\n\n1. Subject to clause 2, every sale is exempt.\n2. Every repeated sale \
             is taxable.");
}
