//! `rehearse gpu-check`

use std::path::PathBuf;

use anyhow::Result;
use rehearse_train::corpus::Corpora;
use rehearse_train::{Recipe, probe};

use crate::train::Device;

#[derive(clap::Args)]
pub struct Arguments {
    /// Its corpora give the rows, and each of its models is checked
    recipe: PathBuf,
    #[arg(long, value_enum, default_value = "cuda")]
    device: Device,
    /// The folder that `$data` stands for in the recipe
    #[arg(long, value_name = "DIR", env = "REHEARSE_DATA")]
    data: Option<PathBuf>,
    /// Steps to time
    #[arg(long, default_value_t = 120)]
    steps: usize,
    /// Steps to compare with the CPU
    #[arg(long, default_value_t = 5)]
    compared_steps: usize,
    /// Write the student's timed batches here, for a peer to replay
    #[arg(long, value_name = "FILE")]
    batches: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let compute = arguments.device.open()?;
    let recipe = Recipe::open(&arguments.recipe, arguments.data.as_deref())?.marked_only();
    let rows = Corpora::read(&recipe)?.train;
    for settings in recipe.trainings() {
        let checkpoint = settings.open()?;
        let tokenizer = checkpoint.tokenizer()?;
        let rows: Vec<_> = rows.iter().step_by(2).flat_map(|row| row.clone().passes(&tokenizer)).collect();
        let comparison = probe::compare_with_cpu(
            &checkpoint,
            &compute,
            &rows[..8.min(rows.len())],
            arguments.compared_steps,
            settings.learning_rate / 4.0,
        )?;
        println!("{}: {}", settings.base, serde_json::to_string(&comparison)?);
        let timing = probe::time_steps(&checkpoint, &compute, &rows, settings, arguments.steps)?;
        println!("{}: {:.0} tokens/s", settings.base, timing.tokens_per_second);
        if let Some(path) = &arguments.batches {
            std::fs::write(path, serde_json::to_vec(&timing)?)?;
        }
    }
    Ok(())
}
