//! The systems of Sawatzki et al. (2021) and Banjade et al. (2016), and Rehearse's model under their protocols.
//!
//! A [`Plan`] lists the systems. A [`Reproduction`] runs each fold by fold and keeps its predictions, from which
//! [`table`] and [`plots`] are made.

mod ans2vec;
mod banjade;
mod classifiers;
mod dataset;
mod fine_tuning;
mod outcome;
mod plan;
pub mod plots;
mod protocol;
mod reproduction;
mod sentence_encoder;
pub mod table;
mod word_vectors;
mod wordnet;

pub use plan::{Plan, System};
pub use reproduction::Reproduction;
