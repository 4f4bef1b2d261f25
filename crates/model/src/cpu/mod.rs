//! The network on one CPU core, native or wasm, with int8 products.

mod attention;
mod dot;
mod exponential;
mod product;

use std::ops::Range;

pub use product::{Packed, is_in_range};
use rten_simd::SimdOp;
use rten_vecmath::{Normalize, NormalizeOptions, Sum, SumSquareSub};

use crate::{Architecture, Engine, Linear, Matrix, Network, Norm, Operations, Outputs, Quantized, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct Cpu;

impl Engine for Cpu {
    type Linear = Packed;
    type Norm = Norm;

    fn load_linear(&self, linear: &Linear<Quantized>) -> Packed {
        Packed::new(linear)
    }

    fn load_norm(&self, norm: &Norm) -> Norm {
        norm.clone()
    }

    async fn run(
        &self,
        network: &Network<Packed, Norm>,
        architecture: &Architecture,
        embedded: Matrix,
        pools: &[Range<usize>],
    ) -> Result<Outputs> {
        let (logits, meaning) = network.forward(&CpuPass { architecture, pools }, architecture, embedded);
        Ok(Outputs { logits, meaning })
    }
}

/// An operation only so that it is compiled for the widest vectors that the processor has.
struct Gelu(Matrix);

impl SimdOp for Gelu {
    type Output = Matrix;

    #[inline(always)]
    fn eval<I: rten_simd::Isa>(mut self, _: I) -> Matrix {
        self.0.values.iter_mut().for_each(|value| *value = exponential::gelu(*value));
        self.0
    }
}

pub struct CpuPass<'a> {
    pub architecture: &'a Architecture,
    pub pools: &'a [Range<usize>],
}

impl Operations for CpuPass<'_> {
    type States = Matrix;
    type Linear = Packed;
    type Norm = Norm;

    fn project(&self, input: &Matrix, linear: &Packed) -> Matrix {
        linear.project(input)
    }

    fn project_gelu(&self, input: &Matrix, linear: &Packed) -> Matrix {
        Gelu(linear.project(input)).dispatch()
    }

    fn attend(&self, input: &Matrix, linear: &Packed) -> Matrix {
        attention::attend(&linear.project(input), self.architecture)
    }

    fn normalize(&self, mut input: Matrix, residual: Option<&Matrix>, norm: &Norm) -> Matrix {
        if let Some(residual) = residual {
            input.values.iter_mut().zip(&residual.values).for_each(|(value, residual)| *value += residual);
        }
        for row in input.rows_mut() {
            let mean = Sum::new(row).dispatch() / row.len() as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / row.len() as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.architecture.norm_epsilon).sqrt().recip(),
                element_scale: Some(&norm.gain),
                element_bias: Some(&norm.bias),
                ..Default::default()
            };
            Normalize::new_mut(row, options).dispatch();
        }
        input
    }

    fn keep_pooled(&self, input: Matrix) -> Matrix {
        input.select(self.pools.iter().cloned().flatten())
    }

    fn pool(&self, input: &Matrix) -> Matrix {
        let (mut pooled, mut start) = (Matrix::zeros(0, input.columns), 0);
        for pool in self.pools {
            pooled.values.extend(input.mean(start..start + pool.len()));
            start += pool.len();
        }
        pooled
    }
}
