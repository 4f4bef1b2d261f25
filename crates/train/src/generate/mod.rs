//! Further training rows, made from the corpora's own.

mod augmentation;
mod edits;
mod phrases;
mod transfer;
mod variant;

use std::collections::{BTreeMap, HashSet};
use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

pub use augmentation::Augmentation;
use rand::prelude::*;
use rayon::prelude::*;
pub use transfer::Transfer;
pub use variant::Variant;

use crate::Example;
use crate::corpus::Corpora;

/// A kind that suits few rows, or has run out of new ones, is given up after this many tries per row wanted.
const TRIES_PER_ROW: usize = 12;
/// Each lot has its own seed, so the rows do not depend on the number of cores.
const TRIES_PER_LOT: usize = 256;
const LOTS_AT_ONCE: usize = 64;

pub trait Kind: Copy + Debug + Sync {
    /// A new row, or `None` if the rows drawn do not suit this kind.
    fn make(self, corpora: &Corpora, rng: &mut StdRng) -> Option<Example>;
}

/// Up to `counts` different rows of each kind.
pub fn rows<K: Kind>(counts: &BTreeMap<K, usize>, corpora: &Corpora, seed: u64) -> Vec<Example> {
    let mut seeds = StdRng::seed_from_u64(seed);
    let (mut rows, mut seen) = (Vec::new(), HashSet::new());
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    for (kind, &count) in counts {
        let source: Arc<str> = format!("{kind:?}").into();
        let lot = |&seed: &u64| {
            let mut rng = StdRng::seed_from_u64(seed);
            (0..TRIES_PER_LOT).filter_map(move |_| kind.make(corpora, &mut rng))
        };
        let lots: Vec<u64> = (0..(count * TRIES_PER_ROW).div_ceil(TRIES_PER_LOT)).map(|_| seeds.random()).collect();
        let made = lots.chunks(LOTS_AT_ONCE).flat_map(|lots| lots.par_iter().flat_map_iter(lot).collect::<Vec<_>>());
        let new = made.filter(|row| {
            !row.answer.trim().is_empty() && seen.insert(hasher.hash_one((&row.answer, &row.key_points)))
        });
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
