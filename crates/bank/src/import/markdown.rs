//! A bank written by hand in Markdown. `docs/banks.md` describes it.

use super::rich_text::{self, NO_FILES};
use super::{Column, Import, sheet};
use crate::{Draft, pattern};

/// A labelled stretch of a question, such as "Hint: …".
struct Field {
    column: Option<Column>,
    text: String,
    is_ticked: bool,
}

struct Entry {
    line: usize,
    topic: String,
    heading: String,
    /// The first one has no label: it is what follows the heading.
    fields: Vec<Field>,
}

pub(super) fn read(import: &mut Import, text: &str) {
    let question_level = if pattern!(r"(?m)^###( |$)").is_match(text) { 3 } else { 2 };
    let (mut entries, mut topic) = (Vec::<Entry>::new(), String::new());
    let (mut is_in_question, mut is_in_code) = (false, false);
    for (number, line) in (1..).zip(text.lines()) {
        is_in_code ^= line.starts_with("```");
        let level = line.bytes().take_while(|&byte| byte == b'#').count();
        let heading = Some(&line[level..])
            .filter(|rest| !is_in_code && level > 0 && (rest.is_empty() || rest.starts_with(' ')))
            .map(str::trim_start);
        match (heading, entries.last_mut()) {
            (Some(heading), _) if level == question_level => {
                let fields = vec![Field { column: None, text: String::new(), is_ticked: false }];
                entries.push(Entry { line: number, topic: topic.clone(), heading: heading.to_owned(), fields });
                is_in_question = true;
            }
            (Some(heading), last) if level < question_level => {
                let is_title = level == 1 && last.is_none() && import.course.title.is_empty();
                heading.trim().clone_into(if is_title { &mut import.course.title } else { &mut topic });
                is_in_question = false;
            }
            _ if line.starts_with("[media/") => {
                let image = line[1..]
                    .split_once("]: data:")
                    .and_then(|(name, data)| Some((name, rich_text::from_base64(data.split_once(',')?.1)?)));
                image.and_then(|(name, bytes)| rich_text::store_image(&mut import.course, name, bytes));
            }
            (_, Some(entry)) if is_in_question => match field(line).filter(|_| !is_in_code) {
                Some(field) => entry.fields.push(field),
                None => entry
                    .fields
                    .last_mut()
                    .expect("an entry starts with one")
                    .text
                    .extend(["\n", line.trim_prefix("  ")]),
            },
            _ if !line.trim().is_empty() => import.notes.push(format!("line {number} belongs to no question")),
            _ => {}
        }
    }
    for entry in entries {
        let outcome = draft(&entry).map(|draft| rich_text::gather_images(draft, &mut import.course, NO_FILES));
        import.add(format!("line {}", entry.line), outcome);
    }
}

fn field(line: &str) -> Option<Field> {
    if let Some(option) = pattern!(r"^[-*] \[([ xX])\](.*)").captures(line) {
        return Some(Field { column: Some(Column::Option), text: option[2].to_owned(), is_ticked: &option[1] != " " });
    }
    let (label, text) =
        line.split_once(':').filter(|(label, _)| label.starts_with(|c: char| c.is_alphabetic() || c == '*'))?;
    let column =
        Column::named(label).filter(|column| !matches!(column, Column::Question | Column::Option | Column::Ignored))?;
    Some(Field { column: Some(column), text: text.trim_prefix("**").to_owned(), is_ticked: false })
}

fn draft(entry: &Entry) -> Result<Draft, String> {
    let body = &entry.fields[0].text;
    let has_solution = entry.fields.iter().any(|field| matches!(field.column, Some(Column::Answer | Column::Option)));
    let (question, answer) =
        if has_solution { (format!("{}{body}", entry.heading), "") } else { (entry.heading.clone(), body.trim()) };
    let options =
        entry.fields.iter().filter(|field| field.column == Some(Column::Option) && !field.text.trim().is_empty());
    let ticked: Vec<String> = options
        .zip('A'..='Z')
        .filter(|(option, _)| option.is_ticked)
        .map(|(_, letter)| format!("({letter})"))
        .collect();

    let written = [(Column::Question, question.trim()), (Column::Topic, &entry.topic), (Column::Answer, answer)];
    let fields = entry.fields.iter().filter_map(|field| Some((field.column?, field.text.trim())));
    sheet::draft(written.into_iter().chain(fields).chain(ticked.iter().map(|letter| (Column::Answer, &**letter))))
}
