use acec_drs::{Diagnostic, Source};

use super::habits;
use super::search::MAX_DRAFTS;
use crate::{Lexicon, Options, Reading, read};

const STRICT: Options = Options {
    strict: true,
    exact_lexicon: false,
    template: false,
};

const EXACT: Options = Options {
    strict: false,
    exact_lexicon: true,
    template: false,
};

/// Its forms follow no rule, so a repair has them only if it asks the lexicon.
fn lexicon() -> Lexicon {
    let mut lexicon = Lexicon::default();
    let entries = "noun_sg(zorp, zorp, human). noun_pl(zorpen, zorp, human). \
        noun_sg('blick-form', 'blick-form', neutr). tv_infpl(frob, frob). \
        tv_finsg(frobbeth, frob). tv_pp(frobt, frob).";
    assert!(lexicon.load(&Source::new("words.ulex", entries)).is_empty());
    lexicon
}

/// A sentence, and its repairs or else the start of its help.
struct Case {
    options: Options,
    wrote: String,
    repairs: Vec<&'static str>,
    advice: Option<&'static str>,
}

fn cases() -> Vec<Case> {
    let (mut cases, mut options) = (Vec::<Case>::new(), Options::default());
    for line in include_str!("cases.txt").lines() {
        match (
            line.strip_prefix("  => "),
            line.strip_prefix("  ?? "),
            cases.last_mut(),
        ) {
            (Some(repair), _, Some(case)) => case.repairs.push(repair),
            (_, Some(advice), Some(case)) => case.advice = Some(advice),
            _ if line == "[exact lexicon]" => options = EXACT,
            _ if line == "[strict]" => options = STRICT,
            _ if line.is_empty() || line.starts_with('#') => {}
            _ => cases.push(Case {
                options,
                wrote: line.replace("\\n", "\n"),
                repairs: Vec::new(),
                advice: None,
            }),
        }
    }
    cases
}

fn read_text(text: &str, lexicon: &Lexicon, options: Options) -> Reading {
    read(&Source::new("policy.ace", text), lexicon, options)
}

fn first_error(text: &str, lexicon: &Lexicon, options: Options) -> Diagnostic {
    let mut diagnostics = read_text(text, lexicon, options).diagnostics.into_iter();
    let error = diagnostics.find(Diagnostic::is_error);
    error.unwrap_or_else(|| panic!("accepted: {text}"))
}

fn replacements(diagnostic: &Diagnostic) -> Vec<&str> {
    diagnostic
        .repairs
        .iter()
        .map(|it| &*it.replacement)
        .collect()
}

/// Checks that each repair, applied to a text of one bad sentence, gives an accepted text.
fn assert_repairs_parse(text: &str, diagnostic: &Diagnostic, lexicon: &Lexicon, options: Options) {
    for repair in &diagnostic.repairs {
        let mut repaired = text.to_owned();
        repaired.replace_range(repair.span.start..repair.span.end, &repair.replacement);
        assert!(
            read_text(&repaired, lexicon, options).is_accepted(),
            "{text}\n{repaired}"
        );
    }
}

#[test]
fn each_habit_gets_its_repair_and_every_repair_parses() {
    let lexicon = lexicon();
    let (mut helps, mut wrong) = (String::new(), Vec::new());
    for Case {
        options,
        wrote,
        repairs,
        advice,
    } in cases()
    {
        let error = first_error(&wrote, &lexicon, options);
        let help = error.help.as_deref().unwrap_or_default();
        let is_shown = repairs.iter().chain(&advice).all(|it| help.contains(it));
        if replacements(&error) != repairs || !is_shown {
            wrong.push(format!("{wrote}\n  {help}"));
        }
        assert_repairs_parse(&wrote, &error, &lexicon, options);
        helps.push_str(help);
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    let untested = habits::all()
        .map(|it| it.reason)
        .filter(|it| !helps.contains(it));
    assert_eq!(untested.collect::<Vec<_>>(), [""; 0], "habits with no case");
}

#[test]
fn a_repair_leaves_clause_numbers_comments_and_other_sentences() {
    let text = "Ines waits.\n4.2 Every guest shall # by law\n sign a form. Tom waits.";
    let error = first_error(text, &Lexicon::default(), Options::default());
    let [repair] = &error.repairs[..] else {
        panic!("{error:?}")
    };
    assert_eq!(
        repair.span.of(text),
        "Every guest shall # by law\n sign a form."
    );
    assert_eq!(
        repair.replacement,
        "# by law\nEvery guest must sign a form."
    );
}

#[test]
fn spliced_sentences_never_panic_and_get_only_repairs_that_parse() {
    let cases = cases();
    let lexicon = lexicon();
    let mut seed = 7u64;
    let mut below = |bound: usize| {
        seed = seed
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (seed >> 33) as usize % bound
    };
    let mut repaired = 0;
    for _ in 0..400 {
        let [left, right] = [(); 2].map(|()| &cases[below(cases.len())]);
        let [head, tail] = [left, right].map(|it| it.wrote.split(' ').collect::<Vec<_>>());
        let text = [&head[..below(head.len())], &tail[below(tail.len())..]]
            .concat()
            .join(" ");
        let reading = read_text(&text, &lexicon, left.options);
        let error = reading
            .diagnostics
            .iter()
            .find(|it| it.help.as_ref().is_some_and(|it| it.ends_with(".`")));
        if let Some(error) = error.filter(|_| reading.discourse.sentences.len() == 1) {
            assert_repairs_parse(&text, error, &lexicon, left.options);
            repaired += 1;
        }
    }
    assert!(repaired > 60, "{repaired}");
}

#[test]
fn the_work_for_a_bad_sentence_and_for_a_text_is_bounded() {
    let steps = |text: &str| {
        let reading = read_text(text, &Lexicon::default(), Options::default());
        reading.steps + reading.repair_steps
    };
    let clause = "any clerks signed forms or letters and";
    let good = steps(&format!(
        "If {} Tom waits then Ines waits.",
        "a clerk signs a form or signs a letter and ".repeat(12)
    ));
    let hopeless = steps(&format!("If {} of of.", format!("{clause} ").repeat(12)));
    assert!(
        hopeless < 2 * MAX_DRAFTS as u64 * good,
        "{hopeless} against {good}"
    );

    let text = "Every guest shall wait. ".repeat(super::MAX_SEARCHES + 50);
    let reading = read_text(&text, &Lexicon::default(), Options::default());
    let repaired = reading
        .diagnostics
        .iter()
        .filter(|it| !it.repairs.is_empty());
    assert_eq!(reading.diagnostics.len(), super::MAX_SEARCHES + 50);
    assert_eq!(repaired.count(), super::MAX_SEARCHES);
}
