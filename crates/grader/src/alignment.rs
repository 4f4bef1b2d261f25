//! The optimal word alignment of Banjade et al. (2016): each word gets at most one partner.

use pathfinding::kuhn_munkres::kuhn_munkres;
use pathfinding::matrix::Matrix;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    pub left: usize,
    pub right: usize,
    pub weight: f32,
}

/// The pairs with the greatest total `weight`. Pairs of no weight are left out.
pub fn align(left: usize, right: usize, weight: impl Fn(usize, usize) -> f32) -> Vec<Match> {
    if left == 0 || right == 0 {
        return Vec::new();
    }
    // The solver wants whole numbers, and no more rows than columns.
    let pair = |row, column| if left <= right { (row, column) } else { (column, row) };
    let weights = Matrix::from_fn(left.min(right), left.max(right), |(row, column)| {
        let (left, right) = pair(row, column);
        (weight(left, right) * 1e6) as i64
    });
    let (_, columns) = kuhn_munkres(&weights);
    let matches = columns.into_iter().enumerate().map(|(row, column)| {
        let (left, right) = pair(row, column);
        Match { left, right, weight: weights[(row, column)] as f32 / 1e6 }
    });
    matches.filter(|found| found.weight > 0.0).collect()
}

pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    // Enough running sums to keep the SIMD units busy.
    let ((a_lanes, a_rest), (b_lanes, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = [0.0; 16];
    for (a, b) in a_lanes.iter().zip(b_lanes) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

pub fn unit(mut vector: Vec<f32>) -> Vec<f32> {
    set_length(&mut vector, 1.0);
    vector
}

pub fn set_length(vector: &mut [f32], length: f32) {
    let factor = length / dot(vector, vector).sqrt().max(f32::EPSILON);
    vector.iter_mut().for_each(|value| *value *= factor);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_total_wins_over_the_best_pair() {
        let weights = [[0.9, 0.8], [0.7, 0.0], [0.1, 0.1]];
        let mut pairs: Vec<_> =
            align(3, 2, |l, r| weights[l][r]).iter().map(|found| (found.left, found.right)).collect();
        pairs.sort_unstable();
        assert_eq!(pairs, [(0, 1), (1, 0)]);
    }
}
