//! What the schema shows: values and conditions that cannot match as their author thinks.

catalogue! {
    SORTS_NEVER_MEET = Warning "ace/w-sorts-never-meet",
        "A sentence or request brings together values of two sorts, such as a text and a name, an \
         amount and a plain number, or 85 and 90%. Such values are never equal, and have no order \
         or a misleading one. Write both sides in the same way. `acec schema` shows the sort of \
         each value.",
        Ace("Every order is payable unless its status is \"Void\". Order1 is an order whose status is Void.");

    NEAR_MISS = Warning "ace/w-near-miss",
        "Two names or texts differ only in case or by one letter, or a name is spelt like a noun. \
         They are different things, so what is said of one does not hold of the other. Use one \
         spelling throughout.",
        Ace("Every clerk who works in Finanse is busy. Ann is a clerk and works in Finance.");

    NEVER_MET = Warning "ace/w-never-met",
        "A condition contradicts itself, so nothing can meet it, whatever the facts are. A \
         variable may be mistyped, a comparison may be the wrong way round, or \"and\" may stand \
         where \"or\" is meant. Or the condition has a name after one preposition, and the facts \
         have it only after another.",
        Ace("If the age of a person is A and A < 18 and A > 65 then the person is exempt.");

    MISSING_VALUE = Warning "ace/w-missing-value",
        "An exception tests the value of an attribute, and something has no such value. The test \
         fails for it, so it escapes the exception, as if its value were known to be harmless. \
         Supply the value, give a default, or test the value in the rule's own condition.",
        Ace("Every claimant is eligible unless the capital of the claimant is more than 16000. Ann is a claimant. Bob is a claimant whose capital is 500.");
}
