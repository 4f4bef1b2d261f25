//! Rows of cells, from a workbook or from separated text.

use std::io::Cursor;

use calamine::{Data, DataType, Reader, Sheets};

use super::archive::{Archive, is_zip};
use super::{Column, Error, Result, decode};
use crate::pattern;

const SEPARATORS: [u8; 4] = *b"\t;,|";
/// Rows that are looked at to find the separator.
const SAMPLE_ROWS: usize = 60;
/// A stray cell further right would make every row as wide.
const MAX_COLUMNS: usize = 2048;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// The sheet's name; empty for text.
    pub name: String,
    /// For text.
    pub separator: Option<u8>,
    /// Without the empty ones.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// As a spreadsheet numbers it.
    pub number: usize,
    /// Without the empty ones at the end.
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

impl Table {
    fn push(&mut self, number: usize, mut cells: Vec<String>) {
        while cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
        if !cells.is_empty() {
            self.rows.push(Row { number, cells });
        }
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }
}

/// The tables in a workbook or a text file.
pub fn read(bytes: &[u8]) -> Result<Vec<Table>> {
    if is_workbook(bytes)? { from_workbook(bytes) } else { Ok(vec![from_text(&text(bytes)?, false)?]) }
}

pub(super) fn text(bytes: &[u8]) -> Result<String> {
    let text = decode(bytes);
    if text.contains('\0') || text.starts_with("%PDF") {
        return Err(Error::Unreadable("this is no spreadsheet, text or export that Rehearse reads".to_owned()));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(super) fn is_workbook(bytes: &[u8]) -> Result<bool> {
    let is_part = |name: &String| name.starts_with("xl/") || name == "content.xml";
    Ok(bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0])
        || (is_zip(bytes) && Archive::open(bytes)?.names().iter().any(is_part)))
}

pub(super) fn from_workbook(bytes: &[u8]) -> Result<Vec<Table>> {
    let repacked = is_zip(bytes).then(|| Archive::open(bytes)?.repacked()).transpose()?;
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(repacked.as_deref().unwrap_or(bytes)))?;
    let mut tables = Vec::new();
    for name in workbook.sheet_names() {
        let mut cells = cells(&mut workbook, &name)?;
        cells.retain(|((_, column), text)| *column < MAX_COLUMNS && !text.is_empty());
        cells.sort_by_key(|(position, _)| *position);
        let mut table = Table { name, ..Table::default() };
        for row in cells.chunk_by_mut(|a, b| a.0.0 == b.0.0) {
            let ((index, last), _) = row[row.len() - 1];
            let mut texts = vec![String::new(); last + 1];
            row.iter_mut().for_each(|((_, column), text)| texts[*column] = std::mem::take(text));
            table.push(index + 1, texts);
        }
        tables.push(table);
    }
    Ok(tables)
}

type Cell = ((usize, usize), String);

fn cells(workbook: &mut Sheets<Cursor<&[u8]>>, name: &str) -> Result<Vec<Cell>, calamine::Error> {
    let mut cells = Vec::new();
    if let Sheets::Xlsx(workbook) = workbook {
        // Cell by cell: a range would be as large as the rectangle up to the furthest stray cell.
        let mut reader = workbook.worksheet_cells_reader(name)?;
        while let Some(cell) = reader.next_cell()? {
            let (row, column) = cell.get_position();
            cells.push(((row as usize, column as usize), cell_text(&cell.get_value().clone().into())));
        }
    } else {
        let range = workbook.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        cells.extend(
            range
                .used_cells()
                .map(|(row, column, value)| ((top as usize + row, left as usize + column), cell_text(value))),
        );
    }
    Ok(cells)
}

fn cell_text(value: &Data) -> String {
    match value {
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
            if moment.as_f64() < 1.0 { format!("{hour}:{minute:02}") } else { format!("{year}-{month:02}-{day:02}") }
        }
        // Spreadsheets show 15 digits, which hides the noise of a computed 0.1 + 0.2.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        _ => value.as_string().unwrap_or_else(|| value.to_string()).replace("\r\n", "\n"),
    }
}

/// `may_be_cards` allows for Quizlet's export, which has no quoting.
pub(super) fn from_text(text: &str, may_be_cards: bool) -> Result<Table> {
    if let Some(stated) = pattern!(r#"^"?sep=([\t -~])"?.*\n"#).captures(text) {
        return separated(&text[stated[0].len()..], stated[1].as_bytes()[0], true);
    }
    let separator = find_separator(text);
    let cards = (may_be_cards && text.contains('\t')).then(|| cards(text)).flatten();
    match cards {
        Some(cards) => Ok(cards),
        // Text with tabs is often unquoted, and a quotation mark in it is just that.
        None if separator == b'\t' => separated(text, separator, true).or_else(|_| separated(text, separator, false)),
        None => separated(text, separator, true),
    }
}

fn reader(text: &str, separator: u8, quoting: bool) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .quoting(quoting)
        .from_reader(text.as_bytes())
}

/// The separator that gives most rows the same number of cells. In prose a space follows it, and that counts against it.
pub(super) fn find_separator(text: &str) -> u8 {
    let merit = |&separator: &u8| {
        let rows: Vec<_> = reader(text, separator, true).into_records().flatten().take(SAMPLE_ROWS).collect();
        // A lone letter names an option, but is as likely a scrap of a formula.
        let is_heading = |cell: &&str| Column::named(cell).is_some_and(|column| column != Column::Option);
        let has_header = rows.iter().any(|row| row.iter().filter(is_heading).count() > 1);
        let like = |width: usize| rows.iter().filter(|row| row.len() == width).count();
        let even = rows.iter().map(|row| row.len()).filter(|&width| width > 1).map(like).max().unwrap_or(0);
        let spaced = rows
            .iter()
            .filter(|row| separator != b'\t' && row.iter().skip(1).any(|cell| cell.starts_with(' ')))
            .count();
        (has_header, (2 * even).saturating_sub(spaced))
    };
    // Of equals the last wins, so the least likely to occur in text goes last.
    SEPARATORS.into_iter().rev().max_by_key(merit).unwrap_or(b',')
}

pub(super) fn separated(text: &str, separator: u8, quoting: bool) -> Result<Table> {
    // An unclosed quote swallows the rest of the file. It then swallows this last row too, which shows it.
    let text = format!("{text}\n\0");
    let (mut table, mut number, mut lines_in_cells) = (Table { separator: Some(separator), ..Table::default() }, 0, 0);
    let mut records = reader(&text, separator, quoting).into_records();
    while let Some(record) = records.next() {
        let record = record.map_err(std::io::Error::from)?;
        lines_in_cells += record.as_slice().matches('\n').count();
        number = (records.reader().position().line() as usize - 1 - lines_in_cells).max(number + 1);
        match record.as_slice() {
            "\0" => break,
            cells if cells.ends_with('\0') => {
                return Err(Error::UnclosedQuote(record.position().map_or(1, csv::Position::line)));
            }
            _ => table.push(number, record.iter().map(str::to_owned).collect()),
        }
    }
    Ok(table)
}

/// Quizlet's cards: a tab after each term, and a line break or a semicolon before the next. Definitions span lines.
fn cards(text: &str) -> Option<Table> {
    let pieces: Vec<&str> = text.trim().split('\t').collect();
    let between = pieces.get(1..pieces.len().checked_sub(1)?)?;
    let ends = if text.trim_end().ends_with(';') { [';', '\n'] } else { ['\n', ';'] };
    let end = ends.into_iter().find(|&end| between.iter().all(|piece| piece.contains(end)))?;
    if pieces[0].contains('\n') || text.contains("\t\"") || (end == '\n' && Column::named(pieces[0]).is_some()) {
        return None;
    }
    let (mut table, mut term) = (Table::default(), pieces[0]);
    for (index, piece) in pieces[1..].iter().enumerate() {
        let last = (piece.trim_end_matches(';'), "");
        let (definition, next) = piece.rsplit_once(end).filter(|_| index < between.len()).unwrap_or(last);
        table.push(index + 1, vec![term.to_owned(), definition.to_owned()]);
        term = next;
    }
    Some(table)
}
