//! `rehearse unpack`

use std::path::PathBuf;

use anyhow::Result;
use rehearse_model::Checkpoint;

use crate::installation::ModelChoice;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    model: ModelChoice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let checkpoint =
        pollster::block_on(Checkpoint::from_package(arguments.model.manifest()?, &arguments.model.folder()))?;
    let files = [
        ("model.safetensors".to_owned(), checkpoint.save_all()?),
        ("pieces.json".to_owned(), serde_json::to_vec(&checkpoint.pieces)?),
        ("tokenizer-rules.json".to_owned(), checkpoint.tokenizer_rules.into_bytes()),
    ];
    Ok(rehearse_site::folder::write(&arguments.out, &files)?)
}
