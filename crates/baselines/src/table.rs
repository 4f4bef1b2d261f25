//! The published figures beside ours, as Markdown.

use anyhow::Result;

use crate::outcome::Outcome;
use crate::plan::{Method, System};
use crate::reproduction::Reproduction;

const NOT_RUN: &str = "not run";
const SCORE_COLUMNS: [&str; 7] = [
    "System",
    "Encoder",
    "Folds, published",
    "Folds, ours",
    "Test set, published",
    "Test set, ours",
    "Exact / within an eighth",
];
const LABEL_COLUMNS: [&str; 6] =
    ["System", "Encoder", "Published", "Ours", "Needs context: yes / no", "Extra information: yes / no"];

pub fn markdown(reproduction: &Reproduction) -> Result<String> {
    let mut lines = Vec::new();
    for (corpus, systems) in reproduction.plan.by_corpus() {
        let has_scores = corpus.step.is_some();
        let (figures, columns) = if has_scores {
            ("Pearson / RMSE / MAE", &SCORE_COLUMNS[..])
        } else {
            ("accuracy / kappa", &LABEL_COLUMNS[..])
        };
        lines.extend([format!("### {}: {figures}\n", corpus.title), row(columns), row(&vec!["---"; columns.len()])]);
        for system in systems {
            let outcome = reproduction.outcome(system)?;
            let outcome = outcome.as_ref();
            let mut cells =
                vec![system.name.clone(), encoder(reproduction, system), published(&system.published), folds(outcome)];
            cells.extend(if has_scores { test_set(system, outcome).to_vec() } else { by_flags(outcome).to_vec() });
            lines.push(row(&cells));
        }
        lines.push(String::new());
    }
    Ok(lines.join("\n"))
}

fn row(cells: &[impl AsRef<str>]) -> String {
    cells.iter().map(|cell| format!("| {} ", cell.as_ref().replace('|', "\\|"))).collect::<String>() + "|"
}

fn slashed(figures: &[f64], format: impl Fn(f64) -> String) -> String {
    let shown = |&figure: &f64| if figure.is_finite() { format(figure) } else { "undefined".to_owned() };
    figures.iter().map(shown).collect::<Vec<_>>().join(" / ")
}

fn decimals(figure: f64) -> String {
    format!("{figure:.3}")
}

fn published(figures: &[f64]) -> String {
    slashed(figures, |figure| format!("{figure:.*}", figure.to_string().len().max(4) - 2))
}

fn percent(shares: Option<[f64; 2]>) -> String {
    shares.map(|shares| slashed(&shares, |share| format!("{:.1}%", 100.0 * share))).unwrap_or_default()
}

fn encoder(reproduction: &Reproduction, system: &System) -> String {
    match (system.method, reproduction.word_vectors, &system.encoder, &system.stands_in_for) {
        (Method::Alignment(_), Some(file), ..) => format!("`{}`", file.file_name().unwrap_or_default().display()),
        (_, _, Some(encoder), Some(original)) => format!("`{encoder}`, standing in for {original}"),
        (_, _, Some(encoder), None) => format!("`{encoder}`"),
        (_, _, None, _) => String::new(),
    }
}

/// Each mean with its standard deviation.
fn folds(outcome: Option<&Outcome>) -> String {
    let Some(outcome) = outcome.filter(|outcome| !outcome.folds.is_empty()) else { return NOT_RUN.to_owned() };
    let figure = |[mean, deviation]: [f64; 2]| {
        slashed(&[mean], decimals) + &if deviation.is_finite() { format!(" ± {deviation:.3}") } else { String::new() }
    };
    let figures = outcome.over_folds().into_iter().map(figure).collect::<Vec<_>>().join(" / ");
    let (run, planned) = (outcome.folds.len(), outcome.planned_folds);
    if run < planned { format!("{figures} ({run} of {planned} folds)") } else { figures }
}

fn test_set(system: &System, outcome: Option<&Outcome>) -> [String; 3] {
    let ours = outcome.and_then(|outcome| Some(slashed(&outcome.figures(outcome.test_set.as_ref()?), decimals)));
    // Only the corpus's own protocol has a test set.
    let absent = if system.protocol.is_some() { "" } else { NOT_RUN };
    [
        published(&system.published_test),
        ours.unwrap_or(absent.to_owned()),
        percent(outcome.and_then(Outcome::closeness)),
    ]
}

fn by_flags(outcome: Option<&Outcome>) -> [String; 2] {
    [
        percent(outcome.and_then(|outcome| outcome.accuracy_by(|flags| flags.needs_context))),
        percent(outcome.and_then(|outcome| outcome.accuracy_by(|flags| flags.has_extra_information))),
    ]
}
