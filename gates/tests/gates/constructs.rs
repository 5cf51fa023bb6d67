//! The construct table against the product and the manual.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use acec_stdlib::constructs;

#[test]
fn ids_are_unique() {
    let ids = BTreeSet::from_iter(constructs::all().map(|construct| construct.id));
    assert_eq!(ids.len(), constructs::all().count());
}

#[test]
fn the_manual_page_is_the_generated_one() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/constructs.md");
    let generated = constructs::manual_page();
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &generated).expect("the page can be written");
    }
    let page = fs::read_to_string(&path).expect("the page exists");
    assert!(
        page == generated,
        "docs/constructs.md is stale: run this test with UPDATE_DOCS=1"
    );
}
