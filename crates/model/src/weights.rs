//! Weights in memory, as floats and as int8.

use serde::{Deserialize, Serialize};

use crate::cpu;

/// Rows of floats.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    pub columns: usize,
    pub values: Vec<f32>,
}

/// Rows of int8, each with its own scale.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Quantized {
    pub columns: usize,
    pub scales: Vec<f32>,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

/// `weight` has a row per output.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Linear<W> {
    pub weight: W,
    pub bias: Vec<f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Norm {
    pub gain: Vec<f32>,
    pub bias: Vec<f32>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { columns, values: vec![0.0; rows * columns] }
    }

    pub fn len(&self) -> usize {
        self.values.len() / self.columns
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.columns..][..self.columns]
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.columns)
    }

    pub fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, f32> {
        self.values.chunks_exact_mut(self.columns)
    }

    pub fn mean(&self, rows: std::ops::Range<usize>) -> Vec<f32> {
        let (mut mean, weight) = (vec![0.0; self.columns], 1.0 / rows.len() as f32);
        for row in rows {
            mean.iter_mut().zip(self.row(row)).for_each(|(mean, value)| *mean += value * weight);
        }
        mean
    }

    pub fn select(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        Self { columns: self.columns, values: rows.into_iter().map(|row| self.row(row)).collect::<Vec<_>>().concat() }
    }
}

impl Quantized {
    /// Rounds each row to `steps` steps per standard deviation, or coarser where the CPU kernel's range demands it.
    ///
    /// A compressed file then takes about 2 + log₂(`steps`) bits a weight, and outliers are not clipped.
    pub fn new(matrix: &Matrix, steps: f32) -> Self {
        let mut quantized = Self { columns: matrix.columns, ..Self::default() };
        for row in matrix.rows() {
            let deviation = (row.iter().map(|value| value * value).sum::<f32>() / row.len() as f32).sqrt();
            let largest = row.iter().fold(f32::MIN_POSITIVE, |largest, value| value.abs().max(largest));
            let mut scale = (deviation / steps).max(largest / 63.0);
            let rounded = loop {
                let rounded: Vec<i8> = row.iter().map(|value| (value / scale).round() as i8).collect();
                if cpu::is_in_range(&rounded) {
                    break rounded;
                }
                scale *= 1.03;
            };
            quantized.push(&rounded, scale);
        }
        quantized
    }

    pub fn push(&mut self, row: &[i8], scale: f32) {
        self.columns = row.len();
        self.bytes.extend_from_slice(bytemuck::cast_slice(row));
        self.scales.push(scale);
    }

    pub fn row(&self, index: usize) -> &[i8] {
        bytemuck::cast_slice(&self.bytes[index * self.columns..][..self.columns])
    }

    pub fn floats(&self, row: usize) -> impl Iterator<Item = f32> {
        let scale = self.scales[row];
        self.row(row).iter().map(move |&value| f32::from(value) * scale)
    }

    pub fn select(&self, rows: impl ExactSizeIterator<Item = usize>) -> Matrix {
        let mut values = Vec::with_capacity(rows.len() * self.columns);
        rows.for_each(|row| values.extend(self.floats(row)));
        Matrix { columns: self.columns, values }
    }

    pub fn to_matrix(&self) -> Matrix {
        self.select(0..self.scales.len())
    }
}

impl Linear<Quantized> {
    pub fn to_floats(&self) -> Linear<Matrix> {
        Linear { weight: self.weight.to_matrix(), bias: self.bias.clone() }
    }
}
