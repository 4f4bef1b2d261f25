//! The network on burn's WebGPU backend, in fused CubeCL kernels that read int8 weights.
//!
//! The kernels keep to WebGPU's default limits and need neither subgroups nor f16. Lengths are passed as values,
//! so each shader is compiled once.

mod attention;
mod product;
mod rows;

use std::ops::Range;

use burn_wgpu::graphics::AutoGraphicsApi;
use burn_wgpu::{RuntimeOptions, WgpuDevice, try_init_setup_async};
use cubecl::client::Client;
use cubecl::prelude::*;
use cubecl::server::Handle;

use crate::{Architecture, Engine, Error, Linear, Matrix, Network, Norm, Operations, Outputs, Quantized, Result};

/// Four floats, which is what a GPU loads at once.
type Quad = Vector<f32, Const<4>>;

#[derive(Clone)]
pub struct WebGpu {
    client: Client,
}

/// Rows of 32-bit values on the GPU.
#[derive(Clone)]
pub struct Buffer {
    handle: Handle,
    rows: usize,
    columns: usize,
}

pub struct GpuLinear {
    weights: Buffer,
    /// A row of scales and a row of biases.
    factors: Buffer,
}

impl WebGpu {
    /// Sets the device up. It can be called once in a process; clone the result to share it.
    pub async fn new() -> Result<Self> {
        #[cfg(target_arch = "wasm32")]
        run_constructors();
        let device = WgpuDevice::default();
        try_init_setup_async::<AutoGraphicsApi>(&device, RuntimeOptions::default())
            .await
            .map_err(|error| Error::Device(error.into()))?;
        Ok(Self { client: cubecl::Device::from(device).client() })
    }

    pub fn upload<T: bytemuck::Pod>(&self, values: &[T], columns: usize) -> Buffer {
        Buffer {
            handle: self.client.create_from_slice(bytemuck::cast_slice(values)),
            rows: values.len() / columns,
            columns,
        }
    }

    pub async fn download(&self, buffer: Buffer) -> Result<Matrix> {
        let bytes = self.client.read_async(vec![buffer.handle]).await.map_err(|error| Error::Device(error.into()))?;
        Ok(Matrix {
            columns: buffer.columns,
            values: bytemuck::pod_collect_to_vec(&bytes[0][..4 * buffer.rows * buffer.columns]),
        })
    }

    fn empty(&self, rows: usize, columns: usize) -> Buffer {
        Buffer { handle: self.client.empty(4 * rows * columns), rows, columns }
    }
}

/// CubeCL's compiler registers its operations in thousands of constructors. Unless the program calls them itself, the
/// linker runs them all on every call from JavaScript, which adds a second to each pass.
#[cfg(target_arch = "wasm32")]
fn run_constructors() {
    unsafe extern "C" {
        fn __wasm_call_ctors();
    }
    // SAFETY: the linker supplies the function, and `inventory`'s constructors may run more than once.
    unsafe { __wasm_call_ctors() }
}

impl Buffer {
    fn argument(&self) -> BufferArg {
        // SAFETY: the handle was allocated for this many values.
        unsafe { BufferArg::from_raw_parts(self.handle.clone(), self.rows * self.columns) }
    }
}

impl Engine for WebGpu {
    type Linear = GpuLinear;
    /// A row of gains and a row of biases.
    type Norm = Buffer;

    fn load_linear(&self, Linear { weight, bias }: &Linear<Quantized>) -> GpuLinear {
        GpuLinear {
            weights: self.upload(&product::pack(weight), bias.len()),
            factors: self.upload(&[&weight.scales[..], bias].concat(), bias.len()),
        }
    }

    fn load_norm(&self, norm: &Norm) -> Buffer {
        self.upload(&[&norm.gain[..], &norm.bias].concat(), norm.gain.len())
    }

    async fn run(
        &self,
        network: &Network<GpuLinear, Buffer>,
        architecture: &Architecture,
        embedded: Matrix,
        pools: &[Range<usize>],
    ) -> Result<Outputs> {
        let pass = GpuPass { gpu: self, architecture, pools };
        let (logits, meaning) = network.forward(&pass, architecture, self.upload(&embedded.values, embedded.columns));
        // Every read-back waits for the GPU, so both results come in one.
        let mut values = self.download(rows::join(self, &meaning, &logits)).await?.values;
        let logits = Matrix { columns: logits.columns, values: values.split_off(embedded.values.len()) };
        Ok(Outputs { logits, meaning: Matrix { columns: meaning.columns, values } })
    }
}

pub struct GpuPass<'a> {
    pub gpu: &'a WebGpu,
    pub architecture: &'a Architecture,
    pub pools: &'a [Range<usize>],
}

impl Operations for GpuPass<'_> {
    type States = Buffer;
    type Linear = GpuLinear;
    type Norm = Buffer;

    fn project(&self, input: &Buffer, linear: &GpuLinear) -> Buffer {
        product::project(self.gpu, input, linear, false)
    }

    fn project_gelu(&self, input: &Buffer, linear: &GpuLinear) -> Buffer {
        product::project(self.gpu, input, linear, true)
    }

    fn attend(&self, input: &Buffer, linear: &GpuLinear) -> Buffer {
        attention::attend(self.gpu, &self.project(input, linear), self.architecture)
    }

    fn normalize(&self, input: Buffer, residual: Option<&Buffer>, norm: &Buffer) -> Buffer {
        rows::normalize(self.gpu, &input, residual, norm, self.architecture.norm_epsilon)
    }

    fn pool(&self, input: &Buffer) -> Buffer {
        rows::pool(self.gpu, input, self.pools)
    }
}
