//! Decision tables and scales.

use acec_reasoner::data::Table;
use acec_reasoner::{Document, Error, KnowledgeBase, Language, Notation, Reader};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{ace, doubts};

const FEE: &str = "The fee of a parcel is given by this table:";
const FEES: &str = "| weight | zone | fee |\n|---|---|---|\n| up to 2 kg | Domestic | $5 |\n\
                    | over 2 kg | Domestic | $9 |\n| any | Abroad | $20 |";
const PARCELS: &str = "Box1, Box2 and Box3 are parcels. The weight of Box1 is 2 kg. \
    The zone of Box1 is Domestic. The weight of Box2 is 2100 g. The zone of Box2 is Domestic. \
    The zone of Box3 is Abroad.";
const EACH_FEE: &str = "What is the fee of which parcel?";
const THEIR_FEES: &str = "$20 Box3; $5 Box1; $9 Box2";
const TAX: &str = "The tax of a person is given by this scale of the person's income:";

/// An answer in short, with its dollars as a policy writes them.
#[track_caller]
fn ask(knowledge: &KnowledgeBase, question: &str) -> String {
    let row = |row: &str| match row.split_once(" USD") {
        Some((amount, rest)) => format!("${amount}{rest}"),
        None => row.to_owned(),
    };
    Vec::from_iter(crate::ask(knowledge, question).split("; ").map(row)).join("; ")
}

fn policy(text: &str) -> Document {
    ace(&format!("Policy: Test\n{text}"))
}

#[track_caller]
fn taking(document: Document) -> KnowledgeBase {
    let (mut knowledge, text) = (KnowledgeBase::default(), document.text().to_owned());
    (knowledge.add(document)).unwrap_or_else(|error| panic!("{error}\n{text}"));
    knowledge
}

/// Each error and warning, with the text that it points at.
fn findings(document: Document) -> Vec<String> {
    let diagnostics = match KnowledgeBase::default().add(document) {
        Ok(report) => report.diagnostics().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    };
    let told = |it: &acec_reasoner::Diagnostic| {
        let at = it.place()?;
        let words = &at.source()[at.range()];
        Some(format!(
            "{}:{} `{words}` {}",
            at.file(),
            at.line(),
            it.message()
        ))
    };
    let own = diagnostics
        .iter()
        .filter(|it| it.id() != "ace/w-unsupplied");
    own.filter_map(told).collect()
}

/// The fees of parcels whose weights are these, under a table of weights and fees.
#[track_caller]
fn fees(rows: &str, weights: &[&str]) -> Vec<String> {
    let fact = |(n, it)| format!("Box{n} is a parcel. The weight of Box{n} is {it}.\n");
    let facts = String::from_iter(weights.iter().enumerate().map(fact));
    let knowledge = taking(policy(&format!("{FEE}\n{rows}\n{facts}")));
    let fee = |n| ask(&knowledge, &format!("What is the fee of Box{n}?"));
    (0..weights.len()).map(fee).collect()
}

#[track_caller]
fn taxes(rows: &str, incomes: &[&str]) -> Vec<String> {
    let fact = |(n, it)| format!("Payer{n} is a person. The income of Payer{n} is {it}.\n");
    let facts = String::from_iter(incomes.iter().enumerate().map(fact));
    let knowledge = taking(policy(&format!("{TAX}\n{rows}\n{facts}")));
    let tax = |n| ask(&knowledge, &format!("What is the tax of Payer{n}?"));
    (0..incomes.len()).map(tax).collect()
}

#[test]
fn a_row_gives_its_result_and_any_needs_no_value() {
    let (mut knowledge, text) = (
        KnowledgeBase::default(),
        format!("{FEE}\n\n{FEES}\n{PARCELS}"),
    );
    let report = knowledge.add(policy(&text)).unwrap();
    assert_eq!(doubts(report.diagnostics()), [""; 0]);
    assert_eq!(ask(&knowledge, EACH_FEE), THEIR_FEES);
    let proof = knowledge.why("What is the fee of Box2?").unwrap().reasons()[0].to_string();
    let cited = "The fee of Box2 is $9.  [policy.ace:7]\n│  by: | over 2 kg | Domestic | $9 |";
    assert!(proof.starts_with(cited), "{proof}");
}

#[test]
fn each_wording_of_a_cell_holds_of_its_values() {
    let weights = ["1 kg", "2 kg", "3 kg", "5 kg", "6 kg"];
    for (cells, met) in [
        (&["2 kg", "= 2000 g"][..], "-+---"),
        (
            &["up to 2 kg", "<= 2 kg", "2 kg or less", "Not over 2 kg"],
            "++---",
        ),
        (&["under 2 kg", "< 2kg"], "+----"),
        (&["5 kg or more", "5 kg+", "≥ 5 kg", "from 5 kg"], "---++"),
        (
            &[
                "2-5 kg",
                "2 kg – 5 kg",
                "between 2 and 5 kg",
                "from 2 kg to 5 kg",
            ],
            "-+++-",
        ),
        (
            &[
                "over 2 kg up to 5 kg",
                "over 2 kg, up to 5 kg",
                "> 2 kg and <= 5 kg",
            ],
            "--++-",
        ),
        (
            &["2 kg to under 5 kg", "at least 2 kg but less than 5 kg"],
            "-++--",
        ),
        (&["1 kg, 3 kg or 6 kg", "one of 1 kg, 3 kg, 6 kg"], "+-+-+"),
        (&["under 2 kg or over 5 kg"], "+---+"),
        (&["1 kg, 3-5 kg"], "+-++-"),
        (&["not 2 kg", "other than 2 kg"], "+-+++"),
        (&["any", "-"], "+++++"),
    ] {
        for cell in cells {
            let fees = fees(&format!("| weight | fee |\n| {cell} | $1 |"), &weights);
            let sign = |it: &String| if it.is_empty() { '-' } else { '+' };
            assert_eq!(String::from_iter(fees.iter().map(sign)), met, "{cell}");
        }
    }
}

#[test]
fn a_result_may_be_a_formula_and_a_heading_may_have_a_unit() {
    let rows = "| Weight (kg) | Fee ($) |\n| under 1 | 2 |\n| 1 to 4 | $3 for each kg of its weight |\n\
                | over 4 up to 9 | $10 + $1 × (weight / 1 kg) |\n| over 9 | n/a |";
    let weights = ["500 g", "2 kg", "5 kg", "10 kg"];
    assert_eq!(fees(rows, &weights), ["$2", "$6", "$15", ""]);
}

#[test]
fn a_table_gives_several_results_from_names_and_from_yes_and_no() {
    let knowledge = taking(policy(
        "4.2 A guest's discount and lounge are given by the following table.\n\
         | tier | has a voucher | discount | lounge |\n\
         | Gold, Platinum | any | 20% | First Class |\n\
         | other | yes | 5% | none |\n\
         | other | no | 0% | none |\n\
         Ann, Bob and Cy are guests. The tier of Ann is Platinum. The tier of Bob is Blue.\n\
         The tier of Cy is Blue. Bob has a voucher.",
    ));
    let discounts = ask(&knowledge, "What is the discount of which guest?");
    assert_eq!(discounts, "0 Cy; 0.05 Bob; 0.2 Ann");
    let lounge = knowledge.why("What is the lounge of Ann?").unwrap();
    assert_eq!(lounge.sentences(), ["The lounge of Ann is First Class."]);
    assert_eq!(lounge.reasons()[0].clause(), Some("4.2"));
}

#[test]
fn a_percentage_in_one_cell_makes_none_of_another() {
    let knowledge = taking(policy(&format!(
        "{FEE}\n| weight | fee |\n| 0 | 0% |\n| 1 or more | 5% |\nBox1 is a parcel. The weight of Box1 is 3."
    )));
    let said = |question| knowledge.ask(question).unwrap().to_string();
    assert_eq!(
        said("What is the weight of Box1?"),
        "The weight of Box1 is 3."
    );
    assert_eq!(said("What is the fee of Box1?"), "The fee of Box1 is 5%.");
}

#[test]
fn a_word_in_a_cell_meets_a_fact_with_or_without_quotes() {
    let knowledge = taking(policy(&format!(
        "{FEE}\n| papers | fee | remarks |\n| checked, lost | $1 | see page 3. |\n\
         Box1 and Box2 are parcels. The papers of Box1 are checked. The papers of Box2 are \"lost\"."
    )));
    assert_eq!(ask(&knowledge, EACH_FEE), "$1 Box1; $1 Box2");
}

#[test]
fn every_row_has_the_rank_of_its_clause() {
    let exception = "the fee of a parcel is $1 if its zone is Abroad.";
    for text in [
        format!(
            "1. Subject to clause 2, t{}\n{FEES}\n2. T{}",
            &FEE[1..],
            &exception[1..]
        ),
        format!("1. {FEE}\n{FEES}\n2. Notwithstanding clause 1, {exception}"),
    ] {
        let knowledge = taking(policy(&format!("{text}\n\n{PARCELS}")));
        assert_eq!(
            ask(&knowledge, EACH_FEE),
            "$1 Box3; $5 Box1; $9 Box2",
            "{text}"
        );
    }
}

#[test]
fn a_table_by_default_gives_way() {
    let text = format!(
        "By default t{}\n{FEES}\n{PARCELS} The fee of Box3 is $1.",
        &FEE[1..]
    );
    assert_eq!(
        ask(&taking(policy(&text)), EACH_FEE),
        "$1 Box3; $5 Box1; $9 Box2"
    );
}

#[test]
fn overlaps_gaps_and_bad_cells_are_found_without_any_fact() {
    for (rows, expected) in [
        (
            "| weight | zone | fee |\n| up to 2 kg | any | $5 |\n| 2000 g or more | Abroad | $9 |",
            &[
                "policy.ace:5 `| 2000 g or more | Abroad | $9 |` two rows give different results \
                 where the weight is 2 kg and the zone is Abroad",
            ][..],
        ),
        (
            "| weight | fee |\n| up to 2 kg | $5 |\n| 2 kg or more | $5.00 |",
            &[],
        ),
        (
            "| weight | fee |\n| up to 2 kg | $5 |\n| 3 kg or more | $9 |",
            &["policy.ace:4 `up to 2 kg` no row applies where the weight is 2.1 kg"],
        ),
        (
            "| age | fee |\n| 0-17 | $5 |\n| 18-64 | $9 |\n| 65+ | $5 |",
            &[],
        ),
        (
            "| price | fee |\n| up to $9.99 | $5 |\n| $10 or more | $9 |",
            &[],
        ),
        (
            "| start date | fee |\n| before 2031-01-01 | $5 |\n| after 2031-01-01 | $9 |",
            &["policy.ace:4 `before 2031-01-01` no row applies where the start date is 2031-01-01"],
        ),
        (
            "| weight | fee |\n| 2,5 kg | $5 |\n| 5 to 3 kg | |",
            &[
                "policy.ace:4 `2,5 kg` `2,5 kg` is no value, comparison or range",
                "policy.ace:5 `5 to 3 kg` no value lies in this range",
                "policy.ace:5 `` this cell is empty",
            ],
        ),
        (
            "| weight | fee |\n| up to 2 kg | $5 |\n| over 2 | $9 |",
            &["policy.ace:5 `2` `2` cannot be compared with `2 kg`"],
        ),
        (
            "| weight | fee |\n| up to 2 kg | $5 |\n| Heavier | $9 |",
            &["policy.ace:5 `Heavier` \"Heavier\" is a name, in a column of ranges"],
        ),
        (
            "| weight | zone |\n| 2 kg | Abroad |",
            &["policy.ace:3 `| weight | zone |` no column has the heading `fee`"],
        ),
        (
            "| weight | fee |\n| 2 kg | $5 if it is large |",
            &["policy.ace:4 `$5 if it is large` the table cannot be read at `$5 if it is large`"],
        ),
        (
            "",
            &["policy.ace:2 `this table` no table follows this sentence"],
        ),
    ] {
        assert_eq!(
            findings(policy(&format!("{FEE}\n{rows}"))),
            expected,
            "{rows}"
        );
    }
}

#[test]
fn a_scale_applies_each_rate_to_its_own_part() {
    let incomes = ["-$5", "$9,000", "$10,000", "$25,000", "$50,000"];
    for rows in [
        "| band | rate |\n|---|---|\n| up to $10,000 | 0% |\n| over $10,000 up to $40,000 | 20% |\n\
         | over $40,000 | 40% |",
        "| band | rate |\n| first $10,000 | nil |\n| next $30,000 | 20% |\n| the rest | 40% |",
        "| income | rate |\n| over $40,000 | 40% |\n| $10,001 to $40,000 | 20% |\n| $0 to $10,000 | 0% |",
        "| from ($) | to ($) | rate (%) |\n| 10000 | 40000 | 20 |\n| 40000 | | 40 |",
        "| band | rate |\n| over the allowance up to $40,000 | the basic rate |\n| over $40,000 | 40% |\n\
         The allowance is $10,000. The basic rate is 20%.",
    ] {
        assert_eq!(
            taxes(rows, &incomes),
            ["$0", "$0", "$0", "$3000", "$10000"],
            "{rows}"
        );
    }
    let tariff = "| band | rate |\n| up to 100 kWh | $0.10 per kWh |\n| over 100 kWh | $0.25 |";
    assert_eq!(taxes(tariff, &["50 kWh", "140 kWh"]), ["$5", "$20"]);
}

#[test]
fn the_bands_of_a_scale_are_checked() {
    for (second, expected) in [
        (
            "over $50",
            "`| over $50 | 20% |` two rows give different results where the person's income is $51",
        ),
        (
            "over $200",
            "`over $200` no row applies where the person's income is $101",
        ),
        ("$200", "`$200` `$200` is no band"),
    ] {
        let text = format!("{TAX}\n| band | rate |\n| up to $100 | 10% |\n| {second} | 20% |");
        assert_eq!(
            findings(policy(&text)),
            [format!("policy.ace:5 {expected}")]
        );
    }
}

#[test]
fn a_markdown_table_may_follow_the_block_that_leads_it() {
    let markdown = format!(
        "# Post\n```ace\nPolicy: Post\n{FEE}\n```\n\n{FEES}\n\n| not | a rule |\n\n```ace\n{PARCELS}\n```"
    );
    let knowledge = taking(Document::new(Language::Markdown, "post.md", &markdown));
    assert_eq!(ask(&knowledge, EACH_FEE), THEIR_FEES);
}

#[test]
fn a_paraphrase_says_each_row_and_reads_back() {
    let text = format!(
        "{FEE}\n{FEES}\n{PARCELS}\n{TAX}\n| band | rate |\n| up to $10 | 10% |\n| over $10 | 20% |\n\
         Ann is a person. The income of Ann is $30."
    );
    let said = Reader::default()
        .read(&policy(&text))
        .unwrap()
        .paraphrase()
        .unwrap();
    assert!(said.starts_with("Policy:") && !said.contains('|'), "{said}");
    let knowledge = taking(ace(&said));
    assert_eq!(ask(&knowledge, EACH_FEE), THEIR_FEES);
    assert_eq!(ask(&knowledge, "What is the tax of Ann?"), "$5");
}

#[test]
fn an_editor_gets_one_mark_for_each_word() {
    let outline = Reader::default().outline(&policy(&format!("{FEE}\n{FEES}\n{PARCELS}")));
    assert!(outline.words.len() > 30);
    assert!(
        outline
            .words
            .windows(2)
            .all(|it| it[0].range.end <= it[1].range.start)
    );
}

fn with_file(csv: &str) -> Document {
    let text = format!("The fee of a parcel is given by the table in \"fees.csv\".\n{PARCELS}");
    policy(&text).with_table_files(|name| Table::decode(&format!("in/{name}"), csv.into(), ""))
}

const CSV: &str = "Our fees\n\nWeight;Zone;Fee;\nup to 2,05 kg;Domestic;$5;\n\
                   over 2,05 kg;Domestic;9,00 $;\nany;Abroad;$20;\n";

#[track_caller]
fn has_the_file(knowledge: &KnowledgeBase) {
    assert_eq!(ask(knowledge, EACH_FEE), THEIR_FEES);
    let answer = knowledge.why("What is the fee of Box2?").unwrap();
    let place = answer.reasons()[0].place().unwrap();
    assert_eq!((place.file(), place.line()), ("in/fees.csv", 5));
}

#[test]
fn a_table_from_a_file_is_cited_there_and_kept_in_a_program() {
    let knowledge = taking(with_file(CSV));
    has_the_file(&knowledge);
    let program = knowledge.emit(Notation::Json).unwrap();
    has_the_file(&taking(Document::new(
        Language::Compiled,
        "p.json",
        &program,
    )));
}

#[test]
#[cfg(feature = "store")]
fn a_table_from_a_file_is_kept_in_a_store() {
    let (_folder, store) = crate::store::new_store();
    store
        .change(acec_reasoner::Change::new().add_document(with_file(CSV)))
        .unwrap();
    // A new use of a word has the policy read again.
    crate::store::add(&store, "A parcel is heavy if its weight is over 9 kg.");
    has_the_file(&crate::store::loaded(&store));
}

#[test]
#[cfg(feature = "xlsx")]
fn a_table_and_a_scale_are_read_from_the_sheets_of_a_workbook() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(
        crate::fixture("rates.xlsx"),
        folder.path().join("rates.xlsx"),
    )
    .unwrap();
    let text = format!(
        "Policy: Sheets
        The fee of a parcel is given by the table in \"rates.xlsx#Fees\".
        The tax of a worker is given by the scale of the worker's income in \"rates.xlsx#Bands\".
        Ann is a worker. The income of Ann is $150. {PARCELS}"
    );
    std::fs::write(folder.path().join("policy.ace"), text).unwrap();
    let knowledge = taking(Document::open(folder.path().join("policy.ace")).unwrap());
    assert_eq!(ask(&knowledge, EACH_FEE), THEIR_FEES);
    assert_eq!(ask(&knowledge, "What is the tax of Ann?"), "$20");
    let answer = knowledge.why("What is the fee of Box2?").unwrap();
    assert_eq!(answer.reasons()[0].place().unwrap().line(), 3);
}

#[test]
fn the_faults_of_a_file_are_shown_in_it() {
    for (csv, expected) in [
        ("weight,fee\n2 kg,$5\n3 kgs?,$7", "in/fees.csv:3 `3 kgs?`"),
        (
            "weight;fee\nup to 1.250 kg;$5",
            "in/fees.csv:2 `up to 1.250 kg`",
        ),
        ("date,fee\n01/02/2031,$5", "in/fees.csv:2 `01/02/2031`"),
        ("", "policy.ace:2 `\"fees.csv\"`"),
    ] {
        let found = findings(with_file(csv));
        assert!(
            found.len() == 1 && found[0].starts_with(expected),
            "{found:?}"
        );
    }
}

#[test]
fn a_text_with_no_heading_needs_no_file() {
    let missing = |name: &str| Err(Error::unreadable(name, "it is gone"));
    let text = "A fee is given by the table in \"fees.csv\".";
    assert!(
        KnowledgeBase::default()
            .add(ace(text).with_table_files(missing))
            .is_ok()
    );
    assert_eq!(findings(policy(text).with_table_files(missing)).len(), 1);
    assert_eq!(findings(policy(text)).len(), 1);
}

/// A cell over the numbers from 0 to 7, and which halves from -0.5 to 7.5 it holds of.
fn cell() -> impl Strategy<Value = (String, Vec<bool>)> {
    (0..6u8, 0..4, 1..4).prop_map(|(kind, low, width): (u8, i32, i32)| {
        let (high, a, b) = (low + width, 2 * low, 2 * (low + width));
        let (words, holds): (_, &dyn Fn(i32) -> bool) = match kind {
            0 => ("any".to_owned(), &|_| true),
            1 => (format!("under {high}"), &|it| it < b),
            2 => (format!("{high} or more"), &|it| it >= b),
            3 => (format!("over {low} up to {high}"), &|it| a < it && it <= b),
            4 => (format!("{low}, {high}"), &|it| it == a || it == b),
            _ => (format!("{low} to {high}"), &|it| a <= it && it <= b),
        };
        (words, (-1..16).map(holds).collect())
    })
}

proptest! {
    #![proptest_config(Config { cases: 24, max_shrink_iters: 20, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_table_equals_a_search_of_its_rows(
        rows in prop::collection::vec((cell(), cell(), 1..3), 1..4),
        inputs in prop::collection::vec((0..17usize, 0..17usize), 8),
    ) {
        let results = |x: usize, y: usize| {
            let met = rows.iter().filter(|it| it.0.1[x] && it.1.1[y]);
            std::collections::BTreeSet::from_iter(met.map(|it| format!("${}", it.2)))
        };
        let mut text = format!("{FEE}\n| width | depth | fee |\n");
        text.extend(rows.iter().map(|it| format!("| {} | {} | ${} |\n", it.0.0, it.1.0, it.2)));
        for (n, (x, y)) in inputs.iter().enumerate() {
            let [x, y] = [x, y].map(|it| (*it as f64 - 1.0) / 2.0);
            text += &format!("Box{n} is a parcel. The width of Box{n} is {x}. The depth of Box{n} is {y}.\n");
        }
        let overlaps = (0..17).any(|x| (0..17).any(|y| results(x, y).len() > 1));
        let mut knowledge = KnowledgeBase::default();
        match knowledge.add(policy(&text)) {
            Err(error) => prop_assert!(overlaps && error.to_string().contains("ace/rows-overlap"), "{error}"),
            Ok(_) => {
                prop_assert!(!overlaps);
                for (n, (x, y)) in inputs.into_iter().enumerate() {
                    let fee = ask(&knowledge, &format!("What is the fee of Box{n}?"));
                    prop_assert_eq!(fee, String::from_iter(results(x, y)));
                }
            }
        }
    }

    #[test]
    fn a_scale_equals_the_sum_of_its_parts(
        bands in prop::collection::vec((prop::bool::weighted(0.2), 1..5i64, 0..60i64), 1..7),
        is_open in any::<bool>(),
        incomes in prop::collection::vec(-2..30i64, 6),
    ) {
        let (mut rows, mut parts, mut end) = ("| band | rate |".to_owned(), Vec::new(), 0);
        for (n, &(follows_gap, width, rate)) in bands.iter().enumerate() {
            let start = end + i64::from(follows_gap);
            end = if is_open && n + 1 == bands.len() && n > 0 { 99 } else { start + width };
            let upper = if end == 99 { String::new() } else { format!(" up to ${}", 100 * end) };
            rows += &format!("\n| over ${}{upper} | {rate}% |", 100 * start);
            parts.push((start, end, rate));
        }
        let tax = |income: &i64| {
            let parts = parts.iter().map(|&(start, end, rate)| rate * ((*income).clamp(start, end) - start));
            format!("${}", parts.sum::<i64>())
        };
        let written = Vec::from_iter(incomes.iter().map(|it| format!("{} USD", 100 * it)));
        let found = taxes(&rows, &Vec::from_iter(written.iter().map(String::as_str)));
        prop_assert_eq!(found, Vec::from_iter(incomes.iter().map(tax)));
    }
}
