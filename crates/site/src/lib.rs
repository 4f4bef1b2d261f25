//! A bank, the app and a model as a static folder, a zip or a SCORM package.

#[cfg(not(target_family = "wasm"))]
pub mod folder;
mod scorm;
mod site;

pub use site::{Error, Files, Site, zip};
