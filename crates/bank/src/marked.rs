//! An answer that comes with its question, and the mark that it was given.

use serde::{Deserialize, Serialize};

use crate::{Flaw, Question, Verdict};

/// One row of a JSON Lines file of answers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MarkedAnswer {
    #[serde(deserialize_with = "text_or_number")]
    pub question_id: Option<String>,
    pub lang: Option<String>,
    pub context: Option<String>,
    pub question: String,
    /// Alternative model answers.
    pub references: Vec<String>,
    pub answer: Option<String>,
    pub split: Option<String>,
    pub score: Option<f64>,
    pub max_points: Option<f64>,
    pub label: Option<Verdict>,
}

impl MarkedAnswer {
    pub fn to_question(&self) -> Result<Question, Flaw> {
        let plain = |reference: &String| crate::import::model_answer_text(reference, &self.question);
        Question::free_text(
            &self.question,
            self.context.as_deref(),
            &self.references.iter().map(plain).collect::<Vec<_>>(),
            self.max_points,
        )
    }

    /// The marker's share of the maximum, from the score or else from the label.
    pub fn share(&self) -> Option<f64> {
        let maximum = || self.max_points.or_else(|| Some(self.to_question().ok()?.max_points));
        match self.score {
            Some(score) => Some(score / maximum()?),
            None => Some(self.label?.status().credit()),
        }
    }

    /// The same for all answers to one question.
    pub fn question_key(&self) -> String {
        self.question_id.clone().unwrap_or_else(|| format!("{:?}{}{:?}", self.context, self.question, self.references))
    }
}

fn text_or_number<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Id {
        Text(String),
        Number(f64),
    }
    Ok(Option::<Id>::deserialize(deserializer)?.map(|id| match id {
        Id::Text(text) => text,
        Id::Number(number) => number.to_string(),
    }))
}
