//! The BERT of Sawatzki et al. (2021): least squares on the first token of "model answer [SEP] student answer".

use anyhow::Result;
use burn::prelude::*;
use indicatif::ProgressBar;
use rehearse_grader::Logits;
use rehearse_grader::agreement::mean;
use rehearse_model::tensors::Batch;
use rehearse_model::{Architecture, HEAD_OUTPUTS, Sequence};

use super::{FineTuning, squared_error};
use crate::protocol::Fold;

impl FineTuning<'_> {
    pub fn mark_second_text(&mut self, vector: &[f32]) {
        self.trainer.embeddings.mark_second_text(vector);
    }

    pub fn regress(&mut self, name: &str, fold: &Fold) -> Result<Vec<f64>> {
        let dataset = self.dataset;
        let [train, test] =
            [&fold.train, &fold.test].map(|rows| Vec::from_iter(rows.iter().map(|&row| self.pair(row))));
        // The head starts at zero, so it learns standardised scores.
        let scores = || fold.train.iter().map(|&row| dataset.truths[row]);
        let centre = mean(scores());
        let spread = mean(scores().map(|score| (score - centre).powi(2))).sqrt().max(1e-9);
        let targets: Vec<f32> = scores().map(|score| ((score - centre) / spread) as f32).collect();
        let loss = |logits: Tensor<2>, rows: &[usize]| {
            let scores = logits.reshape([rows.len(), Batch::POOLS * HEAD_OUTPUTS]).narrow(1, Sequence::SCORE.start, 1);
            squared_error(scores, rows.iter().map(|&row| targets[row]))
        };
        let (trainer, run) = self.restart(name);
        trainer.fit(&run, &train, "", loss)?;
        let scores = trainer.read(&test, run.settings.batch_tokens, &ProgressBar::hidden(), Sequence::logits);
        let points = |(&row, logits): (&usize, Logits)| {
            (centre + spread * f64::from(logits.score)).clamp(0.0, dataset.max_points(row))
        };
        Ok(fold.test.iter().zip(scores).map(points).collect())
    }

    fn pair(&self, row: usize) -> Sequence {
        let tokenizer = &self.trainer.tokenizer;
        let mut ids = vec![tokenizer.start];
        let [_, answer] = [&self.dataset.rows[row].references[0], self.dataset.answer(row)].map(|text| {
            let start = ids.len();
            let tokens = tokenizer.tokenize(text).into_iter().take(Architecture::MAX_TOKENS / 2 - 2);
            ids.extend(tokens.map(|token| token.id).chain([tokenizer.separator]));
            start..ids.len()
        });
        Sequence { ids, answer, key_points: Vec::new() }
    }
}
