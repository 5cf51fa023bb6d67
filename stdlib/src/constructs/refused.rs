//! The constructs that have no meaning as rules and facts with one model.

table! {
    OR_IN_HEAD_OR_STATEMENT = "or/in-head-or-statement" Disjunction Drs,
        "An \"or\" that is stated or concluded does not say which side holds.",
        refused: "Say when each side holds, in a sentence of its own. \"Or\" is fine in a condition or a question.",
        ["Every clerk works or sleeps.", "Ann waits or Tom waits."]
        not ["Every clerk who does not provably work sleeps."];
    NAF_TOP_LEVEL = "naf/top-level" NotProvable Drs,
        "\"Not provably\" is a test, so it cannot be stated or concluded.",
        refused: "To deny something, write \"not\" or \"it is false that\". To test it, put it in a condition or a question.",
        ["It is not provable that Ann waits.", "Every guest is not provably an employee."]
        not ["It is false that Ann waits."];
    COMMAND_IMPERATIVE = "command/imperative" Command Drs,
        "A command is neither true nor false.",
        refused: "State the duty with \"must\".",
        ["Ann, wait!"] not ["Ann must wait."];
    MODAL_RELATIVE_CLAUSE = "modal/relative-clause" Modal Drs,
        "Two verbs share a thing that is brought in under a tested or negated modal. The modal would \
         cover both, so a prohibition could pass unnoticed.",
        refused: "Move the thing and its description into an if-part, and keep one verb under the modal.",
        ["No manager can sign a contract that the manager writes.",
         "Can Ann sign a contract that Tom writes?",
         "Ann cannot sign a contract of a customer that Tom knows."]
        not ["If a manager writes a contract then the manager cannot sign the contract.",
             "Ann cannot sign a long contract.",
             "Can Ann sign every contract that Tom writes?"];
    MODAL_INNER_RESTRICTION = "modal/inner-restriction" Modal Drs,
        "A negation or \"nothing but\" under \"can\" or \"may\", or an upper bound under any modal, \
         reads like a prohibition and forbids nothing.",
        refused: "Negate the modal itself, with \"cannot\" or \"may not\".",
        ["Ann can sign no contract.",
         "Ann may sign nothing but letters.",
         "Ann must sign at most 2 contracts."]
        not ["Ann cannot sign a contract.", "It is necessary that Ann does not wait."];
    OBJECT_TWO_COUNTS = "object/two-counts" Plural Drs,
        "A verb links two counted things in a test, which does not say whether they count together \
         or one by one.",
        refused: "Give the inner count a rule of its own, and count what that rule concludes.",
        ["If at least 2 clerks sign at least 3 contracts then Ann waits."]
        not ["Every clerk who signs at least 3 contracts is busy. If at least 2 clerks are busy then Ann waits.",
             "How many clerks sign at least 3 contracts?"];

    NAF_UNSTRATIFIED = "naf/unstratified" NotProvable Context,
        "A conclusion depends on its own absence, through \"not provably\", an upper bound, a total \
         or an \"every\" in a condition. The rules then have no single model.",
        refused: "Change one rule on the cycle, so that it tests something that the others do not conclude.",
        ["Every clerk who is not provably busy is free. Every clerk who is not provably free is busy."]
        not ["Every clerk who is not provably busy is free. Every clerk who works is busy."];
    RULE_ENDLESS_GENERATION = "rule/endless-generation" Rule Context,
        "The things that a rule brings in can meet its own condition, so it would never stop.",
        refused: "Describe the new thing with a noun that does not lead back to the condition, or move it into the condition.",
        ["Every employee has a manager who is an employee."]
        not ["Every manager of an employee is an employee."];
    RULE_UNSAFE = "rule/unsafe" Rule Context,
        "Only comparisons or arithmetic mention a thing, so it could be any of endlessly many values.",
        refused: "Add a condition that says where the value comes from.",
        ["If N > 60 then N is high."]
        not ["If the age of a clerk is N and N > 60 then the clerk is old."];
    EXPR_AS_DATA = "expr/as-data" Arithmetic Context,
        "A stated term has no value.",
        refused: "Compute with numbers, quantities of one dimension or dates, and join only strings.",
        ["The age of Ann is Tom + 1."]
        not ["If the age of Tom is N then the age of Ann is N + 1."];
    NEG_SEVERAL_RULES = "neg/several-rules" Negation Context,
        "A denial of several \"every\" sentences together does not say which one has an exception.",
        refused: "Deny one of them, with \"not every\".",
        ["It is false that every clerk waits and that every guest sleeps."]
        not ["Not every clerk waits."];
    GROUP_BOUNDED_MEMBER = "group/bounded-member" Plural Context,
        "Things with an upper bound are no one group, so they cannot be part of a larger one.",
        refused: "Give the bounded phrase a sentence or a verb of its own.",
        ["Ann sees at most 2 clerks and a guest."]
        not ["Ann sees at most 2 clerks and sees a guest."];
}
