//! What the grader needs of a model.

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub trait Reader {
    type Error;

    fn tokenize(&self, text: &str) -> Vec<Token>;

    fn read(&self, pass: &Pass) -> impl Future<Output = Result<Reading, Self::Error>>;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub id: u32,
    /// The bytes of the text that it stands for.
    pub span: Range<usize>,
    /// The vocabulary has nothing for these characters.
    pub is_unknown: bool,
}

/// What the model reads at once. [`crate::plan`] keeps it within the model's limit.
#[derive(Clone, Debug)]
pub struct Pass<'a> {
    pub question: &'a [Token],
    pub answer: &'a [Token],
    pub key_points: Vec<&'a [Token]>,
}

/// The heads' outputs, in the order of `Verdict::ALL` and `Status::ALL`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Logits {
    #[serde(rename = "score_logit")]
    pub score: f32,
    #[serde(rename = "verdict_logits")]
    pub verdict: [f32; 4],
    #[serde(rename = "key_point_logits")]
    pub key_points: Vec<[f32; 4]>,
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub logits: Logits,
    /// A vector of meaning for each token of the answer.
    pub answer: Vec<Vec<f32>>,
    /// The same for each key point's tokens.
    pub key_points: Vec<Vec<Vec<f32>>>,
}
