//! Rows that keep the labels of the row that they are made from, and so cost a teacher nothing.

use rand::prelude::*;
use serde::Deserialize;

use super::{Kind, edits};
use crate::Example;
use crate::corpus::Corpora;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    /// An English row with its question, its answer or both in another language.
    Translated,
    /// An answer with typos or in another case.
    Misspelt,
}

impl Kind for Variant {
    fn make(self, corpora: &Corpora, rng: &mut StdRng) -> Option<Example> {
        let row = corpora.taught.choose(rng)?;
        match self {
            Self::Translated => translated(row, corpora, rng),
            Self::Misspelt => Some(row.with_answer(edits::sloppy(&row.answer, rng))),
        }
    }
}

fn translated(row: &Example, corpora: &Corpora, rng: &mut StdRng) -> Option<Example> {
    let other = corpora.translations.any_language(rng).filter(|_| &*row.lang == "en")?;
    let [asked, answered] = *[[other, other], [other, other], ["en", other], [other, "en"]].choose(rng)?;
    let render = |text: &str, language| match language {
        "en" => Some(text.to_owned()),
        _ => corpora.translations.translate(text, language),
    };
    Some(Example {
        lang: Example::languages(asked, answered),
        question: render(&row.question, asked)?.into(),
        key_points: row.key_points.iter().map(|text| Some(render(text, asked)?.into())).collect::<Option<_>>()?,
        ..row.with_answer(render(&row.answer, answered)?)
    })
}
