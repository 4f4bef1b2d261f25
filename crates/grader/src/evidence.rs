//! Which words of an answer support or contradict which key point, and what it lacks.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use rehearse_bank::Status;
use rehearse_bank::text::sentences;
use unicode_segmentation::UnicodeSegmentation;

use crate::alignment::{Match, align, dot};
use crate::findings::{Word, Wording};
use crate::function_words::is_function_word;
use crate::{Grade, Mark, Segment};

/// Less similar words are unrelated.
const MIN_SIMILARITY: f32 = 0.21;
/// The weight of a word that only repeats the question: the best one in Banjade et al.
const ECHO_WEIGHT: f32 = 0.4;
const FUNCTION_WORD_WEIGHT: f32 = 0.15;
/// Matches weaker than this share of a key point's best one are not shown.
const MIN_SHARE_OF_BEST: f32 = 0.2;

#[derive(Clone, Debug)]
struct Highlight {
    span: Range<usize>,
    mark: Mark,
    key_point: Option<usize>,
}

pub fn add(grade: &mut Grade, prompt: &str, answer: &str, wordings: &[Wording]) {
    let asked: HashSet<String> = prompt.unicode_words().map(str::to_lowercase).collect();
    // A word that fits several key points goes to the one that it fits best.
    let mut claims: BTreeMap<usize, (f32, Highlight)> = BTreeMap::new();

    for (index, (point, wording)) in grade.key_points.iter_mut().zip(wordings).enumerate() {
        let key_weights = weights(&point.text, &wording.key_point, &asked);
        let matches = match_words(wording, &key_weights, &weights(answer, &wording.answer, &asked));
        let best = matches.iter().map(|found| found.weight).fold(0.0, f32::max);
        let mark = match point.status {
            Status::Covered | Status::Partial => Some(Mark::Supports),
            Status::Contradicted => Some(Mark::Contradicts),
            Status::Missing => None,
        };
        for (found, mark) in matches.iter().filter_map(|found| Some((found, mark?))) {
            let span = wording.answer[found.right].span.clone();
            let is_stronger = claims.get(&span.start).is_none_or(|(weight, _)| found.weight > *weight);
            if is_stronger && found.weight >= best * MIN_SHARE_OF_BEST {
                claims.insert(span.start, (found.weight, Highlight { span, mark, key_point: Some(index) }));
            }
        }
        let lacking = wording.key_point.iter().enumerate().filter(|&(position, _)| {
            point.status != Status::Covered
                && key_weights[position] == 1.0
                && matches.iter().all(|found| found.left != position)
        });
        let lacking =
            lacking.map(|(_, word)| Highlight { span: word.span.clone(), mark: Mark::Missing, key_point: None });
        point.evidence = segments(&point.text, lacking.collect());
    }

    let mut highlights: Vec<Highlight> = claims.into_values().map(|(_, highlight)| highlight).collect();
    if grade.points > 0.0 && !highlights.is_empty() {
        let is_idle = |sentence: &Range<usize>| {
            highlights.iter().all(|found| found.span.end <= sentence.start || found.span.start >= sentence.end)
        };
        let beyond: Vec<_> = sentences(answer).into_iter().filter(is_idle).collect();
        highlights.extend(beyond.into_iter().map(|span| Highlight { span, mark: Mark::Beyond, key_point: None }));
        highlights.sort_by_key(|highlight| highlight.span.start);
    }
    grade.evidence = segments(answer, highlights);
}

fn weights(text: &str, words: &[Word], asked: &HashSet<String>) -> Vec<f32> {
    let weight = |word: &str| match word {
        _ if is_function_word(word) => FUNCTION_WORD_WEIGHT,
        _ if asked.contains(&word.to_lowercase()) => ECHO_WEIGHT,
        _ => 1.0,
    };
    words.iter().map(|word| weight(&text[word.span.clone()])).collect()
}

fn match_words(wording: &Wording, key_weights: &[f32], answer_weights: &[f32]) -> Vec<Match> {
    let Wording { key_point, answer } = wording;
    align(key_point.len(), answer.len(), |left, right| {
        let similarity = dot(&key_point[left].vector, &answer[right].vector);
        if similarity < MIN_SIMILARITY { 0.0 } else { key_weights[left] * answer_weights[right] * similarity }
    })
}

/// `text` cut at the highlights, which must be in order. Like neighbours join across spaces and function words.
fn segments(text: &str, highlights: Vec<Highlight>) -> Vec<Segment> {
    let mut joined: Vec<Highlight> = Vec::new();
    for next in highlights {
        match joined.last_mut() {
            Some(last) if next.span.start < last.span.end => {}
            Some(last)
                if (last.mark, last.key_point) == (next.mark, next.key_point)
                    && is_filler(&text[last.span.end..next.span.start]) =>
            {
                last.span.end = next.span.end;
            }
            _ => joined.push(next),
        }
    }
    let plain = |text: &str| Segment { text: text.to_owned(), mark: None, key_point: None };
    let (mut segments, mut done) = (Vec::new(), 0);
    for Highlight { span, mark, key_point } in joined {
        segments.push(plain(&text[done..span.start]));
        done = span.end;
        segments.push(Segment { text: text[span].to_owned(), mark: Some(mark), key_point });
    }
    segments.push(plain(&text[done..]));
    segments.retain(|segment| !segment.text.is_empty());
    segments
}

fn is_filler(gap: &str) -> bool {
    let gap = gap.trim_matches([' ', '-']);
    gap.is_empty() || (gap.chars().all(char::is_alphabetic) && is_function_word(gap))
}
