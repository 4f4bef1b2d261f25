//! Which pieces of the vocabulary a language needs.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::{Piece, Tokenizer};

/// Special tokens and the most frequent pieces come first in a vocabulary.
const LEADING_PIECES: usize = 256;
/// The share of a sample's tokens whose pieces are kept. The rest are spelt in smaller pieces.
const KEPT_SHARE: f64 = 0.996;
/// A sample is too small to trust when more of its tokens than this are pieces seen only once.
const MAX_UNSEEN_SHARE: f64 = 0.003;

/// A rarer script is only quoted in the sample.
const MIN_SCRIPT_SHARE: f64 = 0.0005;
const HAN: u32 = 0x34;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coverage {
    /// Ordinary text in the sample's language.
    Language,
    /// Exactly the sample, as for training on a known corpus.
    Sample,
}

/// Enough to spell any Latin or Greek word, number or symbol.
pub fn common_pieces(pieces: &[Piece]) -> BTreeSet<u32> {
    let is_common = |c: char| !c.is_alphabetic() || matches!(c, '\0'..='\u{3ff}' | '\u{1e00}'..='\u{2bff}');
    ids_where(pieces, |id, piece| id < LEADING_PIECES || sole_character(piece).is_some_and(is_common))
}

pub fn choose_pieces<'a>(
    pieces: &[Piece],
    tokenizer: &Tokenizer,
    sample: impl IntoIterator<Item = &'a str>,
    coverage: Coverage,
) -> BTreeSet<u32> {
    let mut words: HashMap<&str, usize> = HashMap::new();
    for word in sample.into_iter().flat_map(str::split_whitespace) {
        *words.entry(word).or_default() += 1;
    }
    let mut counts = vec![0; pieces.len()];
    for (word, count) in &words {
        for token in tokenizer.tokenize(word) {
            counts[token.id as usize] += count;
        }
    }
    let mut ranked: Vec<u32> = ids_where(pieces, |id, _| counts[id] > 0).into_iter().collect();
    if coverage == Coverage::Sample {
        return ranked.into_iter().collect();
    }
    ranked.sort_by_key(|&id| std::cmp::Reverse(counts[id as usize]));
    let total = counts.iter().sum::<usize>() as f64;
    let mut covered = 0;
    let is_needed = |&id: &u32| {
        covered += counts[id as usize];
        (covered - counts[id as usize]) as f64 / total < KEPT_SHARE
    };
    let mut chosen: BTreeSet<u32> = ranked.into_iter().take_while(is_needed).collect();

    // Every letter of the sample's scripts, so that no word becomes unknown.
    let mut letters: HashMap<u32, usize> = HashMap::new();
    words.iter().for_each(|(word, count)| word.chars().for_each(|c| *letters.entry(script(c)).or_default() += count));
    let all_letters: usize = letters.values().sum();
    let share_of = |script: u32| letters.get(&script).map_or(0.0, |&count| count as f64 / all_letters as f64);
    chosen.extend(ids_where(pieces, |_, piece| {
        sole_character(piece).is_some_and(|c| share_of(script(c)) > MIN_SCRIPT_SHARE)
    }));

    // Without spaces, pieces run across words in ways that no sample of words shows.
    if share_of(HAN) > 0.5 {
        chosen.extend(ids_where(pieces, |_, piece| piece.trim_start_matches('▁').chars().all(|c| script(c) == HAN)));
    }

    // Good-Turing: pieces seen once tell how often new text will hold pieces never seen.
    if counts.iter().filter(|&&count| count == 1).count() as f64 / total > MAX_UNSEEN_SHARE {
        let seen: HashSet<[char; 2]> = words.keys().flat_map(|word| letter_pairs(&format!("▁{word}"))).collect();
        chosen.extend(ids_where(pieces, |_, piece| {
            piece.chars().count() > 1 && letter_pairs(piece).iter().all(|pair| seen.contains(pair))
        }));
    }
    chosen
}

fn ids_where(pieces: &[Piece], is_wanted: impl Fn(usize, &str) -> bool) -> BTreeSet<u32> {
    pieces.iter().enumerate().filter(|(id, piece)| is_wanted(*id, &piece.0)).map(|(id, _)| id as u32).collect()
}

fn sole_character(piece: &str) -> Option<char> {
    piece.parse().ok()
}

/// A number that the letters of one script share: Unicode lays most of them out in blocks of 256.
fn script(c: char) -> u32 {
    match c {
        '\u{3400}'..='\u{9fff}' => HAN,
        '\u{ac00}'..='\u{d7ff}' => 0xac,
        _ => u32::from(c) >> 8,
    }
}

fn letter_pairs(text: &str) -> Vec<[char; 2]> {
    let letters: Vec<char> = text.to_lowercase().chars().collect();
    letters.array_windows().copied().collect()
}
