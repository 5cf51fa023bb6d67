//! A scale: each rate applies to the part of a value that lies in its band.
//!
//! The sentence of a row holds where the value reaches its band and no higher one. It adds up the
//! bands below, which are full, and the part in its own.

use acec_drs::Span;
use dashu::rational::RBig;

use super::amounts::{Amount, Unit};
use super::cells::{Choice, Limit, Operand, Value, after, is_one_of, opens_formula};
use super::coverage::Row;
use super::draft::Draft;
use super::grid::{Grid, Line};
use super::headings::{Heading, plain};
use super::{Flaw, TableReader, flaw};

const BANDS: [&str; 6] = ["band", "bracket", "slice", "tier", "range", "part"];
const LOWER_ENDS: [&str; 4] = ["from", "over", "above", "more than"];
const UPPER_ENDS: [&str; 4] = ["to", "up to", "not over", "but not over"];
const THE_REST: [&str; 7] = [
    "the rest",
    "rest",
    "the remainder",
    "remainder",
    "the balance",
    "balance",
    "above that",
];

struct Band<'b> {
    row: &'b Row,
    cell: Span,
    /// `None` for a band that starts at zero.
    low: Option<Operand>,
    high: Option<Operand>,
    /// Whether the band names the first value in it, as in "£12,571 to £50,270".
    includes_low: bool,
    rate: Operand,
    /// How much of the value one rate pays for, as in "$0.10 per kWh".
    per: Option<Operand>,
}

/// The columns that give the bands.
enum BandColumns {
    One(Heading),
    Ends(Heading, Heading),
}

fn size(end: &Option<Operand>) -> Option<&RBig> {
    end.as_ref()?.amount().map(|it| &it.size)
}

fn operand_of(size: RBig, unit: &Unit, span: Span) -> Operand {
    let unit = unit.clone();
    Operand {
        words: unit.show(&size),
        span,
        value: Value::Amount(Amount { size, unit }),
    }
}

impl<'r> TableReader<'r, '_> {
    pub(super) fn scale(&mut self, grid: &Grid, base: Option<Span>) -> Result<Vec<Draft>, Flaw> {
        let mut inputs = self.headings(grid)?;
        let (columns, rate) = self.take_bands(&mut inputs, grid, base)?;
        let base = self.base(base, &columns)?;
        let Some(rows) = self.rows(grid, &inputs) else {
            return Ok(Vec::new());
        };
        // The rows with the same conditions make one scale.
        let text = self.text();
        let key = |row: &Row| Vec::from_iter(inputs.iter().map(|it| row.cells[it.column].of(text)));
        self.check_coverage(&inputs, &rows, &|a, b| key(&rows[a]) == key(&rows[b]))?;
        let mut scales = Vec::<Vec<Band>>::new();
        for (row, line) in rows.iter().zip(&grid.rows) {
            let known = scales.iter().position(|it| key(it[0].row) == key(row));
            let before = known.and_then(|it| scales[it].last());
            let band = self.band(row, line, &columns, &rate, before)?;
            match known {
                Some(index) => scales[index].push(band),
                None => scales.push(vec![band]),
            }
        }
        let mut drafts = Vec::new();
        for mut bands in scales {
            let conditions = self.conditions(bands[0].row, &inputs)?;
            let zero = self.align(&mut bands)?;
            let mut ends = bands.iter().flat_map(|it| it.low.iter().chain(&it.high));
            if ends.all(|it| it.amount().is_some()) {
                self.order(&mut bands, &zero, &base);
                let each = (0..bands.len()).map(|it| (it, conditions.clone()));
                drafts.extend(each.map(|(it, own)| self.up_to(&bands, it, &base, &zero, own)));
            } else {
                drafts.push(self.all_bands(&bands, &base, &zero).provided(&conditions));
            }
        }
        Ok(drafts)
    }

    /// Takes the columns of the bands and of the rates out of the headings.
    fn take_bands(
        &self,
        headings: &mut Vec<Heading>,
        grid: &Grid,
        base: Option<Span>,
    ) -> Result<(BandColumns, Heading), Flaw> {
        let base = base.map(|it| plain(it.of(self.text()))).unwrap_or_default();
        let mut take = |is_meant: &dyn Fn(&str) -> bool| {
            let position = headings.iter().rposition(|it| is_meant(&it.name))?;
            Some(headings.remove(position))
        };
        let ends_in = |name: &str, words: &[&str]| words.iter().any(|it| name.ends_with(it));
        let rate = take(&|it| ends_in(it, &["rate"])).or_else(|| take(&|_| true));
        let columns = match take(&|it| LOWER_ENDS.contains(&it)) {
            Some(low) => take(&|it| UPPER_ENDS.contains(&it)).map(|it| BandColumns::Ends(low, it)),
            None => (take(&|it| base.split(" of ").any(|part| part.ends_with(it))))
                .or_else(|| take(&|it| ends_in(it, &BANDS)))
                .or_else(|| take(&|_| true))
                .map(BandColumns::One),
        };
        columns.zip(rate).ok_or_else(|| {
            let help = "give it the headings `band` and `rate`, or `from`, `to` and `rate`";
            flaw(grid.header.span, "this scale lacks a column", help)
        })
    }

    /// The value that the bands divide.
    fn base(&self, named: Option<Span>, columns: &BandColumns) -> Result<Operand, Flaw> {
        let (words, span) = match (named, columns) {
            (Some(span), _) => (span.of(self.text()), span),
            (None, BandColumns::One(it)) if !BANDS.contains(&&*it.name) => (&*it.name, it.span),
            (None, _) => {
                let message = "this does not say which value the bands divide";
                let help = "name it, as in `this scale of the person's income`";
                return Err(flaw(self.lead.words, message, help));
            }
        };
        let is_whole = opens_formula(words) || words.starts_with(['(']) || words.contains("'s ");
        Ok(Operand {
            words: if is_whole {
                words.to_owned()
            } else {
                self.look_up(words)
            },
            span,
            value: Value::Formula,
        })
    }

    fn band<'b>(
        &mut self,
        row: &'b Row,
        line: &Line,
        columns: &BandColumns,
        rate: &Heading,
        before: Option<&Band>,
    ) -> Result<Band<'b>, Flaw> {
        let (cell, (low, high)) = match columns {
            BandColumns::One(heading) => {
                let cell = line.cells[heading.column];
                (cell, self.ends(cell, heading, before)?)
            }
            BandColumns::Ends(from, to) => {
                let mut end = |heading: &Heading| {
                    let cell = line.cells[heading.column];
                    let text = cell.of(self.text());
                    if is_one_of(text, &["", "-", "–", "—", "no limit"]) {
                        return Ok(None);
                    }
                    let help = "write a value, as in `$10,000`, or leave it empty";
                    let end = self.literal(text, heading);
                    end.map(Some)
                        .ok_or_else(|| flaw(cell, "this is no end of a band", help))
                };
                let is_included = from.name == "from";
                let low = end(from)?.map(|operand| Limit {
                    operand,
                    is_included,
                });
                (line.cells[from.column], (low, end(to)?))
            }
        };
        let (rate, per) = self.rate(line.cells[rate.column], rate)?;
        Ok(Band {
            row,
            cell,
            includes_low: low.as_ref().is_some_and(|it| it.is_included),
            low: low.map(|it| it.operand),
            high,
            rate,
            per,
        })
    }

    fn ends(
        &mut self,
        cell: Span,
        heading: &Heading,
        before: Option<&Band>,
    ) -> Result<(Option<Limit>, Option<Operand>), Flaw> {
        let text = cell.of(self.text());
        let reached = before.and_then(|it| it.high.clone()).map(|operand| Limit {
            operand,
            is_included: false,
        });
        let width = |words| after(after(text, "the").unwrap_or(text), words);
        if is_one_of(text, &THE_REST) && reached.is_some() {
            return Ok((reached, None));
        } else if let Some(width) = width("first").and_then(|it| self.literal(it, heading)) {
            return Ok((None, Some(width)));
        } else if let Some(width) = width("next").and_then(|it| self.literal(it, heading))
            && let (Some(start), Some(width)) = (
                reached.as_ref().and_then(|it| it.operand.amount()),
                width.amount(),
            )
            && start.unit.dimension() == width.unit.dimension()
        {
            let end = operand_of(&start.size + &width.size, &start.unit, cell);
            return Ok((reached, Some(end)));
        }
        match self.measured(text, heading)? {
            Some(Choice::Within(low, high)) => Ok((low, high.map(|it| it.operand))),
            _ => Err(flaw(
                cell,
                format!("`{text}` is no band"),
                "write one as in `up to $10,000`, `over $10,000 up to $40,000` or `over $40,000`",
            )),
        }
    }

    fn rate(&mut self, cell: Span, heading: &Heading) -> Result<(Operand, Option<Operand>), Flaw> {
        let text = cell.of(self.text());
        if is_one_of(text, &["nil", "zero", "free", "exempt"]) {
            return Ok((operand_of(RBig::ZERO, &Unit::None, cell), None));
        }
        let split = [" per ", " for each ", "/"]
            .iter()
            .find_map(|it| text.split_once(it));
        let (rate, per) = split.unzip();
        let rate = rate.unwrap_or(text).trim();
        let rate = (self.literal(rate, heading))
            .or_else(|| opens_formula(rate).then(|| self.formula(rate)))
            .ok_or_else(|| {
                let help = "write one as in `20%`, `$0.10 per kWh` or `the basic rate`";
                flaw(cell, format!("`{text}` is no rate"), help)
            })?;
        let Some(per) = per.map(str::trim) else {
            return Ok((rate, None));
        };
        let step = self
            .amount(per)
            .or_else(|| self.amount(&format!("1 {per}")));
        // "Per item" names no unit, so the bands count plain numbers.
        let counted = (!per.contains(|it: char| !it.is_alphabetic())).then_some(Amount {
            size: RBig::ONE,
            unit: Unit::None,
        });
        let step = step
            .or(counted)
            .filter(|it| it.size > RBig::ZERO)
            .ok_or_else(|| {
                let help = "write a unit or an amount, as in `per kWh` or `per $1,000`";
                flaw(cell, format!("`{per}` is no step of a scale"), help)
            })?;
        Ok((rate, Some(operand_of(step.size, &step.unit, cell))))
    }

    /// Checks that the bands and rates are of one kind, and gives the zero of the bands.
    fn align(&self, bands: &mut [Band]) -> Result<Operand, Flaw> {
        let is_bare_zero = |it: &Amount| it.unit == Unit::None && it.size.is_zero();
        let ends = bands.iter().flat_map(|it| it.low.iter().chain(&it.high));
        let first = ends
            .filter_map(Operand::amount)
            .find(|it| !is_bare_zero(it));
        let unit = first
            .map(|it| it.unit.clone())
            .filter(|it| *it != Unit::Date);
        let Some(unit) = unit else {
            let help = "write at least one end as a number or an amount, as in `$10,000`";
            return Err(flaw(
                bands[0].cell,
                "the unit of these bands is not clear",
                help,
            ));
        };
        let mut rates = bands.iter().filter_map(|it| it.rate.amount());
        let paid = rates.find(|it| !is_bare_zero(it)).map(|it| it.unit.clone());
        for band in bands.iter_mut() {
            for end in band.low.iter_mut().chain(&mut band.high) {
                match end.amount() {
                    Some(it) if is_bare_zero(it) => *end = operand_of(RBig::ZERO, &unit, end.span),
                    Some(it) if it.unit.dimension() != unit.dimension() => {
                        let help = "write all the bands in the same way";
                        return Err(flaw(end.span, "this end is unlike those before it", help));
                    }
                    _ => {}
                }
            }
            if let Some(paid) = paid
                .as_ref()
                .filter(|_| band.rate.amount().is_some_and(is_bare_zero))
            {
                band.rate = operand_of(RBig::ZERO, paid, band.rate.span);
            }
            self.settle_step(band, &unit, paid.as_ref())?;
        }
        Ok(operand_of(RBig::ZERO, &unit, bands[0].cell))
    }

    /// Settles what a band's rate is multiplied by.
    fn settle_step(&self, band: &mut Band, unit: &Unit, paid: Option<&Unit>) -> Result<(), Flaw> {
        let unclear = |message: &str, help: &str| Err(flaw(band.rate.span, message, help));
        let rate = band.rate.amount();
        match (band.per.as_ref().and_then(Operand::amount), rate) {
            (_, Some(rate)) if paid.is_some_and(|it| it.dimension() != rate.unit.dimension()) => {
                return unclear(
                    "this rate is unlike those before it",
                    "write them in the same way",
                );
            }
            (Some(step), _) if step.unit.dimension() != unit.dimension() => {
                return unclear(
                    "this rate is not for what the bands measure",
                    "use their unit",
                );
            }
            (Some(step), _) if step.unit == Unit::None && step.size.is_one() => band.per = None,
            (None, Some(rate))
                if rate.unit == Unit::None && unit.is_money() && rate.size > RBig::ONE =>
            {
                return unclear(
                    "this rate may be a percentage or a factor",
                    "write it with `%`",
                );
            }
            (None, Some(rate))
                if matches!((&rate.unit, unit), (Unit::Named(_), Unit::Named(_))) =>
            {
                if unit.is_money() && !rate.size.is_zero() {
                    return unclear(
                        "a scale needs a rate, and this is an amount",
                        "write a percentage; for one amount in each band, write `this table`",
                    );
                }
                band.per = Some(operand_of(unit.one(), unit, band.rate.span));
            }
            _ => {}
        }
        Ok(())
    }

    /// Puts the bands in order, and tells of those that overlap or leave a gap.
    fn order(&mut self, bands: &mut [Band], zero: &Operand, base: &Operand) {
        let unit = &zero.amount().expect("zero is an amount").unit;
        bands.sort_by_key(|it| size(&it.low).cloned());
        let input = |from: &RBig, to: Option<&RBig>| {
            let step = to.map_or(unit.one(), |to| {
                ((to - from) / RBig::from(2)).min(unit.one())
            });
            format!("where {} is {}", base.words, unit.show(&(from + step)))
        };
        for index in 0..bands.len() {
            let (earlier, [band, ..]) = bands.split_at_mut(index) else {
                continue;
            };
            let reached = match earlier.last() {
                Some(before) => before.high.clone(),
                None => Some(zero.clone()),
            };
            let low = size(&band.low).cloned().unwrap_or_default();
            let follows = |end: &RBig| {
                let step = (&low - end) / unit.one();
                step.is_zero()
                    || band.includes_low && (step.is_one() || (step * RBig::from(100)).is_one())
            };
            let problem = match (size(&reached), earlier.last()) {
                (Some(end), _) if follows(end) => {
                    band.low = reached.filter(|_| index > 0);
                    continue;
                }
                (Some(end), Some(_)) if *end < low => self.gap(band.cell, &input(end, Some(&low))),
                (end, Some(before)) => {
                    let to = end.into_iter().chain(size(&band.high)).min();
                    self.overlap(before.row, band.row, &input(&low, to))
                }
                (_, None) => continue,
            };
            self.problems.push(problem);
        }
    }

    /// The sentence for a value that reaches the band at `index`, and no higher one.
    fn up_to(
        &mut self,
        bands: &[Band],
        index: usize,
        base: &Operand,
        zero: &Operand,
        mut conditions: Vec<Draft>,
    ) -> Draft {
        let (own, next) = (&bands[index], bands.get(index + 1));
        let mut draft = self.opening(own.row.span, self.lead.given);
        for full in &bands[..index] {
            let mut top = Draft::new(full.cell);
            top.operand(full.high.as_ref().unwrap_or(base));
            draft.append(&full.term(&top)).say("plus", own.cell);
        }
        let mut top = Draft::new(own.cell);
        top.operand(base);
        let ceiling = next.and_then(|it| it.low.as_ref());
        if let Some(high) = own
            .high
            .as_ref()
            .filter(|it| ceiling.is_none_or(|next| !it.is_same_as(next)))
        {
            top = extreme("lesser", &top, high);
        }
        if index == 0 {
            top = extreme("greater", &top, own.low.as_ref().unwrap_or(zero));
        }
        draft.append(&own.term(&top));
        let limit = |operand: &Operand, is_included| Limit {
            operand: operand.clone(),
            is_included,
        };
        let floor = own
            .low
            .as_ref()
            .filter(|_| index > 0)
            .map(|it| limit(it, false));
        if floor.is_some() || ceiling.is_some() {
            let mut reaches = Draft::new(own.cell);
            let head = base.words.split(" of ").next().unwrap_or_default();
            let verb = if self.is_plural(head) { "are" } else { "is" };
            reaches.quote(&base.words, base.span).say(verb, base.span);
            reaches.limits(floor.as_ref(), ceiling.map(|it| limit(it, true)).as_ref());
            conditions.push(reaches);
        }
        draft.provided(&conditions)
    }

    /// One sentence for a whole scale. It serves where the order of the ends is not known.
    fn all_bands(&mut self, bands: &[Band], base: &Operand, zero: &Operand) -> Draft {
        let span = Span {
            end: bands[bands.len() - 1].row.span.end,
            ..bands[0].row.span
        };
        let mut draft = self.opening(span, self.lead.given);
        for (index, band) in bands.iter().enumerate() {
            let mut top = Draft::new(band.cell);
            top.operand(base);
            if let Some(high) = &band.high {
                top = extreme("lesser", &top, high);
            }
            top = extreme("greater", &top, band.low.as_ref().unwrap_or(zero));
            draft.say(if index > 0 { "plus" } else { "" }, band.cell);
            draft.append(&band.term(&top));
        }
        draft
    }
}

fn extreme(word: &str, value: &Draft, limit: &Operand) -> Draft {
    let (mut draft, span) = (Draft::new(limit.span), limit.span);
    draft.say(&format!("(the {word} of"), span).append(value);
    draft.say("and", span).operand(limit).say(")", span);
    draft
}

impl Band<'_> {
    /// The rate, times the part from the start of the band up to `top`.
    fn term(&self, top: &Draft) -> Draft {
        let (mut draft, cell) = (Draft::new(self.cell), self.cell);
        draft.say("(", cell).operand(&self.rate).say("times", cell);
        if self.per.is_some() {
            draft.say("(", cell);
        }
        match &self.low {
            Some(low) => draft
                .say("(", cell)
                .append(top)
                .say("minus", cell)
                .operand(low)
                .say(")", cell),
            None => draft.append(top),
        };
        if let Some(per) = &self.per {
            draft.say("divided by", cell).operand(per).say(")", cell);
        }
        draft.say(")", cell);
        draft
    }
}
