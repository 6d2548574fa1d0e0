//! Targets without assembly of their own here. Their stack is wiped, but not their registers.

use core::hint::black_box;

/// An address below the calling function's frame: that of a local in a function that it calls.
#[inline(never)]
pub fn stack_pointer(local: usize) -> usize {
    black_box(&raw const local).addr()
}

#[inline(always)]
pub fn clear_integer_registers() {}

#[inline(always)]
pub fn clear_vector_registers() {}
