//! A projection with its bias and GELU. Each thread computes four outputs for four tokens.

use cubecl::prelude::*;

use super::{Buffer, GpuLinear, Quad, WebGpu};
use crate::Quantized;

const OUTPUT_THREADS: u32 = 16;
const TOKEN_THREADS: u32 = 2;
/// A pass has few tokens, so threads also share out the inputs, to keep the GPU busy.
const SLICES: u32 = 4;
const TILES: u32 = OUTPUT_THREADS * TOKEN_THREADS;

/// [four inputs][output], as unsigned bytes with 128 added.
pub fn pack(weight: &Quantized) -> Vec<u32> {
    let outputs = weight.scales.len();
    let mut packed = vec![0; outputs * weight.columns / 4];
    for output in 0..outputs {
        for (slot, quad) in packed[output..].iter_mut().step_by(outputs).zip(weight.row(output).as_chunks::<4>().0) {
            *slot = u32::from_le_bytes(quad.map(|weight| weight as u8)) ^ 0x8080_8080;
        }
    }
    packed
}

pub fn project(gpu: &WebGpu, input: &Buffer, linear: &GpuLinear, gelu: bool) -> Buffer {
    let output = gpu.empty(input.rows, linear.factors.columns);
    let (tokens, output_quads) = (input.rows as u32, output.columns as u32 / 4);
    project_kernel::launch(
        &gpu.client,
        CubeCount::Static(output_quads.div_ceil(OUTPUT_THREADS), tokens.div_ceil(4 * TOKEN_THREADS), 1),
        CubeDim::new_3d(OUTPUT_THREADS, TOKEN_THREADS, SLICES),
        input.argument(),
        linear.weights.argument(),
        linear.factors.argument(),
        output.argument(),
        tokens,
        input.columns as u32 / 4,
        output_quads,
        u32::from(gelu),
    );
    output
}

#[cube(launch)]
#[allow(clippy::too_many_arguments, reason = "a kernel's arguments are its bindings")]
fn project_kernel(
    input: &[Quad],
    weights: &[Vector<u32, Const<4>>],
    factors: &[Quad],
    output: &mut [Quad],
    tokens: u32,
    input_quads: u32,
    output_quads: u32,
    gelu: u32,
) {
    let column = min(ABSOLUTE_POS_X, output_quads - 1);
    let first = ABSOLUTE_POS_Y * 4;
    let mut sums = Array::<Quad>::new(4usize);
    #[unroll]
    for row in 0..4usize {
        sums[row] = Quad::new(0.0);
    }
    for step in 0..input_quads / SLICES {
        let quad = step * SLICES + UNIT_POS_Z;
        let packed = weights[(quad * output_quads + column) as usize];
        let w0 = unpack(packed, 0u32);
        let w1 = unpack(packed, 8u32);
        let w2 = unpack(packed, 16u32);
        let w3 = unpack(packed, 24u32);
        #[unroll]
        for row in 0..4usize {
            let x = input[(min(first + row as u32, tokens - 1) * input_quads + quad) as usize];
            sums[row] += w0 * Quad::new(x.extract(0usize))
                + w1 * Quad::new(x.extract(1usize))
                + w2 * Quad::new(x.extract(2usize))
                + w3 * Quad::new(x.extract(3usize));
        }
    }

    let mut shared = Shared::<[Quad]>::new_slice(comptime!((4 * SLICES * TILES) as usize));
    let tile = UNIT_POS_Y * OUTPUT_THREADS + UNIT_POS_X;
    #[unroll]
    for row in 0..4usize {
        shared[((row as u32 * SLICES + UNIT_POS_Z) * TILES + tile) as usize] = sums[row];
    }
    sync_cube();

    // There are as many slices as tokens in a tile, so each thread finishes one token.
    let token = first + UNIT_POS_Z;
    if token < tokens && ABSOLUTE_POS_X < output_quads {
        let mut sum = Quad::new(0.0);
        #[unroll]
        for slice in 0..SLICES {
            sum += shared[((UNIT_POS_Z * SLICES + slice) * TILES + tile) as usize];
        }
        let mut value = sum * factors[column as usize] + factors[(output_quads + column) as usize];
        if gelu != 0 {
            value *= (Quad::erf(value * Quad::new(core::f32::consts::FRAC_1_SQRT_2)) + Quad::new(1.0)) * Quad::new(0.5);
        }
        output[(token * output_quads + column) as usize] = value;
    }
}

#[cube]
fn unpack(packed: Vector<u32, Const<4>>, shift: u32) -> Quad {
    Quad::cast_from((packed >> Vector::new(shift)) & Vector::new(255u32)) - Quad::new(128.0)
}
