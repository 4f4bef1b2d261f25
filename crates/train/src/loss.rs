//! What each row should make the heads say, and the cross-entropy against that.

use burn::prelude::*;
use burn::tensor::activation::log_softmax;
use rehearse_bank::{Status, Verdict};
use rehearse_grader::{sigmoid, softmax};
use rehearse_model::Sequence;
use rehearse_model::tensors::{Batch, tensor};

use crate::Example;

const SCORE_WEIGHT: f32 = 2.0;
/// The teacher's part in a target where the row also has marks of its own.
const TEACHER_SHARE: f32 = 0.5;
/// Teachers are too sure of the rows that they were trained on.
const TEMPERATURE: f32 = 1.4;
/// A pool's outputs fall into this many distributions of four: the score (yes, no, -, -), the verdict, the status.
const GROUPS: usize = 3;

type Distribution = [f32; 4];

/// A distribution per pool and group, times its weight in the loss; zeros where nothing is known.
pub type Target = [[Distribution; GROUPS]; Batch::POOLS];

pub fn target(example: &Example) -> Target {
    let soft = |logits: [f32; 4]| softmax(logits.map(|logit| logit / TEMPERATURE)).map(|chance| chance as f32);
    let binary = |share: f32| [share, 1.0 - share, 0.0, 0.0];
    let teacher = example.teacher.as_ref();
    let verdict = example.label.map(|label| one_hot(label as usize)).or(example.share.map(verdict_of_share));

    let mut target = Target::default();
    let taught_score = teacher.map(|logits| binary(sigmoid(logits.score / TEMPERATURE) as f32));
    target[0][0] = blend(example.share.map(binary), taught_score, SCORE_WEIGHT);
    target[0][1] = blend(verdict, teacher.map(|logits| soft(logits.verdict)), 1.0);
    let (statuses, count) = (example.statuses(), example.key_points.len());
    for (index, pool) in target[1..].iter_mut().take(count).enumerate() {
        let own = match (&statuses, example.label) {
            (Some(statuses), _) => Some(one_hot(statuses[index] as usize)),
            _ if count == 1 => verdict,
            (None, Some(label @ (Verdict::Correct | Verdict::Incorrect))) => Some(one_hot(label.status() as usize)),
            _ => example.share.filter(|&share| share == 0.0).map(|_| one_hot(Status::Missing as usize)),
        };
        let taught = teacher.and_then(|logits| logits.key_points.get(index).copied()).map(soft);
        pool[2] = blend(own, taught, (count as f32).sqrt().recip());
    }
    target
}

fn one_hot(class: usize) -> Distribution {
    std::array::from_fn(|index| f32::from(index == class))
}

/// For corpora that give only a score. It cannot tell contradictory from incorrect, so both get their usual part.
fn verdict_of_share(share: f32) -> Distribution {
    let (right, wrong) = ((2.0 * share - 1.0).max(0.0), (1.0 - 2.0 * share).max(0.0));
    [right, 1.0 - right - wrong, 0.15 * wrong, 0.85 * wrong]
}

fn blend(own: Option<Distribution>, taught: Option<Distribution>, weight: f32) -> Distribution {
    let (own, taught) = (own.or(taught).unwrap_or_default(), taught.or(own).unwrap_or_default());
    std::array::from_fn(|class| weight * (own[class] * (1.0 - TEACHER_SHARE) + taught[class] * TEACHER_SHARE))
}

/// The cross-entropy summed over a batch, for `logits` of [rows · pools, `HEAD_OUTPUTS`].
pub fn cross_entropy(logits: Tensor<2>, targets: &[Target]) -> Tensor<1> {
    let [rows, _] = logits.dims();
    let device = logits.device();
    // Spread over four classes, a sigmoid is the softmax of (logit, 0, -∞, -∞).
    let columns = [Sequence::SCORE.start; 4]
        .into_iter()
        .chain(Sequence::VERDICT)
        .chain(Sequence::STATUS)
        .map(|column| column as i32);
    let columns = Tensor::from_data(TensorData::new(columns.collect(), [4 * GROUPS]), &device);
    let row =
        |score: Distribution, others: f32| tensor(&[score, [others; 4], [others; 4]].concat(), 4 * GROUPS, &device);
    let spread = logits.select(1, columns) * row([1.0, 0.0, 0.0, 0.0], 1.0) + row([0.0, 0.0, -50.0, -50.0], 0.0);
    let targets = tensor(targets.as_flattened().as_flattened().as_flattened(), 4, &device);
    -(log_softmax(spread.reshape([rows * GROUPS, 4]), 1) * targets).sum_dim(0).sum_dim(1).reshape([1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_that_do_not_match_the_key_points_count_as_none() {
        let row = Example { key_points: vec!["a".into(), "b".into()], share: Some(0.0), ..Example::default() };
        for marks in ["", "y", "yyy"] {
            assert_eq!(target(&Example { marks: Some(marks.into()), ..row.clone() }), target(&row));
        }
    }
}
