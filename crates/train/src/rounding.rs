//! Keeping what is learnt by a model that starts from quantised weights.

use rand::prelude::*;
use rehearse_model::package::Precision;
use rehearse_model::{Linear, Matrix, Quantized};

use crate::parameters::Weights;

/// A short run moves each weight by far less than a step of its int8 form, so exporting would round it back to where
/// it began. Instead it moves a whole step with a matching chance, which keeps what was learnt on average.
pub fn in_whole_steps(start: &Weights, trained: Weights, seed: u64) -> Weights {
    let (mut rng, mut starts) = (StdRng::seed_from_u64(seed), Vec::new());
    start.map(|linear| starts.push(&linear.weight), drop);
    let mut starts = starts.into_iter();
    let round = |linear: &Linear<Matrix>| {
        let (mut rounded, start) = (linear.clone(), starts.next().expect("both networks have one shape"));
        let steps = Quantized::new(start, Precision::SHIPPED.weights).scales;
        for ((row, start), step) in rounded.weight.rows_mut().zip(start.rows()).zip(steps) {
            for (weight, start) in row.iter_mut().zip(start) {
                *weight = start + step * ((*weight - start) / step + rng.random::<f32>()).floor();
            }
        }
        rounded
    };
    trained.map(round, Clone::clone)
}

#[cfg(test)]
mod tests {
    use rehearse_model::{Checkpoint, Positions};

    use super::*;

    #[test]
    fn a_change_smaller_than_a_step_survives_quantising() {
        let quantize = |matrix: &Matrix| Quantized::new(matrix, Precision::SHIPPED.weights).to_matrix();
        let edit = |weights: &Weights, change: &dyn Fn(&Matrix) -> Matrix| {
            weights.map(|linear| Linear { weight: change(&linear.weight), bias: linear.bias.clone() }, Clone::clone)
        };
        let start = edit(&Checkpoint::random(Positions::Absolute, 1).network, &quantize);
        let nudge = |matrix: &Matrix| Matrix { values: matrix.values.iter().map(|x| x + 1e-3).collect(), ..*matrix };
        let shipped = edit(&in_whole_steps(&start, edit(&start, &nudge), 1), &quantize);
        let [before, after] = [start, shipped].map(|weights| {
            let values = &weights.layers[0].expand.weight.values;
            values.iter().sum::<f32>() / values.len() as f32
        });
        assert!((after - before - 1e-3).abs() < 2e-4, "{before} became {after}");
    }
}
