//! Projections, GELU and pooling.

use burn::tensor::Tensor;
use burn_cubecl::tensor::CubeTensor;
use cubecl::prelude::*;
use rehearse_model::tensors::{Affine, Batch};

use super::buffer::{Buffer, step};
use super::product::View;
use super::{Context, FusedPass};

type Quad<E> = Vector<E, Const<4>>;

pub fn project(context: &Context, input: &Tensor<2>, linear: &Affine) -> Tensor<2> {
    step([input.clone(), linear.weight.clone(), linear.bias.clone()], |[input, weight, bias]| {
        let ([rows, inputs], [outputs, _]) = (input.dims(), weight.dims());
        let output = input.sibling([rows, outputs], input.dtype);
        let (count, dim) = input.per_item(rows * outputs / 4);
        repeat_row::launch(
            &input.client,
            count,
            dim,
            bias.argument(),
            output.argument(),
            outputs / 4,
            rows * outputs / 4,
            input.element(),
        );
        context.multiply_add(
            View::whole(&input),
            View::whole(&weight).transposed(),
            View::whole(&output),
            [1, rows, outputs, inputs],
        );

        let context = context.clone();
        let gradient = move |above: CubeTensor| {
            let (of_input, of_weight) = (input.blank(), weight.blank());
            context.multiply(
                View::whole(&above),
                View::whole(&weight),
                View::whole(&of_input),
                [1, rows, inputs, outputs],
            );
            context.multiply(
                View::whole(&above).transposed(),
                View::whole(&input),
                View::whole(&of_weight),
                [1, outputs, inputs, rows],
            );
            vec![of_input, of_weight, context.sum_rows(&above)]
        };
        (output, Box::new(gradient))
    })
}

#[cube(launch)]
fn repeat_row<E: Float>(
    row: &[Quad<E>],
    output: &mut [Quad<E>],
    columns: usize,
    count: usize,
    #[define(E)] _element: ElemType,
) {
    if ABSOLUTE_POS < count {
        output[ABSOLUTE_POS] = row[ABSOLUTE_POS % columns];
    }
}

pub fn gelu(input: Tensor<2>) -> Tensor<2> {
    step([input], |[input]| {
        let apply = |input: &CubeTensor, above: Option<&CubeTensor>| {
            let (output, quads) = (input.blank(), input.meta.num_elements() / 4);
            let (count, dim) = input.per_item(quads);
            let (is_backward, above) = (above.is_some(), above.unwrap_or(input).argument());
            gelu_kernel::launch(
                &input.client,
                count,
                dim,
                input.argument(),
                above,
                output.argument(),
                quads,
                is_backward,
                input.element(),
            );
            output
        };
        (apply(&input, None), Box::new(move |above| vec![apply(&input, Some(&above))]))
    })
}

#[cube(launch)]
fn gelu_kernel<E: Float>(
    input: &[Quad<E>],
    above: &[Quad<E>],
    output: &mut [Quad<E>],
    count: usize,
    #[comptime] is_backward: bool,
    #[define(E)] _element: ElemType,
) {
    if ABSOLUTE_POS < count {
        let x = Quad::<f32>::cast_from(input[ABSOLUTE_POS]);
        let cumulative = (Quad::<f32>::erf(x * Vector::new(core::f32::consts::FRAC_1_SQRT_2)) + Vector::new(1.0f32))
            * Vector::new(0.5f32);
        if is_backward {
            let density = Quad::<f32>::exp(x * x * Vector::new(-0.5f32)) * Vector::new(0.398_942_3f32);
            output[ABSOLUTE_POS] =
                Vector::cast_from((cumulative + x * density) * Quad::<f32>::cast_from(above[ABSOLUTE_POS]));
        } else {
            output[ABSOLUTE_POS] = Vector::cast_from(x * cumulative);
        }
    }
}

pub fn pool(pass: &FusedPass, input: &Tensor<2>) -> Tensor<2> {
    let (size, length, width) = (pass.batch.size, pass.batch.length, pass.batch.architecture.width);
    let (context, pooling) = (pass.context.clone(), pass.pooling.clone());
    step([input.clone()], move |[input]| {
        let pooled = input.sibling([size * Batch::POOLS, width], input.dtype);
        context.multiply(
            View::stacked(&pooling, Batch::POOLS),
            by_sequence(&input, size),
            View::stacked(&pooled, Batch::POOLS),
            [size, Batch::POOLS, width, length],
        );
        let gradient = move |above: CubeTensor| {
            let of_input = input.blank();
            let weights = View::stacked(&pooling, Batch::POOLS).transposed();
            context.multiply(
                weights,
                View::stacked(&above, Batch::POOLS),
                by_sequence(&of_input, size),
                [size, length, width, Batch::POOLS],
            );
            vec![of_input]
        };
        (pooled, Box::new(gradient))
    })
}

fn by_sequence(states: &CubeTensor, size: usize) -> View<'_> {
    View { row_stride: size * states.dims()[1], ..View::stacked(states, 1) }
}
