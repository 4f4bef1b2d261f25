//! `rehearse check`, and reading a bank for the other commands.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use rehearse_bank::import::{self, Column, Import};
use rehearse_bank::{Bank, Draft, Skipped};
use serde_json::json;

#[derive(clap::Args)]
pub struct Arguments {
    /// A spreadsheet, Markdown, JSON Lines, or an export from Moodle, Canvas, Anki or Quizlet
    bank: PathBuf,
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::Args)]
pub struct Reading {
    /// What a sheet's columns hold, in order, such as topic,question,answer,-,points
    #[arg(long, value_delimiter = ',', value_name = "NAMES", allow_hyphen_values = true, value_parser = |name: &str| Column::named(name).ok_or(anyhow!("no such kind of column")))]
    columns: Option<Vec<Column>>,
    /// Where a model answer is missing, take the notes for markers or the general feedback. Students will see them
    #[arg(long)]
    use_marker_notes: bool,
}

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = || -> Result<_> {
        if path.metadata()?.len() > import::MAX_FILE_BYTES {
            bail!(import::Error::TooLarge);
        }
        Ok(std::fs::read(path)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

impl Reading {
    /// The import, whose `skipped` also holds the drafts that are not ready, and the bank of those that are.
    pub fn read(&self, path: &Path) -> Result<(Import, Bank)> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut import = match import::read(&name, &read_file(path)?, self.columns.as_deref()) {
            Err(ref error @ import::Error::AmbiguousColumns { ref sample }) => {
                let first = sample
                    .first()
                    .map(|row| row.iter().map(|cell| cell.chars().take(30).collect::<String>()).collect::<Vec<_>>());
                bail!(
                    "{}: {error}. Its first row is {:?}. Name the columns in order, as in --columns topic,question,answer,-,points",
                    path.display(),
                    first.unwrap_or_default()
                )
            }
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        if self.use_marker_notes {
            import.course.drafts.iter_mut().for_each(Draft::accept_suggestion);
        }
        let (bank, unready) = import.course.bank();
        import.skipped.extend(unready);
        Ok((import, bank))
    }
}

fn warnings(import: &Import) -> Vec<Skipped> {
    let of = |draft: &Draft| {
        draft
            .warnings()
            .into_iter()
            .map(|warning| Skipped { place: draft.place.clone(), reason: warning.to_string() })
            .collect::<Vec<_>>()
    };
    import.course.drafts.iter().flat_map(of).collect()
}

/// Users' text must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn summarize(output: &mut impl Write, import: &Import, bank: &Bank) -> std::io::Result<()> {
    writeln!(output, "{} ready, {} skipped", bank.questions.len(), import.skipped.len())?;
    for (kind, entries) in [("skipped", &import.skipped), ("warning", &warnings(import))] {
        entries.iter().try_for_each(|entry| {
            writeln!(output, "  {kind}, {}: {}", printable(&entry.place), printable(&entry.reason))
        })?;
    }
    import.notes.iter().try_for_each(|note| writeln!(output, "  note: {}", printable(note)))?;
    if import.course.drafts.iter().any(|draft| draft.model_answers.is_empty() && !draft.suggestion.is_empty()) {
        writeln!(output, "Pass --use-marker-notes to take notes for markers as model answers.")?;
    }
    Ok(())
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (import, bank) = arguments.reading.read(&arguments.bank)?;
    let mut output = std::io::BufWriter::new(std::io::stdout().lock());
    if arguments.json {
        writeln!(
            output,
            "{}",
            json!({ "ready": bank.questions.len(), "skipped": import.skipped, "warnings": warnings(&import), "notes": import.notes })
        )?;
    } else {
        summarize(&mut output, &import, &bank)?;
    }
    Ok(output.flush()?)
}
