//! What to practise next, and a student's progress. Times are milliseconds since 1970.

mod exam;
mod identity;
mod memory;
mod progress;
mod study;

pub use memory::{Calendar, Review};
pub use progress::{Day, MissedKeyPoint, Progress, Standing, TopicProgress};
pub use study::{History, Outline, Selection, Study};
