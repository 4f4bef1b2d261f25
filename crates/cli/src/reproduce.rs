//! `rehearse reproduce`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rehearse_baselines::{Plan, Reproduction, System, plots, table};
use rehearse_train::write_atomically;

use crate::installation::shipped;
use crate::train::Device;

#[derive(clap::Args)]
pub struct Arguments {
    /// The systems to run, by their ids in the plan [default: all]
    systems: Vec<String>,
    /// The corpora, systems and published figures [default: recipes/papers.toml]
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// The folder that `$data` stands for in the plan
    #[arg(long, value_name = "DIR", env = "REHEARSE_DATA")]
    data: Option<PathBuf>,
    /// Where predictions, the table and the plots go. Folds that are there do not run again
    #[arg(long, value_name = "DIR", default_value = "runs/papers")]
    out: PathBuf,
    #[arg(long, value_enum, default_value = "cpu")]
    device: Device,
    /// Run only the test set and this many folds of each system
    #[arg(long, value_name = "COUNT")]
    folds: Option<usize>,
    /// Run nothing: only write the table and the plots
    #[arg(long, conflicts_with_all = ["systems", "folds"])]
    table_only: bool,
    /// A name on the hub or a folder, in place of the named systems' encoder
    #[arg(long, value_name = "MODEL", requires = "systems")]
    encoder: Option<String>,
    /// Rehearse's weights, from training that saw none of the plan's corpora
    #[arg(long, value_name = "FILE", default_value = "runs/papers-base/student.safetensors")]
    weights: PathBuf,
    /// Static vectors for word alignment, in word2vec's text or binary (.bin) format
    #[arg(long, value_name = "FILE")]
    word_vectors: Option<PathBuf>,
    /// WordNet's folder of index files
    #[arg(long, value_name = "DIR", default_value = "/usr/share/wordnet")]
    wordnet: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let file = arguments.plan.clone().unwrap_or_else(|| shipped("recipes/papers.toml"));
    let mut plan = Plan::open(&file, arguments.data.as_deref())?;
    let ids: Vec<&str> = plan.systems.iter().map(|system| &*system.id).collect();
    for id in &arguments.systems {
        ensure!(ids.contains(&&**id), "there is no system {id}; the plan has {}", ids.join(", "));
    }
    let is_chosen = |system: &System| arguments.systems.is_empty() || arguments.systems.contains(&system.id);
    for system in plan.systems.iter_mut().filter(|system| is_chosen(system) && system.encoder.is_some()) {
        system.encoder = arguments.encoder.clone().or(system.encoder.take());
    }
    let reproduction = Reproduction {
        plan: &plan,
        compute: &arguments.device.open()?,
        out: &arguments.out,
        weights: &arguments.weights,
        wordnet: &arguments.wordnet,
        word_vectors: arguments.word_vectors.as_deref(),
    };

    // One model that does not download should not cost the others their run.
    let mut failed = Vec::new();
    for system in plan.systems.iter().filter(|system| is_chosen(system) && !arguments.table_only) {
        if let Err(error) = reproduction.run(system, arguments.folds.unwrap_or(usize::MAX)) {
            eprintln!("{}: {error:#}", system.id);
            failed.push(&*system.id);
        }
    }
    let table = table::markdown(&reproduction)?;
    for (name, text) in plots::all(&reproduction)?.iter().chain([&("table.md".to_owned(), table.clone())]) {
        write_atomically(&arguments.out.join(name), |file| Ok(file.write_all(text.as_bytes())?))?;
    }
    write!(std::io::stdout(), "{table}")?;
    ensure!(failed.is_empty(), "these did not finish: {}", failed.join(", "));
    Ok(())
}
