//! `rehearse grade`

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rehearse_bank::MarkedAnswer;
use rehearse_bank::import::json_lines;
use rehearse_grader::{Examples, Grade};
use serde_json::json;

use crate::check::printable;
use crate::installation::{CpuGrader, ModelChoice};
use crate::review::learn;

/// Rows in memory at once.
const CHUNK: usize = 1024;

#[derive(clap::Args)]
pub struct Arguments {
    /// JSON Lines with `question`, `references` and `answer`
    file: PathBuf,
    /// Adapt to the marked answers in this file or sheet
    #[arg(long, value_name = "MARKED")]
    examples: Option<PathBuf>,
    /// Print a line of JSON for each row
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    model: ModelChoice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let file = File::open(&arguments.file).with_context(|| format!("cannot open {}", arguments.file.display()))?;
    ensure!(!arguments.file.is_dir(), "{} is a folder", arguments.file.display());
    let grader = arguments.model.load()?;
    let examples = arguments.examples.as_ref().map(|path| learn(&grader, path, &[])).transpose()?;
    let mut rows = json_lines::<MarkedAnswer>(file).peekable();
    let (mut output, mut failures) = (BufWriter::new(std::io::stdout().lock()), 0);
    while rows.peek().is_some() {
        let chunk: Vec<_> = rows.by_ref().take(CHUNK).collect();
        let grades: Vec<_> = chunk
            .into_par_iter()
            .with_max_len(1)
            .map(|(line, row)| (line, row.map_err(Into::into).and_then(|row| grade(&grader, &row, examples.as_ref()))))
            .collect();
        for (line, grade) in grades {
            match grade {
                Ok(grade) if arguments.json => writeln!(output, "{}", serde_json::to_string(&grade)?)?,
                Ok(grade) => describe(&mut output, line, &grade)?,
                Err(error) => {
                    failures += 1;
                    eprintln!("line {line}: {error:#}");
                    if arguments.json {
                        writeln!(output, "{}", json!({ "line": line, "error": format!("{error:#}") }))?;
                    }
                }
            }
        }
        output.flush()?;
    }
    ensure!(failures == 0, "{failures} of the rows could not be graded");
    Ok(())
}

fn grade(grader: &CpuGrader, row: &MarkedAnswer, examples: Option<&Examples>) -> Result<Grade> {
    let answer = row.answer.as_deref().context("the row has no \"answer\"")?;
    let mut question = row.to_question()?;
    if let Some(examples) = examples {
        examples.apply(&mut question, true);
    }
    Ok(pollster::block_on(grader.grade(&question, answer))?)
}

fn describe(output: &mut impl Write, line: usize, grade: &Grade) -> std::io::Result<()> {
    let doubt = if grade.unsure { " (unsure)" } else { "" };
    writeln!(output, "line {line}: {} of {}, {}{doubt}", grade.points, grade.max_points, grade.verdict)?;
    grade
        .key_points
        .iter()
        .try_for_each(|point| writeln!(output, "  {:<12} {}", point.status.to_string(), printable(&point.text)))
}
