//! The network's operations for training on the CPU: a batch's sequences end to end, with no padding.
//!
//! They are tested, with their gradients, against the plain tensor operations.

mod adam;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod amx;
mod attention;
#[cfg(target_arch = "x86_64")]
mod bf16;
mod buffer;
mod linear;
mod norm;
mod product;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::ops::Range;

pub use adam::update;
use burn::prelude::*;
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rehearse_model::tensors::{Affine, Batch, indices, tensor};
use rehearse_model::{Network, Operations};

pub fn forward(network: &Network<Affine, Affine>, batch: &Batch, dropout: f32, seed: u64) -> Tensor<2> {
    let rows_of = |(index, length): (usize, usize)| (0..length).map(move |position| position * batch.size + index);
    let lengths: Vec<usize> = batch.sequences.iter().map(|sequence| sequence.ids.len()).collect();
    let embedded = select(batch.embedded.clone(), lengths.iter().copied().enumerate().flat_map(rows_of));
    let pass = PackedPass { batch, lengths, dropout, random: RefCell::new(StdRng::seed_from_u64(seed)) };
    network.forward(&pass, &batch.architecture, embedded).0
}

/// A step frees gigabytes, which glibc would hand back to the system and fault in again at the next.
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (option, value) in [(libc::M_MMAP_MAX, 0), (libc::M_TRIM_THRESHOLD, -1), (libc::M_TOP_PAD, 64 << 20)] {
        // SAFETY: `mallopt` takes no pointers, and locks the allocator.
        unsafe { libc::mallopt(option, value) };
    }
}

fn select(input: Tensor<2>, rows: impl Iterator<Item = usize>) -> Tensor<2> {
    let rows = indices(rows.map(|row| row as i32).collect(), &input.device());
    input.select(0, rows)
}

struct PackedPass<'a> {
    batch: &'a Batch,
    lengths: Vec<usize>,
    dropout: f32,
    random: RefCell<StdRng>,
}

impl PackedPass<'_> {
    fn next_dropout(&self) -> Dropout {
        Dropout { rate: self.dropout, seed: self.random.borrow_mut().random() }
    }

    /// Each pool's row of the result, and the rows of states that it averages.
    fn pools(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let starts = self.lengths.iter().scan(0, |next, length| Some(std::mem::replace(next, *next + length)));
        self.batch.sequences.iter().zip(starts).enumerate().flat_map(|(index, (sequence, start))| {
            (index * Batch::POOLS..).zip(sequence.pools().map(move |pool| start + pool.start..start + pool.end))
        })
    }
}

#[derive(Clone, Copy)]
struct Dropout {
    rate: f32,
    seed: u64,
}

impl Dropout {
    const NONE: Self = Self { rate: 0.0, seed: 0 };

    /// 0 for a dropped value, and the factor that makes up for those for a kept one. Each `part` gets its own.
    fn mask(self, part: usize, count: usize) -> Vec<f32> {
        let mut draws = vec![0_u16; count];
        if self.rate > 0.0 {
            Xoshiro256PlusPlus::seed_from_u64(self.seed.wrapping_add(part as u64)).fill(&mut draws[..]);
        }
        let (limit, factor) = ((self.rate * 65_536.0) as u16, (1.0 - self.rate).recip());
        draws.into_iter().map(|draw| f32::from(draw >= limit) * factor).collect()
    }
}

impl Operations for PackedPass<'_> {
    type States = Tensor<2>;
    type Linear = Affine;
    type Norm = Affine;

    fn project(&self, input: &Tensor<2>, linear: &Affine) -> Tensor<2> {
        linear::project(input, linear)
    }

    fn project_gelu(&self, input: &Tensor<2>, linear: &Affine) -> Tensor<2> {
        linear::gelu(linear::project(input, linear))
    }

    fn attend(&self, input: &Tensor<2>, linear: &Affine) -> Tensor<2> {
        attention::attend(linear::project(input, linear), &self.lengths, self.batch.architecture, self.next_dropout())
    }

    fn normalize(&self, input: Tensor<2>, residual: Option<&Tensor<2>>, norm: &Affine) -> Tensor<2> {
        let (residual, dropout) = match residual {
            Some(residual) => (residual.clone(), self.next_dropout()),
            None => (input.zeros_like(), Dropout::NONE),
        };
        norm::normalize(input, residual, norm, self.batch.architecture.norm_epsilon, dropout)
    }

    fn keep_pooled(&self, input: Tensor<2>) -> Tensor<2> {
        select(input, self.pools().flat_map(|(_, rows)| rows))
    }

    fn pool(&self, input: &Tensor<2>) -> Tensor<2> {
        let [kept, _] = input.dims();
        let (mut weights, mut start) = (vec![0.0; self.batch.size * Batch::POOLS * kept], 0);
        for (pool, rows) in self.pools() {
            weights[pool * kept + start..][..rows.len()].fill(1.0 / rows.len() as f32);
            start += rows.len();
        }
        tensor(&weights, kept, &self.batch.embedded.device()).matmul(input.clone())
    }
}
