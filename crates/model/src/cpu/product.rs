//! The int8 matrix product.
//!
//! Activations are rounded to int8 in blocks, each with its own scale. With one scale a row, which is what kernel
//! libraries offer, BERT's outlying channels make scores differ from the GPU's by more than 0.02.
//!
//! Within a block, sums stay in 16 bits, which on x86 takes half the multiplications of widening every product.
//! [`is_in_range`] keeps weights small enough for that.

use super::dot::{self, Dot, Quad};
use super::exponential::ROUNDER;
use crate::{Linear, Matrix, Quantized};

/// Inputs that share a scale.
pub const BLOCK: usize = 64;
/// Tokens in a tile.
pub const ROWS: usize = 4;
/// The instructions multiply signed by unsigned 7-bit bytes, so weights are stored with this added.
pub const WEIGHT_OFFSET: i8 = 64;

/// Whether a row of weights fits 7 bits, and no input can overflow one of its 16-bit sums.
pub fn is_in_range(row: &[i8]) -> bool {
    let fits = |block: &[i8], half: usize| {
        let summed = block.chunks(2).skip(half).step_by(2).flatten();
        summed.map(|weight| i32::from(weight.unsigned_abs())).sum::<i32>() * 127 <= i32::from(i16::MAX)
    };
    row.iter().all(|weight| weight.unsigned_abs() < WEIGHT_OFFSET as u8)
        && row.chunks(BLOCK).all(|block| fits(block, 0) && fits(block, 1))
}

/// A projection with its weights in the order in which the kernel reads them.
pub struct Packed {
    /// [panel of outputs][four inputs][output in the panel]
    weights: Vec<[u8; 4]>,
    scales: Vec<f32>,
    bias: Vec<f32>,
}

/// One block of inputs for one tile of tokens.
#[derive(Clone, Copy)]
pub struct Block<Q> {
    pub quads: [[Q; ROWS]; BLOCK / 4],
    /// What cancels `WEIGHT_OFFSET` in the sums over each quad's first and second pair.
    pub corrections: [[i32; 2]; ROWS],
    pub scales: [f32; ROWS],
}

impl Packed {
    pub fn new(Linear { weight, bias }: &Linear<Quantized>) -> Self {
        let (panel, quads) = (dot::PANEL, weight.columns / 4);
        assert!(
            weight.columns.is_multiple_of(BLOCK) && bias.len().is_multiple_of(panel),
            "a width that is no multiple of {BLOCK}"
        );
        let mut weights = vec![[0; 4]; bias.len() * quads];
        for output in 0..bias.len() {
            let slots = weights[output / panel * panel * quads + output % panel..].iter_mut().step_by(panel);
            for (slot, quad) in slots.zip(weight.row(output).as_chunks::<4>().0) {
                *slot = quad.map(|weight| weight.wrapping_add(WEIGHT_OFFSET) as u8);
            }
        }
        Self { weights, scales: weight.scales.clone(), bias: bias.clone() }
    }

    pub fn project(&self, input: &Matrix) -> Matrix {
        dot::project(self, input)
    }

    /// Inlined into a function that enables `D`'s instructions.
    #[inline(always)]
    pub(super) fn project_with<const PANEL: usize, D: Dot<PANEL>>(&self, dot: D, input: &Matrix) -> Matrix {
        let (blocks, outputs) = (input.columns / BLOCK, self.bias.len());
        let tiles = round::<D::Quad>(input);
        let mut output = Matrix::zeros(input.len().next_multiple_of(ROWS), outputs);
        let panels = self.weights.as_chunks::<PANEL>().0.as_chunks::<{ BLOCK / 4 }>().0.chunks_exact(blocks);
        let factors = self.scales.as_chunks::<PANEL>().0.iter().zip(self.bias.as_chunks::<PANEL>().0);
        for (index, (panel, (scales, bias))) in panels.zip(factors).enumerate() {
            for (tile, rows) in tiles.chunks_exact(blocks).zip(output.values.chunks_exact_mut(ROWS * outputs)) {
                let mut sums = [[0.0; PANEL]; ROWS];
                for (block, weights) in tile.iter().zip(panel) {
                    dot.accumulate(block, weights, &mut sums);
                }
                for (row, sums) in sums.iter().enumerate() {
                    let finished: [f32; PANEL] =
                        std::array::from_fn(|column| sums[column] * scales[column] + bias[column]);
                    rows[row * outputs + index * PANEL..][..PANEL].copy_from_slice(&finished);
                }
            }
        }
        output.values.truncate(input.len() * outputs);
        output
    }
}

/// The input as int8, [tile of tokens][block].
#[inline(always)]
fn round<Q: Quad>(input: &Matrix) -> Vec<Block<Q>> {
    let blocks = input.columns / BLOCK;
    let empty = Block { quads: [[Q::new([0; 4]); ROWS]; BLOCK / 4], corrections: [[0; 2]; ROWS], scales: [0.0; ROWS] };
    let mut tiles = vec![empty; input.len().div_ceil(ROWS) * blocks];
    for (token, row) in input.rows().enumerate() {
        for (block, values) in tiles[token / ROWS * blocks..].iter_mut().zip(row.as_chunks::<BLOCK>().0) {
            // The sizes of floats order like their bits, and an integer maximum vectorises.
            let largest = f32::from_bits(values.iter().map(|value| value.abs().to_bits()).fold(0, u32::max)).max(1e-20);
            let factor = 127.0 / largest;
            let mut sums = [0; 4];
            for (slots, quad) in block.quads.iter_mut().zip(values.as_chunks::<4>().0) {
                let rounded =
                    quad.map(|value| (value * factor + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32);
                sums = std::array::from_fn(|lane| sums[lane] + rounded[lane]);
                slots[token % ROWS] = Q::new(rounded);
            }
            block.corrections[token % ROWS] =
                [sums[0] + sums[1], sums[2] + sums[3]].map(|sum| -sum * i32::from(WEIGHT_OFFSET));
            block.scales[token % ROWS] = largest / 127.0;
        }
    }
    tiles
}
