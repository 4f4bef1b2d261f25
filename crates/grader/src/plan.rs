//! Cutting long input into passes that the model can hold. Training cuts its examples in the same way.

use std::ops::Range;

use rehearse_bank::text::sentences;

use crate::Token;

// With four separators these make the encoder's 512.
const QUESTION_TOKENS: usize = 128;
pub const ANSWER_TOKENS: usize = 220;
pub const KEY_POINT_TOKENS: usize = 160;
const KEY_POINTS_PER_PASS: usize = 6;

/// The end of a long prompt, where the task stands.
pub fn question_tail(tokens: &[Token]) -> &[Token] {
    &tokens[tokens.len().saturating_sub(QUESTION_TOKENS)..]
}

/// Runs of whole sentences that cover `tokens`. Neighbours share a sentence where one is short enough.
pub fn windows<'a>(text: &str, tokens: &'a [Token]) -> Vec<&'a [Token]> {
    if tokens.len() <= ANSWER_TOKENS {
        return vec![tokens];
    }
    let starts: Vec<usize> = sentences(text)
        .iter()
        .map(|sentence| tokens.partition_point(|token| token.span.start < sentence.start))
        .collect();
    let last_start_in = |range: Range<usize>| {
        starts[..starts.partition_point(|&start| start < range.end)]
            .last()
            .copied()
            .filter(|&start| start >= range.start)
    };
    let mut windows = Vec::new();
    let mut start = 0;
    while start + ANSWER_TOKENS < tokens.len() {
        let limit = start + ANSWER_TOKENS;
        let sentence_end = last_start_in(limit - ANSWER_TOKENS / 2..limit + 1);
        let end = sentence_end.unwrap_or(limit);
        windows.push(&tokens[start..end]);
        let overlap = end - ANSWER_TOKENS / 4;
        start = last_start_in(overlap..end).or(sentence_end).unwrap_or(overlap);
    }
    windows.push(&tokens[start..]);
    windows
}

/// A key point, or a stretch of one that is too long for a pass.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub key_point: usize,
    pub tokens: &'a [Token],
}

/// The key points in order, in groups that each fit a pass.
pub fn groups<'a>(key_points: impl IntoIterator<Item = (usize, &'a [Token])>) -> Vec<Vec<Piece<'a>>> {
    let mut groups: Vec<Vec<Piece>> = Vec::new();
    for (key_point, tokens) in key_points {
        let even_length = tokens.len().div_ceil(tokens.len().div_ceil(KEY_POINT_TOKENS).max(1));
        for tokens in tokens.chunks(even_length.max(1)) {
            let has_room = |group: &[Piece]| {
                let used: usize = group.iter().map(|piece| piece.tokens.len()).sum();
                group.len() < KEY_POINTS_PER_PASS && used + tokens.len() <= KEY_POINT_TOKENS
            };
            match groups.last_mut() {
                Some(group) if has_room(group) => group.push(Piece { key_point, tokens }),
                _ => groups.push(vec![Piece { key_point, tokens }]),
            }
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn tokens(text: &str) -> Vec<Token> {
        let letters = text.char_indices().filter(|(_, c)| *c != ' ');
        letters.map(|(at, _)| Token { id: at as u32, span: at..at + 1, is_unknown: false }).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn windows_fit_and_leave_nothing_out(text in "(A[a-z]{1,300}\\. ){1,12}") {
            let all = tokens(&text);
            let windows = windows(&text, &all);
            prop_assert!(windows.iter().all(|window| window.len() <= ANSWER_TOKENS));
            prop_assert!(all.iter().all(|token| windows.iter().any(|window| window.contains(token))));
        }

        #[test]
        fn groups_fit_and_leave_nothing_out(texts in prop::collection::vec("[a-z]{1,400}", 1..15)) {
            let all: Vec<_> = texts.iter().map(|text| tokens(text)).collect();
            let groups = groups(all.iter().map(Vec::as_slice).enumerate());
            let sizes: Vec<usize> = groups.iter().map(|group| group.iter().map(|piece| piece.tokens.len()).sum()).collect();
            prop_assert!(sizes.iter().all(|&size| size <= KEY_POINT_TOKENS));
            prop_assert_eq!(sizes.iter().sum::<usize>(), texts.concat().len());
        }
    }
}
