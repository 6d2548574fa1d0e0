//! Maskgen: Algorithm 8 of the paper.
//!
//! The masks are successive states of G512, two to a state. They are kept as little-endian lanes,
//! ready to load.

use super::g512;
use super::{BLOCK_BYTES, STATE_BYTES, encoding};
use crate::simd::{Halves, Register, WordHalves, unroll};
use crate::wipe::{Secret, Stack};

pub type StateBytes = [u8; STATE_BYTES];

#[inline(always)]
fn write(lanes: [WordHalves; 8], out: &mut StateBytes) {
    let out: &mut [[u8; 8]; 8] = bytemuck::must_cast_mut(out);
    unroll!(for i in 0..8 => lanes[i].join().store(&mut out[i]));
}

/// Fills `masks` with the states that follow its first.
#[inline(never)]
fn continue_from_first(stack: &Stack, masks: &mut [StateBytes]) {
    stack.mark();
    debug_assert!(!masks.is_empty());
    let Some((first, rest)) = masks.split_first_mut() else {
        return;
    };
    let mut state: g512::State = bytemuck::must_cast(*first);
    unroll!(for i in 0..8 => state[i] = u64::from_le(state[i]));
    let mut lanes = g512::to_lanes(&state);
    for out in rest {
        lanes = g512::permute::<4>(lanes);
        write(lanes, out);
    }
}

/// Fills `cache`, which is not empty, with the first masks of `key`.
#[inline(never)]
pub fn fill_cache(stack: &Stack, key: &[u8], cache: &mut [StateBytes]) {
    stack.mark();
    let mut padded = [0; STATE_BYTES];
    encoding::pad(key, key.len() as u64, &mut padded);
    if let Some(first) = cache.first_mut() {
        write(
            g512::permute::<6>(g512::to_lanes(&g512::from_bytes(&padded))),
            first,
        );
    }
    continue_from_first(stack, cache);
}

/// A position in the masks of a key.
pub struct Masks<'a> {
    cache: &'a [u8],
    /// The bytes of the cache that have been used.
    used: usize,
    /// The blocks that have been used beyond the cache, and the last state made for them.
    beyond: u64,
    latest: Secret<StateBytes>,
}

impl Clone for Masks<'_> {
    #[inline(always)]
    fn clone(&self) -> Self {
        let latest = self.latest.clone();
        Self { latest, ..*self }
    }
}

/// Room to make masks in: the latest state, then new ones.
pub type Scratch = [StateBytes; 1 + 16];

impl<'a> Masks<'a> {
    #[inline(always)]
    pub fn new(cache: &'a [StateBytes], used: usize) -> Self {
        // The masks beyond the cache carry on from its last state, so it must have one.
        debug_assert!(!cache.is_empty() && used <= size_of_val(cache));
        Self {
            cache: cache.as_flattened(),
            used,
            beyond: 0,
            latest: Secret::zeroed(),
        }
    }

    /// Up to `len` bytes of masks from the cache.
    #[inline(always)]
    pub fn take_cached(&mut self, len: usize) -> &'a [u8] {
        let left = self.cache.get(self.used..).unwrap_or_default();
        let taken = left.get(..len).unwrap_or(left);
        self.used += taken.len();
        taken
    }

    /// Up to `len` bytes of the masks beyond the cache, and at least one block.
    #[inline]
    pub fn make<'s>(&mut self, stack: &Stack, len: usize, scratch: &'s mut Scratch) -> &'s [u8] {
        // After an odd number of blocks, the latest state has a mask left.
        let start = STATE_BYTES - (self.beyond % 2) as usize * BLOCK_BYTES;
        let end = start + len.min(size_of::<Scratch>() - start);
        let last = ((end - 1) / STATE_BYTES).min(scratch.len() - 1);

        scratch[0] = match self.cache.last_chunk() {
            Some(end_of_cache) if self.beyond == 0 => *end_of_cache,
            _ => *self.latest,
        };
        continue_from_first(stack, &mut scratch[..=last]);
        *self.latest = scratch[last];
        self.beyond += ((end - start) / BLOCK_BYTES) as u64;
        &scratch.as_flattened()[start..end]
    }
}
