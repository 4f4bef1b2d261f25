//! Reading the files that questions come in. Nothing is dropped silently: what gives no draft is listed.

mod anki;
pub mod answer_sheet;
mod archive;
mod cloze;
mod columns;
mod decode;
mod gift;
mod json;
pub(crate) mod markdown;
mod moodle;
mod qti;
mod rich_text;
pub(crate) mod sheet;
mod sqlite;
pub mod table;
mod xml;

pub use columns::Column;
pub use decode::{decode, json_lines};
pub use rich_text::model_answer_text;
use serde::Serialize;

use crate::{Course, Draft, Skipped, pattern};

pub const MAX_FILE_BYTES: u64 = 200_000_000;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the file is larger than 200 MB")]
    TooLarge,
    #[error("the archive unpacks to more than 500 MB")]
    UnpacksTooLarge,
    #[error("the XML is nested more than {} levels deep", xml::MAX_DEPTH)]
    TooDeep,
    #[error("it is not clear which columns hold the question and the model answer")]
    AmbiguousColumns { sample: Vec<Vec<String>> },
    #[error("line {0} opens a quotation mark that is never closed")]
    UnclosedQuote(u64),
    #[error("{0}")]
    Unreadable(String),
    #[error("the archive is damaged")]
    Zip(#[from] zip::result::ZipError),
    #[error("the spreadsheet cannot be read")]
    Spreadsheet(#[from] calamine::Error),
    #[error("the XML is not well-formed")]
    Xml(#[from] roxmltree::Error),
    #[error("the file is damaged")]
    Io(#[from] std::io::Error),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Import {
    pub course: Course,
    /// What is no question of a kind that Rehearse marks.
    pub skipped: Vec<Skipped>,
    /// Other parts of the file that were not used, such as a column.
    pub notes: Vec<String>,
}

/// Reads a file by its contents, helped by the ending of its `name`. `columns` overrides a sheet's own header.
pub fn read(name: &str, bytes: &[u8], columns: Option<&[Column]>) -> Result<Import> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::TooLarge);
    }
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let mut import = Import::default();
    if table::is_workbook(bytes)? {
        sheet::read(&mut import, table::from_workbook(bytes)?, columns)?;
    } else if archive::is_zip(bytes) {
        let mut archive = archive::Archive::open(bytes)?;
        if archive.names().iter().any(|name| name.starts_with("collection.anki")) {
            anki::read_package(&mut import, &mut archive)?;
        } else {
            qti::read_cartridge(&mut import, &mut archive)?;
        }
    } else {
        read_text(&mut import, &extension.to_lowercase(), &table::text(bytes)?, columns)?;
    }
    if import.course.title.is_empty() {
        import.course.title = stem.replace('_', " ");
    }
    Ok(import)
}

fn read_text(import: &mut Import, extension: &str, text: &str, columns: Option<&[Column]>) -> Result<()> {
    let start = text.trim_start();
    let head = &start[..start.floor_char_boundary(20_000)];
    let is_sheet = matches!(extension, "csv" | "tsv") || columns.is_some();
    if pattern!(r"^<(\?xml|!--|!DOCTYPE|quiz|questestinterop)").is_match(head) {
        xml::read(import, start)
    } else if matches!(extension, "jsonl" | "ndjson" | "json") || pattern!(r#"^(\[\s*)?\{\s*""#).is_match(head) {
        json::read(import, text)
    } else if extension == "gift" || (!is_sheet && extension != "md" && gift::is_gift(head)) {
        gift::read(import, text);
        Ok(())
    } else if matches!(extension, "md" | "markdown")
        || (!is_sheet && !head.contains('\t') && pattern!(r"(?m)^#{2,3} ").is_match(head))
    {
        markdown::read(import, text);
        Ok(())
    } else if anki::is_text_export(head) && (!is_sheet || head.contains("#separator")) {
        anki::read_text(import, text)
    } else {
        sheet::read(import, vec![table::from_text(text, !is_sheet)?], columns)
    }
}

impl Import {
    /// Files one question's outcome: its draft, or the reason why there is none.
    fn add(&mut self, place: String, outcome: Result<Draft, String>) {
        match outcome {
            Ok(draft) => self.course.drafts.push(Draft { place, ..draft }),
            Err(reason) => self.skipped.push(Skipped { place, reason }),
        }
    }
}

fn unsupported(kind: &str) -> String {
    format!("questions of the type \"{kind}\" are not supported")
}

/// A number with a decimal point or comma, also in full-width digits.
pub fn number(text: &str) -> Option<f64> {
    let plain = text.trim().chars().map(|c| match c {
        ',' => '.',
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    });
    plain.collect::<String>().parse().ok().filter(|number: &f64| number.is_finite())
}
