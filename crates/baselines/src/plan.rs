//! The file that lists the corpora, the systems and their published figures.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rehearse_train::{Format, locate};
use serde::Deserialize;

use crate::classifiers::Classifier;
use crate::dataset::Edit;
use crate::fine_tuning::Reading;
use crate::protocol::Protocol;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub seed: u64,
    #[serde(rename = "corpus")]
    pub corpora: BTreeMap<String, Corpus>,
    #[serde(rename = "system")]
    pub systems: Vec<System>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Corpus {
    pub title: String,
    pub path: PathBuf,
    pub format: Format,
    /// The smallest step in its scores. A corpus without one is judged by its labels.
    pub step: Option<f64>,
    pub protocol: Protocol,
    /// How BERT is fine-tuned on it.
    pub bert: Option<Schedule>,
    /// How Rehearse's model is.
    pub rehearse: Option<Schedule>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Schedule {
    pub epochs: f64,
    pub learning_rate: f64,
    pub batch_tokens: usize,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct System {
    pub id: String,
    pub name: String,
    pub corpus: String,
    pub method: Method,
    /// A name on the Hugging Face hub, or a folder. Rehearse's weights name their own.
    pub encoder: Option<String>,
    /// What the paper used in its place.
    pub stands_in_for: Option<String>,
    /// In place of the corpus's.
    pub protocol: Option<Protocol>,
    pub edit: Option<Edit>,
    /// Over the folds, in the order of the table's figures; as many as the paper gives.
    #[serde(default)]
    pub published: Vec<f64>,
    #[serde(default)]
    pub published_test: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Ans2vec(Classifier),
    /// A linear head on the encoder's first token.
    Regression,
    /// Word alignment, with this weight for words that the question gave.
    Alignment(f32),
    Rehearse(Reading),
}

impl Plan {
    pub fn open(path: &Path, data: Option<&Path>) -> Result<Self> {
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut plan: Self =
            toml::from_str(&text).with_context(|| format!("{} is not a valid plan", path.display()))?;
        for corpus in plan.corpora.values_mut() {
            corpus.path = locate(&corpus.path, path, data)?;
        }
        for System { id, corpus, method, edit, .. } in &plan.systems {
            ensure!(plan.corpora.contains_key(corpus), "{id} names the corpus {corpus}, which the plan lacks");
            ensure!(
                matches!(method, Method::Rehearse(_)) || matches!(edit, None | Some(Edit::WithoutAnnotations)),
                "{id} edits the question or its context, which only the method `rehearse` reads whole"
            );
        }
        Ok(plan)
    }

    pub fn corpus_of(&self, system: &System) -> &Corpus {
        &self.corpora[&system.corpus]
    }

    /// The corpora that have systems, each with its own, in the plan's order.
    pub fn by_corpus(&self) -> impl Iterator<Item = (&Corpus, &[System])> {
        self.systems.chunk_by(|a, b| a.corpus == b.corpus).map(|systems| (self.corpus_of(&systems[0]), systems))
    }
}

impl System {
    pub fn encoder(&self) -> Result<&str> {
        self.encoder.as_deref().context("the plan names no encoder for it")
    }

    /// For word alignment, the same system at each weight from 1 down to 0.
    pub fn sweep(&self) -> Vec<(f32, Self)> {
        let tenths = (0..=10u8).rev().filter(|_| matches!(self.method, Method::Alignment(_)));
        let weights = tenths.map(|tenths| f32::from(tenths) / 10.0);
        weights.map(|weight| (weight, Self { method: Method::Alignment(weight), ..self.clone() })).collect()
    }
}
