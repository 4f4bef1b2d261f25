//! `rehearse export`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use pollster::block_on;
use rehearse_bank::import::decode;
use rehearse_bank::pattern;
use rehearse_model::Checkpoint;
use rehearse_model::cpu::Cpu;
use rehearse_model::package::{Coverage, Export, Manifest, Precision, choose_pieces};
use rehearse_train::corpus::Corpora;
use rehearse_train::{Recipe, base, calibrate};

use crate::installation::shipped;

const DEFAULT_BASE: &str = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1";

#[derive(clap::Args)]
pub struct Arguments {
    /// Weights from `rehearse train` [default: those of --packs-from, to add a language or calibrate]
    weights: Option<PathBuf>,
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The base model, by name or folder [default: the one that the weights name]
    #[arg(long, value_name = "MODEL")]
    base: Option<String>,
    /// Make a vocabulary pack from a text sample, as in sv=swedish.txt
    #[arg(long, value_name = "CODE=FILE", value_parser = parse_pack)]
    pack: Vec<(String, PathBuf)>,
    /// The model whose packs are taken over [default: the shipped one]
    #[arg(long, value_name = "DIR")]
    packs_from: Option<PathBuf>,
    /// Take over no packs: for another base model
    #[arg(long, conflicts_with = "packs_from", requires_all = ["pack", "weights"])]
    only_new_packs: bool,
    /// Calibrate on the questions that this recipe holds out
    #[arg(long, value_name = "RECIPE")]
    calibrate: Option<PathBuf>,
    /// The folder that `$data` stands for in the recipe
    #[arg(long, value_name = "DIR", env = "REHEARSE_DATA")]
    data: Option<PathBuf>,
}

fn parse_pack(argument: &str) -> Result<(String, PathBuf)> {
    let (code, path) = argument.split_once('=').context("expected CODE=FILE")?;
    ensure!(pattern!("^[a-z]{2,3}$").is_match(code), "a language code is two or three small letters");
    Ok((code.to_owned(), path.into()))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let read = |path: &PathBuf| std::fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let earlier = arguments.packs_from.clone().unwrap_or_else(|| shipped("models"));
    let weights = arguments.weights.as_ref().map(read).transpose()?;
    let named_base = weights.as_deref().map(Checkpoint::base_of).transpose()?.flatten();
    let base = arguments.base.as_deref().or(named_base.as_deref()).unwrap_or(DEFAULT_BASE);

    let mut export = match &weights {
        None => block_on(Export::open(&earlier))?,
        Some(weights) => {
            let mut checkpoint = base::open(base, None)?;
            checkpoint.load_weights(weights)?;
            let mut export = block_on(Export::new(&checkpoint, Precision::SHIPPED))?;
            if !arguments.only_new_packs {
                let packs = arguments.packs_from.clone().or(base::package(base)).unwrap_or(earlier);
                block_on(export.reuse_packs(&Manifest::open(&packs)?, &packs))?;
            }
            export
        }
    };
    if !arguments.pack.is_empty() {
        // An exported model has lost the rest of its base's vocabulary.
        let full = base::open(if base::package(base).is_some() { DEFAULT_BASE } else { base }, None)?;
        let tokenizer = full.tokenizer()?;
        let mut packs = arguments.pack.clone();
        packs.sort_by_key(|(language, _)| language != Manifest::SHARED_PACK);
        for (language, path) in &packs {
            let sample = decode(&read(path)?).into_owned();
            ensure!(
                sample.chars().count() >= 2000,
                "{} is too short a sample; give several pages of ordinary text",
                path.display()
            );
            let ids = choose_pieces(&full.pieces, &tokenizer, [&*sample], Coverage::Language);
            block_on(export.add_pack(language, &full, &ids, Precision::SHIPPED))?;
            eprintln!("{language}: {} pieces, {:.1} MB", ids.len(), export.manifest.packs[language].bytes as f64 / 1e6);
        }
    }
    if let Some(recipe) = &arguments.calibrate {
        let held_out = Corpora::read(&Recipe::open(recipe, arguments.data.as_deref())?.marked_only())?.held_out;
        export.manifest.calibration = calibrate::fit(&block_on(export.manifest.load(&export, Cpu))?, &held_out)?;
    }

    let files = export.into_files()?;
    rehearse_site::folder::write(&arguments.out, &files)?;
    let bytes: usize = files.iter().map(|(_, contents)| contents.len()).sum();
    eprintln!("Wrote {} files, {:.1} MB, to {}", files.len(), bytes as f64 / 1e6, arguments.out.display());
    Ok(())
}
