//! The encoder, its heads, its tokenizer and its files.
//!
//! [`Network::forward`] is the one definition of the model. It runs on any [`Operations`]: burn's tensors for
//! training and as the reference, int8 SIMD kernels on the CPU, and CubeCL kernels on burn's WebGPU backend.

mod architecture;
#[cfg(feature = "checkpoints")]
mod checkpoint;
pub mod cpu;
mod error;
mod model;
mod network;
pub mod package;
#[cfg(feature = "random")]
mod random;
mod sequence;
#[cfg(feature = "checkpoints")]
pub mod tensors;
mod tokenizer;
#[cfg(feature = "webgpu")]
pub mod webgpu;
mod weights;

pub use architecture::{Architecture, Positions};
#[cfg(feature = "checkpoints")]
pub use checkpoint::{Checkpoint, TensorFile};
pub use error::{Error, Result};
pub use model::{Engine, Model, Outputs};
pub use network::{HEAD_OUTPUTS, Layer, Network, Operations};
pub use sequence::Sequence;
pub use tokenizer::{Piece, Tokenizer};
pub use weights::{Linear, Matrix, Norm, Quantized};
