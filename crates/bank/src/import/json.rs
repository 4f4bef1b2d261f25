//! JSON Lines with a question on each line, under the same names as a sheet's columns.

use serde_json::{Map, Value};

use super::rich_text::{self, NO_FILES};
use super::{Column, Import, Result, json_lines, sheet};

type Object = Map<String, Value>;

pub(super) fn read(import: &mut Import, text: &str) -> Result<()> {
    let rows: Vec<_> = match serde_json::from_str::<Vec<Object>>(text) {
        Ok(array) => (1..).zip(array).map(|(number, row)| (format!("item {number}"), Ok(row))).collect(),
        Err(_) => json_lines::<Object>(text.as_bytes()).map(|(line, row)| (format!("line {line}"), row)).collect(),
    };
    for (place, row) in rows {
        let outcome = row.map_err(|error| format!("it is not a JSON object: {error}")).and_then(|row| {
            let cells = cells(&row);
            sheet::draft(cells.iter().map(|(column, text)| (*column, text.trim())))
        });
        let outcome = outcome.map(|draft| rich_text::tidy(draft, &mut import.course, NO_FILES));
        import.add(place, outcome);
    }
    Ok(())
}

fn cells(row: &Object) -> Vec<(Column, String)> {
    // In a file of marked answers, these describe the student's answer and not the question.
    let is_marked = row
        .keys()
        .any(|key| key != "answer" && !key.starts_with("alternativ") && Column::named(key) == Some(Column::Answer));
    let mut cells = Vec::new();
    for (key, value) in row.iter().filter(|(key, _)| !(is_marked && matches!(key.as_str(), "answer" | "score" | "id")))
    {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let texts = values
            .iter()
            .filter(|value| !value.is_null())
            .map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        cells.extend(Column::named(key).into_iter().cycle().zip(texts));
    }
    cells
}
