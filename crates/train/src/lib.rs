//! Fine-tuning and distillation on burn, on CUDA or the CPU.
//!
//! [`pipeline::run`] follows a [`Recipe`]: it trains the teachers, has them label further pairs, and trains the
//! student on both.

pub mod base;
mod batches;
pub mod calibrate;
mod compute;
pub mod corpus;
mod example;
#[cfg(feature = "fused")]
mod fused;
mod generate;
mod graph;
mod loss;
pub mod offline;
pub mod own_model;
mod packed;
mod parameters;
pub mod pipeline;
pub mod probe;
mod recipe;
mod rounding;
mod rows;
mod state;
mod trainer;

pub use compute::Compute;
pub use example::{Example, parse_marks};
pub use recipe::{Format, Recipe, Settings, locate};
pub use state::write_atomically;
pub use trainer::{Run, Trainer, progress_bar};
