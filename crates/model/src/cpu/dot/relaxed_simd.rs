//! Wasm with relaxed SIMD. Weights have 7 bits, for which every browser must give the same result.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::{Block, Dot, ROWS, Weights};
use crate::Matrix;
use crate::cpu::Packed;

pub const PANEL: usize = 8;

#[derive(Clone, Copy)]
struct RelaxedSimd;

#[target_feature(enable = "relaxed-simd")]
pub fn project(packed: &Packed, input: &Matrix) -> Matrix {
    packed.project_with(RelaxedSimd, input)
}

impl Dot<PANEL> for RelaxedSimd {
    type Quad = [i8; 4];

    #[inline(always)]
    fn accumulate(self, block: &Block<[i8; 4]>, weights: &Weights<PANEL>, sums: &mut [[f32; PANEL]; ROWS]) {
        let mut products =
            block.corrections.map(|pair| [i32x4_splat(cast(pair.map(|correction| correction as i16))); 2]);
        for (quads, &weights) in block.quads.iter().zip(weights) {
            let weights: [v128; 2] = cast(weights);
            for (products, &quad) in products.iter_mut().zip(quads) {
                let inputs = i32x4_splat(cast(quad));
                for (product, weights) in products.iter_mut().zip(weights) {
                    *product = i16x8_add(*product, i16x8_relaxed_dot_i8x16_i7x16(inputs, weights));
                }
            }
        }
        for ((sums, products), scale) in sums.iter_mut().zip(products).zip(block.scales) {
            for (sum, product) in sums.as_chunks_mut::<4>().0.iter_mut().zip(products) {
                let product = f32x4_convert_i32x4(i32x4_extadd_pairwise_i16x8(product));
                *sum = cast(f32x4_relaxed_madd(product, f32x4_splat(scale), cast(*sum)));
            }
        }
    }
}
