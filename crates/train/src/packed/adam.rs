//! AdamW in one pass over memory.

use burn::backend::Flex;
use burn::tensor::Tensor;
use rayon::prelude::*;

use super::buffer::values;
use crate::compute::{Adam, BETAS, EPSILON, WEIGHT_DECAY};
use crate::graph::buffer;

const CHUNK: usize = 1 << 14;

/// The new weights take the gradient's place, since a copy of the old ones may be the best so far.
pub fn update(adam: Adam, gradient: Tensor<1>, clip: f32, learning_rate: f32) -> Adam {
    let step = adam.step + 1;
    let [first, second] = adam.moments;
    let [weights, mut gradient, mut first, mut second] = [adam.weights, gradient, first, second].map(buffer::<Flex, 1>);
    let [first_bias, second_bias] = BETAS.map(|beta| (1.0 - beta.powi(step as i32)).recip());
    let chunks = (
        values(&weights).par_chunks(CHUNK),
        gradient.storage_mut::<f32>().par_chunks_mut(CHUNK),
        first.storage_mut::<f32>().par_chunks_mut(CHUNK),
        second.storage_mut::<f32>().par_chunks_mut(CHUNK),
    );
    chunks.into_par_iter().for_each(|(weights, gradient, first, second)| {
        for ((weight, gradient), (mean, square)) in weights.iter().zip(gradient).zip(first.iter_mut().zip(second)) {
            let slope = *gradient * clip;
            *mean = *mean * BETAS[0] + slope * (1.0 - BETAS[0]);
            *square = *square * BETAS[1] + slope * slope * (1.0 - BETAS[1]);
            let direction = *mean * first_bias / ((*square * second_bias).sqrt() + EPSILON);
            *gradient = weight - learning_rate * (direction + weight * WEIGHT_DECAY);
        }
    });
    let [weights, first, second] = [gradient, first, second].map(Tensor::from_primitive::<Flex>);
    Adam { weights, moments: [first, second], step }
}
