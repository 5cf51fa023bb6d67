//! The labels of unnamed things, which must not vary with the release, the compiler or the target.

use super::{linked_text, lowered};

/// Texts with every kind of value, and a label that acec 0.1.0 printed for each.
const LABELS: &[(&str, &str)] = &[
    ("A clerk waits.", "clerk#0308563627e121df"),
    ("Ann owns 3 cars.", "car#f735888965010b5e"),
    ("Every clerk owns a badge.", "badge#fc515204e7811b02"),
    ("Ann must own a red car.", "car?870e40b9f02cf4c5"),
    ("A clerk works quickly in Paris.", "clerk#66b1dbc487b292a3"),
    ("The price of an item is -2.5.", "item#052d9d7c92cdd25f"),
    (
        "The size of a file is 123456789012345678901234567890.",
        "file#75daba746c66be1d",
    ),
    ("Ann buys 3 kg of rice.", "rice#1ff2b416b8a06e1b"),
    ("A loan ends on 2031-03-10.", "loan#a88e40ab429dff38"),
    (
        "A clerk holds [0, \"two\", {Ann}].",
        "clerk#a56c9f64843962d8",
    ),
    ("Ann and a clerk wait.", "clerk#8322016ed4ae32f4"),
    ("A clerk is taller than Ann.", "clerk#8a52397b03eee7ed"),
    (
        "Ann believes that a clerk does not wait.",
        "clerk?d15e3e92cb9e52c5",
    ),
    ("A clerk owns every car.", "clerk#74aa95ea791f7dc0"),
    (
        "If the age of X is N and N + 1 > 17 then X owns a badge.",
        "badge#668b7228ff120e96",
    ),
    (
        "If T is the sum of the prices of the items of an order then the order has a receipt.",
        "receipt#35fabc3b2eddcd46",
    ),
    ("A clerk owns at most 2 cars.", "clerk#2e20ea87274684cc"),
    (
        "If a clerk waits or sleeps then the clerk owns a badge.",
        "badge#5b1e120624a054da",
    ),
    (
        "If a clerk does not provably own at least 2 cars then the clerk has a pass.",
        "pass#820cd535859322bf",
    ),
];

#[test]
fn unnamed_things_keep_their_labels() {
    for (text, label) in LABELS {
        let printed = format!("{}{}", lowered(text, 1), linked_text(text));
        assert!(printed.contains(label), "no {label} for {text}\n{printed}");
    }
}
