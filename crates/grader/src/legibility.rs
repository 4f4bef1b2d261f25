//! Noticing an answer in a language whose vocabulary pack is not loaded.

use rehearse_bank::language;
use unicode_segmentation::UnicodeSegmentation;

use crate::findings::{Tokenized, within};

/// Languages with a pack average about four letters a token; without one they fall apart into fewer.
const MIN_LETTERS_PER_TOKEN: f64 = 3.3;
const MAX_UNKNOWN_SHARE: f64 = 0.3;
/// A term or two can fragment in any language.
const MIN_WORDS: usize = 3;
/// Keyboard noise fragments too, but resembles no language.
const MIN_CONFIDENCE: f64 = 0.15;

pub fn is_foreign(answer: &Tokenized, packs: &[String]) -> bool {
    let (mut words, mut letters, mut tokens, mut unknown) = (0, 0, 0, 0);
    for (start, word) in answer.text.unicode_word_indices().filter(|(_, word)| !word.contains(char::is_numeric)) {
        let pieces = within(&answer.tokens, &(start..start + word.len()));
        let length = word.chars().count();
        words += 1;
        letters += length;
        tokens += pieces.len();
        unknown += if pieces.iter().any(|token| token.is_unknown) { length } else { 0 };
    }
    let fragments = words >= MIN_WORDS && (letters as f64) < MIN_LETTERS_PER_TOKEN * tokens as f64;
    let lacks_pack = || {
        language::detect(answer.text)
            .is_some_and(|(code, confidence)| confidence >= MIN_CONFIDENCE && !packs.iter().any(|pack| pack == code))
    };
    unknown as f64 > MAX_UNKNOWN_SHARE * letters as f64 || (fragments && lacks_pack())
}
