//! Rehearse's model, with its own input and heads.

use std::sync::Arc;

use anyhow::{Context, Result};
use burn::prelude::*;
use burn::tensor::activation::softmax;
use indicatif::ProgressBar;
use rehearse_bank::{ModelAnswer, Status};
use rehearse_grader::{Logits, sigmoid};
use rehearse_model::Sequence;
use rehearse_model::tensors::{Batch, tensor};
use rehearse_train::corpus::Answer;
use rehearse_train::{Example, Run, Settings};
use serde::Deserialize;

use super::{FineTuning, squared_error};
use crate::dataset::Dataset;
use crate::protocol::Fold;

const MAX_KEY_POINTS: usize = Batch::POOLS - 2;

/// How Rehearse's model reads a model answer, and which head gives the score.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reading {
    /// Cut into key points, as it ships. The score and verdict heads judge the whole.
    KeyPoints,
    /// As one text.
    Whole,
    /// Each key point is judged apart, and their points are added up.
    Summed,
}

impl FineTuning<'_> {
    /// Of several model answers, the best counts.
    pub fn grade(&mut self, name: &str, fold: &Fold, reading: Reading) -> Result<Vec<f64>> {
        let dataset = self.dataset;
        // Twice, since a wrong answer is read against its closest model answer and against another.
        let draws = fold.train.iter().flat_map(|&row| [(row, 0), (row, 2 * row + 1)]);
        let train: Vec<Row> = draws.filter_map(|(row, draw)| Row::to_train(dataset, row, draw, reading)).collect();
        let examples: Vec<Example> = train.iter().map(|row| row.example.clone()).collect();
        let (trainer, run) = self.restart(name);
        let run = Run { settings: &Settings { epochs: run.settings.epochs / 2.0, ..run.settings.clone() }, ..run };
        if reading == Reading::Summed {
            trainer.fit(&run, &trainer.sequences(&examples), "", |logits, rows| summed_loss(logits, rows, &train))?;
        } else {
            trainer.train(&run, &examples)?;
        }

        let test: Vec<Vec<Row>> = fold.test.iter().map(|&row| Row::to_test(dataset, row, reading)).collect();
        let examples: Vec<Example> = test.iter().flatten().map(|row| row.example.clone()).collect();
        let mut logits = trainer.predict(&examples, run.settings.batch_tokens, &ProgressBar::hidden()).into_iter();
        let predict = |(&row, readings): (&usize, &Vec<Row>)| {
            let scored = readings.iter().zip(&mut logits).map(|(row, logits)| (row.share(&logits, reading), logits));
            let (share, logits) = scored.max_by(|a, b| a.0.total_cmp(&b.0)).context("a model answer is empty")?;
            let verdict = (0..4u8).max_by(|&a, &b| logits.verdict[a as usize].total_cmp(&logits.verdict[b as usize]));
            Ok(if dataset.step.is_some() { share * dataset.max_points(row) } else { verdict.unwrap_or(0).into() })
        };
        fold.test.iter().zip(&test).map(predict).collect()
    }
}

/// An answer against one model answer, with each key point's share of the maximum.
struct Row {
    example: Example,
    weights: Vec<f32>,
}

impl Row {
    fn to_train(dataset: &Dataset, row: usize, draw: usize, reading: Reading) -> Option<Self> {
        let answer = Answer { row: dataset.rows[row].clone(), marks: None };
        let example = answer.example(&Arc::default(), [0.0, 1.0], draw)?;
        let is_drawn = |own: &Self| own.example.key_points.join(" ") == example.key_points.join(" ");
        let drawn = Self::to_test(dataset, row, reading).into_iter().find(is_drawn)?;
        Some(Self { example: Example { key_points: drawn.example.key_points, ..example }, ..drawn })
    }

    fn to_test(dataset: &Dataset, row: usize, reading: Reading) -> Vec<Self> {
        let Ok(question) = dataset.rows[row].to_question() else { return Vec::new() };
        let against = |model_answer: &ModelAnswer| {
            // One pass must hold them all, so neighbours are joined where there are too many.
            let most = if reading == Reading::Whole { 1 } else { MAX_KEY_POINTS };
            let groups = model_answer.key_points.chunks(model_answer.key_points.len().div_ceil(most));
            let (key_points, weights) = groups
                .map(|group| {
                    let text = group.iter().map(|point| &*point.text).collect::<Vec<_>>().join(" ");
                    let points: f64 = group.iter().map(|point| point.points).sum();
                    (Arc::from(text), (points / model_answer.max_points()) as f32)
                })
                .unzip();
            let (question, answer) = (question.prompt().into(), dataset.answer(row).to_owned());
            Self { example: Example { question, answer, key_points, ..Example::default() }, weights }
        };
        question.model_answers().iter().map(against).collect()
    }

    fn share(&self, logits: &Logits, reading: Reading) -> f64 {
        if reading != Reading::Summed {
            return sigmoid(logits.score);
        }
        let credit = |&logits| Status::expected_credit(&rehearse_grader::softmax(logits));
        logits
            .key_points
            .iter()
            .zip(&self.weights)
            .map(|(logits, &weight)| credit(logits) * f64::from(weight))
            .sum::<f64>()
            .min(1.0)
    }
}

/// People marked only the whole, so the key points learn from how far their sum is off.
fn summed_loss(logits: Tensor<2>, rows: &[usize], train: &[Row]) -> Tensor<1> {
    let device = logits.device();
    let chances = softmax(logits.narrow(1, Sequence::STATUS.start, Sequence::STATUS.len()), 1);
    let mut worth = vec![[[0.0; 4]; Batch::POOLS]; rows.len()];
    for (pools, &row) in worth.iter_mut().zip(rows) {
        for (pool, weight) in pools[1..].iter_mut().zip(&train[row].weights) {
            *pool = Status::ALL.map(|status| weight * status.credit() as f32);
        }
    }
    let earned = chances * tensor(worth.as_flattened().as_flattened(), 4, &device);
    let shares = earned.reshape([rows.len(), 4 * Batch::POOLS]).sum_dim(1);
    squared_error(shares, rows.iter().map(|&row| train[row].example.share.unwrap_or(0.0)))
}
