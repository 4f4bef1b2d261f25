//! What the instructor's page asks: importing, checking, exporting, publishing and reviewing.

use std::collections::BTreeMap;

use rehearse_bank::import::{self, Column, Import, answer_sheet};
use rehearse_bank::{Course, Draft, Flaw, Question, Responses, Warning, export, review_export};
use rehearse_grader::review::Report;
use rehearse_grader::{Assessment, Examples};
use rehearse_site::Site;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::boundary::{Failure, Result, from_js, to_js};
use crate::download::{Download, get};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
enum Imported {
    Import(Import),
    /// The first rows of a sheet whose columns are unclear.
    Ambiguous(Vec<Vec<String>>),
}

#[derive(Serialize, Tsify)]
struct Inspection {
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<Question>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flaw: Option<String>,
    needs_model_answer: bool,
    warnings: Vec<Warning>,
}

#[derive(Deserialize, Tsify)]
struct NamedFile {
    #[tsify(type = "Uint8Array")]
    bytes: ByteBuf,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Publication {
    languages: Vec<String>,
    scorm: bool,
    #[serde(default)]
    examples: Option<Examples>,
    with_wording: bool,
    /// The folder of the student's app, with the list of its files in `files.txt`.
    app_url: String,
    model_url: String,
}

impl From<rehearse_site::Error> for Failure {
    fn from(error: rehearse_site::Error) -> Self {
        Self::other(error)
    }
}

#[wasm_bindgen(js_name = importFile, unchecked_return_type = "Imported")]
pub fn import_file(
    name: &str,
    bytes: &[u8],
    #[wasm_bindgen(unchecked_optional_param_type = "Column[]")] columns: JsValue,
) -> Result<JsValue> {
    match import::read(name, bytes, from_js::<Option<Vec<Column>>>(columns)?.as_deref()) {
        Ok(import) => to_js(&Imported::Import(import)),
        Err(import::Error::AmbiguousColumns { sample }) => to_js(&Imported::Ambiguous(sample)),
        Err(error) => Err(Failure::other(error)),
    }
}

#[wasm_bindgen(unchecked_return_type = "Inspection[]")]
pub fn inspect(
    #[wasm_bindgen(unchecked_param_type = "Draft[]")] drafts: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Examples")] examples: JsValue,
) -> Result<JsValue> {
    let examples: Option<Examples> = from_js(examples)?;
    let inspect = |draft: &Draft| {
        let mut question = draft.to_question();
        if let (Ok(question), Some(examples)) = (&mut question, &examples) {
            examples.apply(question, true);
        }
        Inspection {
            needs_model_answer: matches!(question, Err(Flaw::NoModelAnswer | Flaw::OnlySuggestion)),
            flaw: question.as_ref().err().map(Flaw::to_string),
            question: question.ok(),
            warnings: draft.warnings(),
        }
    };
    to_js(&from_js::<Vec<Draft>>(drafts)?.iter().map(inspect).collect::<Vec<_>>())
}

#[wasm_bindgen(unchecked_return_type = "Bank")]
pub fn bank(#[wasm_bindgen(unchecked_param_type = "Course")] course: JsValue) -> Result<JsValue> {
    to_js(&from_js::<Course>(course)?.bank().0)
}

/// The size in bytes of each language's pack.
#[wasm_bindgen(unchecked_return_type = "Record<string, number>")]
pub async fn packs(model_url: &str) -> Result<JsValue> {
    let packs = Download::open(model_url, None).await?.manifest.packs;
    to_js(&packs.into_iter().map(|(language, file)| (language, file.bytes)).collect::<BTreeMap<_, _>>())
}

#[wasm_bindgen(js_name = exportXlsx)]
pub fn export_xlsx(#[wasm_bindgen(unchecked_param_type = "Course")] course: JsValue) -> Result<Vec<u8>> {
    export::xlsx(&from_js(course)?).map_err(Failure::other)
}

#[wasm_bindgen(js_name = exportMarkdown)]
pub fn export_markdown(#[wasm_bindgen(unchecked_param_type = "Course")] course: JsValue) -> Result<String> {
    Ok(export::markdown(&from_js(course)?))
}

/// The site as a zip.
#[wasm_bindgen]
pub async fn publish(
    #[wasm_bindgen(unchecked_param_type = "Course")] course: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Publication")] publication: JsValue,
) -> Result<Vec<u8>> {
    let (course, publication): (Course, Publication) = (from_js(course)?, from_js(publication)?);
    let (mut bank, _) = course.bank();
    bank.languages = publication.languages;
    if let Some(examples) = publication.examples {
        bank.questions.iter_mut().for_each(|question| examples.apply(question, publication.with_wording));
    }
    let mut app = Vec::new();
    for path in String::from_utf8_lossy(&get(&format!("{}files.txt", publication.app_url)).await?).lines() {
        app.push((path.to_owned(), get(&format!("{}{path}", publication.app_url)).await?));
    }
    let model = Download::open(&publication.model_url, None).await?;
    let site = Site { bank: &bank, media: &course.media, scorm: publication.scorm };
    Ok(rehearse_site::zip(&site.files::<_, Failure>(app, model.manifest.clone(), &model).await?)?)
}

fn answer_sheet(files: JsValue, questions: JsValue) -> Result<answer_sheet::AnswerSheet> {
    let files: Vec<NamedFile> = from_js(files)?;
    answer_sheet::read(
        &files.iter().map(|file| &**file.bytes).collect::<Vec<_>>(),
        &from_js::<Vec<Question>>(questions)?,
    )
    .map_err(Failure::other)
}

#[wasm_bindgen(js_name = readResponses, unchecked_return_type = "Responses")]
pub fn read_responses(
    #[wasm_bindgen(unchecked_param_type = "NamedFile[]")] files: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Question[]")] questions: JsValue,
) -> Result<JsValue> {
    to_js(&answer_sheet(files, questions)?.responses)
}

#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn review(
    #[wasm_bindgen(unchecked_param_type = "Responses")] responses: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Assessment[]")] assessments: JsValue,
    threshold: f64,
) -> Result<JsValue> {
    to_js(&Report::new(&from_js::<Responses>(responses)?, &from_js::<Vec<Assessment>>(assessments)?, threshold))
}

#[wasm_bindgen(unchecked_return_type = "Examples")]
pub fn learn(
    #[wasm_bindgen(unchecked_param_type = "Responses")] responses: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Assessment[]")] assessments: JsValue,
) -> Result<JsValue> {
    to_js(&Examples::learn(&from_js(responses)?, &from_js::<Vec<Assessment>>(assessments)?).0)
}

#[wasm_bindgen(js_name = exportReview)]
pub fn export_review(
    #[wasm_bindgen(unchecked_param_type = "NamedFile[]")] files: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Question[]")] questions: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Report")] report: JsValue,
    #[wasm_bindgen(unchecked_param_type = "\"xlsx\" | \"csv\"")] format: &str,
    #[wasm_bindgen(unchecked_optional_param_type = "Responses")] edited: JsValue,
) -> Result<Vec<u8>> {
    let edited = from_js::<Option<Responses>>(edited)?.unwrap_or_default().responses;
    let tables = answer_sheet(files, questions)?.with_suggestions(from_js::<Report>(report)?.cells(), &edited);
    if format == "csv" {
        review_export::csv(&tables).map_err(Failure::other)
    } else {
        review_export::xlsx(&tables).map_err(Failure::other)
    }
}
