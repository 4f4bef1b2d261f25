//! Matrix products through cuBLAS, on burn's buffers. They need no compiling or tuning.

use std::ffi::c_void;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use burn::tensor::DType;
use cubecl::cuda::CudaRuntime;
use cubecl_runtime::runtime::Runtime;
use cudarc::cublas::sys::{cublasComputeType_t, cublasGemmAlgo_t, cublasOperation_t, cudaDataType};
use cudarc::cublas::{CudaBlas, result};
use cudarc::driver::{CudaContext, CudaEvent, CudaStream, sys};

use super::product::{Product, View};

pub struct Cublas {
    handle: CudaBlas,
    stream: Arc<CudaStream>,
    before: CudaEvent,
    after: CudaEvent,
}

impl Cublas {
    pub fn new() -> Result<Self> {
        // SAFETY: these only try to open the libraries.
        let [driver, cublas, nvrtc] = unsafe {
            [sys::is_culib_present(), cudarc::cublas::sys::is_culib_present(), cudarc::nvrtc::sys::is_culib_present()]
        };
        ensure!(driver, "CUDA is not available: no NVIDIA driver was found. Pass --device cpu to train without it");
        ensure!(cublas && nvrtc, "CUDA is not available: the toolkit's cuBLAS and NVRTC are not on the library path");
        ensure!(
            cubecl::cuda::install::cuda_path().is_some(),
            "CUDA is not available: set CUDA_PATH to the toolkit's folder"
        );
        let context = CudaContext::new(0).context("CUDA is not available: no GPU answers")?;
        let stream = context.new_stream()?;
        Ok(Self {
            handle: CudaBlas::new(stream.clone())?,
            before: context.new_event(None)?,
            after: context.new_event(None)?,
            stream,
        })
    }

    pub fn multiply(&self, product: &Product) {
        // On the device's own thread, after every kernel queued so far has been handed to the driver.
        let launched = product.output.buffer.client.exclusive(|| self.launch(product));
        launched.expect("the GPU is running").expect("cuBLAS takes the product");
    }

    fn launch(&self, &Product { left, right, output, sizes, adds }: &Product) -> Result<()> {
        let [batches, rows, columns, depth] = sizes.map(|size| size as i32);
        let (one, kept) = (1.0f32, f32::from(adds));
        let (alpha, beta) = ((&raw const one).cast(), (&raw const kept).cast());
        let (compute, algorithm) = (cublasComputeType_t::CUBLAS_COMPUTE_32F, cublasGemmAlgo_t::CUBLAS_GEMM_DEFAULT);
        // cuBLAS is column-major, so it computes the transpose: right · left.
        let (a, b, c) = (Operand::new(right)?, Operand::new(left)?, Operand::new(output)?);
        let context = self.stream.context();
        context.bind_to_thread()?;
        // SAFETY: the views lie within live buffers. burn does not expose its stream, so two context-wide events
        // put the product after everything queued and before everything to come, which covers reuse of the memory.
        unsafe {
            sys::cuCtxRecordEvent(context.cu_ctx(), self.before.cu_event()).result()?;
            self.stream.wait(&self.before)?;
            let handle = *self.handle.handle();
            if batches == 1 {
                result::gemm_ex(
                    handle,
                    a.operation,
                    b.operation,
                    columns,
                    rows,
                    depth,
                    alpha,
                    a.address,
                    a.dtype,
                    a.row_stride,
                    b.address,
                    b.dtype,
                    b.row_stride,
                    beta,
                    c.address,
                    c.dtype,
                    c.row_stride,
                    compute,
                    algorithm,
                )?;
            } else {
                result::gemm_strided_batched_ex(
                    handle,
                    a.operation,
                    b.operation,
                    columns,
                    rows,
                    depth,
                    alpha,
                    a.address,
                    a.dtype,
                    a.row_stride,
                    a.batch_stride,
                    b.address,
                    b.dtype,
                    b.row_stride,
                    b.batch_stride,
                    beta,
                    c.address,
                    c.dtype,
                    c.row_stride,
                    c.batch_stride,
                    batches,
                    compute,
                    algorithm,
                )?;
            }
            self.after.record(&self.stream)?;
            Ok(sys::cuCtxWaitEvent(context.cu_ctx(), self.after.cu_event()).result()?)
        }
    }
}

struct Operand {
    address: *mut c_void,
    dtype: cudaDataType,
    operation: cublasOperation_t,
    row_stride: i32,
    batch_stride: i64,
}

impl Operand {
    fn new(view: View) -> Result<Self> {
        let buffer = view.buffer;
        let memory = buffer.client.get_resource::<<CudaRuntime as Runtime>::Server>(buffer.handle.clone())?;
        Ok(Self {
            address: (memory.resource().ptr as usize + view.offset * buffer.dtype.size()) as *mut c_void,
            dtype: if buffer.dtype == DType::BF16 { cudaDataType::CUDA_R_16BF } else { cudaDataType::CUDA_R_32F },
            operation: if view.transposed { cublasOperation_t::CUBLAS_OP_T } else { cublasOperation_t::CUBLAS_OP_N },
            row_stride: view.row_stride as i32,
            batch_stride: view.batch_stride as i64,
        })
    }
}
