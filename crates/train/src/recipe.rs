//! The file that says how a model is made.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rehearse_model::Checkpoint;
use serde::Deserialize;

use crate::generate::{Augmentation, Transfer, Variant};
use crate::{Example, base};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub seed: u64,
    #[serde(rename = "corpus")]
    pub corpora: Vec<Corpus>,
    /// How many labelled rows of each kind to make.
    #[serde(default)]
    pub augmentation: BTreeMap<Augmentation, usize>,
    /// How many rows of each kind to make for the teachers to label.
    #[serde(default)]
    pub transfer: BTreeMap<Transfer, usize>,
    /// How many rows of each kind to make from those that have their labels.
    #[serde(default)]
    pub variants: BTreeMap<Variant, usize>,
    #[serde(default, rename = "teacher")]
    pub teachers: Vec<Teacher>,
    pub student: Settings,
    pub finishing: Option<Finishing>,
}

/// A short second run of the student, which adds the corpora that are for it alone.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finishing {
    /// How many of the student's earlier rows it sees again, so as not to forget them.
    pub replayed: usize,
    pub learning_rate: f64,
    pub batch_tokens: usize,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Corpus {
    pub name: String,
    /// Relative to the recipe; or, after `$data/`, to the folder of downloads.
    pub path: PathBuf,
    pub format: Format,
    /// The share of its questions that is held out for validation and calibration.
    #[serde(default)]
    pub held_out: f64,
    /// How often each row is seen in an epoch. Below 1, only that share of the rows is.
    #[serde(default = "once")]
    pub repeat: f64,
    /// The shares of the maximum that this corpus's markers give to a wrong answer and to a right one.
    #[serde(default = "strict")]
    pub scale: [f32; 2],
    /// Kept from the teachers and the student until the finishing run.
    #[serde(default)]
    pub finishing_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Practice,
    Marked,
    Pairs,
    Drafts,
    Translations,
    TeacherLabels,
    Mohler,
    DtGrade,
    Semeval,
    Saf,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Teacher {
    pub name: String,
    /// The languages that it labels; all, if empty.
    #[serde(default)]
    pub languages: Vec<String>,
    /// Its say where several teachers label a row.
    pub weight: f32,
    pub training: Settings,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// A name on the Hugging Face hub, or a folder.
    pub base: String,
    /// Where to take `tokenizer.json` from, if the base has none.
    pub tokenizer: Option<String>,
    pub epochs: f64,
    pub learning_rate: f64,
    /// The share of the steps over which the learning rate rises. It then falls to zero.
    pub warm_up: f64,
    /// Tokens in a batch, padding included.
    pub batch_tokens: usize,
    pub dropout: f32,
    /// How many times during the run the held-out questions are graded.
    pub validations: usize,
}

/// A path as `file` writes it: relative to that file or, after `$data/`, to the folder of downloads.
pub fn locate(written: &Path, file: &Path, data: Option<&Path>) -> Result<PathBuf> {
    let Ok(download) = written.strip_prefix("$data") else { return Ok(file.with_file_name(written)) };
    let data = data.with_context(|| format!("{} is a download: name its folder with --data", download.display()))?;
    Ok(data.join(download))
}

fn once() -> f64 {
    1.0
}

fn strict() -> [f32; 2] {
    [0.0, 1.0]
}

impl Format {
    pub fn is_marked(self) -> bool {
        !matches!(self, Self::Pairs | Self::Drafts | Self::Translations | Self::TeacherLabels)
    }
}

impl Settings {
    pub fn open(&self) -> Result<Checkpoint> {
        base::open(&self.base, self.tokenizer.as_deref())
    }
}

impl Teacher {
    pub fn knows(&self, row: &Example) -> bool {
        self.languages.is_empty()
            || row.lang.split('-').all(|language| self.languages.iter().any(|known| known == language))
    }
}

impl Recipe {
    pub fn open(path: &Path, data: Option<&Path>) -> Result<Self> {
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut recipe: Self =
            toml::from_str(&text).with_context(|| format!("{} is not a valid recipe", path.display()))?;
        for corpus in &mut recipe.corpora {
            corpus.path = locate(&corpus.path, path, data)?;
            ensure!(
                !corpus.finishing_only || (recipe.finishing.is_some() && corpus.format.is_marked()),
                "{} is finishing_only, which takes marked answers and a [finishing] section",
                corpus.name
            );
        }
        for settings in recipe.trainings() {
            ensure!(
                settings.epochs > 0.0 && settings.learning_rate > 0.0,
                "epochs and learning_rate must be more than 0"
            );
            ensure!(
                (0.0..1.0).contains(&settings.dropout) && (0.0..1.0).contains(&settings.warm_up),
                "dropout and warm_up must be from 0 to below 1"
            );
        }
        Ok(recipe)
    }

    /// The same recipe with only the corpora of marked answers, which are quick to read.
    pub fn marked_only(mut self) -> Self {
        self.corpora.retain(|corpus| corpus.format.is_marked());
        self
    }

    pub fn trainings(&self) -> impl Iterator<Item = &Settings> {
        self.teachers.iter().map(|teacher| &teacher.training).chain([&self.student])
    }
}
