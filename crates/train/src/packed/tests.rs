use burn::prelude::*;
use rand::prelude::*;
use rehearse_model::tensors::{tensor, to_matrix};
use rehearse_model::{Checkpoint, HEAD_OUTPUTS, Positions, Sequence};

use super::Dropout;
use super::product::View;
use crate::state::{State, vector};
use crate::{Compute, Trainer};

fn random_sequence(random: &mut StdRng) -> Sequence {
    let length = random.random_range(3..40);
    let pool = |_| {
        let start = random.random_range(1..length);
        start..random.random_range(start..length) + 1
    };
    let key_points = (0..length % 5).map(pool).collect();
    Sequence { ids: (0..length).map(|_| random.random_range(4..20)).collect(), answer: 0..0, key_points }
}

/// A loss that depends on every logit of some random sequences, and its gradient.
fn loss_and_gradient(trainer: &Trainer, weights: &Tensor<1>, dropout: f32, seed: u64) -> (f32, Tensor<1>) {
    let mut random = StdRng::seed_from_u64(seed);
    let sequences: Vec<_> = (0..=seed % 5).map(|_| random_sequence(&mut random)).collect();
    let batch = trainer.batch(&sequences, &Vec::from_iter(0..sequences.len()));
    let loss = |logits: Tensor<2>| {
        let factors: Vec<f32> = (0..logits.shape().num_elements()).map(|_| random.random_range(-1.0..1.0)).collect();
        (logits * tensor(&factors, HEAD_OUTPUTS, &weights.device())).sum()
    };
    let (loss, gradient) = trainer.gradient(weights, &batch, loss, dropout, seed);
    (loss.into_scalar(), gradient)
}

fn length(vector: Tensor<1>) -> f32 {
    vector.square().sum().sqrt().into_scalar()
}

#[test]
fn losses_and_gradients_match_the_plain_operations() {
    for seed in 0..10 {
        let checkpoint = Checkpoint::random(Positions::Absolute, seed);
        let [(loss, gradient), (plain_loss, plain_gradient)] = [Compute::cpu(), Compute::plain()].map(|compute| {
            let trainer = Trainer::new(&checkpoint, &compute).unwrap();
            loss_and_gradient(&trainer, &trainer.weights, 0.0, seed)
        });
        assert!((loss - plain_loss).abs() < 1e-3, "{loss} and {plain_loss}");
        assert!(length(gradient - plain_gradient.clone()) < 1e-4 * length(plain_gradient));
    }
}

#[test]
fn with_dropout_the_gradient_is_the_slope_of_the_loss() {
    let compute = Compute::cpu();
    let trainer = Trainer::new(&Checkpoint::random(Positions::Absolute, 1), &compute).unwrap();
    let (loss, gradient) = loss_and_gradient(&trainer, &trainer.weights, 0.3, 3);
    let (slope, distance) = (length(gradient.clone()), 2e-3);
    let [ahead, behind] = [distance, -distance].map(|distance| {
        loss_and_gradient(&trainer, &(trainer.weights.clone() + gradient.clone() * (distance / slope)), 0.3, 3).0
    });
    assert!(((ahead - behind) / (2.0 * distance) / slope - 1.0).abs() < 0.01);
    assert_ne!(loss, loss_and_gradient(&trainer, &trainer.weights, 0.0, 3).0);
}

/// Small whole numbers are exact in bf16 too.
#[test]
fn large_products_are_right_in_every_layout() {
    let mut random = StdRng::seed_from_u64(1);
    for layout in 0..8 {
        let [rows, depth, columns] = [(); 3].map(|()| random.random_range(257..330));
        let [left, right] = [rows, columns]
            .map(|count| Vec::from_iter((0..count * depth).map(|_| random.random_range(-99..100) as f32)));
        let view = |values, rows, columns, is_transposed| match is_transposed {
            true => View::new(values, rows).transposed(),
            false => View::new(values, columns),
        };
        let (left, right) = (view(&left, rows, depth, layout & 1 == 1), view(&right, depth, columns, layout & 2 == 2));
        let stride = columns + layout;
        let mut output = vec![1.0; rows * stride];
        left.add_product(right, &mut output, stride);

        let at = |view: View, row, column| view.values[row * view.strides[0] + column * view.strides[1]];
        for (index, &value) in output.iter().enumerate() {
            let (row, column) = (index / stride, index % stride);
            let terms = (0..depth).filter(|_| column < columns).map(|k| at(left, row, k) * at(right, k, column));
            assert_eq!(value, 1.0 + terms.sum::<f32>());
        }
    }
}

#[test]
fn dropout_drops_its_share_and_keeps_the_mean() {
    let mask = Dropout { rate: 0.25, seed: 1 }.mask(0, 100_000);
    assert!(mask.iter().filter(|&&kept| kept == 0.0).count().abs_diff(25_000) < 500);
    assert!((mask.iter().sum::<f32>() - 100_000.0).abs() < 1000.0);
}

#[test]
fn steps_match_burns_adam_w() {
    let [ours, burns] = [Compute::cpu(), Compute::plain()].map(|compute| {
        let mut random = StdRng::seed_from_u64(1);
        let mut draw = || vector((0..20_480).map(|_| random.random_range(-1.0..1.0)).collect(), &compute.device);
        let start = State::new(draw()).adam;
        to_matrix((0..5).fold(start, |adam, _| compute.update(adam, draw(), 0.1)).weights.unsqueeze()).values
    });
    assert!(ours.iter().zip(burns).all(|(ours, burns)| (ours - burns).abs() < 1e-4));
}
