//! The systems that fine-tune an encoder on each fold.

mod grading;
mod regression;

use anyhow::{Context, Result};
use burn::prelude::*;
pub use grading::Reading;
use rehearse_model::Checkpoint;
use rehearse_model::tensors::tensor;
use rehearse_train::{Compute, Run, Settings, Trainer};

use crate::dataset::Dataset;
use crate::plan::Schedule;

pub struct FineTuning<'a> {
    trainer: Trainer<'a>,
    /// Where every fold starts from.
    start: Tensor<1>,
    settings: Settings,
    seed: u64,
    dataset: &'a Dataset,
}

impl<'a> FineTuning<'a> {
    pub fn new(
        checkpoint: &Checkpoint,
        compute: &'a Compute,
        schedule: Option<Schedule>,
        seed: u64,
        dataset: &'a Dataset,
    ) -> Result<Self> {
        let Schedule { epochs, learning_rate, batch_tokens } =
            schedule.context("the plan does not say how to fine-tune it on this corpus")?;
        let trainer = Trainer::new(checkpoint, compute)?;
        let settings =
            Settings { epochs, learning_rate, batch_tokens, warm_up: 0.1, dropout: 0.1, ..Settings::default() };
        Ok(Self { start: trainer.weights.clone(), trainer, settings, seed, dataset })
    }

    /// The trainer at its starting weights, and the run for it to make.
    fn restart<'run>(&'run mut self, name: &'run str) -> (&'run mut Trainer<'a>, Run<'run>) {
        self.trainer.weights = self.start.clone();
        (&mut self.trainer, Run { name, settings: &self.settings, validation: &[], seed: self.seed, resume: None })
    }
}

/// For `predicted` of [rows, 1].
fn squared_error(predicted: Tensor<2>, targets: impl Iterator<Item = f32>) -> Tensor<1> {
    let targets = tensor(&targets.collect::<Vec<_>>(), 1, &predicted.device());
    (predicted - targets).square().sum_dim(0).reshape([1])
}
