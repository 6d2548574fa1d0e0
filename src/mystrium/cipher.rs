//! `Mystrium`: Algorithms 12 and 14 of the paper.

use super::error::{Input, LengthError};
use super::expansion::Expansion;
use super::key::{Key, keyed_type};
use super::masks::StateBytes;
use super::multimix::Hash;
use super::{SECTOR_CACHE, STATE_BYTES, g512};
use crate::backend::Backend;
use crate::secret::Secret;
use crate::simd::unroll;
use crate::stream_glue::Generator;
use core::mem::replace;

/// A tweakable wide-block cipher: a change anywhere in a message changes all of its ciphertext,
/// and the length stays the same.
///
/// The same key, tweak and message always give the same ciphertext, and nothing detects a forged
/// one. Read the [module's warnings](crate::mystrium).
///
/// ```
/// use falcon_cipher::mystrium::Mystrium;
///
/// let mut key = [0; 32];
/// getrandom::fill(&mut key)?;
/// let cipher = Mystrium::new_from_slice(&key)?;
///
/// let (mut sector, number) = ([0; 4096], 1234u64);
/// cipher.encrypt(&number.to_le_bytes(), &mut sector)?;
/// cipher.decrypt(&number.to_le_bytes(), &mut sector)?;
/// assert_eq!(sector, [0; 4096]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Mystrium<const CACHE: usize = SECTOR_CACHE>(Key<CACHE>);

keyed_type!(Mystrium);

impl<const CACHE: usize> Mystrium<CACHE> {
    /// Encrypts `message` in place.
    ///
    /// # Errors
    ///
    /// Unless the tweak has 1 to 63 bytes and the message more than 128. The message is untouched.
    #[inline]
    pub fn encrypt(&self, tweak: &[u8], message: &mut [u8]) -> Result<(), LengthError> {
        process(self.0.cache(), self.0.backend, true, tweak, message)
    }

    /// Decrypts `message` in place.
    ///
    /// # Errors
    ///
    /// Unless the tweak has 1 to 63 bytes and the message more than 128. The message is untouched.
    #[inline]
    pub fn decrypt(&self, tweak: &[u8], message: &mut [u8]) -> Result<(), LengthError> {
        process(self.0.cache(), self.0.backend, false, tweak, message)
    }
}

type Branch = [u8; STATE_BYTES];

/// `combine`s each 64-bit word of `branch` with that of Multimix(`input`).
#[inline(always)]
fn outer_round(
    mut hash: Hash<'_>,
    branch: &mut Branch,
    combine: fn(u64, u64) -> u64,
    input: &[u8],
) {
    hash.absorb(input);
    let mut words = g512::from_bytes(branch);
    unroll!(for i in 0..8 => words[i] = combine(words[i], hash.digest[i]));
    *branch = g512::to_bytes(&words);
}

/// XORs Xymmer(tweak; `input`) into `branch`.
#[inline(always)]
fn inner_round(after_tweak: &Hash<'_>, branch: &mut [u8], input: &[u8]) {
    let mut hash = after_tweak.clone();
    hash.absorb(input);
    Expansion::new(&hash.digest, hash.backend).apply(0, branch.into());
}

#[inline(always)]
fn head(bytes: &mut [u8]) -> &mut Branch {
    bytes.first_chunk_mut().expect("the length is checked")
}

/// The four Feistel rounds, in either direction.
#[inline(never)]
fn process(
    cache: &[StateBytes],
    backend: Backend,
    encrypt: bool,
    tweak: &[u8],
    message: &mut [u8],
) -> Result<(), LengthError> {
    Input::Tweak.check(tweak)?;
    Input::Message.check(message)?;
    let new_hash = || Hash::new(cache, backend);
    let mut after_tweak = new_hash();
    after_tweak.absorb(tweak);

    // The rounds take T and V as one string, but U lies between them. So U steps out, and T moves
    // up to V. Their successors X and Y go back at the end.
    let (first, wide) = message.split_at_mut(STATE_BYTES);
    let mut narrow = Secret(replace(head(wide), *head(first)));
    if encrypt {
        outer_round(new_hash(), head(wide), u64::wrapping_add, &*narrow); // T becomes L
        inner_round(&after_tweak, &mut *narrow, wide); // U becomes R
        inner_round(&after_tweak, wide, &*narrow); // L and V become X and Z
        outer_round(new_hash(), &mut narrow, u64::wrapping_add, wide); // R becomes Y
    } else {
        outer_round(new_hash(), &mut narrow, u64::wrapping_sub, wide);
        inner_round(&after_tweak, wide, &*narrow);
        inner_round(&after_tweak, &mut *narrow, wide);
        outer_round(new_hash(), head(wide), u64::wrapping_sub, &*narrow);
    }
    *head(first) = replace(head(wide), *narrow);
    Ok(())
}
