//! The conditions under which a calculation or comparison has no value.

use crate::logic::{Arg, Form, Part, Phrase, Stage, Var, VarSupply, Vars, is_partial};

/// A part that may have no value, and a phrase that matches where it has none.
pub struct Risk {
    pub part: Part,
    pub example: Phrase,
}

impl Risk {
    /// Whether both sides may be names. The engine does not notice when those meet.
    pub fn orders_variables(&self) -> bool {
        matches!(&self.part.form, Form::Compare(Arg::Var(_), it, Arg::Var(_)) if it.text_test().is_none())
    }
}

/// The risks of a condition, at any depth.
pub fn risks(condition: &Phrase) -> Vec<Risk> {
    let mut found = Vec::new();
    if condition.has(is_risky) {
        collect(
            condition,
            &Phrase::default(),
            &mut VarSupply::of(Stage::Lookup),
            &mut found,
        );
    }
    found
}

fn is_risky(form: &Form) -> bool {
    match form {
        Form::Compare(left, comparison, right) => {
            is_partial(*comparison) || left.calculates() || right.calculates()
        }
        Form::Total(total) => total.kind != acec_drs::TotalKind::Number,
        _ => false,
    }
}

fn collect(phrase: &Phrase, outer: &Phrase, supply: &mut VarSupply, found: &mut Vec<Risk>) {
    for (at, part) in phrase.parts.iter().enumerate() {
        if !Phrase::from(part.clone()).has(is_risky) {
            continue;
        }
        let others = outer.clone().and(without(phrase, at));
        if is_risky(&part.form) {
            let example = others.clone().and(valueless(part, supply));
            found.push(Risk {
                part: part.clone(),
                example,
            });
        }
        match &part.form {
            Form::Every(restriction, scope) => collect(
                &restriction.clone().and(scope.clone()),
                &others,
                supply,
                found,
            ),
            Form::AtLeast(count) | Form::Below(count) => {
                collect(&count.matches(), &others, supply, found)
            }
            _ => part
                .contents()
                .1
                .into_iter()
                .for_each(|it| collect(it, &others, supply, found)),
        }
    }
}

/// The phrase without the part at `at`, and without the parts that need that part's result.
///
/// The remaining parts may guard the removed one, so an example must satisfy them. A remaining
/// comparison need only not be false, or two comparisons with no value would hide each other.
fn without(phrase: &Phrase, at: usize) -> Phrase {
    let atoms = phrase.parts.iter().filter(|it| it.as_atom().is_some());
    let given: Vars = atoms.flat_map(Part::free_vars).collect();
    let result = |part: &Part| -> Option<Var> {
        let sides = part.definable();
        let mut vars = sides.into_iter().filter_map(Arg::as_var);
        vars.find(|it| phrase.locals.contains(it) && !given.contains(*it))
            .cloned()
    };
    let mut rest = phrase.clone();
    let mut missing = Vec::from_iter(result(&rest.parts.remove(at)));
    while let Some(var) = missing.pop() {
        rest.locals.retain(|it| *it != var);
        missing.extend(
            rest.parts
                .extract_if(.., |it| it.mentions(&var))
                .filter_map(|it| result(&it)),
        );
    }
    for part in rest
        .parts
        .iter_mut()
        .filter(|it| matches!(it.form, Form::Compare(..)) && result(it).is_none())
    {
        *part = Form::Default(part.clone().into()).at(part.place());
    }
    rest
}

fn valueless(part: &Part, supply: &mut VarSupply) -> Phrase {
    let unprovable = |phrase: Phrase| Form::Unprovable(phrase).at(part.place());
    match &part.form {
        Form::Compare(left, comparison, right) if !is_partial(*comparison) => {
            let calculations = [left, right].into_iter().filter(|it| !it.is_plain());
            let has_value = |it: &Arg| Form::equal(it.clone(), it.clone()).at(part.place());
            unprovable(Phrase::of(calculations.map(has_value).collect())).into()
        }
        Form::Total(total) => {
            let (result, mut total) = (supply.fresh("total"), total.clone());
            let has_rows = total.over.renamed(supply);
            total.result = result.arg();
            let exists = Phrase {
                locals: vec![result],
                parts: vec![Form::Total(total).at(part.place())],
            };
            has_rows.and(unprovable(exists).into())
        }
        _ => Phrase::from(unprovable(part.clone().into())).with(Form::Default(part.clone().into())),
    }
}
