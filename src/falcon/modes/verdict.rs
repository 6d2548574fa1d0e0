//! Where a value that depends on secrets becomes public. The checks for constant time allow these
//! two functions by name, so each stays out of line.

use crate::simd::Row;
use crate::wipe::Stack;
use ctutils::{Choice, CtEq};

/// Compares two tags in constant time. `N` is a multiple of 16.
#[inline(always)]
pub fn tags_match<const N: usize>(stack: &Stack, a: &[u8; N], b: &[u8; N]) -> bool {
    const { assert!(N.is_multiple_of(16)) };
    stack.mark();
    let (a, b, mut matched) = (a.as_chunks().0, b.as_chunks().0, Choice::TRUE);
    for i in 0..N / 16 {
        matched &= u128::from_ne_bytes(a[i]).ct_eq(&u128::from_ne_bytes(b[i]));
    }
    reveal_verdict(matched)
}

/// The one branch on secrets: whether the tag matched, which the caller is about to learn anyway.
#[inline(never)]
fn reveal_verdict(matched: Choice) -> bool {
    if matched.to_bool() {
        zeroize::optimization_barrier(&());
        return core::hint::black_box(true);
    }
    false
}

/// SIV's tag is sent in the clear, so CTR may branch on it as on any other IV.
#[inline(never)]
pub extern "C" fn publish_tag(tag: &mut Row) {
    core::hint::black_box(tag);
}
