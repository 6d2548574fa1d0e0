//! The keyed hash Multimix: Algorithms 7 and 9 of the paper.
//!
//! Each string is padded to whole blocks, and the strings lie end to end. Block i is added to mask
//! i, and the digest is the sum of F-128 of them all. So blocks can be hashed in any order, and a
//! string by itself, given its position.

use super::g512::{self, State};
use super::masks::{Masks, StateBytes};
use super::multimixer::multimixer128;
use super::{BLOCK_BYTES, STATE_BYTES, encoding};
use crate::backend::Backend;
use crate::simd::{Cpu, Portable};
use crate::wipe::{Secret, Stack};

/// The hash of a sequence of strings so far.
pub struct Hash<'a> {
    pub digest: Secret<State>,
    pub backend: Backend,
    masks: Masks<'a>,
}

impl Clone for Hash<'_> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self {
            digest: Secret(g512::copy(&self.digest)),
            backend: self.backend,
            masks: self.masks.clone(),
        }
    }
}

impl<'a> Hash<'a> {
    /// Starts `position` bytes into the masks, which is within the cache.
    #[inline(always)]
    pub fn new(cache: &'a [StateBytes], backend: Backend, position: usize) -> Self {
        Self {
            digest: Secret::zeroed(),
            backend,
            masks: Masks::new(cache, position),
        }
    }

    /// The hash of one string.
    #[inline(always)]
    pub fn of(stack: &Stack, cache: &'a [StateBytes], backend: Backend, string: &[u8]) -> Self {
        // A string this short takes one block, and there is a cached mask for that.
        if string.len() < BLOCK_BYTES {
            let digest = Secret(hash_string(stack, cache, backend, 0, string));
            let masks = Masks::new(cache, BLOCK_BYTES);
            return Self {
                digest,
                backend,
                masks,
            };
        }
        let mut hash = Self::new(cache, backend, 0);
        hash.absorb(stack, string);
        hash
    }

    /// Adds a whole string.
    #[inline]
    pub fn absorb(&mut self, stack: &Stack, string: &[u8]) {
        let (blocks, tail) = string.as_chunks::<BLOCK_BYTES>();
        if !blocks.is_empty() {
            self.absorb_blocks(stack, blocks.as_flattened());
        }
        self.end_string(stack, tail, string.len() as u64);
    }

    /// Adds whole blocks of a string.
    #[inline(never)]
    pub fn absorb_blocks(&mut self, stack: &Stack, blocks: &[u8]) {
        stack.mark();
        let masks = self.masks.take_cached(blocks.len());
        let rest = self.absorb_masked(stack, masks, blocks);
        if !rest.is_empty() {
            self.absorb_beyond_cache(stack, rest);
        }
    }

    /// This has a frame of its own, so that other calls need not wipe its room for masks.
    #[inline(never)]
    fn absorb_beyond_cache(&mut self, stack: &Stack, mut blocks: &[u8]) {
        stack.mark();
        let mut scratch = [[0; STATE_BYTES]; _];
        while !blocks.is_empty() {
            let masks = self.masks.make(stack, blocks.len(), &mut scratch);
            blocks = self.absorb_masked(stack, masks, blocks);
        }
    }

    /// Adds as many of `blocks` as there are `masks`, and returns the others.
    #[inline(always)]
    fn absorb_masked<'b>(&mut self, stack: &Stack, masks: &[u8], blocks: &'b [u8]) -> &'b [u8] {
        let (now, later) = blocks.split_at(masks.len().min(blocks.len()));
        if !now.is_empty() {
            *self.digest = multimixer128(stack, self.backend, *self.digest, masks, now, &[]);
        }
        later
    }

    /// Adds what is left of a string after its whole blocks.
    #[inline]
    pub fn end_string(&mut self, stack: &Stack, tail: &[u8], string_len: u64) {
        self.absorb_blocks(stack, encoding::pad(tail, string_len, &mut [0; _]));
    }
}

/// What one string adds to a digest if it starts `position` bytes into the masks.
///
/// This is [`Hash::absorb`], but where the cache covers the string, the digest stays in registers.
#[inline(always)]
pub fn hash_string(
    stack: &Stack,
    cache: &[StateBytes],
    backend: Backend,
    position: usize,
    string: &[u8],
) -> State {
    #[inline(never)]
    fn in_general(stack: &Stack, hash: &mut Hash<'_>, string: &[u8]) {
        hash.absorb(stack, string);
    }

    let isa = Portable;
    Cpu { isa, stack }.in_shared_frame(
        #[inline(always)]
        move || {
            let (blocks, tail) = string.split_at(string.len() - string.len() % BLOCK_BYTES);
            let padded = &mut [0; _];
            let end = encoding::pad(tail, string.len() as u64, padded);
            match cache
                .as_flattened()
                .get(position..position + blocks.len() + end.len())
            {
                Some(masks) => multimixer128(stack, backend, [0; 8], masks, blocks, end),
                None => {
                    let mut hash = Hash::new(cache, backend, position);
                    in_general(stack, &mut hash, string);
                    *hash.digest
                }
            }
        },
    )
}
