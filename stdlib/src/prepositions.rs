//! Which prepositions answer "where", "when" and "how".

/// What a modifier tells of a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Place,
    Time,
    Manner,
}

const PLACE: &str = "aboard above across against along alongside amid among amongst around at \
    behind below beneath beside between beyond down from in inside into near off on onto out \
    outside over past through throughout to toward towards under underneath up upon within";
const TIME: &str = "after at before between during in on since throughout till until within";
const MANNER: &str = "as by like through via with without";

/// Whether a preposition can be of this kind. Some are of several: "in" is both place and time.
pub fn is_of_kind(preposition: &str, kind: Kind) -> bool {
    let words = match kind {
        Kind::Place => PLACE,
        Kind::Time => TIME,
        Kind::Manner => MANNER,
    };
    words.split(' ').any(|word| word == preposition)
}
