//! All trained weights as one vector, so that clipping, AdamW and saving are each a single step.

use burn::prelude::*;
use rehearse_model::tensors::Affine;
use rehearse_model::{Linear, Matrix, Network, Norm};

/// Each tensor starts at a multiple of this, which lets a GPU view it in place.
const ALIGNMENT: usize = 1024;

pub type Weights = Network<Linear<Matrix>, Norm>;

/// Where one tensor lies in the vector.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub start: usize,
    shape: [usize; 2],
}

pub struct Layout {
    slots: Network<[Slot; 2], [Slot; 2]>,
    pub length: usize,
}

impl Slot {
    pub fn range(self) -> std::ops::Range<usize> {
        self.start..self.start + self.shape[0] * self.shape[1]
    }
}

impl Layout {
    /// The layout of `weights`, and their values in it.
    pub fn new(weights: &Weights) -> (Self, Vec<f32>) {
        let flat = std::cell::RefCell::new(Vec::new());
        let place = |values: &[f32], columns: usize| {
            let mut flat = flat.borrow_mut();
            let start = flat.len();
            flat.extend_from_slice(values);
            flat.resize(start + values.len().next_multiple_of(ALIGNMENT), 0.0);
            Slot { start, shape: [values.len() / columns, columns] }
        };
        let row = |values: &[f32]| place(values, values.len());
        let slots = weights.map(
            |linear| [place(&linear.weight.values, linear.weight.columns), row(&linear.bias)],
            |norm| [row(&norm.gain), row(&norm.bias)],
        );
        let flat = flat.into_inner();
        (Self { slots, length: flat.len() }, flat)
    }

    /// Where the heads' weights and biases lie.
    pub fn heads(&self) -> std::ops::Range<usize> {
        let [weight, bias] = self.slots.heads;
        weight.start..bias.range().end
    }

    pub fn weights(&self, flat: &[f32]) -> Weights {
        let values = |slot: &Slot| flat[slot.range()].to_vec();
        self.slots.map(
            |[weight, bias]| Linear {
                weight: Matrix { columns: weight.shape[1], values: values(weight) },
                bias: values(bias),
            },
            |[gain, bias]| Norm { gain: values(gain), bias: values(bias) },
        )
    }

    /// The network as views of `flat`, each passed through `prepare`.
    pub fn views(&self, flat: &Tensor<1>, prepare: impl Fn(Slot, Tensor<2>) -> Tensor<2>) -> Network<Affine, Affine> {
        let view = |slot: Slot| prepare(slot, flat.clone().slice(slot.range()).reshape(slot.shape));
        let affine = |&[weight, bias]: &[Slot; 2]| Affine { weight: view(weight), bias: view(bias) };
        self.slots.map(affine, affine)
    }
}
