//! Authenticated encryption that survives a repeated nonce: SIV (RFC 5297, by Rogaway and
//! Shrimpton), as Madden generalised it in draft-madden-generalised-siv, with PMAC.

pub mod s2v;

use super::ctr::Keystream;
use super::verdict::{all_match, publish_tag};
use crate::backend::{Backend, dispatch};
use crate::falcon::gather::Cipher;
use crate::falcon::round::RoundKey;
use crate::falcon::{BLOCK_BYTES, Falcon256};
use crate::simd::{Cpu, Data, Row};
use crate::traits::block::Engine;
use crate::traits::stream::Generator;
use crate::wipe::{Stack, guard};
use aead::consts::{U24, U32, U64};
use aead::{AeadCore, AeadInOut, Buffer, KeyInit, KeySizeUser, Nonce, Tag, TagPosition};
use cipher::{AlgorithmName, InvalidLength};
use core::fmt;
use s2v::{Masks, S2v};

/// Authenticated encryption with FALCON that survives a repeated nonce: SIV with PMAC, with a
/// 64-byte key, a 24-byte nonce and a 32-byte tag. It needs the feature `aead`, and has the traits
/// of the crate `aead` 0.6. On long messages it has half the speed of
/// [`Falcon256Ocb`](crate::Falcon256Ocb).
///
/// <div class="warning">
///
/// FALCON is a research cipher, SIV is only as strong as its cipher, and no outside program
/// computes this exact mode.
///
/// **A repeated nonce shows whether two messages, with their associated data, were equal**, and
/// nothing more. The key must serve no other mode, and the tag does not commit to the key.
///
/// </div>
///
/// ```
/// use falcon_cipher::Falcon256Siv;
/// use falcon_cipher::aead::{AeadInOut, KeyInit};
///
/// let (mut key, mut nonce) = ([0; 64], [0; 24]);
/// getrandom::fill(&mut key)?;
/// getrandom::fill(&mut nonce)?;
/// let aead = Falcon256Siv::new((&key).into());
/// let nonce = nonce.into();
///
/// let mut data = *b"attack at dawn";
/// let tag = aead.encrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into())?;
/// aead.decrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into(), &tag)?;
/// assert_eq!(&data, b"attack at dawn");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Where the tag is attached, it comes first. No length is too long to seal. When opening fails,
/// the output holds the ciphertext.
pub type Falcon256Siv = FalconSiv<16>;

/// [`Falcon256Siv`] with any number of rounds. Its warnings hold here too.
pub struct FalconSiv<const ROUNDS: usize> {
    for_tags: Falcon256<ROUNDS>,
    for_ctr: Falcon256<ROUNDS>,
    masks: Masks,
}

impl<const ROUNDS: usize> FalconSiv<ROUNDS> {
    /// The same key, with all later work on `backend`.
    // Out of line, this gets the value where the caller put it, and wipes it there.
    #[inline(never)]
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        guard!(|_| self.duplicate_on(backend))
    }

    /// The back end that this value runs on.
    #[inline]
    pub fn backend(&self) -> Backend {
        self.for_tags.backend()
    }

    #[inline(always)]
    fn from_key(stack: &Stack, key: &[u8; 64]) -> Self {
        let for_tags = Falcon256::from_key(stack, &key[..32]);
        Self {
            masks: Masks::new(stack, &for_tags),
            for_tags,
            for_ctr: Falcon256::from_key(stack, &key[32..]),
        }
    }

    #[inline(always)]
    fn duplicate_on(&self, backend: Backend) -> Self {
        Self {
            for_tags: self.for_tags.duplicate_on(backend),
            for_ctr: self.for_ctr.duplicate_on(backend),
            masks: self.masks.clone(),
        }
    }

    #[inline(always)]
    fn tag(&self, stack: &Stack, nonce: &Nonce<Self>, header: &[u8], plaintext: &[u8]) -> Row {
        let (mut tag, keys) = ([0; BLOCK_BYTES], (self.for_tags.round_keys(), &self.masks));
        s2v(
            stack,
            self.backend(),
            keys,
            (&nonce.0, header, plaintext),
            &mut tag,
        );
        tag
    }

    /// Encrypts `data`, and returns its tag.
    #[inline(always)]
    fn seal(
        &self,
        stack: &Stack,
        nonce: &Nonce<Self>,
        header: &[u8],
        data: &mut Data<'_, '_>,
    ) -> Row {
        let mut tag = self.tag(stack, nonce, header, data.get_in());
        self.apply_ctr(stack, &mut tag, data);
        tag
    }

    /// Decrypts `data`, unless `tag` is wrong.
    #[inline(always)]
    fn open(
        &self,
        stack: &Stack,
        nonce: &Nonce<Self>,
        header: &[u8],
        data: &mut Data<'_, '_>,
        mut tag: Row,
    ) -> aead::Result<()> {
        self.apply_ctr(stack, &mut tag, &mut data.reborrow());
        let expected = self.tag(stack, nonce, header, data.get_out());
        stack.mark();
        if all_match(expected.as_chunks().0.iter().zip(tag.as_chunks().0)) {
            return Ok(());
        }
        // The tag is known only once the plaintext is written, so that is encrypted again.
        self.apply_ctr(stack, &mut tag, &mut data.get_out().into());
        Err(aead::Error)
    }

    /// Encrypts or decrypts `data`, with the whole `tag` as the IV.
    #[inline(always)]
    fn apply_ctr(&self, stack: &Stack, tag: &mut Row, data: &mut Data<'_, '_>) {
        publish_tag(tag);
        Keystream::new(&self.for_ctr, tag).apply(stack, 0, data);
    }
}

#[inline(never)]
fn s2v(
    stack: &Stack,
    backend: Backend,
    (round_keys, masks): (&[RoundKey], &Masks),
    (nonce, header, plaintext): (&[u8; 24], &[u8], &[u8]),
    tag: &mut Row,
) {
    dispatch!(backend, |isa| {
        let cpu = Cpu { isa, stack };
        let cipher = Cipher { cpu, round_keys };
        S2v { cipher, masks }.tag(nonce, header, plaintext, tag)
    });
}

impl<const ROUNDS: usize> KeySizeUser for FalconSiv<ROUNDS> {
    type KeySize = U64;
}

impl<const ROUNDS: usize> KeyInit for FalconSiv<ROUNDS> {
    #[inline]
    fn new(key: &aead::Key<Self>) -> Self {
        guard!(|stack| Self::from_key(stack, &key.0))
    }

    /// Takes exactly 64 bytes.
    #[inline]
    fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
        let key = key.as_array().ok_or(InvalidLength)?;
        guard!(|stack| Ok(Self::from_key(stack, key)))
    }
}

impl<const ROUNDS: usize> AeadCore for FalconSiv<ROUNDS> {
    type NonceSize = U24;
    type TagSize = U32;
    const TAG_POSITION: TagPosition = TagPosition::Prefix;
}

impl<const ROUNDS: usize> AeadInOut for FalconSiv<ROUNDS> {
    #[inline]
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        associated_data: &[u8],
        mut buffer: Data<'_, '_>,
    ) -> aead::Result<Tag<Self>> {
        guard!(|stack| Ok(self.seal(stack, nonce, associated_data, &mut buffer).into()))
    }

    #[inline]
    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        associated_data: &[u8],
        mut buffer: Data<'_, '_>,
        tag: &Tag<Self>,
    ) -> aead::Result<()> {
        guard!(|stack| self.open(stack, nonce, associated_data, &mut buffer, tag.0))
    }

    // The provided methods move the plaintext to make room for the tag, and leave copies of it
    // behind. These move only ciphertext.
    #[inline]
    fn encrypt_in_place(
        &self,
        nonce: &Nonce<Self>,
        associated_data: &[u8],
        buffer: &mut dyn Buffer,
    ) -> aead::Result<()> {
        guard!(|stack| {
            let mut tag = self.seal(stack, nonce, associated_data, &mut buffer.as_mut().into());
            if buffer.extend_from_slice(&tag).is_err() {
                self.apply_ctr(stack, &mut tag, &mut buffer.as_mut().into());
                return Err(aead::Error);
            }
            let sealed = buffer.as_mut();
            sealed.rotate_right(tag.len().min(sealed.len()));
            Ok(())
        })
    }

    #[inline]
    fn decrypt_in_place(
        &self,
        nonce: &Nonce<Self>,
        associated_data: &[u8],
        buffer: &mut dyn Buffer,
    ) -> aead::Result<()> {
        guard!(|stack| {
            let sealed = buffer.as_mut();
            let tag: Row = *sealed.first_chunk().ok_or(aead::Error)?;
            let len = sealed.len() - tag.len();
            sealed.rotate_left(tag.len());
            let data = &mut (&mut sealed[..len]).into();
            let opened = self.open(stack, nonce, associated_data, data, tag);
            match opened {
                Ok(()) => buffer.truncate(len),
                Err(_) => sealed.rotate_right(tag.len()),
            }
            opened
        })
    }
}

impl<const ROUNDS: usize> Clone for FalconSiv<ROUNDS> {
    #[inline]
    fn clone(&self) -> Self {
        guard!(|_| self.duplicate_on(self.backend()))
    }
}

impl<const ROUNDS: usize> AlgorithmName for FalconSiv<ROUNDS> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FalconSiv<{ROUNDS}>")
    }
}

impl<const ROUNDS: usize> fmt::Debug for FalconSiv<ROUNDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::traits::debug::<Self>(f)
    }
}

impl<const ROUNDS: usize> zeroize::ZeroizeOnDrop for FalconSiv<ROUNDS> {}
