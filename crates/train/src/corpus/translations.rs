//! English sentences with their translations, so that an English row's labels can teach other languages.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::Result;
use rand::prelude::*;
use rehearse_bank::text::sentences;
use serde::Deserialize;

use super::{Pair, read_rows};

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

    /// `renderings` are one pair of sentences in several languages.
    pub fn add_pair(&mut self, renderings: &[Pair]) {
        let Some(english) = renderings.iter().find(|pair| pair.lang == "en") else { return };
        for pair in renderings.iter().filter(|pair| pair.lang != "en") {
            let both = [(&english.first, &pair.first), (&english.second, &pair.second)];
            self.0.entry(pair.lang.clone()).or_default().extend(both.map(|(from, to)| (from.clone(), to.clone())));
        }
    }

    /// One of the languages into which `english` can be translated.
    pub fn any_language(&self, english: &str, rng: &mut StdRng) -> Option<&str> {
        let first = &english[sentences(english).first()?.clone()];
        self.0.iter().filter(|(_, known)| known.contains_key(first)).map(|(language, _)| &**language).choose(rng)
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
