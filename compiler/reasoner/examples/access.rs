//! A service's access decisions: load a policy once, then decide requests on many threads.

use acec_reasoner::data::Table;
use acec_reasoner::{Change, Document, Error, KnowledgeBase, Verdict};

const POLICY: &str = "
    If a user joins a team that owns a folder then the user can read the folder.
    If the clearance of a user is at least 3 and there is a folder then the user can read the folder.
    Payroll is a folder. Finance is a team. Finance owns Payroll.";
const STAFF: &str = "name,team\nAnn,Finance\nBob,Sales\n";

fn main() -> Result<(), Error> {
    let staff = Table::decode(
        "staff.csv",
        STAFF.into(),
        "{{name}} is a user. {{name}} joins {{team}}.",
    )?;
    let mut kb = KnowledgeBase::default();
    kb.change(
        Change::new()
            .add_document(Document::ace("policy.ace", POLICY))
            .add_table(staff),
    )?;

    let may_read = kb.prepare("Can {{user}} read {{folder}}?")?;
    let verdicts = std::thread::scope(|scope| {
        let may_read = &may_read;
        let requests =
            ["Ann", "Bob"].map(|user| scope.spawn(move || may_read.verdict(&[user, "Payroll"])));
        requests.map(|request| request.join().expect("a request does not panic"))
    });
    let [ann, bob] = verdicts;
    assert_eq!((ann?, bob?), (Verdict::Yes, Verdict::NotProvable));

    // A clearance comes with the request, and is forgotten after it.
    let with_clearance = kb.prepare_given(
        "Can {{user}} read {{folder}}?",
        "The clearance of {{user}} is {{level}}.",
    )?;
    let answer = with_clearance.answer_with_reasons(&["Bob", "Payroll", "4"])?;
    println!("{answer}\n\n{}", answer.reasons()[0]);
    Ok(())
}
