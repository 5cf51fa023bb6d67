//! The verbs whose object is the value of an attribute.

/// A verb, and the attribute that its object is: what weighs 3 kg has a weight of 3 kg.
pub const MEASURING: [(&str, &str); 9] = [
    ("weigh", "weight"),
    ("cost", "cost"),
    ("cost", "price"),
    ("last", "duration"),
    ("last", "length"),
    ("earn", "income"),
    ("earn", "salary"),
    ("score", "score"),
    ("measure", "length"),
];
