//! Drawing a mock exam.

use std::collections::BTreeMap;

use rand::prelude::*;

use crate::Study;

impl Study {
    /// Up to `length` question ids, taken from the topics in turn. No topics means all of them.
    pub fn draw_exam(&self, topics: &[String], length: usize, seed: u64) -> Vec<String> {
        let mut questions: Vec<_> = self.cards.iter().map(|card| &card.question).collect();
        questions.retain(|question| topics.is_empty() || topics.contains(&question.topic));
        questions.shuffle(&mut StdRng::seed_from_u64(seed));
        let mut drawn: BTreeMap<&str, usize> = BTreeMap::new();
        let mut with_turns: Vec<_> = questions
            .into_iter()
            .map(|question| (*drawn.entry(&question.topic).and_modify(|turn| *turn += 1).or_default(), question))
            .collect();
        with_turns.sort_by_key(|(turn, _)| *turn);
        with_turns.into_iter().take(length).map(|(_, question)| question.id.clone()).collect()
    }
}
