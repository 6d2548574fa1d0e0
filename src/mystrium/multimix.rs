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
    /// Starts `position` bytes into the masks, which is within the cache.
    #[inline(always)]
    pub fn new(cache: &'a [StateBytes], backend: Backend, position: usize) -> Self {
        Self {
            digest: Secret::zeroed(),
            backend,
            masks: Masks::new(cache, position),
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
    #[inline(never)]
    pub fn absorb_blocks(&mut self, mut blocks: &[u8]) {
        let mut scratch = None;
        while !blocks.is_empty() {
            let mut masks = self.masks.take_cached(blocks.len());
            if masks.is_empty() {
                masks = self
                    .masks
                    .make(blocks.len(), scratch.get_or_insert_with(Scratch::zeroed));
            }
            let now;
            (now, blocks) = blocks.split_at(masks.len().min(blocks.len()));
            *self.digest = multimixer128(self.backend, *self.digest, masks, now, &[]);
        }
    }

    /// Adds what is left of a string after its whole blocks.
    #[inline]
    pub fn end_string(&mut self, tail: &[u8], string_len: u64) {
        self.absorb_blocks(encoding::pad(tail, string_len, &mut Secret::zeroed()));
    }
}

/// What one string adds to a digest if it starts `position` bytes into the masks.
///
/// This is [`Hash::absorb`], but where the cache covers the string, the digest stays in registers.
#[inline(always)]
pub fn hash_string(
    cache: &[StateBytes],
    backend: Backend,
    position: usize,
    string: &[u8],
) -> State {
    #[inline(never)]
    fn in_general(hash: &mut Hash<'_>, string: &[u8]) {
        hash.absorb(string);
    }

    let (blocks, tail) = string.as_chunks::<BLOCK_BYTES>();
    let (blocks, mut padded) = (blocks.as_flattened(), [0; 2 * BLOCK_BYTES]);
    let end = encoding::pad(tail, string.len() as u64, &mut padded);
    let digest = match cache
        .as_flattened()
        .get(position..position + blocks.len() + end.len())
    {
        Some(masks) => multimixer128(backend, [0; 8], masks, blocks, end),
        None => {
            let mut hash = Hash::new(cache, backend, position);
            in_general(&mut hash, string);
            *hash.digest
        }
    };
    if !tail.is_empty() {
        zeroize::zeroize_bytes(&mut padded);
    }
    digest
}
