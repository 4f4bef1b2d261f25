//! Self-attention in 16-bit integers, of which SIMD multiplies twice as many at once as of floats.
//!
//! A few queries go at a time, so that their scores stay in the cache.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use rten_simd::{Isa, SimdOp};
use wide::{f32x4, i16x8, i32x4};

use super::exponential::{ROUNDER, TOP_WEIGHT, softmax_weights};
use crate::{Architecture, Matrix};

const QUERIES: usize = 4;
/// Keys, or channels of the values, side by side in a tile. With `QUERIES`, the sums fill half of x86's registers.
const COLUMNS: usize = 8;
/// Weighted values are summed in 32 bits over this many pairs of tokens, and then as floats.
const PAIRS_PER_SUM: usize = 32;

/// The instruction multiplies two neighbours and adds the products.
type Pair = [i16; 2];

pub fn attend(projected: &Matrix, architecture: &Architecture) -> Matrix {
    Attention { projected, architecture }.dispatch()
}

/// An operation only so that it is compiled for the widest vectors that the processor has.
struct Attention<'a> {
    projected: &'a Matrix,
    architecture: &'a Architecture,
}

impl SimdOp for Attention<'_> {
    type Output = Matrix;

    #[inline(always)]
    fn eval<I: Isa>(self, _: I) -> Matrix {
        let Self { projected, architecture } = self;
        let (tokens, depth) = (projected.len(), architecture.head_width());
        let padded = tokens.next_multiple_of(COLUMNS);
        let (rounded, units) = round(projected, depth);
        let mut context = Matrix::zeros(tokens, architecture.width);
        // Both are stored tile by tile, in the order in which `multiply` reads them.
        let mut keys = vec![[[0; 2]; COLUMNS]; padded / COLUMNS * depth / 2];
        let mut values = keys.clone();
        let (mut scores, mut weights) = (vec![[0; COLUMNS]; QUERIES * padded / COLUMNS], vec![0; QUERIES * padded]);

        for (head, &[query_unit, key_unit, value_unit]) in units.as_chunks().0.iter().enumerate() {
            // Padding repeats the last token, which leaves the highest score as it is.
            let part = |token: usize, part: usize| {
                &rounded[token.min(tokens - 1) * projected.columns + (3 * head + part) * depth..][..depth]
            };
            for token in 0..padded {
                for (step, &pair) in keys[token / COLUMNS * depth / 2..].iter_mut().zip(part(token, 1).as_chunks().0) {
                    step[token % COLUMNS] = pair;
                }
            }
            for pair in 0..padded / 2 {
                let [even, odd] = [0, 1].map(|offset| part(2 * pair + offset, 2).as_chunks::<COLUMNS>().0);
                for (tile, (even, odd)) in values.chunks_exact_mut(padded / 2).zip(even.iter().zip(odd)) {
                    tile[pair] = std::array::from_fn(|channel| [even[channel], odd[channel]]);
                }
            }
            let scale = query_unit * key_unit * architecture.attention_scale() * std::f32::consts::LOG2_E;
            for first in (0..tokens).step_by(QUERIES) {
                let queries = std::array::from_fn(|query| part(first + query, 0).as_chunks().0);
                for (index, tile) in keys.chunks_exact(depth / 2).enumerate() {
                    for (query, products) in multiply(queries, tile).into_iter().enumerate() {
                        scores[query * padded / COLUMNS + index] = cast(products);
                    }
                }
                let mut factors = [0.0; QUERIES];
                let rows = scores.as_flattened().chunks_exact(padded).zip(weights.chunks_exact_mut(padded));
                for (factor, (scores, weights)) in factors.iter_mut().zip(rows) {
                    *factor = value_unit / softmax_weights(scores, scale, weights, tokens) as f32;
                }
                for (index, tile) in values.chunks_exact(padded / 2).enumerate() {
                    let rows = context.rows_mut().skip(first).zip(mix(cast_slice(&weights), tile)).zip(factors);
                    for ((row, mixed), factor) in rows {
                        let channels = &mut row[head * depth + index * COLUMNS..][..COLUMNS];
                        cast_slice_mut::<f32, [f32; COLUMNS]>(channels)[0] = cast(mixed.map(|sums| sums * factor));
                    }
                }
            }
        }
        context
    }
}

/// The input as integers, and what 1 stands for in each head's queries, keys and values.
#[inline(always)]
fn round(projected: &Matrix, depth: usize) -> (Vec<i16>, Vec<f32>) {
    // The difference of two scores must fit 32 bits, and so must a sum of weighted values.
    let score_limit = ((i32::MAX / 2 / depth as i32) as f32).sqrt().floor();
    let value_limit = (i32::MAX / TOP_WEIGHT / (2 * PAIRS_PER_SUM) as i32) as f32;
    // The sizes of floats order like their bits, and an integer maximum vectorises.
    let mut largest = vec![1e-12f32.to_bits(); projected.columns];
    for row in projected.rows() {
        largest.iter_mut().zip(row).for_each(|(largest, value)| *largest = value.abs().to_bits().max(*largest));
    }
    let parts = largest.chunks(depth).zip([score_limit, score_limit, value_limit].into_iter().cycle());
    let units: Vec<f32> =
        parts.map(|(part, limit)| f32::from_bits(part.iter().copied().fold(0, u32::max)) / limit).collect();
    let factors: Vec<f32> = units.iter().flat_map(|unit| std::iter::repeat_n(unit.recip(), depth)).collect();
    let mut rounded = Vec::with_capacity(projected.values.len());
    for row in projected.rows() {
        rounded.extend(row.iter().zip(&factors).map(|(value, factor)| (value * factor + ROUNDER).to_bits() as i16));
    }
    (rounded, units)
}

/// `weights` has a row for each query.
#[inline(always)]
fn mix(weights: &[Pair], values: &[[Pair; COLUMNS]]) -> [[f32x4; 2]; QUERIES] {
    let mut mixed = [[f32x4::ZERO; 2]; QUERIES];
    for (index, stretch) in values.chunks(PAIRS_PER_SUM).enumerate() {
        let weights = std::array::from_fn(|query| &weights[query * values.len() + index * PAIRS_PER_SUM..]);
        for (mixed, sum) in mixed.as_flattened_mut().iter_mut().zip(multiply(weights, stretch).as_flattened()) {
            *mixed += f32x4::from_i32x4(*sum);
        }
    }
    mixed
}

#[inline(always)]
fn multiply(left: [&[Pair]; QUERIES], right: &[[Pair; COLUMNS]]) -> [[i32x4; 2]; QUERIES] {
    let left = left.map(|row| &row[..right.len()]);
    let mut sums = [[i32x4::ZERO; 2]; QUERIES];
    for (step, &right) in right.iter().enumerate() {
        let right: [i16x8; 2] = cast(right);
        for (sums, left) in sums.iter_mut().zip(left) {
            let left: i16x8 = cast(i32x4::splat(cast(left[step])));
            for (sum, right) in sums.iter_mut().zip(right) {
                *sum += left.dot(right);
            }
        }
    }
    sums
}
