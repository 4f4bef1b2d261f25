//! `rehearse review`, and learning from marked answers for the other commands.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use rehearse_bank::import::answer_sheet::{self, AnswerSheet};
use rehearse_bank::{Question, Response, Responses, review_export};
use rehearse_grader::review::Report;
use rehearse_grader::{Assessment, Examples, Mark};
use rehearse_train::write_atomically;
use serde_json::json;

use crate::check::{Reading, printable, read_file};
use crate::installation::{CpuGrader, ModelChoice};

#[derive(clap::Args)]
pub struct Arguments {
    /// Sheets of answers, Moodle's Responses and Grades reports, or students' dispute files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The questions, unless the sheet holds their model answers
    #[arg(long, value_name = "FILE")]
    bank: Option<PathBuf>,
    /// List the marks that differ from the grader's by more than this share of the maximum
    #[arg(long, default_value_t = 0.3, value_name = "SHARE")]
    threshold: f64,
    /// How many entries of each list to print
    #[arg(long, default_value_t = 10, value_name = "N")]
    top: usize,
    /// Write your sheet with the suggestions beside it, as .xlsx or .csv
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print everything as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    model: ModelChoice,
}

fn read_answers(paths: &[PathBuf], bank: &[Question]) -> Result<AnswerSheet> {
    let files = paths.iter().map(|path| read_file(path)).collect::<Result<Vec<_>>>()?;
    let sheet = answer_sheet::read(&files.iter().map(Vec::as_slice).collect::<Vec<_>>(), bank)
        .context("cannot read the answers")?;
    for problem in &sheet.responses.problems {
        eprintln!("{}: {}", problem.place, printable(&problem.reason));
    }
    Ok(sheet)
}

pub fn assess(grader: &CpuGrader, sheet: &Responses) -> Result<Vec<Assessment>> {
    let progress = ProgressBar::new(sheet.responses.len() as u64);
    let assess =
        |response: &Response| pollster::block_on(grader.assess(&sheet.questions[response.question], &response.answer));
    let assessed =
        sheet.responses.par_iter().with_max_len(8).map(assess).inspect(|_| progress.inc(1)).collect::<Result<_, _>>();
    progress.finish_and_clear();
    Ok(assessed?)
}

pub fn learn(grader: &CpuGrader, path: &Path, bank: &[Question]) -> Result<Examples> {
    let mut sheet = read_answers(&[path.to_owned()], bank)?.responses;
    sheet.responses.retain(|response| response.mark.is_some());
    ensure!(!sheet.responses.is_empty(), "{} holds no marked answer", path.display());
    Ok(Examples::learn(&sheet, &assess(grader, &sheet)?).0)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    ensure!((0.0..=1.0).contains(&arguments.threshold), "--threshold is a share of the maximum, from 0 to 1");
    let format = arguments.out.as_ref().map(|out| out.extension().unwrap_or_default().to_ascii_lowercase());
    ensure!(
        format.as_ref().is_none_or(|format| format == "xlsx" || format == "csv"),
        "--out must end in .xlsx or .csv"
    );
    let target = arguments.out.as_ref().and_then(|out| out.canonicalize().ok());
    ensure!(
        target.is_none()
            || arguments.files.iter().chain(&arguments.bank).all(|file| file.canonicalize().ok() != target),
        "--out would overwrite one of your files"
    );

    let bank = arguments.bank.as_ref().map(|path| arguments.reading.read(path)).transpose()?;
    let sheet = read_answers(&arguments.files, &bank.map(|(_, bank)| bank.questions).unwrap_or_default())?;
    ensure!(
        !sheet.responses.responses.is_empty(),
        "no answer matched a question; name the questions' file with --bank"
    );
    let report =
        Report::new(&sheet.responses, &assess(&arguments.model.load()?, &sheet.responses)?, arguments.threshold);

    let mut printed = Vec::new();
    if arguments.json {
        writeln!(printed, "{}", json!({ "sheet": sheet.responses, "report": report }))?;
    } else {
        describe(&mut printed, &sheet.responses, &report, arguments.top)?;
    }
    if let Some(out) = &arguments.out {
        let tables = sheet.with_suggestions(report.cells(), &[]);
        let bytes = if format.is_some_and(|format| format == "csv") {
            review_export::csv(&tables)?
        } else {
            review_export::xlsx(&tables)?
        };
        write_atomically(out, |file| Ok(file.write_all(&bytes)?))?;
    }
    Ok(std::io::stdout().write_all(&printed)?)
}

fn describe(output: &mut impl Write, sheet: &Responses, report: &Report, top: usize) -> std::io::Result<()> {
    writeln!(
        output,
        "{} answers to {} questions, {} unmarked",
        sheet.responses.len(),
        sheet.questions.len(),
        report.unmarked.len()
    )?;
    if let Some(comparison) = &report.agreement {
        writeln!(
            output,
            "\nAgreement with your {} marks, cross-validated\n{:<28}{:>8}{:>22}",
            comparison.marked, "", "Pearson", "MAE, share of max."
        )?;
        for (name, figures) in [
            ("Adapted to your marks", &comparison.adapted),
            ("Not adapted", &comparison.plain),
            ("Always the mean", &comparison.always_the_mean),
        ] {
            writeln!(
                output,
                "  {name:<26}{:>8}{:>22.3}",
                figures.pearson.map_or("-".to_owned(), |pearson| format!("{pearson:.3}")),
                figures.mae
            )?;
        }
        plot(output, sheet, report)?;
    }
    let mark = |index: usize| sheet.responses[index].mark.map_or("unmarked".to_owned(), |mark| format!("you {mark}"));
    for (heading, list) in
        [("Marks to look at again", &report.slips), ("Suggestions, the doubtful ones first", &report.unmarked)]
    {
        writeln!(output, "\n{heading}: {}", list.len())?;
        for &index in list.iter().take(top) {
            let (response, grade) = (&sheet.responses[index], &report.suggestions[index].grade);
            writeln!(
                output,
                "  {}: {}, Rehearse {} of {}\n    {}",
                response.place,
                mark(index),
                grade.points,
                grade.max_points,
                printable(&response.answer)
            )?;
            for (position, point) in grade.key_points.iter().enumerate() {
                let words = grade
                    .evidence
                    .iter()
                    .filter(|segment| segment.key_point == Some(position) && segment.mark != Some(Mark::Beyond));
                let words: String = words.map(|segment| format!(" \"{}\"", segment.text)).collect();
                writeln!(output, "    {:<12} {}{}", point.status, printable(&point.text), printable(&words))?;
            }
        }
    }
    writeln!(output, "\nNear-identical answers marked differently: {}", report.inconsistent.len())?;
    for &(first, second) in report.inconsistent.iter().take(top) {
        let [a, b] = [first, second].map(|index| format!("{} ({})", sheet.responses[index].place, mark(index)));
        writeln!(output, "  {a} and {b}: {}", printable(&sheet.responses[first].answer))?;
    }
    writeln!(output, "\nMost missed key points")?;
    for missed in report.missed.chunk_by(|a, b| a.question == b.question) {
        writeln!(output, "  {}", printable(&sheet.questions[missed[0].question].text))?;
        missed.iter().take(3).try_for_each(|entry| {
            writeln!(output, "    {} of {}: {}", entry.missed, entry.answers, printable(&entry.key_point))
        })?;
    }
    Ok(())
}

/// Counts of answers by quarter of the maximum.
fn plot(output: &mut impl Write, sheet: &Responses, report: &Report) -> std::io::Result<()> {
    let quarter = |share: f64| (share * 4.0).round() as usize;
    let pairs = report
        .suggestions
        .iter()
        .enumerate()
        .filter_map(|(index, ours)| Some((quarter(sheet.share(index)?), quarter(ours.grade.share()))));
    writeln!(
        output,
        "\n  You \\ Rehearse{}",
        (0..5).map(|quarter| format!("{:>6}%", quarter * 25)).collect::<String>()
    )?;
    for (quarter, counts) in rehearse_grader::agreement::Confusion::new(5, pairs).counts.iter().enumerate().rev() {
        writeln!(
            output,
            "  {:>13}%{}",
            quarter * 25,
            counts.iter().map(|count| format!("{count:>7}")).collect::<String>()
        )?;
    }
    Ok(())
}
