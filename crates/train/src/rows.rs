//! All rows of a recipe, each cut to one pass.

use std::mem::take;

use anyhow::Result;
use rayon::prelude::*;
use rehearse_model::Tokenizer;

use crate::corpus::Corpora;
use crate::{Example, Recipe, generate};

pub struct Rows {
    /// The marked and the augmented rows first, then those that only a teacher can label.
    pub all: Vec<Example>,
    pub marked: usize,
    pub validation: Vec<Example>,
    pub corpora: Corpora,
}

impl Rows {
    pub fn new(recipe: &Recipe, tokenizer: &Tokenizer) -> Result<Self> {
        let mut corpora = Corpora::read(recipe)?;
        let augmented = generate::rows(&recipe.augmentation, &corpora, recipe.seed);
        let transfer = generate::rows(&recipe.transfer, &corpora, recipe.seed + 1);
        let mut all =
            passes(take(&mut corpora.train).into_iter().chain(augmented).chain(transfer).collect(), tokenizer);
        all.sort_by_key(|row| row.share.is_none());
        let marked = all.partition_point(|row| row.share.is_some());
        let mut validation = passes(corpora.validation(), tokenizer);
        validation.retain(|row| row.share.is_some());
        corpora.taught = passes(corpora.taught, tokenizer);
        corpora.finishing = passes(corpora.finishing, tokenizer);
        corpora.finishing.retain(|row| row.share.is_some());
        eprintln!("{marked} marked rows, {} for teachers to label, {} held out", all.len() - marked, validation.len());
        Ok(Self { all, marked, validation, corpora })
    }

    /// Every row that has marks or a teacher's labels, and the variants made from them.
    pub fn take_labelled(&mut self, recipe: &Recipe, tokenizer: &Tokenizer) -> Vec<Example> {
        let is_labelled = |row: &Example| row.share.is_some() || row.teacher.is_some();
        self.corpora.taught.append(&mut self.all);
        self.corpora.taught.retain(is_labelled);
        let variants = passes(generate::rows(&recipe.variants, &self.corpora, recipe.seed + 2), tokenizer);
        take(&mut self.corpora.taught).into_iter().chain(variants.into_iter().filter(is_labelled)).collect()
    }
}

fn passes(rows: Vec<Example>, tokenizer: &Tokenizer) -> Vec<Example> {
    rows.into_par_iter().flat_map_iter(|row| row.passes(tokenizer)).collect()
}
