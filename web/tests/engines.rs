//! One suite for every device: each engine against plain f32 loops, on tiny random networks.
#![cfg(target_family = "wasm")]

use std::ops::Range;

use rand::prelude::*;
use rehearse_model::{Architecture, Engine, Linear, Matrix, Network, Norm, Operations, Positions, Quantized};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_dedicated_worker);

/// The operations as their definitions read. burn's CPU backend would double the time to build these tests.
struct Plain<'a>(&'a Architecture, &'a [Range<usize>]);

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Operations for Plain<'_> {
    type States = Matrix;
    type Linear = Linear<Matrix>;
    type Norm = Norm;

    fn project(&self, input: &Matrix, Linear { weight, bias }: &Linear<Matrix>) -> Matrix {
        let values =
            input.rows().flat_map(|row| weight.rows().zip(bias).map(|(weights, bias)| dot(row, weights) + bias));
        Matrix { columns: bias.len(), values: values.collect() }
    }

    fn project_gelu(&self, input: &Matrix, linear: &Linear<Matrix>) -> Matrix {
        let mut output = self.project(input, linear);
        output.values.iter_mut().for_each(|x| *x *= 0.5 + 0.5 * libm::erff(*x / 2f32.sqrt()));
        output
    }

    fn attend(&self, input: &Matrix, linear: &Linear<Matrix>) -> Matrix {
        let (projected, depth, tokens) = (self.project(input, linear), self.0.head_width(), 0..input.len());
        let mut values = Vec::new();
        for (query, head) in tokens.clone().flat_map(|query| (0..self.0.heads).map(move |head| (query, head))) {
            let part = |token: usize, part: usize| &projected.row(token)[(3 * head + part) * depth..][..depth];
            let weights: Vec<f32> = tokens
                .clone()
                .map(|key| (dot(part(query, 0), part(key, 1)) * self.0.attention_scale()).exp())
                .collect();
            let mixed = |at: usize| tokens.clone().map(|key| weights[key] * part(key, 2)[at]).sum::<f32>();
            values.extend((0..depth).map(|at| mixed(at) / weights.iter().sum::<f32>()));
        }
        Matrix { columns: input.columns, values }
    }

    fn normalize(&self, mut input: Matrix, residual: Option<&Matrix>, norm: &Norm) -> Matrix {
        input
            .values
            .iter_mut()
            .zip(residual.iter().flat_map(|residual| &residual.values))
            .for_each(|(x, residual)| *x += residual);
        for row in input.rows_mut() {
            let mean = row.iter().sum::<f32>() / row.len() as f32;
            let deviation = (dot(row, row) / row.len() as f32 - mean * mean + self.0.norm_epsilon).sqrt();
            row.iter_mut().enumerate().for_each(|(at, x)| *x = (*x - mean) / deviation * norm.gain[at] + norm.bias[at]);
        }
        input
    }

    fn pool(&self, input: &Matrix) -> Matrix {
        Matrix { columns: input.columns, values: self.1.iter().flat_map(|pool| input.mean(pool.clone())).collect() }
    }
}

async fn matches_plain_loops(engine: impl Engine, tolerance: f32) {
    let mut rng = StdRng::seed_from_u64(1);
    for (seed, length) in [1, 7, 8, 33, rng.random_range(34..100), Architecture::MAX_TOKENS].into_iter().enumerate() {
        let width = if length > 100 { 64 } else { 64 * rng.random_range(1..4) };
        let architecture =
            Architecture { layers: 2, width, heads: width / 32, norm_epsilon: 1e-5, positions: Positions::Absolute };
        let quantize =
            |linear: &Linear<Matrix>| Linear { weight: Quantized::new(&linear.weight, 8.0), bias: linear.bias.clone() };
        let network = Network::random(&architecture, seed as u64).map(quantize, Norm::clone);
        let (input, pools) = (Matrix::random(length, width, 1.0, &mut rng), [0..1, length / 2..length]);

        let (logits, meaning) = network.map(Linear::to_floats, Norm::clone).forward(
            &Plain(&architecture, &pools),
            &architecture,
            input.clone(),
        );
        let loaded = network.map(|linear| engine.load_linear(linear), |norm| engine.load_norm(norm));
        let outputs = engine.run(&loaded, &architecture, input, &pools).await.unwrap();
        for (ours, plain) in [(outputs.logits, logits), (outputs.meaning, meaning)] {
            let is_close = ours.values.iter().zip(&plain.values).all(|(ours, plain)| (ours - plain).abs() < tolerance);
            assert!(
                is_close && ours.values.len() == plain.values.len(),
                "{length} tokens of width {width}: {:?}",
                [&ours.values[..4], &plain.values[..4]]
            );
        }
    }
}

#[wasm_bindgen_test]
async fn the_cpu_matches_plain_loops() {
    matches_plain_loops(rehearse_model::cpu::Cpu, 0.06).await;
}

#[cfg(feature = "webgpu")]
#[wasm_bindgen_test]
async fn webgpu_matches_plain_loops() {
    matches_plain_loops(rehearse_model::webgpu::WebGpu::new().await.unwrap(), 1e-3).await;
}
