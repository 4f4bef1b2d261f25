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
    /// The same for a pair of sentences alone. Such rows are few, and come in the most languages.
    TranslatedSentences,
    /// An answer with typos or in another case.
    Misspelt,
}

impl Kind for Variant {
    fn make(self, corpora: &Corpora, rng: &mut StdRng) -> Option<Example> {
        let row = corpora.taught.choose(rng)?;
        match self {
            Self::Translated => translated(row, corpora, rng),
            Self::TranslatedSentences => {
                let mut drawn = corpora.taught.sample(rng, 32);
                translated(drawn.find(|row| row.question.is_empty())?, corpora, rng)
            }
            Self::Misspelt => Some(row.with_answer(edits::sloppy(&row.answer, rng))),
        }
    }
}

fn translated(row: &Example, corpora: &Corpora, rng: &mut StdRng) -> Option<Example> {
    let other = corpora.translations.any_language(&row.answer, rng).filter(|_| &*row.lang == "en")?;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Pair;

    #[test]
    fn a_translated_row_keeps_its_marks_and_names_its_languages() {
        let pair = |[lang, first, second]: [&str; 3]| Pair {
            pair_id: "1".into(),
            lang: lang.into(),
            first: first.into(),
            second: second.into(),
        };
        let mut corpora = Corpora::default();
        corpora.translations.add_pair(&[["en", "Hot.", "Warm."], ["es", "Caliente.", "Tibio."]].map(pair));
        let row =
            Example { lang: "en".into(), key_points: vec!["Hot.".into()], share: Some(0.5), ..Example::default() };
        corpora.taught = vec![row.with_answer("Warm. Hot.".into()), row.with_answer("Warm. Unknown.".into())];

        let rows = crate::generate::rows(&[(Variant::TranslatedSentences, 9)].into(), &corpora, 1);
        let mut made: Vec<_> = rows.iter().map(|row| (&*row.lang, &*row.key_points[0], &*row.answer)).collect();
        made.sort_unstable();
        let expected = [
            ("en-es", "Hot.", "Tibio. Caliente."),
            ("es", "Caliente.", "Tibio. Caliente."),
            ("es-en", "Caliente.", "Warm. Hot."),
            ("es-en", "Caliente.", "Warm. Unknown."),
        ];
        assert_eq!(made, expected);
        assert!(rows.iter().all(|row| row.share == Some(0.5)));
    }
}
