//! The business policies of `tables.py` and `ranges.py`, over small tables of the same shapes.

use acec_reasoner::data::Table;
use acec_reasoner::{Change, Document};

use super::Random;

type Generator = fn(&mut Random, usize) -> Vec<(&'static str, String)>;

pub struct Business {
    pub name: &'static str,
    policy: &'static str,
    generate: Generator,
}

macro_rules! business {
    ($name:ident) => {
        Business {
            name: stringify!($name),
            policy: include_str!(concat!("../../tables/", stringify!($name), ".ace")),
            generate: $name,
        }
    };
}

pub const BUSINESSES: [Business; 5] = [
    business!(invoices),
    business!(benefits),
    business!(duties),
    business!(zones),
    business!(windows),
];

impl Business {
    /// The policy with its tables, of which the largest has so many rows, and the questions.
    pub fn at(&self, rows: usize, heading: &str) -> (Change, Vec<String>) {
        let listed: serde_json::Value =
            serde_json::from_str(include_str!("../../tables/workloads.json")).expect("it is JSON");
        let policy = Document::ace("policy.ace", &format!("{heading}{}", self.policy));
        let mut change = Change::new().add_document(policy);
        for (file, text) in (self.generate)(&mut Random(1), rows) {
            let template = listed[self.name]["templates"][file].as_str();
            let table = Table::decode(file, text.into(), template.expect("it is listed"));
            change = change.add_table(table.expect("the rows are text"));
        }
        let questions = serde_json::from_value(listed[self.name]["questions"].clone());
        (change, questions.expect("they are listed"))
    }
}

fn table(header: &str, rows: usize, row: impl FnMut(usize) -> String) -> String {
    let lines = [header.to_owned()].into_iter().chain((0..rows).map(row));
    lines.map(|it| it + "\n").collect()
}

impl Random {
    fn money(&mut self, least: usize, most: usize) -> String {
        format!(
            "{}.{:02}",
            least + self.below(most - least),
            self.below(100)
        )
    }

    fn day(&mut self, year: usize, years: usize) -> String {
        let (year, month) = (year + self.below(years), 1 + self.below(12));
        format!("{year}-{month:02}-{:02}", 1 + self.below(28))
    }
}

fn invoices(random: &mut Random, rows: usize) -> Vec<(&'static str, String)> {
    let (orders, managers) = (rows / 5, 1 + rows / 2000);
    let lines = table(
        "line,ord,product,quantity,price,discount,vat,shipped",
        5 * orders,
        |at| {
            let (product, quantity, price) = (
                random.below(2000),
                1 + random.below(20),
                random.money(1, 500),
            );
            let (discount, vat, day) = (
                5 * random.below(4),
                [7, 19][random.below(2)],
                random.day(2031, 1),
            );
            format!(
                "Line{at},Order{},Product{product},{quantity},{price},{discount},{vat},{day}",
                at / 5
            )
        },
    );
    let orders = table("ord,manager,placed", orders, |at| {
        format!(
            "Order{at},Manager{},{}",
            random.below(managers),
            random.day(2031, 1)
        )
    });
    let managers = table("manager,ceiling", managers, |at| {
        format!("Manager{at},{}0000", 1 + random.below(3))
    });
    vec![
        ("lines.csv", lines),
        ("orders.csv", orders),
        ("managers.csv", managers),
    ]
}

fn benefits(random: &mut Random, rows: usize) -> Vec<(&'static str, String)> {
    let (households, areas) = (1 + rows / 3, 300);
    let people = table("person,household,born,wage,pension,savings", rows, |at| {
        let house = if at < households {
            at
        } else {
            random.below(households)
        };
        let (born, wage, pension) = (
            random.day(1950, 80),
            random.money(0, 700),
            random.money(0, 100),
        );
        format!(
            "Person{at},House{house},{born},{wage},{pension},{}",
            random.below(8000)
        )
    });
    let households = table("household,area,rent", households, |at| {
        format!(
            "House{at},Area{},{}",
            random.below(areas),
            random.money(300, 1400)
        )
    });
    let areas = table("area,cap", areas, |at| {
        format!("Area{at},{}", random.money(600, 1200))
    });
    vec![
        ("people.csv", people),
        ("households.csv", households),
        ("areas.csv", areas),
    ]
}

fn duties(random: &mut Random, rows: usize) -> Vec<(&'static str, String)> {
    let (users, roles, rights) = (1 + rows / 5, 500, 1000);
    let assignments = table("assignment,usr,role,starts,ends,approver", rows, |at| {
        let [user, role, approver] = [users, roles, users].map(|it| random.below(it));
        let (starts, ends) = (random.day(2028, 4), random.day(2031, 3));
        format!("Assignment{at},User{user},Role{role},{starts},{ends},User{approver}")
    });
    let hierarchy = table("senior,junior", roles - 50, |at| {
        format!(
            "Role{},Role{}",
            at + 50,
            at + 49 - random.below(at / 2 + 25)
        )
    });
    let grants = table("role,permission", 3 * roles, |at| {
        format!("Role{},Right{}", at / 3, random.below(rights))
    });
    let conflicts = table("control,one,other", 100, |at| {
        format!(
            "Control{at},Right{},Right{}",
            random.below(rights),
            random.below(rights)
        )
    });
    vec![
        ("assignments.csv", assignments),
        ("hierarchy.csv", hierarchy),
        ("grants.csv", grants),
        ("conflicts.csv", conflicts),
    ]
}

fn zones(random: &mut Random, rows: usize) -> Vec<(&'static str, String)> {
    let (zones, width) = (1 + rows / 10, 45);
    let parcels = table("parcel,postcode", rows, |at| {
        format!("Parcel{at},{}", random.below(zones * width))
    });
    let zones = table("zone,low,high", zones, |at| {
        format!("Zone{at},{},{}", at * width, (at + 1) * width - 1)
    });
    vec![("parcels.csv", parcels), ("zones.csv", zones)]
}

fn windows(random: &mut Random, rows: usize) -> Vec<(&'static str, String)> {
    let invoices = table("invoice,supplier,sent", rows, |at| {
        format!(
            "Invoice{at},Supplier{},{}",
            random.below(1 + rows / 500),
            random.day(2027, 5)
        )
    });
    vec![("invoices.csv", invoices)]
}
