//! x86 with AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Block, Dot, PANEL, ROWS, Weights};
use crate::Matrix;
use crate::cpu::Packed;

/// Exists only where the processor has AVX2.
#[derive(Clone, Copy)]
struct Avx2;

pub fn project(packed: &Packed, input: &Matrix) -> Option<Matrix> {
    #[target_feature(enable = "avx2")]
    fn project(packed: &Packed, input: &Matrix) -> Matrix {
        packed.project_with(Avx2, input)
    }
    // SAFETY: the feature has just been detected.
    is_x86_feature_detected!("avx2").then(|| unsafe { project(packed, input) })
}

impl Dot<PANEL> for Avx2 {
    type Quad = [i8; 4];

    #[inline(always)]
    fn accumulate(self, block: &Block<[i8; 4]>, weights: &Weights<PANEL>, sums: &mut [[f32; PANEL]; ROWS]) {
        // SAFETY: `self` proves that AVX2 is there, and no intrinsic here takes a pointer.
        unsafe {
            let mut products = [[_mm256_setzero_si256(); 2]; ROWS];
            for (products, corrections) in products.iter_mut().zip(block.corrections) {
                *products = [_mm256_set1_epi32(cast(corrections.map(|correction| correction as i16))); 2];
            }
            for (quads, &weights) in block.quads.iter().zip(weights) {
                let weights: [__m256i; 2] = cast(weights);
                for (products, &quad) in products.iter_mut().zip(quads) {
                    let inputs = _mm256_set1_epi32(cast(quad));
                    for (product, weights) in products.iter_mut().zip(weights) {
                        *product = _mm256_add_epi16(*product, _mm256_maddubs_epi16(weights, inputs));
                    }
                }
            }
            for ((sums, products), scale) in sums.iter_mut().zip(products).zip(block.scales) {
                for (sum, product) in sums.as_chunks_mut::<8>().0.iter_mut().zip(products) {
                    let product = _mm256_cvtepi32_ps(_mm256_madd_epi16(product, _mm256_set1_epi16(1)));
                    *sum = cast(_mm256_add_ps(cast(*sum), _mm256_mul_ps(product, _mm256_set1_ps(scale))));
                }
            }
        }
    }
}
