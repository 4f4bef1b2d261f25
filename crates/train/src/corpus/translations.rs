//! English sentences with their translations, so that an English row's labels can teach other languages.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::Result;
use rand::prelude::*;
use rehearse_bank::text::sentences;
use serde::Deserialize;

use super::read_rows;

/// By language, then by English sentence.
#[derive(Default)]
pub struct Translations(BTreeMap<String, HashMap<String, String>>);

#[derive(Deserialize)]
struct Row {
    lang: String,
    english: String,
    text: String,
}

impl Translations {
    pub fn add(&mut self, path: &Path) -> Result<()> {
        for Row { lang, english, text } in read_rows(path)? {
            self.0.entry(lang).or_default().insert(english, text);
        }
        Ok(())
    }

    pub fn any_language(&self, rng: &mut StdRng) -> Option<&str> {
        self.0.keys().choose(rng).map(String::as_str)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.values().flat_map(HashMap::values).map(String::as_str)
    }

    /// `None` unless every sentence has a translation.
    pub fn translate(&self, english: &str, language: &str) -> Option<String> {
        let known = self.0.get(language)?;
        let translated =
            sentences(english).into_iter().map(|sentence| known.get(&english[sentence]).map(String::as_str));
        Some(translated.collect::<Option<Vec<_>>>()?.join(" "))
    }
}
