//! Values and errors on their way between Rust and JavaScript.

use std::error::Error;

use rehearse_grader::GradeError;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// Reaches JavaScript as an `Error` whose name tells the page what to offer.
#[derive(Debug)]
pub struct Failure {
    name: &'static str,
    message: String,
}

impl Failure {
    pub fn download(message: String) -> Self {
        Self { name: "DownloadFailed", message }
    }

    pub fn other(error: impl Error) -> Self {
        let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
        Self { name: "Error", message: causes.map(ToString::to_string).collect::<Vec<_>>().join(": ") }
    }
}

impl From<rehearse_model::Error> for Failure {
    fn from(error: rehearse_model::Error) -> Self {
        let name = if matches!(error, rehearse_model::Error::Damaged(_)) { "ModelDamaged" } else { "Error" };
        Self { name, ..Self::other(error) }
    }
}

impl From<GradeError<rehearse_model::Error>> for Failure {
    fn from(error: GradeError<rehearse_model::Error>) -> Self {
        match error {
            GradeError::Model(error) => error.into(),
            GradeError::AnswerTooLong(_) => Self { name: "AnswerTooLong", ..Self::other(error) },
        }
    }
}

impl From<Failure> for JsValue {
    fn from(Failure { name, message }: Failure) -> Self {
        let error = js_sys::Error::new(&message);
        error.set_name(name);
        error.into()
    }
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(value).map_err(Failure::other)
}

pub fn to_js(value: &impl Serialize) -> Result<JsValue> {
    value.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true)).map_err(Failure::other)
}
