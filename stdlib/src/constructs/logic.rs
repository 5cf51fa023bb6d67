//! The constructs that join and test sentences: rules, both negations, "or" and questions.

table! {
    RULE_HORN = "rule/horn" Rule Drs,
        "A rule. It runs from condition to conclusion only.",
        ["Every clerk is an employee.", "If Ann waits then Tom waits."] not ["Ann is an employee."];
    RULE_NESTED = "rule/nested" Rule Drs,
        "A rule in a conclusion. Its condition joins the outer rule's.",
        ["Every manager knows every clerk."] not ["Every manager knows Ann."];
    RULE_GENERATIVE_HEAD = "rule/generative-head" Rule Drs,
        "A conclusion that brings in a thing. A witness is made where no known thing fits.",
        ["Every clerk owns a badge."] not ["Every clerk is an employee."];
    RULE_IN_BODY = "rule/in-body" Rule Drs,
        "\"Every\" in a condition holds when no known case fails it.",
        ["If Ann knows every clerk then Ann is popular."]
        not ["If Ann knows a clerk then Ann is popular."];
    RULE_NEGATED = "rule/negated" Rule Drs,
        "A stated \"not every\" gives an unnamed exception.",
        ["Not every clerk waits."] not ["No clerk waits."];
    RULE_IN_QUESTION = "rule/in-question" Rule Drs,
        "Proved for any case if the rules allow, else checked on the known cases.",
        ["Does every clerk wait?"] not ["Who knows every clerk?"];
    RULE_IN_WH_QUESTION = "rule/in-wh-question" Rule Drs,
        "\"Every\" in a wh-question reads as in a condition.",
        ["Who knows every clerk?"] not ["Does every clerk wait?"];
    SUB_GROUND_CONDITIONAL = "sub/ground-conditional" Rule Drs,
        "A rule about known things inside a that-clause. It matches its equal, and never runs.",
        ["Ann believes that if Tom waits then Sue waits."]
        not ["Ann believes that every clerk waits."];
    SUB_CONDITIONAL_IN_BODY = "sub/conditional-with-referents-in-body" Rule Drs,
        "The same, where the condition brings in a thing.",
        ["Ann believes that every clerk waits."]
        not ["Ann believes that if Tom waits then Sue waits."];
    SUB_CONDITIONAL_IN_HEAD = "sub/conditional-with-referents-in-head" Rule Drs,
        "The same, where the conclusion brings in a thing.",
        ["Ann believes that if Tom waits then Sue owns a car."]
        not ["Ann believes that if Tom waits then Sue waits."];

    NEG_FACT = "neg/fact" Negation Drs,
        "A stated negation of one fact.",
        ["Ann does not wait.", "Ann is not a clerk."] not ["Ann does not own a car."];
    NEG_STATEMENT = "neg/statement" Negation Drs,
        "A stated negation of a phrase. It refutes whatever says at least as much.",
        ["Ann does not own a car."] not ["Ann does not wait."];
    NEG_NOT_EVERY = "neg/not-every" Negation Drs,
        "A stated negation of a rule.",
        ["It is false that every clerk waits."] not ["Every clerk does not wait."];
    NEG_IN_HEAD = "neg/in-head" Negation Drs,
        "A concluded negation.",
        ["No guest is an employee."] not ["Ann is not an employee."];
    NEG_ATOM_IN_BODY = "neg/atom-in-body" Negation Drs,
        "Holds only where the negation is stated or concluded. Absence is never enough.",
        ["Every clerk who is not busy waits."] not ["Every clerk who is not provably busy waits."];
    NEG_COMPLEX_IN_BODY = "neg/complex-in-body" Negation Drs,
        "Holds where a stated or concluded negation refutes the phrase.",
        ["Every clerk who does not own a car waits."] not ["Every clerk who is not busy waits."];
    NEG_ATOM_IN_QUESTION = "neg/atom-in-question" Negation Drs,
        "Asks for a stated or concluded negation.",
        ["Who does not wait?"] not ["Who does not own a car?"];
    NEG_COMPLEX_IN_QUESTION = "neg/complex-in-question" Negation Drs,
        "Asks for what refutes the phrase.",
        ["Who does not own a car?"] not ["Who does not wait?"];
    NEG_FORMULA = "neg/formula" Negation Drs,
        "Holds where the values make the formula false.",
        ["If the age of a clerk is N and it is false that N > 30 then the clerk is young."]
        not ["If the age of a clerk is N and N =< 30 then the clerk is young."];

    NAF_ATOM_IN_BODY = "naf/atom-in-body" NotProvable Drs,
        "Holds when the fact cannot be derived.",
        ["Every clerk who is not provably busy waits."] not ["Every clerk who is not busy waits."];
    NAF_COMPLEX_IN_BODY = "naf/complex-in-body" NotProvable Drs,
        "Holds when the phrase has no match.",
        ["Every clerk who does not provably own a car waits."]
        not ["Every clerk who is not provably busy waits."];
    NAF_NESTED_IN_BODY = "naf/nested-in-body" NotProvable Drs,
        "\"Not provably\" around another, or around an \"every\".",
        ["Every clerk who does not provably know every manager waits."]
        not ["Every clerk who does not provably know a manager waits."];
    NAF_IN_QUESTION = "naf/in-question" NotProvable Drs,
        "Asks for what cannot be derived.",
        ["Which clerk is not provably busy?"] not ["Which clerk is not busy?"];
    NAF_FORMULA = "naf/formula" NotProvable Drs,
        "Holds where the formula is false or has no value.",
        ["If the age of a clerk is N and it is not provable that N > 30 then the clerk is young."]
        not ["If the age of a clerk is N and it is false that N > 30 then the clerk is young."];

    OR_IN_BODY = "or/in-body" Disjunction Drs,
        "A condition that either side can meet.",
        ["If Ann waits or Tom waits then Sue is busy."]
        not ["If Ann waits and Tom waits then Sue is busy."];
    OR_IN_QUESTION = "or/in-question" Disjunction Drs,
        "Asks for either side.",
        ["Is it true that Ann waits or sleeps?"] not ["Is it true that Ann waits and sleeps?"];

    QUESTION_YES_NO = "question/yes-no" Question Drs,
        "Answered with yes, no, not provable or contradictory.",
        ["Does Ann wait?"] not ["Who waits?"];
    QUESTION_WH = "question/wh" Question Drs,
        "Who, what, which or whose. Each answer is a sentence.",
        ["Who waits?", "Which clerk knows Ann?"] not ["Does Ann wait?"];
    QUESTION_WHERE_WHEN_HOW = "question/where-when-how" Question Drs,
        "Asks for a statement's modifiers.",
        ["Where does Ann work?"] not ["Does Ann work in Paris?"];
    QUESTION_HOW_MANY = "question/how-many" Question Drs,
        "Counts the named things that match. Unnamed things never add up.",
        ["How many clerks wait?"] not ["Which clerks wait?"];
}
