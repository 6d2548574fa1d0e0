//! The parts of FALCON, for cryptanalysis and for checking a port.
//!
//! <div class="warning">
//!
//! Nothing here stops you from building a broken cipher. A few rounds give no security, and any two
//! consecutive round keys give away the key.
//!
//! </div>
//!
//! Everything runs in constant time. The functions on blocks use the fastest back end, at the speed
//! of [`Falcon256`].
//!
//! ```
//! use falcon_cipher::hazmat;
//!
//! // Borrowed where they lie, the keys are wiped there. `?` would move them, and leave a copy.
//! let Ok(keys) = &hazmat::round_keys(&[7; 32], 256) else {
//!     panic!("32 bytes hold 256 bits");
//! };
//! let mut blocks = [[0; 32].into(); 100];
//! for rounds in 1..=20 {
//!     hazmat::encrypt_blocks(&keys[..=rounds], &mut blocks);
//!     hazmat::decrypt_blocks(&keys[..=rounds], &mut blocks);
//!     assert_eq!(blocks[99], [0; 32]);
//! }
//!
//! assert_eq!(hazmat::f(0), 0x6363_6363_6363_6363);
//! let w = [1, 2, 3, 4];
//! assert_eq!(hazmat::inverse_mix_words(hazmat::mix_words(w)), w);
//! ```

use super::blocks::process;
use super::f::{Bitsliced, Circuit};
use super::keys::{MOST_ROUNDS, MasterKey};
use super::layout::{Group, Split};
use super::{Falcon256, round};
use crate::backend::Backend;
use crate::direction::{Decrypt, Direction, Encrypt};
use crate::simd::{Cpu, Portable, Words};
use crate::traits::cast::as_bytes;
use crate::wipe::{Secret, guard};
use cipher::{Block, InvalidLength};
use core::fmt;
use core::ops::Deref;

/// R0 to R20, each as K0 to K3. It dereferences to an array, and is wiped on drop.
pub struct RoundKeys(Secret<[[u64; 4]; 1 + MOST_ROUNDS]>);

impl Deref for RoundKeys {
    type Target = [[u64; 4]; 21];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Clone for RoundKeys {
    #[inline]
    fn clone(&self) -> Self {
        guard!(|_| Self(self.0.clone()))
    }
}

impl fmt::Debug for RoundKeys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RoundKeys").finish_non_exhaustive()
    }
}

impl zeroize::ZeroizeOnDrop for RoundKeys {}

/// The round keys of the first `bits` bits of `key`. A cipher of r rounds uses R0 to Rr.
///
/// # Errors
///
/// If `bits` is over 256, or `key` does not have exactly the bytes that hold them.
#[inline]
pub fn round_keys(key: &[u8], bits: usize) -> Result<RoundKeys, InvalidLength> {
    let key = MasterKey::new(key, bits)?;
    guard!(|stack| {
        let mut keys = RoundKeys(Secret::zeroed());
        super::cipher::schedule(stack, Backend::default(), key, &mut *keys.0);
        Ok(keys)
    })
}

/// Applies the first of `keys`, and then MixWords and a key for each of the others.
///
/// So n + 1 keys make n rounds, with no limit. One key is only applied, and none does nothing.
#[inline]
pub fn encrypt_blocks(keys: &[[u64; 4]], blocks: &mut [Block<Falcon256>]) {
    guard!(|stack| {
        process::<Encrypt>(
            stack,
            Backend::default(),
            keys,
            &mut as_bytes(blocks.into()),
        )
    });
}

/// Undoes [`encrypt_blocks`] with the same `keys`, in the same order.
#[inline]
pub fn decrypt_blocks(keys: &[[u64; 4]], blocks: &mut [Block<Falcon256>]) {
    guard!(|stack| {
        process::<Decrypt>(
            stack,
            Backend::default(),
            keys,
            &mut as_bytes(blocks.into()),
        )
    });
}

/// F: the S-box of AES on each byte, then the MDS matrix.
#[inline(always)]
pub fn f(x: u64) -> u64 {
    // The word waits in the caller's frame. In a register, a later call might save it on the stack.
    let mut word = x;
    guard!(|stack| {
        let isa = Portable;
        Words([word]) = Bitsliced::f(Cpu { isa, stack }, Words([word]));
    });
    word
}

/// MixWords: a round without its key.
#[inline]
pub fn mix_words(w: [u64; 4]) -> [u64; 4] {
    mix::<Encrypt>(&w)
}

/// Undoes [`mix_words`].
#[inline]
pub fn inverse_mix_words(w: [u64; 4]) -> [u64; 4] {
    mix::<Decrypt>(&w)
}

#[inline(always)]
fn mix<D: Direction>(w: &[u64; 4]) -> [u64; 4] {
    guard!(|stack| {
        let isa = Portable;
        let w = Group::<Split<Words<1>>>::splat(isa, *w);
        let mut round = round::Round::<D, Bitsliced, _, _>::new(w);
        round.mix_words(Cpu { isa, stack });
        round.w.words()
    })
}
