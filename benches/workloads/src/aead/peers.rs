//! The AEADs that OCB is measured against.

use crate::calls::{KEY, keyed};
use aes::Aes256;
use aes_gcm::Aes256Gcm;
use chacha20poly1305::XChaCha20Poly1305;
use falcon_cipher::aead::consts::{U12, U16};
use falcon_cipher::aead::inout::InOutBuf;
use falcon_cipher::aead::{AeadCore, AeadInOut, Error, Nonce, Result, Tag, TagPosition};
use ocb3::Ocb3;
use ring::aead::{AES_256_GCM, Aad, LessSafeKey, UnboundKey};

pub fn aes_gcm() -> Aes256Gcm {
    keyed(&KEY)
}

pub fn ocb3() -> Ocb3<Aes256> {
    keyed(&KEY)
}

pub fn xchacha() -> XChaCha20Poly1305 {
    keyed(&KEY)
}

pub fn ring() -> Ring {
    Ring(LessSafeKey::new(
        UnboundKey::new(&AES_256_GCM, &KEY).unwrap(),
    ))
}

/// The AES-GCM of `ring`, behind the traits that the others have. In place, they add no copy.
pub struct Ring(LessSafeKey);

impl AeadCore for Ring {
    type NonceSize = U12;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl AeadInOut for Ring {
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        header: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag<Self>> {
        let nonce = ring::aead::Nonce::assume_unique_for_key(nonce.0);
        let data = buffer.into_out_with_copied_in();
        let tag = self
            .0
            .seal_in_place_separate_tag(nonce, Aad::from(header), data);
        tag.map_err(|_| Error)?
            .as_ref()
            .try_into()
            .map_err(|_| Error)
    }

    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        header: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Result<()> {
        let nonce = ring::aead::Nonce::assume_unique_for_key(nonce.0);
        let (header, data) = (Aad::from(header), buffer.into_out_with_copied_in());
        let opened = self
            .0
            .open_in_place_separate_tag(nonce, header, tag.0.into(), data, 0..);
        opened.map(drop).map_err(|_| Error)
    }
}
