//! Anki's text exports and `.apkg` packages. A note is one question: its first field asks, its second answers.

use std::cell::RefCell;
use std::collections::HashMap;

use prost::Message;

use super::archive::Archive;
use super::rich_text::{self, NO_FILES, markdown, plain};
use super::sqlite::{Database, Value};
use super::{Error, Import, Result, cloze, table};
use crate::{Draft, pattern};

pub fn is_text_export(text: &str) -> bool {
    text.starts_with('#')
        && text.lines().next().is_some_and(|line| line.starts_with("#separator") || !line.contains(['\t', ',', ';']))
}

pub fn read_text(import: &mut Import, text: &str) -> Result<()> {
    let header: Vec<&str> = text.lines().take_while(|line| line.starts_with('#')).collect();
    // A spreadsheet pads these lines with its separator when it saves them.
    let setting = |name: &str| header.iter().find_map(|line| line[1..].strip_prefix(name)?.strip_prefix(':'));
    let word = |name: &str| setting(name).map(|value| value.trim_matches([',', ';', '\t', ' ']).to_lowercase());
    let body: String = text
        .lines()
        .enumerate()
        .flat_map(|(index, line)| [if index < header.len() { "" } else { line }, "\n"])
        .collect();
    let named =
        [("tab", b'\t'), ("comma", b','), ("semicolon", b';'), ("pipe", b'|'), ("colon", b':'), ("space", b' ')];
    let stated =
        named.iter().find(|(name, _)| word("separator").as_deref() == Some(name)).map(|(_, separator)| *separator);
    let separator = stated
        .filter(|&separator| body.as_bytes().contains(&separator))
        .unwrap_or_else(|| table::find_separator(&body));

    let [guid, deck, tags, note_type] = ["guid", "deck", "tags", "notetype"]
        .map(|name| word(&format!("{name} column"))?.parse::<usize>().ok()?.checked_sub(1));
    for row in table::separated(&body, separator, true)?.rows {
        let fields = (0..row.cells.len())
            .filter(|column| ![guid, deck, tags, note_type].contains(&Some(*column)))
            .map(|column| row.cell(column));
        let escape = |field: &str| {
            if word("html").as_deref() == Some("false") {
                html_escape::encode_text(field).replace('\n', "<br>")
            } else {
                field.to_owned()
            }
        };
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let draft = note(&fields.map(escape).collect::<Vec<_>>(), cell(guid), cell(deck.or(tags)));
        let outcome = draft.map(|draft| rich_text::gather_images(draft, &mut import.course, NO_FILES));
        import.add(format!("row {}", row.number), outcome);
    }
    Ok(())
}

#[derive(Message)]
struct MediaList {
    #[prost(message, repeated, tag = "1")]
    entries: Vec<MediaEntry>,
}

#[derive(Message)]
struct MediaEntry {
    #[prost(string, tag = "1")]
    name: String,
}

pub fn read_package(import: &mut Import, archive: &mut Archive) -> Result<()> {
    // Beside the newer files, the older one holds only a note that asks to update Anki.
    let names = archive.names();
    let newest =
        ["collection.anki21b", "collection.anki21"].into_iter().find(|name| names.iter().any(|found| found == name));
    let bytes = archive.read(newest.unwrap_or("collection.anki2"))?;
    let damaged = || Error::Unreadable("the Anki collection is damaged".to_owned());
    let database = Database::open(&bytes).ok_or_else(damaged)?;

    let list = archive.read("media").unwrap_or_default();
    let entries: HashMap<String, String> = serde_json::from_slice(&list).unwrap_or_else(|_| {
        MediaList::decode(&*list)
            .unwrap_or_default()
            .entries
            .into_iter()
            .enumerate()
            .map(|(index, entry)| (index.to_string(), entry.name))
            .collect()
    });
    let entries: HashMap<String, String> = entries.into_iter().map(|(entry, name)| (name, entry)).collect();
    let archive = RefCell::new(archive);
    let files = |name: &str| archive.borrow_mut().read(entries.get(name)?).ok();

    let decks = deck_names(&database);
    let deck_of_card =
        |(_, card): (i64, Vec<Value>)| Some((card.get(1)?.integer()?, decks.get(&card.get(2)?.integer()?)?));
    let deck_of_note: HashMap<i64, &String> =
        database.table("cards").unwrap_or_default().into_iter().filter_map(deck_of_card).collect();
    for (index, (id, columns)) in database.table("notes").ok_or_else(damaged)?.into_iter().enumerate() {
        let text = |column: usize| columns.get(column).map_or("", Value::text);
        let fields: Vec<String> = text(6).split('\x1f').map(str::to_owned).collect();
        let draft = note(&fields, text(1), deck_of_note.get(&id).map_or("", |deck| deck));
        let outcome = draft.map(|draft| rich_text::gather_images(draft, &mut import.course, &files));
        import.add(format!("note {}", index + 1), outcome);
    }
    Ok(())
}

/// From their own table, or in older collections from JSON in the collection's row.
fn deck_names(database: &Database) -> HashMap<i64, String> {
    #[derive(serde::Deserialize)]
    struct Deck {
        name: String,
    }
    let from_table = |rows: Vec<(i64, Vec<Value>)>| {
        rows.into_iter().filter_map(|(id, deck)| Some((id, deck.get(1)?.text().replace('\x1f', "::")))).collect()
    };
    let from_json = || {
        let decks: HashMap<i64, Deck> = serde_json::from_str(database.table("col")?.first()?.1.get(10)?.text()).ok()?;
        Some(decks.into_iter().map(|(id, deck)| (id, deck.name)).collect())
    };
    database.table("decks").map(from_table).or_else(from_json).unwrap_or_default()
}

fn note(fields: &[String], guid: &str, deck: &str) -> Result<Draft, String> {
    let field = |index: usize| {
        fields
            .get(index)
            .map(|field| pattern!(r"\[sound:[^\]]*\]").replace_all(field, "").into_owned())
            .unwrap_or_default()
    };
    let (front, back) = (field(0), field(1));
    if front.trim().is_empty() && fields.first().is_some_and(|front| front.contains("[sound:")) {
        return Err("its question is only a sound".to_owned());
    }
    if front.contains("image-occlusion:") {
        return Err(super::unsupported("image occlusion"));
    }
    let (question, gaps) = cloze::anki(&front);
    let answer = match &gaps[..] {
        [] => plain(&back),
        [gap] => plain(gap),
        _ => gaps.iter().map(|gap| format!("- {}\n", plain(gap))).collect(),
    };
    Ok(Draft {
        id: guid.to_owned(),
        topic: deck.rsplit("::").next().unwrap_or_default().to_owned(),
        question: markdown(&question),
        model_answers: vec![answer],
        explanation: if !gaps.is_empty() || back.contains("<img") { markdown(&back) } else { String::new() },
        ..Draft::default()
    })
}
