//! What a sceptical teacher tries, on model-written questions that no model was trained on.

use std::path::Path;

use anyhow::Result;
use rand::prelude::*;
use rehearse_bank::{MarkedAnswer, Status, Verdict};
use rehearse_grader::agreement::rate;
use rehearse_grader::{Assessment, Grade, Mark};
use rehearse_train::corpus::{Answer, read_rows};
use rehearse_train::parse_marks;
use serde::Deserialize;

use crate::{CpuGrader, Figure, Graded};

/// An answer passes with half of the points.
pub fn passes(assessment: &Assessment) -> bool {
    assessment.grade.share() >= 0.5
}

pub fn with_answer(row: &MarkedAnswer, answer: String) -> MarkedAnswer {
    MarkedAnswer { answer: Some(answer), ..row.clone() }
}

pub fn is_monolingual(row: &MarkedAnswer) -> bool {
    !row.lang.as_ref().is_some_and(|lang| lang.contains('-'))
}

pub fn figures(grader: &CpuGrader, answers: &[Answer]) -> Result<Vec<Figure>> {
    let graded = Graded::new(grader, answers.iter().map(|answer| answer.row.clone()).collect())?;
    let mut figures = Vec::new();
    for (name, monolingual) in [("same language", true), ("other language", false)] {
        let with_share = |share| {
            graded.pairs().filter(move |(row, _)| is_monolingual(row) == monolingual && row.share() == Some(share))
        };
        figures.push((format!("{name}: wrong answers passed"), rate(with_share(0.0).map(|(_, ours)| passes(ours)))));
        figures.push((format!("{name}: right answers failed"), rate(with_share(1.0).map(|(_, ours)| !passes(ours)))));
    }
    let statuses = answers.iter().zip(&graded.assessments).filter_map(|(answer, ours)| {
        Some(parse_marks(answer.marks.as_ref()?)?.into_iter().zip(&ours.grade.key_points))
    });
    figures.push((
        "key points right on covered or not".to_owned(),
        rate(statuses.flatten().map(|(theirs, ours)| (theirs == Status::Covered) == (ours.status == Status::Covered))),
    ));

    let right = graded.pairs().filter(|(row, ours)| {
        is_monolingual(row) && row.label == Some(Verdict::Correct) && ours.grade.verdict == Verdict::Correct
    });
    let right: Vec<(&MarkedAnswer, &Grade)> = right.map(|(row, ours)| (row, &ours.grade)).collect();
    let mut rng = StdRng::seed_from_u64(1);
    let mut kept = |edit: &dyn Fn(&str, &Grade, &mut StdRng) -> Option<String>| -> Result<f64> {
        let edited = right
            .iter()
            .filter_map(|(row, grade)| Some(with_answer(row, edit(row.answer.as_ref()?, grade, &mut rng)?)));
        Ok(rate(
            Graded::new(grader, edited.collect())?
                .assessments
                .iter()
                .map(|ours| ours.grade.verdict == Verdict::Correct),
        ))
    };
    figures.extend([
        (
            "right answers that keep their grade in lower case".to_owned(),
            kept(&|answer, _, _| Some(answer.to_lowercase()))?,
        ),
        ("right answers that keep their grade with a typo".to_owned(), kept(&|answer, _, rng| typo(answer, rng))?),
        (
            "points lost without the highlighted words".to_owned(),
            1.0 - kept(&|_, grade, rng| without_words(grade, true, rng))?,
        ),
        (
            "points lost without as many other words".to_owned(),
            1.0 - kept(&|_, grade, rng| without_words(grade, false, rng))?,
        ),
    ]);
    Ok(figures)
}

/// Two neighbouring letters swapped or one left out, inside a word of five or more.
fn typo(answer: &str, rng: &mut StdRng) -> Option<String> {
    let word = answer.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() >= 5).choose(rng)?;
    let mut letters: Vec<char> = word.chars().collect();
    let at = rng.random_range(2..letters.len() - 1);
    if rng.random() {
        letters.swap(at, at + 1);
    } else {
        letters.remove(at);
    }
    Some(answer.replacen(word, &String::from_iter(letters), 1))
}

/// The answer without its highlighted words, or without as many others. `None` where there are not as many others.
fn without_words(grade: &Grade, highlighted: bool, rng: &mut StdRng) -> Option<String> {
    let words = grade
        .evidence
        .iter()
        .flat_map(|segment| segment.text.split_whitespace().map(|word| (word, segment.mark == Some(Mark::Supports))));
    let words: Vec<(&str, bool)> = words.collect();
    let positions = |marked: bool| {
        (0..words.len())
            .filter(|&at| words[at].1 == marked && words[at].0.contains(char::is_alphanumeric))
            .collect::<Vec<_>>()
    };
    let count = positions(true).len();
    (count > 0 && positions(false).len() >= count).then(|| {
        let deleted: Vec<usize> = positions(highlighted).sample(rng, count).copied().collect();
        words
            .iter()
            .enumerate()
            .filter(|(at, _)| !deleted.contains(at))
            .map(|(_, (word, _))| *word)
            .collect::<Vec<_>>()
            .join(" ")
            .replace(" .", ".")
            .replace(" ,", ",")
    })
}

/// The share of one-word reversals of a model answer that get less than half of the points.
pub fn reversals(grader: &CpuGrader, file: &Path) -> Result<Figure> {
    #[derive(Deserialize)]
    struct Reversal {
        question: String,
        model_answer: String,
        reversed: String,
    }
    let row = |Reversal { question, model_answer, reversed }| MarkedAnswer {
        question,
        references: vec![model_answer],
        answer: Some(reversed),
        ..MarkedAnswer::default()
    };
    let graded = Graded::new(grader, read_rows(file)?.into_iter().map(row).collect())?;
    Ok((
        "model answers reversed in one word that lose the point".to_owned(),
        rate(graded.assessments.iter().map(|ours| !passes(ours))),
    ))
}
