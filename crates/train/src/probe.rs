//! Checking a GPU against the CPU, and timing it on batches that a peer can replay.

use std::time::Instant;

use anyhow::Result;
use burn::prelude::Tensor;
use rehearse_model::tensors::to_matrix;
use rehearse_model::{Checkpoint, Sequence};
use serde::Serialize;

use crate::loss::{self, Target};
use crate::state::State;
use crate::trainer::Trainer;
use crate::{Compute, Example, Settings, batches};

#[derive(Debug, Serialize)]
pub struct Comparison {
    /// The distance between the last step's gradients, as a share of the CPU's length.
    pub gradient_error: f32,
    /// The CPU's and the device's loss at each step.
    pub losses: Vec<[f32; 2]>,
    /// How long the device's first step took, with the compiling of its kernels.
    pub first_step_seconds: f64,
}

/// Trains on `examples` as one batch, without dropout, on both.
pub fn compare_with_cpu(
    checkpoint: &Checkpoint,
    compute: &Compute,
    examples: &[Example],
    steps: usize,
    learning_rate: f64,
) -> Result<Comparison> {
    let run = |compute: &Compute| -> Result<_> {
        let trainer = Trainer::new(checkpoint, compute)?;
        let batch = trainer.batch(&trainer.sequences(examples), &(0..examples.len()).collect::<Vec<_>>());
        let targets: Vec<Target> = examples.iter().map(loss::target).collect();
        let (mut adam, mut losses, mut last_gradient) =
            (State::new(trainer.weights.clone()).adam, Vec::new(), Vec::new());
        let (started, mut first_step_seconds) = (Instant::now(), None);
        for _ in 0..steps {
            let (loss, gradient) = trainer.gradient(&adam.weights, &batch, mean_loss(&targets), 0.0, 0);
            last_gradient = to_matrix(gradient.clone().unsqueeze()).values;
            adam = trainer.update(adam, gradient, learning_rate);
            compute.device.sync()?;
            losses.push(loss.into_scalar::<f32>());
            first_step_seconds.get_or_insert(started.elapsed().as_secs_f64());
        }
        Ok((losses, last_gradient, first_step_seconds.unwrap_or_default()))
    };
    let ((losses, gradient, first_step_seconds), (cpu_losses, cpu_gradient, _)) =
        (run(compute)?, run(&Compute::plain())?);
    let length =
        |values: &mut dyn Iterator<Item = f32>| values.map(|value| f64::from(value).powi(2)).sum::<f64>().sqrt() as f32;
    let error = length(&mut gradient.iter().zip(&cpu_gradient).map(|(ours, cpu)| ours - cpu));
    Ok(Comparison {
        gradient_error: error / length(&mut cpu_gradient.into_iter()),
        losses: cpu_losses.into_iter().zip(losses).map(Into::into).collect(),
        first_step_seconds,
    })
}

fn mean_loss(targets: &[Target]) -> impl FnOnce(Tensor<2>) -> Tensor<1> {
    |logits| loss::cross_entropy(logits, targets) / targets.len() as f32
}

#[derive(Debug, Serialize)]
pub struct Timing {
    pub tokens_per_second: f64,
    /// The first quarter warms up and is not timed.
    pub batches: Vec<Vec<Sequence>>,
}

pub fn time_steps(
    checkpoint: &Checkpoint,
    compute: &Compute,
    examples: &[Example],
    settings: &Settings,
    steps: usize,
) -> Result<Timing> {
    let trainer = Trainer::new(checkpoint, compute)?;
    let sequences = trainer.sequences(examples);
    let mut schedule = batches::schedule(&sequences, settings.batch_tokens, 1.0, 0);
    schedule.truncate(steps);
    let (mut adam, mut started, mut tokens) = (State::new(trainer.weights.clone()).adam, Instant::now(), 0);
    for (step, rows) in schedule.iter().enumerate() {
        if step == schedule.len() / 4 {
            compute.device.sync()?;
            (started, tokens) = (Instant::now(), 0);
        }
        let targets: Vec<Target> = rows.iter().map(|&row| loss::target(&examples[row])).collect();
        let (_, gradient) = trainer.gradient(
            &adam.weights,
            &trainer.batch(&sequences, rows),
            mean_loss(&targets),
            settings.dropout,
            step as u64,
        );
        adam = trainer.update(adam, gradient, settings.learning_rate);
        tokens += rows.iter().map(|&row| sequences[row].ids.len()).sum::<usize>();
    }
    compute.device.sync()?;
    let tokens_per_second = tokens as f64 / started.elapsed().as_secs_f64();
    Ok(Timing {
        tokens_per_second,
        batches: schedule.iter().map(|rows| rows.iter().map(|&row| sequences[row].clone()).collect()).collect(),
    })
}
