//! Sheets of students' answers: one answer a row, or one student a row as in Moodle's reports.

mod layout;

use std::collections::HashMap;

use layout::{Bank, Group, Layout, Role, has, layout, wording};

use super::rich_text::model_answer_text;
use super::table::{self, Row, Table};
use super::{Error, Result, decode, json_lines, number};
use crate::{MarkedAnswer, Question, Response, Responses, Skipped, pattern};

/// Answers with the tables that they came from, to write suggestions beside them.
#[derive(Default)]
pub struct AnswerSheet {
    pub responses: Responses,
    pub tables: Vec<Table>,
    /// The position of each table's header row.
    pub headers: Vec<usize>,
    /// For each response: its table, row and column.
    pub origins: Vec<[usize; 3]>,
}

/// Reads `files` together, so that Moodle's Responses report takes its marks from the Grades report.
pub fn read(files: &[&[u8]], questions: &[Question]) -> Result<AnswerSheet> {
    let mut by_text: HashMap<String, usize> = HashMap::new();
    for (index, question) in questions.iter().enumerate().rev() {
        by_text.extend(
            [question.id.clone(), wording(&question.text), wording(&question.prompt())].map(|key| (key, index)),
        );
    }
    let bank = Bank { questions, by_text };
    let mut reader = Reader {
        bank: &bank,
        sheet: AnswerSheet::default(),
        known: HashMap::new(),
        marks: HashMap::new(),
        is_whole_quiz: false,
    };

    let mut tables = Vec::new();
    for bytes in files {
        if bytes.len() as u64 > super::MAX_FILE_BYTES {
            return Err(Error::TooLarge);
        }
        let is_json = decode(&bytes[..bytes.len().min(64)]).trim_start().starts_with('{');
        tables.extend(if is_json { vec![reader.json_table(bytes)] } else { table::read(bytes)? });
    }
    let header = |table: &Table| {
        let mut layouts = table.rows.iter().take(30).map(|row| layout(row, &bank)).enumerate();
        layouts.find(|(_, layout)| {
            has(layout, Role::Answer) || layout.iter().any(|(number, group)| number.is_some() && group.out_of.is_some())
        })
    };
    let found = tables.into_iter().filter_map(|table| Some((header(&table)?, table)));
    let (with_answers, grades): (Vec<_>, Vec<_>) = found.partition(|((_, layout), _)| has(layout, Role::Answer));
    if with_answers.is_empty() {
        return Err(Error::Unreadable(
            "no column holds the students' answers; head it \"Answer\", or \"Response 1\" and so on".to_owned(),
        ));
    }
    for ((at, layout), table) in &grades {
        reader.gather_marks(&table.rows[at + 1..], layout);
    }
    for ((at, layout), table) in with_answers {
        reader.read_table(&table, at, &layout, !grades.is_empty());
        reader.sheet.tables.push(table);
        reader.sheet.headers.push(at);
    }
    Ok(reader.sheet)
}

/// A mark as written, its cell, and the maximum in its heading.
type WrittenMark = (String, String, Option<f64>);

struct Reader<'a> {
    bank: &'a Bank<'a>,
    sheet: AnswerSheet,
    /// The questions met so far, by the cells that describe them.
    known: HashMap<Vec<String>, Result<usize, String>>,
    /// From Grades reports, by student and question number. Several attempts of one student queue up.
    marks: HashMap<(String, usize), Vec<WrittenMark>>,
    /// The sheet has as many questions as the bank. Otherwise a question's number says nothing about which it is.
    is_whole_quiz: bool,
}

fn cell_name(row: &Row, column: usize) -> String {
    format!("{}{}", rust_xlsxwriter::utility::column_number_to_name(column as u16), row.number)
}

fn student(layout: &Layout, row: &Row) -> String {
    let mut cells: Vec<&str> =
        layout.get(&None).into_iter().flat_map(|group| group.cells(Role::Student, row)).collect();
    cells.sort_unstable();
    cells.join("\n")
}

fn written_mark(group: &Group, row: &Row) -> Option<WrittenMark> {
    group.column(Role::Mark).map(|column| (row.cell(column).to_owned(), cell_name(row, column), group.out_of))
}

impl Reader<'_> {
    fn problem(&mut self, place: String, reason: String) {
        self.sheet.responses.problems.push(Skipped { place, reason });
    }

    /// Marked answers and students' dispute files, as the same table as a sheet.
    fn json_table(&mut self, bytes: &[u8]) -> Table {
        let headings = ["Context", "Question", "Answer", "Mark", "Max points", "Model answer"].map(String::from);
        let mut rows = vec![Row { number: 0, cells: headings.into() }];
        for (line, row) in json_lines::<MarkedAnswer>(bytes) {
            let Ok(row) = row.map_err(|error| self.problem(format!("line {line}"), error.to_string())) else {
                continue;
            };
            let maximum = row.to_question().map(|question| question.max_points).ok();
            let text =
                |number: Option<f64>| number.map(|number| crate::round_points(number).to_string()).unwrap_or_default();
            let mark = text(row.share().zip(maximum).map(|(share, maximum)| share * maximum));
            let cells =
                [row.context.unwrap_or_default(), row.question, row.answer.unwrap_or_default(), mark, text(maximum)];
            rows.push(Row { number: line, cells: cells.into_iter().chain(row.references).collect() });
        }
        let mut table = Table { rows, ..Table::default() };
        let width = table.width();
        table.rows[0].cells.resize(width, "Alternative answer".to_owned());
        table
    }

    fn gather_marks(&mut self, rows: &[Row], layout: &Layout) {
        for row in rows.iter().rev() {
            for (number, mark) in layout.iter().filter_map(|(number, group)| number.zip(written_mark(group, row))) {
                self.marks.entry((student(layout, row), number)).or_default().push(mark);
            }
        }
    }

    fn read_table(&mut self, table: &Table, header: usize, layout: &Layout, has_grades: bool) {
        self.is_whole_quiz =
            layout.values().filter(|group| group.column(Role::Answer).is_some()).count() == self.bank.questions.len();
        // From the second table on, a cell's name alone would not say where it is.
        let origin = match self.sheet.tables.len() {
            0 => String::new(),
            earlier if table.name.is_empty() => format!("file {}, ", earlier + 1),
            _ => format!("{}, ", table.name),
        };
        for (position, row) in
            table.rows.iter().enumerate().skip(header + 1).filter(|(_, row)| row.cells != table.rows[header].cells)
        {
            for (&number, group) in layout {
                let Some(column) = group.column(Role::Answer) else { continue };
                let place = format!("{origin}{}", cell_name(row, column));
                let joined = number.and_then(|number| self.marks.get_mut(&(student(layout, row), number))?.pop());
                if has_grades && joined.is_none() {
                    self.problem(place.clone(), "the grades have no row for this student and question".to_owned());
                }
                let Some(question) = self.question(number, group, row, &place) else { continue };
                let mark = joined.or_else(|| written_mark(group, row)).and_then(|mark| self.mark(mark, question));
                let answer = group.cells(Role::Answer, row).next().unwrap_or_default().to_owned();
                if answer.chars().count() > Question::MAX_TEXT_CHARS {
                    self.problem(place, format!("the answer is longer than {} characters", Question::MAX_TEXT_CHARS));
                    continue;
                }
                self.sheet.responses.responses.push(Response { place, question, answer, mark });
                self.sheet.origins.push([self.sheet.tables.len(), position, column]);
            }
        }
    }

    /// The position of the row's question. One that cannot be found is reported once, at its first cell.
    fn question(&mut self, number: Option<usize>, group: &Group, row: &Row, place: &str) -> Option<usize> {
        let describes = |(role, _): &&(Role, usize)| {
            !matches!(role, Role::Answer | Role::Mark | Role::Student)
                && (*role != Role::Id || group.column(Role::Question).is_none())
        };
        let key: Vec<String> = group
            .columns
            .iter()
            .filter(describes)
            .map(|(_, column)| row.cell(*column).to_owned())
            .chain([format!("{number:?}")])
            .collect();
        if !self.known.contains_key(&key) {
            let questions = &mut self.sheet.responses.questions;
            let found = find_question(self.bank, number, self.is_whole_quiz, group, row).map(|question| {
                questions.push(question);
                questions.len() - 1
            });
            if let Err(reason) = &found {
                self.problem(place.to_owned(), format!("{reason}; its answers were left out"));
            }
            self.known.insert(key.clone(), found);
        }
        self.known[&key].clone().ok()
    }

    fn mark(&mut self, (written, place, out_of): WrittenMark, question: usize) -> Option<f64> {
        if pattern!(r"(?i)^(-?|requires grading|not yet graded|bewertung notwendig|(bisher|noch) nicht bewertet)$")
            .is_match(&written)
        {
            return None;
        }
        let maximum = self.sheet.responses.questions[question].max_points;
        let out_of = out_of.unwrap_or(maximum);
        let reason = match number(&written) {
            Some(mark) if (0.0..=out_of + 1e-9).contains(&mark) => {
                return Some(crate::round_points(mark / out_of * maximum));
            }
            Some(mark) => format!("the mark {mark} is not between 0 and the maximum of {out_of}"),
            None => format!("the mark \"{written}\" is not a number"),
        };
        self.problem(place, reason);
        None
    }
}

fn find_question(
    bank: &Bank,
    position: Option<usize>,
    is_whole_quiz: bool,
    group: &Group,
    row: &Row,
) -> Result<Question, String> {
    let cell = |role| group.cells(role, row).next();
    let named = cell(Role::Question).or(cell(Role::Id));
    let in_bank = match named {
        Some(name) => {
            let prompt = format!("{}{name}", cell(Role::Context).unwrap_or_default());
            let by_number = || name.parse::<usize>().ok()?.checked_sub(1);
            [name.to_owned(), wording(&prompt), wording(name)]
                .iter()
                .find_map(|key| bank.by_text.get(key).copied())
                .or_else(by_number)
        }
        None => group.quoted.or(position.unwrap_or(1).checked_sub(1).filter(|_| is_whole_quiz)),
    };
    let maximum = cell(Role::Maximum)
        .map(|cell| number(cell).ok_or(format!("the maximum \"{cell}\" is not a number")))
        .transpose()?;
    let text = cell(Role::Question).unwrap_or_default();
    let model_answers: Vec<String> =
        group.cells(Role::ModelAnswer, row).map(|answer| model_answer_text(answer, text)).collect();
    match in_bank.and_then(|index| bank.questions.get(index)) {
        Some(question) => Ok(question.clone()),
        None if model_answers.is_empty() => Err(match (named, position) {
            (Some(name), _) => format!("the question \"{name}\" is not in the bank and has no model answer here"),
            (None, Some(position)) => format!(
                "the sheet and the bank differ in their number of questions, so question {position} needs a column with its text"
            ),
            (None, None) => "no column says which question this answers".to_owned(),
        }),
        None => Question::free_text(text, cell(Role::Context), &model_answers, maximum.or(group.out_of))
            .map_err(|flaw| flaw.to_string()),
    }
}
