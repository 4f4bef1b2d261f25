//! Where training runs. The steps are the same everywhere; a GPU does them in fused kernels and mixed precision.

use anyhow::Result;
use burn::optim::{AdamWConfig, AdamWState, AdaptiveMomentumState, Optimizer};
use burn::prelude::*;
use burn::tensor::DType;
use rehearse_model::Network;
use rehearse_model::tensors::{Affine, Batch, TensorPass};

use crate::parameters::Slot;

pub const BETAS: [f32; 2] = [0.9, 0.99];
pub const EPSILON: f32 = 1e-6;
pub const WEIGHT_DECAY: f32 = 0.01;
const MAX_GRADIENT_NORM: f32 = 1.0;

#[derive(Clone)]
pub struct Compute {
    pub device: Device,
    #[cfg(feature = "fused")]
    pub(crate) fused: Option<crate::fused::Fused>,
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
        Self {
            device: Device::flex(),
            #[cfg(feature = "fused")]
            fused: None,
        }
    }

    #[cfg(not(feature = "cuda"))]
    pub fn cuda() -> Result<Self> {
        anyhow::bail!(
            "this build has no CUDA: build with `cargo build --release --features cuda`, or pass --device cpu"
        )
    }

    #[cfg(feature = "cuda")]
    pub fn cuda() -> Result<Self> {
        let fused = Some(crate::fused::Fused::cuda()?);
        Ok(Self { device: Device::cuda(0), fused })
    }

    /// The weights in the precision that passes use.
    pub(crate) fn working_copy(&self, weights: Tensor<1>) -> Tensor<1> {
        #[cfg(feature = "fused")]
        if let Some(fused) = &self.fused {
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
        #[cfg(feature = "fused")]
        if let Some(fused) = &self.fused {
            return fused.forward(network, batch, dropout, seed).cast(DType::F32);
        }
        self.device.seed(seed);
        network.forward(&TensorPass { batch, dropout }, &batch.architecture, batch.embedded.clone()).0.cast(DType::F32)
    }

    /// The tensors' gradients as one vector.
    pub(crate) fn join(&self, gradients: Vec<(Slot, Tensor<2>)>, length: usize) -> Tensor<1> {
        let zeros = Tensor::zeros([length], &self.device);
        #[cfg(feature = "fused")]
        if self.fused.is_some() {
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
        #[cfg(feature = "fused")]
        if self.fused.is_some() {
            return crate::fused::update(adam, gradient, clip, learning_rate);
        }
        let optimizer = AdamWConfig::new()
            .with_beta_1(BETAS[0])
            .with_beta_2(BETAS[1])
            .with_epsilon(EPSILON)
            .with_weight_decay(WEIGHT_DECAY)
            .build();
        let Adam { weights, moments: [first, second], step } = adam;
        let state = AdamWState::new(AdaptiveMomentumState::new(step, first, second));
        let (weights, state) = optimizer.step(learning_rate, weights, gradient * clip, Some(state));
        let momentum = state.expect("AdamW always has a state").momentum;
        Adam { weights, moments: [momentum.moment_1, momentum.moment_2], step: momentum.time }
    }
}
