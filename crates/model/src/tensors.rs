//! The network on burn's tensors, a batch at a time: the reference for all kernels and their gradients.

use burn::prelude::*;
use burn::tensor::{Distribution, activation, module};

use crate::{Architecture, Checkpoint, Linear, Matrix, Norm, Operations, Positions, Sequence};

/// A projection's weight, [outputs, inputs], or a norm's gain, [1, width], with the bias, [1, outputs].
#[derive(Clone, Debug)]
pub struct Affine {
    pub weight: Tensor<2>,
    pub bias: Tensor<2>,
}

impl Affine {
    pub fn of_linear(Linear { weight, bias }: &Linear<Matrix>, device: &Device) -> Self {
        Self { weight: tensor(&weight.values, weight.columns, device), bias: tensor(bias, bias.len(), device) }
    }

    pub fn of_norm(Norm { gain, bias }: &Norm, device: &Device) -> Self {
        Self { weight: tensor(gain, gain.len(), device), bias: tensor(bias, bias.len(), device) }
    }
}

pub fn tensor(values: &[f32], columns: usize, device: &Device) -> Tensor<2> {
    Tensor::from_data(TensorData::new(values.to_vec(), [values.len() / columns, columns]), device)
}

pub fn to_matrix(tensor: Tensor<2>) -> Matrix {
    Matrix { columns: tensor.dims()[1], values: tensor.into_data().iter::<f32>().collect() }
}

pub fn indices(values: Vec<i32>, device: &Device) -> Tensor<1, Int> {
    let count = values.len();
    Tensor::from_data(TensorData::new(values, [count]), device)
}

/// The tables that training leaves alone.
pub struct Embeddings {
    pub architecture: Architecture,
    words: Tensor<2>,
    positions: Tensor<2>,
    /// [2, width]: zeros, and what is added to the tokens from the answer on.
    token_types: Option<Tensor<2>>,
}

/// Sequences padded to one length. Rows of states go by position first, then by sequence, which gives every
/// attention head of every sequence the same stride.
pub struct Batch {
    pub architecture: Architecture,
    pub sequences: Vec<Sequence>,
    pub size: usize,
    pub length: usize,
    /// [length · size, width]
    pub embedded: Tensor<2>,
    /// [size, length]: 0 for tokens, and far below 0 for padding.
    pub mask: Tensor<2>,
    /// [size · pools, length]: each token's weight in each pool.
    pub pooling: Tensor<2>,
    /// [2 · length, width]: DeBERTa's vector for each distance from `-length` up.
    pub distances: Option<Tensor<2>>,
}

impl Embeddings {
    pub fn new(checkpoint: &Checkpoint, device: &Device) -> Self {
        let table = |matrix: &Matrix| tensor(&matrix.values, matrix.columns, device);
        Self {
            architecture: checkpoint.architecture,
            words: table(&checkpoint.words),
            positions: table(&checkpoint.positions),
            token_types: None,
        }
    }

    /// Marks the tokens from the answer on, as BERT was pretrained to read pairs.
    pub fn mark_second_text(&mut self, vector: &[f32]) {
        let rows = [&vec![0.0; vector.len()], vector].concat();
        self.token_types = Some(tensor(&rows, vector.len(), &self.words.device()));
    }

    pub fn batch(&self, sequences: &[&Sequence]) -> Batch {
        let device = self.words.device();
        let size = sequences.len();
        // Tensor cores want multiples of eight.
        let length = sequences.iter().map(|sequence| sequence.ids.len()).max().unwrap_or(0).next_multiple_of(8);
        let (mut ids, mut mask) = (vec![0; length * size], vec![-1e4; size * length]);
        let mut pooling = vec![0.0; size * Batch::POOLS * length];
        for (index, sequence) in sequences.iter().enumerate() {
            for (position, &id) in sequence.ids.iter().enumerate() {
                (ids[position * size + index], mask[index * length + position]) = (id as i32, 0.0);
            }
            for (pool, span) in sequence.pools().enumerate() {
                pooling[(index * Batch::POOLS + pool) * length..][span.clone()].fill(1.0 / span.len() as f32);
            }
        }
        let mut words = self.words.clone().select(0, indices(ids, &device));
        if let Some(token_types) = &self.token_types {
            let types = (0..length * size).map(|row| i32::from(row / size >= sequences[row % size].answer.start));
            words = words + token_types.clone().select(0, indices(types.collect(), &device));
        }
        let positions = |rows: Vec<i32>| self.positions.clone().select(0, indices(rows, &device));
        let (embedded, distances) = match self.architecture.positions {
            Positions::Absolute => {
                (words + positions((0..length * size).map(|row| (row / size) as i32).collect()), None)
            }
            Positions::Relative { buckets } => {
                let distances = -(length as isize)..length as isize;
                (
                    words,
                    Some(positions(
                        distances.map(|distance| Positions::relative_row(buckets, distance) as i32).collect(),
                    )),
                )
            }
        };
        let (mask, pooling) = (tensor(&mask, length, &device), tensor(&pooling, length, &device));
        let sequences = sequences.iter().copied().cloned().collect();
        Batch { architecture: self.architecture, sequences, size, length, embedded, mask, pooling, distances }
    }
}

impl Batch {
    /// Rows of logits per sequence: the first token, six key points, and one to spare.
    pub const POOLS: usize = 8;
}

pub struct TensorPass<'a> {
    pub batch: &'a Batch,
    pub dropout: f32,
}

impl TensorPass<'_> {
    fn drop<const D: usize>(&self, input: Tensor<D>) -> Tensor<D> {
        if self.dropout == 0.0 {
            return input;
        }
        let kept = 1.0 - f64::from(self.dropout);
        let mask = input.random_like(Distribution::Bernoulli(kept)) / kept;
        input * mask
    }

    /// [rows · size, 3 · width] to queries, keys and values, each [size, heads, rows, head width].
    fn split_heads(&self, projected: Tensor<2>, size: usize) -> [Tensor<4>; 3] {
        let (heads, depth) = (self.batch.architecture.heads, self.batch.architecture.head_width());
        let rows = projected.dims()[0] / size;
        let by_head = projected.reshape([rows, size, heads, 3 * depth]).permute([1, 2, 0, 3]);
        [0, 1, 2].map(|part| by_head.clone().narrow(3, part * depth, depth))
    }

    /// DeBERTa's two further terms: a query against its distance to the key, and the key against that distance.
    fn distance_scores(&self, query: Tensor<4>, key: Tensor<4>, projected: Tensor<2>) -> Tensor<4> {
        let [size, heads, length, _] = query.dims();
        let [distance_query, distance_key, _] = self.split_heads(projected, 1);
        let rows = (0..length * length).map(|cell| (length + cell / length - cell % length) as i32);
        let rows = indices(rows.collect(), &query.device())
            .reshape([1, 1, length, length])
            .expand([size, heads, length, length]);
        let by_query = query.matmul(distance_key.swap_dims(2, 3)).gather(3, rows.clone());
        by_query + key.matmul(distance_query.swap_dims(2, 3)).gather(3, rows.swap_dims(2, 3)).swap_dims(2, 3)
    }
}

impl Operations for TensorPass<'_> {
    type States = Tensor<2>;
    type Linear = Affine;
    type Norm = Affine;

    fn project(&self, input: &Tensor<2>, linear: &Affine) -> Tensor<2> {
        input.clone().matmul(linear.weight.clone().transpose()) + linear.bias.clone()
    }

    fn project_gelu(&self, input: &Tensor<2>, linear: &Affine) -> Tensor<2> {
        activation::gelu(self.project(input, linear))
    }

    fn attend(&self, input: &Tensor<2>, linear: &Affine) -> Tensor<2> {
        let Batch { architecture, size, length, mask, distances, .. } = self.batch;
        let [query, key, value] = self.split_heads(self.project(input, linear), *size);
        let mut scores = query.clone().matmul(key.clone().swap_dims(2, 3));
        if let Some(distances) = distances {
            scores = scores + self.distance_scores(query, key, self.project(distances, linear));
        }
        let scores = scores * architecture.attention_scale() + mask.clone().reshape([*size, 1, 1, *length]);
        let context = self.drop(activation::softmax(scores, 3)).matmul(value);
        context.permute([2, 0, 1, 3]).reshape([length * size, architecture.width])
    }

    fn normalize(&self, input: Tensor<2>, residual: Option<&Tensor<2>>, norm: &Affine) -> Tensor<2> {
        let summed = match residual {
            Some(residual) => self.drop(input) + residual.clone(),
            None => input,
        };
        let flat = |row: &Tensor<2>| row.clone().flatten::<1>(0, 1);
        module::layer_norm(
            summed,
            flat(&norm.weight),
            Some(flat(&norm.bias)),
            self.batch.architecture.norm_epsilon.into(),
        )
    }

    fn pool(&self, input: &Tensor<2>) -> Tensor<2> {
        let Batch { architecture, size, length, pooling, .. } = self.batch;
        let by_sequence = input.clone().reshape([*length, *size, architecture.width]).swap_dims(0, 1);
        pooling
            .clone()
            .reshape([*size, Batch::POOLS, *length])
            .matmul(by_sequence)
            .reshape([size * Batch::POOLS, architecture.width])
    }
}
