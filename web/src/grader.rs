//! The grader with its model: on WebGPU in the build that has it, otherwise on the CPU.

use futures_util::future::try_join;
use rehearse_model::Model;
use wasm_bindgen::prelude::*;

use crate::boundary::{Failure, Result, from_js, to_js};
use crate::download::Download;

#[cfg(feature = "webgpu")]
type Engine = rehearse_model::webgpu::WebGpu;
#[cfg(not(feature = "webgpu"))]
type Engine = rehearse_model::cpu::Cpu;

async fn start_engine() -> Result<Engine> {
    #[cfg(feature = "webgpu")]
    return Ok(Engine::new().await?);
    #[cfg(not(feature = "webgpu"))]
    Ok(Engine {})
}

#[wasm_bindgen]
pub struct Marker(rehearse_grader::Grader<Model<Engine>>);

#[wasm_bindgen]
impl Marker {
    /// Loads the model in the folder at `url`, with all of its packs unless `languages` names some.
    pub async fn load(
        url: &str,
        languages: Option<Vec<String>>,
        #[wasm_bindgen(unchecked_param_type = "(loaded: number, total: number) => void")] on_progress: js_sys::Function,
    ) -> Result<Marker> {
        let files = async {
            let download = Download::open(url, languages.as_deref()).await?;
            let total = download.total_bytes().into();
            let report = |loaded: usize| drop(on_progress.call2(&JsValue::NULL, &loaded.into(), &total));
            Ok::<_, Failure>((download.complete(report).await?, download.manifest))
        };
        let (engine, (files, manifest)) = try_join(start_engine(), files).await?;
        let grader = manifest.load(&files, engine).await?;
        // On the CPU this is the warm-up after which the browser optimises the kernels.
        grader.reader.check(&manifest.known_output).await?;
        Ok(Self(grader))
    }

    #[wasm_bindgen(unchecked_return_type = "Grade")]
    pub async fn grade(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Question")] question: JsValue,
        answer: &str,
    ) -> Result<JsValue> {
        to_js(&self.0.grade(&from_js(question)?, answer).await?)
    }

    #[wasm_bindgen(js_name = gradeSecondTry, unchecked_return_type = "Grade")]
    pub async fn grade_second_try(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Question")] question: JsValue,
        first: &str,
        follow_up: &str,
    ) -> Result<JsValue> {
        to_js(&self.0.grade_second_try(&from_js(question)?, first, follow_up).await?)
    }

    #[wasm_bindgen(unchecked_return_type = "Assessment")]
    pub async fn assess(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Question")] question: JsValue,
        answer: &str,
    ) -> Result<JsValue> {
        to_js(&self.0.assess(&from_js(question)?, answer).await?)
    }
}

/// A free-text question from a model answer as an instructor writes it.
#[wasm_bindgen(js_name = freeTextQuestion, unchecked_return_type = "Question")]
pub fn free_text_question(text: &str, model_answers: Vec<String>) -> Result<JsValue> {
    to_js(&rehearse_bank::Question::free_text(text, None, &model_answers, None).map_err(Failure::other)?)
}
