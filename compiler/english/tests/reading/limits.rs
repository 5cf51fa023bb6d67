use acec_english::{MAX_NESTING, MAX_SENTENCE_TOKENS, Options, Reading};

use crate::support::{EXTENDED, STRICT, reading};

/// Sentences of each shape that nests, at a given depth.
fn nested(levels: usize) -> Vec<String> {
    let around = |before: &str, core: &str, after: &str| {
        [&before.repeat(levels), core, &after.repeat(levels)].concat()
    };
    vec![
        format!("Ada knows a clerk {}.", "who knows a clerk ".repeat(levels)),
        format!("Ada knows the desk {}.", "of the desk ".repeat(levels)),
        around("it is false that ", "Ada rests.", ""),
        around("if Ada rests then ", "Ada rests.", ""),
        around("if ", "Ada rests", " then Ada rests") + ".",
        around("Ada knows that ", "Ada rests.", ""),
        around("for every clerk ", "Ada rests.", ""),
        around("Ada rests or ", "Ada rests.", ""),
        format!("Ada wants {}to rest.", "to want ".repeat(levels - 1)),
        format!("Ada rests {}.", "at every desk ".repeat(levels)),
        format!("X = {}.", around("(", "1", ")")),
        format!("X = {}.", around("[", "1", "]")),
        format!("X = {}.", around("1 + ", "1", "")),
    ]
}

/// Reads a text, and drops all but its errors' ids, on a thread with a small stack.
fn errors(text: &str, options: Options) -> Vec<&'static str> {
    let ids = |reading: Reading| {
        reading
            .diagnostics
            .iter()
            .filter(|it| it.is_error())
            .map(|it| it.entry.id)
            .collect()
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(2 << 20);
        thread
            .spawn_scoped(scope, || ids(reading(text, options)))
            .unwrap()
            .join()
            .unwrap()
    })
}

#[test]
fn nesting_is_read_up_to_the_limit() {
    for text in nested(MAX_NESTING) {
        assert_eq!(errors(&text, EXTENDED), [""; 0], "{text:.60}");
    }
}

#[test]
fn deeper_nesting_is_over_the_limit() {
    for levels in [MAX_NESTING + 1, 900, 20_000] {
        for text in nested(levels) {
            assert_eq!(
                errors(&text, EXTENDED),
                ["ace/limit"],
                "{levels}: {text:.60}"
            );
        }
    }
}

#[test]
fn a_flat_sentence_may_be_as_long_as_the_limit() {
    let list = |items: usize| format!("X = [{}1].", "1, ".repeat(items - 1));
    let most = (MAX_SENTENCE_TOKENS - 4) / 2;
    assert_eq!(errors(&list(most), STRICT), [""; 0]);
    assert_eq!(errors(&list(most + 1), STRICT), ["ace/limit"]);
}

#[test]
fn a_late_error_costs_no_more_than_linear_work() {
    for (unit, start) in [
        ("and X is Y ", "X is Y "),
        ("at a desk ", "Ada rests "),
        ("and rests ", "Ada rests "),
    ] {
        let steps = |count| reading(&format!("{start}{}and.", unit.repeat(count)), STRICT).steps;
        assert!(steps(500) <= 11 * steps(50), "{unit}");
    }
}

#[test]
fn a_sentence_with_too_many_attachments_ends_at_its_budget() {
    let text = format!(
        "Ada signs a desk {}the.",
        "of a desk and an item ".repeat(100)
    );
    assert_eq!(errors(&text, STRICT), ["ace/limit"]);
}

/// Its anaphors reach far back, past many things that nearly fit.
fn long_text(sentences: usize) -> String {
    let mut text = String::from("A nun signs an urgent order. There is a monk who does not rest. ");
    for round in 0..sentences / 10 {
        text += &format!(
            "An order is valid. There is an urgent item. She signs it. The urgent order rests. \
             The price of p:item{round} is 3. The price of p:item0 is valid. Every clerk signs the order. \
             There is a monk who works. The monk who does not rest knows her. They rest.\n"
        );
    }
    text.replacen("They", "2 clerks", 1)
}

#[test]
fn ten_times_the_sentences_take_at_most_eleven_times_the_steps() {
    let steps = |sentences| {
        let reading = reading(&long_text(sentences), STRICT);
        assert!(
            reading.diagnostics.is_empty(),
            "{:?}",
            reading.diagnostics[0]
        );
        reading.steps
    };
    let (short, long) = (steps(10_000), steps(100_000));
    assert!(short > 100_000 && long <= 11 * short, "{short} and {long}");
}
