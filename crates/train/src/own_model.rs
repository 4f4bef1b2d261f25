//! Fine-tuning a shipped model on one instructor's marked answers.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rand::prelude::*;
use rehearse_bank::MarkedAnswer;
use rehearse_model::Checkpoint;
use rehearse_model::cpu::Cpu;
use rehearse_model::package::{Export, Manifest, Precision};

use crate::calibrate::assess_all;
use crate::corpus::{Answer, Corpora};
use crate::generate::{self, Augmentation};
use crate::rounding::in_whole_steps;
use crate::state::write_atomically;
use crate::trainer::{Run, Trainer};
use crate::{Compute, Example, Settings};

const MIN_ANSWERS: usize = 10;
/// A few hundred real answers would otherwise make the model forget what deserves nothing.
const REMINDERS: [Augmentation; 5] = [
    Augmentation::CopiedQuestion,
    Augmentation::WordSalad,
    Augmentation::OtherQuestion,
    Augmentation::EmptyPhrases,
    Augmentation::Negation,
];

pub struct OwnModel<'a> {
    /// The folder of the model to start from.
    pub from: &'a Path,
    pub answers: &'a [MarkedAnswer],
    pub compute: &'a Compute,
    pub epochs: f64,
    pub seed: u64,
}

/// Pairs of (the instructor's share of the maximum, the model's).
pub struct BeforeAndAfter {
    pub before: Vec<(f64, f64)>,
    pub after: Vec<(f64, f64)>,
}

impl OwnModel<'_> {
    /// Grades each answer with the model as it is, and with one trained on the other folds, quantised as it would ship.
    pub fn cross_validate(&self, folds: usize) -> Result<BeforeAndAfter> {
        ensure!(self.answers.len() >= MIN_ANSWERS.max(folds), "training needs at least {MIN_ANSWERS} marked answers");
        let manifest = Manifest::open(self.from)?;
        let grade = |grader, rows: &[&MarkedAnswer]| -> Result<Vec<(f64, f64)>> {
            let assessed = assess_all(&grader, rows.to_vec())?;
            Ok(rows
                .iter()
                .zip(assessed)
                .filter_map(|(row, assessment)| Some((row.share()?, assessment.grade.share())))
                .collect())
        };
        let mut rows: Vec<&MarkedAnswer> = self.answers.iter().collect();
        rows.shuffle(&mut StdRng::seed_from_u64(self.seed));
        let mut after = Vec::new();
        for fold in 0..folds {
            let tested = fold * rows.len() / folds..(fold + 1) * rows.len() / folds;
            let trained =
                self.train(&format!("fold {}", fold + 1), &[&rows[..tested.start], &rows[tested.end..]].concat())?;
            let grader = pollster::block_on(async {
                let mut export = Export::new(&trained, Precision::SHIPPED).await?;
                export.reuse_packs(&manifest, self.from).await?;
                export.manifest.load(&export, Cpu).await
            })?;
            after.extend(grade(grader, &rows[tested])?);
        }
        Ok(BeforeAndAfter { before: grade(pollster::block_on(manifest.load(self.from, Cpu))?, &rows)?, after })
    }

    /// Trains on all answers and writes the weights.
    pub fn finish(&self, path: &Path) -> Result<()> {
        let trained = self.train("all answers", &self.answers.iter().collect::<Vec<_>>())?;
        let bytes = trained.save_weights(&std::path::absolute(self.from)?.to_string_lossy())?;
        write_atomically(path, |file| Ok(file.write_all(&bytes)?))
    }

    fn train(&self, name: &str, rows: &[&MarkedAnswer]) -> Result<Checkpoint> {
        let mut checkpoint = pollster::block_on(Checkpoint::from_package(Manifest::open(self.from)?, self.from))?;
        let source: Arc<str> = "own".into();
        let example = |(index, &row): (usize, &&MarkedAnswer)| {
            Answer { row: row.clone(), marks: None }.example(&source, [0.0, 1.0], index)
        };
        let mut examples: Vec<Example> = rows.iter().enumerate().filter_map(example).collect();
        let corpora =
            Corpora { questions: examples.iter().map(|example| vec![example.clone()]).collect(), ..Corpora::default() };
        examples.extend(generate::rows(&REMINDERS.map(|kind| (kind, rows.len() / 25)).into(), &corpora, self.seed));
        let tokenizer = checkpoint.tokenizer()?;
        let mut examples: Vec<Example> = examples.into_iter().flat_map(|example| example.passes(&tokenizer)).collect();

        let settings = Settings {
            epochs: self.epochs,
            learning_rate: 4e-5,
            warm_up: 0.1,
            batch_tokens: 1024,
            ..Settings::default()
        };
        let mut trainer = Trainer::new(&checkpoint, self.compute)?;
        // She marks whole answers. For their key points, the model keeps to what it said before.
        let earlier = trainer.predict(&examples, settings.batch_tokens, &ProgressBar::hidden());
        for (example, logits) in examples.iter_mut().zip(earlier) {
            example.teacher = (example.key_points.len() > 1 || example.share.is_none()).then_some(logits);
        }
        trainer.train(&Run { name, settings: &settings, validation: &[], seed: self.seed, resume: None }, &examples)?;
        checkpoint.network = in_whole_steps(&checkpoint.network, trainer.network(), self.seed);
        Ok(checkpoint)
    }
}
