//! The order of the steps from an answer to its grade.

use std::rc::Rc;

use rehearse_bank::text::without_images;
use rehearse_bank::{Question, Solution, Status, WrongAnswer};

use serde::{Deserialize, Serialize};

use crate::alignment::unit;
use crate::exact::{self, Notation};
use crate::findings::{self, Tokenized, Wording};
use crate::scoring::{Scored, step};
use crate::{
    Calibration, Doubt, Findings, Grade, Pass, Reader, Token, adaptation, evidence, legibility, plan, respelling,
};

pub struct Grader<R> {
    pub reader: R,
    pub calibration: Calibration,
    /// The languages whose vocabulary packs the reader holds.
    pub languages: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum GradeError<E> {
    #[error("the answer has {0} characters; the limit is {limit}", limit = Question::MAX_TEXT_CHARS)]
    AnswerTooLong(usize),
    #[error(transparent)]
    Model(#[from] E),
}

pub fn check_length<E>(answer: &str) -> Result<(), GradeError<E>> {
    let length = answer.chars().count();
    if length > Question::MAX_TEXT_CHARS { Err(GradeError::AnswerTooLong(length)) } else { Ok(()) }
}

/// A grade with what lies behind it, for calibrating and for learning from marked answers.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Assessment {
    pub grade: Grade,
    /// The expected share of the maximum, before rounding.
    pub estimate: f64,
    pub chance_correct: f64,
    /// Absent when no model ran.
    #[serde(skip)]
    pub findings: Option<Findings>,
    /// A unit vector for the answer's meaning. Empty when no model ran.
    pub meaning: Vec<f32>,
}

impl<R: Reader> Grader<R> {
    pub async fn grade(&self, question: &Question, answer: &str) -> Result<Grade, GradeError<R::Error>> {
        let assessment = self.assess(question, answer).await?;
        Ok(match &question.adaptation {
            Some(adaptation) => assessment.moved_by(adaptation::shift(adaptation, &assessment, answer)),
            None => assessment.grade,
        })
    }

    /// The plain model's view, without what the question has learnt from marked answers.
    pub async fn assess(&self, question: &Question, answer: &str) -> Result<Assessment, GradeError<R::Error>> {
        check_length(answer)?;
        let notation = Notation::of(question);
        if let Some(grade) = exact::grade(question, answer, &notation) {
            let (estimate, chance_correct) = (grade.share(), grade.share().floor());
            return Ok(Assessment { grade, estimate, chance_correct, findings: None, meaning: Vec::new() });
        }

        let prompt = without_images(&question.prompt());
        let prompt_tokens = self.reader.tokenize(&prompt);
        let asked = plan::question_tail(&prompt_tokens);
        let mut candidates = Vec::new();
        for (index, model_answer) in question.model_answers().iter().enumerate() {
            let tokenized = respelling::tokenize(&self.reader, answer, &prompt, model_answer, &notation);
            let (findings, wordings) = findings::find(&self.reader, asked, &tokenized, model_answer).await?;
            let mut scored = findings.score(question, index, &self.calibration);
            exact::veto(&mut scored, question, answer, &notation);
            candidates.push((scored, findings, wordings, tokenized));
        }
        let rank = |scored: &Scored| scored.grade.share() + scored.estimate;
        let (Scored { mut grade, estimate, chance_correct }, findings, wordings, tokenized) = candidates
            .into_iter()
            .max_by(|a, b| rank(&a.0).total_cmp(&rank(&b.0)))
            .expect("a question without model answers is graded exactly");

        if legibility::is_foreign(&tokenized, &self.languages) {
            grade = withhold_judgement(grade);
        } else {
            if grade.share() < 1.0 {
                grade.feedback =
                    self.expected_mistake(question, asked, &tokenized).await?.and_then(|wrong| wrong.feedback.clone());
            }
            evidence::add(&mut grade, &prompt, answer, &wordings);
        }
        Ok(Assessment { grade, estimate, chance_correct, findings: Some(findings), meaning: meaning(&wordings) })
    }

    /// The listed wrong answer that the student gave in her own words, found by reading it as a model answer.
    async fn expected_mistake<'q>(
        &self,
        question: &'q Question,
        asked: &[Token],
        answer: &Tokenized<'_>,
    ) -> Result<Option<&'q WrongAnswer>, R::Error> {
        let Solution::Text { wrong_answers, .. } = &question.solution else { return Ok(None) };
        for wrong in wrong_answers.iter().filter(|wrong| wrong.feedback.is_some()) {
            let tokens = self.reader.tokenize(&wrong.text);
            let Some(piece) = plan::groups([(0, &*tokens)]).first().map(|group| group[0].tokens) else { continue };
            for window in plan::windows(answer.text, &answer.tokens) {
                let reading =
                    self.reader.read(&Pass { question: asked, answer: window, key_points: vec![piece] }).await?;
                if self.calibration.status(reading.logits.key_points[0])[Status::Covered as usize] > 0.5 {
                    return Ok(Some(wrong));
                }
            }
        }
        Ok(None)
    }
}

/// An answer that the model could not read is never called wrong: it gets at least the smallest step.
fn withhold_judgement(mut grade: Grade) -> Grade {
    grade.doubt = Some(Doubt::Language);
    for point in grade.key_points.iter_mut().filter(|point| point.status == Status::Contradicted) {
        point.set_status(Status::Missing);
    }
    if grade.points == 0.0 {
        grade.key_points[0].award_part(0.0, step(grade.max_points));
    }
    grade.settled()
}

fn meaning(wordings: &[Wording]) -> Vec<f32> {
    let windows = wordings.chunk_by(|a, b| Rc::ptr_eq(&a.answer, &b.answer));
    let mut vectors = windows.flat_map(|alike| alike[0].answer.iter()).map(|word| &word.vector);
    let mut sum = vectors.next().cloned().unwrap_or_default();
    for vector in vectors {
        sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += value);
    }
    unit(sum)
}
