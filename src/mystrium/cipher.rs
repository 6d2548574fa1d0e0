//! `Mystrium`: Algorithms 12 and 14 of the paper.

use super::error::{Input, LengthError};
use super::expansion::xor_output;
use super::g512::{self, State};
use super::key::{Key, keyed_type};
use super::masks::StateBytes;
use super::multimix::hash_string;
use super::{BLOCK_BYTES, SECTOR_CACHE, STATE_BYTES};
use crate::backend::Backend;
use crate::secret::Secret;
use crate::simd::{opaque_word, unroll};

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

/// `combine`s each 64-bit word of `branch` with that of `digest`.
#[inline(always)]
fn mix_in(branch: &mut Branch, combine: fn(u64, u64) -> u64, digest: State) {
    let mut words = g512::from_bytes(branch);
    unroll!(for i in 0..8 => words[i] = combine(words[i], digest[i]));
    *branch = g512::to_bytes(&words);
}

#[inline(always)]
fn sum(mut a: State, b: &State) -> State {
    unroll!(for i in 0..8 => a[i] = opaque_word(a[i].wrapping_add(b[i])));
    a
}

/// Word by word, because a wider load would stall on words that were just stored.
#[inline(always)]
fn copy(from: &Branch, to: &mut Branch) {
    let (from, to) = (from.as_chunks().0, to.as_chunks_mut().0);
    unroll!(for i in 0..8 => to[i] = opaque_word(u64::from_ne_bytes(from[i])).to_ne_bytes());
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
    // A digest is the sum of what each string adds, so the tweak is hashed once for both inner
    // rounds: just after a long string, while the vector units are busy with that.
    let tweak_end = (tweak.len() + 1).next_multiple_of(BLOCK_BYTES);
    // Digests are plain values, to stay in registers. Wiping the stack where they spill would cost
    // every sector, so that is left to callers who need it.
    macro_rules! hash {
        ($position:expr, $string:expr) => {
            hash_string(cache, backend, $position, $string)
        };
    }

    // The rounds take T and V as one string, but U lies between them. So U steps out, and T moves
    // up to V. Their successors X and Y go back at the end.
    let (first, wide) = message.split_at_mut(STATE_BYTES);
    let mut narrow = Secret::zeroed();
    copy(head(wide), &mut narrow);
    copy(head(first), head(wide));
    if encrypt {
        mix_in(head(wide), u64::wrapping_add, hash!(0, &*narrow)); // T becomes L
        let digest = hash!(tweak_end, wide);
        let tweak = Secret(hash!(0, tweak));
        xor_output(backend, sum(digest, &tweak), &mut *narrow); // U becomes R
        xor_output(backend, sum(hash!(tweak_end, &*narrow), &tweak), wide); // L, V become X, Z
        mix_in(&mut narrow, u64::wrapping_add, hash!(0, wide)); // R becomes Y
        copy(head(wide), head(first));
    } else {
        let digest = hash!(0, wide);
        let tweak = Secret(hash!(0, tweak));
        mix_in(&mut narrow, u64::wrapping_sub, digest);
        xor_output(backend, sum(hash!(tweak_end, &*narrow), &tweak), wide);
        xor_output(backend, sum(hash!(tweak_end, wide), &tweak), &mut *narrow);
        // Moving L back first keeps that off the end of the chain.
        copy(head(wide), head(first));
        mix_in(head(first), u64::wrapping_sub, hash!(0, &*narrow));
    }
    copy(&narrow, head(wide));
    Ok(())
}
