//! `rehearse report`

use std::path::PathBuf;

use anyhow::Result;
use rehearse_quality::{Figure, Graded, corpora, examples, gaming, probes};
use rehearse_train::Recipe;
use rehearse_train::corpus::{Answer, Corpora, practice};

use crate::installation::{ModelChoice, shipped};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder with the marked corpora under marked/. Without it, only the probes run
    #[arg(long, value_name = "DIR", env = "REHEARSE_DATA")]
    data: Option<PathBuf>,
    /// Use the questions that this recipe holds out instead of the test sets, to choose settings on
    #[arg(long, value_name = "RECIPE")]
    held_out: Option<PathBuf>,
    #[command(flatten)]
    model: ModelChoice,
}

fn print(heading: &str, figures: Vec<Figure>) {
    println!("\n{heading}");
    figures.iter().for_each(|(name, value)| println!("  {name:<58}{value:.3}"));
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let grader = arguments.model.load()?;
    let marked_by_people = |name: &str, rows, learns: bool| -> Result<()> {
        let graded = Graded::new(&grader, rows)?;
        let mut figures = corpora::figures(&graded);
        figures.extend(if learns { examples::figures(&graded)? } else { Vec::new() });
        print(&format!("{name}: {} answers marked by people", graded.rows.len()), figures);
        Ok(())
    };
    let model_labelled = |name: &str, answers: &[Answer]| -> Result<()> {
        let gaming = gaming::figures(&grader, answers, &shipped("data/probes/gaming.json"))?;
        print(
            &format!("{name}: {} model-labelled answers", answers.len()),
            [probes::figures(&grader, answers)?, gaming].concat(),
        );
        Ok(())
    };

    if let Some(recipe) = &arguments.held_out {
        for corpus in Corpora::read(&Recipe::open(recipe, arguments.data.as_deref())?.marked_only())?.held_out {
            if corpus.answers[0].marks.is_some() {
                model_labelled(&corpus.name, &corpus.answers)?;
            } else {
                marked_by_people(&corpus.name, corpus.answers.into_iter().map(|answer| answer.row).collect(), true)?;
            }
        }
        return Ok(());
    }
    model_labelled("Fresh questions", &practice::read(&shipped("data/probes"))?)?;
    print("Reversals", vec![probes::reversals(&grader, &shipped("data/probes/reversals.jsonl"))?]);
    for (data, (name, split)) in arguments.data.iter().flat_map(|data| corpora::TEST_SETS.map(|set| (data, set))) {
        let rows = Graded::read_rows(&data.join(format!("marked/{name}.jsonl")), split)?;
        marked_by_people(
            &format!("{name} {}", split.unwrap_or("test")),
            rows,
            split == Some("test-ud") || name == "ar_asag",
        )?;
    }
    Ok(())
}
