//! `rehearse train`

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use rehearse_grader::agreement;
use rehearse_quality::Graded;
use rehearse_train::own_model::{BeforeAndAfter, OwnModel};
use rehearse_train::pipeline::{self, Job};
use rehearse_train::{Compute, Recipe, offline};

use crate::eval::print_row;
use crate::installation::shipped;

#[derive(clap::Args)]
pub struct Arguments {
    /// A recipe [default: recipes/practice.toml]; with --from, your marked answers
    file: Option<PathBuf>,
    /// Where to keep the run. The same command resumes a recipe's run
    #[arg(long, value_name = "DIR", default_value = "runs/latest")]
    out: PathBuf,
    #[arg(long, value_enum, default_value = "cpu")]
    device: Device,
    /// The folder that `$data` stands for in the recipe
    #[arg(long, value_name = "DIR", env = "REHEARSE_DATA")]
    data: Option<PathBuf>,
    /// Fine-tuned weights for the student to go on from
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    start: Option<PathBuf>,
    /// Seconds between saves of the run's state
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    save_every: u64,
    /// Train nothing: write compact copies of the recipe's base models, for a machine with no network
    #[arg(long, value_name = "DIR", conflicts_with = "from")]
    pack_bases: Option<PathBuf>,
    /// Train nothing: write the recipe's training questions, from which drafts are made
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "pack_bases"])]
    write_questions: Option<PathBuf>,
    /// Adapt this exported model (or "shipped") to your marked answers
    #[arg(long, value_name = "MODEL", requires = "file")]
    from: Option<PathBuf>,
    /// With --from: passes over your answers
    #[arg(long, default_value_t = 3, requires = "from", value_parser = clap::value_parser!(u8).range(1..))]
    epochs: u8,
    /// With --from: folds of the cross-validation
    #[arg(long, default_value_t = 3, requires = "from", value_parser = clap::value_parser!(u8).range(2..))]
    folds: u8,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Device {
    Cpu,
    Cuda,
}

impl Device {
    pub fn open(self) -> Result<Compute> {
        match self {
            Self::Cpu => Ok(Compute::cpu()),
            Self::Cuda => Compute::cuda(),
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let compute = arguments.device.open()?;
    let file = arguments.file.clone().unwrap_or_else(|| shipped("recipes/practice.toml"));
    let weights = if let Some(from) = &arguments.from {
        let from = if from == Path::new("shipped") { shipped("models") } else { from.clone() };
        adapt(
            arguments,
            &OwnModel {
                from: &from,
                answers: &Graded::read_rows(&file, None)?,
                compute: &compute,
                epochs: arguments.epochs.into(),
                seed: 1,
            },
        )?
    } else {
        let recipe = Recipe::open(&file, arguments.data.as_deref())?;
        if let Some(cache) = &arguments.pack_bases {
            return offline::pack_bases(&recipe, cache);
        }
        if let Some(path) = &arguments.write_questions {
            return offline::write_questions(&recipe, path);
        }
        let save_every = Duration::from_secs(arguments.save_every);
        pipeline::run(&Job {
            recipe: &recipe,
            compute: &compute,
            out: &arguments.out,
            save_every,
            start: arguments.start.as_deref(),
        })?
    };
    eprintln!("Next: rehearse export {} --out DIR", weights.display());
    Ok(())
}

fn adapt(arguments: &Arguments, own: &OwnModel) -> Result<PathBuf> {
    let BeforeAndAfter { before, after } = own.cross_validate(arguments.folds.into())?;
    println!(
        "{} answers, {}-fold cross-validation\n\n{:<24}{:>10}{:>18}",
        before.len(),
        arguments.folds,
        "",
        "Before",
        "After"
    );
    print_row("Pearson", agreement::pearson(&before), agreement::pearson(&after));
    print_row("MAE, share of maximum", agreement::mae(&before), agreement::mae(&after));
    print_row("QWK", agreement::quadratic_kappa(&before), agreement::quadratic_kappa(&after));
    let path = arguments.out.join(pipeline::WEIGHTS);
    own.finish(&path)?;
    Ok(path)
}
