//! An instructor's whole course: drafts and their images, on the way to a bank.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Bank, Draft, Question, Skipped, language};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Course {
    pub title: String,
    pub drafts: Vec<Draft>,
    /// By their path on the site, under `media/`.
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, Uint8Array>"))]
    pub media: BTreeMap<String, serde_bytes::ByteBuf>,
}

/// Enough questions to tell a bank's languages by.
const LANGUAGE_SAMPLE: usize = 400;

impl Course {
    /// The bank of the drafts that are ready, and the others with their flaws.
    pub fn bank(&self) -> (Bank, Vec<Skipped>) {
        let (mut questions, mut skipped) = (Vec::new(), Vec::new());
        for draft in &self.drafts {
            match draft.to_question() {
                Ok(question) => questions.push(question),
                Err(flaw) => skipped.push(Skipped { place: draft.place.clone(), reason: flaw.to_string() }),
            }
        }
        make_ids_unique(&mut questions);
        (Bank { format: Bank::FORMAT, title: self.title.clone(), languages: languages(&questions), questions }, skipped)
    }
}

/// Questions with the same wording are told apart by their topics and solutions, so that their order does not matter.
fn make_ids_unique(questions: &mut [Question]) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for question in questions.iter() {
        *uses.entry(question.id.clone()).or_default() += 1;
    }
    for question in questions {
        if uses[&question.id] > 1 {
            let rest = serde_json::to_vec(&(&question.topic, &question.solution)).expect("plain data");
            let id = format!("{}-{}", question.id, hex::encode(&Sha256::digest(rest)[..3]));
            let copies = uses.entry(id.clone()).or_default();
            *copies += 1;
            question.id = if *copies == 1 { id } else { format!("{id}-{copies}") };
        }
    }
}

/// The commonest first. A language needs a twentieth of the clearly recognised questions.
fn languages(questions: &[Question]) -> Vec<String> {
    let text = |question: &Question| {
        format!("{} {}", question.text, question.model_answers().first().map_or("", |answer| &answer.text))
    };
    let texts: Vec<String> =
        questions.iter().step_by(questions.len().div_ceil(LANGUAGE_SAMPLE).max(1)).map(text).collect();
    let overall = language::detect(&texts.join(" ")).map_or("en", |(code, _)| code);
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for (code, _) in texts.iter().filter_map(|text| language::detect(text)).filter(|(_, confidence)| *confidence > 0.9)
    {
        *counts.entry(code).or_default() += 1;
    }
    let total: usize = counts.values().sum();
    let mut ranked: Vec<_> = counts.into_iter().filter(|(_, count)| count * 20 >= total).collect();
    ranked.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    if ranked.is_empty() {
        vec![overall.to_owned()]
    } else {
        ranked.into_iter().map(|(code, _)| code.to_owned()).collect()
    }
}
