use super::Inflection::*;
use super::*;

#[test]
fn forms_lead_back_to_their_lemma() {
    let forms = [
        (
            Plural,
            "box:boxes key:keys city:cities analysis:analyses fireman:firemen human:humans",
        ),
        (
            Plural,
            "child:children sheep:sheep café:cafés date-of-birth:dates-of-birth",
        ),
        (
            Plural,
            "credit-card:credit-cards check-in:check-ins half-child:half-children",
        ),
        (
            ThirdSingular,
            "have:has undergo:undergoes deny:denies apply-for:applies-for",
        ),
        (ThirdSingular, "behave:behaves co-sign:co-signs"),
        (
            Participle,
            "submit:submitted visit:visited stop:stopped fix:fixed agree:agreed",
        ),
        (
            Participle,
            "withdraw:withdrawn relay:relayed quiz:quizzed take-over:taken-over",
        ),
        (
            Gerund,
            "lie:lying see:seeing make:making run:running try:trying",
        ),
        (
            Comparative,
            "big:bigger happy:happier good:better fond-of:fonder-of",
        ),
        (Superlative, "late:latest bad:worst"),
    ];
    for (inflection, pairs) in forms {
        for (lemma, form) in pairs.split(' ').filter_map(|pair| pair.split_once(':')) {
            assert_eq!(inflect(lemma, inflection), form);
            assert!(lemmas(form, inflection).contains(&lemma.into()), "{form}");
        }
    }
}

#[test]
fn the_likeliest_lemma_is_first() {
    let first = |form, inflection| lemmas(form, inflection).remove(0);
    assert_eq!(first("zorches", Plural), "zorch");
    assert_eq!(first("zorses", Plural), "zorse");
    assert_eq!(first("zories", ThirdSingular), "zory");
    assert_eq!(first("zorped", Participle), "zorp");
    assert_eq!(first("zopped", Participle), "zop");
    assert_eq!(first("zoped", Participle), "zope");
    assert_eq!(first("tokenized", Participle), "tokenize");
    assert_eq!(first("deduplicated", Participle), "deduplicate");
    assert_eq!(first("takes-place", ThirdSingular), "take-place");
}

#[test]
fn any_string_inflects() {
    for word in [
        "", "-", "--", "é", "éé", "s", "-s", "ééed", "日本s", "a-", "y",
    ] {
        for inflection in [Plural, ThirdSingular, Participle, Gerund, Comparative] {
            assert_ne!(inflect(word, inflection), word);
            assert!(!lemmas(word, inflection).contains(&word.into()));
        }
        assert!(
            look_up(word, Layer::WordNet)
                .iter()
                .all(|found| found.lemma == word)
        );
    }
}

#[test]
fn short_adjectives_take_er() {
    for short in [
        "rich", "large", "happy", "simple", "early", "fond-of", "red",
    ] {
        assert!(has_synthetic_degrees(short), "{short}");
    }
    for long in ["eligible", "quickly", "active", "locked", "part-time"] {
        assert!(!has_synthetic_degrees(long), "{long}");
    }
}

fn usual(form: &str) -> Vec<(String, Class)> {
    let words = look_up(form, Layer::WordNet).into_iter();
    let words = words.filter(|word| !word.is_rare);
    words.map(|word| (word.lemma, word.class)).collect()
}

#[test]
fn the_core_hides_wordnet_in_its_own_classes_only() {
    let dog = usual("dog");
    let noun = Class::Noun(Number::Singular, Gender::Neuter);
    let verb = Class::Verb(VerbForm::Base, Frame::Transitive);
    assert_eq!(dog, [("dog".into(), noun), ("dog".into(), verb)]);
    assert_eq!(
        usual("older"),
        [("old".into(), Class::Adjective(Degree::Comparative))]
    );
    assert_eq!(
        usual("data"),
        [("data".into(), Class::Noun(Number::Mass, Gender::Neuter))]
    );
}

#[test]
fn wordnet_gives_gender_and_irregular_plurals() {
    let plural = |lemma: &str, gender| (lemma.into(), Class::Noun(Number::Plural, gender));
    assert_eq!(usual("cellists"), [plural("cellist", Gender::Human)]);
    assert_eq!(usual("vertebrae"), [plural("vertebra", Gender::Neuter)]);
    assert_eq!(usual("compilers"), [plural("compiler", Gender::Open)]);
    assert_eq!(look_up("cellists", Layer::Core), []);
}

#[test]
fn wordnet_gives_no_function_words() {
    for word in ["very", "never", "are", "hundred", "was", "does"] {
        assert_eq!(look_up(word, Layer::WordNet), [], "{word}");
    }
    assert_eq!(usual("under"), [("under".into(), Class::Preposition)]);
}

#[test]
fn an_adjective_with_a_preposition_is_transitive() {
    let transitive = |preposition| Class::TransitiveAdjective(Degree::Positive, preposition);
    assert_eq!(
        usual("eligible-for"),
        [("eligible-for".into(), transitive("for"))]
    );
    assert_eq!(
        usual("located-in"),
        [("located-in".into(), transitive("in"))]
    );
}
