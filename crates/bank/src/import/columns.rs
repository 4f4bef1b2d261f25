//! What each column of a sheet holds: by its name, or by its contents where there is no header.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::number;
use super::table::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Column {
    Question,
    /// A model answer. There may be several.
    Answer,
    Context,
    Topic,
    Points,
    Tolerance,
    Hint,
    Explanation,
    Id,
    WrongAnswer,
    /// On the wrong answer or the option to its left.
    Feedback,
    Option,
    /// Says whether several options may be ticked.
    Type,
    /// Notes for markers.
    Notes,
    Ignored,
}

/// In lower case, with only their letters.
const NAMES: [(Column, &str); 15] = [
    (
        Column::Question,
        "question questiontext q prompt task front term stem frage fragetext fragestellung aufgabe aufgabenstellung aufgabentext vorderseite begriff prüfungsfrage examquestion",
    ),
    (
        Column::Answer,
        "answer modelanswer sampleanswer referenceanswer reference correctanswer rightanswer expectedanswer idealanswer answerkey solution modelsolution samplesolution keypoint markscheme back definition correct correctoption alternativeanswer alternative alternativemodelanswer antwort musterantwort musterlösung lösung lösungsvorschlag richtigeantwort korrekteantwort erwartungshorizont kernpunkt rückseite alternativeantwort alternativantwort alternativlösung alternativelösung",
    ),
    (Column::Context, "context scenario passage kontext szenario situation"),
    (
        Column::Topic,
        "topic category subject chapter unit section theme tag deck module thema themen themengebiet themenbereich kategorie kapitel fach modul lektion",
    ),
    (
        Column::Points,
        "point pts mark maxpoint maximumpoint pointsmax maxmark maximummark maxscore score max maximum punkt punktzahl pkt maxpunkt punktemax maxpunktzahl maximalpunktzahl maximalepunktzahl maximalepunkt höchstpunktzahl be",
    ),
    (Column::Tolerance, "tolerance toleranz"),
    (Column::Hint, "hint tip clue hinweis tipp"),
    (Column::Explanation, "explanation generalfeedback erklärung erläuterung"),
    (Column::Id, "id questionid fragenid frageid"),
    (Column::WrongAnswer, "wronganswer incorrectanswer commonmistake falscheantwort typischerfehler"),
    (Column::Feedback, "feedback rückmeldung"),
    (Column::Option, "option choice distractor antwortmöglichkeit antwortoption auswahl distraktor"),
    (Column::Type, "type questiontype typ fragetyp"),
    (Column::Notes, "notesformarker markernote graderinfo korrekturhinweis"),
    (Column::Ignored, "ignore no nr number nummer questionno questionnumber fragenr fragennummer"),
];

/// A heading's letters in lower case, without a remark in brackets, and with umlauts in one spelling.
pub fn plain_name(heading: &str) -> String {
    let heading =
        heading.to_lowercase().replace('\u{308}', "e").replace('ä', "ae").replace('ö', "oe").replace('ü', "ue");
    let name = heading.split(['(', '[']).next().unwrap_or_default();
    name.chars().filter(|c| c.is_alphabetic()).collect()
}

impl Column {
    pub fn named(heading: &str) -> Option<Self> {
        static KNOWN: std::sync::LazyLock<Vec<(String, Column)>> = std::sync::LazyLock::new(|| {
            NAMES.iter().flat_map(|(column, names)| names.split(' ').map(|name| (plain_name(name), *column))).collect()
        });
        let heading = heading.trim();
        if heading.len() > 40 || heading.ends_with('?') {
            return None;
        }
        if matches!(heading, "-" | "#") {
            return Some(Self::Ignored);
        }
        let name = plain_name(heading);
        // "Option B" and "Answer C" both name an option.
        let is_lettered =
            crate::pattern!(r"(?i)^(option|choice|answer|antwort)?[ _]?\b[a-h]$|^(option|choice)_?[a-h]$")
                .is_match(heading);
        let is_form = |known: &str| {
            !known.is_empty()
                && name.strip_prefix(known).is_some_and(|ending| matches!(ending, "" | "s" | "e" | "n" | "en"))
        };
        KNOWN
            .iter()
            .find(|(known, _)| is_form(known))
            .map(|(_, column)| *column)
            .or(is_lettered.then_some(Self::Option))
    }
}

/// The columns that `row` names, if it is a header.
pub fn from_header(row: &Row) -> Option<Vec<Option<Column>>> {
    let mut columns: Vec<_> = row.cells.iter().map(|cell| Column::named(cell)).collect();
    let count = |columns: &[Option<Column>], wanted| columns.iter().filter(|column| **column == Some(wanted)).count();
    if count(&columns, Column::Option) == 1 {
        // In "Q, A" the letter is the answer.
        let role = (count(&columns, Column::Answer) == 0).then_some(Column::Answer);
        columns.iter_mut().filter(|column| **column == Some(Column::Option)).for_each(|column| *column = role);
    }
    (count(&columns, Column::Question) > 0 && columns.iter().flatten().count() > 1).then_some(columns)
}

/// The columns of a sheet without a header, if its contents leave no doubt.
pub fn from_contents(rows: &[Row], width: usize) -> Option<Vec<Option<Column>>> {
    let cells = |column: usize| rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty());
    let mut used: Vec<usize> = (0..width).filter(|&column| cells(column).next().is_some()).collect();
    let mut columns = vec![None; width];
    let is_numeric = |column: usize| cells(column).all(|cell| number(cell).is_some());
    let is_repeating = |column: usize| {
        cells(column).all(|cell| cell.len() < 50 && !cell.ends_with('?'))
            && cells(column).collect::<HashSet<_>>().len() * 2 <= cells(column).count()
    };
    let mut set_aside = |role, fits: &dyn Fn(usize, &[usize]) -> bool| {
        let found = used.iter().rposition(|&column| used.len() > 2 && fits(column, &used));
        if let Some(position) = found {
            columns[used.remove(position)] = Some(role);
        }
    };
    set_aside(Column::Ignored, &|column, used| column == used[0] && is_numeric(column));
    set_aside(Column::Points, &|column, _| is_numeric(column));
    set_aside(Column::Topic, &|column, _| is_repeating(column));

    let asks = |column: usize| cells(column).filter(|cell| cell.ends_with('?')).count();
    let (question, answer) = match used[..] {
        [first, second] if asks(second) > asks(first) => (second, first),
        [first, second] => (first, second),
        _ => return None,
    };
    (columns[question], columns[answer]) = (Some(Column::Question), Some(Column::Answer));
    Some(columns)
}
