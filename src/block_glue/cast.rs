//! Buffers of blocks as buffers of bytes, which `inout` does not offer.

#![allow(unsafe_code)]

use cipher::InOutBuf;
use cipher::array::{Array, ArraySize};

#[inline(always)]
pub fn as_bytes<'i, 'o, N: ArraySize>(
    blocks: InOutBuf<'i, 'o, Array<u8, N>>,
) -> InOutBuf<'i, 'o, u8> {
    let len = size_of_val(blocks.get_in());
    let (input, output) = blocks.into_raw();
    // SAFETY: a block is `N` bytes with no padding, so this is the same memory under the same
    // borrows, and the two halves are still either equal or disjoint.
    unsafe { InOutBuf::from_raw(input.cast(), output.cast(), len) }
}

/// [`as_bytes`] for the buffers of cipher 0.4.
#[cfg(feature = "cipher04")]
#[inline(always)]
pub fn as_bytes04<'i, 'o, N: cipher04::ArrayLength<u8>>(
    blocks: cipher04::inout::InOutBuf<'i, 'o, cipher04::generic_array::GenericArray<u8, N>>,
) -> InOutBuf<'i, 'o, u8> {
    let len = size_of_val(blocks.get_in());
    let (input, output) = blocks.into_raw();
    // SAFETY: as in `as_bytes`; both versions of `InOutBuf` keep the same invariants.
    unsafe { InOutBuf::from_raw(input.cast(), output.cast(), len) }
}
