//! Turning a model's logits into probabilities that hold on unseen questions.

use rehearse_bank::Verdict;
use serde::{Deserialize, Serialize};

/// Fitted once per model, on held-out questions, and stored in its manifest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    pub verdict_temperature: f32,
    pub verdict_bias: [f32; 4],
    /// How much less likely "correct" is made for each doubling of the model answers beyond two. The best of many
    /// readings is too hopeful, because one of them passes by chance.
    pub alternatives_penalty: f32,
    pub status_temperature: f32,
    /// The score head's weight against the summed key points, from 0 to 1.
    pub score_weight: f64,
    /// A grade is unsure when its chance of being correct is closer to one half than this.
    pub unsure_margin: f64,
}

impl Default for Calibration {
    fn default() -> Self {
        Self {
            verdict_temperature: 1.0,
            verdict_bias: [0.0; 4],
            alternatives_penalty: 0.0,
            status_temperature: 1.0,
            score_weight: 0.5,
            unsure_margin: 0.2,
        }
    }
}

impl Calibration {
    pub fn verdict(&self, logits: [f32; 4], model_answers: usize) -> [f64; 4] {
        let mut bias = self.verdict_bias;
        // The held-out questions have up to six.
        let doublings = (model_answers.clamp(2, 6) as f32 / 2.0).log2();
        bias[Verdict::Correct as usize] -= self.alternatives_penalty * doublings;
        softmax(std::array::from_fn(|class| logits[class] / self.verdict_temperature + bias[class]))
    }

    pub fn status(&self, logits: [f32; 4]) -> [f64; 4] {
        softmax(logits.map(|logit| logit / self.status_temperature))
    }
}

pub fn softmax(logits: [f32; 4]) -> [f64; 4] {
    let top = logits.into_iter().fold(f32::MIN, f32::max);
    let weights = logits.map(|logit| f64::from(logit - top).exp());
    let sum: f64 = weights.iter().sum();
    weights.map(|weight| weight / sum)
}

pub fn sigmoid(logit: f32) -> f64 {
    1.0 / (1.0 + f64::from(-logit).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_third_to_sixth_model_answer_make_correct_less_likely() {
        let calibration = Calibration { alternatives_penalty: 1.0, ..Calibration::default() };
        let [one, two, four, six, many] = [1, 2, 4, 6, 40].map(|count| calibration.verdict([1.0; 4], count)[0]);
        assert!(one == two && two > four && four > six && six == many);
    }
}
