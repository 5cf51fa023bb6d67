//! What only a policy can say. A wording's counter-example has the same DRS in other words.

table! {
    POLICY_TERM = "policy/term" Policy Wording,
        "Nouns in a row are one term, the same with hyphens. A purchase order is an order.",
        ["A purchase order is open if a clerk signs the order."]
        not ["If a clerk signs a purchase-order then the purchase-order is open."];
    POLICY_OWN_ATTRIBUTE = "policy/own-attribute" Policy Wording,
        "An attribute with a word before it is an attribute of its own: a gross income is not the income.",
        ["A worker is wealthy if their gross income exceeds $900."]
        not ["If the gross-income of a worker is more than $900 then the worker is wealthy."];
    POLICY_FORMER = "policy/former" Policy Wording,
        "\"Former\", \"alleged\", \"deputy\" and the like make a term of its own: a former employee is no employee.",
        ["Former employees get a pension."]
        not ["Every former-employee gets a pension."];
    POLICY_BARE_NOUN = "policy/bare-noun" Policy Wording,
        "A noun needs no article after a verb or a preposition.",
        ["An employee who is on leave gets sick pay."]
        not ["If an employee is on leave then the employee gets sick pay."];
    POLICY_PARTICULAR = "policy/particular" Policy Wording,
        "\"The\" with a noun that never has \"a\" names one thing or value.",
        ["The threshold is $500. A claim is large if its amount exceeds the threshold."]
        not ["The threshold is $500. If the amount of a claim is more than the threshold then the claim is large."];
    POLICY_CODE = "policy/code" Policy Wording,
        "A code is a name, and so is a capital letter that a rule uses once.",
        ["A pupil whose grade is A may enter C102."]
        not ["If the grade of a pupil is \"A\" then the pupil may enter \"C102\"."];
    POLICY_QUOTED = "policy/quoted" Policy Wording,
        "Text in quotes is the name or cell of that spelling.",
        ["An employee whose department is \"Finance\" is trusted."]
        not ["If the department of an employee is Finance then the employee is trusted."];

    POLICY_GENERIC = "policy/generic" Policy Wording,
        "A sentence that opens with \"a\", \"any\", \"all\" or a plural is a rule.",
        ["Customers who own a card are members."]
        not ["If a customer owns a card then the customer is a member."];
    POLICY_CONDITION = "policy/condition" Policy Wording,
        "A condition may follow its conclusion, after \"if\", \"when\" or \"provided that\".",
        ["An order is approved provided that a manager signs it."]
        not ["If a manager signs an order then the order is approved."];
    POLICY_OTHERWISE = "policy/otherwise" Policy Wording,
        "\"Otherwise\" gives the cases in which the condition before it fails.",
        ["The fee of a member is $5 if the member is a student, otherwise $20."]
        not ["If a member is a student then the fee of the member is $5, otherwise the fee of the member is $20."];
    POLICY_EXCEPT = "policy/except" Policy Wording,
        "\"Except\" leaves cases out of a rule.",
        ["All employees except interns get a bonus."]
        not ["If an employee is not provably an intern then the employee gets a bonus."];
    POLICY_LIMBS = "policy/limbs" Policy Wording,
        "Lettered limbs are one condition.",
        ["A room is ready if: (a) it is clean; and (b) it is empty."]
        not ["If a room is clean and the room is empty then the room is ready."];
    POLICY_ONLY_IF = "policy/only-if" Policy Wording,
        "\"Only\" denies the other cases, and grants nothing.",
        ["A member may vote only if the member is registered."]
        not ["If a member is not provably registered then the member may not vote."];
    POLICY_IFF = "policy/iff" Policy Wording,
        "\"If and only if\" and \"means\" give the rule, and deny the other cases.",
        ["A member is active if and only if the member pays a fee."]
        not ["If a member pays a fee then the member is active. If a member does not provably pay a fee then the member is not active."];
    POLICY_ABSENCE = "policy/absence" Policy Wording,
        "In a condition, \"not\", \"no\" and \"without\" mean that nothing says so.",
        ["Customers without a receipt get a voucher."]
        not ["If a customer does not provably have a receipt then the customer gets a voucher."];
    POLICY_TESTED_PROHIBITION = "policy/tested-prohibition" Policy Wording,
        "In a condition, \"cannot\" and \"may not\" test the prohibition, and not the lack of a grant.",
        ["A member who may not vote gets a letter."]
        not ["If a member is prohibited from voting then the member gets a letter."];
    POLICY_RESTRICTION = "policy/restriction" Policy Wording,
        "A phrase after a noun restricts the noun.",
        ["Trips to London are expensive."]
        not ["If a trip is to London then the trip is expensive."];
    POLICY_COORDINATION = "policy/coordination" Policy Wording,
        "Words and phrases of any kind may be joined, with commas in a list.",
        ["An item that is damaged, faulty or late is refundable."]
        not ["If an item is damaged or is faulty or is late then the item is refundable."];
    POLICY_ANOTHER = "policy/another" Policy Wording,
        "\"Another\", \"different\" and \"the same\" compare a thing with the one of that noun before it.",
        ["A clerk who helps another clerk is kind."]
        not ["If a clerk X helps a clerk Y and Y is not X then X is kind."];
    POLICY_PRONOUN = "policy/pronoun" Policy Wording,
        "A pronoun means the one thing in its sentence that fits. Values are no candidates.",
        ["A manager must not approve their own claim."]
        not ["If there is a manager then the manager may not approve the claim of the manager."];
    POLICY_LOOK_UP = "policy/look-up" Policy Wording,
        "\"The manager of the employee\" looks a thing up, in a conclusion too, and never invents one.",
        ["If an employee is absent then the manager of the employee is busy."]
        not ["If an employee is absent and the employee has a manager then the manager is busy."];

    POLICY_HAS = "policy/has" Policy Wording,
        "\"Has a child\", \"with a child\", \"a child of\" and \"Ann's child\" are one relation.",
        ["An employee with a child gets a grant."]
        not ["If there is a child of an employee then the employee gets a grant."];
    POLICY_PASSIVE = "policy/passive" Policy Wording,
        "\"Is approved\" holds where somebody approves the thing, unless a rule says when it is approved. The past of an event is its present.",
        ["An approved report is payable."]
        not ["Every approved report is payable."];
    POLICY_PREFIX = "policy/prefix" Policy Wording,
        "\"Unpaid\" or \"ineligible\" is the denial of the plain word, or its absence in a condition, where the policy has that word too.",
        ["Invoice1 is a paid invoice. An unpaid invoice is open."]
        not ["Invoice1 is a paid invoice. If an invoice is not provably paid then the invoice is open."];
    POLICY_AGE = "policy/age" Policy Wording,
        "\"18 years old\", \"aged 18\", \"older than 18\" and a person \"under 18\" speak of the age.",
        ["A member who is older than 17 is an adult."]
        not ["If the age of a member is X and X is more than 17 then the member is an adult."];
    POLICY_PERMISSION = "policy/permission" Policy Wording,
        "\"May\", \"can\", \"is allowed to\" and \"is permitted to\" are one permission. \"May borrow a book\" is any book.",
        ["Members are allowed to borrow a book."]
        not ["Every member may borrow a book."];
    POLICY_PROHIBITION = "policy/prohibition" Policy Wording,
        "\"May not\", \"cannot\", \"must not\" and \"is prohibited from\" are one prohibition. It beats any grant.",
        ["Trainees are prohibited from entering Lab."]
        not ["No trainee may enter Lab."];
    POLICY_RANK = "policy/rank" Policy Wording,
        "\"Subject to\" and \"notwithstanding\" say which of two labelled clauses wins where they conflict.",
        ["1. Subject to clause 2, every sale is exempt. 2. No repeated sale is exempt."]
        not ["1. Every sale is exempt. 2. Notwithstanding clause 1, no repeated sale is exempt."];
    POLICY_INAPPLICABLE = "policy/does-not-apply" Policy Wording,
        "\"Clause 1 does not apply\" states an exception apart from its rule.",
        ["1. Every sale is exempt. 2. Clause 1 does not apply to a repeated sale."]
        not ["1. Every sale is exempt. 2. Clause 1 does not apply to repeated sales."];
    POLICY_HOWEVER = "policy/however" Policy Wording,
        "A sentence with \"however\" or \"but\" wins where it conflicts with the one before.",
        ["Every sale is exempt. However, no repeated sale is exempt."]
        not ["Every sale is exempt. But no repeated sale is exempt."];
    POLICY_DUTY = "policy/duty" Policy Wording,
        "\"Must\", \"shall\" and \"is required to\" are one duty.",
        ["Visitors shall wear a badge."]
        not ["Every visitor must wear a badge."];
    POLICY_QUALIFIED_PERMISSION = "policy/qualified-permission" Policy Wording,
        "A permission keeps its qualifiers.",
        ["Clerks may park in Lot1."]
        not ["Every clerk may park in Lot1."];

    POLICY_COMPARISON = "policy/comparison" Policy Wording,
        "\"Over\", \"under\", \"up to\", \"no more than\", \"before\" and the like compare, also after a verb.",
        ["A parcel is standard if its weight is over 2 kg but no more than 10 kg."]
        not ["If a parcel has a weight W and W is more than 2 kg and W is at most 10 kg then the parcel is standard."];
    POLICY_MARGIN = "policy/margin" Policy Wording,
        "A comparison may say by how much.",
        ["An invoice is late if its payment date is more than 5 days after its due date."]
        not ["If the payment date of an invoice is after the due date of the invoice plus 5 days then the invoice is late."];
    POLICY_FORMULA = "policy/formula" Policy Wording,
        "\"Plus\", \"minus\", \"times\" and \"divided by\" stand between any phrases.",
        ["The cost of a line is its quantity times its unit price plus $2."]
        not ["If there is a line then the cost of the line is (the quantity of the line * the unit price of the line) + $2."];
    POLICY_CAP = "policy/cap" Policy Wording,
        "\"The lesser of\", \"the greater of\", \"the excess of A over B\" and \"capped at\" bound a value.",
        ["The refund of a claim is its amount, capped at $100."]
        not ["If there is a claim then the refund of the claim is the lesser of the amount of the claim and $100."];
    POLICY_SHARE = "policy/share" Policy Wording,
        "\"15 percent of\", \"half of\", \"less 20%\" and \"for each\" take a share or a multiple.",
        ["The sale price of an item is its price less 20%."]
        not ["If there is an item then the sale price of the item is the price P of the item minus 20% of P."];
    POLICY_ROUNDING = "policy/rounding" Policy Wording,
        "A value is rounded to the nearest unit, to decimal places, or up or down to a multiple.",
        ["The credit of a member is their balance rounded down to a multiple of $50."]
        not ["If there is a member then the credit of the member is ((the balance of the member divided by $50) rounded down to 0 decimal places) times $50."];
    POLICY_TOTAL = "policy/total" Policy Wording,
        "\"The total of\" is the sum.",
        ["The cost of an order is the total of the prices of its items."]
        not ["If there is an order then the cost of the order is the sum of the prices of the items of the order."];
    POLICY_SUPERLATIVE = "policy/superlative" Policy Wording,
        "A superlative picks the things that have the greatest or least value.",
        ["The claim with the highest amount is urgent."]
        not ["The claim with the largest amount is urgent."];
    POLICY_UNKNOWN = "policy/unknown" Policy Context,
        "A value that a rule reads and nothing gives is unknown, and an answer that depends on it is undetermined. A test of presence never is.",
        ["A claimant is eligible unless their capital is over £16,000. Ann is a claimant."]
        not ["A claimant is eligible if they have no end date. Ann is a claimant."];
    POLICY_DATED = "policy/dated" Policy Wording,
        "\"From\" and \"until\" give the days on which a fact, value or rule holds. A question is asked of Today, or of the day that it names.",
        ["From 2031-01-01 until 2031-06-30, Ann is a manager."]
        not ["Ann is a manager from 2031-01-01 to 2031-06-30."];
    POLICY_PERIOD = "policy/period" Policy Wording,
        "A value may be given for a year or a month, and a rule keeps its period.",
        ["In 2017, the salary of Ann is $900."]
        not ["The salary of Ann is $900 for 2017."];
    POLICY_RATE = "policy/rate" Policy Wording,
        "A rate converts between months and years, and between days and weeks.",
        ["The rent of Home1 is $4,800 a year."]
        not ["The rent of Home1 is $4,800 per year."];
    POLICY_CALENDAR = "policy/calendar" Policy Wording,
        "The parts of a date, the first and last day of a month, and the whole years, months or weeks between two dates.",
        ["The start of a claim is the beginning of the month following its date."]
        not ["If there is a claim then the start of the claim is the first day of the month after the date of the claim."];
    POLICY_WORKING_DAYS = "policy/working-days" Policy Wording,
        "Working days pass over Saturdays, Sundays and holidays.",
        ["The deadline of a decision is 5 business days after its date."]
        not ["If there is a decision then the deadline of the decision is the date of the decision plus 5 working days."];
    POLICY_INSTANT = "policy/instant" Policy Wording,
        "An instant, which compares with others and with `Now`. It is kept in UTC.",
        ["The start of Shift1 is 2031-03-10T10:00:00+01:00."]
        not ["The start of Shift1 is 2031-03-10T09:00:00Z."];
    POLICY_TABLE = "policy/table" Policy Wording,
        "Each row of a decision table is a rule.",
        ["The fee of a parcel is given by this table:\n| weight | fee |\n| up to 2 kg | $5 |\n| over 2 kg | $9 |"]
        not ["The fee of a parcel is $5 if the weight of the parcel is at most 2 kg. The fee of a parcel is $9 if the weight of the parcel is more than 2 kg."];
    POLICY_SCALE = "policy/scale" Policy Wording,
        "A scale applies each rate to the part of a value in its band.",
        ["The tax of a worker is given by this scale of the worker's income:\n| band | rate |\n| up to $100 | 10% |\n| over $100 | 20% |"]
        not ["The tax of a worker is 10% times (the greater of the worker's income and $0) if the worker's income is at most $100. The tax of a worker is (10% times $100) plus (20% times (the worker's income minus $100)) if the worker's income is more than $100."];
    FORMULA_TEXT = "formula/text" Policy Drs,
        "A name, string or whole number starts with, ends with, contains or matches a pattern, or is in a network.",
        ["An item is local if its code starts with \"90\".", "A host is internal if its address is in 10.0.0.0/8."]
        not ["An item is local if its code is \"90\"."];
}
