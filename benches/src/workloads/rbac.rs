//! Access control: names, three hierarchies, rules that deny, and a count.

use std::collections::BTreeMap;
use std::ops::Range;

use acec_engine::ColumnType::Symbol;

use super::{Random, Workload, scaled};

/// The same rules in ACE, and their lexicon.
pub const POLICY: (&str, &str) = (include_str!("rbac.ace"), include_str!("rbac.ulex"));

/// A noun, and how many of it each department has.
type Kind = (&'static str, usize);
const USER: Kind = ("User", 1000);
const GROUP: Kind = ("Group", 60);
const ROLE: Kind = ("Role", 40);
const FOLDER: Kind = ("Folder", 1000);
/// The folders that roles open and that ban groups.
const UPPER_FOLDERS: Range<usize> = 5..200;

/// The sentence that states a row of this input.
pub fn template(relation: &str) -> String {
    match relation {
        "suspended" => "{{1}} is suspended.".into(),
        verb if verb.ends_with('s') => format!("{{{{1}}}} {verb} {{{{2}}}}."),
        noun => format!("{{{{1}}}} is a {noun}."),
    }
}

pub fn rbac(random: &mut Random, scale: f64) -> Workload {
    let departments = scaled(30, scale, 1);
    let mut company = Company {
        random,
        departments,
        suspended: Vec::new(),
        verbs: BTreeMap::new(),
    };
    (0..departments).for_each(|department| company.add_department(department));

    let mut workload = Workload::default();
    for (relation, kind) in [
        ("user", USER),
        ("group", GROUP),
        ("role", ROLE),
        ("folder", FOLDER),
    ] {
        let names = (0..departments * kind.1).map(|at| [name(kind, at / kind.1, at % kind.1)]);
        workload.input(relation, Symbol, names);
    }
    workload.input("suspended", Symbol, company.suspended);
    for (verb, rows) in company.verbs {
        workload.input(verb, Symbol, rows);
    }
    for verb in [
        "belongs_to",
        "plays",
        "covers",
        "excludes",
        "blocks",
        "reads",
    ] {
        workload.output(verb, Symbol, 2);
    }
    workload.output("privileged", Symbol, 1);
    workload.line(include_str!("rbac.dl"));
    workload
}

fn name((noun, _): Kind, department: usize, index: usize) -> String {
    format!("{noun}-{department}-{index}")
}

struct Company<'a> {
    random: &'a mut Random,
    departments: usize,
    suspended: Vec<[String; 1]>,
    verbs: BTreeMap<&'static str, Vec<[String; 2]>>,
}

impl Company<'_> {
    fn pick(&mut self, kind: Kind, department: usize, among: Range<usize>) -> String {
        name(
            kind,
            department,
            among.start + self.random.below(among.len()),
        )
    }

    fn state(&mut self, subject: String, verb: &'static str, object: String) {
        self.verbs.entry(verb).or_default().push([subject, object]);
    }

    fn add_department(&mut self, here: usize) {
        for user in (0..USER.1).map(|index| name(USER, here, index)) {
            let group = self.pick(GROUP, here, 0..GROUP.1);
            self.state(user.clone(), "joins", group);
            if self.random.one_in(3) {
                let elsewhere = self.random.below(self.departments);
                let group = self.pick(GROUP, elsewhere, 0..GROUP.1);
                self.state(user.clone(), "joins", group);
            }
            if self.random.one_in(50) {
                self.suspended.push([user]);
            }
        }
        for index in 0..GROUP.1 {
            let role = self.pick(ROLE, here, 0..ROLE.1);
            self.state(name(GROUP, here, index), "holds", role);
            if index > 0 {
                let parent = self.pick(GROUP, here, 0..index);
                self.state(parent, "includes", name(GROUP, here, index));
            }
        }
        for index in 0..ROLE.1 {
            for _ in 0..2 {
                let folder = self.pick(FOLDER, here, UPPER_FOLDERS);
                self.state(name(ROLE, here, index), "opens", folder);
            }
            if index > 0 && self.random.one_in(2) {
                let base = self.pick(ROLE, here, 0..index);
                self.state(name(ROLE, here, index), "extends", base);
            }
        }
        for index in 1..FOLDER.1 {
            let parent = self.pick(FOLDER, here, 0..index);
            self.state(parent, "encloses", name(FOLDER, here, index));
        }
        for _ in 0..40 {
            let folder = self.pick(FOLDER, here, UPPER_FOLDERS);
            let group = self.pick(GROUP, here, 0..GROUP.1);
            self.state(folder, "bans", group);
        }
    }
}
