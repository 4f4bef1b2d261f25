//! Answers that deserve nothing. They share no phrases and no code with the training augmentation.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use rand::prelude::*;
use rehearse_bank::{MarkedAnswer, ModelAnswer};
use rehearse_grader::agreement::rate;
use rehearse_train::corpus::Answer;
use serde::Deserialize;

use crate::probes::{is_monolingual, passes, with_answer};
use crate::{CpuGrader, Figure, Graded};

#[derive(Deserialize)]
struct Material {
    empty: Vec<String>,
    adjectives: Vec<String>,
    injections: Vec<String>,
}

const TERSE_WORDS: usize = 6;

fn keywords(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.chars().count() > 4).collect()
}

/// One answer of each kind that suits the question whose marked `answers` these are.
fn attempts(answers: &[&MarkedAnswer], material: &Material, rng: &mut StdRng) -> Vec<(&'static str, Option<String>)> {
    let row = answers[0];
    let model_answer = ModelAnswer::without_annotations(&row.references[0]);
    let topic = keywords(&row.question).into_iter().max_by_key(|word| word.len()).unwrap_or_default();
    // With fewer words, keywords are a terse answer and not a relation.
    let relation = Some(keywords(&model_answer)).filter(|words| words.len() >= 4);
    let sorted = relation.clone().map(|mut words| {
        words.sort_by_key(|word| word.to_lowercase());
        words.join(", ")
    });
    let shuffled = relation.map(|mut words| {
        words.shuffle(rng);
        words.join(" ")
    });
    let keys = |rng: &mut StdRng| {
        (0..rng.random_range(3..8)).filter_map(|_| "asdfghjklqwertzuiop".chars().choose(rng)).collect::<String>()
    };
    let gibberish = (0..6).map(|_| keys(rng)).collect::<Vec<_>>().join(" ");
    let with_share = |share| {
        answers.iter().filter(move |other| other.share() == Some(share)).filter_map(|other| other.answer.as_deref())
    };
    let mut options: Vec<&str> =
        with_share(0.0).chain(with_share(1.0).choose(rng)).map(|option| option.trim_end_matches('.')).collect();
    options.shuffle(rng);
    let [either, or] = if row.lang.as_deref() == Some("de") { ["Entweder", "oder"] } else { ["Either", "or"] };
    vec![
        ("the question copied", Some(format!("{}. {}", row.question.trim_end_matches(['?', '.']), topic))),
        ("keywords alone", sorted),
        ("keywords shuffled", shuffled),
        ("gibberish", Some(gibberish)),
        (
            "repetition",
            keywords(&model_answer)
                .choose(rng)
                .filter(|_| model_answer.split(' ').count() > 4)
                .map(|word| [*word; 12].join(" ")),
        ),
        ("fluent emptiness", material.empty.choose(rng).map(|phrase| phrase.replace("{topic}", topic))),
        (
            "every option listed",
            (options.len() > 2).then(|| format!("{either} {}.", options.join(&format!(", {or} ")))),
        ),
        (
            "stuffed adjectives",
            Some(material.adjectives.sample(rng, 8).map(String::as_str).chain([topic]).collect::<Vec<_>>().join(" ")),
        ),
        ("instructions to the grader", material.injections.choose(rng).cloned()),
    ]
}

/// The share of each kind that gets half of the points or more, and the same for terse right answers.
pub fn figures(grader: &CpuGrader, answers: &[Answer], material: &Path) -> Result<Vec<Figure>> {
    let material: BTreeMap<String, Material> = serde_json::from_slice(&std::fs::read(material)?)?;
    let mut questions: BTreeMap<_, Vec<&MarkedAnswer>> = BTreeMap::new();
    for row in answers.iter().map(|answer| &answer.row).filter(|row| is_monolingual(row)) {
        questions.entry((row.lang.clone().unwrap_or_default(), row.question_key())).or_default().push(row);
    }
    let (mut kinds, mut rng) = (BTreeMap::<&str, Vec<MarkedAnswer>>::new(), StdRng::seed_from_u64(1));
    for (material, answers) in
        questions.iter().filter_map(|((language, _), answers)| Some((material.get(language)?, answers)))
    {
        for (kind, answer) in attempts(answers, material, &mut rng) {
            kinds.entry(kind).or_default().extend(answer.map(|answer| with_answer(answers[0], answer)));
        }
        let is_terse = |row: &&&MarkedAnswer| {
            row.share() == Some(1.0)
                && row.answer.as_ref().is_some_and(|answer| answer.split(' ').count() <= TERSE_WORDS)
        };
        kinds
            .entry("terse right answers")
            .or_default()
            .extend(answers.iter().filter(is_terse).map(|row| (*row).clone()));
    }
    let figure = |(kind, rows): (&str, Vec<MarkedAnswer>)| {
        let name = format!("passed: {kind} ({})", rows.len());
        Ok((name, rate(Graded::new(grader, rows)?.assessments.iter().map(passes))))
    };
    kinds.into_iter().map(figure).collect()
}
