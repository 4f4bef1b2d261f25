//! A course's questions with their histories, and the choice of the next one.

use std::collections::HashMap;

use fsrs::FSRS;
use serde::Deserialize;

use crate::identity;
use crate::memory::{Calendar, Memory, Review};

/// Below this mastery, a practised question is weaker than one never seen.
const WEAK: f64 = 0.8;

/// What scheduling needs of a question.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Outline {
    pub id: String,
    pub topic: String,
    pub text: String,
    pub max_points: f64,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct History {
    pub question_id: String,
    /// The question's text when it was last answered. It lets an edited question keep its history.
    pub wording: String,
    pub reviews: Vec<Review>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "by", rename_all = "snake_case")]
pub enum Selection {
    Due,
    Weakest,
    Topic { topic: String },
    All,
}

pub(crate) struct Card {
    pub question: Outline,
    pub reviews: Vec<Review>,
    pub memories: Vec<Memory>,
}

#[derive(Default)]
pub struct Study {
    pub(crate) cards: Vec<Card>,
    positions: HashMap<String, usize>,
    fsrs: FSRS,
}

impl Study {
    /// Also returns the edited questions that it recognised, as pairs of their earlier and current ids.
    pub fn open(questions: Vec<Outline>, histories: Vec<History>) -> (Self, Vec<(String, String)>) {
        let edits = identity::edits(&questions, &histories);
        let mut study = Self {
            positions: questions
                .iter()
                .enumerate()
                .map(|(position, question)| (question.id.clone(), position))
                .collect(),
            cards: questions
                .into_iter()
                .map(|question| Card { question, reviews: Vec::new(), memories: Vec::new() })
                .collect(),
            fsrs: FSRS::default(),
        };
        for History { question_id, reviews, .. } in histories {
            study.record(edits.get(&question_id).unwrap_or(&question_id), reviews);
        }
        (study, edits.into_iter().collect())
    }

    /// Adds first tries. One with the time of an earlier one replaces it, as after overruling.
    pub fn record(&mut self, question_id: &str, reviews: Vec<Review>) {
        let Some(&position) = self.positions.get(question_id) else { return };
        let card = &mut self.cards[position];
        card.reviews.splice(..0, reviews);
        card.reviews.sort_by(|a, b| a.at.total_cmp(&b.at));
        card.reviews.dedup_by_key(|review| review.at);
        card.memories = Memory::replay(&self.fsrs, &card.reviews);
    }

    /// There is always a question unless the selection has none: when nothing is due, the one most at risk.
    pub fn next(&self, selection: &Selection, calendar: &Calendar, skip: &[String]) -> Option<&str> {
        let horizon = calendar.exam_at.unwrap_or(calendar.now).max(calendar.now);
        let urgency = |card: &Card| match (selection, card.memories.last()) {
            (Selection::All, memory) => (0, memory.map_or(f64::MIN, |memory| memory.at)),
            (Selection::Weakest, memory) => (0, memory.map_or(WEAK, |memory| memory.mastery(calendar.now))),
            (_, Some(memory)) if memory.is_due(calendar) => (0, memory.mastery(horizon)),
            (_, None) => (1, 0.0),
            (_, Some(memory)) => (2, memory.mastery(horizon)),
        };
        let is_selected =
            |card: &&Card| !matches!(selection, Selection::Topic { topic } if *topic != card.question.topic);
        // If all are to be skipped, the one skipped longest ago comes first.
        let ranked = self
            .cards
            .iter()
            .filter(is_selected)
            .map(|card| (skip.iter().rposition(|id| *id == card.question.id), urgency(card), card));
        let (.., card) = ranked.min_by(|a, b| (a.0, a.1.0).cmp(&(b.0, b.1.0)).then(a.1.1.total_cmp(&b.1.1)))?;
        Some(&card.question.id)
    }
}
