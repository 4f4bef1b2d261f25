//! Self-attention in one kernel, with a running softmax, so that scores never reach memory.

use cubecl::prelude::*;

use super::{Buffer, Quad, WebGpu};
use crate::Architecture;

const QUERIES: u32 = 8;
/// Threads that share out one query's keys.
const SLICES: u32 = 8;

pub fn attend(gpu: &WebGpu, projected: &Buffer, architecture: &Architecture) -> Buffer {
    let context = gpu.empty(projected.rows, architecture.width);
    attend_kernel::launch(
        &gpu.client,
        CubeCount::Static((projected.rows as u32).div_ceil(QUERIES), 1, architecture.heads as u32),
        CubeDim::new_2d(QUERIES, SLICES),
        projected.argument(),
        context.argument(),
        projected.rows as u32,
        architecture.attention_scale(),
        architecture.head_width() / 4,
    );
    context
}

#[cube(launch)]
fn attend_kernel(projected: &[Quad], context: &mut [Quad], tokens: u32, scale: f32, #[comptime] depth: usize) {
    let (head, heads) = (CUBE_POS_Z as usize, CUBE_COUNT_Z as usize);
    let token = min(ABSOLUTE_POS_X, tokens - 1) as usize;
    let mut query = Array::<Quad>::new(depth);
    let mut mixed = Array::<Quad>::new(depth);
    #[unroll]
    for index in 0..depth {
        query[index] = projected[(token * heads + head) * 3 * depth + index] * Quad::new(scale);
        mixed[index] = Quad::new(0.0);
    }
    let mut top = f32::new(-1e30f32);
    let mut total = f32::new(0.0f32);
    for key in range_stepped(UNIT_POS_Y, tokens, SLICES) {
        let start = ((key as usize * heads + head) * 3 + 1) * depth;
        let mut products = Quad::new(0.0);
        #[unroll]
        for index in 0..depth {
            products += query[index] * projected[start + index];
        }
        let score = products.vector_sum();
        let new_top = max(top, score);
        let (faded, weight) = (f32::exp(top - new_top), f32::exp(score - new_top));
        top = new_top;
        total = total * faded + weight;
        #[unroll]
        for index in 0..depth {
            mixed[index] = mixed[index] * Quad::new(faded) + projected[start + depth + index] * Quad::new(weight);
        }
    }

    let threads = comptime!((QUERIES * SLICES) as usize);
    let mut tops = Shared::<[f32]>::new_slice(threads);
    let mut totals = Shared::<[f32]>::new_slice(threads);
    let mut parts = Shared::<[Quad]>::new_slice(comptime!(threads * depth));
    tops[UNIT_POS as usize] = top;
    totals[UNIT_POS as usize] = total;
    #[unroll]
    for index in 0..depth {
        parts[index * threads + UNIT_POS as usize] = mixed[index];
    }
    sync_cube();

    for slice in 0..SLICES {
        top = max(top, tops[(slice * QUERIES + UNIT_POS_X) as usize]);
    }
    for index in range_stepped(UNIT_POS_Y as usize, depth, SLICES as usize) {
        let mut sum = Quad::new(0.0);
        let mut weights = f32::new(0.0f32);
        for slice in 0..SLICES {
            let thread = (slice * QUERIES + UNIT_POS_X) as usize;
            let faded = f32::exp(tops[thread] - top);
            sum += parts[index * threads + thread] * Quad::new(faded);
            weights += totals[thread] * faded;
        }
        if ABSOLUTE_POS_X < tokens {
            context[(token * heads + head) * depth + index] = sum / Quad::new(weights);
        }
    }
}
