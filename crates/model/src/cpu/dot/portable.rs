//! Plain loops, which the compiler vectorises as it can.

use super::{Block, Dot, PANEL, ROWS, Weights};

#[derive(Clone, Copy)]
pub struct Portable;

impl Dot<PANEL> for Portable {
    type Quad = [i16; 4];

    #[inline(always)]
    fn accumulate(self, block: &Block<[i16; 4]>, weights: &Weights<PANEL>, sums: &mut [[f32; PANEL]; ROWS]) {
        for (row, sums) in sums.iter_mut().enumerate() {
            let mut products = [block.corrections[row].iter().sum::<i32>(); PANEL];
            for (quads, weights) in block.quads.iter().zip(weights) {
                for (product, weights) in products.iter_mut().zip(weights) {
                    *product += quads[row]
                        .iter()
                        .zip(weights)
                        .map(|(&input, &weight)| i32::from(input * i16::from(weight)))
                        .sum::<i32>();
                }
            }
            sums.iter_mut().zip(products).for_each(|(sum, product)| *sum += product as f32 * block.scales[row]);
        }
    }
}
