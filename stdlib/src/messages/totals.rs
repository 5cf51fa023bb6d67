//! Totals that lose a part, and quantities that have no one unit.

catalogue! {
    COUNTED_ONCE = Warning "ace/w-counted-once",
        "A fact that is said twice is one fact. So a total takes equal rows of a table once, and \
         also what a rule concludes twice of the same things. Give each part a name of its own, \
         or say what tells the parts apart, such as their date.",
        Ace("If an employee takes a trip whose cost is C then C is an expense of the employee. \
             If T is the sum of the expenses of an employee then the total of the employee is T. \
             Ann is an employee. Ann takes Trip1. Ann takes Trip2. Trip1 is a trip whose cost is 20. \
             Trip2 is a trip whose cost is 20.");
    UNNAMED_COUNTED = Warning "ace/w-unnamed-counted",
        "Things with no name may be one and the same, so a count never adds them up. Give each a \
         name. In a template, make the name from a column that differs in each row.",
        Ace("Every employee who submits at least 2 claims is frequent. Ann is an employee. \
             Ann submits a claim whose amount is 20. Ann submits a claim whose amount is 30.");
    MISSING_PART = Warning "ace/w-missing-part",
        "A total ranges over some things, and one of them has no value, so the total is that of \
         the others. State the value. If having none means 0, say so with \"By default\".",
        Ace("If T is the sum of the prices of the items of an order then the total of the order is T. \
             Order1 is an order. Pen is an item of Order1. Ink is an item of Order1. \
             The price of Pen is 3.");
    SEVERAL_UNITS = Warning "ace/w-several-units",
        "A quantity is rounded in the unit in which its attribute is given. This one is given in \
         several, so it is rounded in the smallest. To name the unit, divide by one of it, round \
         that number, and multiply again.",
        Ace("If the weight of a parcel is W then the load of the parcel is W rounded up. \
             Box1 is a parcel whose weight is 2.3 kg. Box2 is a parcel whose weight is 20 g.");
}
