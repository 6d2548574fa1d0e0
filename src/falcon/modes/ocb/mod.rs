//! Authenticated encryption: OCB3 (RFC 7253, by Krovetz and Rogaway), as Krovetz widened it for
//! larger blocks in draft-krovetz-ocb-wideblock-00.

pub mod burst;
mod head;
pub mod masks;
mod nonce;
pub mod steps;

use crate::falcon::Falcon256;
use crate::simd::Data;
use crate::traits::block::Engine;
use crate::wipe::{Stack, guard};
use aead::consts::{U16, U24, U32};
use aead::{AeadCore, AeadInOut, Buffer, KeyInit, KeySizeUser, Nonce, Tag, TagPosition};
use burst::Ocb;
use cipher::{AlgorithmName, InvalidLength};
use core::fmt;
use masks::Masks;
use steps::Job;

/// Authenticated encryption with FALCON: OCB3, with a 32-byte key, a 24-byte nonce and a 16-byte
/// tag. It needs the feature `aead`, and has the traits of the crate `aead` 0.6.
///
/// <div class="warning">
///
/// FALCON is a research cipher, and OCB is only as strong as its cipher.
///
/// **A repeated nonce loses both secrecy and authenticity.** Draw each one at random; 24 bytes make
/// that safe. If you count nonces instead, each sender under a key needs a range of its own. Where
/// one might repeat, use [`Falcon256Siv`](crate::Falcon256Siv). The key must serve no other mode,
/// and the tag does not commit to the key.
///
/// </div>
///
/// ```
/// use falcon_cipher::Falcon256Ocb;
/// use falcon_cipher::aead::{AeadInOut, KeyInit};
///
/// let (mut key, mut nonce) = ([0; 32], [0; 24]);
/// getrandom::fill(&mut key)?;
/// getrandom::fill(&mut nonce)?;
/// let aead = Falcon256Ocb::new((&key).into());
/// let nonce = nonce.into();
///
/// let mut data = *b"attack at dawn";
/// let tag = aead.encrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into())?;
/// aead.decrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into(), &tag)?;
/// assert_eq!(&data, b"attack at dawn");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// No length is too long to seal. When opening fails, the output holds the ciphertext. For a key of
/// another length, or a chosen back end, convert from a [`Falcon256`].
/// A burst of short messages is several times quicker through [`many`](crate::many).
pub type Falcon256Ocb = FalconOcb<16>;

/// [`Falcon256Ocb`] with any number of rounds. Its warnings hold here too.
pub struct FalconOcb<const ROUNDS: usize> {
    cipher: Falcon256<ROUNDS>,
    masks: Masks,
}

impl<const ROUNDS: usize> FalconOcb<ROUNDS> {
    #[inline(always)]
    fn from_cipher(stack: &Stack, cipher: Falcon256<ROUNDS>) -> Self {
        let masks = Masks::new(stack, &cipher.encrypted(stack, [0; 32]));
        Self { cipher, masks }
    }

    #[inline(always)]
    pub(crate) fn any_rounds(&self) -> Ocb<'_> {
        Ocb {
            backend: self.cipher.backend(),
            round_keys: self.cipher.round_keys(),
            masks: &self.masks,
        }
    }
}

impl<const ROUNDS: usize> KeySizeUser for FalconOcb<ROUNDS> {
    type KeySize = U32;
}

impl<const ROUNDS: usize> KeyInit for FalconOcb<ROUNDS> {
    #[inline]
    fn new(key: &aead::Key<Self>) -> Self {
        guard!(|stack| Self::from_cipher(stack, Falcon256::from_key(stack, key)))
    }

    /// Takes exactly 32 bytes.
    #[inline]
    fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
        let key: &[u8; 32] = key.try_into().map_err(|_| InvalidLength)?;
        guard!(|stack| Ok(Self::from_cipher(stack, Falcon256::from_key(stack, key))))
    }
}

impl<const ROUNDS: usize> From<Falcon256<ROUNDS>> for FalconOcb<ROUNDS> {
    // Out of line, this gets the cipher where the caller put it, and wipes it there.
    #[inline(never)]
    fn from(cipher: Falcon256<ROUNDS>) -> Self {
        guard!(|stack| Self::from_cipher(stack, cipher.duplicate()))
    }
}

impl<const ROUNDS: usize> AeadCore for FalconOcb<ROUNDS> {
    type NonceSize = U24;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<const ROUNDS: usize> AeadInOut for FalconOcb<ROUNDS> {
    #[inline]
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        associated_data: &[u8],
        mut buffer: Data<'_, '_>,
    ) -> aead::Result<Tag<Self>> {
        guard!(|stack| {
            let mut message = [Job::new(&nonce.0, associated_data, buffer.reborrow())];
            self.any_rounds().seal(stack, &mut message);
            Ok((*message[0].tag()).into())
        })
    }

    #[inline]
    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        associated_data: &[u8],
        mut buffer: Data<'_, '_>,
        tag: &Tag<Self>,
    ) -> aead::Result<()> {
        guard!(|stack| {
            let mut message = [Job::new(&nonce.0, associated_data, buffer.reborrow())];
            match self.any_rounds().open(stack, &mut message, &[tag.0]) {
                0 => Ok(()),
                _ => Err(aead::Error),
            }
        })
    }

    // In a buffer with no room for the tag, the provided method would lose the message.
    #[inline]
    fn encrypt_in_place(
        &self,
        nonce: &Nonce<Self>,
        associated_data: &[u8],
        buffer: &mut dyn Buffer,
    ) -> aead::Result<()> {
        let tag = self.encrypt_inout_detached(nonce, associated_data, buffer.as_mut().into())?;
        buffer.extend_from_slice(&tag).inspect_err(|_| {
            _ = self.decrypt_inout_detached(nonce, associated_data, buffer.as_mut().into(), &tag);
        })
    }
}

impl<const ROUNDS: usize> Clone for FalconOcb<ROUNDS> {
    #[inline]
    fn clone(&self) -> Self {
        guard!(|_| Self {
            cipher: self.cipher.duplicate(),
            masks: self.masks.clone(),
        })
    }
}

impl<const ROUNDS: usize> AlgorithmName for FalconOcb<ROUNDS> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FalconOcb<{ROUNDS}>")
    }
}

impl<const ROUNDS: usize> fmt::Debug for FalconOcb<ROUNDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::traits::debug::<Self>(f)
    }
}

impl<const ROUNDS: usize> zeroize::ZeroizeOnDrop for FalconOcb<ROUNDS> {}
