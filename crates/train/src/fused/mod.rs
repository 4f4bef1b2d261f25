//! The network's operations as fused GPU kernels under burn's autodiff, in mixed precision.
//!
//! Each is tested, with its gradient, against the plain tensor operations that it replaces.

mod adam;
mod attention;
mod buffer;
#[cfg(feature = "cuda")]
mod cublas;
mod linear;
mod norm;
mod product;
#[cfg(all(test, feature = "wgpu"))]
mod tests;

use std::cell::Cell;

pub use adam::{join, update};
use buffer::raw;
use burn::prelude::*;
use burn::tensor::DType;
use burn_cubecl::tensor::CubeTensor;
use product::Multiplier;
use rehearse_model::tensors::{Affine, Batch};
use rehearse_model::{Network, Operations};

#[derive(Clone)]
pub struct Fused {
    /// Of activations and of the weights' working copy. Sums inside a kernel are always f32.
    pub dtype: DType,
    multiplier: Multiplier,
}

impl Fused {
    #[cfg(feature = "cuda")]
    pub fn cuda() -> anyhow::Result<Self> {
        let cublas = cublas::Cublas::new()?;
        Ok(Self { dtype: DType::BF16, multiplier: std::sync::Arc::new(move |product| cublas.multiply(product)) })
    }

    pub fn forward(&self, network: &Network<Affine, Affine>, batch: &Batch, dropout: f32, seed: u64) -> Tensor<2> {
        let ones = Tensor::<1>::ones(
            [(batch.size.max(2) * batch.length).max(batch.size * Batch::POOLS) * 8],
            &batch.embedded.device(),
        );
        let context = Context { multiplier: self.multiplier.clone(), ones: raw(ones.cast(self.dtype)) };
        let lower = |tensor: &Tensor<2>| tensor.clone().cast(self.dtype);
        let pass = FusedPass {
            context,
            batch,
            mask: raw(batch.mask.clone()),
            pooling: raw(lower(&batch.pooling)),
            distances: batch.distances.as_ref().map(lower),
            dropout,
            seed: Cell::new((seed as u32).wrapping_mul(0x9e37_79b9)),
        };
        network.forward(&pass, &batch.architecture, lower(&batch.embedded)).0
    }
}

/// What backward steps need besides their own tensors.
#[derive(Clone)]
struct Context {
    multiplier: Multiplier,
    ones: CubeTensor,
}

/// A rate, and a seed from which a kernel works out the same mask in both directions.
#[derive(Clone, Copy)]
struct Dropout {
    rate: f32,
    seed: u32,
}

struct FusedPass<'a> {
    context: Context,
    batch: &'a Batch,
    mask: CubeTensor,
    pooling: CubeTensor,
    distances: Option<Tensor<2>>,
    dropout: f32,
    seed: Cell<u32>,
}

impl FusedPass<'_> {
    fn next_dropout(&self) -> Dropout {
        self.seed.update(|seed| seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        Dropout { rate: self.dropout, seed: self.seed.get() }
    }
}

impl Operations for FusedPass<'_> {
    type States = Tensor<2>;
    type Linear = Affine;
    type Norm = Affine;

    fn project(&self, input: &Tensor<2>, linear: &Affine) -> Tensor<2> {
        linear::project(&self.context, input, linear)
    }

    fn project_gelu(&self, input: &Tensor<2>, linear: &Affine) -> Tensor<2> {
        linear::gelu(self.project(input, linear))
    }

    fn attend(&self, input: &Tensor<2>, linear: &Affine) -> Tensor<2> {
        let distances = self.distances.as_ref().map(|distances| self.project(distances, linear));
        attention::attend(self, self.project(input, linear), distances)
    }

    fn normalize(&self, input: Tensor<2>, residual: Option<&Tensor<2>>, norm: &Affine) -> Tensor<2> {
        let (residual, dropout) = match residual {
            Some(residual) => (residual.clone(), self.next_dropout()),
            None => (input.zeros_like(), Dropout { rate: 0.0, seed: 0 }),
        };
        norm::normalize(&self.context, input, residual, norm, self.batch.architecture.norm_epsilon, dropout)
    }

    fn pool(&self, input: &Tensor<2>) -> Tensor<2> {
        linear::pool(self, input)
    }
}
