//! The innermost loop of the int8 product, once for each instruction set. All give the same integers.

cfg_select! {
    all(target_arch = "wasm32", feature = "relaxed-simd") => {
        mod relaxed_simd;
        pub use relaxed_simd::{PANEL, project};
    }
    target_arch = "wasm32" => {
        mod simd128;
        pub use simd128::{PANEL, project};
    }
    _ => {
        #[cfg(target_arch = "x86_64")]
        mod avx2;
        mod portable;
    }
}

use super::product::{BLOCK, Block, ROWS};

/// One block of weights for `PANEL` outputs.
pub type Weights<const PANEL: usize> = [[[u8; 4]; PANEL]; BLOCK / 4];

pub trait Dot<const PANEL: usize>: Copy {
    type Quad: Quad;

    /// Adds the product of one block, times its scale, to `sums`.
    fn accumulate(self, block: &Block<Self::Quad>, weights: &Weights<PANEL>, sums: &mut [[f32; PANEL]; ROWS]);
}

/// Four rounded inputs, in the width that the instructions take.
pub trait Quad: Copy {
    fn new(values: [i32; 4]) -> Self;
}

impl Quad for [i8; 4] {
    #[inline(always)]
    fn new(values: [i32; 4]) -> Self {
        values.map(|value| value as i8)
    }
}

impl Quad for [i16; 4] {
    #[inline(always)]
    fn new(values: [i32; 4]) -> Self {
        values.map(|value| value as i16)
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub const PANEL: usize = 16;

#[cfg(not(target_arch = "wasm32"))]
pub fn project(packed: &super::Packed, input: &crate::Matrix) -> crate::Matrix {
    #[cfg(target_arch = "x86_64")]
    if let Some(output) = avx2::project(packed, input) {
        return output;
    }
    packed.project_with(portable::Portable, input)
}
