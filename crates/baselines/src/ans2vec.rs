//! Ans2vec, as Sawatzki et al. (2021) rebuilt it: how the vectors of the model answer and the student's compare.

use std::collections::BTreeSet;

use ndarray::Array2;

use crate::dataset::Dataset;
use crate::sentence_encoder::Vectors;

pub fn texts(dataset: &Dataset) -> BTreeSet<&str> {
    (0..dataset.rows.len()).flat_map(|row| pair(dataset, row)).collect()
}

/// Their element-wise product, then their absolute difference.
pub fn features(dataset: &Dataset, vectors: &Vectors) -> Array2<f64> {
    let pairs: Vec<_> = (0..dataset.rows.len()).map(|row| pair(dataset, row).map(|text| &vectors[text])).collect();
    let width = pairs[0][0].len();
    Array2::from_shape_fn((pairs.len(), 2 * width), |(row, column)| {
        let [expected, given] = pairs[row].map(|vector| f64::from(vector[column % width]));
        if column < width { expected * given } else { (expected - given).abs() }
    })
}

fn pair(dataset: &Dataset, row: usize) -> [&str; 2] {
    [&dataset.rows[row].references[0], dataset.answer(row)]
}
