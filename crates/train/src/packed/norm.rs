//! Dropout, the residual and the layer norm in one pass over each row.

use burn::tensor::Tensor;
use rayon::prelude::*;
use rehearse_model::tensors::Affine;
use rten_simd::SimdOp;
use rten_vecmath::{Sum, SumSquareSub};

use super::Dropout;
use super::buffer::{Buffer, columns, dot, matrix, step, sum_rows, values};

pub fn normalize(input: Tensor<2>, residual: Tensor<2>, norm: &Affine, epsilon: f32, dropout: Dropout) -> Tensor<2> {
    step([input, residual, norm.weight.clone(), norm.bias.clone()], |[input, residual, gain, bias]| {
        let (width, mask) = (columns(&input), dropout.mask(0, values(&input).len()));
        let summed = values(&input).iter().zip(&mask).zip(values(&residual));
        let mut standardized: Vec<f32> = summed.map(|((input, kept), residual)| input * kept + residual).collect();
        let mut output = vec![0.0; mask.len()];
        let normalize_row = |(row, output): (&mut [f32], &mut [f32])| {
            let mean = Sum::new(row).dispatch() / width as f32;
            let scale = (SumSquareSub::new(row, mean).dispatch() / width as f32 + epsilon).sqrt().recip();
            for ((value, output), (gain, bias)) in
                row.iter_mut().zip(output).zip(values(&gain).iter().zip(values(&bias)))
            {
                *value = (*value - mean) * scale;
                *output = *value * gain + bias;
            }
            scale
        };
        let scales: Vec<f32> =
            standardized.par_chunks_mut(width).zip(output.par_chunks_mut(width)).map(normalize_row).collect();

        let gradient = move |above: Buffer| {
            let mut of_residual = values(&above).to_vec();
            let rows = of_residual.par_chunks_mut(width).zip(standardized.par_chunks(width)).zip(scales);
            rows.for_each(|((below, row), scale)| {
                below.iter_mut().zip(values(&gain)).for_each(|(below, gain)| *below *= gain);
                let [mean, along] = [Sum::new(below).dispatch(), dot(below, row)].map(|sum| sum / width as f32);
                below.iter_mut().zip(row).for_each(|(below, value)| *below = (*below - mean - value * along) * scale);
            });
            let of_input = mask.into_iter().zip(&of_residual).map(|(kept, below)| kept * below).collect();
            let above = || values(&above).chunks(width);
            let of_gain = above().zip(standardized.chunks(width)).map(|(a, b)| a.iter().zip(b).map(|(a, b)| a * b));
            let of_bias = above().map(|row| row.iter().copied());
            vec![
                matrix(of_input, width),
                matrix(of_residual, width),
                sum_rows(of_gain, width),
                sum_rows(of_bias, width),
            ]
        };
        (matrix(output, width), Box::new(gradient))
    })
}
