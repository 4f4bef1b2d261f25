//! Grouping rows of like length, so that little of a batch is padding.

use rand::prelude::*;
use rehearse_model::Sequence;

/// Rows are sorted in lots of about this many batches: enough for even lengths, few enough to keep batches varied.
const BATCHES_PER_LOT: usize = 64;

/// The rows in `order`, sorted by length and cut into batches of at most `tokens` with their padding.
pub fn by_length(sequences: &[Sequence], mut order: Vec<usize>, tokens: usize) -> Vec<Vec<usize>> {
    order.sort_by_key(|&row| sequences[row].ids.len());
    let mut batches: Vec<Vec<usize>> = Vec::new();
    for row in order {
        match batches.last_mut() {
            Some(batch) if (batch.len() + 1) * sequences[row].ids.len().next_multiple_of(8) <= tokens => {
                batch.push(row)
            }
            _ => batches.push(vec![row]),
        }
    }
    batches
}

/// Every batch of a run, in order. The same seed gives the same ones, which lets a run resume.
pub fn schedule(sequences: &[Sequence], tokens: usize, epochs: f64, seed: u64) -> Vec<Vec<usize>> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mean_length = sequences.iter().map(|sequence| sequence.ids.len()).sum::<usize>() / sequences.len();
    let mut batches = Vec::new();
    for epoch in 0..epochs.ceil() as usize {
        let mut order: Vec<usize> = (0..sequences.len()).collect();
        order.shuffle(&mut rng);
        order.truncate(((epochs - epoch as f64).min(1.0) * order.len() as f64).ceil() as usize);
        let start = batches.len();
        for lot in order.chunks((BATCHES_PER_LOT * tokens).div_ceil(mean_length)) {
            batches.extend(by_length(sequences, lot.to_vec(), tokens));
        }
        batches[start..].shuffle(&mut rng);
    }
    batches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_epoch_holds_every_row_once_in_batches_that_fit() {
        let mut rng = StdRng::seed_from_u64(1);
        let sequences: Vec<_> = (0..500)
            .map(|_| Sequence { ids: vec![0; rng.random_range(5..200)], answer: 0..0, key_points: vec![] })
            .collect();
        let batches = schedule(&sequences, 1024, 1.0, 7);
        assert!(batches.iter().all(|batch| batch.iter().all(|&row| sequences[row].ids.len() * batch.len() <= 1024)));
        let mut rows = batches.concat();
        rows.sort_unstable();
        assert_eq!(rows, (0..500).collect::<Vec<_>>());
        assert_eq!(batches, schedule(&sequences, 1024, 1.0, 7));
    }
}
