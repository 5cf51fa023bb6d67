//! Which inputs the rows of a table meet: those that two rows claim, and those that none does.
//!
//! The values that a column names cut it into *pieces*, within which no cell can tell one value from
//! another. So a cell is a set of pieces, and one value of a piece stands for all of it.

use std::ops::Range;

use acec_drs::{Diagnostic, Span};
use acec_stdlib::messages;
use acec_stdlib::units::CLOCK;
use dashu::rational::RBig;

use super::amounts::Unit;
use super::cells::{Choice, Limit, Operand, Test, Value};
use super::headings::Heading;
use super::{Flaw, TableReader, flaw};

/// How many overlaps, and how many gaps, one table is told of.
const MAX_TOLD: usize = 5;
/// How many cells the search for gaps may look at.
const GAP_BUDGET: usize = 20_000_000;

/// A row with its conditions, one for each of the headings that have conditions.
pub(super) struct Row {
    pub span: Span,
    pub cells: Vec<Span>,
    pub tests: Vec<Test>,
}

/// With `n` amounts, piece `2i + 1` is amount `i` and piece `2i` is what lies just below it. After
/// piece `2n` come the names, and last all other names.
struct Axis<'a> {
    heading: &'a Heading,
    amounts: Vec<RBig>,
    names: Vec<String>,
    unit: Unit,
    /// The least difference between two values, if there is one.
    step: Option<RBig>,
    has_range: bool,
    /// The pieces of each row. `None` if only the running rules can tell.
    rows: Vec<Option<Vec<Range<usize>>>>,
}

fn yes_or_no(holds: bool) -> &'static str {
    if holds { "yes" } else { "no" }
}

impl<'a> Axis<'a> {
    fn of(heading: &'a Heading, tests: &[&Test]) -> Result<Self, Flaw> {
        let (mut amounts, mut names, mut first) = (Vec::new(), Vec::new(), None::<(&Operand, _)>);
        for operand in tests.iter().flat_map(|it| it.operands()) {
            match &operand.value {
                Value::Amount(amount) => {
                    let (other, unit) = first.get_or_insert((operand, amount.unit.clone()));
                    if unit.dimension() != amount.unit.dimension() {
                        let (own, other) = (&operand.words, &other.words);
                        let message = format!("`{own}` cannot be compared with `{other}`");
                        let help = "write all the values of a column in the same way";
                        return Err(flaw(operand.span, message, help));
                    }
                    amounts.push(amount.size.clone());
                }
                Value::Name(name) => names.push(name.clone()),
                Value::Formula => {}
            }
        }
        if tests.iter().any(|it| matches!(it, Test::Holds(_))) {
            names.extend([true, false].map(|it| yes_or_no(it).to_owned()));
        }
        amounts.sort();
        amounts.dedup();
        names.sort();
        names.dedup();
        let unit = first.map_or(Unit::None, |it| it.1);
        let step = match &unit {
            Unit::Date => Some(RBig::ONE),
            Unit::Named(name) if &**name == CLOCK => Some(60.into()),
            unit if unit.is_money() => Some(RBig::ONE / RBig::from(100)),
            // A row for just one plain number shows that the column has no fractions.
            Unit::None if tests.iter().any(|it| it.names_one_value()) => Some(RBig::ONE),
            unit => heading.counts().then(|| unit.one()),
        };
        let mut axis = Self {
            heading,
            step: step.filter(|step| amounts.iter().all(|it| (it / step).is_int())),
            amounts,
            names,
            unit,
            has_range: tests.iter().any(|it| it.has_range()),
            rows: Vec::new(),
        };
        axis.rows = tests.iter().map(|it| axis.pieces(it)).collect();
        Ok(axis)
    }

    fn first_name(&self) -> usize {
        2 * self.amounts.len() + 1
    }

    fn end(&self) -> usize {
        self.first_name() + self.names.len() + 1
    }

    fn piece_of_name(&self, name: &str) -> Option<usize> {
        let index = self.names.binary_search_by(|it| it.as_str().cmp(name));
        Some(self.first_name() + index.ok()?)
    }

    fn piece(&self, operand: &Operand) -> Option<usize> {
        match &operand.value {
            Value::Amount(amount) => Some(2 * self.amounts.binary_search(&amount.size).ok()? + 1),
            Value::Name(name) => self.piece_of_name(name),
            Value::Formula => None,
        }
    }

    fn pieces(&self, test: &Test) -> Option<Vec<Range<usize>>> {
        let alone = |piece: usize| piece..piece + 1;
        let edge = |limit: &Limit, is_upper: bool| {
            Some(self.piece(&limit.operand)? + usize::from(limit.is_included == is_upper))
        };
        let choice = |choice: &Choice| match choice {
            Choice::Is(operand) => self.piece(operand).map(alone),
            Choice::Within(low, high) => Some(
                low.as_ref().map_or(Some(0), |it| edge(it, false))?
                    ..(high.as_ref()).map_or(Some(self.first_name()), |it| edge(it, true))?,
            ),
        };
        match test {
            Test::Any | Test::Other => Some(Vec::from_iter(Some(0..self.end()))),
            Test::Holds(holds) => Some(vec![alone(self.piece_of_name(yes_or_no(*holds))?)]),
            Test::OneOf(choices) => choices.iter().map(choice).collect(),
            Test::NoneOf(excluded) => {
                let holes = excluded.iter().map(|it| self.piece(it));
                let mut holes = holes.collect::<Option<Vec<_>>>()?;
                holes.sort_unstable();
                let starts = [0].into_iter().chain(holes.iter().map(|it| it + 1));
                let ends = holes.iter().copied().chain([self.end()]);
                Some(starts.zip(ends).map(|(start, end)| start..end).collect())
            }
        }
    }

    /// A value of a piece, unless it has none.
    fn example(&self, piece: usize) -> Option<String> {
        if let Some(index) = piece.checked_sub(self.first_name()) {
            let name = self.names.get(index).map(String::as_str);
            return Some(name.unwrap_or("anything else").to_owned());
        }
        let above = self.amounts.get(piece / 2);
        let below = (piece / 2).checked_sub(1).map(|it| &self.amounts[it]);
        let mut step = (self.step.clone().into_iter().chain([self.unit.one()])).max()?;
        let size = match (below, above) {
            (_, Some(exact)) if piece % 2 == 1 => exact.clone(),
            (None, Some(above)) => above - step,
            (Some(below), None) => below + step,
            (None, None) => return None,
            (Some(below), Some(above)) => loop {
                if below + &step < *above {
                    break below + step;
                }
                if self.step.as_ref() == Some(&step) {
                    return None;
                }
                step /= RBig::from(10);
            },
        };
        Some(self.unit.show(&size))
    }

    fn said(&self, example: &str) -> String {
        let (name, verb) = (&self.heading.name, self.heading.verb());
        match example {
            "yes" | "no" => format!("`{name}` is {example}"),
            _ => format!("the {} {verb} {example}", name.trim_start_matches("the ")),
        }
    }

    /// The pieces that two rows share, if that can be told.
    fn shared(&self, a: usize, b: usize) -> impl Iterator<Item = usize> {
        let [a, b] = [a, b].map(|it| self.rows[it].as_deref().unwrap_or_default());
        let pairs = a.iter().flat_map(move |a| b.iter().map(move |b| (a, b)));
        pairs.flat_map(|(a, b)| a.start.max(b.start)..a.end.min(b.end))
    }

    fn holds(&self, row: usize, piece: usize) -> bool {
        self.rows[row]
            .iter()
            .flatten()
            .any(|it| it.contains(&piece))
    }

    /// The pieces in which a gap is looked for: from the lowest to the highest that a row names.
    fn domain(&self) -> Vec<usize> {
        if !self.has_range {
            let amounts = (1..self.first_name()).step_by(2);
            return amounts.chain(self.first_name()..self.end()).collect();
        }
        let named = self.rows.iter().flatten().flatten();
        let named = named.filter(|it| it.end <= self.first_name());
        let (start, end) = (named.clone().map(|it| it.start), named.map(|it| it.end));
        Vec::from_iter(start.min().unwrap_or(0)..end.max().unwrap_or(0))
    }
}

fn listed(parts: &[String]) -> String {
    match parts {
        [] => "for any input".to_owned(),
        _ => format!("where {}", parts.join(" and ")),
    }
}

/// The search for inputs that no row meets.
struct Gaps<'g> {
    /// Those with ranges come last, each with its domain.
    axes: Vec<(&'g Axis<'g>, Vec<usize>)>,
    budget: usize,
    chosen: Vec<String>,
    /// Each input, with a row beside the gap and the heading of the range.
    found: Vec<(String, usize, &'g Heading)>,
}

impl Gaps<'_> {
    fn search(&mut self, depth: usize, rows: &[usize]) {
        let Some((axis, domain)) = self.axes.get(depth).cloned() else {
            return;
        };
        let (mut previous, mut beside) = (None, rows[0]);
        for piece in domain {
            self.budget = self.budget.saturating_sub(rows.len());
            if self.budget == 0 || self.found.len() == MAX_TOLD {
                return;
            }
            let met = Vec::from_iter(rows.iter().copied().filter(|it| axis.holds(*it, piece)));
            let is_new = previous.as_ref() != Some(&met);
            let Some(example) = is_new.then(|| axis.example(piece)).flatten() else {
                continue;
            };
            self.chosen.push(axis.said(&example));
            match met.first() {
                Some(&first) => {
                    beside = first;
                    self.search(depth + 1, &met);
                }
                None if axis.has_range => {
                    self.found
                        .push((listed(&self.chosen), beside, axis.heading))
                }
                None => {}
            }
            self.chosen.pop();
            previous = Some(met);
        }
    }
}

impl TableReader<'_, '_> {
    /// Tells of rows that overlap, unless they `agree`, and of gaps in ranges.
    pub(super) fn check_coverage(
        &mut self,
        headings: &[Heading],
        rows: &[Row],
        agree: &dyn Fn(usize, usize) -> bool,
    ) -> Result<(), Flaw> {
        let axes = headings.iter().enumerate().map(|(column, heading)| {
            Axis::of(
                heading,
                &Vec::from_iter(rows.iter().map(|it| &it.tests[column])),
            )
        });
        let axes = axes.collect::<Result<Vec<_>, _>>()?;
        let overlaps = (0..rows.len()).filter_map(|later| {
            (0..later).find_map(|earlier| {
                let input = self.shared_input(&axes, rows, earlier, later)?;
                (!agree(earlier, later)).then(|| self.overlap(&rows[earlier], &rows[later], &input))
            })
        });
        let mut problems = Vec::from_iter(overlaps.take(MAX_TOLD));
        if problems.is_empty() && axes.iter().all(|it| it.rows.iter().all(Option::is_some)) {
            let mut gaps = Gaps {
                axes: axes.iter().map(|it| (it, it.domain())).collect(),
                budget: GAP_BUDGET,
                chosen: Vec::new(),
                found: Vec::new(),
            };
            gaps.axes.sort_by_key(|it| it.0.has_range);
            if axes.iter().any(|it| it.has_range) {
                gaps.search(0, &Vec::from_iter(0..rows.len()));
            }
            problems.extend(
                gaps.found
                    .into_iter()
                    .map(|(input, row, heading)| self.gap(rows[row].cells[heading.column], &input)),
            );
        }
        self.problems.extend(problems);
        Ok(())
    }

    /// An input that meets two rows, in words.
    fn shared_input(&self, axes: &[Axis], rows: &[Row], a: usize, b: usize) -> Option<String> {
        let is_known = |axis: &Axis| axis.rows[a].is_some() && axis.rows[b].is_some();
        if (axes.iter()).any(|it| is_known(it) && it.shared(a, b).next().is_none()) {
            return None;
        }
        let mut parts = Vec::new();
        for (column, axis) in axes.iter().enumerate() {
            let written = |row: usize| match rows[row].tests[column] {
                Test::Any => None,
                _ => Some(rows[row].cells[axis.heading.column].of(self.text())),
            };
            let example = match (written(a), written(b)) {
                (None, None) => continue,
                _ if is_known(axis) => {
                    // A value that a cell names is the most telling.
                    let named = axis
                        .shared(a, b)
                        .find(|it| it % 2 == 1 || *it >= axis.first_name());
                    let mut pieces = named.into_iter().chain(axis.shared(a, b));
                    pieces.find_map(|it| axis.example(it))?
                }
                (Some(a), Some(b)) if a != b => return None,
                (Some(cell), _) | (_, Some(cell)) => cell.to_owned(),
            };
            parts.push(axis.said(&example));
        }
        Some(listed(&parts))
    }

    pub(super) fn overlap(&self, earlier: &Row, later: &Row, input: &str) -> Diagnostic {
        let message = format!("two rows give different results {input}");
        Diagnostic::new(messages::ROWS_OVERLAP, message)
            .at(self.locate(later.span))
            .label(self.locate(earlier.span), "this row applies too")
            .help("narrow one of them: the order of the rows does not decide")
    }

    pub(super) fn gap(&self, cell: Span, input: &str) -> Diagnostic {
        Diagnostic::new(messages::TABLE_GAP, format!("no row applies {input}"))
            .at(self.locate(cell))
            .help("widen a range, as in `over 2 kg up to 5 kg`, or add a row")
    }
}
