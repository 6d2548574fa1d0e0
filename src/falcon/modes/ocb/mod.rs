//! Authenticated encryption: OCB3 (RFC 7253, by Krovetz and Rogaway), as Krovetz widened it for
//! larger blocks in draft-krovetz-ocb-wideblock-00.

pub mod message;
pub mod offsets;
mod passes;

use super::blocks;
use crate::backend::{Backend, dispatch};
use crate::direction::Encrypt;
use crate::falcon::Falcon256;
use crate::falcon::round::RoundKey;
use crate::simd::{Cpu, Data};
use crate::traits::block::Engine;
use crate::wipe::{Stack, guard};
use aead::consts::{U16, U24, U32};
use aead::{AeadCore, AeadInOut, KeyInit, KeySizeUser, Nonce, Tag, TagPosition};
use cipher::{AlgorithmName, InvalidLength};
use core::fmt;

/// Authenticated encryption with FALCON: OCB3, with a 32-byte key, a 24-byte nonce and a 16-byte
/// tag. It needs the feature `aead`, and has the interface of `XChaCha20Poly1305`.
///
/// <div class="warning">
///
/// FALCON is a research cipher, and OCB is only as strong as its cipher.
///
/// **A repeated nonce loses both secrecy and authenticity.** Draw each one at random; 24 bytes make
/// that safe. The key must serve no other mode, and the tag does not commit to the key.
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
/// let aead = Falcon256Ocb::new(&key.into());
/// let nonce = nonce.into();
///
/// let mut data = *b"attack at dawn";
/// let tag = aead.encrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into())?;
/// aead.decrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into(), &tag)?;
/// assert_eq!(&data, b"attack at dawn");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Sealing never fails, and no length is too long. When opening fails, the output holds the
/// ciphertext. For a key of another length, or a chosen back end, convert from a [`Falcon256`].
pub type Falcon256Ocb = FalconOcb<16>;

/// [`Falcon256Ocb`] with any number of rounds. Its warnings hold here too.
pub struct FalconOcb<const ROUNDS: usize> {
    cipher: Falcon256<ROUNDS>,
    masks: offsets::Masks,
}

impl<const ROUNDS: usize> FalconOcb<ROUNDS> {
    #[inline(always)]
    fn from_cipher(stack: &Stack, cipher: Falcon256<ROUNDS>) -> Self {
        let masks = make_masks(stack, cipher.backend(), cipher.round_keys());
        Self { cipher, masks }
    }

    #[inline(always)]
    fn key(&self) -> message::Key<'_> {
        let (round_keys, masks) = (self.cipher.round_keys(), &self.masks);
        message::Key { round_keys, masks }
    }
}

#[inline(never)]
fn make_masks(stack: &Stack, backend: Backend, round_keys: &[RoundKey]) -> offsets::Masks {
    let mut block = [0; 32];
    blocks::process::<Encrypt>(stack, backend, round_keys, &mut block.as_mut_slice().into());
    offsets::Masks::new(stack, &block)
}

#[inline(never)]
fn seal(
    stack: &Stack,
    backend: Backend,
    key: message::Key<'_>,
    (nonce, header): (&[u8; 24], &[u8]),
    data: &mut Data<'_, '_>,
) -> [u8; 16] {
    dispatch!(backend, |isa| key.seal(
        Cpu { isa, stack },
        nonce,
        header,
        data
    ))
}

#[inline(never)]
fn open(
    stack: &Stack,
    backend: Backend,
    key: message::Key<'_>,
    (nonce, header): (&[u8; 24], &[u8]),
    data: &mut Data<'_, '_>,
    tag: &[u8; 16],
) -> aead::Result<()> {
    let expected = dispatch!(backend, |isa| {
        key.open(Cpu { isa, stack }, nonce, header, &mut data.reborrow())
    });
    let [expected, tag] = [&expected, tag].map(|tag| u128::from_ne_bytes(*tag));
    if reveal_verdict(ctutils::CtEq::ct_eq(&expected, &tag)) {
        return Ok(());
    }
    // The tag is known only once the plaintext is written. Sealing that gives the ciphertext back.
    seal(
        stack,
        backend,
        key,
        (nonce, header),
        &mut data.get_out().into(),
    );
    Err(aead::Error)
}

/// The one branch on secrets: whether the tag matched, which the caller is about to learn anyway.
/// It has a function of its own so that the check for constant time can allow just this.
#[inline(never)]
fn reveal_verdict(matched: ctutils::Choice) -> bool {
    if matched.to_bool() {
        zeroize::optimization_barrier(&());
        return core::hint::black_box(true);
    }
    false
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
        let (backend, public) = (self.cipher.backend(), (&nonce.0, associated_data));
        guard!(|stack| Ok(seal(stack, backend, self.key(), public, &mut buffer).into()))
    }

    #[inline]
    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        associated_data: &[u8],
        mut buffer: Data<'_, '_>,
        tag: &Tag<Self>,
    ) -> aead::Result<()> {
        let (backend, public) = (self.cipher.backend(), (&nonce.0, associated_data));
        guard!(|stack| open(stack, backend, self.key(), public, &mut buffer, &tag.0))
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
