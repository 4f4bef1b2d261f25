//! The similarity of Banjade et al. (2016): an optimal word alignment, in which what the question said counts less.

use std::collections::{BTreeSet, HashMap};

use ndarray::Array2;
use rayon::prelude::*;
use rehearse_bank::MarkedAnswer;
use rehearse_grader::alignment::{align, dot};
use rehearse_grader::is_function_word;
use unicode_segmentation::UnicodeSegmentation;

use crate::dataset::Dataset;
use crate::sentence_encoder::Vectors;
use crate::wordnet::{Entry, WordNet};

const MIN_SIMILARITY: f32 = 0.4;

pub struct Lexicon<'a> {
    vectors: &'a Vectors,
    entries: HashMap<&'a str, Entry>,
}

fn words(text: &str) -> Vec<String> {
    text.unicode_words().map(str::to_lowercase).filter(|word| !is_function_word(word)).collect()
}

pub fn vocabulary(dataset: &Dataset) -> BTreeSet<String> {
    let texts = dataset.rows.iter().flat_map(|row| row.references.iter().chain(&row.answer).chain([&row.question]));
    texts.flat_map(|text| words(text)).collect()
}

impl<'a> Lexicon<'a> {
    pub fn new(vocabulary: &'a BTreeSet<String>, vectors: &'a Vectors, wordnet: &WordNet) -> Self {
        Self { vectors, entries: vocabulary.iter().map(|word| (&**word, wordnet.look_up(word))).collect() }
    }

    /// One feature: each answer's similarity to the closest of its model answers.
    pub fn features(&self, dataset: &Dataset, echo_weight: f32) -> Array2<f64> {
        let best: Vec<f32> = dataset.rows.par_iter().map(|row| self.best_similarity(row, echo_weight)).collect();
        Array2::from_shape_fn((best.len(), 1), |(row, _)| best[row].into())
    }

    fn best_similarity(&self, row: &MarkedAnswer, echo_weight: f32) -> f32 {
        let asked: Vec<&Entry> = words(&row.question).iter().map(|word| &self.entries[&**word]).collect();
        let weighted = |text: &str| -> Vec<(String, f32)> {
            let weigh = |word: String| {
                let entry = &self.entries[&*word];
                let is_echo = asked.iter().any(|asked| asked.shares_base_form(entry) || asked.is_synonym(entry));
                (word, if is_echo { echo_weight } else { 1.0 })
            };
            words(text).into_iter().map(weigh).collect()
        };
        let answer = weighted(row.answer.as_deref().unwrap_or_default());
        row.references.iter().map(|reference| self.similarity(&answer, &weighted(reference))).fold(0.0, f32::max)
    }

    fn similarity(&self, answer: &[(String, f32)], reference: &[(String, f32)]) -> f32 {
        let matches = align(answer.len(), reference.len(), |left, right| {
            let ((given, given_weight), (expected, expected_weight)) = (&answer[left], &reference[right]);
            given_weight * expected_weight * self.word_similarity(given, expected)
        });
        let total: f32 = answer.iter().chain(reference).map(|(_, weight)| weight).sum();
        2.0 * matches.iter().map(|found| found.weight).sum::<f32>() / total.max(f32::EPSILON)
    }

    fn word_similarity(&self, a: &str, b: &str) -> f32 {
        if self.entries[a].shares_base_form(&self.entries[b]) {
            return 1.0;
        }
        let cosine = self.vectors.get(a).zip(self.vectors.get(b)).map(|(a, b)| dot(a, b));
        cosine.filter(|&cosine| cosine >= MIN_SIMILARITY).unwrap_or(0.0)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn the_similarity_matches_a_worked_example() {
        let row = MarkedAnswer {
            question: "What moves the car?".to_owned(),
            references: vec!["gravity".to_owned(), "The force moved the automobile".to_owned()],
            answer: Some("A push moving cars quickly".to_owned()),
            ..MarkedAnswer::default()
        };
        let dataset = Dataset { rows: vec![row], truths: vec![0.0], step: None, flags: Vec::new() };
        let vectors =
            [("force", [1.0, 0.0]), ("push", [0.8, 0.6]), ("quickly", [0.0, 1.0]), ("automobile", [0.0, 0.3])];
        let vectors: Vectors = vectors.map(|(word, vector)| (word.to_owned(), vector.to_vec())).into();
        let (vocabulary, wordnet) = (vocabulary(&dataset), WordNet::open(Path::new("tests/wordnet")).unwrap());
        let found = Lexicon::new(&vocabulary, &vectors, &wordnet).features(&dataset, 0.4)[(0, 0)];
        // push ~ force and moving = moved. The verb, the cars and the automobile echo the question.
        let expected = 2.0 * (0.8 + 0.4 * 0.4) / ((1.0 + 0.4 + 0.4 + 1.0) + (1.0 + 0.4 + 0.4));
        assert!((found - expected).abs() < 1e-5, "{found}");
    }
}
