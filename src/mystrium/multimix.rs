//! The keyed hash Multimix: Algorithms 7 and 9 of the paper.

use super::g512::State;
use super::masks::{Masks, Scratch, StateBytes};
use super::multimixer::multimixer128;
use super::{BLOCK_BYTES, encoding};
use crate::backend::Backend;
use crate::secret::Secret;

/// The hash of a sequence of strings so far.
#[derive(Clone)]
pub struct Hash<'a> {
    pub digest: Secret<State>,
    pub backend: Backend,
    masks: Masks<'a>,
}

impl<'a> Hash<'a> {
    #[inline(always)]
    pub fn new(cache: &'a [StateBytes], backend: Backend) -> Self {
        Self {
            digest: Secret::zeroed(),
            backend,
            masks: Masks::new(cache),
        }
    }

    /// Adds a whole string.
    #[inline]
    pub fn absorb(&mut self, string: &[u8]) {
        let (blocks, tail) = string.as_chunks::<BLOCK_BYTES>();
        self.absorb_blocks(blocks.as_flattened());
        self.end_string(tail, string.len() as u64);
    }

    /// Adds whole blocks of a string.
    #[inline(always)]
    pub fn absorb_blocks(&mut self, blocks: &[u8]) {
        let masks = self.masks.take_cached(blocks.len());
        let (covered, beyond) = blocks.split_at(masks.len().min(blocks.len()));
        if !covered.is_empty() {
            multimixer128(self.backend, &mut self.digest, masks, covered);
        }
        if !beyond.is_empty() {
            self.absorb_beyond_cache(beyond);
        }
    }

    #[inline(never)]
    fn absorb_beyond_cache(&mut self, mut blocks: &[u8]) {
        let mut scratch = Scratch::zeroed();
        while !blocks.is_empty() {
            let masks = self.masks.make(blocks.len(), &mut scratch);
            let now;
            (now, blocks) = blocks.split_at(masks.len().min(blocks.len()));
            multimixer128(self.backend, &mut self.digest, masks, now);
        }
    }

    /// Adds what is left of a string after its whole blocks.
    #[inline(always)]
    pub fn end_string(&mut self, tail: &[u8], string_len: u64) {
        let mut padded = Secret::zeroed();
        self.absorb_blocks(encoding::pad(tail, string_len, &mut padded));
    }
}
