//! Where training runs. The steps are the same everywhere; only the kernels that do them differ.

use anyhow::Result;
use burn::optim::{AdamWConfig, AdamWState, AdaptiveMomentumState, Optimizer};
use burn::prelude::*;
use rehearse_model::Network;
use rehearse_model::tensors::{Affine, Batch, TensorPass};

use crate::packed;
use crate::parameters::Slot;

pub const BETAS: [f32; 2] = [0.9, 0.99];
pub const EPSILON: f32 = 1e-6;
pub const WEIGHT_DECAY: f32 = 0.01;
const MAX_GRADIENT_NORM: f32 = 1.0;

#[derive(Clone)]
pub struct Compute {
    pub device: Device,
    pub(crate) kernels: Kernels,
}

#[derive(Clone)]
pub(crate) enum Kernels {
    /// burn's own operations, which the others are tested against.
    Plain,
    Packed,
    #[cfg(feature = "fused")]
    Fused(crate::fused::Fused),
}

/// The weights and AdamW's two moments, each one vector.
#[derive(Clone)]
pub struct Adam {
    pub weights: Tensor<1>,
    pub moments: [Tensor<1>; 2],
    pub step: usize,
}

impl Compute {
    pub fn cpu() -> Self {
        packed::keep_freed_memory();
        Self { device: Device::flex(), kernels: Kernels::Packed }
    }

    pub(crate) fn plain() -> Self {
        Self { device: Device::flex(), kernels: Kernels::Plain }
    }

    #[cfg(not(feature = "cuda"))]
    pub fn cuda() -> Result<Self> {
        anyhow::bail!(
            "this build has no CUDA: build with `cargo build --release --features cuda`, or pass --device cpu"
        )
    }

    #[cfg(feature = "cuda")]
    pub fn cuda() -> Result<Self> {
        let kernels = Kernels::Fused(crate::fused::Fused::cuda()?);
        Ok(Self { device: Device::cuda(0), kernels })
    }

    /// The weights in the precision that passes use.
    pub(crate) fn working_copy(&self, weights: Tensor<1>) -> Tensor<1> {
        #[cfg(feature = "fused")]
        if let Kernels::Fused(fused) = &self.kernels {
            return weights.cast(fused.dtype);
        }
        weights
    }

    /// The batch's logits in f32. `seed` decides what is dropped out.
    pub(crate) fn forward(
        &self,
        network: &Network<Affine, Affine>,
        batch: &Batch,
        dropout: f32,
        seed: u64,
    ) -> Tensor<2> {
        match &self.kernels {
            #[cfg(feature = "fused")]
            Kernels::Fused(fused) => fused.forward(network, batch, dropout, seed).cast(burn::tensor::DType::F32),
            // DeBERTa is too large to train on a CPU, so its attention has no kernel there.
            Kernels::Packed if batch.distances.is_none() => packed::forward(network, batch, dropout, seed),
            Kernels::Packed | Kernels::Plain => {
                self.device.seed(seed);
                network.forward(&TensorPass { batch, dropout }, &batch.architecture, batch.embedded.clone()).0
            }
        }
    }

    /// The tensors' gradients as one vector.
    pub(crate) fn join(&self, gradients: Vec<(Slot, Tensor<2>)>, length: usize) -> Tensor<1> {
        let zeros = Tensor::zeros([length], &self.device);
        #[cfg(feature = "fused")]
        if let Kernels::Fused(_) = self.kernels {
            return crate::fused::join(gradients, zeros);
        }
        gradients
            .into_iter()
            .fold(zeros, |flat, (slot, gradient)| flat.slice_assign(slot.range(), gradient.flatten(0, 1)))
    }

    /// One step of AdamW along the clipped gradient.
    pub(crate) fn update(&self, adam: Adam, gradient: Tensor<1>, learning_rate: f64) -> Adam {
        let norm = gradient.clone().square().reshape([-1, 1024]).sum_dim(1).sum_dim(0).sqrt().reshape([1]);
        let clip = (norm / MAX_GRADIENT_NORM).clamp_min(1.0).recip();
        match self.kernels {
            #[cfg(feature = "fused")]
            Kernels::Fused(_) => crate::fused::update(adam, gradient, clip, learning_rate),
            Kernels::Packed => packed::update(adam, gradient, clip.into_scalar(), learning_rate as f32),
            Kernels::Plain => plain_update(adam, gradient * clip, learning_rate),
        }
    }
}

fn plain_update(adam: Adam, gradient: Tensor<1>, learning_rate: f64) -> Adam {
    let optimizer = AdamWConfig::new()
        .with_beta_1(BETAS[0])
        .with_beta_2(BETAS[1])
        .with_epsilon(EPSILON)
        .with_weight_decay(WEIGHT_DECAY)
        .build();
    let Adam { weights, moments: [first, second], step } = adam;
    let state = AdamWState::new(AdaptiveMomentumState::new(step, first, second));
    let (weights, state) = optimizer.step(learning_rate, weights, gradient, Some(state));
    let momentum = state.expect("AdamW always has a state").momentum;
    Adam { weights, moments: [momentum.moment_1, momentum.moment_2], step: momentum.time }
}
