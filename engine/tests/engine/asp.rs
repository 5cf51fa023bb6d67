//! The spelling of answer set programs. The cross-check in `gates` has clingo run them.

use acec_engine::asp;

use crate::program;

fn printed(text: &str) -> String {
    asp::print(&program(text)).unwrap()
}

#[test]
fn a_program_that_only_counts_needs_no_script() {
    let text = "e(1, \"a\"). `e-2`(2). p(x) :- e(x, Y), !`e-2`(x), count : e(_, Y) >= 2.";
    assert_eq!(
        Vec::from_iter(printed(text).lines()),
        [
            "e(1,\"a\").",
            "acec_holds(\"e-2\",2).",
            "p(V_x) :- e(V_x,Y), not acec_holds(\"e-2\",V_x), #count { Any_0 : e(Any_0,Y) } >= 2.",
            "#show.",
            "#show acec_holds/2.",
            "#show e/2.",
            "#show p/1.",
        ]
    );
}

#[test]
fn what_clingo_would_get_wrong_goes_to_the_script() {
    for (condition, call) in [
        ("x < 2", "@compare(V_x, 2) < 0"),
        ("x + 1 = 2", "@value(add(V_x,1)) = 2"),
        ("count : n(_) >= 1.5", ">= @ceiling(number(\"3/2\"))"),
    ] {
        let text = printed(&format!("n(1). p(x) :- n(x), {condition}."));
        assert!(text.contains(call) && text.contains("#script"), "{text}");
    }
}
