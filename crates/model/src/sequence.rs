//! The layout of one pass: `<s> question </s> answer </s> key points </s>`.

use std::ops::Range;

use rehearse_grader::{Logits, Pass, Token};
use serde::{Deserialize, Serialize};

use crate::{HEAD_OUTPUTS, Tokenizer};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sequence {
    pub ids: Vec<u32>,
    pub answer: Range<usize>,
    pub key_points: Vec<Range<usize>>,
}

impl Sequence {
    /// Where the heads' outputs lie in a row of logits.
    pub const SCORE: Range<usize> = 0..1;
    pub const VERDICT: Range<usize> = 1..5;
    pub const STATUS: Range<usize> = 5..9;

    pub fn new(pass: &Pass, tokenizer: &Tokenizer) -> Self {
        let mut ids = vec![tokenizer.start];
        let append = |ids: &mut Vec<u32>, tokens: &[Token]| {
            ids.extend(tokens.iter().map(|token| token.id));
            ids.len() - tokens.len()..ids.len()
        };
        append(&mut ids, pass.question);
        ids.push(tokenizer.separator);
        let answer = append(&mut ids, pass.answer);
        ids.push(tokenizer.separator);
        let key_points = pass.key_points.iter().map(|tokens| append(&mut ids, tokens)).collect();
        ids.push(tokenizer.separator);
        Self { ids, answer, key_points }
    }

    /// The stretches of tokens that the heads read.
    pub fn pools(&self) -> impl Iterator<Item = Range<usize>> {
        std::iter::once(0..1).chain(self.key_points.iter().cloned())
    }

    /// Picks the logits out of the network's output, which has a row per pool.
    pub fn logits(&self, rows: &[f32]) -> Logits {
        let four = |row: &[f32], columns: Range<usize>| std::array::from_fn(|class| row[columns.start + class]);
        let key_points = rows.chunks(HEAD_OUTPUTS).skip(1).take(self.key_points.len());
        Logits {
            score: rows[Self::SCORE.start],
            verdict: four(rows, Self::VERDICT),
            key_points: key_points.map(|row| four(row, Self::STATUS)).collect(),
        }
    }
}
