//! Joining kernels to burn's autodiff graph, and what all of them share.

use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::NoCheckpointing;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops};
use burn::backend::cubecl::dtype_to_storage_type;
use burn::backend::{Autodiff, Cube};
use burn::tensor::{DType, Tensor};
use burn_cubecl::kernel::into_contiguous;
use burn_cubecl::tensor::CubeTensor;
use cubecl::prelude::*;

const THREADS: usize = 256;

/// The gradients of a step's inputs, in their order, from that of its output.
pub type Gradient = Box<dyn FnOnce(CubeTensor) -> Vec<CubeTensor> + Send>;

struct Step(Gradient);

impl std::fmt::Debug for Step {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a fused step")
    }
}

impl<const N: usize> Backward<Cube, N> for Step {
    type State = ();

    fn backward(self, ops: Ops<(), N>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let found = self.0(into_contiguous(gradients.consume::<Cube>(&ops.node)));
        for (parent, gradient) in ops.parents.into_iter().zip(found) {
            if let Some(parent) = parent {
                gradients.register::<Cube>(parent.id, gradient);
            }
        }
    }
}

/// Runs `forward` on the inputs' buffers, and records the gradient that it returns if any input is being trained.
pub fn step<const N: usize>(
    inputs: [Tensor<2>; N],
    forward: impl FnOnce([CubeTensor; N]) -> (CubeTensor, Gradient),
) -> Tensor<2> {
    let (output, gradient) = forward(inputs.clone().map(raw));
    if !inputs.iter().any(Tensor::is_autodiff) {
        return Tensor::from_primitive::<Cube>(output);
    }
    let nodes = inputs
        .map(|input| input.autodiff().try_into_primitive::<Autodiff<Cube>>().expect("a tensor on the GPU").node());
    Tensor::from_primitive::<Autodiff<Cube>>(
        Step(gradient).prepare::<NoCheckpointing>(nodes).compute_bound().stateless(output),
    )
}

pub fn raw<const D: usize>(tensor: Tensor<D>) -> CubeTensor {
    into_contiguous(tensor.without_autodiff().try_into_primitive::<Cube>().expect("a tensor on the GPU"))
}

/// Shorthands for the buffers that kernels read and write.
pub trait Buffer {
    fn dims(&self) -> [usize; 2];
    fn sibling(&self, shape: [usize; 2], dtype: DType) -> CubeTensor;
    fn blank(&self) -> CubeTensor;
    fn argument(&self) -> BufferArg;
    fn element(&self) -> ElemType;
    /// A thread for each of `count` items.
    fn per_item(&self, count: usize) -> (CubeCount, CubeDim);
    /// A plane (CUDA's warp) for each of `count` rows.
    fn per_row(&self, count: usize) -> (CubeCount, CubeDim);
}

impl Buffer for CubeTensor {
    fn dims(&self) -> [usize; 2] {
        self.meta.shape().dims()
    }

    fn sibling(&self, shape: [usize; 2], dtype: DType) -> CubeTensor {
        let handle = self.client.empty(shape[0] * shape[1] * dtype.size());
        CubeTensor::new_contiguous(self.client.clone(), self.device.clone(), shape.into(), handle, dtype)
    }

    fn blank(&self) -> CubeTensor {
        self.sibling(self.dims(), self.dtype)
    }

    fn argument(&self) -> BufferArg {
        // SAFETY: every buffer here is contiguous, so its handle holds this many values.
        unsafe { BufferArg::from_raw_parts(self.handle.clone(), self.meta.num_elements()) }
    }

    fn element(&self) -> ElemType {
        dtype_to_storage_type(self.dtype)
    }

    fn per_item(&self, count: usize) -> (CubeCount, CubeDim) {
        (CubeCount::Static(count.div_ceil(THREADS) as u32, 1, 1), CubeDim::new_1d(THREADS as u32))
    }

    fn per_row(&self, count: usize) -> (CubeCount, CubeDim) {
        let plane = self.client.properties().hardware.plane_size_max;
        (CubeCount::Static(count.div_ceil(4) as u32, 1, 1), CubeDim::new_1d(4 * plane))
    }
}

/// The row that this thread's plane works on, under [`Buffer::per_row`].
#[cube]
pub fn plane_row() -> usize {
    (ABSOLUTE_POS_X / PLANE_DIM) as usize
}

/// 0 for a dropped value, and the factor that makes up for those for a kept one.
#[cube]
pub fn kept(index: usize, rate: f32, seed: u32) -> f32 {
    let mut hash = (index as u32 ^ seed) * 0x9e37_79b1u32;
    hash = (hash ^ (hash >> 16)) * 0x85eb_ca6bu32;
    hash = (hash ^ (hash >> 13)) * 0xc2b2_ae35u32;
    select(f32::cast_from(hash >> 8) < rate * 16_777_216.0f32, 0.0f32, 1.0f32 / (1.0f32 - rate))
}
