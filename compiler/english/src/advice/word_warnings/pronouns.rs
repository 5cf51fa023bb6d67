//! No pronoun may choose in silence between two antecedents by a word of open gender.

use acec_drs::{Diagnostic, Location};
use acec_stdlib::messages;
use rustc_hash::FxHashMap;

use crate::advice::entries::declarations;
use crate::lexicon::{Entry, Gender};
use crate::reading::Interpretation;
use crate::translate::{Antecedent, Narrowing};
use crate::words::is_name;

pub(super) fn doubtful_pronouns(text: &Interpretation) -> Vec<Diagnostic> {
    let translation = &text.translation;
    let mut diagnostics = Vec::new();
    let narrowings = translation.narrowings.iter();
    let narrowings: FxHashMap<_, _> = narrowings.map(|it| (it.place, it)).collect();
    for resolution in &translation.resolutions {
        let (Some(taken), Some(rival), Some(Narrowing { entry, gender, .. })) = (
            &resolution.antecedent,
            &resolution.rival,
            narrowings.get(&resolution.anaphor),
        ) else {
            continue;
        };
        let pronoun = text.locate(resolution.anaphor);
        let [near, far] = [taken, rival].map(|it: &Antecedent| text.locate(it.place));
        let doubt = DoubtfulPronoun {
            pronoun,
            near,
            far,
            entry,
            gender: *gender,
        };
        if is_name(entry) && text.words.lexicon().by_form(&entry.form).is_empty() {
            diagnostics.push(doubt.of_name());
        } else if text.words.is_open_noun(entry) && taken.gender == Gender::Open {
            diagnostics.push(doubt.of_noun());
        }
    }
    diagnostics
}

/// A pronoun that has taken a word of open gender, although an older one fits.
struct DoubtfulPronoun<'a> {
    pronoun: Location,
    /// The antecedent that the pronoun has taken.
    near: Location,
    /// The older word that fits too.
    far: Location,
    entry: &'a Entry,
    /// The gender that the pronoun asks for.
    gender: Gender,
}

impl DoubtfulPronoun<'_> {
    fn of_name(self) -> Diagnostic {
        let (pronoun, near, far) = (self.pronoun.text(), self.near.text(), self.far.text());
        let message = format!(
            "`{pronoun}` is taken to mean `{near}`, whose gender is not known, and not `{far}`"
        );
        let help = format!(
            "if that is right, declare {}; if not, write out who or what is meant",
            declarations([&self.entry.clone().with_gender(self.gender)])
        );
        self.diagnostic(Diagnostic::new(messages::NAME_GENDER, message).help(help))
    }

    fn of_noun(self) -> Diagnostic {
        let (pronoun, near, far) = (self.pronoun.text(), self.near.text(), self.far.text());
        let message = format!(
            "`{pronoun}` can mean `{near}` or `{far}`, since `{near}` may be a person or a thing"
        );
        let mut diagnostic = Diagnostic::new(messages::GUESS_AMBIGUOUS, message);
        let [person, thing] = [("h", Gender::Human), ("n", Gender::Neuter)];
        let options = if self.gender == Gender::Neuter {
            [thing, person]
        } else {
            [person, thing]
        };
        let mut helps = Vec::new();
        for (meant, (prefix, gender)) in [near, far].into_iter().zip(options) {
            let entry = self.entry.clone().with_gender(gender);
            helps.push(format!(
                "for `{meant}`, write `{prefix}:{near}` or declare {}",
                declarations([&entry])
            ));
            diagnostic = diagnostic.repair(self.near.span, format!("{prefix}:{near}"));
        }
        self.diagnostic(diagnostic.help(helps.join("\n")))
    }

    fn diagnostic(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic
            .at(self.pronoun.clone())
            .label(self.near.clone(), "the nearest candidate")
            .label(self.far.clone(), "this fits too")
    }
}
