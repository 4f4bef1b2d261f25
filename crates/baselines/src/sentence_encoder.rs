//! Sentence Transformers' models: the mean of the tokens' states, then a dense layer where the model has one.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use rehearse_grader::alignment::unit;
use rehearse_model::{Architecture, Linear, Matrix, Sequence, TensorFile};
use rehearse_train::{Compute, Trainer, base, progress_bar};
use serde::Deserialize;

const BATCH_TOKENS: usize = 4096;

/// Unit vectors by text.
pub type Vectors = HashMap<String, Vec<f32>>;

/// An entry of `modules.json`.
#[derive(Deserialize)]
struct Module {
    path: String,
    r#type: String,
}

pub fn encode(name: &str, texts: BTreeSet<&str>, compute: &Compute) -> Result<Vectors> {
    let mut checkpoint = base::open(name, None)?;
    let dense = dense_layer(name)?;
    let has_dense = dense.is_some();
    // The heads project each pool, so they can be that layer, with the whole text as one pool.
    checkpoint.network.heads = dense.unwrap_or_else(|| identity(checkpoint.architecture.width));
    let outputs = checkpoint.network.heads.bias.len();
    let trainer = Trainer::new(&checkpoint, compute)?;
    let tokenizer = &trainer.tokenizer;
    let sequence = |text: &&str| {
        let tokens = tokenizer.tokenize(text).into_iter().map(|token| token.id).take(Architecture::MAX_TOKENS - 2);
        let ids: Vec<u32> = [tokenizer.start].into_iter().chain(tokens).chain([tokenizer.separator]).collect();
        let whole = 0..ids.len();
        Sequence { ids, answer: 0..0, key_points: vec![whole] }
    };
    let sequences: Vec<Sequence> = texts.iter().map(sequence).collect();
    let progress = progress_bar(name, texts.len());
    let vectors = trainer.read(&sequences, BATCH_TOKENS, &progress, |_, pools| {
        unit(pools[outputs..][..outputs].iter().map(|&value| if has_dense { value.tanh() } else { value }).collect())
    });
    progress.finish_and_clear();
    Ok(texts.into_iter().map(str::to_owned).zip(vectors).collect())
}

fn dense_layer(name: &str) -> Result<Option<Linear<Matrix>>> {
    let modules: Vec<Module> = serde_json::from_slice(&std::fs::read(base::file(name, "modules.json")?)?)?;
    let Some(dense) = modules.iter().find(|module| module.r#type.ends_with(".Dense")) else { return Ok(None) };
    let bytes = std::fs::read(base::file(name, &format!("{}/model.safetensors", dense.path))?)?;
    let file = TensorFile::parse(&bytes)?;
    Ok(Some(Linear { weight: file.matrix("linear.weight")?, bias: file.matrix("linear.bias")?.values }))
}

fn identity(width: usize) -> Linear<Matrix> {
    let mut weight = Matrix::zeros(width, width);
    weight.values.iter_mut().step_by(width + 1).for_each(|value| *value = 1.0);
    Linear { weight, bias: vec![0.0; width] }
}
