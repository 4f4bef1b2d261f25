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
        let width = columns(&input);
        let [mut standardized, mut output] = [(); 2].map(|()| vec![0.0; values(&input).len()]);
        let normalize_row = |(index, (row, output)): (usize, (&mut [f32], &mut [f32]))| {
            let terms = values(&input)[index * width..].iter().zip(&values(&residual)[index * width..]);
            for ((value, kept), (input, residual)) in row.iter_mut().zip(dropout.mask(index, width)).zip(terms) {
                *value = input * kept + residual;
            }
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
        let rows = standardized.par_chunks_mut(width).zip(output.par_chunks_mut(width));
        let scales: Vec<f32> = rows.enumerate().map(normalize_row).collect();

        let gradient = move |above: Buffer| {
            let [mut of_input, mut of_residual] = [(); 2].map(|()| vec![0.0; standardized.len()]);
            let rows = of_input.par_chunks_mut(width).zip(of_residual.par_chunks_mut(width));
            rows.enumerate().for_each(|(index, (of_input, below))| {
                let (row, scale) = (&standardized[index * width..][..width], scales[index]);
                let scaled = values(&above)[index * width..].iter().zip(values(&gain));
                below.iter_mut().zip(scaled).for_each(|(below, (above, gain))| *below = above * gain);
                let [mean, along] = [Sum::new(below).dispatch(), dot(below, row)].map(|sum| sum / width as f32);
                below.iter_mut().zip(row).for_each(|(below, value)| *below = (*below - mean - value * along) * scale);
                let kept = dropout.mask(index, width).into_iter().zip(below);
                of_input.iter_mut().zip(kept).for_each(|(of_input, (kept, below))| *of_input = kept * *below);
            });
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
