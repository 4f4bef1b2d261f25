//! Rows with no marks of their own, for the teachers to label.

use rand::prelude::*;
use rehearse_bank::ModelAnswer;
use serde::Deserialize;

use super::{Kind, edits};
use crate::Example;
use crate::corpus::Corpora;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Transfer {
    /// An answer against another answer to the same question.
    AnswerPairs,
    /// An answer cut short, spliced, negated or otherwise changed.
    EditedAnswers,
    /// A sentence against a similar one, often in another language.
    SentencePairs,
    /// A drafted answer against its own key points.
    Drafts,
    /// A drafted answer against another.
    DraftPairs,
    /// A drafted answer against several others, each as one key point.
    DraftLists,
    EditedDrafts,
}

impl Kind for Transfer {
    fn make(self, corpora: &Corpora, rng: &mut StdRng) -> Option<Example> {
        match self {
            Self::AnswerPairs => {
                let answers = corpora.busy_question(rng)?;
                against_another(answers.choose(rng)?, answers, rng)
            }
            Self::EditedAnswers => edited(corpora.busy_question(rng)?, rng),
            Self::Drafts => Some(corpora.drafts.choose(rng)?.choose(rng)?.clone().unmarked()),
            Self::DraftPairs => {
                let answers = corpora.drafts.choose(rng)?;
                against_another(answers.choose(rng)?, answers, rng)
            }
            Self::DraftLists => against_several(corpora.drafts.choose(rng)?, rng),
            Self::EditedDrafts => edited(corpora.drafts.choose(rng)?, rng),
            Self::SentencePairs => sentence_pair(corpora, rng),
        }
    }
}

fn against_another(row: &Example, answers: &[Example], rng: &mut StdRng) -> Option<Example> {
    // Mostly a good answer, as a model answer would be, and always one in its question's language.
    let least = if rng.random_ratio(3, 4) { 0.5 } else { 0.0 };
    let suits =
        |other: &&Example| other.answer != row.answer && other.share >= Some(least) && !other.lang.contains('-');
    let reference = answers.iter().filter(suits).choose(rng)?;
    let (model_answer, _) = ModelAnswer::parse(&reference.answer, "")?;
    let key_points = model_answer.key_points.into_iter().map(|point| point.text.into()).collect();
    let lang = Example::languages(&reference.lang, row.answer_language());
    Some(Example { lang, key_points, ..reference.with_answer(row.answer.clone()) }.unmarked())
}

fn against_several(answers: &[Example], rng: &mut StdRng) -> Option<Example> {
    let amount = rng.random_range(3..=5);
    let drawn: Vec<&Example> = answers.sample(rng, amount).collect();
    let (row, others) = drawn.split_first().filter(|(_, others)| others.len() > 1)?;
    let mut key_points: Vec<_> = others.iter().map(|other| other.answer.as_str().into()).collect();
    key_points[0] = row.key_points.choose(rng)?.clone();
    key_points.shuffle(rng);
    let answer =
        if rng.random() { row.answer.clone() } else { format!("{} {}", row.answer, answers.choose(rng)?.answer) };
    Some(Example { key_points, ..row.with_answer(answer) }.unmarked())
}

fn edited(answers: &[Example], rng: &mut StdRng) -> Option<Example> {
    let row = answers.choose(rng)?;
    let other = answers.iter().filter(|other| other.lang == row.lang).choose(rng)?;
    let row = row.with_answer(edit(row, other, rng)?).unmarked();
    if rng.random_ratio(1, 3) { against_another(&row, answers, rng) } else { Some(row) }
}

fn edit(row: &Example, other: &Example, rng: &mut StdRng) -> Option<String> {
    let answer = &row.answer;
    match rng.random_range(0..10) {
        0 => edits::negate(answer, row.answer_language(), rng),
        1 | 2 => edits::reverse(answer, rng),
        3 => edits::swap(answer, rng),
        4 => edits::substitute(answer, &edits::content_words(&format!("{} {}", row.question, other.answer)), rng),
        5 | 6 => edits::part(answer, rng.random(), rng),
        7 | 8 => Some(format!("{} {}", edits::part(answer, true, rng)?, edits::part(&other.answer, false, rng)?)),
        _ => Some(format!("{answer} {}", other.answer)),
    }
}

fn sentence_pair(corpora: &Corpora, rng: &mut StdRng) -> Option<Example> {
    let pairs = &corpora.pairs;
    let at = (!pairs.is_empty()).then(|| rng.random_range(0..pairs.len()))?;
    let start = pairs[..at].partition_point(|pair| pair.pair_id < pairs[at].pair_id);
    let translations: Vec<_> = pairs[start..].iter().take_while(|pair| pair.pair_id == pairs[at].pair_id).collect();
    let weight = |lang: &str| if matches!(lang, "en" | "de") { 6 } else { 1 };
    let asked = translations.choose_weighted(rng, |pair| weight(&pair.lang)).ok()?;
    let answered = if rng.random_ratio(2, 5) {
        asked
    } else {
        translations.choose_weighted(rng, |pair| weight(&pair.lang)).ok()?
    };
    let (key_point, answer) = match rng.random_range(0..5) {
        0 if asked.lang != answered.lang => (&asked.first, &answered.first),
        0..3 => (&asked.first, &answered.second),
        _ => (&asked.second, &answered.first),
    };
    let lang = Example::languages(&asked.lang, &answered.lang);
    Some(Example { lang, answer: answer.clone(), key_points: vec![key_point.as_str().into()], ..Example::default() })
}
