//! burn's CPU tensors as slices of floats.

use burn::backend::Flex;
use burn::backend::tensor::FloatTensor;
use burn::tensor::{Tensor, TensorData};

use crate::graph::{self, Gradient, KernelBackend};

pub type Buffer = FloatTensor<Flex>;

impl KernelBackend for Flex {
    fn contiguous(buffer: Buffer) -> Buffer {
        // A view of the weights starts inside their vector, and `to_contiguous` would copy it.
        if buffer.as_slice::<f32>().is_some() { buffer } else { buffer.to_contiguous() }
    }
}

pub fn step<const N: usize>(
    inputs: [Tensor<2>; N],
    forward: impl FnOnce([Buffer; N]) -> (Buffer, Gradient<Buffer>),
) -> Tensor<2> {
    graph::step::<Flex, N>(inputs, forward)
}

pub fn values(buffer: &Buffer) -> &[f32] {
    buffer.as_slice().expect("a kernel gets contiguous floats")
}

pub fn columns(buffer: &Buffer) -> usize {
    buffer.layout().shape()[1]
}

pub fn matrix(values: Vec<f32>, columns: usize) -> Buffer {
    let rows = values.len() / columns;
    Buffer::from_data(TensorData::new(values, [rows, columns]))
}

/// The sum of `rows`, as one row.
pub fn sum_rows<Row: IntoIterator<Item = f32>>(rows: impl Iterator<Item = Row>, columns: usize) -> Buffer {
    let mut sums = vec![0.0; columns];
    rows.for_each(|row| sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value));
    matrix(sums, columns)
}

/// The compiler may reorder the sum, and so vectorise it.
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).fold(0.0, |sum, (a, b)| sum.algebraic_add(a * b))
}
