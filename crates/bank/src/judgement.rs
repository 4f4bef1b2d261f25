//! The words in which answers and key points are judged.

use serde::{Deserialize, Serialize};

/// The judgement of a whole answer. The order is that of the model's outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Correct,
    Incomplete,
    Contradictory,
    Incorrect,
}

/// The judgement of one key point. The order is that of the model's outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Covered,
    Partial,
    Contradicted,
    Missing,
}

impl Verdict {
    pub const ALL: [Self; 4] = [Self::Correct, Self::Incomplete, Self::Contradictory, Self::Incorrect];

    /// The verdict on an answer whose key points, all needed, have these statuses.
    pub fn of(statuses: &[Status]) -> Self {
        if statuses.iter().all(|status| *status == Status::Covered) {
            Self::Correct
        } else if statuses.contains(&Status::Contradicted) {
            Self::Contradictory
        } else if statuses.iter().all(|status| *status == Status::Missing) {
            Self::Incorrect
        } else {
            Self::Incomplete
        }
    }

    /// What this verdict means for a model answer's only key point.
    pub fn status(self) -> Status {
        Status::ALL[self as usize]
    }
}

impl Status {
    pub const ALL: [Self; 4] = [Self::Covered, Self::Partial, Self::Contradicted, Self::Missing];

    /// The share of its points that a key point usually earns.
    pub fn credit(self) -> f64 {
        match self {
            Self::Covered => 1.0,
            Self::Partial => 0.5,
            Self::Contradicted | Self::Missing => 0.0,
        }
    }

    /// For the chance of each status, in the order of [`Self::ALL`].
    pub fn expected_credit(chances: &[f64; 4]) -> f64 {
        Self::ALL.iter().zip(chances).map(|(status, chance)| status.credit() * chance).sum()
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

impl std::fmt::Display for Status {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(formatter)
    }
}
