//! How well two sets of marks agree.

/// Pairs of (a person's mark, ours).
pub type Pairs = [(f64, f64)];

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (count, sum) = values.into_iter().fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    sum / count
}

/// The share of `true`.
pub fn rate(outcomes: impl IntoIterator<Item = bool>) -> f64 {
    mean(outcomes.into_iter().map(f64::from))
}

/// The two means, the two variances and the covariance.
fn moments(pairs: &Pairs) -> [f64; 5] {
    let average = |term: &dyn Fn(f64, f64) -> f64| mean(pairs.iter().map(|&(a, b)| term(a, b)));
    let (left, right) = (average(&|a, _| a), average(&|_, b| b));
    [
        left,
        right,
        average(&|a, _| (a - left).powi(2)),
        average(&|_, b| (b - right).powi(2)),
        average(&|a, b| (a - left) * (b - right)),
    ]
}

/// Not a number when either side never varies.
pub fn pearson(pairs: &Pairs) -> f64 {
    let [_, _, left, right, covariance] = moments(pairs);
    if left.min(right) < 1e-20 { f64::NAN } else { covariance / (left * right).sqrt() }
}

pub fn rmse(pairs: &Pairs) -> f64 {
    mean(pairs.iter().map(|(a, b)| (a - b).powi(2))).sqrt()
}

pub fn mae(pairs: &Pairs) -> f64 {
    mean(pairs.iter().map(|(a, b)| (a - b).abs()))
}

pub fn within(pairs: &Pairs, distance: f64) -> f64 {
    rate(pairs.iter().map(|(a, b)| (a - b).abs() <= distance + 1e-9))
}

/// Cohen's kappa with quadratic weights, in the closed form that needs no bins.
pub fn quadratic_kappa(pairs: &Pairs) -> f64 {
    let [left_mean, right_mean, left, right, covariance] = moments(pairs);
    2.0 * covariance / (left + right + (left_mean - right_mean).powi(2))
}

/// The mean gap between confidence and accuracy over ten bins, for pairs of (chance of yes, was it yes).
pub fn calibration_error(forecasts: &[(f64, bool)]) -> f64 {
    let mut gaps = [0.0; 10];
    for &(chance, outcome) in forecasts {
        gaps[((chance * 10.0) as usize).min(9)] += chance - f64::from(outcome);
    }
    gaps.iter().map(|gap| gap.abs()).sum::<f64>() / forecasts.len() as f64
}

/// Counts of (a person's class, ours).
#[derive(Clone, Debug, PartialEq)]
pub struct Confusion {
    pub counts: Vec<Vec<usize>>,
}

impl Confusion {
    pub fn new(classes: usize, pairs: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut counts = vec![vec![0; classes]; classes];
        for (theirs, ours) in pairs {
            counts[theirs][ours] += 1;
        }
        Self { counts }
    }

    /// Per class: how often both chose it, how often the person did, and how often we did.
    fn tallies(&self) -> impl Iterator<Item = [f64; 3]> {
        self.counts.iter().enumerate().map(|(class, row)| {
            [row[class], row.iter().sum(), self.counts.iter().map(|row| row[class]).sum()].map(|count| count as f64)
        })
    }

    fn total(&self) -> f64 {
        self.tallies().map(|[_, theirs, _]| theirs).sum()
    }

    pub fn accuracy(&self) -> f64 {
        self.tallies().map(|[both, ..]| both).sum::<f64>() / self.total()
    }

    /// Over the classes that the person used.
    pub fn macro_f1(&self) -> f64 {
        mean(
            self.tallies()
                .filter(|[_, theirs, _]| *theirs > 0.0)
                .map(|[both, theirs, ours]| 2.0 * both / (theirs + ours)),
        )
    }

    pub fn kappa(&self) -> f64 {
        let chance = self.tallies().map(|[_, theirs, ours]| theirs * ours).sum::<f64>() / self.total().powi(2);
        (self.accuracy() - chance) / (1.0 - chance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_match_a_worked_example() {
        let pairs = [(0.0, 1.0), (1.0, 1.0), (2.0, 2.0), (2.0, 0.0), (2.0, 2.0)];
        let confusion = Confusion::new(3, pairs.map(|(a, b)| (a as usize, b as usize)));
        let figures = [
            (pearson(&pairs), 0.12 / (0.64f64 * 0.56).sqrt()),
            (rmse(&pairs), 1.0),
            (mae(&pairs), 0.6),
            (within(&pairs, 1.0), 0.8),
            // Squared disagreement: 5 observed, 31 / 5 expected by chance.
            (quadratic_kappa(&pairs), 1.0 - 5.0 / 6.2),
            (confusion.accuracy(), 0.6),
            (confusion.macro_f1(), (0.0 + 2.0 / 3.0 + 0.8) / 3.0),
            (confusion.kappa(), (0.6 - 0.36) / 0.64),
            (calibration_error(&[(0.95, true), (0.95, false)]), 0.45),
        ];
        for (figure, expected) in figures {
            assert!((figure - expected).abs() < 1e-9, "{figure} is not {expected}");
        }
    }
}
