//! The fast ways into and out of a knowledge base, each against its slow twin on seeded rows.

use acec_reasoner::data::{Scan, Table};
use acec_reasoner::{Change, KnowledgeBase, Options};

use crate::ace;

/// Numbers below a bound, the same on every run.
fn seeded(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state =
            (state.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    }
}

fn scan(text: String) -> Result<Scan, String> {
    let table = Table::decode("t.csv", text.into(), "").unwrap();
    Scan::run(&*table.into_provider(), &["c", "a"]).map_err(|it| it.to_string())
}

#[test]
fn simple_rows_are_read_as_the_careful_reader_reads_them() {
    let usual = [
        "A1",
        "12.5",
        "",
        " x ",
        "Zoë",
        "\"p, q\"",
        "\"\"",
        "a-text-of-over-16-bytes",
        "a-text-of-over-17-bytes",
    ];
    let odd = [
        "\"two\nlines\"",
        "\"a\"\"b\"",
        "=\"007\"",
        "5\"",
        "\"a\"b",
        "\"open",
        "x,y",
        "Total",
        "\n",
        "\na,b,c\n",
    ];
    for seed in 0..40 {
        let mut below = seeded(seed);
        let mut cell = || match below(120) {
            0 => odd[below(odd.len())],
            _ => usual[below(usual.len())],
        };
        let rows = Vec::from_iter((0..60).map(|_| [cell(), cell(), cell()].join(",")));
        let rows = rows.join("\n") + ["", "\n"][seed as usize % 2];
        // A doubled quote in the first row leaves the whole of a short file to the careful reader.
        let [fast, careful] = ["b", "\"\"\"\""].map(|it| scan(format!("a,b,c\n1,{it},3\n{rows}")));
        assert_eq!(fast, careful, "seed {seed}");
    }
}

#[test]
fn rows_keep_their_cells_and_lines_across_blocks_and_pieces() {
    let filler = "x".repeat(30);
    let row = |at: usize| match at {
        90_000 => format!("A{at},\"two\nlines\",{}\n", at % 5000),
        _ => format!("A{at},{filler},{}\n", at % 5000),
    };
    let found = scan(String::from_iter(
        ["a,b,c\n".to_owned()]
            .into_iter()
            .chain((0..100_000).map(row)),
    ));
    let rows = found.unwrap().rows;
    assert_eq!(rows.len(), 100_000);
    for (at, (line, cells)) in rows.iter().enumerate() {
        assert_eq!(*line, at + 2 + usize::from(at > 90_000));
        assert_eq!(
            [cells[0].text(), cells[1].text()],
            [(at % 5000).to_string(), format!("A{at}")]
        );
    }
}

#[test]
fn a_table_gives_the_answers_of_its_sentences_with_or_without_words() {
    let template = "{{item}} is an item. The price of {{item}} is {{price}} EUR. \
        The weight of {{item}} is {{weight}} g. The score of {{item}} is {{score}}. \
        The date of {{item}} is {{date}}. {{owner}} owns {{item}}.";
    let rules = "If the price of an item is P then the share of the item is P / 8. \
        If the date of an item is D then the age of the item is 2031-01-01 - D.";
    let questions = ["price", "weight", "score", "date", "share", "age"];
    let questions = questions.map(|it| format!("What is the {it} of which item?"));
    for (seed, heading) in [(0, ""), (1, "Policy: Items\n")] {
        let mut below = seeded(seed);
        let (mut rows, mut sentences) = (
            "item,price,weight,score,date,owner\n".to_owned(),
            String::new(),
        );
        for item in 0..90 {
            let mut number = || match below(5) {
                0 => below(3).to_string(),
                1 => format!("-{}.{:02}", below(50), 1 + below(99)),
                2 => format!("{}.{:04}", below(9000), below(10_000)),
                3 => format!("{}0000000000", 1 + below(1 << 30)),
                _ => format!("{}.{}", below(900), below(10)),
            };
            let [price, weight, score] = [number(), number(), number()];
            let date = format!("20{}-0{}-1{}", 10 + below(20), 1 + below(9), below(10));
            let owner = ["Ann", "Bob7", "Team-3", "Zoë"][below(4)].to_owned();
            let cells = [format!("Item{item}"), price, weight, score, date, owner];
            rows += &(cells.join(",") + "\n");
            let columns = rows.lines().next().unwrap().split(',').zip(&cells);
            let fill = |text: String, (name, cell): (&str, &String)| {
                text.replace(&format!("{{{{{name}}}}}"), cell)
            };
            sentences += &(columns.fold(template.to_owned(), fill) + "\n");
        }
        let [mut loaded, mut stated] =
            [1, 2].map(|it| KnowledgeBase::new(Options::new().threads(it)));
        let table = Table::decode("items.csv", rows.into(), template).unwrap();
        let policy = Change::new().add_document(ace(&format!("{heading}{rules}")));
        loaded.change(policy.add_table(table)).unwrap();
        stated
            .add(ace(&format!("{heading}{rules}\n{sentences}")))
            .unwrap();
        for text in questions
            .iter()
            .map(|it| &**it)
            .chain(["Who owns which item?"])
        {
            let question = loaded.read_questions(text).unwrap().remove(0);
            let listed = loaded.answer(&question.without_sentences()).unwrap();
            let worded = stated.ask(text).unwrap();
            assert!(
                listed.listing().is_some() && listed.sentences().is_empty(),
                "{text}"
            );
            assert_eq!(listed.values().unwrap().len(), 90, "{text}");
            assert_eq!(
                (listed.values(), listed.rows()),
                (worded.values(), worded.rows()),
                "{text}"
            );
        }
    }
}
