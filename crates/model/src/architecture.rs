//! The sizes and the few choices in which BERT-family encoders differ.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Architecture {
    pub layers: usize,
    pub width: usize,
    pub heads: usize,
    pub norm_epsilon: f32,
    pub positions: Positions,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Positions {
    /// A vector per position, added to the word's: BERT and RoBERTa.
    Absolute,
    /// A vector per distance, used inside attention: DeBERTa v3. Only teachers have these.
    Relative { buckets: usize },
}

impl Architecture {
    pub const MAX_TOKENS: usize = 512;

    pub fn head_width(&self) -> usize {
        self.width / self.heads
    }

    /// DeBERTa sums three products, so it divides by more.
    pub fn attention_scale(&self) -> f32 {
        let terms = if self.positions == Positions::Absolute { 1 } else { 3 };
        ((terms * self.head_width()) as f32).sqrt().recip()
    }

    /// The layer after which word vectors are taken. Later ones care about the grade, not about meaning.
    pub fn meaning_layer(&self) -> usize {
        self.layers / 2
    }
}

impl Positions {
    /// The row for a query `distance` tokens after its key: one per distance nearby, logarithmic further off.
    pub fn relative_row(buckets: usize, distance: isize) -> usize {
        let near = (buckets / 2) as f32;
        let far = distance.unsigned_abs() as f32;
        let reach = (Architecture::MAX_TOKENS - 1) as f32;
        let bucket =
            if far <= near { far } else { ((far / near).ln() / (reach / near).ln() * (near - 1.0)).ceil() + near };
        (buckets as isize + distance.signum() * bucket as isize).clamp(0, 2 * buckets as isize - 1) as usize
    }
}
