//! The words that the verbaliser chooses. Each wording here must also read back.

use acec_drs::{Drs, Source, equivalent, read_drs};
use acec_english::{Lexicon, Options, paraphrase, read, verbalise, verbalise_denial};

use crate::strict::outcome;

const LEXICON: &str = "
    noun_sg(clerk, clerk, human). noun_pl(clerks, clerk, human). noun_sg(woman, woman, fem).
    noun_sg(order, order, neutr). noun_pl(orders, order, neutr). noun_mass(rice, rice, neutr).
    noun_sg(fee, fee, neutr). noun_pl(fees, fee, neutr). noun_sg(age, age, neutr).
    iv_finsg(waits, wait). iv_infpl(wait, wait). iv_finsg(works, work). iv_infpl(work, work).
    tv_finsg(signs, sign). tv_infpl(sign, sign). tv_pp(signed, sign).
    tv_finsg(knows, know). tv_infpl(know, know). tv_finsg(wants, want).
    dv_finsg(sends, send, to). tv_finsg(sends, send).
    adj_itr(urgent, urgent). adj_itr(old, old). adj_itr_comp(older, old). adv(quickly, quickly).
    adj_tr('fond-of', 'fond-of', of). prep(in, in). prep(to, to). mn_sg(kg, kg). mn_pl(kg, kg).
    mn_sg(day, day). mn_pl(days, day). pndef_sg('Board', 'Board', neutr).";

const EXACT: Options = Options {
    strict: false,
    exact_lexicon: true,
    template: false,
};

fn lexicon() -> Lexicon {
    let mut lexicon = Lexicon::default();
    assert!(lexicon.load(&Source::new("lexicon", LEXICON)).is_empty());
    lexicon
}

#[track_caller]
fn drs_of(text: &str, lexicon: &Lexicon, options: Options) -> Drs {
    let reading = read(&Source::new("text", text), lexicon, options);
    assert!(reading.is_accepted(), "{text}: {}", outcome(&reading));
    reading.discourse.drs
}

fn notation(text: &str) -> Drs {
    read_drs(&Source::new("drs", text)).expect("it is a DRS")
}

fn check_under(options: Options, cases: &[(&str, &str)]) {
    let lexicon = lexicon();
    let say = |&(text, _): &(&str, &str)| {
        let drs = drs_of(text, &lexicon, options);
        let said = verbalise(&drs, &lexicon, options).unwrap_or_default();
        assert!(
            equivalent(&drs_of(&said, &lexicon, options), &drs),
            "{text}: {said}"
        );
        said.replace('\n', " ")
    };
    let wrong = cases
        .iter()
        .map(|case| (say(case), case.1))
        .filter(|(said, wanted)| said != wanted);
    assert_eq!(Vec::from_iter(wrong), []);
}

fn check(cases: &[(&str, &str)]) {
    check_under(EXACT, cases);
}

fn check_unchanged(texts: &[&str]) {
    check(&Vec::from_iter(texts.iter().map(|&text| (text, text))));
}

#[test]
fn what_a_person_would_write_stays_as_it_is() {
    check_unchanged(&[
        "Ann signs an order that is urgent.",
        "The fee of Order-1 is 5.",
        "The fee of every order is 2.5.",
        "Every clerk who signs an order can sign it.",
        "Every order that a clerk signs is urgent.",
        "Every order is signed by a clerk.",
        "No clerk who waits or who works must sign an old and urgent order.",
        "Not every clerk waits.",
        "Ann does not have to wait.",
        "Every woman signs her own order.",
        "Ann sends 3 kg of rice to the Board quickly in Paris.",
        "Ann signs at most 2 orders.",
        "Each of 3 clerks is older than Ann.",
        "Ann is more fond-of Tom than of Sue.",
        "Ann and Tom are in Paris.",
        "Ann wants to wait.",
        "Ann knows that Tom waits and that Sue works.",
        "If X knows Y then Y knows X.",
        "If X is a clerk of Y then Y knows X.",
        "It is not provable that Ann waits.",
        "There is no clerk.",
        "Ann's fee of Order-1 is 5.",
    ]);
}

#[test]
fn questions_and_commands_are_one_sentence() {
    check_unchanged(&[
        "Does every clerk who waits work?",
        "Is there an urgent order?",
        "Which order does Ann not sign?",
        "Which order that a clerk signs is urgent?",
        "Whose order is urgent?",
        "Where does Ann work?",
        "How many clerks know Ann that waits?",
        "Who signs nothing but urgent orders?",
        "Is it true that Ann waits or that Tom waits?",
        "Ann, do not sign an order!",
    ]);
}

#[test]
fn the_extensions_are_said_in_their_own_words() {
    check_unchanged(&[
        "By default every clerk can sign Order-1.",
        "Ann must not wait.",
        "Every clerk whose age is at least 60 is old.",
        "What is the sum of the fees of the orders of Ann?",
        "What is the number of the clerks who wait?",
        "What is the number of the orders of Ann that are urgent?",
        "Every clerk whose age is between 18 and 30 waits.",
        "If the age of Ann is greater than the age of Tom then Ann is old.",
        "Every clerk whose fee is less than the sum of the fees of the orders of the clerk waits.",
        "If X = (the sum of the fees of Ann) * 2 then the fee of Tom is X.",
        "What is the maximum of the fees of an order?",
        "The fee of Order-1 is ($5 * 0.15) rounded up to 2 places.",
        "2031-03-10 + 30 days < Today.",
    ]);
    check(&[(
        "Every order is old unless it is urgent.",
        "Every order that is not provably urgent is old.",
    )]);
}

#[test]
fn strict_wording_has_no_extension() {
    check_under(
        Options {
            strict: true,
            ..EXACT
        },
        &[
            (
                "It is necessary that Ann does not wait.",
                "It is necessary that Ann does not wait.",
            ),
            (
                "If Ann's age is A and A > 60 then Ann is old.",
                "If the age of Ann is X and X > 60 then Ann is old.",
            ),
        ],
    );
}

#[test]
fn a_variable_stands_only_where_it_removes_an_ambiguity() {
    check(&[
        (
            "If a clerk C signs an order O then O is urgent.",
            "Every order that a clerk signs is urgent.",
        ),
        (
            "If a clerk A knows a clerk B then B knows A.",
            "If a clerk X knows a clerk Y then Y knows X.",
        ),
        (
            "There is an old order A. An urgent order waits. A works.",
            "An urgent order waits. An old order works.",
        ),
        (
            "An old order A waits. An urgent order waits. A works.",
            "An old order waits. An urgent order waits. The old order works.",
        ),
    ]);
}

#[test]
fn attachment_and_scope_are_made_plain() {
    check(&[
        ("Every clerk in Paris waits.", "Every clerk waits in Paris."),
        (
            "It is false that Ann waits and Tom works.",
            "Ann does not wait. Tom works.",
        ),
        (
            "For every order Ann sends it to every clerk.",
            "Ann sends every order to every clerk.",
        ),
        ("Ann to Tom sends an order.", "Ann to Tom sends an order."),
        (
            "1 - (2 - 3) = ((1 * 2) + 3) ^ 2.",
            "1 - (2 - 3) = (1 * 2 + 3) ^ 2.",
        ),
    ]);
}

#[test]
fn a_denial_says_it_is_false() {
    let drs = drs_of("Ann cannot sign Order-1.", &lexicon(), EXACT);
    let said = verbalise_denial(&drs, &lexicon(), EXACT);
    assert_eq!(
        said.as_deref(),
        Some("It is false that Ann can sign Order-1.")
    );
}

#[test]
fn any_name_is_written_so_that_it_reads_back() {
    let options = Options::default();
    for (name, written) in [
        ("Order-1", "Order-1"),
        ("Łucja", "Łucja"),
        ("Ann Lee", "`Ann Lee`"),
        ("ann@example.com", "`ann@example.com`"),
        ("a`b", "`a\\`b`"),
        ("1984", "`1984`"),
        ("X1", "p:X1"),
        ("Every", "p:Every"),
        ("Today", "p:Today"),
        ("clerk", "p:clerk"),
    ] {
        let drs = notation(&format!("drs([E],[predicate(E,wait,named('{name}'))-1])"));
        let said = verbalise(&drs, &lexicon(), options);
        assert_eq!(said, Some(format!("{written} waits.")));
        assert_eq!(paraphrase(&drs, &lexicon(), options), said);
    }
}

#[test]
fn a_name_with_a_small_letter_keeps_it_at_the_start_of_a_sentence() {
    check_under(Options::default(), &[("`admin` waits.", "`admin` waits.")]);
    let mut lexicon = lexicon();
    assert!(
        lexicon
            .load(&Source::new("names", "pn_sg(root, root, neutr)."))
            .is_empty()
    );
    let said = paraphrase(&drs_of("root waits.", &lexicon, EXACT), &lexicon, EXACT);
    assert_eq!(said.as_deref(), Some("`root` waits."));
}

#[test]
fn a_lemma_with_no_entry_is_inflected_or_prefixed() {
    let drs = notation(
        "drs([E,X],[object(X,policy,countable,na,eq,3)-1,predicate(E,carry,named('Ann'),X)-1])",
    );
    let say = |options| paraphrase(&drs, &Lexicon::default(), options);
    assert_eq!(
        say(Options::default()).as_deref(),
        Some("Ann carries 3 policies.")
    );
    assert_eq!(say(EXACT).as_deref(), Some("Ann v:carry 3 n:policy."));
}

#[test]
fn a_condition_that_no_text_gives_is_never_dropped() {
    for stray in [
        "modifier_adv(F,quickly,pos)-1",
        "relation(named('Ann'),of,named('Tom'))-1",
        "F:drs([],[])",
    ] {
        let drs = notation(&format!(
            "drs([E,F],[predicate(E,wait,named('Ann'))-1,{stray}])"
        ));
        assert_eq!(verbalise(&drs, &lexicon(), EXACT), None, "{stray}");
    }
}

#[test]
fn long_and_deep_texts_are_said_back() {
    let long = Vec::from_iter((0..1_000).map(|n| {
        format!("A clerk signs Order-{n}. The clerk waits. The fee of Order-{n} is {n}.")
    }));
    let deep = format!("{}Ann waits.", "it is possible that ".repeat(90));
    let chain = format!("Ann knows {}a clerk.", "a clerk of ".repeat(60));
    for text in [long.join("\n"), deep, chain] {
        let drs = drs_of(&text, &lexicon(), EXACT);
        assert!(paraphrase(&drs, &lexicon(), EXACT).is_some(), "{text:.60}");
    }
}

#[test]
fn a_drs_too_deep_for_any_text_has_no_paraphrase() {
    let depth = acec_drs::MAX_NESTING - 1;
    let core = "predicate(E,wait,named('Ann'))-1";
    let drs = notation(&format!(
        "drs([E],[{}{core}{}])",
        "-drs([],[".repeat(depth),
        "])".repeat(depth)
    ));
    assert_eq!(paraphrase(&drs, &lexicon(), EXACT), None);
}
