//! The places in a template that a row fills.

use acec_drs::{Cell, CellKind, Column, ColumnSort, Condition, Drs, Term};

/// A template's cells, and the columns that they draw on.
#[derive(Clone, Debug)]
pub(crate) struct Slots {
    pub slots: Vec<Slot>,
    pub columns: Vec<String>,
    /// What the template declares of each column.
    pub declared: Vec<Column>,
}

#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub cell: Cell,
    pub pieces: Vec<Piece>,
    /// Whether it holds an id, and so is a name or string just as it is written.
    pub is_exact: bool,
    /// Its columns that are declared to hold numbers.
    pub numbers: Vec<usize>,
}

/// A part of a word such as `Order-{{id}}`.
#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Fixed(String),
    Column(usize),
}

impl Slots {
    pub fn new(cells: Vec<Cell>) -> Self {
        let mut declared = Vec::new();
        let slot = |cell: Cell| {
            let mut slot = Slot {
                pieces: pieces(&cell.pattern, &mut declared),
                is_exact: is_exact(&cell),
                numbers: Vec::new(),
                cell,
            };
            let is_number = |it: &usize| declared[*it].sort == Some(ColumnSort::Number);
            slot.numbers = slot.columns().filter(is_number).collect();
            slot
        };
        let slots = cells.into_iter().map(slot).collect();
        let columns = declared.iter().map(|it| it.name.clone()).collect();
        Self {
            slots,
            columns,
            declared,
        }
    }

    pub fn position(&self, cell: &Cell) -> usize {
        let position = self.slots.iter().position(|slot| slot.cell == *cell);
        position.expect("the cell is the template's")
    }
}

impl Slot {
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Column(column) => Some(*column),
            Piece::Fixed(_) => None,
        })
    }

    /// The column whose spelling decides the value, if the slot is no string, id or longer word.
    pub fn typed_column(&self) -> Option<usize> {
        match self.pieces[..] {
            [Piece::Column(column)]
                if !self.is_exact
                    && !matches!(
                        self.cell.kind,
                        CellKind::String | CellKind::Quoted | CellKind::YesOrNo
                    ) =>
            {
                Some(column)
            }
            _ => None,
        }
    }
}

pub(crate) fn is_exact(cell: &Cell) -> bool {
    Column::written_in(&cell.pattern).any(|it| Column::parse(it).is_exact())
}

fn pieces(mut pattern: &str, columns: &mut Vec<Column>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while let Some((before, rest)) = pattern.split_once("{{")
        && let Some((name, after)) = rest.split_once("}}")
    {
        let named = Column::parse(name);
        let known = columns.iter().position(|column| *column == named);
        let column = known.unwrap_or_else(|| {
            columns.push(named);
            columns.len() - 1
        });
        pieces.extend([Piece::Fixed(before.to_owned()), Piece::Column(column)]);
        pattern = after;
    }
    pieces.push(Piece::Fixed(pattern.to_owned()));
    pieces.retain(|piece| !matches!(piece, Piece::Fixed(text) if text.is_empty()));
    pieces
}

/// The distinct cells of a DRS, in the order in which its text first names them.
pub(crate) fn cells_in(drs: &Drs, text: &str) -> Vec<Cell> {
    let mut cells = Vec::new();
    drs.visit(&mut |condition| {
        let Condition::Atom(atom, _) = condition else {
            return;
        };
        for term in atom.terms() {
            term.visit(&mut |term| match term {
                Term::Cell(cell) if !cells.contains(cell) => cells.push(cell.clone()),
                _ => {}
            });
        }
    });
    cells.sort_by_key(|cell| text.find(&*cell.pattern));
    cells
}
