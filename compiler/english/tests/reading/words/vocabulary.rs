use super::*;

#[test]
fn position_picks_the_class_of_a_built_in_word() {
    check(
        "Every order orders a light. A red light flashes.",
        &[],
        &[",order,countable", ",order,C,D", ",flash,"],
    );
    check(
        "Every locked file is signed by 2 women.",
        &[],
        &[",locked,pos", ",sign,", ",woman,"],
    );
    check("In which hangar does a mechanic work?", &[], &[",in,"]);
    check(
        "Ann is eligible-for a grant and is older than Tom.",
        &[],
        &["'eligible-for',pos", ",old,comp_than"],
    );
}

#[test]
fn a_verb_that_seldom_has_an_object_still_has_a_passive() {
    check(
        "Ann is succeeded by Tom.",
        &[],
        &["succeed,named('Tom'),named('Ann')"],
    );
}

#[test]
fn both_wordings_of_a_gift_are_one_verb() {
    for text in [
        "Ann gives Tom a key.",
        "Ann gives a key to Tom.",
        "A key is given to Tom by Ann.",
    ] {
        check(text, &[], &["give,named('Ann'),A,named('Tom')"]);
    }
}

#[test]
fn a_variable_stays_with_its_noun() {
    check("An admin grants a role R.", &[], &["grant,A,B)"]);
    check(
        "An order X waits. Ann gives the order X to Tom.",
        &[],
        &["give,named('Ann'),A,named('Tom')"],
    );
}

#[test]
fn each_repair_of_an_ambiguity_gives_its_reading() {
    let cases = [
        (
            "A patient still waits.",
            [",patient,pos", ",still,pos)-1/3"],
            2,
        ),
        (
            "A bank pays a clerk who signs a form.",
            ["pay,A,B)", "sign,B)"],
            0,
        ),
        (
            "Ann zorps a man who glonks a card.",
            ["zorp,named('Ann'),A)", "glonk,A)"],
            0,
        ),
    ];
    for (text, readings, prefixed) in cases {
        let error = only(&blind(text), "guess-ambiguous");
        let (entries, texts) = (offered(&error), repaired(text, &error));
        assert_eq!((entries.len(), texts.len()), (2, prefixed), "{text}");
        for (entries, part) in entries.iter().zip(readings) {
            check_reading(&read_with(text, &lexicon(entries)), &[], &[part]);
        }
        for (text, part) in texts.iter().zip(readings) {
            check(text, &[], &[part]);
        }
    }
}

#[test]
fn a_declared_entry_replaces_its_own_class_only() {
    let lexicon = lexicon("noun_pl(orders, purchase, neutr).");
    check_reading(
        &read_with("Ann orders 2 orders.", &lexicon),
        &[],
        &[",purchase,", ",order,named"],
    );
}

#[test]
fn a_known_word_is_not_guessed_into_another_class() {
    for (text, entry) in [
        ("Ann kitchens a meal.", "tv_finsg(kitchens, kitchen)."),
        (
            "Ann is part-of a team.",
            "adj_tr('part-of', 'part-of', of).",
        ),
        ("Ann uses a VPN.", "noun_sg('VPN', 'VPN', undef)."),
    ] {
        assert_eq!(offered(&only(&blind(text), "syntax")), [entry]);
        assert!(read_with(text, &lexicon(entry)).is_accepted());
    }
}

#[test]
fn english_function_words_are_never_content_words() {
    for word in ["very", "never", "also", "only", "hardly"] {
        let error = only(&blind(&format!("Ann {word} waits.")), "unknown-word");
        assert_eq!(error.message, format!("ACE has no `{word}`"));
    }
    check("Ann has two hundred cards.", &["unknown-word"], &[]);
    check("Ann sees the same card.", &["unknown-word"], &[]);
}

#[test]
fn days_are_counted_unless_the_text_measures_them() {
    check("Ann stays for 3 days.", &[], &[",day,countable,na,eq,3"]);
    check("The length of Stay is 3 days.", &[], &["int(3,day)"]);
    check(
        "Ann stays for 3 days. If X stays for D and D > 2 weeks then X pays.",
        &[],
        &["int(3,day)"],
    );
    check("A box weighs 3 kilograms.", &[], &["int(3,kilogram)"]);
    check(
        "The length of Stay is 3 days. Ann stays for at least 2 days.",
        &["w-guess-reading"],
        &[],
    );
}

#[test]
fn habits_that_parse_as_something_else_are_announced() {
    check("Ann is waiting.", &["w-ing"], &[",waiting,pos"]);
    check("Ann is reading.", &["w-ing"], &[",reading,pos"]);
    check("A waiting list is missing.", &[], &[]);
    check("Ann pays the rent every month.", &["w-guess-reading"], &[]);
    check(
        "Ann pays a fee to Tom. Who pays a fee?",
        &["w-guess-reading"],
        &[],
    );
    check(
        "A form is signed in an office by Ann.",
        &["guess-ambiguous"],
        &[],
    );
    check(
        "A form is signed and approved by Ann.",
        &["guess-ambiguous"],
        &[],
    );
    check(
        "A form is signed by Ann in an office.",
        &[],
        &[",sign,named"],
    );
}

#[test]
fn an_adjective_and_a_noun_that_spell_a_compound_are_announced() {
    check("Ann has a minimum wage.", &["w-compound"], &[]);
    check("Ann has 2 gold cards.", &[], &[]);
    let lexicon = lexicon("noun_sg('gold-card', 'gold-card', neutr).");
    check_reading(
        &read_with("Ann has 2 gold cards.", &lexicon),
        &["w-compound"],
        &[],
    );
    check_reading(&read_with("Ann has 2 a:gold cards.", &lexicon), &[], &[]);
}

#[test]
fn the_rarer_of_two_near_words_is_the_misspelling() {
    for text in [
        "Ann is a manager. Every manger waits.",
        "Every manger waits. Ann is a manager.",
    ] {
        let warning = only(&blind(text), "w-did-you-mean");
        assert_eq!(
            repaired(text, &warning),
            [text.replace("manger", "manager")]
        );
    }
    check("Every manger is full.", &[], &[]);
    check("A role has a rule.", &[], &[]);
    check(
        "Ann belives that Tom waits.",
        &["w-guessed", "w-did-you-mean"],
        &[],
    );
    check(
        "A tier1 is a tier2.",
        &["w-generic", "w-guessed", "w-guessed"],
        &[],
    );
    check(
        "Ann v:zorps. Tom can zorp.",
        &["w-did-you-mean", "w-guessed"],
        &[],
    );
    let declared = lexicon("noun_sg(manger, manger, neutr).");
    check_reading(&read_with("A manager has a manger.", &declared), &[], &[]);
}

#[test]
fn later_texts_are_checked_against_remembered_words() {
    let mut lexicon = Lexicon::default();
    lexicon.remember(&blind("A manager zorkes a blicket.").entries);
    check_reading(
        &read_with("Who is a manger?", &lexicon),
        &["w-did-you-mean"],
        &[],
    );
    check_reading(
        &read_with("Which blickets are zorked by Ann?", &lexicon),
        &[],
        &[",zorke,"],
    );
}

#[test]
fn an_exact_lexicon_has_no_built_in_words() {
    let options = Options {
        exact_lexicon: true,
        ..Options::default()
    };
    let lexicon = lexicon("noun_sg(clerk, clerk, human).");
    let reading = read(&Source::new("text", "A clrek waits."), &lexicon, options);
    assert_eq!(ids(&reading), ["unknown-word", "unknown-word"]);
    assert_eq!(
        repaired("A clrek waits.", &reading.diagnostics[0]),
        ["A clerk waits."]
    );
}

#[test]
fn look_ahead_knows_the_built_in_words() {
    let next = acec_english::look_ahead(
        "Every clerk who zorps",
        &Lexicon::default(),
        Options::default(),
    );
    assert!(
        next.kinds
            .iter()
            .any(|it| it.description() == "a singular verb")
    );
}

#[test]
fn work_is_linear_in_the_number_of_sentences() {
    let steps = |count| {
        blind(
            &"If a user holds a role that opens a file then the user can read the file. "
                .repeat(count),
        )
        .steps
    };
    assert_eq!(steps(100), 100 * steps(1));
    assert!(steps(1) <= 220, "{}", steps(1));
}

#[test]
fn a_sentence_beyond_the_budget_is_too_ambiguous() {
    let sentence = |phrase: &str, count| format!("Ann waits{}.", phrase.repeat(count));
    check(&sentence(" and owns a light", 400), &[], &[]);
    check(&sentence(" and signs a form", 50), &[], &[]);
    check(&sentence(" and signs a form", 400), &["too-ambiguous"], &[]);
}
