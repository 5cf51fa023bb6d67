//! The sheets of an xlsx or xlsb workbook.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Style, Xlsb, Xlsx, XlsxError};

use super::archive::Archive;
use super::content::{Content, Epoch, Stored};
use super::format::Format;
use super::sheet::{Allowance, Area, Sheet};
use super::xlsx_markup::{Book, Markup};
use super::{Damage, Wanted};

pub(super) fn read(
    bytes: &[u8],
    archive: &mut Archive,
    wanted: Wanted,
    allowance: &Allowance,
) -> Result<Vec<Sheet>, Damage> {
    archive.check_size(allowance)?;
    let read = || match archive.has("xl/workbook.bin") {
        true => read_binary(bytes, wanted, allowance),
        false => read_xml(bytes, archive, wanted, allowance),
    };
    // calamine indexes by numbers from the file, and does not check each one.
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err("it is damaged".into()))
}

fn read_xml(
    bytes: &[u8],
    archive: &mut Archive,
    wanted: Wanted,
    allowance: &Allowance,
) -> Result<Vec<Sheet>, Damage> {
    let book = Book::read(archive).map_err(|why| format!("it is no sound workbook: {why}"))?;
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let epoch = Epoch::new(workbook.has_1904_epoch());
    let mut formats = None;
    let listed = workbook.sheets_metadata().to_vec();
    each_sheet(&listed, epoch, wanted, |sheet| {
        let mut cells = match workbook.worksheet_cells_reader(&sheet.title) {
            Err(XlsxError::NotAWorksheet(_)) => return Ok(()),
            cells => cells?,
        };
        let formats: &Vec<_> =
            formats.get_or_insert_with(|| cells.styles().iter().map(format_of).collect());
        let Markup {
            merges,
            uncalculated,
            long_numbers,
        } = book.markup(archive, &sheet.title, allowance)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id()? {
            let place = cell.get_position();
            let digits = long_numbers.get(&place).map(String::as_str);
            let content = content(cell.get_value(), digits, formats.get(style), epoch);
            sheet.add(Area::cell(place.0, place.1), content, allowance)?;
        }
        for (row, column) in uncalculated {
            sheet.add(Area::cell(row, column), Content::Uncalculated, allowance)?;
        }
        merges
            .into_iter()
            .try_for_each(|it| sheet.merge(it, allowance))
    })
}

fn read_binary(bytes: &[u8], wanted: Wanted, allowance: &Allowance) -> Result<Vec<Sheet>, Damage> {
    let mut workbook = Xlsb::new(Cursor::new(bytes))?;
    let epoch = Epoch::new(workbook.has_1904_epoch());
    let listed = workbook.sheets_metadata().to_vec();
    each_sheet(&listed, epoch, wanted, |sheet| {
        for merge in workbook.merge_cells_by_sheet_name(&sheet.title)? {
            sheet.merge(Area::between(merge.start, merge.end), allowance)?;
        }
        let mut cells = workbook.worksheet_cells_reader(&sheet.title)?;
        while let Some(cell) = cells.next_cell()? {
            let (row, column) = cell.get_position();
            let content = content(cell.get_value(), None, None, epoch);
            sheet.add(Area::cell(row, column), content, allowance)?;
        }
        Ok(())
    })
}

fn each_sheet(
    listed: &[calamine::Sheet],
    epoch: Epoch,
    wanted: Wanted,
    mut fill: impl FnMut(&mut Sheet) -> Result<(), Damage>,
) -> Result<Vec<Sheet>, Damage> {
    let read = |listed: &calamine::Sheet| {
        let mut sheet = Sheet::new(&listed.name);
        sheet.counts_from_1904 = epoch == Epoch::Year1904;
        let is_visible = listed.visible == SheetVisible::Visible;
        if listed.typ != SheetType::ChartSheet && wanted(&listed.name, is_visible) {
            fill(&mut sheet).map_err(|why| format!("in its sheet `{}`, {why}", listed.name))?;
        }
        Ok(sheet)
    };
    listed.iter().map(read).collect()
}

fn format_of(style: &Style) -> Format {
    style
        .number_format
        .as_ref()
        .map_or_else(Format::default, |it| {
            // calamine says "General" of each built-in format that depends on the locale.
            let code = Some(&*it.format_code).filter(|it| *it != "General");
            Format::with_id(it.format_id.unwrap_or(0), code)
        })
}

fn content(data: &DataRef, digits: Option<&str>, format: Option<&Format>, epoch: Epoch) -> Content {
    let shown = |value, fallback| match format {
        Some(format) => format.show(Stored { value, digits }, epoch),
        None => Format::parse(fallback).show(Stored { value, digits }, epoch),
    };
    match data {
        DataRef::Int(number) => shown(*number as f64, "0"),
        DataRef::Float(number) => shown(*number, "0"),
        DataRef::DateTime(time) if time.is_duration() => shown(time.as_f64(), "[h]"),
        DataRef::DateTime(moment) => shown(moment.as_f64(), "d h"),
        DataRef::DateTimeIso(text) if format.is_some_and(Format::hides_time) => {
            Content::of_iso_day(text)
        }
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            Content::of_text(text)
        }
        DataRef::SharedString(text) => Content::of_text(text),
        DataRef::Bool(truth) => Content::of_bool(*truth),
        DataRef::Error(error) => Content::Error(error.to_string().into()),
        DataRef::Empty => Content::of_text(""),
    }
}
