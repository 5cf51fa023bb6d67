//! A policy for an interview, in which one question depends on every sentence.

use acec_reasoner::interview::Interview;
use acec_reasoner::{Document, KnowledgeBase, Options};

/// A made-up word for each number and ending.
fn word(number: usize, ending: &str) -> String {
    const SYLLABLES: [&str; 12] = [
        "bra", "cle", "dro", "flu", "gri", "kna", "plo", "sku", "tre", "vri", "wha", "zlo",
    ];
    let syllable = |place: usize| SYLLABLES[number / place % SYLLABLES.len()];
    [syllable(1), syllable(12), syllable(144), ending].concat()
}

/// Four sentences for each way of being eligible, with three inputs of its own.
pub fn policy(sentences: usize) -> String {
    let way = |number| {
        let [base, total, limit] = ["ment", "nation", "ness"].map(|it| word(number, it));
        let [asked, near, met] = ["ful", "less", "able"].map(|it| word(number, it));
        format!(
            "The {total} of a claimant is their {base} plus $10.
             A claimant is {near} if their {total} is under $500 and they are {asked}.
             A claimant is {met} if they are {near}, unless their {limit} is over 60.
             A claimant is eligible if they are {met}.\n"
        )
    };
    format!(
        "Policy: Many ways\n{}",
        String::from_iter((0..sentences / 4).map(way))
    )
}

/// An interview that has been told that Ann is a claimant, so that every other input is open.
pub fn begun(sentences: usize) -> Interview {
    let mut knowledge = KnowledgeBase::new(Options::new().threads(1));
    let added = knowledge.add(Document::ace("ways.ace", &policy(sentences)));
    added.expect("the policy is accepted");
    let mut interview = knowledge
        .interview("Is Ann eligible?")
        .expect("the question is accepted");
    interview.reply("yes").expect("it is within the limits");
    interview
}

/// Gives the next input a reply that keeps the answer open.
pub fn reply(interview: &mut Interview) {
    let expected = interview.next_input().expect("an input is open").expected();
    let reply = match &*expected {
        "yes or no" => "no",
        "a number" => "70",
        _ => "$900",
    };
    let reception = interview.reply(reply).expect("it is within the limits");
    assert_eq!(reception, acec_reasoner::interview::Reception::Taken);
}
