//! Facts that callers guarantee, and that the types do not show.

/// Passes on `fact`, which is always true. A debug build panics if it is not.
///
/// Returning early without the fact teaches it to the compiler, which then drops the checks on
/// indices. A release build is so left with no path to a panic.
#[inline(always)]
pub fn holds(fact: bool) -> bool {
    debug_assert!(
        fact,
        "a kernel was given a length that its callers rule out"
    );
    fact
}
