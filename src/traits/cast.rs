//! Views of memory that neither `inout` nor `bytemuck` offers.

#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};
use cipher::InOutBuf;
use cipher::array::{Array, ArraySize};

/// A buffer of blocks as a buffer of bytes.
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

/// An array of `A + B` elements. Stable Rust cannot write that sum when `B` is a round count.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ArrayOfSum<T, const A: usize, const B: usize>([T; A], [T; B]);

// SAFETY: two arrays of one type lie end to end in C's layout, with no padding.
unsafe impl<T: Pod, const A: usize, const B: usize> Pod for ArrayOfSum<T, A, B> {}
// SAFETY: both fields can be zeroed.
unsafe impl<T: Pod, const A: usize, const B: usize> Zeroable for ArrayOfSum<T, A, B> {}

impl<T: Pod, const A: usize, const B: usize> ArrayOfSum<T, A, B> {
    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        bytemuck::must_cast_slice(core::slice::from_ref(self))
    }

    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        bytemuck::must_cast_slice_mut(core::slice::from_mut(self))
    }
}
