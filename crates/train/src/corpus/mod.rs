//! Reading the corpora that a recipe names, and holding some of their questions out.

pub mod originals;
pub mod practice;
mod translations;

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use rand::prelude::*;
use rayon::prelude::*;
use rehearse_bank::import::json_lines;
use rehearse_bank::{MarkedAnswer, ModelAnswer};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
pub use translations::Translations;
use unicode_segmentation::UnicodeSegmentation;

use crate::Example;
use crate::recipe::{Corpus, Format, Recipe};
use crate::state::write_atomically;

#[derive(Default)]
pub struct Corpora {
    /// One epoch of marked rows, in the recipe's mix.
    pub train: Vec<Example>,
    /// The same for the corpora that only the finishing run sees.
    pub finishing: Vec<Example>,
    /// Each training question's answers, once each: what further rows are made from.
    pub questions: Vec<Vec<Example>>,
    /// Machine-written questions with their answers. Their marks are too poor to train on, and only guide the draws.
    pub drafts: Vec<Vec<Example>>,
    pub translations: Translations,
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
        corpora.pairs.chunk_by(|a, b| a.pair_id == b.pair_id).for_each(|pair| corpora.translations.add_pair(pair));
        // A teacher's file from elsewhere may quote the questions that this recipe holds out.
        let held_out = corpora.held_out.iter().flat_map(|corpus| &corpus.answers);
        let prompts: HashSet<String> =
            held_out.filter_map(|answer| Some(answer.row.to_question().ok()?.prompt())).collect();
        corpora.taught.retain(|example| !prompts.contains(&*example.question));
        Ok(corpora)
    }

    fn add(&mut self, corpus: &Corpus, rng: &mut StdRng) -> Result<()> {
        let path = &corpus.path;
        match corpus.format {
            Format::Pairs => {
                let own = |pair: Pair| Pair { pair_id: format!("{}.{}", corpus.name, pair.pair_id), ..pair };
                self.pairs.extend(read_rows(path)?.into_iter().map(own));
            }
            Format::TeacherLabels => self
                .taught
                .extend(read_rows::<Example>(path)?.into_iter().filter(|_| rng.random::<f64>() < corpus.repeat)),
            Format::Translations => self.translations.add(path)?,
            Format::Drafts => {
                let drafts = by_question(practice::parse(&std::fs::read_to_string(path)?)?);
                self.drafts.extend(examples(&drafts, corpus, 1.0, rng));
            }
            format => self.add_marked(corpus, read_answers(format, path)?, rng),
        }
        Ok(())
    }

    fn add_marked(&mut self, corpus: &Corpus, mut answers: Vec<Answer>, rng: &mut StdRng) {
        answers.retain(|answer| answer.row.split.as_deref().is_none_or(|split| split == "train"));
        let (held_out, questions): (Vec<_>, Vec<_>) = by_question(answers)
            .into_iter()
            .partition(|answers| is_held_out(&answers[0].row.question_key(), corpus.held_out));
        let rows = examples(&questions, corpus, corpus.repeat, rng).concat();
        if corpus.finishing_only {
            self.finishing.extend(rows);
        } else {
            self.train.extend(rows);
            self.questions.extend(examples(&questions, corpus, 1.0, rng));
        }
        if !held_out.is_empty() {
            self.held_out.push(HeldOut { name: corpus.name.clone(), scale: corpus.scale, answers: held_out.concat() });
        }
    }

    pub fn validation(&self) -> Vec<Example> {
        let examples = self.held_out.iter().flat_map(|corpus| {
            let source: Arc<str> = corpus.name.as_str().into();
            corpus.answers.iter().filter_map(move |answer| answer.example(&source, corpus.scale, 0))
        });
        examples.collect()
    }
}

/// All answers of a corpus, whatever their split.
pub fn read_answers(format: Format, path: &Path) -> Result<Vec<Answer>> {
    let rows = match format {
        Format::Practice => return practice::read(path),
        Format::Marked => read_rows(path)?,
        Format::Mohler => originals::mohler(path)?,
        Format::DtGrade => originals::dt_grade(path)?,
        Format::Semeval => originals::semeval(path)?,
        Format::Saf => originals::saf(path)?,
        other => bail!("the format {other:?} holds no marked answers"),
    };
    Ok(rows.into_iter().map(|row| Answer { row, marks: None }).collect())
}

fn by_question(answers: Vec<Answer>) -> Vec<Vec<Answer>> {
    let mut questions: BTreeMap<String, Vec<Answer>> = BTreeMap::new();
    for answer in answers {
        questions.entry(answer.row.question_key()).or_default().push(answer);
    }
    questions.into_values().collect()
}

/// Each question's rows, with every answer `repeat` times on average.
fn examples(questions: &[Vec<Answer>], corpus: &Corpus, repeat: f64, rng: &mut StdRng) -> Vec<Vec<Example>> {
    let (source, seed): (Arc<str>, u64) = (corpus.name.as_str().into(), rng.random());
    let rows = questions.par_iter().enumerate().map(|(index, answers)| {
        let (mut rng, mut rows) = (StdRng::seed_from_u64(seed ^ index as u64), Vec::new());
        for answer in answers {
            let copies = (repeat + rng.random::<f64>()) as usize;
            rows.extend(
                (0..copies).filter_map(|_| answer.example(&source, corpus.scale, rng.random_range(0..1 << 16))),
            );
        }
        rows
    });
    rows.filter(|rows| !rows.is_empty()).collect()
}

/// By a hash of the question alone, so that neither the seed nor new data moves a question across.
fn is_held_out(question: &str, share: f64) -> bool {
    let digest = Sha256::digest(question);
    f64::from(u16::from_le_bytes([digest[0], digest[1]])) / 65_536.0 < share
}

impl Answer {
    /// The row as read against one of its model answers. Credit was earned by the closest one; a wrong answer is wrong
    /// against any, so for that every other `draw` takes another.
    pub fn example(&self, source: &Arc<str>, [wrong, right]: [f32; 2], draw: usize) -> Option<Example> {
        let (question, answer) = (self.row.to_question().ok()?, self.row.answer.clone()?);
        let share = ((self.row.share()? as f32 - wrong) / (right - wrong)).clamp(0.0, 1.0);
        let model_answer = match question.model_answers() {
            [only] => only,
            several if share > 0.0 || draw.is_multiple_of(2) => closest(several, &answer)?,
            several => &several[draw / 2 % several.len()],
        };
        Some(Example {
            source: source.clone(),
            lang: self.row.lang.as_deref().unwrap_or_default().into(),
            question: question.prompt().into(),
            answer,
            key_points: model_answer.key_points.iter().map(|point| point.text.as_str().into()).collect(),
            share: Some(share),
            label: self.row.label,
            marks: self.marks.clone().filter(|marks| marks.len() == model_answer.key_points.len()),
            teacher: None,
        })
    }
}

/// The model answer of whose words `answer` has most, and lacks fewest.
fn closest<'a>(model_answers: &'a [ModelAnswer], answer: &str) -> Option<&'a ModelAnswer> {
    let words = |text: &str| text.unicode_words().map(str::to_lowercase).collect::<HashSet<_>>();
    let written = words(answer);
    model_answers.iter().max_by_key(|model_answer| {
        let expected = words(&model_answer.text);
        1000 * expected.intersection(&written).count() / (expected.len() + 3)
    })
}

/// All rows of a JSON Lines file, which may be gzipped.
pub fn read_rows<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    let is_gzipped = path.extension().is_some_and(|extension| extension == "gz");
    let reader: Box<dyn Read> = if is_gzipped { Box::new(flate2::read::GzDecoder::new(file)) } else { Box::new(file) };
    json_lines(reader).map(|(line, row)| row.with_context(|| format!("{}, line {line}", path.display()))).collect()
}

pub(crate) fn write_rows(path: &Path, rows: &[impl Serialize]) -> Result<()> {
    write_atomically(path, |file| {
        rows.iter().try_for_each(|row| Ok(writeln!(file, "{}", serde_json::to_string(row)?)?))
    })
}
