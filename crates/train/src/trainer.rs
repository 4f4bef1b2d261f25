//! Training one model, and running it over many rows.

use std::cell::RefCell;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use burn::prelude::*;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use rehearse_grader::agreement::{mean, pearson, rate};
use rehearse_grader::{Logits, sigmoid};
use rehearse_model::tensors::{Batch, Embeddings, to_matrix};
use rehearse_model::{Checkpoint, Sequence, Tokenizer};
use sha2::{Digest, Sha256};

use crate::compute::Adam;
use crate::parameters::{Layout, Weights};
use crate::state::{State, vector};
use crate::{Compute, Example, Settings, batches, loss};

/// Reading the loss makes the host wait for the device, so it is done only this often.
const REPORT_EVERY: Duration = Duration::from_secs(2);
/// Heads start at zero. At the encoder's pace they stay too weak to fit even the mean mark, and the encoder fits it
/// instead, by giving every answer the same output.
const NEW_HEADS_PACE: f32 = 16.0;

pub struct Trainer<'a> {
    compute: &'a Compute,
    pub tokenizer: Tokenizer,
    pub embeddings: Embeddings,
    layout: Layout,
    has_new_heads: bool,
    pub weights: Tensor<1>,
}

pub struct Run<'a> {
    pub name: &'a str,
    pub settings: &'a Settings,
    pub validation: &'a [Example],
    pub seed: u64,
    /// Where to save the run's state, and how often.
    pub resume: Option<(&'a Path, Duration)>,
}

impl<'a> Trainer<'a> {
    pub fn new(checkpoint: &Checkpoint, compute: &'a Compute) -> Result<Self> {
        let (layout, values) = Layout::new(&checkpoint.network);
        let embeddings = Embeddings::new(checkpoint, &compute.device);
        Ok(Self {
            compute,
            tokenizer: checkpoint.tokenizer()?,
            embeddings,
            layout,
            has_new_heads: checkpoint.network.heads.weight.values.iter().all(|&weight| weight == 0.0),
            weights: vector(values, &compute.device),
        })
    }

    pub fn network(&self) -> Weights {
        self.layout.weights(&to_matrix(self.weights.clone().unsqueeze()).values)
    }

    pub fn sequences(&self, examples: &[Example]) -> Vec<Sequence> {
        let tokenizer = &self.tokenizer;
        examples.par_iter().map(|example| example.sequence(tokenizer)).collect()
    }

    pub fn batch(&self, sequences: &[Sequence], rows: &[usize]) -> Batch {
        self.embeddings.batch(&rows.iter().map(|&row| &sequences[row]).collect::<Vec<_>>())
    }

    /// Trains all heads on what `examples` know.
    pub fn train(&mut self, run: &Run, examples: &[Example]) -> Result<()> {
        let sequences = self.sequences(examples);
        let loss = |logits, rows: &[usize]| {
            loss::cross_entropy(logits, &rows.iter().map(|&row| loss::target(&examples[row])).collect::<Vec<_>>())
        };
        self.fit(run, &sequences, &fingerprint(run, examples, &sequences), loss)
    }

    /// Lowers `loss`, which gets a batch's logits and its rows' numbers, and sums over the rows. Leaves the weights
    /// that did best on the validation rows, or the last ones if there are none. A saved state is resumed only if it
    /// has this `fingerprint`.
    pub fn fit(
        &mut self,
        run: &Run,
        sequences: &[Sequence],
        fingerprint: &str,
        loss: impl Fn(Tensor<2>, &[usize]) -> Tensor<1>,
    ) -> Result<()> {
        let Run { name, settings, .. } = *run;
        ensure!(!sequences.is_empty(), "there is nothing to train {name} on");
        let schedule = batches::schedule(sequences, settings.batch_tokens, settings.epochs, run.seed);
        let steps = schedule.len();
        let rows_per_batch = mean(schedule.iter().map(|rows| rows.len() as f64)) as f32;
        let mut state = match run.resume {
            Some((path, _)) if path.exists() => {
                let state = State::load(path, fingerprint, &self.compute.device)
                    .with_context(|| format!("cannot resume from {}", path.display()))?;
                eprintln!("{name}: resuming at step {} of {steps}", state.adam.step);
                state
            }
            _ => State::new(self.weights.clone()),
        };

        let progress = progress_bar(name, steps).with_position(state.adam.step as u64);
        let (started, mut reported, mut saved) = (Instant::now(), Instant::now(), Instant::now());
        let (mut tokens, mut smooth_loss) = (0, None);
        for (step, rows) in schedule.iter().enumerate().skip(state.adam.step) {
            let seed = run.seed.wrapping_add(step as u64);
            // With one divisor for all batches, every row weighs the same.
            let batch_loss = |logits| loss(logits, rows) / rows_per_batch;
            let (loss, gradient) =
                self.gradient(&state.adam.weights, &self.batch(sequences, rows), batch_loss, settings.dropout, seed);
            state.adam = self.update(state.adam, gradient, learning_rate(settings, step, steps));
            tokens += rows.iter().map(|&row| sequences[row].ids.len()).sum::<usize>();
            progress.inc(1);

            let stage = |step: usize| step * settings.validations.max(1) / steps;
            let ends_stage = stage(step + 1) > stage(step);
            if ends_stage || reported.elapsed() > REPORT_EVERY {
                let loss = loss.into_scalar::<f32>() * rows_per_batch / rows.len() as f32;
                ensure!(loss.is_finite(), "the loss of {name} is no longer a number; try a lower learning_rate");
                let loss = smooth_loss.insert(smooth_loss.map_or(loss, |smooth: f32| 0.8 * smooth + 0.2 * loss));
                progress.set_message(format!(
                    "loss {loss:.3}, {:.0} tokens/s",
                    tokens as f64 / started.elapsed().as_secs_f64()
                ));
                reported = Instant::now();
            }
            if ends_stage {
                self.weights = state.adam.weights.clone();
                let (agreement, details) = self.validate(run.validation, settings.batch_tokens);
                let line = format!(
                    "{name}: step {} of {steps} after {:.0?}, {}{details}",
                    step + 1,
                    started.elapsed(),
                    progress.message()
                );
                if settings.validations > 0 {
                    progress.suspend(|| eprintln!("{line}"));
                }
                if agreement >= state.best_agreement {
                    (state.best_weights, state.best_agreement) = (self.weights.clone(), agreement);
                }
            }
            if let Some((path, _)) = run.resume.filter(|(_, interval)| saved.elapsed() >= *interval) {
                state.save(path, fingerprint)?;
                saved = Instant::now();
            }
        }
        progress.finish_and_clear();
        self.weights = state.best_weights;
        Ok(())
    }

    /// One step of AdamW, which new heads take `NEW_HEADS_PACE` times over.
    pub(crate) fn update(&self, adam: Adam, gradient: Tensor<1>, learning_rate: f64) -> Adam {
        let heads = |adam: &Adam| adam.weights.clone().slice(self.layout.heads());
        let before = self.has_new_heads.then(|| heads(&adam));
        let adam = self.compute.update(adam, gradient, learning_rate);
        let Some(before) = before else { return adam };
        let hastened = (heads(&adam) - before.clone()) * NEW_HEADS_PACE + before;
        Adam { weights: adam.weights.slice_assign(self.layout.heads(), hastened), ..adam }
    }

    /// The batch's loss, and its gradient.
    pub fn gradient(
        &self,
        weights: &Tensor<1>,
        batch: &Batch,
        loss: impl FnOnce(Tensor<2>) -> Tensor<1>,
        dropout: f32,
        seed: u64,
    ) -> (Tensor<1>, Tensor<1>) {
        let leaves = RefCell::new(Vec::new());
        let network = self.layout.views(&self.compute.working_copy(weights.clone()), |slot, view| {
            let leaf = view.autodiff().require_grad();
            leaves.borrow_mut().push((slot, leaf.clone()));
            leaf
        });
        let loss = loss(self.compute.forward(&network, batch, dropout, seed));
        let mut gradients = loss.backward();
        let found = leaves
            .into_inner()
            .into_iter()
            .map(|(slot, leaf)| (slot, leaf.grad_remove(&mut gradients).expect("every weight is used")));
        (loss.without_autodiff(), self.compute.join(found.collect(), self.layout.length))
    }

    pub fn predict(&self, examples: &[Example], batch_tokens: usize, progress: &ProgressBar) -> Vec<Logits> {
        self.read(&self.sequences(examples), batch_tokens, progress, Sequence::logits)
    }

    /// What `pick` takes from each sequence's outputs, which are a row per pool.
    pub fn read<T: Clone + Default>(
        &self,
        sequences: &[Sequence],
        batch_tokens: usize,
        progress: &ProgressBar,
        pick: impl Fn(&Sequence, &[f32]) -> T,
    ) -> Vec<T> {
        let network = self.layout.views(&self.compute.working_copy(self.weights.clone()), |_, view| view);
        let mut picked = vec![T::default(); sequences.len()];
        // Several batches are queued before the first is read, so that the device never waits for the host.
        for queued in batches::by_length(sequences, (0..sequences.len()).collect(), batch_tokens).chunks(16) {
            let outputs: Vec<_> = queued
                .iter()
                .map(|rows| self.compute.forward(&network, &self.batch(sequences, rows), 0.0, 0))
                .collect();
            for (rows, output) in queued.iter().zip(outputs) {
                let output = to_matrix(output);
                for (&row, output) in rows.iter().zip(output.values.chunks(Batch::POOLS * output.columns)) {
                    picked[row] = pick(&sequences[row], output);
                }
                progress.inc(rows.len() as u64);
            }
        }
        picked
    }

    /// The mean over corpora of the score's Pearson and the verdict's accuracy, and those figures as text.
    fn validate(&self, examples: &[Example], batch_tokens: usize) -> (Option<f64>, String) {
        let predicted: Vec<_> =
            examples.iter().zip(self.predict(examples, batch_tokens, &ProgressBar::hidden())).collect();
        let (mut figures, mut details) = (Vec::new(), String::new());
        for corpus in predicted.chunk_by(|a, b| a.0.source == b.0.source) {
            let scores: Vec<_> =
                corpus.iter().filter_map(|(row, logits)| Some((row.share?.into(), sigmoid(logits.score)))).collect();
            let is_top =
                |logits: &Logits, class: usize| logits.verdict.iter().all(|other| *other <= logits.verdict[class]);
            let accuracy = rate(corpus.iter().filter_map(|(row, logits)| Some(is_top(logits, row.label? as usize))));
            details +=
                &format!("\n  {:<12} Pearson {:.3}, accuracy {accuracy:.3}", corpus[0].0.source, pearson(&scores))
                    .replace(", accuracy NaN", "");
            figures.push(mean([pearson(&scores), accuracy].into_iter().filter(|figure| figure.is_finite())));
        }
        (Some(mean(figures.into_iter().filter(|figure| figure.is_finite()))).filter(|mean| mean.is_finite()), details)
    }
}

fn learning_rate(settings: &Settings, step: usize, steps: usize) -> f64 {
    let done = (step as f64 + 0.5) / steps as f64;
    settings.learning_rate * (done / settings.warm_up).min((1.0 - done) / (1.0 - settings.warm_up))
}

fn fingerprint(run: &Run, examples: &[Example], sequences: &[Sequence]) -> String {
    let mut hash = Sha256::new_with_prefix(format!("{:?} {}", run.settings, run.seed));
    for (sequence, example) in sequences.iter().zip(examples) {
        hash.update(bytemuck::cast_slice(&sequence.ids));
        hash.update(bytemuck::cast_slice(loss::target(example).as_flattened().as_flattened()));
    }
    hex::encode(hash.finalize())
}

pub fn progress_bar(name: &str, length: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len} {msg}, {eta} left").expect("a valid template");
    ProgressBar::new(length as u64).with_style(style).with_prefix(name.to_owned())
}

#[cfg(test)]
mod tests {
    use rehearse_model::Positions;

    use super::*;

    #[test]
    fn only_new_heads_learn_faster_than_the_encoder() {
        let (compute, mut checkpoint) = (Compute::cpu(), Checkpoint::random(Positions::Absolute, 1));
        for pace in [1.0, NEW_HEADS_PACE] {
            let trainer = Trainer::new(&checkpoint, &compute).unwrap();
            let start = trainer.weights.clone();
            // AdamW's first step moves every weight by the learning rate.
            let stepped = trainer.update(State::new(start.clone()).adam, start.ones_like(), 1e-3).weights;
            let moved = to_matrix(((start - stepped) / 1e-3).unsqueeze()).values;
            let heads = trainer.layout.heads();
            assert!(moved[..heads.start].iter().all(|moved| (moved - 1.0).abs() < 0.05));
            assert!(moved[heads].iter().all(|moved| (moved / pace - 1.0).abs() < 0.05));
            checkpoint.network.heads.weight.values.fill(0.0);
        }
    }
}
