//! What the model found in an answer, gathered over as many passes as its length takes.

use std::ops::Range;
use std::rc::Rc;

use rehearse_bank::text::lettered_parts;
use rehearse_bank::{ModelAnswer, Status};
use unicode_segmentation::UnicodeSegmentation;

use crate::alignment::unit;
use crate::{Pass, Reader, Token, plan, softmax};

/// Uncalibrated logits for one model answer.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// The score and the verdict. Absent where the answer was read in parts, or only some key points are needed.
    pub whole: Option<(f32, [f32; 4])>,
    pub key_points: Vec<[f32; 4]>,
}

#[derive(Clone, Debug)]
pub struct Word {
    pub span: Range<usize>,
    /// Of length 1.
    pub vector: Vec<f32>,
}

/// A key point's words, and those of the stretch of the answer that had most to say about it.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    pub key_point: Vec<Word>,
    pub answer: Rc<[Word]>,
}

pub struct Tokenized<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
}

pub async fn find<R: Reader>(
    reader: &R,
    question: &[Token],
    answer: &Tokenized<'_>,
    model_answer: &ModelAnswer,
) -> Result<(Findings, Vec<Wording>), R::Error> {
    let key_points = &model_answer.key_points;
    let tokens: Vec<Vec<Token>> = key_points.iter().map(|point| reader.tokenize(&point.text)).collect();
    let mut pieces: Vec<Vec<[f32; 4]>> = vec![Vec::new(); key_points.len()];
    let mut wordings = vec![Wording::default(); key_points.len()];
    let (mut wholes, mut is_answer_whole) = (Vec::new(), true);

    for (stretch, asked) in sections(answer, model_answer) {
        let windows = plan::windows(answer.text, stretch);
        is_answer_whole &= windows[0].len() == answer.tokens.len();
        for group in plan::groups(asked.into_iter().map(|index| (index, &*tokens[index]))) {
            let mut readings = Vec::new();
            for &window in &windows {
                let key_points = group.iter().map(|piece| piece.tokens).collect();
                let reading = reader.read(&Pass { question, answer: window, key_points }).await?;
                wholes.push((reading.logits.score, reading.logits.verdict));
                readings.push((Rc::from(words(answer.text, window, &reading.answer)), reading));
            }
            for (slot, piece) in group.iter().enumerate() {
                let missing = |logits: [f32; 4]| softmax(logits)[Status::Missing as usize];
                let (answer_words, strongest) = readings
                    .iter()
                    .min_by(|(_, a), (_, b)| {
                        missing(a.logits.key_points[slot]).total_cmp(&missing(b.logits.key_points[slot]))
                    })
                    .expect("an answer has at least one window");
                pieces[piece.key_point].push(strongest.logits.key_points[slot]);
                let wording = &mut wordings[piece.key_point];
                wording.key_point.extend(words(
                    &key_points[piece.key_point].text,
                    piece.tokens,
                    &strongest.key_points[slot],
                ));
                wording.answer.clone_from(answer_words);
            }
        }
    }
    // The heads judge a whole answer against all of a pass's key points, so they say nothing about one window of it.
    let whole = (is_answer_whole && model_answer.needed.is_none() && !wholes.is_empty()).then(|| {
        let (scores, verdicts): (Vec<f32>, Vec<[f32; 4]>) = wholes.into_iter().unzip();
        (scores.iter().sum::<f32>() / scores.len() as f32, mean_logits(&verdicts))
    });
    Ok((Findings { whole, key_points: pieces.iter().map(|logits| mean_logits(logits)).collect() }, wordings))
}

/// Which tokens answer which key points: all of them, unless the student labelled her sub-answers.
fn sections<'a>(answer: &'a Tokenized, model_answer: &ModelAnswer) -> Vec<(&'a [Token], Vec<usize>)> {
    let parts = lettered_parts(answer.text);
    let mut sections: Vec<(&[Token], Vec<usize>)> = Vec::new();
    for (index, key_point) in model_answer.key_points.iter().enumerate() {
        let part = parts.iter().find(|part| Some(&part.label) == key_point.part.as_ref());
        let stretch = part.map_or(&answer.tokens[..], |part| within(&answer.tokens, &part.range));
        match sections.last_mut() {
            Some((last, asked)) if std::ptr::eq(*last, stretch) => asked.push(index),
            _ => sections.push((stretch, vec![index])),
        }
    }
    sections
}

fn overlap(tokens: &[Token], span: &Range<usize>) -> Range<usize> {
    let start = tokens.partition_point(|token| token.span.end <= span.start);
    start..tokens.partition_point(|token| token.span.start < span.end).max(start)
}

pub fn within<'a>(tokens: &'a [Token], span: &Range<usize>) -> &'a [Token] {
    &tokens[overlap(tokens, span)]
}

/// The words that `tokens` cover, each with the direction of its tokens' vectors.
fn words(text: &str, tokens: &[Token], vectors: &[Vec<f32>]) -> Vec<Word> {
    let word = |(start, word): (usize, &str)| {
        let span = start..start + word.len();
        let (first, rest) = vectors[overlap(tokens, &span)].split_first()?;
        let mut vector = first.clone();
        for other in rest {
            vector.iter_mut().zip(other).for_each(|(sum, value)| *sum += value);
        }
        Some(Word { span, vector: unit(vector) })
    };
    text.unicode_word_indices().filter_map(word).collect()
}

/// A key point of which the model saw nothing is missing.
fn mean_logits(pieces: &[[f32; 4]]) -> [f32; 4] {
    if pieces.is_empty() {
        return Status::ALL.map(|status| if status == Status::Missing { 0.0 } else { -20.0 });
    }
    std::array::from_fn(|class| pieces.iter().map(|logits| logits[class]).sum::<f32>() / pieces.len() as f32)
}
