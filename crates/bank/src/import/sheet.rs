//! A sheet with a question in each row.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::columns::{self, Column};
use super::rich_text::{self, NO_FILES};
use super::table::{Row, Table};
use super::{Error, Import, Result, number};
use crate::{Choice, Draft, WrongAnswer, pattern};

/// The names of the two sheets of an exported workbook. Its cells are read as they stand.
pub const QUESTIONS_SHEET: &str = "Rehearse questions";
pub const IMAGES_SHEET: &str = "Rehearse images";
/// Rows of title and remarks that may stand above the header.
const MAX_ROWS_ABOVE: usize = 30;

pub(super) fn read(import: &mut Import, mut tables: Vec<Table>, chosen: Option<&[Column]>) -> Result<()> {
    for row in tables.extract_if(.., |table| table.name == IMAGES_SHEET).flat_map(|table| table.rows) {
        if let Ok(bytes) = BASE64_STANDARD.decode(row.cells[1..].concat()) {
            rich_text::store_image(&mut import.course, row.cell(0), bytes);
        }
    }
    tables.retain(|table| !table.rows.is_empty());
    let header = |table: &Table| {
        table.rows.iter().take(MAX_ROWS_ABOVE).enumerate().find_map(|(at, row)| Some((at, columns::from_header(row)?)))
    };
    let any_header = tables.iter().any(|table| header(table).is_some());
    for table in &tables {
        let found = header(table);
        if any_header && found.is_none() {
            import.notes.push(format!(
                "the sheet \"{}\" has no header that names a question column, and was not read",
                table.name
            ));
            continue;
        }
        let names_columns = |row: &Row| {
            chosen.is_some()
                && row.cells.iter().any(|cell| Column::named(cell).is_some_and(|column| column != Column::Option))
        };
        let header_at =
            found.as_ref().map(|(at, _)| *at).or(table.rows.first().filter(|row| names_columns(row)).map(|_| 0));
        let (above, rows) = table.rows.split_at(header_at.map_or(0, |at| at + 1));
        let columns = match (chosen, found) {
            (Some(chosen), _) => Some(chosen.iter().copied().map(Some).collect()),
            (None, Some((_, named))) => Some(named),
            (None, None) => columns::from_contents(rows, table.width()),
        };
        let is_clear = |columns: &Vec<Option<Column>>| {
            columns.iter().filter(|column| **column == Some(Column::Question)).count() == 1
                && columns.contains(&Some(Column::Answer))
        };
        let sample = || table.rows.iter().skip(header_at.unwrap_or(0)).take(5).map(|row| row.cells.clone()).collect();
        let columns = columns.filter(is_clear).ok_or_else(|| Error::AmbiguousColumns { sample: sample() })?;
        if let ([title, _, ..], true) = (above, import.course.title.is_empty()) {
            import.course.title =
                title.cells.iter().map(|cell| cell.trim()).find(|cell| !cell.is_empty()).unwrap_or_default().to_owned();
        }
        read_rows(import, table, tables.len() > 1, above.last(), rows, &columns, chosen.is_none());
    }
    Ok(())
}

fn read_rows(
    import: &mut Import,
    table: &Table,
    is_one_of_many: bool,
    header: Option<&Row>,
    rows: &[Row],
    columns: &[Option<Column>],
    checks_width: bool,
) {
    for (heading, _) in header
        .iter()
        .flat_map(|header| header.cells.iter().zip(columns))
        .filter(|(heading, column)| column.is_none() && !heading.trim().is_empty())
    {
        import.notes.push(format!("the column \"{}\" was not used", heading.trim()));
    }
    let mut used: Vec<(usize, Column)> =
        columns.iter().enumerate().filter_map(|(index, column)| Some((index, (*column)?))).collect();
    // The first model answer is the one that students see, wherever the alternatives' columns stand.
    used.sort_by_key(|(index, _)| {
        header.is_some_and(|header| columns::plain_name(header.cell(*index)).starts_with("alternativ"))
    });
    for row in rows.iter().filter(|row| header.is_none_or(|header| header.cells != row.cells)) {
        let place =
            if is_one_of_many { format!("{}, row {}", table.name, row.number) } else { format!("row {}", row.number) };
        // In separated text, a cell too many means that the others have slipped.
        let has_slipped = checks_width && table.separator.is_some() && row.cells.len() > columns.len();
        let outcome = if has_slipped {
            Err("it has more cells than the header; put quotation marks around text that holds the separator"
                .to_owned())
        } else {
            draft(used.iter().map(|&(index, column)| (column, row.cell(index))))
        };
        let outcome = outcome.map(|mut draft| {
            if is_one_of_many && draft.topic.is_empty() {
                draft.topic.clone_from(&table.name);
            }
            if table.name == QUESTIONS_SHEET { draft } else { rich_text::tidy(draft, &mut import.course, NO_FILES) }
        });
        import.add(place, outcome);
    }
}

/// The draft that these cells describe.
pub(super) fn draft<'a>(cells: impl IntoIterator<Item = (Column, &'a str)>) -> Result<Draft, String> {
    let mut draft = Draft::default();
    let (mut takes_feedback, mut multiple) = (None, None);
    for (column, cell) in cells {
        if column != Column::Feedback {
            takes_feedback = (!cell.is_empty()).then_some(column);
        }
        // An empty option keeps its place for now, so that the others keep their letters.
        if cell.is_empty() && column != Column::Option {
            continue;
        }
        if cell.starts_with('#')
            && pattern!(r"^#(N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NV|WERT!|BEZUG!)$").is_match(cell)
            && column != Column::Ignored
        {
            return Err(format!("a cell holds the spreadsheet error {cell}"));
        }
        let cell = &*cell.replace('\u{a0}', " ");
        let text = cell.to_owned();
        let append =
            |field: &mut String| *field = if field.is_empty() { cell.to_owned() } else { format!("{field} {cell}") };
        match (column, takes_feedback) {
            (Column::Question, _) => draft.question = text,
            (Column::Answer, _) => draft.model_answers.push(text),
            (Column::Context, _) => append(&mut draft.context),
            (Column::Topic, _) => append(&mut draft.topic),
            (Column::Hint, _) => append(&mut draft.hint),
            (Column::Id, _) => draft.id = text,
            (Column::Notes, _) => append(&mut draft.suggestion),
            (Column::Points, _) => {
                draft.points = Some(points(cell).ok_or(format!("the points \"{cell}\" are not a plain number"))?)
            }
            (Column::Tolerance, _) => {
                draft.tolerance = Some(
                    number(cell.trim_start_matches('±')).ok_or(format!("the tolerance \"{cell}\" is not a number"))?,
                )
            }
            (Column::WrongAnswer, _) => draft.wrong_answers.push(WrongAnswer { text, feedback: None }),
            (Column::Option, _) => draft.options.push(Choice { text, correct: false, feedback: None }),
            (Column::Feedback, Some(Column::WrongAnswer)) => {
                draft.wrong_answers.last_mut().into_iter().for_each(|wrong| wrong.feedback = Some(text.clone()))
            }
            (Column::Feedback, Some(Column::Option)) => {
                draft.options.last_mut().into_iter().for_each(|option| option.feedback = Some(text.clone()))
            }
            (Column::Explanation | Column::Feedback, _) => append(&mut draft.explanation),
            (Column::Type, _) => {
                multiple = [("choose one", false), ("choose several", true)]
                    .iter()
                    .find(|kind| kind.0.eq_ignore_ascii_case(cell))
                    .map(|kind| kind.1)
            }
            (Column::Ignored, _) => {}
        }
    }
    mark_right_options(&mut draft)?;
    draft.multiple = multiple.unwrap_or(draft.multiple);
    Ok(draft)
}

fn points(cell: &str) -> Option<f64> {
    // One point or a thousand?
    if pattern!(r"^[1-9]\d?[.,]\d00$").is_match(cell) {
        return None;
    }
    number(cell)
        .or_else(|| number(&pattern!(r"(?i)^(.+?)\s*(?:points?|pts?|marks?|punkte?|pkt|p|be)\.?$").captures(cell)?[1]))
}

/// For a choice, the answer cell names the right options by letter or by their text.
fn mark_right_options(draft: &mut Draft) -> Result<(), String> {
    if draft.options.iter().all(|option| option.text.is_empty()) {
        draft.options.clear();
        let [answer] = &draft.model_answers[..] else { return Ok(()) };
        let is = |label: &str| answer.eq_ignore_ascii_case(label);
        if let Some(labels) = [["True", "False"], ["Wahr", "Falsch"], ["Richtig", "Falsch"]]
            .into_iter()
            .find(|labels| labels.iter().any(|label| is(label)))
        {
            draft.set_truth(is(labels[0]), labels);
            draft.model_answers.clear();
        }
        return Ok(());
    }
    for answer in std::mem::take(&mut draft.model_answers) {
        let by_text = draft.options.iter().position(|option| option.text.to_lowercase() == answer.to_lowercase());
        // Letters in brackets, as exports write them, cannot be taken for an option's text.
        let is_letters = pattern!(r"(?i)^\(?[a-z]([,; ]+[a-z])*\)?$").is_match(&answer);
        let by_letter = || {
            answer
                .to_ascii_uppercase()
                .bytes()
                .filter(u8::is_ascii_uppercase)
                .map(|letter| usize::from(letter - b'A'))
                .collect()
        };
        let right: Vec<usize> = by_text
            .filter(|_| !(is_letters && answer.starts_with('(')))
            .map(|index| vec![index])
            .or(is_letters.then(by_letter))
            .unwrap_or(vec![usize::MAX]);
        for index in right {
            draft
                .options
                .get_mut(index)
                .ok_or(format!("the answer \"{answer}\" is neither the letter nor the text of an option"))?
                .correct = true;
        }
    }
    draft.options.retain(|option| !option.text.is_empty());
    draft.multiple = draft.options.iter().filter(|option| option.correct).count() > 1;
    Ok(())
}
