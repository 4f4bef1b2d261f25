//! A whole recipe: teachers, their labels, then the student. A teacher that has left its labels is not run again.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rehearse_grader::Logits;
use rehearse_model::package::{Coverage, Export, Precision, choose_pieces};
use rehearse_model::{Checkpoint, Tokenizer};
use sha2::{Digest, Sha256};

use crate::corpus::{Corpora, read_rows};
use crate::recipe::Teacher;
use crate::state::write_atomically;
use crate::trainer::{Run, Trainer, progress_bar};
use crate::{Compute, Example, Recipe, Settings, base, generate};

/// Labelling keeps no activations, so its batches can be larger.
const LABELLING_FACTOR: usize = 4;

pub const WEIGHTS: &str = "student.safetensors";

pub struct Job<'a> {
    pub recipe: &'a Recipe,
    pub compute: &'a Compute,
    pub out: &'a Path,
    pub save_every: Duration,
    /// Fine-tuned weights for the student to start from.
    pub start: Option<&'a Path>,
}

/// The rows of a recipe, each cut to one pass.
struct Rows {
    /// The marked and the augmented rows first, then those that only a teacher can label.
    all: Vec<Example>,
    marked: usize,
    validation: Vec<Example>,
    taught: Vec<Example>,
}

impl Rows {
    fn new(recipe: &Recipe, tokenizer: &Tokenizer) -> Result<Self> {
        let mut corpora = Corpora::read(recipe)?;
        let (augmented, transfer) = rayon::join(
            || generate::rows(&recipe.augmentation, &corpora, recipe.seed),
            || generate::rows(&recipe.transfer, &corpora, recipe.seed + 1),
        );
        let passes =
            |rows: Vec<Example>| rows.into_par_iter().flat_map_iter(|row| row.passes(tokenizer)).collect::<Vec<_>>();
        let mut all = passes(std::mem::take(&mut corpora.train).into_iter().chain(augmented).chain(transfer).collect());
        all.sort_by_key(|row| row.share.is_none());
        let mut validation = passes(corpora.validation());
        validation.retain(|row| row.share.is_some());
        let marked = all.partition_point(|row| row.share.is_some());
        eprintln!("{marked} marked rows, {} for teachers to label, {} held out", all.len() - marked, validation.len());
        Ok(Self { all, marked, validation, taught: passes(corpora.taught) })
    }
}

/// Returns the path of the student's weights.
pub fn run(job: &Job) -> Result<PathBuf> {
    let recipe = job.recipe;
    let mut student = open(&recipe.student)?;
    if let Some(path) = job.start {
        student.load_weights(&std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?)?;
    }
    let Rows { mut all, marked, validation, taught } = Rows::new(recipe, &student.tokenizer()?)?;

    let mut opinions: Vec<Vec<(f32, Logits)>> = vec![Vec::new(); all.len()];
    for teacher in &recipe.teachers {
        let known = |rows: &[Example]| rows.iter().filter(|row| teacher.knows(row)).cloned().collect::<Vec<_>>();
        let mut labels = label(job, teacher, &known(&all[..marked]), &known(&validation), &known(&all))?.into_iter();
        for (opinions, _) in opinions.iter_mut().zip(&all).filter(|(_, row)| teacher.knows(row)) {
            opinions.extend(labels.next().map(|logits| (teacher.weight, logits)));
        }
    }
    for (row, opinions) in all.iter_mut().zip(opinions) {
        row.teacher = weighted_mean(&opinions);
    }
    all.extend(taught);
    all.retain(|row| row.share.is_some() || row.teacher.is_some());

    student.network = train(job, "student", &recipe.student, &student, &all, &validation)?.network();
    let path = job.out.join(WEIGHTS);
    write_atomically(&path, |file| Ok(file.write_all(&student.save_weights(&recipe.student.base)?)?))?;
    forget_state(job, "student");
    Ok(path)
}

fn open(settings: &Settings) -> Result<Checkpoint> {
    base::open(&settings.base, settings.tokenizer.as_deref())
}

fn train<'a>(
    job: &Job<'a>,
    name: &str,
    settings: &Settings,
    checkpoint: &Checkpoint,
    train: &[Example],
    validation: &[Example],
) -> Result<Trainer<'a>> {
    let mut trainer = Trainer::new(checkpoint, job.compute)?;
    let state = state_path(job, name);
    trainer.train(&Run {
        name,
        settings,
        train,
        validation,
        seed: job.recipe.seed,
        resume: Some((&state, job.save_every)),
    })?;
    Ok(trainer)
}

fn state_path(job: &Job, name: &str) -> PathBuf {
    job.out.join(format!("{name}.state"))
}

fn forget_state(job: &Job, name: &str) {
    // A short run never saved one.
    std::fs::remove_file(state_path(job, name)).ok();
}

/// The teacher's logits for `rows`. The file's name holds a hash of what they depend on, so stale ones are not used.
fn label(
    job: &Job,
    teacher: &Teacher,
    marked: &[Example],
    validation: &[Example],
    rows: &[Example],
) -> Result<Vec<Logits>> {
    let mut hash = Sha256::new_with_prefix(format!("{:?} {}", teacher.training, job.recipe.seed));
    rows.iter().try_for_each(|row| serde_json::to_writer(&mut hash, row))?;
    let path = job.out.join(format!("{}-{}.jsonl", teacher.name, &hex::encode(hash.finalize())[..12]));
    if !path.exists() {
        let trainer = train(job, &teacher.name, &teacher.training, &open(&teacher.training)?, marked, validation)?;
        let started = Instant::now();
        let progress = progress_bar(&teacher.name, rows.len()).with_message("labelling");
        let labels = trainer.predict(rows, teacher.training.batch_tokens * LABELLING_FACTOR, &progress);
        progress.finish_and_clear();
        eprintln!("{}: labelled {} rows in {:.0?}", teacher.name, rows.len(), started.elapsed());
        write_atomically(&path, |file| {
            labels.iter().try_for_each(|logits| Ok(writeln!(file, "{}", serde_json::to_string(logits)?)?))
        })?;
        forget_state(job, &teacher.name);
    }
    let labels = read_rows(&path)?;
    ensure!(labels.len() == rows.len(), "{} is incomplete; delete it", path.display());
    Ok(labels)
}

fn weighted_mean(opinions: &[(f32, Logits)]) -> Option<Logits> {
    let total: f32 = opinions.iter().map(|(weight, _)| weight).sum();
    let mean = |pick: &dyn Fn(&Logits) -> f32| {
        opinions.iter().map(|(weight, logits)| weight * pick(logits)).sum::<f32>() / total
    };
    let key_points = 0..opinions.first()?.1.key_points.len();
    Some(Logits {
        score: mean(&|logits| logits.score),
        verdict: std::array::from_fn(|class| mean(&|logits| logits.verdict[class])),
        key_points: key_points
            .map(|index| std::array::from_fn(|class| mean(&|logits| logits.key_points[index][class])))
            .collect(),
    })
}

/// Writes the recipe's base models into a cache folder, at a tenth of their size, for a machine with no network.
/// They are quantised, and keep only the embeddings that the recipe's rows use.
pub fn pack_bases(recipe: &Recipe, cache: &Path) -> Result<()> {
    let rows = Rows::new(recipe, &open(&recipe.student)?.tokenizer()?)?;
    for (settings, teacher) in recipe.trainings().zip(recipe.teachers.iter().map(Some).chain([None])) {
        let checkpoint = open(settings)?;
        let used = rows
            .all
            .iter()
            .chain(&rows.validation)
            .chain(&rows.taught)
            .filter(|row| teacher.is_none_or(|teacher| teacher.knows(row)));
        let texts = used.flat_map(|row| row.key_points.iter().map(|text| &**text).chain([&*row.question, &row.answer]));
        let ids = choose_pieces(&checkpoint.pieces, &checkpoint.tokenizer()?, texts, Coverage::Sample);
        let mut export = pollster::block_on(Export::new(&checkpoint, Precision::SHIPPED))?;
        for (index, ids) in Vec::from_iter(ids).chunks(20_000).enumerate() {
            pollster::block_on(export.add_pack(
                &format!("part{index}"),
                &checkpoint,
                &ids.iter().copied().collect(),
                Precision::SHIPPED,
            ))?;
        }
        for (file, bytes) in export.into_files()? {
            write_atomically(
                &cache.join("models").join(&settings.base).join(file),
                |file| Ok(file.write_all(&bytes)?),
            )?;
        }
    }
    Ok(())
}
