//! linfa's classifiers, on standardised features.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use linfa::prelude::{Dataset as Samples, Fit, Predict};
use linfa_logistic::MultiLogisticRegression;
use linfa_svm::Svm;
use ndarray::{Array1, Array2, Axis};
use rayon::prelude::*;
use serde::Deserialize;

use crate::dataset::Dataset;
use crate::protocol::Fold;

/// The SVM's C. At the usual 1, it gives nearly every one of Mohler's answers the commonest score.
const SVM_PENALTY: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Classifier {
    Logistic,
    Svm,
}

impl Classifier {
    /// `features` has a row for each of the dataset's.
    pub fn predict(self, features: &Array2<f64>, dataset: &Dataset, fold: &Fold) -> Result<Vec<f64>> {
        let (train, test) = (features.select(Axis(0), &fold.train), features.select(Axis(0), &fold.test));
        let mean = train.mean_axis(Axis(0)).context("there is nothing to train on")?;
        let deviation = train.std_axis(Axis(0), 0.0).mapv(|deviation| deviation.max(1e-9));
        let [train, test] = [train, test].map(|features| (features - &mean) / &deviation);
        let classes: Array1<usize> = fold.train.iter().map(|&row| dataset.class(dataset.truths[row])).collect();
        let predicted = match self {
            Self::Logistic => {
                MultiLogisticRegression::new().fit(&Samples::new(train, classes))?.predict(&test).to_vec()
            }
            Self::Svm => one_against_one(&train, &classes, &test)?,
        };
        Ok(predicted.into_iter().map(|class| dataset.value(class)).collect())
    }
}

/// linfa's machines tell two classes apart, so one is trained for each pair, and they vote.
fn one_against_one(train: &Array2<f64>, classes: &Array1<usize>, test: &Array2<f64>) -> Result<Vec<usize>> {
    let known: BTreeSet<usize> = classes.iter().copied().collect();
    let pairs: Vec<_> = known.iter().flat_map(|&low| known.range(low + 1..).map(move |&high| [low, high])).collect();
    let vote = |pair: &[usize; 2]| {
        let rows: Vec<usize> = (0..classes.len()).filter(|&row| pair.contains(&classes[row])).collect();
        let is_high: Array1<bool> = rows.iter().map(|&row| classes[row] == pair[1]).collect();
        let machine = Svm::<f64, bool>::params()
            .pos_neg_weights(SVM_PENALTY, SVM_PENALTY)
            .gaussian_kernel(train.ncols() as f64)
            .fit(&Samples::new(train.select(Axis(0), &rows), is_high))?;
        let chosen: Array1<bool> = machine.predict(test);
        Ok(chosen.mapv(|is_high| pair[usize::from(is_high)]))
    };
    let votes = pairs.par_iter().map(vote).collect::<Result<Vec<_>>>()?;
    let winner = |row: usize| {
        let mut counts = BTreeMap::new();
        votes.iter().for_each(|votes| *counts.entry(votes[row]).or_insert(0) += 1);
        counts.into_iter().max_by_key(|&(_, count)| count).map_or(classes[0], |(class, _)| class)
    };
    Ok((0..test.nrows()).map(winner).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_find_three_scores_that_lie_apart() {
        let truths: Vec<f64> = (0..36).map(|row| f64::from(row % 3) * 2.5).collect();
        let features =
            Array2::from_shape_fn((36, 2), |(row, column)| truths[row] + (row * (column + 3) % 7) as f64 / 9.0);
        let dataset = Dataset { rows: Vec::new(), truths, step: Some(0.5), flags: Vec::new() };
        let fold = Fold { is_test_set: false, train: (6..36).collect(), test: (0..6).collect() };
        for classifier in [Classifier::Logistic, Classifier::Svm] {
            assert_eq!(classifier.predict(&features, &dataset, &fold).unwrap(), dataset.truths[..6]);
        }
    }
}
