//! Maskgen: Algorithm 8 of the paper.
//!
//! The masks are successive states of G512, two to a state. They are kept as little-endian lanes,
//! ready to load.

use super::g512::{self, State};
use super::{BLOCK_BYTES, STATE_BYTES, encoding};
use crate::secret::Secret;
use crate::simd::unroll;

pub type StateBytes = [u8; STATE_BYTES];

#[inline(always)]
fn write(state: &State, out: &mut StateBytes) {
    unroll!(for i in 0..8 => out.as_chunks_mut().0[i] = state[i].to_le_bytes());
}

/// Fills `masks` with the states that follow its first.
#[inline(never)]
fn continue_from_first(masks: &mut [StateBytes]) {
    let Some((first, rest)) = masks.split_first_mut() else {
        return;
    };
    let mut state = [0; 8];
    unroll!(for i in 0..8 => state[i] = u64::from_le_bytes(first.as_chunks().0[i]));
    for out in rest {
        state = g512::permute::<4>(&state);
        write(&state, out);
    }
}

/// Fills `cache` with the first masks of `key`.
#[inline(never)]
pub fn fill_cache(key: &[u8], cache: &mut [StateBytes]) {
    let mut padded = Secret::zeroed();
    encoding::pad(key, key.len() as u64, &mut padded);
    if let Some(first) = cache.first_mut() {
        write(&g512::permute::<6>(&g512::from_bytes(&padded)), first);
    }
    continue_from_first(cache);
}

/// The masks that a hash has not used yet.
#[derive(Clone)]
pub struct Masks<'a> {
    cached: &'a [u8],
    /// The last state of the cache.
    end_of_cache: &'a StateBytes,
    /// Once past the cache: the last state made, and whether its second mask is unused.
    latest: Secret<StateBytes>,
    past_cache: bool,
    half_used: bool,
}

/// Room to make masks in: the latest state, then new ones.
pub type Scratch = Secret<[StateBytes; 1 + 8]>;

impl<'a> Masks<'a> {
    #[inline(always)]
    pub fn new(cache: &'a [StateBytes]) -> Self {
        Self {
            cached: cache.as_flattened(),
            end_of_cache: cache.last().unwrap_or(&[0; STATE_BYTES]),
            latest: Secret::zeroed(),
            past_cache: false,
            half_used: false,
        }
    }

    /// Up to `len` bytes of masks from the cache.
    #[inline(always)]
    pub fn take_cached(&mut self, len: usize) -> &'a [u8] {
        let taken;
        (taken, self.cached) = self.cached.split_at(len.min(self.cached.len()));
        taken
    }

    /// Up to `len` bytes of the masks beyond the cache, and at least one block.
    #[inline]
    pub fn make<'s>(&mut self, len: usize, scratch: &'s mut Scratch) -> &'s [u8] {
        let start = if self.half_used {
            BLOCK_BYTES
        } else {
            STATE_BYTES
        };
        let end = start + len.min(size_of::<Scratch>() - start);
        let last = ((end - 1) / STATE_BYTES).min(scratch.len() - 1);

        scratch[0] = if self.past_cache {
            *self.latest
        } else {
            *self.end_of_cache
        };
        continue_from_first(&mut scratch[..=last]);
        *self.latest = scratch[last];
        self.past_cache = true;
        self.half_used = !end.is_multiple_of(STATE_BYTES);
        &scratch.as_flattened()[start..end]
    }
}
