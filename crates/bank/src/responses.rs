//! A class's answers to some questions. Names never get this far.

use serde::{Deserialize, Serialize};

use crate::Question;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Responses {
    pub questions: Vec<Question>,
    pub responses: Vec<Response>,
    /// Cells and columns that did not match or are invalid.
    pub problems: Vec<Skipped>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Response {
    /// Its cell, such as "C5".
    pub place: String,
    /// A position in `questions`.
    pub question: usize,
    pub answer: String,
    /// The instructor's, in points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<f64>,
}

/// Something in a file that could not be used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Skipped {
    #[serde(rename = "where")]
    pub place: String,
    pub reason: String,
}

impl Responses {
    /// A response's mark as a share of its question's maximum.
    pub fn share(&self, index: usize) -> Option<f64> {
        let response = &self.responses[index];
        Some(response.mark? / self.questions[response.question].max_points)
    }

    /// For each question, the positions of its responses.
    pub fn by_question(&self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.questions.len()];
        self.responses.iter().enumerate().for_each(|(index, response)| groups[response.question].push(index));
        groups
    }
}
