//! Self-attention, a sequence at a time.

use burn::tensor::Tensor;
use rayon::prelude::*;
use rehearse_model::Architecture;
use rten_simd::SimdOp;
use rten_vecmath::Softmax;

use super::Dropout;
use super::buffer::{Buffer, dot, matrix, step, values};
use super::product::View;

const QUERY: usize = 0;
const KEY: usize = 1;
const VALUE: usize = 2;

pub fn attend(projected: Tensor<2>, lengths: &[usize], architecture: Architecture, dropout: Dropout) -> Tensor<2> {
    let (width, lengths) = (architecture.width, lengths.to_vec());
    step([projected], |[projected]| {
        let mut output = vec![0.0; values(&projected).len() / 3];
        let sequences = split(values(&projected), &lengths, 3 * width).into_par_iter();
        let attend_sequence = |(index, (projected, output)): (usize, (&[f32], &mut [f32]))| {
            let mask = |head| dropout.mask(index * architecture.heads + head, lengths[index].pow(2));
            let attend_head = |index| Head { architecture, projected, index }.forward(mask(index), output);
            (0..architecture.heads).map(attend_head).collect()
        };
        let weights: Vec<Vec<Weights>> =
            sequences.zip(split_mut(&mut output, &lengths, width)).enumerate().map(attend_sequence).collect();

        let gradient = move |above: Buffer| {
            let mut below = vec![0.0; values(&projected).len()];
            let sequences = (
                split(values(&projected), &lengths, 3 * width),
                split(values(&above), &lengths, width),
                split_mut(&mut below, &lengths, 3 * width),
                weights,
            );
            sequences.into_par_iter().for_each(|(projected, above, below, weights)| {
                for (index, weights) in weights.iter().enumerate() {
                    Head { architecture, projected, index }.backward(weights, above, below);
                }
            });
            vec![matrix(below, 3 * width)]
        };
        (matrix(output, width), Box::new(gradient))
    })
}

/// Each sequence's rows.
fn split<'a>(mut rows: &'a [f32], lengths: &[usize], columns: usize) -> Vec<&'a [f32]> {
    lengths.iter().filter_map(|length| rows.split_off(..length * columns)).collect()
}

fn split_mut<'a>(mut rows: &'a mut [f32], lengths: &[usize], columns: usize) -> Vec<&'a mut [f32]> {
    lengths.iter().filter_map(|length| rows.split_off_mut(..length * columns)).collect()
}

/// What each token gives to each, before and after dropout.
struct Weights {
    whole: Vec<f32>,
    dropped: Vec<f32>,
}

/// One head of one sequence.
struct Head<'a> {
    architecture: Architecture,
    projected: &'a [f32],
    index: usize,
}

impl Head<'_> {
    fn length(&self) -> usize {
        self.projected.len() / (3 * self.architecture.width)
    }

    fn first_column(&self, part: usize) -> usize {
        (3 * self.index + part) * self.architecture.head_width()
    }

    fn part(&self, part: usize) -> View<'_> {
        View::new(self.projected, 3 * self.architecture.width)
            .columns(self.first_column(part), self.architecture.head_width())
    }

    fn forward(&self, mask: Vec<f32>, output: &mut [f32]) -> Weights {
        let (architecture, length) = (self.architecture, self.length());
        let (mut whole, scale) = (self.part(QUERY).times(self.part(KEY).transposed()), architecture.attention_scale());
        for row in whole.chunks_mut(length) {
            row.iter_mut().for_each(|score| *score *= scale);
            Softmax::new_mut(row).dispatch();
        }
        let dropped: Vec<f32> = mask.into_iter().zip(&whole).map(|(kept, weight)| kept * weight).collect();
        let output = &mut output[self.index * architecture.head_width()..];
        View::new(&dropped, length).add_product(self.part(VALUE), output, architecture.width);
        Weights { whole, dropped }
    }

    fn backward(&self, Weights { whole, dropped }: &Weights, above: &[f32], below: &mut [f32]) {
        let (architecture, length) = (self.architecture, self.length());
        let (depth, scale) = (architecture.head_width(), architecture.attention_scale());
        let above = View::new(above, architecture.width).columns(self.index * depth, depth);
        let mut of_scores = above.times(self.part(VALUE).transposed());
        for ((row, whole), dropped) in
            of_scores.chunks_mut(length).zip(whole.chunks(length)).zip(dropped.chunks(length))
        {
            let mean = dot(row, dropped);
            for ((gradient, whole), dropped) in row.iter_mut().zip(whole).zip(dropped) {
                *gradient = (*gradient * dropped - whole * mean) * scale;
            }
        }
        let of_scores = View::new(&of_scores, length);
        for (part, left, right) in [
            (QUERY, of_scores, self.part(KEY)),
            (KEY, of_scores.transposed(), self.part(QUERY)),
            (VALUE, View::new(dropped, length).transposed(), above),
        ] {
            left.add_product(right, &mut below[self.first_column(part)..], 3 * architecture.width);
        }
    }
}
