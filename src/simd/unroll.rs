//! Loops over registers.

/// A loop of at most eight steps, written out, so that the arrays it indexes stay in registers
/// at every optimisation level. Those arrays must start as zeros: `[x; N]` is otherwise a loop too.
macro_rules! unroll {
    (for $i:ident in 0..$count:expr => $body:expr) => {{
        const { assert!($count <= 8) };
        crate::simd::unroll!(@steps $i, $count, $body, 0 1 2 3 4 5 6 7);
    }};
    (@steps $i:ident, $count:expr, $body:expr, $($step:literal)*) => {$(
        if const { $step < $count } {
            let $i = crate::simd::unrolled_index($step);
            $body;
        }
    )*};
}
pub(crate) use unroll;

/// The identity. Behind a call, the index of a step that is left out does not trip the lint
/// against indexing out of bounds.
#[inline(always)]
pub const fn unrolled_index(index: usize) -> usize {
    index
}
