//! Units as text, for tests and debugging. Nothing reads it back.

use std::fmt;

use super::{Conclusion, Implication, Unit};
use crate::logic::{Arg, Atom, Printer};

/// A line for each fact, implication and question, after the number of its sentence. Then the
/// clauses of a Datalog block.
impl fmt::Display for Unit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for fact in &self.facts {
            let values = fact.values.iter().cloned().map(Arg::Value).collect();
            let atom = Atom::new(fact.predicate.clone(), values);
            writeln!(out, "{}: {}", fact.sentence, Printer::default().atom(&atom))?;
        }
        for implication in &self.implications {
            writeln!(out, "{}: {implication}", implication.site.place.sentence)?;
        }
        for question in &self.questions {
            let mut printer = Printer::default();
            let asked = printer.list(&question.asked, |printer, it| printer.arg(&it.answer));
            let phrase = printer.braced(&question.phrase);
            writeln!(out, "{}: ask [{asked}] {phrase}", question.place.sentence)?;
        }
        write!(out, "{}", self.foreign)
    }
}

impl fmt::Display for Implication {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut printer = Printer::default();
        let conditions = printer.braced(&self.conditions);
        let manner = if self.is_default { "by default " } else { "" };
        let conclusions = printer.list(&self.conclusions, conclusion);
        write!(out, "if {conditions} then {manner}{conclusions}")
    }
}

fn conclusion(printer: &mut Printer, conclusion: &Conclusion) -> String {
    match conclusion {
        Conclusion::Atom(atom) => printer.atom(atom),
        Conclusion::Denial(modals, denied) => printer.denial(modals, denied),
        Conclusion::Check(part) => format!("check {}", printer.part(part)),
        Conclusion::Witness(witness) => {
            let made = printer.list(&witness.made, |printer, (var, _)| printer.var(var));
            let atom = printer.atom(&witness.atom);
            match &witness.unless {
                Some(test) => format!("make {made} in {atom} unless {}", printer.braced(test)),
                None => format!("make {made} in {atom}"),
            }
        }
    }
}
