//! Self-attention, with DeBERTa's terms for distances where the model has them.

use burn::tensor::{DType, Tensor};
use burn_cubecl::tensor::CubeTensor;
use cubecl::prelude::*;

use super::buffer::{Buffer, Gradient, kept, plane_row, step};
use super::product::View;
use super::{Context, Dropout, FusedPass};

const QUERY: usize = 0;
const KEY: usize = 1;
const VALUE: usize = 2;

#[derive(Clone)]
struct Attention {
    context: Context,
    size: usize,
    length: usize,
    heads: usize,
    depth: usize,
    scale: f32,
}

pub fn attend(pass: &FusedPass, projected: Tensor<2>, distances: Option<Tensor<2>>) -> Tensor<2> {
    let (batch, architecture) = (pass.batch, pass.batch.architecture);
    let (heads, depth, scale) = (architecture.heads, architecture.head_width(), architecture.attention_scale());
    let attention =
        Attention { context: pass.context.clone(), size: batch.size, length: batch.length, heads, depth, scale };
    let dropout = pass.next_dropout();
    match distances {
        None => step([projected], |[projected]| attention.forward(projected, None, &pass.mask, dropout)),
        Some(distances) => step([projected, distances], |[projected, distances]| {
            attention.forward(projected, Some(distances), &pass.mask, dropout)
        }),
    }
}

impl Attention {
    /// One part of every head, with all rows in one matrix: [heads][rows, depth].
    fn by_head<'a>(&self, buffer: &'a CubeTensor, part: usize) -> View<'a> {
        View { offset: part * self.depth, batch_stride: buffer.dims()[1] / self.heads, ..View::whole(buffer) }
    }

    /// The same, a matrix for each sequence: [size · heads][length, depth].
    fn by_sequence<'a>(&self, buffer: &'a CubeTensor, part: usize) -> View<'a> {
        View { row_stride: self.size * buffer.dims()[1], ..self.by_head(buffer, part) }
    }

    /// `left · rightᵀ` in f32: [size · heads · length, length].
    fn compare(&self, left: View, right: View) -> CubeTensor {
        let Self { size, length, heads, depth, .. } = *self;
        let scores = left.buffer.sibling([size * heads * length, length], DType::F32);
        self.context.multiply(
            left,
            right.transposed(),
            View::stacked(&scores, length),
            [size * heads, length, length, depth],
        );
        scores
    }

    /// `weights · values`, or `weightsᵀ · values`.
    fn mix(&self, weights: &CubeTensor, transposed: bool, values: View, output: View) {
        let weights = View { transposed, ..View::stacked(weights, self.length) };
        self.context.multiply(weights, values, output, [self.size * self.heads, self.length, self.depth, self.length]);
    }

    fn forward(
        self,
        projected: CubeTensor,
        distances: Option<CubeTensor>,
        mask: &CubeTensor,
        Dropout { rate, seed }: Dropout,
    ) -> (CubeTensor, Gradient) {
        let Self { size, length, heads, depth, scale, .. } = self;
        let scores = self.compare(self.by_sequence(&projected, QUERY), self.by_sequence(&projected, KEY));
        // Each token against every distance: [heads][length · size, 2 · length].
        let against_distances = |part: usize| {
            let Some(distances) = &distances else { return projected.clone() };
            let terms = projected.sibling([heads * length * size, 2 * length], projected.dtype);
            let other = self.by_head(distances, QUERY + KEY - part).transposed();
            self.context.multiply(
                self.by_head(&projected, part),
                other,
                View::stacked(&terms, length * size),
                [heads, length * size, 2 * length, depth],
            );
            terms
        };
        let (by_query, by_key) = (against_distances(QUERY), against_distances(KEY));
        let [weights, dropped] = [(); 2].map(|()| scores.sibling(scores.dims(), projected.dtype));
        let (count, dim) = scores.per_row(size * heads * length);
        softmax::launch(
            &scores.client,
            count,
            dim,
            scores.argument(),
            by_query.argument(),
            by_key.argument(),
            mask.argument(),
            weights.argument(),
            dropped.argument(),
            size,
            heads,
            length,
            scale,
            rate,
            seed,
            distances.is_some(),
            projected.element(),
        );
        let output = projected.sibling([length * size, heads * depth], projected.dtype);
        self.mix(&dropped, false, self.by_sequence(&projected, VALUE), self.by_sequence(&output, 0));
        (output, Box::new(move |above| self.backward(&above, &projected, distances.as_ref(), &weights, &dropped)))
    }

    fn backward(
        &self,
        above: &CubeTensor,
        projected: &CubeTensor,
        distances: Option<&CubeTensor>,
        weights: &CubeTensor,
        dropped: &CubeTensor,
    ) -> Vec<CubeTensor> {
        let Self { size, length, heads, depth, scale, .. } = *self;
        let (of_projected, of_scores) = (projected.blank(), weights.blank());
        let of_dropped = self.compare(self.by_sequence(above, 0), self.by_sequence(projected, VALUE));
        let (count, dim) = above.per_row(size * heads * length);
        softmax_backward::launch(
            &above.client,
            count,
            dim,
            of_dropped.argument(),
            weights.argument(),
            dropped.argument(),
            of_scores.argument(),
            size * heads * length,
            length,
            scale,
            above.element(),
        );
        self.mix(dropped, true, self.by_sequence(above, 0), self.by_sequence(&of_projected, VALUE));
        self.mix(&of_scores, false, self.by_sequence(projected, KEY), self.by_sequence(&of_projected, QUERY));
        self.mix(&of_scores, true, self.by_sequence(projected, QUERY), self.by_sequence(&of_projected, KEY));
        let Some(distances) = distances else { return vec![of_projected] };

        let of_distances =
            burn_cubecl::ops::numeric::zeros(above.device.clone(), [distances.meta.num_elements()].into(), above.dtype);
        let of_distances = CubeTensor::new_contiguous(
            of_distances.client,
            of_distances.device,
            distances.dims().into(),
            of_distances.handle,
            above.dtype,
        );
        for part in [QUERY, KEY] {
            let of_terms = above.sibling([heads * length * size, 2 * length], above.dtype);
            let (count, dim) = above.per_item(of_terms.meta.num_elements());
            spread_by_distance::launch(
                &above.client,
                count,
                dim,
                of_scores.argument(),
                of_terms.argument(),
                size,
                heads,
                length,
                part == KEY,
                above.element(),
            );
            let (of_terms, other) = (View::stacked(&of_terms, length * size), QUERY + KEY - part);
            self.context.multiply_add(
                of_terms,
                self.by_head(distances, other),
                self.by_head(&of_projected, part),
                [heads, length * size, depth, 2 * length],
            );
            self.context.multiply(
                of_terms.transposed(),
                self.by_head(projected, part),
                self.by_head(&of_distances, other),
                [heads, 2 * length, depth, length * size],
            );
        }
        vec![of_projected, of_distances]
    }
}

/// Overwrites `scores` on the way to the `weights`, which it writes both whole and `dropped` out.
#[cube(launch)]
#[allow(clippy::too_many_arguments, reason = "a kernel's arguments are its bindings")]
fn softmax<E: Float>(
    scores: &mut [f32],
    by_query: &[E],
    by_key: &[E],
    mask: &[f32],
    weights: &mut [E],
    dropped: &mut [E],
    size: usize,
    heads: usize,
    length: usize,
    scale: f32,
    rate: f32,
    seed: u32,
    #[comptime] has_distances: bool,
    #[define(E)] _element: ElemType,
) {
    let row = plane_row();
    if row < size * heads * length {
        let (query, head, sequence) = (row % length, row / length % heads, row / length / heads);
        let mut top = f32::new(-1e30f32);
        for key in range_stepped(UNIT_POS_PLANE as usize, length, PLANE_DIM as usize) {
            let mut score = scores[row * length + key];
            if has_distances {
                let distance = length + query - key;
                score += f32::cast_from(by_query[((head * length + query) * size + sequence) * 2 * length + distance]);
                score += f32::cast_from(by_key[((head * length + key) * size + sequence) * 2 * length + distance]);
            }
            score = score * scale + mask[sequence * length + key];
            scores[row * length + key] = score;
            top = max(top, score);
        }
        top = plane_max(top);
        let mut total = f32::new(0.0f32);
        for key in range_stepped(UNIT_POS_PLANE as usize, length, PLANE_DIM as usize) {
            total += f32::exp(scores[row * length + key] - top);
        }
        let share = 1.0f32 / plane_sum(total);
        for key in range_stepped(UNIT_POS_PLANE as usize, length, PLANE_DIM as usize) {
            let at = row * length + key;
            let weight = f32::exp(scores[at] - top) * share;
            weights[at] = E::cast_from(weight);
            dropped[at] = E::cast_from(weight * kept(at, rate, seed));
        }
    }
}

#[cube(launch)]
#[allow(clippy::too_many_arguments, reason = "a kernel's arguments are its bindings")]
fn softmax_backward<E: Float>(
    of_dropped: &[f32],
    weights: &[E],
    dropped: &[E],
    of_scores: &mut [E],
    rows: usize,
    length: usize,
    scale: f32,
    #[define(E)] _element: ElemType,
) {
    let row = plane_row();
    if row < rows {
        let mut sum = f32::new(0.0f32);
        let mut mass = f32::new(0.0f32);
        for key in range_stepped(UNIT_POS_PLANE as usize, length, PLANE_DIM as usize) {
            sum += of_dropped[row * length + key] * f32::cast_from(dropped[row * length + key]);
            mass += f32::cast_from(weights[row * length + key]);
        }
        // Rounded weights do not add up to exactly 1; dividing by their sum keeps the gradients' sum at 0.
        let mean = plane_sum(sum) / plane_sum(mass);
        for key in range_stepped(UNIT_POS_PLANE as usize, length, PLANE_DIM as usize) {
            let at = row * length + key;
            of_scores[at] = E::cast_from(
                (of_dropped[at] * f32::cast_from(dropped[at]) - f32::cast_from(weights[at]) * mean) * scale,
            );
        }
    }
}

/// Moves each score's gradient to the term of its query, or of its key, for their distance.
#[cube(launch)]
fn spread_by_distance<E: Float>(
    of_scores: &[E],
    of_terms: &mut [E],
    size: usize,
    heads: usize,
    length: usize,
    #[comptime] by_key: bool,
    #[define(E)] _element: ElemType,
) {
    let (distance, row) = (ABSOLUTE_POS % (2 * length), ABSOLUTE_POS / (2 * length));
    let (sequence, token, head) = (row % size, row / size % length, row / size / length);
    if head < heads {
        // Counted from `length` below the first token, so that it is never negative.
        let other = if by_key { token + distance } else { token + 2 * length - distance };
        let mut gradient = E::new(0.0f32);
        if other >= length && other < 2 * length {
            let cell = if by_key { (other - length) * length + token } else { token * length + other - length };
            gradient = of_scores[(sequence * heads + head) * length * length + cell];
        }
        of_terms[ABSOLUTE_POS] = gradient;
    }
}
