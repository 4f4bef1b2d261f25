//! Gathering the gradients and stepping AdamW, each in one pass over memory.

use burn::backend::Cube;
use burn::tensor::Tensor;
use cubecl::prelude::*;

use super::buffer::{Buffer, raw};
use crate::compute::{Adam, BETAS, EPSILON, WEIGHT_DECAY};
use crate::parameters::Slot;

pub fn join(gradients: Vec<(Slot, Tensor<2>)>, zeros: Tensor<1>) -> Tensor<1> {
    let flat = raw(zeros);
    for (slot, gradient) in gradients {
        let (gradient, length) = (raw(gradient), slot.range().len());
        let (count, dim) = flat.per_item(length);
        place::launch(
            &flat.client,
            count,
            dim,
            gradient.argument(),
            flat.argument(),
            slot.start,
            length,
            gradient.element(),
        );
    }
    Tensor::from_primitive::<Cube>(flat)
}

#[cube(launch)]
fn place<E: Float>(gradient: &[E], flat: &mut [f32], start: usize, length: usize, #[define(E)] _element: ElemType) {
    if ABSOLUTE_POS < length {
        flat[start + ABSOLUTE_POS] = f32::cast_from(gradient[ABSOLUTE_POS]);
    }
}

/// The moments change in place. The weights do not, since a copy of them may be the best so far.
pub fn update(adam: Adam, gradient: Tensor<1>, clip: Tensor<1>, learning_rate: f64) -> Adam {
    let step = adam.step + 1;
    let (weights, gradient, [first, second]) = (raw(adam.weights), raw(gradient), adam.moments.map(raw));
    let [first_bias, second_bias] = BETAS.map(|beta| 1.0 - beta.powi(step as i32));
    let length = weights.meta.num_elements();
    let (count, dim) = weights.per_item(length);
    adam_w::launch(
        &weights.client,
        count,
        dim,
        weights.argument(),
        raw(clip).argument(),
        gradient.argument(),
        first.argument(),
        second.argument(),
        length,
        learning_rate as f32,
        first_bias,
        second_bias,
    );
    Adam {
        weights: Tensor::from_primitive::<Cube>(gradient),
        moments: [first, second].map(Tensor::from_primitive::<Cube>),
        step,
    }
}

/// Leaves the new weights where the gradient was.
#[cube(launch)]
#[allow(clippy::too_many_arguments, reason = "a kernel's arguments are its bindings")]
fn adam_w(
    weights: &[f32],
    clip: &[f32],
    gradient: &mut [f32],
    first: &mut [f32],
    second: &mut [f32],
    length: usize,
    rate: f32,
    first_bias: f32,
    second_bias: f32,
) {
    if ABSOLUTE_POS < length {
        let (beta_1, beta_2) = (comptime!(BETAS[0]), comptime!(BETAS[1]));
        let slope = gradient[ABSOLUTE_POS] * clip[0];
        let mean = first[ABSOLUTE_POS] * beta_1 + slope * (1.0f32 - beta_1);
        let square = second[ABSOLUTE_POS] * beta_2 + slope * slope * (1.0f32 - beta_2);
        first[ABSOLUTE_POS] = mean;
        second[ABSOLUTE_POS] = square;
        let direction = mean / first_bias / (f32::sqrt(square / second_bias) + EPSILON);
        gradient[ABSOLUTE_POS] = weights[ABSOLUTE_POS] - rate * (direction + weights[ABSOLUTE_POS] * WEIGHT_DECAY);
    }
}
