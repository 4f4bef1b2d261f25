//! The fused kernels on any Vulkan device, a software one included, against the CPU's plain operations.

use std::sync::Arc;

use burn::tensor::{DType, Device, DeviceKind};
use cubecl::prelude::*;
use rehearse_model::Positions;

use super::Fused;
use super::buffer::Buffer;
use super::product::{Product, View};
use crate::compute::Kernels;
use crate::corpus::practice;
use crate::{Compute, probe};

/// Stands in for cuBLAS. Each view is given as its offset and its strides for batch, row and column.
#[cube(launch)]
fn multiply(left: &[f32], right: &[f32], output: &mut [f32], layout: &[u32], kept: f32) {
    let at = ABSOLUTE_POS_X;
    let (batch, row, column) = (at / layout[14] / layout[13], at / layout[14] % layout[13], at % layout[14]);
    if batch < layout[12] {
        let target = (layout[8] + batch * layout[9] + row * layout[10] + column) as usize;
        let mut sum = select(kept == 1.0f32, output[target], 0.0f32);
        for step in 0..layout[15] {
            sum += left[(layout[0] + batch * layout[1] + row * layout[2] + step * layout[3]) as usize]
                * right[(layout[4] + batch * layout[5] + step * layout[6] + column * layout[7]) as usize];
        }
        output[target] = sum;
    }
}

fn vulkan() -> Compute {
    let multiplier = |&Product { left, right, output, sizes, adds }: &Product| {
        let strides = |view: View| {
            let [row, column] = if view.transposed { [1, view.row_stride] } else { [view.row_stride, 1] };
            [view.offset, view.batch_stride, row, column]
        };
        let layout: Vec<u32> =
            [strides(left), strides(right), strides(output), sizes].concat().iter().map(|&n| n as u32).collect();
        let client = &output.buffer.client;
        // SAFETY: the handle holds the 16 values just written.
        let layout = unsafe { BufferArg::from_raw_parts(client.create_from_slice(bytemuck::cast_slice(&layout)), 16) };
        let (count, dim) = output.buffer.per_item(sizes[0] * sizes[1] * sizes[2]);
        multiply::launch(
            client,
            count,
            dim,
            left.buffer.argument(),
            right.buffer.argument(),
            output.buffer.argument(),
            layout,
            f32::from(adds),
        );
    };
    Compute {
        device: Device::wgpu(DeviceKind::DefaultDevice),
        kernels: Kernels::Fused(Fused { dtype: DType::F32, multiplier: Arc::new(multiplier) }),
    }
}

#[test]
fn fused_training_matches_the_cpu() {
    let corpus = "Q|en|Physics|Why gaps?\nP|1|It grows.\nP|1|No cracks.\nA|yy|it grows, so no cracks\nA|xn|it shrinks\nA|nh|safe";
    let answers = practice::parse(corpus).unwrap();
    let examples: Vec<_> = answers.iter().filter_map(|answer| answer.example(&"test".into(), [0.0, 1.0], 0)).collect();
    for (positions, has_new_heads) in [(Positions::Absolute, true), (Positions::Relative { buckets: 16 }, false)] {
        let mut checkpoint = rehearse_model::Checkpoint::random(positions, 1);
        if has_new_heads {
            checkpoint.network.heads.weight.values.fill(0.0);
        }
        let comparison = probe::compare_with_cpu(&checkpoint, &vulkan(), &examples, 4, 1e-3).unwrap();
        assert!(comparison.gradient_error < 1e-3, "{positions:?}: {comparison:?}");
        assert!(comparison.losses.iter().all(|[cpu, gpu]| (cpu - gpu).abs() < 1e-3), "{positions:?}: {comparison:?}");
    }
}
