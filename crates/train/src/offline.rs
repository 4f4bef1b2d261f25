//! What a recipe needs from this machine before it can run on another.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use rehearse_model::package::{Coverage, Export, Precision, choose_pieces};

use crate::Recipe;
use crate::corpus::{Corpora, write_rows};
use crate::rows::Rows;
use crate::state::write_atomically;

/// Writes the answers to each training question as a line of JSON: what drafts and translations are made from.
pub fn write_questions(recipe: &Recipe, path: &Path) -> Result<()> {
    write_rows(path, &Corpora::read(&recipe.clone().marked_only())?.questions)
}

/// Writes the recipe's base models into a cache folder, at a tenth of their size, for a machine with no network.
/// They are quantised, and keep only the embeddings that the recipe's rows use.
pub fn pack_bases(recipe: &Recipe, cache: &Path) -> Result<()> {
    let rows = Rows::new(recipe, &recipe.student.open()?.tokenizer()?)?;
    for (settings, teacher) in recipe.trainings().zip(recipe.teachers.iter().map(Some).chain([None])) {
        let checkpoint = settings.open()?;
        let used = [&rows.all, &rows.validation, &rows.corpora.taught, &rows.corpora.finishing].into_iter().flatten();
        let used = used.filter(|row| teacher.is_none_or(|teacher| teacher.knows(row)));
        let texts = used.flat_map(|row| row.key_points.iter().map(|text| &**text).chain([&*row.question, &row.answer]));
        let texts = texts.chain(rows.corpora.translations.texts().filter(|_| teacher.is_none()));
        let ids = choose_pieces(&checkpoint.pieces, &checkpoint.tokenizer()?, texts, Coverage::Sample);
        let mut export = pollster::block_on(Export::new(&checkpoint, Precision::SHIPPED))?;
        for (index, ids) in Vec::from_iter(ids).chunks(20_000).enumerate() {
            pollster::block_on(export.add_pack(
                &format!("part{index}"),
                &checkpoint,
                &ids.iter().copied().collect(),
                Precision::SHIPPED,
            ))?;
        }
        for (file, bytes) in export.into_files()? {
            write_atomically(
                &cache.join("models").join(&settings.base).join(file),
                |file| Ok(file.write_all(&bytes)?),
            )?;
        }
    }
    Ok(())
}
