//! A question as an instructor writes it: what importers produce, the studio edits and exports store.

use serde::{Deserialize, Serialize};

use crate::{Choice, Flaw, Question, Solution, WrongAnswer, pattern};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Draft {
    /// Where it stood in its file, such as "row 5".
    pub place: String,
    /// Empty unless the instructor gave one.
    pub id: String,
    pub topic: String,
    pub context: String,
    pub question: String,
    /// With their point annotations.
    pub model_answers: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    pub hint: String,
    pub explanation: String,
    pub wrong_answers: Vec<WrongAnswer>,
    /// With any options, this is a choice question.
    pub options: Vec<Choice>,
    /// Whether several options may be ticked.
    pub multiple: bool,
    /// Text that may be a model answer or only a note to markers. Students see it only if she accepts it.
    pub suggestion: String,
}

/// Something about a usable question that its instructor should know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Warning {
    #[error("the model answer is program code, which the grader cannot run or compare")]
    Code,
    #[error("the model answer is symbolic maths, which the grader cannot rearrange")]
    SymbolicMaths,
    #[error("the model answer reads like a note to markers")]
    NoteToMarkers,
    #[error("an image is missing")]
    MissingImage,
}

/// What stands in a text for an image that the file did not bring.
pub const MISSING_IMAGE: &str = "[image missing";
/// Options are answered by letter.
const MAX_OPTIONS: usize = 26;

impl Draft {
    pub fn to_question(&self) -> Result<Question, Flaw> {
        if self.question.trim().is_empty() {
            return Err(Flaw::NoQuestion);
        }
        let context = Some(&*self.context);
        let mut question = if self.options.is_empty() {
            let flaw = |flaw| {
                if flaw == Flaw::NoModelAnswer && !self.suggestion.is_empty() { Flaw::OnlySuggestion } else { flaw }
            };
            Question::free_text(&self.question, context, &self.model_answers, self.points).map_err(flaw)?
        } else {
            Question::new(&self.question, context, self.points.unwrap_or(1.0), self.choice()?)?
        };
        if let Solution::Text { wrong_answers, tolerance, .. } = &mut question.solution {
            *wrong_answers = self.wrong_answers.iter().filter(|wrong| !wrong.text.trim().is_empty()).cloned().collect();
            *tolerance = self.tolerance.map(f64::abs);
        }
        let written = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        Ok(Question {
            id: written(&self.id).unwrap_or(question.id.clone()),
            topic: self.topic.trim().to_owned(),
            hint: written(&self.hint),
            explanation: written(&self.explanation),
            ..question
        })
    }

    fn choice(&self) -> Result<Solution, Flaw> {
        let options: Vec<Choice> =
            self.options.iter().filter(|option| !option.text.trim().is_empty()).cloned().collect();
        if !(2..=MAX_OPTIONS).contains(&options.len()) {
            Err(Flaw::OptionCount)
        } else if !options.iter().any(|option| option.correct) {
            Err(Flaw::NoRightOption)
        } else {
            Ok(Solution::Choice { options, multiple: self.multiple })
        }
    }

    /// Makes this a true/false question.
    pub fn set_truth(&mut self, is_true: bool, labels: [&str; 2]) {
        let option = |(text, correct): (&str, bool)| Choice { text: text.to_owned(), correct, feedback: None };
        self.options = labels.into_iter().zip([is_true, !is_true]).map(option).collect();
    }

    pub fn accept_suggestion(&mut self) {
        if self.to_question() == Err(Flaw::OnlySuggestion) {
            self.model_answers = vec![std::mem::take(&mut self.suggestion)];
        }
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let answers = self.model_answers.join("\n");
        let code = pattern!(r"```|\)\s*[{;]|[{;]\s*\}|\bdef \w+\(|#include|\bSELECT\b.*\bFROM\b|=>|==");
        let maths = pattern!(r"\\[(\[]|\$\$|\\(?:frac|sqrt|sum|int)|[a-z)]\^[\d(a-z]|[∫∑√]");
        let note = pattern!(
            r"(?i)answers? (?:will|may) vary|\b(?:award|deduct|give) (?:\w+ )?(?:points?|marks?|credit)|see (?:the )?(?:slide|lecture|chapter|page|rubric)|individuelle (?:lösung|antwort|schüler)|siehe (?:folie|skript|kapitel|seite)|punkte? (?:vergeben|abziehen)"
        );
        // Most answers have none of these characters, and skipping their patterns halves the time of a large import.
        let has_symbols = answers.contains(['`', '{', ';', '(', '#', '=', '\\', '$', '^', '∫', '∑', '√', '*']);
        let found = [
            (Warning::Code, has_symbols && code.is_match(&answers)),
            (Warning::SymbolicMaths, has_symbols && maths.is_match(&answers)),
            (Warning::NoteToMarkers, answers.len() < 200 && note.is_match(&answers)),
            (Warning::MissingImage, [&self.context, &self.question].iter().any(|text| text.contains(MISSING_IMAGE))),
        ];
        found.into_iter().filter_map(|(warning, applies)| applies.then_some(warning)).collect()
    }
}
