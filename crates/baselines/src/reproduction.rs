//! Running a system fold by fold. Each fold's predictions are a file, so a killed run goes on at the next.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use rehearse_model::Checkpoint;
use rehearse_train::{Compute, base, write_atomically};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::banjade::{self, Lexicon};
use crate::classifiers::Classifier;
use crate::dataset::Dataset;
use crate::fine_tuning::FineTuning;
use crate::outcome::Outcome;
use crate::plan::{Method, Plan, System};
use crate::protocol::Fold;
use crate::sentence_encoder::{self, Vectors};
use crate::wordnet::WordNet;
use crate::{ans2vec, word_vectors};

pub struct Reproduction<'a> {
    pub plan: &'a Plan,
    pub compute: &'a Compute,
    pub out: &'a Path,
    /// Rehearse's weights, from training that saw none of the plan's corpora.
    pub weights: &'a Path,
    pub wordnet: &'a Path,
    pub word_vectors: Option<&'a Path>,
}

/// Trains on a fold, under a name, and predicts its test rows.
type Predictor<'a> = Box<dyn FnMut(&str, &Fold) -> Result<Vec<f64>> + 'a>;

/// A system's data, and each of its folds with the file for its predictions.
struct Layout {
    dataset: Dataset,
    folds: Vec<(Fold, PathBuf)>,
}

impl Reproduction<'_> {
    /// Runs what is missing of the test set and the first `max_folds` folds, for the system and its sweep.
    pub fn run(&self, system: &System, max_folds: usize) -> Result<()> {
        let started = Instant::now();
        self.run_folds(system, max_folds)?;
        system.sweep().iter().try_for_each(|(_, variant)| self.run_folds(variant, max_folds))?;
        eprintln!("{}: done in {:.0?}", system.id, started.elapsed());
        Ok(())
    }

    fn run_folds(&self, system: &System, max_folds: usize) -> Result<()> {
        let Layout { dataset, folds } = self.lay_out(system)?;
        let test_sets = folds.iter().filter(|(fold, _)| fold.is_test_set).count();
        let wanted = folds.iter().enumerate().take(max_folds.saturating_add(test_sets));
        let missing: Vec<_> = wanted.filter(|(_, (_, path))| !path.exists()).collect();
        if missing.is_empty() {
            return Ok(());
        }
        let mut predict = self.predictor(system, &dataset)?;
        for (index, (fold, path)) in missing {
            store(path, &predict(&format!("{}, run {} of {}", system.id, index + 1, folds.len()), fold)?)?;
        }
        Ok(())
    }

    /// `None` where the system's corpus or weights are not here, so that it cannot have run.
    pub(crate) fn outcome(&self, system: &System) -> Result<Option<Outcome>> {
        let Ok(Layout { dataset, folds }) = self.lay_out(system) else { return Ok(None) };
        let planned_folds = folds.iter().filter(|(fold, _)| !fold.is_test_set).count();
        let mut outcome = Outcome { dataset, folds: Vec::new(), planned_folds, test_set: None };
        for (fold, path) in folds.into_iter().filter(|(_, path)| path.exists()) {
            let predictions = fold.test.into_iter().zip(load::<Vec<f64>>(&path)?).collect();
            if fold.is_test_set {
                outcome.test_set = Some(predictions);
            } else {
                outcome.folds.push(predictions);
            }
        }
        Ok(Some(outcome))
    }

    /// The folder's name holds a hash of all that the predictions depend on, so stale ones are never shown.
    fn lay_out(&self, system: &System) -> Result<Layout> {
        let corpus = self.plan.corpus_of(system);
        let dataset = Dataset::read(corpus, system.edit)?;
        let folds = system.protocol.unwrap_or(corpus.protocol).folds(&dataset.rows, self.plan.seed);
        let setup = match system.method {
            Method::Ans2vec(_) => String::new(),
            Method::Regression => format!("{:?}", corpus.bert),
            Method::Alignment(_) => format!("{:?}", self.word_vectors),
            Method::Rehearse(_) => format!("{:?} {}", corpus.rehearse, digest(self.read_weights()?)),
        };
        let method = format!("{:?} {:?} {:?} {setup} {folds:?}", system.method, system.encoder, corpus.step);
        let folder = self.out.join(format!("{}-{}", system.id, digest(serde_json::to_vec(&(method, &dataset.rows))?)));
        let folds = folds.into_iter().enumerate().map(|(index, fold)| (fold, folder.join(format!("{index}.json"))));
        Ok(Layout { dataset, folds: folds.collect() })
    }

    fn predictor<'a>(&'a self, system: &System, dataset: &'a Dataset) -> Result<Predictor<'a>> {
        let corpus = self.plan.corpus_of(system);
        let fine_tuning = |checkpoint: &Checkpoint, schedule| {
            FineTuning::new(checkpoint, self.compute, schedule, self.plan.seed, dataset)
        };
        Ok(match system.method {
            Method::Ans2vec(classifier) => {
                let features = ans2vec::features(dataset, &self.encode(system.encoder()?, ans2vec::texts(dataset))?);
                Box::new(move |_, fold| classifier.predict(&features, dataset, fold))
            }
            Method::Alignment(echo_weight) => {
                let (vocabulary, wordnet) = (banjade::vocabulary(dataset), WordNet::open(self.wordnet)?);
                let words = vocabulary.iter().map(String::as_str).collect();
                let vectors = match self.word_vectors {
                    Some(path) => {
                        self.kept_vectors(&path.to_string_lossy(), words, |words| word_vectors::read(path, &words))?
                    }
                    None => self.encode(system.encoder()?, words)?,
                };
                let features = Lexicon::new(&vocabulary, &vectors, &wordnet).features(dataset, echo_weight);
                Box::new(move |_, fold| Classifier::Logistic.predict(&features, dataset, fold))
            }
            Method::Regression => {
                let checkpoint = base::open(system.encoder()?, None)?;
                let mut bert = fine_tuning(&checkpoint, corpus.bert)?;
                if let Some(vector) = &checkpoint.second_text {
                    bert.mark_second_text(vector);
                }
                Box::new(move |name, fold| bert.regress(name, fold))
            }
            Method::Rehearse(reading) => {
                let weights = self.read_weights()?;
                let mut checkpoint =
                    base::open(&Checkpoint::base_of(&weights)?.context("the weights name no base")?, None)?;
                checkpoint.load_weights(&weights)?;
                let mut rehearse = fine_tuning(&checkpoint, corpus.rehearse)?;
                Box::new(move |name, fold| rehearse.grade(name, fold, reading))
            }
        })
    }

    fn read_weights(&self) -> Result<Vec<u8>> {
        let path = self.weights.display();
        std::fs::read(self.weights)
            .with_context(|| format!("cannot read {path}; train recipes/papers-base.toml, or pass --weights"))
    }

    fn encode(&self, encoder: &str, texts: BTreeSet<&str>) -> Result<Vectors> {
        self.kept_vectors(encoder, texts, |texts| sentence_encoder::encode(encoder, texts, self.compute))
    }

    /// Several systems, and all weights of a sweep, share the vectors from one `source`.
    fn kept_vectors(
        &self,
        source: &str,
        texts: BTreeSet<&str>,
        make: impl FnOnce(BTreeSet<&str>) -> Result<Vectors>,
    ) -> Result<Vectors> {
        let path = self.out.join(format!("vectors-{}.json", digest(serde_json::to_vec(&(source, &texts))?)));
        if !path.exists() {
            store(&path, &make(texts)?)?;
        }
        load(&path)
    }
}

fn digest(bytes: Vec<u8>) -> String {
    hex::encode(&Sha256::digest(bytes)[..6])
}

fn store(path: &Path, value: &impl Serialize) -> Result<()> {
    write_atomically(path, |file| Ok(file.write_all(&serde_json::to_vec(value)?)?))
}

fn load<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&std::fs::read(path)?).with_context(|| format!("{} is damaged; delete it", path.display()))
}
