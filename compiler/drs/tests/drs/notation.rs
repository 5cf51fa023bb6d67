use acec_drs::{MAX_NESTING, check_well_formed, classify, equivalent, pretty};

use crate::{boxed, read, try_read};

#[track_caller]
fn check(written: &str, canonical: &str) {
    let drs = read(&boxed(written));
    assert_eq!(drs.to_string(), boxed(canonical));
    assert_eq!(read(&drs.to_string()), drs);
    assert_eq!(read(&pretty(&drs)), drs);
}

#[track_caller]
fn check_term(written: &str, canonical: &str) {
    let [written, canonical] = [written, canonical].map(|it| format!("has_part(A,{it})-1/1"));
    check(&written, &canonical);
}

#[test]
fn canonical_conditions_print_as_they_are_read() {
    for condition in [
        "object(A,clerk,countable,na,geq,2)-1/2",
        "object(A,rice,mass,kg,less,2.5)-1/2",
        "object(A,rice,mass,'na',eq,2)-1/2",
        "object(A,something,dom,na,na,na)-1/''",
        "property(A,tall,sup)-1/2",
        "property(A,tall,comp_than,B)-1/2",
        "property(A,'fond-of',B,pos_as,obj,C)-1/2",
        "predicate(A,v,B,C,D)-1/2",
        "relation(A,of,B)-1/''",
        "modifier_adv(A,well,comp)-1/2",
        "modifier_pp(A,in,B)-1/2",
        "query(A,howm)-1/2",
        "formula(A,\\=,B)-1/2",
        "A:drs([B],[])",
        "[query(A,who)-1/1,[query(B,who)-1/2]]",
        "may(drs([],[question(drs([],[])),command(drs([],[]))]))",
        "default(drs([],[]))",
        "total(A,average,B,drs([B],[]))",
    ] {
        check(condition, condition);
    }
}

#[test]
fn canonical_terms_print_as_they_are_read() {
    for term in [
        "named('Ann')",
        "int(-3,kg)",
        "real(1.0)",
        "string('')",
        "list([set([]),int(1)])",
        "expr(-,B,expr(/,int(1),int(3)))",
        "expr(round_up,B,int(2))",
        "date('2032-02-29')",
        "today",
        "cell('{{age}}')",
        "cell('{{weight}}',kg)",
        "string_cell('{{title}}')",
    ] {
        check_term(term, term);
    }
}

#[test]
fn operators_may_be_infix_or_prefix() {
    check("-drs([], []), ~ drs([],[])", "-(drs([],[])),~(drs([],[]))");
    check("drs([X],[])=>drs([Y],[])", "=>(drs([A],[]),drs([B],[]))");
    check("drs([X],[])v drs([Y],[])", "v(drs([A],[]),drs([B],[]))");
    check(":(X,drs([],[]))", "A:drs([],[])");
    check("query(_G7,who)-3", "query(A,who)-3/''");
}

#[test]
fn numbers_become_exact_decimals() {
    check_term("real(03.50)", "real(3.5)");
    check_term("real(1.0e-5)", "real(0.00001)");
    check_term("real(-2.5e+3)", "real(-2500.0)");
}

#[test]
fn words_may_be_bare_symbolic_or_escaped() {
    check_term("string(ärm)", "string('ärm')");
    check_term("string(?)", "string('?')");
    check_term(
        r"string('it''s \'\x41\\101\\u0041\n\\')",
        r"string('it\'s \'AAA\n\\')",
    );
    check_term(r"string('\a')", r"string('\x7\')");
}

#[test]
fn an_older_name_is_put_in_everywhere() {
    let older = "drs([X],[-drs([E],[predicate(E,wait,X)-1]),object(X,'Ann',named,na,eq,1)-1])";
    let current = "drs([],[-(drs([A],[predicate(A,wait,named('Ann'))-1/'']))])";
    assert_eq!(read(older).to_string(), current);
}

#[test]
fn pretty_puts_one_condition_on_a_line() {
    let drs = read("drs([X],[query(X,who)-1/1,-drs([E],[predicate(E,wait,X)-1/4])])");
    let expected = "\
drs([A],[
  query(A,who)-1/1,
  -(drs([B],[
    predicate(B,wait,A)-1/4
  ]))
])";
    assert_eq!(pretty(&drs), expected);
}

#[test]
fn a_fault_is_reported_at_its_place() {
    for (conditions, at, reason) in [
        ("query(A,why)-1", "why", "one of `who`"),
        ("likes(A,B)-1", "likes(A,B)", "not `likes` with 2 arguments"),
        ("query(named(a),who)-1", "named(a)", "a referent"),
        ("query(A,who)-4294967296", "4294967296", "a smaller number"),
        ("has_part(A,real(many))-1", "many", "a number"),
        ("has_part(A,date('2031-02-29'))-1", "'2031-02-29'", "a date"),
        (
            r"has_part(A,string('\xd800\'))-1",
            r"\xd800\",
            "a character",
        ),
        (
            "object(A,a,named,na,eq,1)-1,object(A,b,named,na,eq,1)-1",
            "b",
            "one name",
        ),
    ] {
        let fault = try_read(&boxed(conditions)).expect_err(conditions);
        assert_eq!(fault.entry.id, "ace/bad-drs");
        assert!(fault.message.contains(reason), "{}", fault.message);
        assert_eq!(fault.location.expect("a place").text(), at);
    }
}

#[test]
fn a_huge_exponent_is_over_the_limit() {
    let fault = try_read(&boxed("has_part(A,real(1e999999))-1")).expect_err("it is too large");
    assert_eq!(fault.entry.id, "ace/limit");
    assert_eq!(fault.location.expect("a place").text(), "1e999999");
}

#[test]
fn every_proper_prefix_is_an_error() {
    let text = "drs([É],[v(drs([],[has_part(É,string('é\\n'))-1/2]),drs([],[]))])";
    read(text);
    for (end, _) in text.char_indices() {
        let fault = try_read(&text[..end]).expect_err("it is cut short");
        assert!(fault.location.expect("a place").line_and_column().1 <= end + 1);
    }
}

#[test]
fn nesting_is_read_up_to_the_limit_and_no_further() {
    let nest = |open: &str, core: &str, close: &str, depth: usize| {
        format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
    };
    let shapes: [&dyn Fn(usize) -> String; 5] = [
        &|depth| nest("-(drs([],[", "formula(int(1),=,int(1))-1", "]))", depth),
        &|depth| nest("drs([],[])=>drs([],[", "", "])", depth),
        &|depth| nest("[", "", "]", depth),
        &|depth| format!("formula({},=,today)-1", nest("list([", "", "])", depth)),
        &|depth| {
            format!(
                "formula({},=,today)-1",
                nest("expr(+,today,", "today", ")", depth)
            )
        },
    ];
    for shape in shapes {
        for depth in [15, 23, 45, MAX_NESTING - 1] {
            let drs = read(&boxed(&shape(depth)));
            assert!(equivalent(&drs, &read(&pretty(&drs))));
            assert_eq!(check_well_formed(&drs), Ok(()));
            assert!(classify(&drs).len() >= depth);
        }
        for depth in [MAX_NESTING, 100_000] {
            let fault = try_read(&boxed(&shape(depth))).expect_err("it is too deep");
            assert_eq!(fault.entry.id, "ace/limit");
        }
    }
}

#[test]
fn brackets_in_quotes_are_no_nesting() {
    let term = format!(r"string('\x7\{}')", "(".repeat(10_000));
    check_term(&term, &term);
}
