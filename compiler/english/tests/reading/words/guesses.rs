use super::*;

const GUESSED: &str = "w-guessed";

#[test]
fn an_unknown_word_is_read_by_its_position() {
    let parts = [
        ",blicket,countable",
        ",zorp,A,B",
        ",florn,pos",
        ",glumpily,pos",
    ];
    check(
        "A blicket zorps a florn card glumpily.",
        &[GUESSED; 4],
        &parts,
    );
    check(
        "Every clerk depends-on a form.",
        &[GUESSED],
        &["'depend-on'"],
    );
    check("Ann is opted-in.", &[GUESSED], &["'opted-in',pos)"]);
}

#[test]
fn declaring_the_guesses_changes_nothing_but_the_warnings() {
    let text = "A blicket who zorps sees 2 blickets. Some glonks are zorped by a florn man. A card sees a blicket. It waits.";
    let guessed = blind(text);
    assert_eq!(ids(&guessed), [GUESSED; 4]);
    let entries: Vec<_> = guessed.diagnostics.iter().flat_map(offered).collect();
    let declared = read_with(text, &lexicon(&entries.join("\n")));
    assert_eq!(
        (ids(&declared), declared.discourse.drs),
        (vec![], guessed.discourse.drs)
    );
}

#[test]
fn the_entries_of_a_reading_are_a_lexicon_for_it() {
    let text = "Every clerk zorps 2 orders in a park. Ann gives 3 kg of rice to `Le Chat`. Mary-Jane is rich.";
    let guessed = blind(text);
    let entries: Vec<_> = guessed.entries.iter().map(ToString::to_string).collect();
    let options = Options {
        exact_lexicon: true,
        ..Options::default()
    };
    let exact = read(
        &Source::new("text", text),
        &lexicon(&entries.join("\n")),
        options,
    );
    assert!(guessed.is_accepted());
    assert_eq!(exact.discourse.drs, guessed.discourse.drs);
}

#[test]
fn agreement_and_closed_classes_hold() {
    for text in [
        "Ann zorp.",
        "Some men zorps.",
        "Some men zorped a card.",
        "Ann waits blork a park.",
        "Ann has 2 blorks of water.",
        "Ann owns a card florn.",
        "Ann sees blork.",
    ] {
        assert!(!blind(text).is_accepted(), "{text}");
    }
    let error = only(&blind("Evry clerk signs teh form."), "syntax");
    assert!(error.help.is_some());
    let error = only(&blind("A clerk signs teh form."), "syntax");
    assert!(error.help.unwrap().contains("the"));
}

#[test]
fn a_form_that_can_be_a_plural_is_one() {
    check(
        "Ann sees the blickets.",
        &[GUESSED],
        &[",blicket,countable,na,geq,2"],
    );
    check(
        "A blickets waits.",
        &[GUESSED, "w-guess-reading"],
        &[",blickets,countable,na,eq,1"],
    );
    check(
        "Ann wants to zorps.",
        &[GUESSED, "w-guess-reading"],
        &[",zorps,"],
    );
    check("A papers expires.", &["w-guess-reading"], &[]);
    let core = Lexicon::default().without_wordnet();
    check_reading(
        &read_with("Ann sees some larvae.", &core),
        &[GUESSED],
        &[",larva,countable"],
    );
    assert!(!read_with("A larvae waits.", &core).is_accepted());
}

#[test]
fn other_forms_choose_the_lemma() {
    check("A form is zwirked by Ann.", &[GUESSED], &[",zwirk,"]);
    check(
        "A form is zwirked by Ann. Tom can zwirke.",
        &[GUESSED],
        &["B,zwirke,"],
    );
    check(
        "A form is snorsted by Ann.",
        &[GUESSED, "w-lemma"],
        &[",snorst,"],
    );
    check(
        "A form is snorsted by Ann. Tom snorstes.",
        &[GUESSED],
        &["B,snorste,"],
    );
}

#[test]
fn a_guess_has_one_class_in_a_text() {
    let conflict = only(
        &blind("A clerk owns a zorp. The clerk zorps."),
        "guess-conflict",
    );
    assert_eq!(conflict.location.unwrap().text(), "zorps");
    assert_eq!(conflict.labels[0].location.text(), "zorp");
}

#[test]
fn one_sentence_settles_another_before_or_after_it() {
    let (open, settling) = ("A blicket still waits.", "Ann is blicket.");
    check(open, &["guess-ambiguous"], &[]);
    for text in [format!("{open} {settling}"), format!("{settling} {open}")] {
        check(&text, &[GUESSED], &[",still,countable"]);
    }
}

#[test]
fn a_pronoun_does_not_choose_by_an_open_gender() {
    check("A blicket waits. He sleeps.", &[GUESSED], &["sleep,A"]);
    let text = "A man sees a blicket. He waits.";
    let error = only(&blind(text), "guess-ambiguous");
    let subjects = ["wait,B", "wait,A"];
    for ((repaired, entry), subject) in repaired(text, &error)
        .iter()
        .zip(offered(&error))
        .zip(subjects)
    {
        check(repaired, &[], &[subject]);
        check_reading(&read_with(text, &lexicon(entry)), &[], &[subject]);
    }
    assert_eq!(error.repairs.len(), 2);
    check(
        "A man sees a compiler. He waits.",
        &["guess-ambiguous"],
        &[],
    );
}

#[test]
fn who_and_which_fix_a_gender_for_the_whole_text() {
    check(
        "A man sees a blicket. He waits. Every blicket which fails is red.",
        &[GUESSED],
        &["wait,A"],
    );
    check(
        "A man sees a blicket. He waits. Every blicket who fails is red.",
        &[GUESSED],
        &["wait,B"],
    );
    check(
        "A blicket who waits sees a blicket which waits.",
        &[GUESSED, "guess-conflict"],
        &[],
    );
    check(
        "A compiler who waits sees a compiler which waits.",
        &[],
        &[],
    );
}

#[test]
fn a_compound_has_the_gender_of_its_head() {
    check("A man has a birth-year. He waits.", &[GUESSED], &["wait,A"]);
    check(
        "A card has a head-of-sales. It waits.",
        &[GUESSED],
        &["wait,B"],
    );
    check(
        "A card has a night-nurse. It waits.",
        &[GUESSED],
        &["wait,A"],
    );
}
