//! Projections and GELU.

use std::f32::consts::FRAC_1_SQRT_2;

use burn::tensor::Tensor;
use rayon::prelude::*;
use rehearse_model::tensors::Affine;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdUnaryOp};
use rten_vecmath::{Erf, Exp, Gelu};

use super::buffer::{Buffer, columns, matrix, step, sum_rows, values};
use super::product::View;

fn view(buffer: &Buffer) -> View<'_> {
    View::new(values(buffer), columns(buffer))
}

pub fn project(input: &Tensor<2>, linear: &Affine) -> Tensor<2> {
    let ([rows, inputs], [outputs, _]) = (input.dims(), linear.weight.dims());
    step([input.clone(), linear.weight.clone(), linear.bias.clone()], |[input, weight, bias]| {
        let mut output = values(&bias).repeat(rows);
        view(&input).add_product(view(&weight).transposed(), &mut output, outputs);
        let gradient = move |above: Buffer| {
            let of_bias = || sum_rows(values(&above).chunks(outputs).map(|row| row.iter().copied()), outputs);
            let ((of_input, of_bias), of_weight) = rayon::join(
                || (view(&above).times(view(&weight)), of_bias()),
                || view(&above).transposed().times(view(&input)),
            );
            vec![matrix(of_input, inputs), matrix(of_weight, inputs), of_bias]
        };
        (matrix(output, outputs), Box::new(gradient))
    })
}

pub fn gelu(input: Tensor<2>) -> Tensor<2> {
    step([input], |[input]| {
        let width = columns(&input);
        let mut output = vec![0.0; values(&input).len()];
        output.par_chunks_mut(width).zip(values(&input).par_chunks(width)).for_each(|(output, input)| {
            output.copy_from_slice(input);
            Gelu {}.map_mut(output);
        });
        let gradient = move |above: Buffer| {
            let mut slopes = input;
            let rows = slopes.storage_mut::<f32>().par_chunks_mut(width).zip(values(&above).par_chunks(width));
            rows.for_each(|(slopes, above)| {
                GeluSlope.map_mut(slopes);
                slopes.iter_mut().zip(above).for_each(|(slope, above)| *slope *= above);
            });
            vec![slopes]
        };
        (matrix(output, width), Box::new(gradient))
    })
}

/// The normal distribution's integral, plus x times its density.
struct GeluSlope;

impl SimdUnaryOp<f32> for GeluSlope {
    #[inline(always)]
    fn eval<I: Isa>(&self, isa: I, x: I::F32) -> I::F32 {
        const PEAK_DENSITY: f32 = 0.398_942_3;
        let ops = isa.f32();
        let half = ops.splat(0.5);
        let cumulative = ops.mul_add(Erf::apply(isa, ops.mul(x, ops.splat(FRAC_1_SQRT_2))), half, half);
        let bell = Exp::apply(isa, ops.mul(ops.mul(x, x), ops.splat(-0.5)));
        ops.mul_add(ops.mul(x, ops.splat(PEAK_DENSITY)), bell, cumulative)
    }
}
