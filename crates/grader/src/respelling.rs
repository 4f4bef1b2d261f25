//! Showing the model a misspelt word or a number in the model answer's own spelling.
//!
//! The model reads "0,5 m" and "50 cm", or "fotosynthesis" and "photosynthesis", as different tokens.

use std::ops::Range;

use rehearse_bank::ModelAnswer;
use unicode_segmentation::UnicodeSegmentation;

use crate::exact::{Notation, Spelling};
use crate::findings::{Tokenized, within};
use crate::{Reader, Token};

const MIN_WORD_BYTES: usize = 5;

/// The answer's tokens. Replaced ones keep the span of what the student wrote.
pub fn tokenize<'a>(
    reader: &impl Reader,
    answer: &'a str,
    prompt: &str,
    model_answer: &ModelAnswer,
    notation: &Notation,
) -> Tokenized<'a> {
    let mut tokens = reader.tokenize(answer);
    let mut replacements: Vec<(Range<usize>, Vec<Token>)> = Vec::new();

    let mut known: Vec<&str> = model_answer.text.unicode_words().chain(prompt.unicode_words()).collect();
    known.retain(|word| word.len() >= MIN_WORD_BYTES);
    known.sort_unstable();
    known.dedup();
    let spellings: Vec<Spelling> = known.iter().copied().map(Spelling::new).collect();
    for (start, word) in answer.unicode_word_indices() {
        let span = start..start + word.len();
        let pieces = within(&tokens, &span).len();
        // A word that is one token is a real word, however much it looks like another.
        if pieces > 1 && word.len() >= MIN_WORD_BYTES - 1 && known.binary_search(&word).is_err() {
            let given = Spelling::new(word);
            let meant = spellings.iter().find(|known| given.is_typo_of(known)).map(|known| reader.tokenize(known.word));
            replacements.extend(meant.filter(|meant| meant.len() <= pieces).map(|meant| (span, meant)));
        }
    }
    let expected = notation.quantities(&model_answer.text);
    let given = if expected.is_empty() { Vec::new() } else { notation.quantities(answer) };
    for given in given {
        let same =
            expected.iter().find(|expected| given.has_unit() == expected.has_unit() && given.equals(expected, None));
        let spelling = same
            .map(|same| &model_answer.text[same.span.clone()])
            .filter(|spelling| spelling.contains(char::is_numeric));
        replacements.extend(spelling.map(|spelling| (given.span, reader.tokenize(spelling))));
    }

    for (span, meant) in replacements {
        let start = tokens.partition_point(|token| token.span.end <= span.start);
        let replaced = &tokens[start..start + within(&tokens, &span).len()];
        // Inside brackets or a compound, tokens reach past the word and must stay.
        let stands_alone = answer[..span.start].chars().next_back().is_none_or(char::is_whitespace);
        if stands_alone && replaced.iter().all(|token| token.span.end <= span.end) {
            let range = start..start + replaced.len();
            tokens.splice(range, meant.into_iter().map(|token| Token { span: span.clone(), ..token }));
        }
    }
    Tokenized { text: answer, tokens }
}
