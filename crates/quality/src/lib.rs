//! How well a model grades: every figure in `docs/quality.md`.

pub mod corpora;
pub mod examples;
pub mod gaming;
mod graded;
pub mod probes;

pub use graded::{CpuGrader, GROUPINGS, Graded};

/// A measurement's name and value.
pub type Figure = (String, f64);
