//! The macros of the lane layer. The one that enables instruction sets is in `vector.rs`.

/// Keeps the items for the target's family of vector instructions.
///
/// The conditions name a feature as well as an architecture, because soft-float targets such as
/// `x86_64-unknown-none` have no vector registers.
macro_rules! by_architecture {
    (vector { $($item:item)* }) => {
        crate::simd::by_architecture! { x86 { $($item)* } neon { $($item)* } }
    };
    (x86 { $($x86:item)* } neon { $($neon:item)* } $(other { $($other:item)* })?) => {
        crate::simd::by_architecture! {
            @cfg
            all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"),
            all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
            { $($x86)* } { $($neon)* } { $($($other)*)? }
        }
    };
    (@cfg $is_x86:meta, $is_neon:meta, { $($x86:item)* } { $($neon:item)* } { $($other:item)* }) => {
        $(#[cfg($is_x86)] $x86)*
        $(#[cfg($is_neon)] $neon)*
        $(#[cfg(not(any($is_x86, $is_neon)))] $other)*
    };
}
pub(crate) use by_architecture;

/// A loop of at most eight steps, written out, so that the arrays it indexes stay in registers
/// at every optimisation level. Those arrays must start as zeros: `[x; N]` is otherwise a loop too.
macro_rules! unroll {
    (for $i:ident in 0..$count:expr => $body:expr) => {{
        const { assert!($count <= 8) };
        crate::simd::unroll!(@steps $i, $count, $body, 0 1 2 3 4 5 6 7);
    }};
    (@steps $i:ident, $count:expr, $body:expr, $($step:literal)*) => {$(
        if const { $step < $count } {
            // Behind a call, the index of a dropped step does not trip the bounds lint.
            let $i = crate::simd::step($step);
            $body;
        }
    )*};
}
pub(crate) use unroll;

/// The identity, for [`unroll`].
#[inline(always)]
pub const fn step(index: usize) -> usize {
    index
}
