//! `rehearse eval`

use std::path::PathBuf;

use anyhow::Result;
use rehearse_bank::Verdict;
use rehearse_grader::agreement::{self, Pairs};
use rehearse_quality::{GROUPINGS, Graded};

use crate::installation::ModelChoice;

#[derive(clap::Args)]
pub struct Arguments {
    /// JSON Lines as for `grade`, with a `score` or a `label`
    file: PathBuf,
    /// Only the rows with this `split`
    #[arg(long, value_name = "NAME")]
    split: Option<String>,
    #[command(flatten)]
    model: ModelChoice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let rows = Graded::read_rows(&arguments.file, arguments.split.as_deref())?;
    let graded = Graded::new(&arguments.model.load()?, rows)?;
    let (assessed, shares) = (&graded.assessments, graded.shares(|ours| ours.grade.share()));
    let mean = agreement::mean(shares.iter().map(|pair| pair.0));
    let baseline: Vec<_> = shares.iter().map(|pair| (pair.0, mean)).collect();
    let in_points = |shares: &Pairs| -> Vec<_> {
        shares
            .iter()
            .zip(assessed)
            .map(|((a, b), ours)| (a * ours.grade.max_points, b * ours.grade.max_points))
            .collect()
    };

    println!("{} answers\n\n{:<24}{:>10}{:>18}", shares.len(), "", "Rehearse", "Always the mean");
    let compare = |name: &str, figure: &dyn Fn(&Pairs) -> f64| print_row(name, figure(&shares), figure(&baseline));
    compare("Pearson", &agreement::pearson);
    compare("RMSE, points", &|pairs| agreement::rmse(&in_points(pairs)));
    compare("MAE, points", &|pairs| agreement::mae(&in_points(pairs)));
    compare("QWK", &agreement::quadratic_kappa);
    compare("Exact", &|pairs| agreement::within(&in_points(pairs), 0.0));
    compare("Within one point", &|pairs| agreement::within(&in_points(pairs), 1.0));
    print_row("Pearson before rounding", agreement::pearson(&graded.shares(|ours| ours.estimate)), f64::NAN);
    print_row("Unsure", agreement::rate(assessed.iter().map(|ours| ours.grade.unsure)), f64::NAN);

    if graded.rows.iter().all(|row| row.label.is_none()) {
        return Ok(());
    }
    println!("\n{:<24}{:>10}{:>18}", "", "Rehearse", "Always commonest");
    for (name, classes) in GROUPINGS {
        let always = |verdict| graded.confusion(classes, |_| verdict);
        let commonest = Verdict::ALL
            .map(always)
            .into_iter()
            .max_by(|a, b| a.accuracy().total_cmp(&b.accuracy()))
            .expect("four verdicts");
        let ours = graded.confusion(classes, |ours| ours.grade.verdict);
        print_row(&format!("Accuracy, {name}"), ours.accuracy(), commonest.accuracy());
        print_row(&format!("Macro-F1, {name}"), ours.macro_f1(), commonest.macro_f1());
    }
    println!("\n{:<18}{}", "People \\ Rehearse", Verdict::ALL.map(|verdict| format!("{verdict:>15}")).concat());
    for (verdict, counts) in Verdict::ALL.iter().zip(graded.confusion(GROUPINGS[2].1, |ours| ours.grade.verdict).counts)
    {
        println!("{verdict:<18}{}", counts.iter().map(|count| format!("{count:>15}")).collect::<String>());
    }
    Ok(())
}

pub fn print_row(name: &str, first: f64, second: f64) {
    let figure = |value: f64| if value.is_finite() { format!("{value:.3}") } else { "-".to_owned() };
    println!("{name:<24}{:>10}{:>18}", figure(first), figure(second));
}
