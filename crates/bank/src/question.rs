//! A bank and its questions.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::ModelAnswer;

/// The questions of one course, as a site stores them in `bank.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Bank {
    pub format: u32,
    pub title: String,
    /// The languages that answers may be in, the bank's main one first.
    pub languages: Vec<String>,
    pub questions: Vec<Question>,
}

impl Bank {
    pub const FORMAT: u32 = 1;
}

/// Texts are Markdown with TeX maths, except model answers, which are plain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Question {
    pub id: String,
    pub topic: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub context: Option<String>,
    pub text: String,
    pub max_points: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// Shown with the solution.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
    pub solution: Solution,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adaptation: Option<Adaptation>,
}

/// What an instructor's marked answers add to the model's estimate, as a share of the maximum.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Adaptation {
    pub offset: f64,
    /// Times the estimate's distance from one half.
    pub slope: f64,
    pub exemplars: Vec<Exemplar>,
}

/// A marked answer, which adds `weight` to the answers that resemble it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Exemplar {
    pub weight: f64,
    pub answer: String,
    /// A unit vector times 127.
    pub meaning: Vec<i8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Solution {
    /// Free text, a term or a number. The model answer that fits best counts.
    Text {
        model_answers: Vec<ModelAnswer>,
        wrong_answers: Vec<WrongAnswer>,
        /// How far a number may be from the model answer's, in the model answer's unit.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        tolerance: Option<f64>,
    },
    /// Answered with letters, as in "A, C". True/false is a choice of two.
    Choice { options: Vec<Choice>, multiple: bool },
}

/// A mistake that the instructor expects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct WrongAnswer {
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feedback: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Choice {
    pub text: String,
    pub correct: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feedback: Option<String>,
}

/// Why a question cannot be practised.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("the question is empty")]
    NoQuestion,
    #[error("needs a model answer")]
    NoModelAnswer,
    #[error("needs a model answer; its notes for markers or general feedback may be one")]
    OnlySuggestion,
    #[error("a choice needs 2 to 26 options")]
    OptionCount,
    #[error("none of its options is fully right")]
    NoRightOption,
    #[error("the points must be more than 0, not {0}")]
    NoPoints(f64),
    #[error("a model answer is longer than {} characters", Question::MAX_TEXT_CHARS)]
    TooLong,
}

impl Question {
    /// The limit for an answer and for a model answer: about seven pages.
    pub const MAX_TEXT_CHARS: usize = 20_000;

    /// A free-text question. Its maximum is `max_points`, else what the model answers annotate, else 1.
    pub fn free_text(
        text: &str,
        context: Option<&str>,
        model_answers: &[impl AsRef<str>],
        max_points: Option<f64>,
    ) -> Result<Self, Flaw> {
        let written = model_answers.iter().map(AsRef::as_ref);
        if written.clone().any(|answer| answer.chars().count() > Self::MAX_TEXT_CHARS) {
            return Err(Flaw::TooLong);
        }
        let parsed: Vec<_> = written.filter_map(|answer| ModelAnswer::parse(answer, text)).collect();
        if parsed.is_empty() {
            return Err(Flaw::NoModelAnswer);
        }
        let annotated = parsed.iter().filter_map(|(_, points)| *points).reduce(f64::max);
        let max_points = max_points.or(annotated).unwrap_or(1.0);
        let solution = Solution::Text {
            model_answers: parsed.into_iter().map(|(answer, _)| answer.worth(max_points)).collect(),
            wrong_answers: Vec::new(),
            tolerance: None,
        };
        Self::new(text, context, max_points, solution)
    }

    pub fn new(text: &str, context: Option<&str>, max_points: f64, solution: Solution) -> Result<Self, Flaw> {
        if !(max_points.is_finite() && max_points > 0.0) {
            return Err(Flaw::NoPoints(max_points));
        }
        let mut question = Self {
            id: String::new(),
            topic: String::new(),
            context: context.map(str::trim).filter(|context| !context.is_empty()).map(str::to_owned),
            text: text.trim().to_owned(),
            max_points,
            hint: None,
            explanation: None,
            solution,
            adaptation: None,
        };
        // From the wording alone, so that reordering a sheet or mending a model answer keeps the id.
        question.id = hex::encode(&Sha256::digest(question.prompt())[..6]);
        Ok(question)
    }

    /// The context and the question, as one text.
    pub fn prompt(&self) -> String {
        match &self.context {
            Some(context) => format!("{context} {}", self.text),
            None => self.text.clone(),
        }
    }

    /// Empty for a choice question.
    pub fn model_answers(&self) -> &[ModelAnswer] {
        match &self.solution {
            Solution::Text { model_answers, .. } => model_answers,
            Solution::Choice { .. } => &[],
        }
    }
}
