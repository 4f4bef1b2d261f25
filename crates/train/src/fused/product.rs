//! Matrix products over strided views, which let attention's heads be multiplied where they lie.

use std::sync::Arc;

use burn_cubecl::tensor::CubeTensor;

use super::Context;
use super::buffer::Buffer;

pub type Multiplier = Arc<dyn Fn(&Product) + Send + Sync>;

/// A batch of row-major matrices inside a buffer. All lengths count values.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub buffer: &'a CubeTensor,
    pub offset: usize,
    pub row_stride: usize,
    pub batch_stride: usize,
    pub transposed: bool,
}

/// `output = left · right`, or `output += left · right`, for each matrix of a batch.
pub struct Product<'a> {
    pub left: View<'a>,
    pub right: View<'a>,
    pub output: View<'a>,
    /// Batches, rows, columns, and the length that is summed over.
    pub sizes: [usize; 4],
    pub adds: bool,
}

impl<'a> View<'a> {
    pub fn whole(buffer: &'a CubeTensor) -> Self {
        Self::stacked(buffer, 0)
    }

    /// Matrices of `rows` rows, one below the other.
    pub fn stacked(buffer: &'a CubeTensor, rows: usize) -> Self {
        let [_, columns] = buffer.dims();
        Self { buffer, offset: 0, row_stride: columns, batch_stride: rows * columns, transposed: false }
    }

    pub fn transposed(self) -> Self {
        Self { transposed: true, ..self }
    }
}

impl Context {
    pub fn multiply(&self, left: View, right: View, output: View, sizes: [usize; 4]) {
        (self.multiplier)(&Product { left, right, output, sizes, adds: false });
    }

    pub fn multiply_add(&self, left: View, right: View, output: View, sizes: [usize; 4]) {
        (self.multiplier)(&Product { left, right, output, sizes, adds: true });
    }

    /// The sum of all rows, as a product with ones: eight rows of them, since tensor cores take no fewer.
    pub fn sum_rows(&self, input: &CubeTensor) -> CubeTensor {
        let [rows, columns] = input.dims();
        let sums = input.sibling([8, columns], input.dtype);
        let ones = View { buffer: &self.ones, offset: 0, row_stride: 8, batch_stride: 0, transposed: true };
        self.multiply(ones, View::whole(input), View::whole(&sums), [1, 8, columns, rows]);
        CubeTensor::new_contiguous(sums.client, sums.device, [1, columns].into(), sums.handle, sums.dtype)
    }
}
