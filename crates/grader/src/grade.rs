//! A grade. Its points and verdict are derived from its key points, so they cannot disagree.

use rehearse_bank::{KeyPoint, Question, Solution, Status, Verdict, round_points};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Grade {
    pub points: f64,
    pub max_points: f64,
    pub verdict: Verdict,
    pub unsure: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Doubt>,
    /// For a choice question, one entry that stands for the whole answer.
    pub key_points: Vec<KeyPointGrade>,
    /// Which of the model answers fitted best.
    pub model_answer: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub needed: Option<usize>,
    /// The model's raw score from 0 to 1; absent when no model ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The answer in pieces that join up to it. Empty when no model ran.
    pub evidence: Vec<Segment>,
    /// What the instructor says about this mistake.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feedback: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct KeyPointGrade {
    pub text: String,
    pub points: f64,
    pub max_points: f64,
    pub status: Status,
    /// `text` in pieces, with what the answer lacks marked. Empty when no model ran.
    pub evidence: Vec<Segment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    /// The model finds the answer about as likely right as not.
    Uncertain,
    /// No vocabulary pack covers the answer's language.
    Language,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Segment {
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    /// The key point that it supports or contradicts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key_point: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Supports,
    Contradicts,
    /// A sentence that the model answer does not ask for. It costs nothing.
    Beyond,
    Missing,
}

impl Grade {
    /// The grade in which every key point of one model answer has `status`.
    pub fn uniform(question: &Question, model_answer: usize, status: Status) -> Self {
        let (key_points, needed) = match &question.solution {
            Solution::Text { model_answers, .. } => {
                (model_answers[model_answer].key_points.clone(), model_answers[model_answer].needed)
            }
            Solution::Choice { options, .. } => {
                let right: Vec<_> =
                    options.iter().filter(|option| option.correct).map(|option| &*option.text).collect();
                (vec![KeyPoint { text: right.join("; "), points: question.max_points, part: None }], None)
            }
        };
        let key_points = key_points.into_iter().map(|KeyPoint { text, points, .. }| KeyPointGrade {
            text,
            points: points * status.credit(),
            max_points: points,
            status,
            evidence: Vec::new(),
        });
        Self {
            points: 0.0,
            max_points: question.max_points,
            verdict: Verdict::Incorrect,
            unsure: false,
            doubt: None,
            key_points: key_points.collect(),
            model_answer,
            needed,
            score: None,
            evidence: Vec::new(),
            feedback: None,
        }
        .settled()
    }

    /// The student's own judgement of one key point. It ends any doubt.
    pub fn overruled(mut self, key_point: usize, status: Status) -> Self {
        if let Some(point) = self.key_points.get_mut(key_point) {
            point.set_status(status);
            point.evidence.clear();
        }
        for segment in self.evidence.iter_mut().filter(|segment| segment.key_point == Some(key_point)) {
            (segment.mark, segment.key_point) = (None, None);
        }
        self.doubt = None;
        self.settled()
    }

    pub fn share(&self) -> f64 {
        self.points / self.max_points
    }

    /// Derives the total and the verdict from the key points.
    pub(crate) fn settled(mut self) -> Self {
        if let Some(needed) = self.needed {
            self.count_only_the_best(needed);
        }
        let sum = self.key_points.iter().map(|point| point.points).sum();
        self.points = round_points(sum).min(self.max_points);
        let statuses: Vec<Status> = self.key_points.iter().map(|point| point.status).collect();
        self.verdict = Verdict::of(&statuses);
        if self.points >= round_points(self.max_points) {
            (self.points, self.verdict) = (self.max_points, Verdict::Correct);
        }
        self.unsure = self.doubt.is_some();
        self
    }

    /// Under "any three of five", a fourth key point stays covered but earns nothing more.
    fn count_only_the_best(&mut self, needed: usize) {
        let mut ranked: Vec<&mut KeyPointGrade> = self.key_points.iter_mut().collect();
        for point in &mut ranked {
            point.set_status(point.status);
        }
        ranked.sort_by(|a, b| b.points.total_cmp(&a.points));
        for surplus in ranked.into_iter().skip(needed) {
            surplus.points = 0.0;
        }
    }
}

impl KeyPointGrade {
    pub(crate) fn set_status(&mut self, status: Status) {
        (self.status, self.points) = (status, self.max_points * status.credit());
    }
}
