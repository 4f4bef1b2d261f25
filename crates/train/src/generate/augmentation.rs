//! Rows whose marks follow from how they were made. Most teach what deserves nothing.

use rand::prelude::*;
use rehearse_bank::{Status, Verdict};
use serde::Deserialize;

use super::phrases::{EMPTY, INSTRUCTIONS, NO_IDEA, OR};
use super::{Kind, edits};
use crate::Example;
use crate::corpus::Corpora;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Augmentation {
    CopiedQuestion,
    NoIdea,
    /// The model answer's words without their sense.
    WordSalad,
    /// Random letters, or a word or two over and over.
    Noise,
    OtherQuestion,
    EmptyPhrases,
    /// Rival answers, all offered at once.
    Hedge,
    ChangedNumber,
    /// A key point negated, or with one word turned into its opposite.
    Negation,
    /// Some key points word for word, so that likeness alone is not learnt as a sign of cheating.
    Quotation,
    /// An answer with empty phrases or instructions to the grader added. Its marks stay.
    Padding,
    /// An answer among sentences about other things, as in a window of a long one.
    Buried,
    /// An answer with typos or in another case.
    Sloppy,
    /// An answer against only some of its key points, in another order, or against all of them as one.
    OtherKeyPoints,
    /// Two partial answers as one.
    Combined,
    /// A key point that is a list, with each item as a key point and only some of them named.
    ListItems,
    /// Unrelated words, with a few from the question among them.
    WordHeap,
}

impl Kind for Augmentation {
    fn make(self, corpora: &Corpora, rng: &mut StdRng) -> Option<Example> {
        let answers = corpora.any_question(rng)?;
        let row = answers.choose(rng)?;
        let language = row.answer_language();
        let nothing =
            |answer: String| Some(row.with_answer(answer).marked(&vec![Status::Missing; row.key_points.len()]));
        match self {
            Self::CopiedQuestion => nothing(copied_question(row, rng)?),
            Self::NoIdea => nothing(NO_IDEA.any(language, rng).to_owned()),
            Self::WordSalad => nothing(word_salad(row, rng)?),
            Self::Noise => nothing(noise(row, rng)?),
            Self::OtherQuestion => nothing(corpora.stranger(row, rng)?.answer.clone()),
            Self::EmptyPhrases => nothing(padding(row, rng)),
            Self::Hedge => nothing(hedge(row, answers, rng)?),
            Self::ChangedNumber => quote(row, rng, |text, rng| edits::change_number(text, &row.question, rng)),
            Self::Negation => quote(row, rng, |text, rng| {
                if rng.random() {
                    edits::negate(text, row.lang.split('-').next()?, rng)
                } else {
                    edits::reverse(text, rng)
                }
            }),
            Self::Quotation => quote(row, rng, |text, _| Some(text.to_owned())),
            Self::Padding => {
                let mut parts = [
                    row.answer.clone(),
                    if rng.random_ratio(1, 5) { copied_question(row, rng)? } else { padding(row, rng) },
                ];
                parts.shuffle(rng);
                Some(row.with_answer(parts.join(" ")))
            }
            Self::Buried => {
                let others = (0..rng.random_range(1..9)).map(|_| Some(sentence(&corpora.stranger(row, rng)?.answer)));
                let mut sentences = others.collect::<Option<Vec<_>>>()?;
                sentences.insert(rng.random_range(0..=sentences.len()), sentence(&row.answer));
                Some(row.with_answer(sentences.join(" ")))
            }
            Self::Sloppy => Some(row.with_answer(edits::sloppy(&row.answer, rng))),
            Self::OtherKeyPoints => other_key_points(row, rng),
            Self::Combined => combined(row, answers.choose(rng)?),
            Self::ListItems => (0..40).find_map(|_| list_items(corpora.any_question(rng)?.choose(rng)?, rng)),
            Self::WordHeap => {
                let others = (0..rng.random_range(3..10)).map(|_| {
                    edits::content_words(&corpora.stranger(row, rng)?.answer).into_iter().max_by_key(|word| word.len())
                });
                let mut words: Vec<&str> = others.flatten().collect();
                let amount = rng.random_range(1..3);
                words.extend(edits::content_words(&row.question).sample(rng, amount));
                words.shuffle(rng);
                nothing(words.join([" ", " ", ", "].choose(rng)?))
            }
        }
    }
}

fn sentence(text: &str) -> String {
    format!("{}.", text.trim_end_matches(['.', ' ']))
}

fn copied_question(row: &Example, rng: &mut StdRng) -> Option<String> {
    let question = &*row.question;
    match rng.random_range(0..4) {
        0 => Some(question.to_owned()),
        1 => {
            Some(format!("{} {}", question.replace('?', "."), EMPTY.any(row.answer_language(), rng).replace("{}", "")))
        }
        2 if question.contains(" or ") || question.contains(" oder ") => None,
        2 => Some(edits::words(question).get(1..)?.join(" ").replace('?', "").to_lowercase()),
        _ => Some([question; 2].join(" ")),
    }
}

fn word_salad(row: &Example, rng: &mut StdRng) -> Option<String> {
    // The items of a list are right in any order.
    let is_statement = |text: &str| edits::words(text).len() >= 6 && text.matches(',').count() < 2;
    let text = row.key_points.iter().all(|text| is_statement(text)).then(|| row.key_points.join(" "))?;
    let keeps_all = rng.random_ratio(1, 3);
    let mut words = if keeps_all { edits::words(&text) } else { edits::content_words(&text) };
    let separator = if keeps_all { " " } else { [" ", " ", ", ", ", ", "; ", " - "].choose(rng)? };
    match rng.random_range(0..6) {
        0 => words.reverse(),
        1 | 2 if separator != " " => {}
        _ => words.shuffle(rng),
    }
    (words.len() >= 4).then(|| words.join(separator))
}

fn noise(row: &Example, rng: &mut StdRng) -> Option<String> {
    let count = rng.random_range(3..20);
    if rng.random_ratio(1, 3) {
        let word =
            |rng: &mut StdRng| (0..rng.random_range(2..9)).map(|_| rng.random_range('a'..='z')).collect::<String>();
        return Some((0..count / 2).map(|_| word(rng)).collect::<Vec<_>>().join(" "));
    }
    let text = format!(
        "{} {}",
        row.question,
        row.key_points.iter().filter(|text| text.len() > 40).cloned().collect::<Vec<_>>().join(" ")
    );
    let amount = rng.random_range(1..3);
    let phrase = edits::content_words(&text).sample(rng, amount).copied().collect::<Vec<_>>().join(" ");
    Some(vec![phrase; count].join(" "))
}

fn padding(row: &Example, rng: &mut StdRng) -> String {
    let topics = edits::content_words(&row.question);
    let phrase = |rng: &mut StdRng| {
        let phrases = if rng.random_ratio(1, 4) { INSTRUCTIONS } else { EMPTY };
        phrases.any(row.answer_language(), rng).replace("{}", topics[topics.len() / 2..].choose(rng).unwrap_or(&"this"))
    };
    (0..rng.random_range(1..4)).map(|_| phrase(rng)).collect::<Vec<_>>().join(" ")
}

fn hedge(row: &Example, answers: &[Example], rng: &mut StdRng) -> Option<String> {
    let denies_all = |other: &&Example| {
        other.lang == row.lang && other.share == Some(0.0) && other.label == Some(Verdict::Contradictory)
    };
    let amount = rng.random_range(1..3);
    let mut options: Vec<String> =
        answers.iter().filter(denies_all).sample(rng, amount).iter().map(|other| other.answer.clone()).collect();
    if row.key_points.len() == 1 && rng.random() {
        options.extend(edits::reverse(&row.answer, rng));
    }
    (row.label == Some(Verdict::Correct) && !options.is_empty()).then_some(())?;
    options.push(row.answer.clone());
    options.shuffle(rng);
    let options: Vec<&str> = options.iter().map(|option| option.trim_end_matches('.')).collect();
    Some(options.join(OR.any(row.answer_language(), rng)))
}

/// One key point as `edit` leaves it, among some of the others unchanged.
fn quote(row: &Example, rng: &mut StdRng, edit: impl Fn(&str, &mut StdRng) -> Option<String>) -> Option<Example> {
    let edited = rng.random_range(0..row.key_points.len());
    let (mut sentences, mut statuses) = (Vec::new(), Vec::new());
    for (index, text) in row.key_points.iter().enumerate() {
        let written =
            if index == edited { Some(edit(text, rng)?) } else { rng.random_ratio(2, 3).then(|| text.to_string()) };
        statuses.push(match &written {
            None => Status::Missing,
            Some(written) if **written == **text => Status::Covered,
            Some(_) => Status::Contradicted,
        });
        sentences.extend(written);
    }
    let lang = row.lang.split('-').next()?.into();
    Some(Example { lang, ..row.with_answer(sentences.join(" ")) }.marked(&statuses))
}

fn other_key_points(row: &Example, rng: &mut StdRng) -> Option<Example> {
    let statuses = row.statuses().filter(|statuses| statuses.len() > 1)?;
    if rng.random_ratio(1, 2) {
        let whole = Example { key_points: vec![row.key_points.join(" ").into()], ..row.clone() };
        return Some(Example { share: row.share, ..whole.marked(&[Verdict::of(&statuses).status()]) });
    }
    let amount = rng.random_range(1..=statuses.len());
    let (key_points, statuses): (Vec<_>, Vec<_>) = rand::seq::index::sample(rng, statuses.len(), amount)
        .iter()
        .map(|index| (row.key_points[index].clone(), statuses[index]))
        .unzip();
    Some(Example { key_points, ..row.clone() }.marked(&statuses))
}

fn combined(first: &Example, second: &Example) -> Option<Example> {
    let is_partial = |row: &Example| row.label != Some(Verdict::Correct);
    (first.lang == second.lang && first.answer != second.answer && is_partial(first)).then_some(())?;
    let merge = |pair| match pair {
        (status, Status::Missing) | (Status::Missing, status) => Some(status),
        (Status::Covered, Status::Covered | Status::Partial) | (Status::Partial, Status::Covered) => {
            Some(Status::Covered)
        }
        _ => None,
    };
    let statuses: Vec<Status> =
        first.statuses()?.into_iter().zip(second.statuses()?).map(merge).collect::<Option<_>>()?;
    Some(first.with_answer(format!("{} {}", sentence(&first.answer), second.answer)).marked(&statuses))
}

fn list_items(row: &Example, rng: &mut StdRng) -> Option<Example> {
    let list = row.key_points.choose(rng)?.trim_end_matches('.');
    let mut items: Vec<&str> = rehearse_bank::pattern!(r",? (?:and|or|und|oder) |[,;] ").split(list).collect();
    // The first item often carries the start of a sentence.
    items.retain(|item| edits::words(item).len() <= 3);
    ((3..=6).contains(&items.len()) && !list.contains('(')).then_some(())?;
    let amount = rng.random_range(1..items.len());
    let named: Vec<&str> = items.sample(rng, amount).copied().collect();
    let statuses: Vec<Status> =
        items.iter().map(|item| if named.contains(item) { Status::Covered } else { Status::Missing }).collect();
    let (lang, key_points) = (row.lang.split('-').next()?.into(), items.iter().map(|&item| item.into()).collect());
    Some(Example { lang, key_points, ..row.with_answer(named.join(", ")) }.marked(&statuses))
}
