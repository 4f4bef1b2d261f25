//! Everything that a student's page asks which needs no model.

use rehearse_bank::{Question, Status};
use rehearse_grader::{Grade, SecondTry};
use rehearse_study::{Review, Study};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, from_js, to_js};
use crate::download::{self, Download};

/// In bytes.
#[derive(Serialize, Tsify)]
struct ModelSize {
    total: usize,
    missing: usize,
}

#[wasm_bindgen(js_name = modelSize, unchecked_return_type = "ModelSize")]
pub async fn model_size(url: &str) -> Result<JsValue> {
    let download = Download::open(url, None).await?;
    to_js(&ModelSize {
        total: download.total_bytes(),
        missing: download.missing().await.iter().map(|file| file.bytes).sum(),
    })
}

#[wasm_bindgen(js_name = deleteModel)]
pub async fn delete_model() {
    download::delete_cache().await;
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Tutor(Study);

#[wasm_bindgen]
impl Tutor {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The grade where it needs no model.
    #[wasm_bindgen(js_name = gradeExactly, unchecked_return_type = "Grade | undefined")]
    pub fn grade_exactly(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Question")] question: JsValue,
        answer: &str,
    ) -> Result<JsValue> {
        rehearse_grader::check_length::<rehearse_model::Error>(answer)?;
        to_js(&rehearse_grader::grade_exactly(&from_js(question)?, answer))
    }

    /// Every key point missing, to start self-marking from.
    #[wasm_bindgen(js_name = blankGrade, unchecked_return_type = "Grade")]
    pub fn blank_grade(&self, #[wasm_bindgen(unchecked_param_type = "Question")] question: JsValue) -> Result<JsValue> {
        to_js(&Grade::uniform(&from_js::<Question>(question)?, 0, Status::Missing))
    }

    #[wasm_bindgen(unchecked_return_type = "Grade")]
    pub fn overrule(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Grade")] grade: JsValue,
        key_point: usize,
        #[wasm_bindgen(unchecked_param_type = "Status")] status: JsValue,
    ) -> Result<JsValue> {
        to_js(&from_js::<Grade>(grade)?.overruled(key_point, from_js(status)?))
    }

    #[wasm_bindgen(js_name = secondTry, unchecked_return_type = "SecondTry | undefined")]
    pub fn second_try(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Question")] question: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Grade")] grade: JsValue,
    ) -> Result<JsValue> {
        to_js(&SecondTry::offer(&from_js(question)?, &from_js(grade)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Review")]
    pub fn review(&self, #[wasm_bindgen(unchecked_param_type = "Grade")] grade: JsValue, at: f64) -> Result<JsValue> {
        to_js(&Review::of(&from_js(grade)?, at))
    }

    /// Starts scheduling, and returns the edited questions as pairs of their earlier and current ids.
    #[wasm_bindgen(unchecked_return_type = "[string, string][]")]
    pub fn open(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Outline[]")] questions: JsValue,
        #[wasm_bindgen(unchecked_param_type = "History[]")] histories: JsValue,
    ) -> Result<JsValue> {
        let (study, edits) = Study::open(from_js(questions)?, from_js(histories)?);
        self.0 = study;
        to_js(&edits)
    }

    pub fn record(
        &mut self,
        question_id: &str,
        #[wasm_bindgen(unchecked_param_type = "Review")] review: JsValue,
    ) -> Result<()> {
        self.0.record(question_id, vec![from_js(review)?]);
        Ok(())
    }

    pub fn next(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Selection")] selection: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Calendar")] calendar: JsValue,
        skip: Vec<String>,
    ) -> Result<Option<String>> {
        Ok(self.0.next(&from_js(selection)?, &from_js(calendar)?, &skip).map(str::to_owned))
    }

    #[wasm_bindgen(unchecked_return_type = "Progress")]
    pub fn progress(&self, #[wasm_bindgen(unchecked_param_type = "Calendar")] calendar: JsValue) -> Result<JsValue> {
        to_js(&self.0.progress(&from_js(calendar)?))
    }

    #[wasm_bindgen(js_name = drawExam)]
    pub fn draw_exam(&self, topics: Vec<String>, length: usize, seed: u32) -> Vec<String> {
        self.0.draw_exam(&topics, length, seed.into())
    }
}
