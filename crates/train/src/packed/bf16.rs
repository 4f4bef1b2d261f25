//! Large products in bf16, summed in f32 as on CUDA. `gemm` has no kernel for that.

use std::arch::x86_64::{__m512bh, _mm512_dpbf16_ps, _mm512_setzero_ps};

use bytemuck::cast;
use rayon::prelude::*;

use super::product::View;

const LANES: usize = 16;
/// A tile of the output fills 24 of the 32 registers.
const TILE_ROWS: usize = 8;
const TILE_VECTORS: usize = 3;
/// Both matrices are packed in panels of this many rows or columns.
const PANEL: usize = TILE_VECTORS * LANES;

/// Two neighbours along the depth, for each of a panel's rows or columns.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Pairs([u32; PANEL]);

/// The gain is measured only on AMD's processors, which alone have SSE4a.
pub fn is_fast() -> bool {
    is_x86_feature_detected!("avx512bf16") && is_x86_feature_detected!("sse4a")
}

/// Adds `left · right` to `output`, whose rows lie `stride` apart.
#[target_feature(enable = "avx512bf16")]
pub fn add_product(left: View, right: View, output: &mut [f32], stride: usize) {
    let ([rows, _], [_, columns]) = (left.counts, right.counts);
    let (left, right) = (panels(left), panels(right.transposed()));
    let output = &mut output[..(rows - 1) * stride + columns];
    output.par_chunks_mut(PANEL * stride).zip(left).for_each(|(output, left)| {
        for (right, first_column) in right.iter().zip((0..).step_by(PANEL)) {
            for (tile, output) in output.chunks_mut(TILE_ROWS * stride).enumerate() {
                for (row, sums) in output.chunks_mut(stride).zip(&multiply(&left, tile, right)) {
                    row[first_column..columns].iter_mut().zip(sums).for_each(|(value, sum)| *value += sum);
                }
            }
        }
    });
}

#[target_feature(enable = "avx512bf16")]
fn multiply(left: &[Pairs], tile: usize, right: &[Pairs]) -> [[f32; PANEL]; TILE_ROWS] {
    let mut sums = [[_mm512_setzero_ps(); TILE_VECTORS]; TILE_ROWS];
    for (left, right) in left.iter().zip(right) {
        let right: [__m512bh; TILE_VECTORS] = cast(right.0);
        for (sums, pair) in sums.iter_mut().zip(left.0.as_chunks::<TILE_ROWS>().0[tile]) {
            for (sum, right) in sums.iter_mut().zip(right) {
                *sum = _mm512_dpbf16_ps(*sum, cast([pair; LANES]), right);
            }
        }
    }
    cast(sums)
}

/// Each float's upper half, rounded.
fn pair(first: f32, second: f32) -> u32 {
    let [first, second] = [first, second].map(|value| value.to_bits().wrapping_add(1 << 15) >> 16);
    first | second << 16
}

/// The view's rows or its columns must be contiguous.
#[target_feature(enable = "avx512bf16")]
fn panels(View { values, counts: [rows, depth], strides }: View) -> Vec<Vec<Pairs>> {
    let pack = |first_row: usize| {
        let (values, rows) = (&values[first_row * strides[0]..], PANEL.min(rows - first_row));
        let mut panel = vec![Pairs([0; PANEL]); depth.div_ceil(2)];
        if strides[0] == 1 {
            for (pairs, values) in panel[..depth / 2].iter_mut().zip(values.chunks(2 * strides[1])) {
                let neighbours = values[..rows].iter().zip(&values[strides[1]..]);
                pairs.0.iter_mut().zip(neighbours).for_each(|(slot, (&first, &second))| *slot = pair(first, second));
            }
        } else {
            // A few lines of the cache at a time, since this transposes.
            for (block, start) in panel[..depth / 2].chunks_mut(LANES).zip((0..).step_by(2 * LANES)) {
                for row in 0..rows {
                    let neighbours = values[row * strides[0] + start..].as_chunks().0;
                    block
                        .iter_mut()
                        .zip(neighbours)
                        .for_each(|(pairs, &[first, second])| pairs.0[row] = pair(first, second));
                }
            }
        }
        if depth % 2 == 1 {
            (0..rows).for_each(|row| {
                panel[depth / 2].0[row] = pair(values[row * strides[0] + (depth - 1) * strides[1]], 0.0)
            });
        }
        panel
    };
    (0..rows).into_par_iter().step_by(PANEL).map(pack).collect()
}
