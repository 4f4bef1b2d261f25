//! Large products on Intel's matrix units, in bf16 summed in f32. Their intrinsics are unstable, hence the assembly.

use std::arch::asm;
use std::arch::x86_64::*;
use std::array::from_fn;
use std::sync::LazyLock;

use bytemuck::cast;
use rayon::prelude::*;

use super::product::View;

const LANES: usize = 16;
/// Matrices are cut into squares with this side.
const SIDE: usize = 2 * LANES;
/// So many squares of the right matrix stay in a core's second-level cache.
const CACHED_SQUARES: usize = 600;

/// What a matrix register holds: in each lane, two neighbours along the depth.
type Tile = [__m512i; LANES];
type Square = [Tile; 2];

/// Linux lends the matrix registers only to a process that asks.
pub fn is_available() -> bool {
    const ARCH_REQ_XCOMP_PERM: usize = 0x1023;
    const XFEATURE_XTILEDATA: usize = 18;
    const AMX_BF16: u32 = 1 << 22;
    static GRANTED: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx512bf16")
            && __cpuid_count(7, 0).edx & AMX_BF16 != 0
            // SAFETY: the request takes no pointers.
            && unsafe { libc::syscall(libc::SYS_arch_prctl, ARCH_REQ_XCOMP_PERM, XFEATURE_XTILEDATA) } == 0
    });
    *GRANTED
}

/// Adds `left · right` to `output`, whose rows lie `stride` apart.
///
/// # Safety
/// [`is_available`] must have returned true.
#[target_feature(enable = "avx512bf16")]
pub unsafe fn add_product(left: View, right: View, output: &mut [f32], stride: usize) {
    let ([rows, depth], [_, columns]) = (left.counts, right.counts);
    let output = &mut output[..(rows - 1) * stride + columns];
    let reach = CACHED_SQUARES.div_ceil(columns.div_ceil(SIDE)) * SIDE;
    for start in (0..depth).step_by(reach) {
        let [left, right] = [left, right.transposed()].map(|view| view.columns(start, reach.min(depth - start)));
        let right: Vec<_> = (0..columns).into_par_iter().step_by(SIDE).map(|first| pack(right, first, true)).collect();
        output.par_chunks_mut(SIDE * stride).enumerate().for_each(|(index, output)| {
            let (left, mut sums) = (pack(left, index * SIDE, false), [[_mm512_setzero_ps(); 2]; SIDE]);
            // SAFETY: the caller vouches for the registers, which are shaped before they are used.
            unsafe {
                shape_registers();
                for (right, first) in right.iter().zip((0..).step_by(SIDE)) {
                    multiply(&left, right, &mut sums);
                    for (row, &sums) in output.chunks_mut(stride).zip(&sums) {
                        let sums: [f32; SIDE] = cast(sums);
                        row[first..columns].iter_mut().zip(sums).for_each(|(value, sum)| *value += sum);
                    }
                }
                asm!("tilerelease");
            }
        });
    }
}

/// Gives this thread's eight registers the shape of a [`Tile`].
unsafe fn shape_registers() {
    let shapes: [u8; 64] = from_fn(|byte| match byte {
        0 => 1,
        16..32 if byte % 2 == 0 => size_of::<__m512i>() as u8,
        48..56 => LANES as u8,
        _ => 0,
    });
    // SAFETY: it reads 64 bytes.
    unsafe { asm!("ldtilecfg [{}]", in(reg) &shapes, options(readonly, nostack)) };
}

/// The compiler never uses the matrix registers, so they keep their values from one block of assembly to the next.
#[inline]
unsafe fn multiply(left: &[Square], right: &[Square], sums: &mut [[__m512; 2]; SIDE]) {
    // SAFETY: each load reads one tile, and each store writes a quarter of `sums`.
    unsafe {
        asm!("tilezero tmm0", "tilezero tmm1", "tilezero tmm2", "tilezero tmm3", options(nomem, nostack));
        for (left, right) in left.iter().zip(right) {
            asm!(
                "tileloadd tmm4, [{left} + {line}]",
                "tileloaddt1 tmm6, [{right} + {line}]",
                "tdpbf16ps tmm0, tmm4, tmm6",
                "tileloaddt1 tmm7, [{right} + {line} + 1024]",
                "tdpbf16ps tmm1, tmm4, tmm7",
                "tileloadd tmm5, [{left} + {line} + 1024]",
                "tdpbf16ps tmm2, tmm5, tmm6",
                "tdpbf16ps tmm3, tmm5, tmm7",
                left = in(reg) left, right = in(reg) right, line = in(reg) 64_usize,
                options(readonly, nostack),
            );
        }
        asm!(
            "tilestored [{sums} + {line}], tmm0",
            "tilestored [{sums} + {line} + 64], tmm1",
            "tilestored [{sums} + {line} + 2048], tmm2",
            "tilestored [{sums} + {line} + 2112], tmm3",
            sums = in(reg) sums, line = in(reg) 128_usize,
            options(nostack),
        );
    }
}

/// The squares of [`SIDE`] rows from `first`, along the depth. A right matrix's tiles have a row in each lane.
///
/// The view's rows or its columns must be contiguous.
#[target_feature(enable = "avx512bf16")]
fn pack(view: View, first: usize, is_right: bool) -> Vec<Square> {
    let has_rows_in_lanes = view.strides[0] == 1;
    let interleave = cast(from_fn::<u16, SIDE, _>(|index| (index / 2 + index % 2 * LANES) as u16));
    let round = |low, high| cast::<_, __m512i>(_mm512_cvtne2ps_pbh(high, low));
    let tile = |start: usize, first: usize| -> Tile {
        let tile = from_fn(|index| {
            if has_rows_in_lanes {
                let [even, odd] = from_fn(|side| lanes(view.transposed(), start + 2 * index + side, first));
                _mm512_permutexvar_epi16(interleave, round(even, odd))
            } else {
                round(lanes(view, first + index, start), lanes(view, first + index, start + LANES))
            }
        });
        if has_rows_in_lanes == is_right { tile } else { transpose(tile) }
    };
    (0..view.counts[1]).step_by(SIDE).map(|start| [tile(start, first), tile(start, first + LANES)]).collect()
}

/// Part of a contiguous row, with zeros beyond the view's edges.
#[inline]
#[target_feature(enable = "avx512f")]
fn lanes(View { values, counts: [rows, columns], strides }: View, row: usize, column: usize) -> __m512 {
    if row >= rows || column >= columns {
        return _mm512_setzero_ps();
    }
    let part = &values[row * strides[0] + column..][..LANES.min(columns - column)];
    // SAFETY: the mask reads as many floats as `part` has.
    unsafe { _mm512_maskz_loadu_ps(u16::MAX >> (LANES - part.len()), part.as_ptr()) }
}

/// Four perfect shuffles turn 16 rows into 16 columns.
#[inline]
#[target_feature(enable = "avx512f")]
fn transpose(tile: Tile) -> Tile {
    let zips: [__m512i; 2] = cast(from_fn::<u32, SIDE, _>(|index| (index / 2 + index % 2 * LANES) as u32));
    let shuffle = |tile: Tile| -> Tile {
        from_fn(|row| _mm512_permutex2var_epi32(tile[row / 2], zips[row % 2], tile[row / 2 + LANES / 2]))
    };
    shuffle(shuffle(shuffle(shuffle(tile))))
}
