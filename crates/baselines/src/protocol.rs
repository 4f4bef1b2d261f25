//! How a corpus is split for training and testing.

use rand::prelude::*;
use rehearse_bank::MarkedAnswer;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    /// Sawatzki et al.: a fifth of the answers is the test set, and the rest is cross-validated in five folds.
    TestAndFiveFolds,
    /// Banjade et al.
    TenFolds,
    /// Five folds of whole questions.
    UnseenQuestions,
}

/// Numbers of rows.
#[derive(Debug, PartialEq)]
pub struct Fold {
    /// The final test set, and not a fold of the cross-validation.
    pub is_test_set: bool,
    pub train: Vec<usize>,
    pub test: Vec<usize>,
}

impl Protocol {
    pub fn folds(self, rows: &[MarkedAnswer], seed: u64) -> Vec<Fold> {
        let mut groups: Vec<Vec<usize>> = (0..rows.len()).map(|row| vec![row]).collect();
        if self == Self::UnseenQuestions {
            let mut order = groups.concat();
            order.sort_by_cached_key(|&row| rows[row].question_key());
            groups = order.chunk_by(|&a, &b| rows[a].question_key() == rows[b].question_key()).map(Vec::from).collect();
        }
        groups.shuffle(&mut StdRng::seed_from_u64(seed));
        match self {
            Self::TestAndFiveFolds => {
                let (test, rest) = groups.split_at(groups.len() / 5);
                let test_set = Fold { is_test_set: true, train: rest.concat(), test: test.concat() };
                std::iter::once(test_set).chain(cross_validation(rest, 5)).collect()
            }
            Self::TenFolds => cross_validation(&groups, 10),
            Self::UnseenQuestions => cross_validation(&groups, 5),
        }
    }
}

fn cross_validation(groups: &[Vec<usize>], folds: usize) -> Vec<Fold> {
    let fold = |fold: usize| {
        let (start, end) = (fold * groups.len() / folds, (fold + 1) * groups.len() / folds);
        let train = [&groups[..start], &groups[end..]].concat().concat();
        Fold { is_test_set: false, train, test: groups[start..end].concat() }
    };
    (0..folds).map(fold).filter(|fold| !fold.test.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_tested_once_and_never_by_a_model_that_trained_on_it() {
        for (count, seed) in (20..90).step_by(7).zip(0..) {
            let row = |index: usize| MarkedAnswer { question: (index % 9).to_string(), ..MarkedAnswer::default() };
            let rows: Vec<_> = (0..count).map(row).collect();
            for protocol in [Protocol::TestAndFiveFolds, Protocol::TenFolds, Protocol::UnseenQuestions] {
                let folds = protocol.folds(&rows, seed);
                let mut tested: Vec<usize> = folds.iter().flat_map(|fold| fold.test.clone()).collect();
                tested.sort_unstable();
                assert_eq!(tested, (0..count).collect::<Vec<_>>());
                let key = |&row: &usize| if protocol == Protocol::UnseenQuestions { row % 9 } else { row };
                for fold in &folds {
                    let barred = fold
                        .test
                        .iter()
                        .chain(folds.iter().filter(|fold| fold.is_test_set).flat_map(|fold| &fold.test));
                    assert!(barred.map(key).all(|barred| fold.train.iter().map(key).all(|seen| seen != barred)));
                }
                assert_eq!(folds, protocol.folds(&rows, seed));
            }
        }
    }
}
