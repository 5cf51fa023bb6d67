//! What acec adds to ACE 6.7. A wording's counter-example is the plain ACE that it reads as.

table! {
    WORDING_COMMA_THEN = "wording/comma-then" Extension Wording,
        "A comma may stand before \"then\".",
        ["If Ann waits, then Tom waits."] not ["If Ann waits then Tom waits."];
    WORDING_SYMBOLS = "wording/symbols" Extension Wording,
        "`<=`, `≤`, `≥`, `≠` and curly quotes read as their plain spellings.",
        ["If the age of Ann is N and N ≤ 30 then Ann is young."]
        not ["If the age of Ann is N and N =< 30 then Ann is young."];
    WORDING_CLAUSE_NUMBER = "wording/clause-number" Extension Wording,
        "A clause number at the start of a line. Proofs cite it.",
        ["4.2 Every clerk is an employee."] not ["Every clerk is an employee."];
    WORDING_COMPARISON = "wording/comparison" Extension Wording,
        "\"Is at least\", \"at most\", \"more than\", \"less than\" or \"greater than\" a term.",
        ["If the age of Ann is at least 60 then Ann is old."]
        not ["If there is an age N of Ann and N >= 60 then Ann is old."];
    WORDING_BETWEEN = "wording/between" Extension Wording,
        "Both bounds are included.",
        ["If the age of Ann is between 18 and 30 then Ann is young."]
        not ["If there is an age N of Ann and N >= 18 and N =< 30 then Ann is young."];
    WORDING_MUST_NOT = "wording/must-not" Extension Wording,
        "A duty not to.",
        ["Ann must not wait."] not ["It is necessary that Ann does not wait."];
    WORDING_UNLESS = "wording/unless" Extension Wording,
        "The rule, where the exception is not provable.",
        ["Every clerk waits unless the clerk is busy."]
        not ["Every clerk who is not provably busy waits."];
    WORDING_PERCENT = "wording/percent" Extension Wording,
        "`15%` is 0.15, and `15% of P` is 0.15 * P.",
        ["If the price of an item is P then the tax of the item is 15% of P."]
        not ["If the price of an item is P then the tax of the item is 0.15 * P."];

    RULE_DEFAULT = "rule/default" Extension Drs,
        "A rule that yields where its conclusion is refuted, or where a plain rule or fact gives the value.",
        ["By default every clerk can read File1."] not ["Every clerk can read File1."];
    TOTAL_SUM = "total/sum" Extension Drs,
        "Adds over the matches of a plural phrase. Over no match it is 0.",
        ["If there is an order and T is the sum of the prices of the items of the order then the total of the order is T."]
        not ["If T is the sum of Order1 then the total of Order1 is T."];
    TOTAL_MAXIMUM = "total/maximum" Extension Drs,
        "The greatest value. Over no match it does not hold.",
        ["What is the maximum of the prices of the items?"] not ["What is the maximum of Order1?"];
    TOTAL_MINIMUM = "total/minimum" Extension Drs,
        "The least value. Over no match it does not hold.",
        ["What is the minimum of the prices of the items?"] not ["What is the minimum of Order1?"];
    TOTAL_AVERAGE = "total/average" Extension Drs,
        "The exact mean. Over no match it does not hold.",
        ["What is the average of the prices of the items?"] not ["What is the average of Order1?"];
    TOTAL_NUMBER = "total/number" Extension Drs,
        "The count of a plural phrase, as a value.",
        ["What is the number of the items of Order1?"] not ["What is the number of Order1?"];
    DATA_DATE = "data/date" Extension Drs,
        "A date. Dates compare, differ by days, and move by days, weeks, months or years.",
        ["The deadline of Order1 is 2031-03-10."] not ["The deadline of Order1 is \"2031-03-10\"."];
    DATA_TODAY = "data/today" Extension Drs,
        "The date of `--today`, else the system's.",
        ["If the deadline of an order is D and D < Today then the order is late."]
        not ["If the deadline of an order is D and D < 2031-03-10 then the order is late."];
    DATA_MONEY = "data/money" Extension Drs,
        "An amount. Each currency is a dimension of its own, and none converts.",
        ["The price of Item1 is $1,250.50.", "The price of Item1 is 3 EUR."]
        not ["The price of Item1 is 3."];
    EXPR_ROUND = "expr/round" Extension Drs,
        "\"Rounded\", \"rounded up\" or \"rounded down\". Halves round away from zero.",
        ["If the price of an item is P then the fee of the item is P rounded to 2 places."]
        not ["If the price of an item is P then the fee of the item is P."];
}
