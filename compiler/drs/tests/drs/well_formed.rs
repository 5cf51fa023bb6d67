use acec_drs::{Flaw, Referent, check_well_formed};

use crate::read;

const FIRST: Referent = Referent(0);
const DECLARES: &str = "drs([X],[query(X,who)-1])";
const USES: &str = "drs([],[property(X,big,pos)-2])";

fn flaw(conditions: &str) -> Option<Flaw> {
    let fault = check_well_formed(&read(&crate::boxed(conditions))).err();
    fault.map(|it| it.flaw)
}

#[test]
fn a_second_box_sees_the_first() {
    for connective in ["=>", "v"] {
        assert_eq!(flaw(&format!("{connective}({DECLARES},{USES})")), None);
        assert_eq!(
            flaw(&format!("{connective}({USES},{DECLARES})")),
            Some(Flaw::OutOfScope(FIRST))
        );
    }
}

#[test]
fn a_box_sees_those_around_it_and_nothing_sees_into_it() {
    assert_eq!(flaw(&format!("-drs([X],[question({USES})])")), None);
    assert_eq!(
        flaw(&format!("-{DECLARES},-{USES}")),
        Some(Flaw::OutOfScope(FIRST))
    );
}

#[test]
fn a_referent_is_declared_once_and_used() {
    assert_eq!(
        flaw(&format!("-{DECLARES},~{DECLARES}")),
        Some(Flaw::DeclaredTwice(FIRST))
    );
    assert_eq!(flaw("-drs([X],[])"), Some(Flaw::Unused(FIRST)));
}

#[test]
fn arguments_must_fit_together() {
    for condition in [
        "object(X,clerk,countable,na,na,na)-1",
        "object(X,clerk,countable,na,eq,2.5)-1",
        "property(X,tall,comp_than)-1",
        "property(X,near,X,pos,subj,X)-1",
        "modifier_adv(X,well,pos_as)-1",
        "total(X,sum,X,drs([],[]))",
    ] {
        let found = flaw(&format!("-drs([X],[{condition}])"));
        assert!(matches!(found, Some(Flaw::Shape(_))), "{condition}");
    }
}
