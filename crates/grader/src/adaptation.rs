//! Learning from an instructor's marked answers, without training.
//!
//! What is learnt is the gap between her mark and the model's estimate: first one line for her strictness over the
//! whole bank, then per question a Gaussian process over how alike two answers are. With few marks it stays near 0.

use std::collections::{BTreeMap, BTreeSet};

use nalgebra::{DMatrix, DVector, Matrix2, Vector2};
use rehearse_bank::{Adaptation, Exemplar, Question, Responses, Status};
use serde::{Deserialize, Serialize};

use crate::alignment::dot;
use crate::{Assessment, Doubt, Grade, Mark};

// Prior variances of the gap, in squared shares of the maximum.
const BANK_OFFSET: f64 = 0.02;
const BANK_SLOPE: f64 = 0.05;
const QUESTION_OFFSET: f64 = 0.008;
const QUESTION_SLOPE: f64 = 0.03;
const MEANING: f64 = 0.03;
const WORDING: f64 = 0.03;
const NOISE: f64 = 0.04;
/// The time to fit grows with the cube of this, and more marks add little.
const MAX_EXEMPLARS: usize = 200;

/// What was learnt from a set of marked answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Examples {
    /// For questions with no marked answers of their own.
    pub strictness: Adaptation,
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, Adaptation>"))]
    pub questions: BTreeMap<String, Adaptation>,
}

/// The letter triples of an answer, for telling how alike two are in wording.
pub struct Wording(BTreeSet<[char; 3]>);

impl Wording {
    pub fn of(text: &str) -> Self {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let letters: Vec<char> = format!(" {} ", words.collect::<Vec<_>>().join(" ")).to_lowercase().chars().collect();
        Self(letters.array_windows().copied().collect())
    }

    /// From 0 to 1.
    pub fn likeness(&self, other: &Self) -> f64 {
        self.0.intersection(&other.0).count() as f64 / ((self.0.len() * other.0.len()).max(1) as f64).sqrt()
    }
}

struct Features {
    wording: Wording,
    meaning: Vec<f32>,
}

impl Features {
    fn new(answer: &str, meaning: &[i8]) -> Self {
        Self {
            wording: Wording::of(answer),
            meaning: crate::alignment::unit(meaning.iter().map(|&value| value.into()).collect()),
        }
    }

    fn covariance(&self, other: &Self) -> f64 {
        let meaning = f64::from(dot(&self.meaning, &other.meaning));
        MEANING * (2.0 * (meaning - 1.0)).exp() + WORDING * self.wording.likeness(&other.wording)
    }
}

fn compact(meaning: &[f32]) -> Vec<i8> {
    meaning.iter().map(|value| (value * 127.0).round() as i8).collect()
}

/// An id comes from the wording alone, which two questions may share.
fn key(question: &Question) -> String {
    format!("{} {}", question.id, question.model_answers().first().map_or("", |answer| &answer.text))
}

/// What `adaptation` adds to the estimate for this answer.
pub fn shift(adaptation: &Adaptation, assessment: &Assessment, answer: &str) -> f64 {
    let features = Features::new(answer, &compact(&assessment.meaning));
    let pull = |exemplar: &Exemplar| {
        exemplar.weight * features.covariance(&Features::new(&exemplar.answer, &exemplar.meaning))
    };
    adaptation.offset
        + adaptation.slope * (assessment.estimate - 0.5)
        + adaptation.exemplars.iter().map(pull).sum::<f64>()
}

impl Assessment {
    /// What rules decided, or the model could not read, no example changes.
    pub(crate) fn is_adaptable(&self) -> bool {
        self.grade.score.is_some() && self.grade.doubt != Some(Doubt::Language)
    }

    pub(crate) fn moved_by(&self, shift: f64) -> Grade {
        if !self.is_adaptable() {
            return self.grade.clone();
        }
        let mut grade = self.grade.clone().rescaled((self.estimate + shift).clamp(0.0, 1.0));
        for (index, (point, before)) in grade.key_points.iter_mut().zip(&self.grade.key_points).enumerate() {
            let outdated = if point.points > 0.0 { Mark::Contradicts } else { Mark::Supports };
            for segment in grade
                .evidence
                .iter_mut()
                .filter(|segment| (segment.key_point, segment.mark) == (Some(index), Some(outdated)))
            {
                (segment.mark, segment.key_point) = (None, None);
            }
            if point.status == Status::Covered && before.status != Status::Covered {
                point.evidence.clear();
            }
        }
        grade
    }
}

impl Examples {
    /// Also returns each response's shift; for a marked one, as predicted without its own mark.
    pub fn learn(sheet: &Responses, assessments: &[Assessment]) -> (Self, Vec<f64>) {
        let lean = |index: usize| assessments[index].estimate - 0.5;
        let gap = |index: usize| {
            sheet
                .share(index)
                .filter(|_| assessments[index].is_adaptable())
                .map(|share| share - assessments[index].estimate)
        };
        let groups = sheet.by_question();

        // Ridge regression, in which the answers to one question count for less the more there are.
        let mut normal = Matrix2::new(1.0 / BANK_OFFSET, 0.0, 0.0, 1.0 / BANK_SLOPE);
        let mut moment = Vector2::zeros();
        let mut own_parts = vec![(Matrix2::zeros(), Vector2::zeros()); assessments.len()];
        for group in &groups {
            let marked: Vec<(usize, f64)> = group.iter().filter_map(|&index| Some((index, gap(index)?))).collect();
            let weight = 1.0 / (NOISE + MEANING + WORDING + QUESTION_OFFSET * marked.len() as f64);
            for (index, gap) in marked {
                let terms = Vector2::new(1.0, lean(index));
                own_parts[index] = (terms * terms.transpose() * weight, terms * gap * weight);
                normal += own_parts[index].0;
                moment += own_parts[index].1;
            }
        }
        let line = |normal: Matrix2<f64>, moment: Vector2<f64>| {
            normal.try_inverse().map_or(Vector2::zeros(), |inverse| inverse * moment)
        };
        let bank = line(normal, moment);
        let strictness = Adaptation { offset: bank.x, slope: bank.y, exemplars: Vec::new() };

        let (mut questions, mut shifts) = (BTreeMap::new(), vec![0.0; assessments.len()]);
        for (question, group) in sheet.questions.iter().zip(&groups) {
            let features =
                |&index: &usize| Features::new(&sheet.responses[index].answer, &compact(&assessments[index].meaning));
            let mut marked: Vec<usize> = group.iter().copied().filter(|&index| gap(index).is_some()).collect();
            marked = marked.iter().copied().step_by(marked.len().div_ceil(MAX_EXEMPLARS).max(1)).collect();
            let known: Vec<Features> = marked.iter().map(features).collect();
            let covariance = |index: usize, own: &Features, other: usize| {
                QUESTION_OFFSET + QUESTION_SLOPE * lean(index) * lean(marked[other]) + own.covariance(&known[other])
            };
            let size = marked.len();
            let matrix = DMatrix::from_fn(size, size, |a, b| {
                covariance(marked[a], &known[a], b) + if a == b { NOISE } else { 0.0 }
            });
            let inverse = matrix.cholesky().map_or(DMatrix::zeros(size, size), |factor| factor.inverse());
            let left_over = |line: Vector2<f64>| {
                DVector::from_fn(size, |at, _| gap(marked[at]).unwrap_or(0.0) - line.x - line.y * lean(marked[at]))
            };
            let weights = &inverse * left_over(bank);

            for index in group {
                shifts[*index] = match marked.binary_search(index) {
                    Ok(at) => {
                        let without = line(normal - own_parts[*index].0, moment - own_parts[*index].1);
                        gap(*index).unwrap_or(0.0) - inverse.column(at).dot(&left_over(without)) / inverse[(at, at)]
                    }
                    Err(_) => {
                        let own = features(index);
                        bank.x
                            + bank.y * lean(*index)
                            + (0..size).map(|other| weights[other] * covariance(*index, &own, other)).sum::<f64>()
                    }
                };
            }
            let exemplar = |(&index, &weight): (&usize, &f64)| Exemplar {
                weight,
                answer: sheet.responses[index].answer.clone(),
                meaning: compact(&assessments[index].meaning),
            };
            let adaptation = Adaptation {
                offset: bank.x + QUESTION_OFFSET * weights.sum(),
                slope: bank.y
                    + QUESTION_SLOPE
                        * marked.iter().zip(&weights).map(|(&index, weight)| weight * lean(index)).sum::<f64>(),
                exemplars: marked.iter().zip(&weights).map(exemplar).collect(),
            };
            questions.extend((size > 0).then(|| (key(question), adaptation)));
        }
        (Self { strictness, questions }, shifts)
    }

    /// Without `wording`, the question gets only her strictness, and nothing that a student wrote.
    pub fn apply(&self, question: &mut Question, wording: bool) {
        let own = self.questions.get(&key(question)).filter(|_| wording);
        let has_learnt = !self.questions.is_empty() && !question.model_answers().is_empty();
        question.adaptation = has_learnt.then(|| own.unwrap_or(&self.strictness).clone());
    }
}
