//! Mystrium's four rounds: Algorithms 12 and 14 of the paper.
//!
//! A message is T, U and V, of which T and U have 64 bytes each. Its ciphertext is X, Y and Z, of
//! the same lengths. T and V make the *wide* branch, and U is the *narrow* one:
//!
//! ```text
//!   wide                         narrow
//!   T ‖ V                          U
//!     │                            │
//!     + ◄─────── Multimix ─────────┤      L     = T + Multimix(U)
//!     │                            │
//!   L ‖ V                          │
//!     ├─────► Xymmer(tweak, ·) ──► ^      R     = U ^ Xymmer(tweak, L ‖ V)
//!     │                            │
//!     │                            R
//!     ^ ◄──── Xymmer(tweak, ·) ────┤      X ‖ Z = (L ‖ V) ^ Xymmer(tweak, R)
//!     │                            │
//!     ├───────── Multimix ───────► +      Y     = R + Multimix(X ‖ Z)
//!     │                            │
//!   X ‖ Z                          Y
//! ```
//!
//! Multimix is a keyed hash with a digest of 64 bytes, and `+` adds that in 64-bit words. Xymmer is
//! Multimix of its strings ([`hash_string`]), then an expansion of the digest to any length
//! ([`xor_output`]). Decryption runs from the bottom up, and subtracts.

use super::error::{Input, LengthError};
use super::expansion::xor_output;
use super::g512::{self, State};
use super::masks::StateBytes;
use super::multimix::hash_string;
use super::{BLOCK_BYTES, STATE_BYTES};
use crate::backend::Backend;
use crate::direction::{Decrypt, Direction, Encrypt};
use crate::invariant::holds;
use crate::simd::{opaque_word, unroll};
use crate::wipe::{Stack, guard};

/// An expanded key, wherever its masks are kept.
#[derive(Clone, Copy)]
pub struct Feistel<'a> {
    pub cache: &'a [StateBytes],
    pub backend: Backend,
}

impl Feistel<'_> {
    pub fn encrypt(self, tweak: &[u8], message: &mut [u8]) -> Result<(), LengthError> {
        self.checked::<Encrypt>(tweak, message)
    }

    pub fn decrypt(self, tweak: &[u8], message: &mut [u8]) -> Result<(), LengthError> {
        self.checked::<Decrypt>(tweak, message)
    }

    #[inline(always)]
    fn checked<D: Direction>(self, tweak: &[u8], message: &mut [u8]) -> Result<(), LengthError> {
        Input::Tweak.check(tweak)?;
        Input::Message.check(message)?;
        guard!(|stack| self.rounds::<D>(stack, tweak, message));
        Ok(())
    }

    #[inline(always)]
    fn rounds<D: Direction>(self, stack: &Stack, tweak: &[u8], message: &mut [u8]) {
        if !holds(tweak.len() < STATE_BYTES && message.len() > 2 * STATE_BYTES) {
            return;
        }
        // A digest is the sum of what each string adds, so the tweak is hashed once for both inner
        // rounds: just after a long string, while the vector units are busy with that. The branch
        // takes the masks that follow those of the tweak, its byte of length and its padding.
        let tweak_end = (tweak.len() + 1).next_multiple_of(BLOCK_BYTES);
        let Self { cache, backend } = self;

        // The rounds take T and V as one string, but U lies between them. So U steps out, and T
        // moves up to V. What becomes of them goes back at the end. Decryption does so with X and Y.
        let (first, wide) = message.split_at_mut(STATE_BYTES);
        let narrow = &mut [0; STATE_BYTES];
        copy(head(wide), narrow);
        copy(head(first), head(wide));
        if const { D::ENCRYPT } {
            // T becomes L.
            mix_in::<D>(head(wide), hash_string(stack, cache, backend, 0, narrow));
            // U becomes R.
            let digest = hash_string(stack, cache, backend, tweak_end, wide);
            let tweak = hash_string(stack, cache, backend, 0, tweak);
            xor_output(stack, backend, sum(digest, &tweak), narrow);
            // L and V become X and Z.
            let digest = hash_string(stack, cache, backend, tweak_end, narrow);
            xor_output(stack, backend, sum(digest, &tweak), wide);
            // R becomes Y.
            mix_in::<D>(narrow, hash_string(stack, cache, backend, 0, wide));
            copy(head(wide), head(first));
        } else {
            // Y becomes R.
            let digest = hash_string(stack, cache, backend, 0, wide);
            let tweak = hash_string(stack, cache, backend, 0, tweak);
            mix_in::<D>(narrow, digest);
            // X and Z become L and V.
            let digest = hash_string(stack, cache, backend, tweak_end, narrow);
            xor_output(stack, backend, sum(digest, &tweak), wide);
            // R becomes U.
            let digest = hash_string(stack, cache, backend, tweak_end, wide);
            xor_output(stack, backend, sum(digest, &tweak), narrow);
            // L becomes T. Moving it back first keeps that off the end of the chain.
            copy(head(wide), head(first));
            mix_in::<D>(head(first), hash_string(stack, cache, backend, 0, narrow));
        }
        copy(narrow, head(wide));
    }
}

/// The narrow branch, or the head of the wide one.
type Branch = [u8; STATE_BYTES];

/// Adds each 64-bit word of `digest` to that of `branch`, or subtracts it.
#[inline(always)]
fn mix_in<D: Direction>(branch: &mut Branch, digest: State) {
    let mut words = g512::from_bytes(branch);
    unroll!(for i in 0..8 => words[i] = opaque_word(match D::ENCRYPT {
        true => words[i].wrapping_add(digest[i]),
        false => words[i].wrapping_sub(digest[i]),
    }));
    copy(&g512::to_bytes(&words), branch);
}

/// The digest of two strings, from what each adds.
#[inline(always)]
fn sum(mut a: State, b: &State) -> State {
    unroll!(for i in 0..8 => a[i] = opaque_word(a[i].wrapping_add(b[i])));
    a
}

/// Word by word, because a wider load would stall on words that were just stored.
#[inline(always)]
fn copy(from: &Branch, to: &mut Branch) {
    let from: &[[u8; 8]; 8] = bytemuck::must_cast_ref(from);
    let to: &mut [[u8; 8]; 8] = bytemuck::must_cast_mut(to);
    unroll!(for i in 0..8 => to[i] = opaque_word(u64::from_ne_bytes(from[i])).to_ne_bytes());
}

/// The start of a branch. After the check in `rounds`, a release build has no panic here.
#[inline(always)]
fn head(bytes: &mut [u8]) -> &mut Branch {
    bytes.first_chunk_mut().expect("the length is checked")
}
