//! Where a value that depends on secrets becomes public. The checks for constant time allow these
//! two functions by name, so each stays out of line.

use crate::simd::Row;
use ctutils::{Choice, CtEq};

/// Whether each of these `pairs` of tags, or of parts of tags, is equal. It takes constant time. The
/// caller must mark its frame.
#[inline(always)]
pub fn all_match<'a>(pairs: impl IntoIterator<Item = (&'a [u8; 16], &'a [u8; 16])>) -> bool {
    let mut matched = Choice::TRUE;
    for (a, b) in pairs {
        matched &= u128::from_ne_bytes(*a).ct_eq(&u128::from_ne_bytes(*b));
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
