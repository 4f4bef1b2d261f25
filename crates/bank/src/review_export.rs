//! An instructor's answer sheet again, with suggestions in further columns.

use std::collections::BTreeSet;

use rust_xlsxwriter::{Workbook, XlsxError};

use crate::Response;
use crate::import::answer_sheet::AnswerSheet;
use crate::import::number;
use crate::import::table::Table;

const HEADINGS: [&str; 3] = ["Suggested points", "Suggested verdict", "Remark"];

impl AnswerSheet {
    /// The tables, with points, verdict and remark for each response. A mark in `edited` that is not in her sheet goes
    /// into the remark, so that her own columns stay as they were.
    pub fn with_suggestions(mut self, mut suggestions: Vec<[String; 3]>, edited: &[Response]) -> Vec<Table> {
        for (([.., remark], edited), read) in suggestions.iter_mut().zip(edited).zip(&self.responses.responses) {
            if let Some(mark) = edited.mark.filter(|_| edited.mark != read.mark) {
                *remark = format!("your new mark: {mark}");
            }
        }
        let mut answer_columns = vec![BTreeSet::new(); self.tables.len()];
        for &[table, _, column] in &self.origins {
            answer_columns[table].insert(column);
        }
        let widths: Vec<usize> = self.tables.iter().map(Table::width).collect();
        for ([index, row, column], cells) in self.origins.into_iter().zip(suggestions) {
            let (table, columns) = (&mut self.tables[index], &answer_columns[index]);
            let start = widths[index] + columns.range(..column).count() * cells.len();
            let header = self.headers[index];
            let suffix =
                if columns.len() > 1 { format!(": {}", table.rows[header].cell(column)) } else { String::new() };
            for (row, cells) in [(row, cells), (header, HEADINGS.map(|heading| format!("{heading}{suffix}")))] {
                let row = &mut table.rows[row].cells;
                row.resize(row.len().max(start + cells.len()), String::new());
                row.splice(start..start + cells.len(), cells);
            }
        }
        self.tables
    }
}

/// Numbers stay numbers and all else is text, so no cell can become a formula.
pub fn xlsx(tables: &[Table]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    for table in tables {
        let sheet = workbook.add_worksheet();
        let shift = usize::from(table.rows.first().is_some_and(|row| row.number > 0));
        for row in &table.rows {
            for (column, cell) in (0..).zip(&row.cells).filter(|(_, cell)| !cell.is_empty()) {
                let at = (row.number - shift) as u32;
                match number(cell).filter(|value| value.to_string() == *cell) {
                    Some(value) => sheet.write_number(at, column, value)?,
                    None => sheet.write_string(at, column, cell)?,
                };
            }
        }
    }
    workbook.save_to_buffer()
}

/// With a byte order mark, which Excel needs to read UTF-8, and an apostrophe before what it would run as a formula.
pub fn csv(tables: &[Table]) -> std::io::Result<Vec<u8>> {
    let separator = tables.first().and_then(|table| table.separator).unwrap_or(b',');
    let mut writer =
        csv::WriterBuilder::new().flexible(true).delimiter(separator).from_writer("\u{feff}".as_bytes().to_vec());
    let as_text = |cell: &String| {
        if cell.trim_start().starts_with(['=', '+', '-', '@']) && number(cell).is_none() && cell != "-" {
            format!("'{cell}")
        } else {
            cell.clone()
        }
    };
    for table in tables {
        let width = table.width();
        for row in &table.rows {
            writer.write_record(row.cells.iter().map(as_text).chain(std::iter::repeat(String::new())).take(width))?;
        }
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}
