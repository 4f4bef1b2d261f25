//! Reading the corpora that a recipe names, and holding some of their questions out.

pub mod originals;
pub mod practice;

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use rand::prelude::*;
use rehearse_bank::MarkedAnswer;
use rehearse_bank::import::json_lines;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::Example;
use crate::recipe::{Corpus, Format, Recipe};

#[derive(Default)]
pub struct Corpora {
    /// One epoch of marked rows, in the recipe's mix.
    pub train: Vec<Example>,
    /// Each training question's answers, once each: what further rows are made from.
    pub questions: Vec<Vec<Example>>,
    /// Sorted, so that translations stand together.
    pub pairs: Vec<Pair>,
    /// Rows that a teacher has labelled already.
    pub taught: Vec<Example>,
    pub held_out: Vec<HeldOut>,
}

/// The answers to the questions that one corpus keeps out of training.
pub struct HeldOut {
    pub name: String,
    pub scale: [f32; 2],
    pub answers: Vec<Answer>,
}

/// A marked answer, with its key points' marks if the corpus has them.
#[derive(Clone, Debug)]
pub struct Answer {
    pub row: MarkedAnswer,
    pub marks: Option<String>,
}

/// Two sentences. Translations share an id.
#[derive(Clone, Debug, Deserialize)]
pub struct Pair {
    pub pair_id: String,
    pub lang: String,
    pub first: String,
    pub second: String,
}

impl Corpora {
    pub fn read(recipe: &Recipe) -> Result<Self> {
        let mut corpora = Self::default();
        let mut rng = StdRng::seed_from_u64(recipe.seed);
        for corpus in &recipe.corpora {
            corpora
                .add(corpus, &mut rng)
                .with_context(|| format!("cannot read the corpus {} at {}", corpus.name, corpus.path.display()))?;
        }
        corpora.pairs.sort_by(|a, b| a.pair_id.cmp(&b.pair_id));
        // A teacher's file from elsewhere may quote the questions that this recipe holds out.
        let held_out = corpora.held_out.iter().flat_map(|corpus| &corpus.answers);
        let prompts: HashSet<String> =
            held_out.filter_map(|answer| Some(answer.row.to_question().ok()?.prompt())).collect();
        corpora.taught.retain(|example| !prompts.contains(&*example.question));
        Ok(corpora)
    }

    fn add(&mut self, corpus: &Corpus, rng: &mut StdRng) -> Result<()> {
        let path = &corpus.path;
        let unmarked = |rows: Vec<MarkedAnswer>| rows.into_iter().map(|row| Answer { row, marks: None }).collect();
        let mut answers: Vec<Answer> = match corpus.format {
            Format::Pairs => {
                let own = |pair: Pair| Pair { pair_id: format!("{}.{}", corpus.name, pair.pair_id), ..pair };
                self.pairs.extend(read_rows(path)?.into_iter().map(own));
                return Ok(());
            }
            Format::TeacherLabels => {
                self.taught
                    .extend(read_rows::<Example>(path)?.into_iter().filter(|_| rng.random::<f64>() < corpus.repeat));
                return Ok(());
            }
            Format::Practice => practice::read(path)?,
            Format::Marked => unmarked(read_rows(path)?),
            Format::Mohler => unmarked(originals::mohler(path)?),
            Format::DtGrade => unmarked(originals::dt_grade(path)?),
            Format::Semeval => unmarked(originals::semeval(path)?),
            Format::Saf => unmarked(originals::saf(path)?),
        };
        answers.retain(|answer| answer.row.split.as_deref().is_none_or(|split| split == "train"));
        answers.sort_by_cached_key(|answer| answer.row.question_key());

        let source: Arc<str> = corpus.name.as_str().into();
        let mut held_out = HeldOut { name: corpus.name.clone(), scale: corpus.scale, answers: Vec::new() };
        for question in answers.chunk_by(|a, b| a.row.question_key() == b.row.question_key()) {
            if is_held_out(&question[0].row.question_key(), corpus.held_out) {
                held_out.answers.extend_from_slice(question);
                continue;
            }
            let example =
                |answer: &Answer, rng: &mut StdRng| answer.example(&source, corpus.scale, rng.random_range(0..1 << 16));
            self.questions.push(question.iter().filter_map(|answer| example(answer, rng)).collect());
            for answer in question {
                let copies = (corpus.repeat + rng.random::<f64>()) as usize;
                self.train.extend((0..copies).filter_map(|_| example(answer, rng)));
            }
        }
        self.questions.retain(|answers| !answers.is_empty());
        self.held_out.extend((!held_out.answers.is_empty()).then_some(held_out));
        Ok(())
    }

    pub fn validation(&self) -> Vec<Example> {
        let examples = self.held_out.iter().flat_map(|corpus| {
            let source: Arc<str> = corpus.name.as_str().into();
            corpus.answers.iter().filter_map(move |answer| answer.example(&source, corpus.scale, 0))
        });
        examples.collect()
    }
}

/// By a hash of the question alone, so that neither the seed nor new data moves a question across.
fn is_held_out(question: &str, share: f64) -> bool {
    let digest = Sha256::digest(question);
    f64::from(u16::from_le_bytes([digest[0], digest[1]])) / 65_536.0 < share
}

impl Answer {
    /// The row as read against one of its model answers, counted round from `model_answer`.
    pub fn example(&self, source: &Arc<str>, [wrong, right]: [f32; 2], model_answer: usize) -> Option<Example> {
        let question = self.row.to_question().ok()?;
        let model_answer = &question.model_answers()[model_answer % question.model_answers().len()];
        Some(Example {
            source: source.clone(),
            lang: self.row.lang.as_deref().unwrap_or_default().into(),
            question: question.prompt().into(),
            answer: self.row.answer.clone()?,
            key_points: model_answer.key_points.iter().map(|point| point.text.as_str().into()).collect(),
            share: Some(((self.row.share()? as f32 - wrong) / (right - wrong)).clamp(0.0, 1.0)),
            label: self.row.label,
            marks: self.marks.clone().filter(|marks| marks.len() == model_answer.key_points.len()),
            teacher: None,
        })
    }
}

/// All rows of a JSON Lines file, which may be gzipped.
pub fn read_rows<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    let is_gzipped = path.extension().is_some_and(|extension| extension == "gz");
    let reader: Box<dyn Read> = if is_gzipped { Box::new(flate2::read::GzDecoder::new(file)) } else { Box::new(file) };
    json_lines(reader).map(|(line, row)| row.with_context(|| format!("{}, line {line}", path.display()))).collect()
}
