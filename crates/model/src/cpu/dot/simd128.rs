//! Wasm with plain SIMD, as in Safari. It can only multiply 16-bit numbers.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::{Block, Dot, ROWS, Weights};
use crate::Matrix;
use crate::cpu::Packed;

pub const PANEL: usize = 4;

#[derive(Clone, Copy)]
struct Simd128;

pub fn project(packed: &Packed, input: &Matrix) -> Matrix {
    packed.project_with(Simd128, input)
}

impl Dot<PANEL> for Simd128 {
    type Quad = [i16; 4];

    #[inline(always)]
    fn accumulate(self, block: &Block<[i16; 4]>, weights: &Weights<PANEL>, sums: &mut [[f32; PANEL]; ROWS]) {
        // A vector holds two outputs, each as the sums over its quads' first and second pairs.
        let mut products = block.corrections.map(|pair| [i64x2_splat(cast(pair)); 2]);
        for (quads, &weights) in block.quads.iter().zip(weights) {
            let weights = [i16x8_extend_low_u8x16(cast(weights)), i16x8_extend_high_u8x16(cast(weights))];
            for (products, &quad) in products.iter_mut().zip(quads) {
                let inputs = i64x2_splat(cast(quad));
                for (product, weights) in products.iter_mut().zip(weights) {
                    *product = i32x4_add(*product, i32x4_dot_i16x8(inputs, weights));
                }
            }
        }
        for ((sum, [low, high]), scale) in sums.iter_mut().zip(products).zip(block.scales) {
            let product = i32x4_add(i32x4_shuffle::<0, 2, 4, 6>(low, high), i32x4_shuffle::<1, 3, 5, 7>(low, high));
            *sum = cast(f32x4_add(cast(*sum), f32x4_mul(f32x4_convert_i32x4(product), f32x4_splat(scale))));
        }
    }
}
