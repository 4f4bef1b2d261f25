//! The kernels that work row by row: the residual with its layer norm, pooling, and joining.

use std::ops::Range;

use cubecl::prelude::*;

use super::{Buffer, Quad, WebGpu};

const THREADS: u32 = 32;

fn cube_per_row(rows: usize) -> CubeCount {
    CubeCount::Static(rows as u32, 1, 1)
}

pub fn normalize(gpu: &WebGpu, input: &Buffer, residual: Option<&Buffer>, norm: &Buffer, epsilon: f32) -> Buffer {
    let output = gpu.empty(input.rows, input.columns);
    normalize_kernel::launch(
        &gpu.client,
        cube_per_row(input.rows),
        CubeDim::new_1d(THREADS),
        input.argument(),
        residual.unwrap_or(input).argument(),
        norm.argument(),
        output.argument(),
        f32::from(residual.is_some()),
        epsilon,
        input.columns as u32 / 4,
    );
    output
}

#[cube(launch)]
fn normalize_kernel(
    input: &[Quad],
    residual: &[Quad],
    norm: &[Quad],
    output: &mut [Quad],
    residual_weight: f32,
    epsilon: f32,
    quads: u32,
) {
    let (start, width) = (CUBE_POS_X * quads, f32::cast_from(quads * 4));
    let mut sum = Quad::new(0.0);
    for quad in range_stepped(UNIT_POS, quads, THREADS) {
        let at = (start + quad) as usize;
        output[at] = input[at] + residual[at] * Quad::new(residual_weight);
        sum += output[at];
    }
    let mean = Quad::new(sum_over_threads(sum.vector_sum()) / width);
    let mut squares = Quad::new(0.0);
    for quad in range_stepped(UNIT_POS, quads, THREADS) {
        let centred = output[(start + quad) as usize] - mean;
        squares += centred * centred;
    }
    let scale = Quad::new(f32::inverse_sqrt(sum_over_threads(squares.vector_sum()) / width + epsilon));
    for quad in range_stepped(UNIT_POS, quads, THREADS) {
        let at = (start + quad) as usize;
        output[at] = (output[at] - mean) * scale * norm[quad as usize] + norm[(quads + quad) as usize];
    }
}

#[cube]
fn sum_over_threads(value: f32) -> f32 {
    let mut shared = Shared::<[f32]>::new_slice(comptime!(THREADS as usize));
    shared[UNIT_POS as usize] = value;
    sync_cube();
    let mut sum = f32::new(0.0f32);
    for thread in 0..THREADS {
        sum += shared[thread as usize];
    }
    sync_cube();
    sum
}

pub fn pool(gpu: &WebGpu, input: &Buffer, pools: &[Range<usize>]) -> Buffer {
    let bounds: Vec<u32> = pools.iter().flat_map(|pool| [pool.start as u32, pool.end as u32]).collect();
    let (bounds, output) = (gpu.upload(&bounds, 2), gpu.empty(pools.len(), input.columns));
    let quads = input.columns as u32 / 4;
    pool_kernel::launch(
        &gpu.client,
        cube_per_row(pools.len()),
        CubeDim::new_1d(THREADS),
        input.argument(),
        bounds.argument(),
        output.argument(),
        quads,
    );
    output
}

#[cube(launch)]
fn pool_kernel(input: &[Quad], bounds: &[u32], output: &mut [Quad], quads: u32) {
    let (start, end) = (bounds[2 * CUBE_POS_X as usize], bounds[2 * CUBE_POS_X as usize + 1]);
    for quad in range_stepped(UNIT_POS, quads, THREADS) {
        let mut sum = Quad::new(0.0);
        for token in start..end {
            sum += input[(token * quads + quad) as usize];
        }
        output[(CUBE_POS_X * quads + quad) as usize] = sum / Quad::new(f32::cast_from(end - start));
    }
}

/// Both buffers' values in one row.
pub fn join(gpu: &WebGpu, first: &Buffer, second: &Buffer) -> Buffer {
    let output = gpu.empty(1, first.rows * first.columns + second.rows * second.columns);
    let cubes = (output.columns / 4).div_ceil(THREADS as usize);
    let (split, end) = ((first.rows * first.columns / 4) as u32, output.columns as u32 / 4);
    join_kernel::launch(
        &gpu.client,
        cube_per_row(cubes),
        CubeDim::new_1d(THREADS),
        first.argument(),
        second.argument(),
        output.argument(),
        split,
        end,
    );
    output
}

#[cube(launch)]
fn join_kernel(first: &[Quad], second: &[Quad], output: &mut [Quad], split: u32, end: u32) {
    if ABSOLUTE_POS_X < split {
        output[ABSOLUTE_POS_X as usize] = first[ABSOLUTE_POS_X as usize];
    } else if ABSOLUTE_POS_X < end {
        output[ABSOLUTE_POS_X as usize] = second[(ABSOLUTE_POS_X - split) as usize];
    }
}
