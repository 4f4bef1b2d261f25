//! Dropout, the residual and the layer norm in one kernel.

use burn::tensor::{DType, Tensor};
use burn_cubecl::tensor::CubeTensor;
use cubecl::prelude::*;
use rehearse_model::tensors::Affine;

use super::buffer::{Buffer, kept, plane_row, step};
use super::{Context, Dropout};

pub fn normalize(
    context: &Context,
    input: Tensor<2>,
    residual: Tensor<2>,
    norm: &Affine,
    epsilon: f32,
    Dropout { rate, seed }: Dropout,
) -> Tensor<2> {
    step([input, residual, norm.weight.clone(), norm.bias.clone()], |[input, residual, gain, bias]| {
        let [rows, width] = input.dims();
        let (output, standardized, scales) = (input.blank(), input.blank(), input.sibling([rows, 1], DType::F32));
        let (count, dim) = input.per_row(rows);
        forward::launch(
            &input.client,
            count.clone(),
            dim,
            input.argument(),
            residual.argument(),
            gain.argument(),
            bias.argument(),
            output.argument(),
            standardized.argument(),
            scales.argument(),
            rows,
            epsilon,
            rate,
            seed,
            width,
            input.element(),
        );

        let context = context.clone();
        let gradient = move |above: CubeTensor| {
            let [of_input, of_residual, of_gain] = [(); 3].map(|()| above.blank());
            backward::launch(
                &above.client,
                count,
                dim,
                above.argument(),
                standardized.argument(),
                scales.argument(),
                gain.argument(),
                of_input.argument(),
                of_residual.argument(),
                of_gain.argument(),
                rows,
                rate,
                seed,
                width,
                above.element(),
            );
            vec![of_input, of_residual, context.sum_rows(&of_gain), context.sum_rows(&above)]
        };
        (output, Box::new(gradient))
    })
}

#[cube]
fn summed<E: Float>(input: &[E], residual: &[E], at: usize, rate: f32, seed: u32) -> f32 {
    f32::cast_from(input[at]) * kept(at, rate, seed) + f32::cast_from(residual[at])
}

#[cube(launch)]
#[allow(clippy::too_many_arguments, reason = "a kernel's arguments are its bindings")]
fn forward<E: Float>(
    input: &[E],
    residual: &[E],
    gain: &[E],
    bias: &[E],
    output: &mut [E],
    standardized: &mut [E],
    scales: &mut [f32],
    rows: usize,
    epsilon: f32,
    rate: f32,
    seed: u32,
    #[comptime] width: usize,
    #[define(E)] _element: ElemType,
) {
    let row = plane_row();
    if row < rows {
        let mut sum = f32::new(0.0f32);
        let mut squares = f32::new(0.0f32);
        for column in range_stepped(UNIT_POS_PLANE as usize, width, PLANE_DIM as usize) {
            let value = summed::<E>(input, residual, row * width + column, rate, seed);
            sum += value;
            squares += value * value;
        }
        let mean = plane_sum(sum) / width as f32;
        let scale = f32::inverse_sqrt(max(plane_sum(squares) / width as f32 - mean * mean, 0.0f32) + epsilon);
        scales[row] = scale;
        for column in range_stepped(UNIT_POS_PLANE as usize, width, PLANE_DIM as usize) {
            let at = row * width + column;
            let value = (summed::<E>(input, residual, at, rate, seed) - mean) * scale;
            standardized[at] = E::cast_from(value);
            output[at] = E::cast_from(value * f32::cast_from(gain[column]) + f32::cast_from(bias[column]));
        }
    }
}

#[cube(launch)]
#[allow(clippy::too_many_arguments, reason = "a kernel's arguments are its bindings")]
fn backward<E: Float>(
    above: &[E],
    standardized: &[E],
    scales: &[f32],
    gain: &[E],
    of_input: &mut [E],
    of_residual: &mut [E],
    of_gain: &mut [E],
    rows: usize,
    rate: f32,
    seed: u32,
    #[comptime] width: usize,
    #[define(E)] _element: ElemType,
) {
    let row = plane_row();
    if row < rows {
        let mut sum = f32::new(0.0f32);
        let mut along = f32::new(0.0f32);
        for column in range_stepped(UNIT_POS_PLANE as usize, width, PLANE_DIM as usize) {
            let gradient = f32::cast_from(above[row * width + column]) * f32::cast_from(gain[column]);
            sum += gradient;
            along += gradient * f32::cast_from(standardized[row * width + column]);
        }
        let mean = plane_sum(sum) / width as f32;
        let mean_along = plane_sum(along) / width as f32;
        for column in range_stepped(UNIT_POS_PLANE as usize, width, PLANE_DIM as usize) {
            let at = row * width + column;
            let (gradient, value) = (f32::cast_from(above[at]), f32::cast_from(standardized[at]));
            let below = (gradient * f32::cast_from(gain[column]) - mean - value * mean_along) * scales[row];
            of_residual[at] = E::cast_from(below);
            of_input[at] = E::cast_from(below * kept(at, rate, seed));
            of_gain[at] = E::cast_from(gradient * value);
        }
    }
}
