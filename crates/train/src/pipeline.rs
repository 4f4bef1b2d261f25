//! A whole recipe: teachers, their labels, the student, its finishing run.
//! A teacher that has left its labels is not run again.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::prelude::*;
use rehearse_grader::Logits;
use rehearse_model::Checkpoint;
use sha2::{Digest, Sha256};

use crate::corpus::{read_rows, write_rows};
use crate::recipe::Teacher;
use crate::rounding::in_whole_steps;
use crate::rows::Rows;
use crate::state::write_atomically;
use crate::trainer::{Run, Trainer, progress_bar};
use crate::{Compute, Example, Recipe, Settings, base};

/// Labelling keeps no activations, so its batches can be larger.
const LABELLING_FACTOR: usize = 4;

pub const WEIGHTS: &str = "student.safetensors";
/// The student before its finishing run.
pub const GENERAL_WEIGHTS: &str = "general.safetensors";

pub struct Job<'a> {
    pub recipe: &'a Recipe,
    pub compute: &'a Compute,
    pub out: &'a Path,
    pub save_every: Duration,
    /// Fine-tuned weights for the student to start from.
    pub start: Option<&'a Path>,
}

/// Returns the path of the student's weights.
pub fn run(job: &Job) -> Result<PathBuf> {
    let recipe = job.recipe;
    let mut student = recipe.student.open()?;
    if let Some(path) = job.start {
        student.load_weights(&std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?)?;
    }
    let tokenizer = student.tokenizer()?;
    let mut rows = Rows::new(recipe, &tokenizer)?;
    teach(job, &mut rows)?;
    let labelled = rows.take_labelled(recipe, &tokenizer);
    eprintln!("{} rows for the student", labelled.len());

    let is_quantized = job.start.is_none() && base::package(&recipe.student.base).is_some();
    let mut train_student = |name, settings: &Settings, examples: &[Example], file: &str| {
        let trained = train(job, name, settings, &student, examples, &rows.validation)?.network();
        student.network = if is_quantized { in_whole_steps(&student.network, trained, recipe.seed) } else { trained };
        write_atomically(&job.out.join(file), |file| Ok(file.write_all(&student.save_weights(&settings.base)?)?))
    };
    if let Some(finishing) = &recipe.finishing {
        train_student("student", &recipe.student, &labelled, GENERAL_WEIGHTS)?;
        let mut examples = rows.corpora.finishing.clone();
        examples.extend(labelled.sample(&mut StdRng::seed_from_u64(recipe.seed), finishing.replayed).cloned());
        let (learning_rate, batch_tokens) = (finishing.learning_rate, finishing.batch_tokens);
        let settings = Settings { epochs: 1.0, learning_rate, batch_tokens, validations: 1, ..recipe.student.clone() };
        train_student("finishing", &settings, &examples, WEIGHTS)?;
    } else {
        train_student("student", &recipe.student, &labelled, WEIGHTS)?;
    }
    forget_state(job, "student");
    forget_state(job, "finishing");
    Ok(job.out.join(WEIGHTS))
}

/// Gives each row the mean of the logits of the teachers that know its languages.
fn teach(job: &Job, rows: &mut Rows) -> Result<()> {
    let Rows { all, marked, validation, .. } = rows;
    let mut opinions: Vec<Vec<(f32, Logits)>> = vec![Vec::new(); all.len()];
    for teacher in &job.recipe.teachers {
        let known = |rows: &[Example]| rows.iter().filter(|row| teacher.knows(row)).cloned().collect::<Vec<_>>();
        let labels = label(job, teacher, &known(&all[..*marked]), &known(validation), &known(all))?;
        for ((opinions, _), logits) in opinions.iter_mut().zip(&*all).filter(|(_, row)| teacher.knows(row)).zip(labels)
        {
            opinions.push((teacher.weight, logits));
        }
    }
    all.iter_mut().zip(opinions).for_each(|(row, opinions)| row.teacher = weighted_mean(&opinions));
    Ok(())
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

fn train<'a>(
    job: &Job<'a>,
    name: &str,
    settings: &Settings,
    checkpoint: &Checkpoint,
    examples: &[Example],
    validation: &[Example],
) -> Result<Trainer<'a>> {
    let mut trainer = Trainer::new(checkpoint, job.compute)?;
    let state = state_path(job, name);
    let resume = Some((&*state, job.save_every));
    trainer.train(&Run { name, settings, validation, seed: job.recipe.seed, resume }, examples)?;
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
    rows.iter().try_for_each(|row| serde_json::to_vec(row).map(|json| hash.update(json)))?;
    let path = job.out.join(format!("{}-{}.jsonl", teacher.name, &hex::encode(hash.finalize())[..12]));
    if !path.exists() {
        let trainer = train(job, &teacher.name, &teacher.training, &teacher.training.open()?, marked, validation)?;
        let started = Instant::now();
        let progress = progress_bar(&teacher.name, rows.len()).with_message("labelling");
        let labels = trainer.predict(rows, teacher.training.batch_tokens * LABELLING_FACTOR, &progress);
        progress.finish_and_clear();
        eprintln!("{}: labelled {} rows in {:.0?}", teacher.name, rows.len(), started.elapsed());
        write_rows(&path, &labels)?;
        forget_state(job, &teacher.name);
    }
    let labels = read_rows(&path)?;
    ensure!(labels.len() == rows.len(), "{} is incomplete; delete it", path.display());
    Ok(labels)
}
