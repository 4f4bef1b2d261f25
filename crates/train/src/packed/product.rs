//! Matrix products over strided views, which let attention's heads be multiplied where they lie.

use gemm::Parallelism;

/// Smaller products take less time than sharing them among cores, or rounding them to bf16.
const LARGE: usize = 1 << 24;

/// A matrix inside a slice.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub values: &'a [f32],
    /// Of rows, then of columns.
    pub counts: [usize; 2],
    pub strides: [usize; 2],
}

impl<'a> View<'a> {
    pub fn new(values: &'a [f32], columns: usize) -> Self {
        Self { values, counts: [values.len() / columns, columns], strides: [columns, 1] }
    }

    pub fn columns(self, start: usize, count: usize) -> Self {
        Self { values: &self.values[start * self.strides[1]..], counts: [self.counts[0], count], ..self }
    }

    pub fn transposed(mut self) -> Self {
        self.counts.reverse();
        self.strides.reverse();
        self
    }

    fn fits(self) -> bool {
        (self.counts[0] - 1) * self.strides[0] + (self.counts[1] - 1) * self.strides[1] < self.values.len()
    }

    pub fn times(self, right: View) -> Vec<f32> {
        let mut output = vec![0.0; self.counts[0] * right.counts[1]];
        self.add_product(right, &mut output, right.counts[1]);
        output
    }

    /// Adds `self · right` to `output`, whose rows lie `stride` apart.
    pub fn add_product(self, right: View, output: &mut [f32], stride: usize) {
        let ([rows, depth], [right_depth, columns]) = (self.counts, right.counts);
        let target = View { values: output, counts: [rows, columns], strides: [stride, 1] };
        assert!(depth == right_depth && columns <= stride && self.fits() && right.fits() && target.fits());
        let is_large = rows * columns * depth >= LARGE;
        #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
        if is_large && super::amx::is_available() {
            // SAFETY: it is available.
            return unsafe { super::amx::add_product(self, right, output, stride) };
        }
        #[cfg(target_arch = "x86_64")]
        if is_large && super::bf16::is_fast() {
            // SAFETY: the processor has the instructions.
            return unsafe { super::bf16::add_product(self, right, output, stride) };
        }
        let threads = if is_large { Parallelism::Rayon(0) } else { Parallelism::None };
        // SAFETY: all three matrices lie inside their slices, and the output's rows do not overlap.
        unsafe {
            gemm::gemm(
                rows,
                columns,
                depth,
                output.as_mut_ptr(),
                1,
                stride as isize,
                true,
                self.values.as_ptr(),
                self.strides[1] as isize,
                self.strides[0] as isize,
                right.values.as_ptr(),
                right.strides[1] as isize,
                right.strides[0] as isize,
                1.0,
                1.0,
                false,
                false,
                false,
                threads,
            );
        }
    }
}
