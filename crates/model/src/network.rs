//! The model's definition, free of any way to compute it.

use serde::{Deserialize, Serialize};

use crate::Architecture;

/// The heads are one projection: the score, four verdicts, four statuses, and padding for the kernels.
pub const HEAD_OUTPUTS: usize = 16;

/// `L` holds a linear projection's weights and `N` a layer norm's, in the form that some [`Operations`] wants.
#[derive(Clone, Debug)]
pub struct Network<L, N> {
    pub input_norm: N,
    pub layers: Vec<Layer<L, N>>,
    pub heads: L,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layer<L, N> {
    /// For each attention head in turn: its query, key and value.
    pub query_key_value: L,
    pub attention_output: L,
    pub attention_norm: N,
    pub expand: L,
    pub contract: L,
    pub output_norm: N,
}

/// The steps of one pass. `States` has a row per token.
pub trait Operations {
    type States: Clone;
    type Linear;
    type Norm;

    fn project(&self, input: &Self::States, linear: &Self::Linear) -> Self::States;

    fn project_gelu(&self, input: &Self::States, linear: &Self::Linear) -> Self::States;

    /// Self-attention over the queries, keys and values that `linear` makes of `input`.
    fn attend(&self, input: &Self::States, linear: &Self::Linear) -> Self::States;

    /// The layer norm of `input + residual`.
    fn normalize(&self, input: Self::States, residual: Option<&Self::States>, norm: &Self::Norm) -> Self::States;

    /// May drop the rows that no pool reads, to spare the rest of the last layer.
    fn keep_pooled(&self, input: Self::States) -> Self::States {
        input
    }

    /// A row for the first token, then the mean of each key point's tokens, from what `keep_pooled` left.
    fn pool(&self, input: &Self::States) -> Self::States;
}

impl<L, N> Network<L, N> {
    /// The logits, [1 + key points, `HEAD_OUTPUTS`], and the tokens' vectors of meaning, [tokens, width].
    pub fn forward<O>(&self, ops: &O, architecture: &Architecture, embedded: O::States) -> (O::States, O::States)
    where
        O: Operations<Linear = L, Norm = N>,
    {
        let (last, others) = self.layers.split_last().expect("a network has layers");
        let (early, late) = others.split_at(architecture.meaning_layer());
        let through = |layers: &[Layer<L, N>], input| {
            layers.iter().fold(input, |states, layer| layer.forward(ops, states, |all| all))
        };
        let meaning = through(early, ops.normalize(embedded, None, &self.input_norm));
        let states = last.forward(ops, through(late, meaning.clone()), |all| ops.keep_pooled(all));
        (ops.project(&ops.pool(&states), &self.heads), meaning)
    }

    /// Converts every weight, always in the same order.
    pub fn try_map<'a, A, B, E>(
        &'a self,
        mut linear: impl FnMut(&'a L) -> Result<A, E>,
        mut norm: impl FnMut(&'a N) -> Result<B, E>,
    ) -> Result<Network<A, B>, E> {
        Ok(Network {
            input_norm: norm(&self.input_norm)?,
            layers: self.layers.iter().map(|layer| layer.try_map(&mut linear, &mut norm)).collect::<Result<_, E>>()?,
            heads: linear(&self.heads)?,
        })
    }

    pub fn map<'a, A, B>(
        &'a self,
        mut linear: impl FnMut(&'a L) -> A,
        mut norm: impl FnMut(&'a N) -> B,
    ) -> Network<A, B> {
        let Ok(mapped) = self.try_map::<_, _, !>(|weights| Ok(linear(weights)), |weights| Ok(norm(weights)));
        mapped
    }
}

impl<L, N> Layer<L, N> {
    /// `keep` picks the rows that go on after attention.
    fn forward<O>(&self, ops: &O, input: O::States, keep: impl Fn(O::States) -> O::States) -> O::States
    where
        O: Operations<Linear = L, Norm = N>,
    {
        let context = keep(ops.attend(&input, &self.query_key_value));
        let attended =
            ops.normalize(ops.project(&context, &self.attention_output), Some(&keep(input)), &self.attention_norm);
        let expanded = ops.project_gelu(&attended, &self.expand);
        ops.normalize(ops.project(&expanded, &self.contract), Some(&attended), &self.output_norm)
    }

    pub fn try_map<'a, A, B, E>(
        &'a self,
        mut linear: impl FnMut(&'a L) -> Result<A, E>,
        mut norm: impl FnMut(&'a N) -> Result<B, E>,
    ) -> Result<Layer<A, B>, E> {
        Ok(Layer {
            query_key_value: linear(&self.query_key_value)?,
            attention_output: linear(&self.attention_output)?,
            attention_norm: norm(&self.attention_norm)?,
            expand: linear(&self.expand)?,
            contract: linear(&self.contract)?,
            output_norm: norm(&self.output_norm)?,
        })
    }
}
