//! Mastery by topic and over time, and the key points most often missed.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::memory::DAY;
use crate::study::Card;
use crate::{Calendar, Study};

const MOST_MISSED: usize = 10;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Progress {
    #[serde(flatten)]
    pub overall: Standing,
    pub topics: Vec<TopicProgress>,
    /// The days with practice, oldest first.
    pub days: Vec<Day>,
    pub most_missed: Vec<MissedKeyPoint>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Standing {
    pub questions: usize,
    pub practised: usize,
    pub due: usize,
    /// The share of the points to expect now. A question never practised counts as 0.
    pub mastery: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TopicProgress {
    pub topic: String,
    #[serde(flatten)]
    pub standing: Standing,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Day {
    /// The local midnight that starts it.
    pub at: f64,
    pub attempts: usize,
    pub mastery: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MissedKeyPoint {
    pub question_id: String,
    pub key_point: String,
    pub missed: usize,
    pub attempts: usize,
}

impl Study {
    pub fn progress(&self, calendar: &Calendar) -> Progress {
        let (mut topics, mut positions) = (Vec::<Vec<&Card>>::new(), HashMap::new());
        for card in &self.cards {
            let position = *positions.entry(&card.question.topic).or_insert(topics.len());
            topics.resize(topics.len().max(position + 1), Vec::new());
            topics[position].push(card);
        }
        let all: Vec<&Card> = self.cards.iter().collect();
        let topic = |cards: &Vec<&Card>| TopicProgress {
            topic: cards[0].question.topic.clone(),
            standing: standing(cards, calendar),
        };
        Progress {
            overall: standing(&all, calendar),
            topics: topics.iter().map(topic).collect(),
            days: days(&all, calendar),
            most_missed: most_missed(&all),
        }
    }
}

fn standing(cards: &[&Card], calendar: &Calendar) -> Standing {
    let latest = || cards.iter().filter_map(|card| card.memories.last());
    Standing {
        questions: cards.len(),
        practised: latest().count(),
        due: latest().filter(|memory| memory.is_due(calendar)).count(),
        // Another tab's clock may be a little ahead.
        mastery: mastery(cards, latest().map(|memory| memory.at).fold(calendar.now, f64::max)),
    }
}

fn mastery(cards: &[&Card], at: f64) -> f64 {
    let (mut expected, mut possible) = (0.0, f64::MIN_POSITIVE);
    for card in cards {
        let so_far = &card.memories[..card.memories.partition_point(|memory| memory.at <= at)];
        expected += so_far.last().map_or(0.0, |memory| memory.mastery(at)) * card.question.max_points;
        possible += card.question.max_points;
    }
    expected / possible
}

fn days(cards: &[&Card], calendar: &Calendar) -> Vec<Day> {
    let offset = calendar.utc_offset_minutes * 60_000.0;
    let mut days: BTreeMap<i64, (usize, f64)> = BTreeMap::new();
    for review in cards.iter().flat_map(|card| &card.reviews) {
        let (attempts, last) = days.entry(((review.at + offset) / DAY).floor() as i64).or_default();
        (*attempts, *last) = (*attempts + 1, last.max(review.at));
    }
    days.into_iter()
        .map(|(day, (attempts, last))| Day { at: day as f64 * DAY - offset, attempts, mastery: mastery(cards, last) })
        .collect()
}

fn most_missed(cards: &[&Card]) -> Vec<MissedKeyPoint> {
    let mut counted = Vec::new();
    for card in cards {
        let mut missed: Vec<&String> = card.reviews.iter().flat_map(|review| &review.missed).collect();
        missed.sort_unstable();
        counted.extend(missed.chunk_by(|a, b| a == b).map(|same| (same.len(), same[0], card)));
    }
    counted.sort_by_key(|(missed, _, card)| (std::cmp::Reverse(*missed), card.reviews.len()));
    let entry = |(missed, text, card): (usize, &String, &&Card)| MissedKeyPoint {
        question_id: card.question.id.clone(),
        key_point: text.clone(),
        missed,
        attempts: card.reviews.len(),
    };
    counted.into_iter().take(MOST_MISSED).map(entry).collect()
}
