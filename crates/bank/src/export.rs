//! A course as a workbook or as Markdown. Importing either gives the same course again.

use std::fmt::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rust_xlsxwriter::{Format, FormatAlign, Workbook, XlsxError};

use crate::import::sheet::{IMAGES_SHEET, QUESTIONS_SHEET};
use crate::{Course, Draft};

/// The most characters that Excel keeps in a cell, rounded down.
const CELL_CHARS: usize = 32_000;

fn number(value: Option<f64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// The fields that both formats write after the solution.
fn details(draft: &Draft) -> [(&'static str, String); 8] {
    let kind = match (draft.options.is_empty(), draft.multiple) {
        (true, _) => "",
        (false, true) => "choose several",
        (false, false) => "choose one",
    };
    [
        ("Points", number(draft.points)),
        ("Context", draft.context.clone()),
        ("Hint", draft.hint.clone()),
        ("Explanation", draft.explanation.clone()),
        ("Tolerance", number(draft.tolerance)),
        ("Type", kind.to_owned()),
        ("Notes for markers", draft.suggestion.clone()),
        ("ID", draft.id.clone()),
    ]
}

/// Every cell is written as text, so none can become a formula.
pub fn xlsx(course: &Course) -> Result<Vec<u8>, XlsxError> {
    let most = |count: fn(&Draft) -> usize| course.drafts.iter().map(count).max().unwrap_or(0);
    let (answers, wrong, options) = (
        most(|draft| draft.model_answers.len()).max(1),
        most(|draft| draft.wrong_answers.len()),
        most(|draft| draft.options.len()),
    );
    let cells = |draft: &Draft| {
        let right = draft
            .options
            .iter()
            .zip('A'..='Z')
            .filter(|(option, _)| option.correct)
            .map(|(_, letter)| letter.to_string());
        let right = Some(right.collect::<Vec<_>>().join(", "))
            .filter(|letters| !letters.is_empty())
            .map(|letters| format!("({letters})"));
        let mut cells = vec![("Topic", draft.topic.clone()), ("Question", draft.question.clone())];
        let mut model_answers =
            if draft.options.is_empty() { draft.model_answers.clone() } else { Vec::from_iter(right) }.into_iter();
        cells.extend((0..answers).map(|index| {
            (if index == 0 { "Model answer" } else { "Alternative answer" }, model_answers.next().unwrap_or_default())
        }));
        cells.extend(details(draft));
        let mut with_feedback = |name, entry: Option<(&String, &Option<String>)>| {
            let (text, feedback) =
                entry.map(|(text, feedback)| (text.clone(), feedback.clone().unwrap_or_default())).unwrap_or_default();
            cells.extend([(name, text), ("Feedback", feedback)]);
        };
        (0..wrong).for_each(|index| {
            with_feedback("Wrong answer", draft.wrong_answers.get(index).map(|wrong| (&wrong.text, &wrong.feedback)))
        });
        (0..options).for_each(|index| {
            with_feedback("Option", draft.options.get(index).map(|option| (&option.text, &option.feedback)))
        });
        cells
    };

    let mut workbook = Workbook::new();
    let (bold, wrapped) =
        (Format::new().set_bold(), Format::new().set_text_wrap().set_align(FormatAlign::Top).set_num_format("@"));
    let sheet = workbook.add_worksheet().set_name(QUESTIONS_SHEET)?.set_freeze_panes(2, 0)?;
    sheet.write_string_with_format(0, 0, &course.title, &bold)?;
    for (column, (name, _)) in (0..).zip(cells(&Draft::default())) {
        let width = if matches!(name, "Question" | "Model answer") { 60 } else { 18 };
        sheet.set_column_width(column, width)?.write_string_with_format(1, column, name, &bold)?;
    }
    for (row, draft) in (2..).zip(&course.drafts) {
        for (column, (_, text)) in (0..).zip(cells(draft)).filter(|(_, (_, text))| !text.is_empty()) {
            sheet.write_string_with_format(row, column, text, &wrapped)?;
        }
    }
    if !course.media.is_empty() {
        let sheet = workbook.add_worksheet().set_name(IMAGES_SHEET)?;
        for (row, (name, bytes)) in (0..).zip(&course.media) {
            sheet.write_string(row, 0, name)?.write_row(
                row,
                1,
                bytes.chunks(CELL_CHARS / 4 * 3).map(|chunk| BASE64_STANDARD.encode(chunk)),
            )?;
        }
    }
    workbook.save_to_buffer()
}

pub fn markdown(course: &Course) -> String {
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut output = format!("# {}\n", one_line(&course.title));
    let mut topic = "";
    // Indented, a further line cannot be taken for a heading or a label.
    let mut write = |label: &str, text: &str| {
        write!(output, "\n{}\n", format!("{label} {}", text.trim().replace('\n', "\n  ")).trim_end())
            .expect("a string takes any text")
    };
    for draft in &course.drafts {
        if std::mem::replace(&mut topic, &draft.topic) != draft.topic {
            write("##", &one_line(topic));
        }
        write("###", &draft.question);
        if draft.options.is_empty() {
            draft
                .model_answers
                .iter()
                .map(String::as_str)
                .chain(draft.model_answers.is_empty().then_some(""))
                .for_each(|answer| write("Answer:", answer));
        }
        let options = draft
            .options
            .iter()
            .map(|option| (if option.correct { "- [x]" } else { "- [ ]" }, &option.text, &option.feedback));
        for (label, text, feedback) in
            options.chain(draft.wrong_answers.iter().map(|wrong| ("Wrong answer:", &wrong.text, &wrong.feedback)))
        {
            write(label, text);
            feedback.iter().for_each(|feedback| write("Feedback:", feedback));
        }
        for (label, text) in details(draft).iter().filter(|(_, text)| !text.is_empty()) {
            write(&format!("{label}:"), text);
        }
    }
    for (name, bytes) in &course.media {
        write(
            &format!("[{name}]:"),
            &format!(
                "data:image/{};base64,{}",
                name.rsplit('.').next().unwrap_or_default(),
                BASE64_STANDARD.encode(bytes)
            ),
        );
    }
    output
}
