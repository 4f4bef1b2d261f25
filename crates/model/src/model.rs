//! A shipped model on some device, as the grader sees it.

use std::ops::Range;

use rehearse_grader::alignment::set_length;
use rehearse_grader::{Pass, Reader, Reading, Token};

use crate::package::KnownOutput;
use crate::{Architecture, Error, Linear, Matrix, Network, Norm, Quantized, Result, Sequence, Tokenizer};

/// Logits may differ by this much between devices: the CPU rounds activations to int8.
const CHECK_TOLERANCE: f32 = 0.25;

/// A device that holds the network and runs it on one sequence at a time.
pub trait Engine {
    /// A projection's weights in the device's own form.
    type Linear;
    type Norm;

    fn load_linear(&self, linear: &Linear<Quantized>) -> Self::Linear;

    fn load_norm(&self, norm: &Norm) -> Self::Norm;

    fn run(
        &self,
        network: &Network<Self::Linear, Self::Norm>,
        architecture: &Architecture,
        embedded: Matrix,
        pools: &[Range<usize>],
    ) -> impl Future<Output = Result<Outputs>>;
}

/// What [`Network::forward`] returns, back in main memory.
pub struct Outputs {
    pub logits: Matrix,
    pub meaning: Matrix,
}

pub struct Model<E: Engine> {
    pub(crate) engine: E,
    pub(crate) architecture: Architecture,
    pub(crate) network: Network<E::Linear, E::Norm>,
    pub(crate) tokenizer: Tokenizer,
    /// Looked up in main memory on every device: the table can exceed what WebGPU binds.
    pub(crate) words: Quantized,
    pub(crate) positions: Quantized,
}

impl<E: Engine> Model<E> {
    pub async fn run(&self, sequence: &Sequence) -> Result<Outputs> {
        let mut embedded = self.words.select(sequence.ids.iter().map(|&id| id as usize));
        for (position, row) in embedded.rows_mut().enumerate() {
            row.iter_mut().zip(self.positions.floats(position)).for_each(|(value, position)| *value += position);
        }
        self.engine.run(&self.network, &self.architecture, embedded, &sequence.pools().collect::<Vec<_>>()).await
    }

    /// A faulty graphics driver can return wrong numbers without any error. This also compiles every shader.
    pub async fn check(&self, known: &KnownOutput) -> Result<()> {
        let logits = self.run(&known.sequence).await?.logits.values;
        let agrees = logits.iter().zip(&known.logits).all(|(ours, known)| (ours - known).abs() < CHECK_TOLERANCE);
        if agrees { Ok(()) } else { Err(Error::CheckFailed) }
    }

    pub fn tokenizer(&self) -> &Tokenizer {
        &self.tokenizer
    }
}

impl<E: Engine> Reader for Model<E> {
    type Error = Error;

    fn tokenize(&self, text: &str) -> Vec<Token> {
        self.tokenizer.tokenize(text)
    }

    async fn read(&self, pass: &Pass<'_>) -> Result<Reading> {
        let sequence = Sequence::new(pass, &self.tokenizer);
        let Outputs { logits, meaning } = self.run(&sequence).await?;
        if !logits.values.iter().all(|logit| logit.is_finite()) {
            return Err(Error::CheckFailed);
        }
        let words = self.words.select(sequence.ids.iter().map(|&id| id as usize));
        let all_key_points = sequence.answer.end + 1..sequence.ids.len() - 1;
        let mut key_points = word_vectors(&meaning, &words, all_key_points).into_iter();
        Ok(Reading {
            logits: sequence.logits(&logits.values),
            answer: word_vectors(&meaning, &words, sequence.answer),
            key_points: sequence.key_points.iter().map(|span| key_points.by_ref().take(span.len()).collect()).collect(),
        })
    }
}

/// For each token of a part, its state in context joined to its plain embedding. The first finds paraphrases and
/// translations; the second makes sure that a word matches itself.
fn word_vectors(states: &Matrix, words: &Matrix, part: Range<usize>) -> Vec<Vec<f32>> {
    const EMBEDDING_WEIGHT: f32 = 0.7;
    // A part of few tokens says little about its own centre, so the whole pass counts as this many more.
    const PRIOR_TOKENS: f32 = 6.0;
    // Tokens of one part share a large common component, which would hide what they mean.
    let own_share = part.len() as f32 / (part.len() as f32 + PRIOR_TOKENS);
    let state_centre = states.mean(part.clone()).into_iter().zip(states.mean(0..states.len()));
    let state_centre: Vec<f32> = state_centre.map(|(own, all)| own * own_share + all * (1.0 - own_share)).collect();
    let word_centre = words.mean(0..words.len());
    let vector = |token| {
        let mut vector = Vec::with_capacity(2 * states.columns);
        for (table, centre, length) in [(states, &state_centre, 1.0), (words, &word_centre, EMBEDDING_WEIGHT)] {
            let start = vector.len();
            vector.extend(table.row(token).iter().zip(centre).map(|(value, centre)| value - centre));
            set_length(&mut vector[start..], length);
        }
        vector
    };
    part.map(vector).collect()
}
