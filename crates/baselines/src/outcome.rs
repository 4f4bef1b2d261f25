//! What a system predicted on the folds that have run, and the figures that follow.

use rehearse_grader::agreement::{Confusion, mae, mean, pearson, rate, rmse};
use rehearse_train::corpus::originals::Flags;

use crate::dataset::Dataset;

/// A row's number, and what was predicted for it.
pub type Prediction = (usize, f64);

pub struct Outcome {
    pub dataset: Dataset,
    pub folds: Vec<Vec<Prediction>>,
    pub planned_folds: usize,
    pub test_set: Option<Vec<Prediction>>,
}

impl Outcome {
    /// Pearson, RMSE and MAE for scores; accuracy and kappa for labels.
    pub fn figures(&self, predictions: &[Prediction]) -> Vec<f64> {
        let pairs: Vec<_> = predictions.iter().map(|&(row, ours)| (self.dataset.truths[row], ours)).collect();
        if self.dataset.step.is_some() {
            return vec![pearson(&pairs), rmse(&pairs), mae(&pairs)];
        }
        let confusion = Confusion::new(4, pairs.iter().map(|&(theirs, ours)| (theirs as usize, ours as usize)));
        vec![confusion.accuracy(), confusion.kappa()]
    }

    /// Each figure's mean over the folds, and its standard deviation. Empty if no fold has run.
    pub fn over_folds(&self) -> Vec<[f64; 2]> {
        let folds: Vec<Vec<f64>> = self.folds.iter().map(|fold| self.figures(fold)).collect();
        let summary = |figure: usize| {
            let values = || folds.iter().map(|figures| figures[figure]);
            let centre = mean(values());
            let squares: f64 = values().map(|value| (value - centre).powi(2)).sum();
            [centre, (squares / (folds.len() - 1) as f64).sqrt()]
        };
        (0..folds.first().map_or(0, Vec::len)).map(summary).collect()
    }

    /// The shares of the test set that are exact, and within an eighth of the maximum, in the corpus's steps.
    pub fn closeness(&self) -> Option<[f64; 2]> {
        let (dataset, test_set) = (&self.dataset, self.test_set.as_ref()?);
        let within = |share: f64| {
            rate(test_set.iter().map(|&(row, ours)| {
                let [theirs, ours] = [dataset.truths[row], ours].map(|score| dataset.value(dataset.class(score)));
                (theirs - ours).abs() <= share * dataset.max_points(row) + 1e-9
            }))
        };
        Some([within(0.0), within(1.0 / 8.0)])
    }

    /// The accuracy on the answers that have a flag, and on the others.
    pub fn accuracy_by(&self, flag: fn(&Flags) -> bool) -> Option<[f64; 2]> {
        let Dataset { flags, truths, .. } = &self.dataset;
        let accuracy = |wanted: bool| {
            let chosen = self.folds.iter().flatten().filter(|&&(row, _)| flag(&flags[row]) == wanted);
            rate(chosen.map(|&(row, ours)| truths[row] == ours))
        };
        (!flags.is_empty() && !self.folds.is_empty()).then(|| [accuracy(true), accuracy(false)])
    }
}
