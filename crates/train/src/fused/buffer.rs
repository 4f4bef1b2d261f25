//! What all kernels share: their buffers, their place in the autodiff graph, and dropout.

use burn::backend::Cube;
use burn::backend::cubecl::dtype_to_storage_type;
use burn::tensor::{DType, Tensor};
use burn_cubecl::kernel::into_contiguous;
use burn_cubecl::tensor::CubeTensor;
use cubecl::prelude::*;

use crate::graph::{self, KernelBackend};

const THREADS: usize = 256;

pub type Gradient = graph::Gradient<CubeTensor>;

impl KernelBackend for Cube {
    fn contiguous(buffer: CubeTensor) -> CubeTensor {
        into_contiguous(buffer)
    }
}

pub fn step<const N: usize>(
    inputs: [Tensor<2>; N],
    forward: impl FnOnce([CubeTensor; N]) -> (CubeTensor, Gradient),
) -> Tensor<2> {
    graph::step::<Cube, N>(inputs, forward)
}

pub fn raw<const D: usize>(tensor: Tensor<D>) -> CubeTensor {
    graph::buffer::<Cube, D>(tensor)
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
