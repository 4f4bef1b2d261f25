//! Further training rows, made from the corpora's own.

mod augmentation;
mod edits;
mod phrases;
mod transfer;

use std::collections::{BTreeMap, HashSet};
use std::fmt::Debug;
use std::sync::Arc;

pub use augmentation::Augmentation;
use rand::prelude::*;
pub use transfer::Transfer;

use crate::Example;
use crate::corpus::Corpora;

/// A kind that suits few rows, or has run out of new ones, is given up after this many tries per row wanted.
const TRIES_PER_ROW: usize = 12;

pub trait Kind: Copy + Debug {
    /// A new row, or `None` if the rows drawn do not suit this kind.
    fn make(self, corpora: &Corpora, rng: &mut StdRng) -> Option<Example>;
}

/// Up to `counts` different rows of each kind.
pub fn rows<K: Kind>(counts: &BTreeMap<K, usize>, corpora: &Corpora, seed: u64) -> Vec<Example> {
    let mut rng = StdRng::seed_from_u64(seed);
    let (mut rows, mut seen) = (Vec::new(), HashSet::new());
    for (kind, &count) in counts {
        let source: Arc<str> = format!("{kind:?}").into();
        let made = (0..count * TRIES_PER_ROW).filter_map(|_| kind.make(corpora, &mut rng));
        let new = made
            .filter(|row| !row.answer.trim().is_empty() && seen.insert((row.answer.clone(), row.key_points.clone())));
        rows.extend(new.take(count).map(|row| Example { source: source.clone(), ..row }));
    }
    rows
}

impl Corpora {
    /// A question's answers. Every question is as likely, however many it has.
    fn any_question(&self, rng: &mut StdRng) -> Option<&[Example]> {
        self.questions.choose(rng).map(Vec::as_slice)
    }

    /// A question's answers, drawn so that a much-answered question comes up more often, up to a point.
    fn busy_question(&self, rng: &mut StdRng) -> Option<&[Example]> {
        (0..64).filter_map(|_| self.any_question(rng).filter(|answers| rng.random_range(0..80) < answers.len())).next()
    }

    /// An answer to some other question, in `like`'s language.
    fn stranger(&self, like: &Example, rng: &mut StdRng) -> Option<&Example> {
        let mut drawn = (0..64).filter_map(|_| self.any_question(rng)?.choose(rng));
        drawn.find(|other| other.question != like.question && other.answer_language() == like.answer_language())
    }
}
