//! Each CPU kernel against the plain tensor operation that it replaces, on random shapes.

use burn::tensor::Device;
use rand::prelude::*;
use rehearse_model::cpu::{CpuPass, Packed};
use rehearse_model::tensors::{Affine, Batch, TensorPass, tensor, to_matrix};
use rehearse_model::{Architecture, Linear, Matrix, Network, Operations, Positions, Quantized};

#[track_caller]
fn assert_close(ours: &Matrix, plain: Matrix, tolerance: f32) {
    let worst = ours.values.iter().zip(&plain.values).map(|(ours, plain)| (ours - plain).abs()).fold(0.0, f32::max);
    assert!(ours.values.len() == plain.values.len() && worst < tolerance, "off by {worst}");
}

#[test]
fn cpu_kernels_match_the_tensor_operations() {
    let (mut rng, device) = (StdRng::seed_from_u64(1), Device::flex());
    for seed in 0..20 {
        let (width, length) = (64 * rng.random_range(1..4), rng.random_range(1..70));
        let architecture = Architecture {
            layers: 1,
            width,
            heads: 1 << rng.random_range(0..3),
            norm_epsilon: 1e-5,
            positions: Positions::Absolute,
        };
        let layer = Network::random(&architecture, seed).layers.remove(0);
        let both = |linear: &Linear<Matrix>| {
            let quantized = Linear { weight: Quantized::new(&linear.weight, 8.0), bias: linear.bias.clone() };
            (Packed::new(&quantized), Affine::of_linear(&quantized.to_floats(), &device))
        };
        let input = Matrix::random(length, width, 2.0, &mut rng);
        let states = tensor(&input.values, width, &device);
        let mask = tensor(&vec![0.0; length], length, &device);
        let batch = Batch {
            architecture,
            sequences: Vec::new(),
            size: 1,
            length,
            embedded: states.clone(),
            pooling: mask.clone(),
            mask,
            distances: None,
        };
        let (cpu, plain) =
            (CpuPass { architecture: &architecture, pools: &[] }, TensorPass { batch: &batch, dropout: 0.0 });

        let (packed, affine) = both(&layer.expand);
        assert_close(&cpu.project(&input, &packed), to_matrix(plain.project(&states, &affine)), 0.03);
        assert_close(&cpu.project_gelu(&input, &packed), to_matrix(plain.project_gelu(&states, &affine)), 0.03);
        let (packed, affine) = both(&layer.query_key_value);
        assert_close(&cpu.attend(&input, &packed), to_matrix(plain.attend(&states, &affine)), 0.03);
        let norm = Affine::of_norm(&layer.output_norm, &device);
        assert_close(
            &cpu.normalize(input.clone(), Some(&input), &layer.output_norm),
            to_matrix(plain.normalize(states.clone(), Some(&states), &norm)),
            1e-4,
        );
    }
}

#[test]
fn the_largest_inputs_do_not_overflow_the_16_bit_sums() {
    let weight = Quantized::new(&Matrix { columns: 64, values: vec![1.0; 16 * 64] }, 60.0);
    let expected: f32 = weight.floats(0).sum();
    let output = Packed::new(&Linear { weight, bias: vec![0.0; 16] })
        .project(&Matrix { columns: 64, values: [[1.0; 64], [-1.0; 64]].concat() });
    assert_close(&output, Matrix { columns: 16, values: [[expected; 16], [-expected; 16]].concat() }, 1e-3);
}
