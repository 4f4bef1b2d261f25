//! Self-attention in f32, a few queries at a time so that their scores stay in the cache.

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

use super::exponential::{LANES, softmax_weights};
use crate::{Architecture, Matrix};

const QUERIES: usize = 4;
/// Vectors side by side in a tile. With `QUERIES`, the sums fill half of x86's registers.
const VECTORS: usize = 2;

pub fn attend(projected: &Matrix, architecture: &Architecture) -> Matrix {
    Attention { projected, architecture }.dispatch()
}

struct Attention<'a> {
    projected: &'a Matrix,
    architecture: &'a Architecture,
}

impl SimdOp for Attention<'_> {
    type Output = Matrix;

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) -> Matrix {
        let Self { projected, architecture } = self;
        let (tokens, depth, scale) =
            (projected.len(), architecture.head_width(), architecture.attention_scale() * std::f32::consts::LOG2_E);
        let tile = VECTORS * isa.f32().len();
        let (padded_tokens, padded_depth) = (tokens.next_multiple_of(tile), depth.next_multiple_of(tile));
        let mut context = Matrix::zeros(tokens, architecture.width);
        // Both are stored tile by tile, in the order in which `multiply` reads them.
        let (mut keys, mut values) = (vec![0.0; depth * padded_tokens], vec![0.0; tokens * padded_depth]);
        let (mut scores, mut mixed) = (Matrix::zeros(QUERIES, padded_tokens), Matrix::zeros(QUERIES, padded_depth));

        for head in 0..architecture.heads {
            let part =
                |token: usize, part: usize| &projected.row(token.min(tokens - 1))[(3 * head + part) * depth..][..depth];
            for token in 0..tokens {
                let column = keys[token / tile * tile * depth + token % tile..].iter_mut().step_by(tile);
                column.zip(part(token, 1)).for_each(|(slot, key)| *slot = key * scale);
                for (index, stretch) in part(token, 2).chunks(tile).enumerate() {
                    values[(index * tokens + token) * tile..][..stretch.len()].copy_from_slice(stretch);
                }
            }
            for first in (0..tokens).step_by(QUERIES) {
                multiply(isa, std::array::from_fn(|query| part(first + query, 0)), &keys, &mut scores);
                let mut sums = [0.0; QUERIES];
                for (sum, row) in sums.iter_mut().zip(scores.rows_mut()) {
                    row[tokens..].fill(f32::MIN);
                    *sum = softmax_weights(row.as_chunks_mut::<LANES>().0);
                }
                multiply(isa, std::array::from_fn(|query| &scores.row(query)[..tokens]), &values, &mut mixed);
                for ((row, mixed), sum) in context.rows_mut().skip(first).zip(mixed.rows()).zip(sums) {
                    row[head * depth..][..depth].iter_mut().zip(mixed).for_each(|(slot, mixed)| *slot = mixed / sum);
                }
            }
        }
        context
    }
}

#[inline(always)]
fn multiply<I: Isa>(isa: I, left: [&[f32]; QUERIES], right_tiles: &[f32], output: &mut Matrix) {
    let ops = isa.f32();
    let (depth, tile, columns) = (left[0].len(), VECTORS * ops.len(), output.columns);
    let left = left.map(|row| &row[..depth]);
    for (index, right) in right_tiles.chunks_exact(depth * tile).enumerate() {
        let mut sums = [[ops.zero(); VECTORS]; QUERIES];
        for (step, right) in (0..depth).zip(right.chunks_exact(tile)) {
            let right: [_; VECTORS] = ops.load_many(right);
            for (sums, left) in sums.iter_mut().zip(left) {
                let left = ops.splat(left[step]);
                for (sum, right) in sums.iter_mut().zip(right) {
                    *sum = ops.mul_add(left, right, *sum);
                }
            }
        }
        for (row, sums) in sums.into_iter().enumerate() {
            for (vector, sum) in sums.into_iter().enumerate() {
                ops.store(sum, &mut output.values[row * columns + index * tile + vector * ops.len()..]);
            }
        }
    }
}
