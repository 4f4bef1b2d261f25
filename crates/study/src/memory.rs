//! How well one question is remembered, by FSRS.

use fsrs::{FSRS, FSRS6_DEFAULT_DECAY, MemoryState, current_retrievability};
use rehearse_bank::Status;
use rehearse_grader::Grade;
use serde::{Deserialize, Serialize};

pub const DAY: f64 = 86_400_000.0;
/// A question is due when the chance of recalling it falls to this.
const RETENTION: f32 = 0.9;
/// The chance of recall to aim for on the day of the exam.
const EXAM_RETENTION: f64 = 0.95;
/// From this share of the points, an answer counts as recalled with effort.
const HARD_SHARE: f64 = 0.6;
const RETRY_AFTER: f64 = 10.0 * 60_000.0;

/// What scheduling needs of one first try.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Review {
    pub at: f64,
    pub share: f64,
    /// The texts of the key points that were not covered.
    pub missed: Vec<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Calendar {
    pub now: f64,
    #[serde(default)]
    pub exam_at: Option<f64>,
    pub utc_offset_minutes: f64,
}

/// The state after one review.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    pub at: f64,
    share: f64,
    state: MemoryState,
    interval: f64,
}

impl Review {
    pub fn of(grade: &Grade, at: f64) -> Self {
        let missed = grade.key_points.iter().filter(|point| point.status != Status::Covered && grade.share() < 1.0);
        Self { at, share: grade.share(), missed: missed.map(|point| point.text.clone()).collect() }
    }
}

impl Memory {
    /// The state after each of `reviews`, which are in order of time.
    pub fn replay(fsrs: &FSRS, reviews: &[Review]) -> Vec<Self> {
        let mut memories: Vec<Self> = Vec::with_capacity(reviews.len());
        for &Review { at, share, .. } in reviews {
            let last = memories.last();
            let days = last.map_or(0.0, |last| ((at - last.at) / DAY).round()) as u32;
            let Ok(next) = fsrs.next_states(last.map(|last| last.state), RETENTION, days) else { continue };
            let (state, interval) = match share {
                1.0.. => (next.good.memory, f64::from(next.good.interval) * DAY),
                HARD_SHARE.. => (next.hard.memory, f64::from(next.hard.interval) * DAY),
                _ => (next.again.memory, RETRY_AFTER),
            };
            memories.push(Self { at, share, state, interval });
        }
        memories
    }

    fn recall(&self, at: f64) -> f64 {
        current_retrievability(self.state, ((at - self.at) / DAY).max(0.0) as f32, FSRS6_DEFAULT_DECAY).into()
    }

    /// The share of the points to expect at a time.
    pub fn mastery(&self, at: f64) -> f64 {
        self.share * self.recall(at)
    }

    /// A question that would not be safe in the exam comes back after half of the time that is left, at the latest.
    pub fn is_due(&self, calendar: &Calendar) -> bool {
        let exam = calendar.exam_at.filter(|&exam| exam > calendar.now && self.mastery(exam) < EXAM_RETENTION);
        calendar.now >= self.at + exam.map_or(self.interval, |exam| self.interval.min((exam - self.at) / 2.0))
    }
}
