//! Recognising a question after its instructor edited it, which changes its id.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::{History, Outline};

/// Candidates are the questions that share one of this many of the old wording's rarest words.
const CLUES: usize = 3;
const MAX_CANDIDATES: usize = 50;

/// For histories whose question is gone: the id of a question with no history that is worded almost the same.
pub fn edits(questions: &[Outline], histories: &[History]) -> BTreeMap<String, String> {
    let current: HashSet<&str> = questions.iter().map(|question| &*question.id).collect();
    let (kept, orphans): (Vec<&History>, Vec<&History>) =
        histories.iter().partition(|history| current.contains(&*history.question_id));
    let mut taken: HashSet<&str> = kept.iter().map(|history| &*history.question_id).collect();
    let mut by_word: HashMap<String, Vec<&Outline>> = HashMap::new();
    for question in questions.iter().filter(|question| !orphans.is_empty() && !taken.contains(&*question.id)) {
        clues(&question.text).into_iter().for_each(|clue| by_word.entry(clue).or_default().push(question));
    }

    let mut pairs = Vec::new();
    for orphan in orphans {
        let mut lists: Vec<_> = clues(&orphan.wording).iter().filter_map(|clue| by_word.get(clue)).collect();
        lists.sort_by_key(|list| list.len());
        let allowed = (orphan.wording.chars().count() / 6).max(2);
        for question in lists.into_iter().take(CLUES).flatten().take(MAX_CANDIDATES) {
            let distance = strsim::osa_distance(&orphan.wording.to_lowercase(), &question.text.to_lowercase());
            pairs.extend((distance <= allowed).then_some((distance, &orphan.question_id, &question.id)));
        }
    }
    pairs.sort_unstable();
    let mut edits = BTreeMap::new();
    for (_, earlier, current) in pairs {
        if !edits.contains_key(earlier) && taken.insert(current) {
            edits.insert(earlier.clone(), current.clone());
        }
    }
    edits
}

/// The words, and for a text of one word or without spaces also its two ends.
fn clues(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let ends = [text.chars().take(3).collect(), text.chars().rev().take(3).collect()];
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).chain(ends).collect()
}
