//! Random joins on tables that are large enough for every kernel and for threads, against a plain
//! hash join.

use std::collections::{BTreeSet, HashMap};

use acec_engine::testing::{Choices, load};
use acec_engine::{Counters, Origin};

use crate::program;

type Rows = BTreeSet<Vec<i64>>;
/// A table and the variable of each column.
type Atom = (usize, Vec<usize>);

const ARITIES: [usize; 5] = [2, 2, 2, 3, 1];
const MOST_MATCHES: usize = 40_000;

#[derive(Debug)]
struct Join {
    head: Vec<usize>,
    /// Each has a variable of those before it.
    atoms: Vec<Atom>,
    absent: Option<Atom>,
    less: Option<[usize; 2]>,
}

fn random_join(choices: &mut Choices) -> Join {
    let (mut atoms, mut variables) = (Vec::new(), 1);
    for _ in 0..2 + choices.below(2) {
        let table = choices.below(ARITIES.len());
        let mut columns = vec![choices.below(variables)];
        while columns.len() < ARITIES[table] {
            let is_new = !choices.one_in(6);
            columns.push(if is_new {
                variables
            } else {
                choices.below(variables)
            });
            variables += usize::from(is_new);
        }
        choices.shuffle(&mut columns);
        atoms.push((table, columns));
    }
    let mut order: Vec<_> = (0..variables).collect();
    choices.shuffle(&mut order);
    order.truncate(choices.pick(&[1, 2, 2, 2, 3]));
    let table = choices.below(ARITIES.len());
    let columns = (0..ARITIES[table])
        .map(|_| choices.below(variables))
        .collect();
    let less = [0; 2].map(|_| choices.below(variables));
    Join {
        head: order,
        atoms,
        absent: choices.one_in(4).then_some((table, columns)),
        less: (less[0] != less[1] && choices.one_in(3)).then_some(less),
    }
}

/// The ids of one case lie close together or far apart, and some tables have hubs.
fn random_tables(choices: &mut Choices) -> Vec<Rows> {
    let (values, gap) = (
        choices.pick(&[200, 700, 2500]),
        choices.pick(&[1, 1, 40, 9000]),
    );
    let table = |arity| {
        let (rows, has_hubs) = (choices.pick(&[60, 1000, 3000, 3000]), choices.one_in(3));
        let mut value = |_| {
            let bound = if has_hubs && choices.one_in(12) {
                4
            } else {
                values
            };
            choices.below(bound) as i64 * gap
        };
        (0..rows)
            .map(|_| (0..arity).map(&mut value).collect())
            .collect()
    };
    ARITIES.map(table).into()
}

/// `None` if the matches are too many.
fn hash_join(join: &Join, tables: &[Rows]) -> Option<Rows> {
    let mut matches = vec![[None; 8]];
    for (table, columns) in &join.atoms {
        let is_bound = |&at: &usize| matches.first().is_some_and(|it| it[columns[at]].is_some());
        let key = (0..columns.len()).find(is_bound);
        let mut index = HashMap::<_, Vec<_>>::new();
        for row in &tables[*table] {
            index.entry(key.map(|at| row[at])).or_default().push(row);
        }
        let extend = |old: [Option<i64>; 8]| {
            let rows = index.get(&key.and_then(|at| old[columns[at]]));
            rows.into_iter().flatten().filter_map(move |row| {
                let mut new = old;
                let mut cells = columns.iter().zip(*row);
                (cells.all(|(&it, &cell)| *new[it].get_or_insert(cell) == cell)).then_some(new)
            })
        };
        matches = (matches.into_iter().flat_map(extend).take(MOST_MATCHES)).collect();
        if matches.len() == MOST_MATCHES {
            return None;
        }
    }
    let row = |of: &[Option<i64>], columns: &[usize]| -> Vec<_> {
        columns.iter().map(|&it| of[it].unwrap()).collect()
    };
    matches.retain(|it| {
        let is_absent = |(table, columns): &Atom| !tables[*table].contains(&row(it, columns));
        join.absent.iter().all(is_absent) && join.less.is_none_or(|[a, b]| it[a] < it[b])
    });
    Some(matches.iter().map(|it| row(it, &join.head)).collect())
}

fn rule(join: &Join) -> String {
    let list =
        |columns: &[usize]| Vec::from_iter(columns.iter().map(|it| format!("v{it}"))).join(", ");
    let atom = |(table, columns): &Atom| format!("t{table}({})", list(columns));
    let mut body: Vec<_> = join.atoms.iter().map(atom).collect();
    body.extend(join.absent.iter().map(|it| format!("!{}", atom(it))));
    body.extend(join.less.map(|[a, b]| format!("v{a} < v{b}")));
    let mut text = format!("out({}) :- {}.", list(&join.head), body.join(", "));
    for (table, arity) in ARITIES.into_iter().enumerate() {
        let columns = Vec::from_iter((0..arity).map(|it| format!("c{it}: number")));
        text += &format!("\n.decl t{table}({})", columns.join(", "));
    }
    text
}

/// The rows as a fact file, and the work.
fn evaluate(join: &Join, tables: &[Rows], known: &Rows, threads: usize) -> (String, Counters) {
    let mut db = load(&program(&rule(join)), threads).unwrap();
    let given = (0..ARITIES.len()).map(|at| (format!("t{at}"), ARITIES[at], &tables[at]));
    for (name, arity, rows) in given.chain([("out".into(), join.head.len(), known)]) {
        let mut loader = db.loader(&name, arity, Origin(1000));
        (rows.iter().flatten()).for_each(|&cell| loader.push_integer(cell));
        loader.finish().unwrap();
    }
    db.require(&["out".into()]).unwrap();
    let mut text = Vec::new();
    db.write_facts("out", &mut text).unwrap();
    (String::from_utf8(text).unwrap(), db.counters())
}

#[test]
fn large_joins_agree_with_a_hash_join_on_any_number_of_threads() {
    let cases = std::env::var("ACEC_CASES").map_or(80, |it| it.parse().expect("a number"));
    let mut large = 0;
    for seed in 0..cases {
        let choices = &mut Choices::seeded(seed);
        let (join, tables) = (random_join(choices), random_tables(choices));
        let Some(wanted) = hash_join(&join, &tables) else {
            continue;
        };
        let known: Rows = wanted
            .iter()
            .filter(|_| choices.one_in(3))
            .cloned()
            .collect();
        let line =
            |row: &Vec<i64>| Vec::from_iter(row.iter().map(i64::to_string)).join("\t") + "\n";
        let text: String = wanted.iter().map(line).collect();
        let [alone, shared] = [1, 3].map(|threads| evaluate(&join, &tables, &known, threads));
        let case = format!("seed {seed}: {}", rule(&join));
        assert!(alone.0 == text && shared.0 == text, "{case}");
        assert_eq!(alone.1, shared.1, "{case}");
        assert_eq!(alone.1.new as usize, wanted.len() - known.len(), "{case}");
        large += u64::from(wanted.len() > 500);
    }
    assert!(4 * large > cases, "only {large} joins are large");
}
