//! Seven Datalog programs with their data. The data depends only on the scale, and the derived
//! facts grow about linearly with it.

mod graphs;
mod handbook;
mod rbac;
mod tables;
mod taxonomy;

use std::collections::HashSet;
use std::fmt::Write;
use std::path::Path;
use std::{fs, io};

use acec_engine::{ColumnType, Database, Origin, Program, Settings, Symbol, syntax};

pub use handbook::handbook;
pub use rbac::{POLICY, template};
pub use tables::{BUSINESSES, Business};

type Generator = fn(&mut Random, f64) -> Workload;

pub const WORKLOADS: [(&str, Generator); 7] = [
    ("tc", graphs::tc),
    ("sg", graphs::sg),
    ("andersen", graphs::andersen),
    ("triangles", graphs::triangles),
    ("rbac", rbac::rbac),
    ("taxonomy", taxonomy::taxonomy),
    ("chain", graphs::chain),
];

/// The origin of loaded rows. No clause has it.
pub const LOADED: Origin = Origin(u64::MAX);

#[derive(Default)]
pub struct Workload {
    /// In Soufflé's syntax.
    pub program: String,
    pub inputs: Vec<Input>,
}

pub struct Input {
    pub relation: &'static str,
    pub columns: Vec<ColumnType>,
    /// The text of its `.facts` file.
    pub facts: String,
}

impl Workload {
    pub fn named(name: &str, scale: f64) -> Option<Self> {
        let (_, generate) = WORKLOADS.iter().find(|(known, _)| *known == name)?;
        Some(generate(&mut Random(0xACE), scale))
    }

    /// Writes `program.dl`, and a `.facts` file for each input.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        fs::write(folder.join("program.dl"), &self.program)?;
        let write =
            |it: &Input| fs::write(folder.join(format!("{}.facts", it.relation)), &it.facts);
        self.inputs.iter().try_for_each(write)
    }

    /// The rules, and the relations whose sizes the program prints.
    pub fn rules(&self) -> (Program, Vec<Symbol>) {
        let unit = syntax::parse(&self.program).expect("a workload is a valid program");
        (unit.program, unit.sizes)
    }

    /// A database with the facts and these rules, and nothing computed.
    pub fn load(&self, rules: &Program, threads: usize) -> Database {
        let mut database = Database::new(Settings {
            threads,
            ..Settings::default()
        });
        for input in &self.inputs {
            let mut loader = database.loader(input.relation, input.columns.len(), LOADED);
            (loader.read_facts(input.facts.as_bytes(), &input.columns))
                .expect("its rows are well formed");
            loader
                .finish()
                .expect("each input is a relation of its own");
        }
        (database.change(rules, &Program::default())).expect("its rules are stratified");
        database
    }

    fn declare(&mut self, relation: &str, kind: ColumnType, arity: usize) {
        let kind = if kind == ColumnType::Number {
            "number"
        } else {
            "symbol"
        };
        let columns: Vec<_> = (["x", "y", "z"].iter().take(arity))
            .map(|it| format!("{it}: {kind}"))
            .collect();
        self.line(&format!(".decl {relation}({})", columns.join(", ")));
    }

    /// Repeated rows are left out.
    fn input<T: ToString, const ARITY: usize>(
        &mut self,
        relation: &'static str,
        kind: ColumnType,
        rows: impl IntoIterator<Item = [T; ARITY]>,
    ) {
        self.declare(relation, kind, ARITY);
        self.line(&format!(".input {relation}"));
        let (mut seen, mut facts) = (HashSet::new(), String::new());
        for row in rows {
            let line = row.map(|cell| cell.to_string()).join("\t");
            if seen.insert(line.clone()) {
                _ = writeln!(facts, "{line}");
            }
        }
        self.inputs.push(Input {
            relation,
            columns: vec![kind; ARITY],
            facts,
        });
    }

    fn output(&mut self, relation: &str, kind: ColumnType, arity: usize) {
        self.declare(relation, kind, arity);
        self.line(&format!(".printsize {relation}"));
    }

    fn line(&mut self, line: &str) {
        _ = writeln!(self.program, "{line}");
    }
}

fn scaled(base: usize, factor: f64, least: usize) -> usize {
    least.max((base as f64 * factor).round_ties_even() as usize)
}

/// SplitMix64, so that no release of a library can change the data.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((u128::from(mixed ^ (mixed >> 31)) * bound as u128) >> 64) as usize
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    /// The rank `r` has a weight of about `r^(-3/4)`.
    fn skewed(&mut self, bound: usize) -> usize {
        let fraction = (self.below(1 << 32) as u128).pow(4) >> 32;
        ((fraction * bound as u128) >> 96) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len())
            .rev()
            .for_each(|last| items.swap(last, self.below(last + 1)));
    }

    fn permutation(&mut self, size: usize) -> Vec<usize> {
        let mut items: Vec<_> = (0..size).collect();
        self.shuffle(&mut items);
        items
    }
}
