//! Softmax and GELU on a short exponential, within 0.0001 of the exact ones.
//!
//! Library versions spend most of their time in wasm's `max` and float-to-integer conversion, which x86 has to
//! emulate. These use neither, and the compiler vectorises them.

use std::f32::consts::LOG2_E;

/// Adding this leaves the nearest integer in a float's low bits.
pub const ROUNDER: f32 = 12_582_912.0;
/// Softmax's weight for the highest score.
pub const TOP_WEIGHT: i32 = 1 << 14;

#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}

/// For powers from -126 to 127.
#[inline(always)]
fn exp2(power: f32) -> f32 {
    let rounded = power + ROUNDER;
    let rest = power - (rounded - ROUNDER);
    let near = 1.0 + rest * (0.693_124_2 + rest * (0.240_226_5 + rest * (0.055_906_42 + rest * 0.009_666_36)));
    f32::from_bits(near.to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// Weights for the first `count` scores, zeros after them, and their sum. `scale` turns scores into powers of two.
#[inline(always)]
pub fn softmax_weights(scores: &[i32], scale: f32, weights: &mut [i16], count: usize) -> i32 {
    let top = scores.iter().copied().fold(i32::MIN, i32::max);
    let mut sum = 0;
    for (weight, &score) in weights.iter_mut().zip(scores) {
        let power = larger(score.wrapping_sub(top) as f32 * scale, -60.0);
        *weight = (exp2(power) * TOP_WEIGHT as f32 + ROUNDER).to_bits() as i16;
        sum += i32::from(*weight);
    }
    sum - weights[count..].iter_mut().map(|weight| i32::from(std::mem::take(weight))).sum::<i32>()
}

/// The normal distribution's integral is close to the sigmoid of an odd polynomial, which holds from -7 to 7.
#[inline(always)]
pub fn gelu(value: f32) -> f32 {
    let falling = larger(-larger(value, -7.0), -7.0);
    let square = falling * falling;
    value
        / (1.0
            + exp2(
                falling * (1.595_015_7 * LOG2_E + square * (0.074_011_3 * LOG2_E - square * (0.000_703_03 * LOG2_E))),
            ))
}

#[cfg(test)]
mod tests {
    use rten_simd::SimdUnaryOp;

    #[test]
    fn gelu_is_close_to_the_exact_one() {
        for value in (-3000..3000).map(|step| step as f32 / 100.0) {
            assert!((super::gelu(value) - rten_vecmath::Gelu {}.scalar_eval(value)).abs() < 1e-4, "{value}");
        }
    }
}
