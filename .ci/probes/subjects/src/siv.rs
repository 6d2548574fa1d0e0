//! SIV. Its verdicts are public, as OCB's are, and so is its tag.

use crate::Size::Long;
use crate::falcon::SOME_COUNTS;
use crate::interfaces::{array, clone_and_debug};
use crate::ocb::{LONGEST, forge};
use crate::{Input, Subject, lengths, watch, watch_life};
use core::hint::black_box;
use falcon_cipher::aead::{self, AeadInOut, Buffer, KeyInit, Tag};
use falcon_cipher::cipher::InOutBuf;
use falcon_cipher::{Falcon256Siv, FalconSiv};

/// Every count of blocks up to the largest batch. They end in a part of each length, or in none.
const EVERY_COUNT: &[usize] = &lengths::<54>(0, 31);

pub const SUBJECTS: &[Subject] = &[
    Subject::on_backends("FalconSiv<4>", EVERY_COUNT, detached::<4>),
    Subject::on_backends("FalconSiv<4>, buffer to buffer", &[90], apart),
    Subject::on_backends("FalconSiv<4>, tag attached", &[48, 200], attached),
    Subject::on_backends("FalconSiv<16>", SOME_COUNTS, detached::<16>).sized(Long),
    Subject::on_backends("FalconSiv<1>, longest", LONGEST, detached::<1>).sized(Long),
    Subject::once("FalconSiv<1>'s constructors", &[45], from_keys::<1>),
    Subject::once("Falcon256Siv's constructors", &[45], from_keys::<16>).sized(Long),
];

fn siv<const ROUNDS: usize>(input: &Input) -> Option<FalconSiv<ROUNDS>> {
    Some(FalconSiv::new(array(input.long_key)?).with_backend(input.backend))
}

/// Changes a bit of the half that is not CTR's counter.
fn forged(tag: &Tag<Falcon256Siv>, secret: &[u8]) -> Option<Tag<Falcon256Siv>> {
    let mut forged = *tag;
    *forged.first_chunk_mut()? = forge(array(tag)?, secret)?.0;
    Some(forged)
}

fn from_keys<const ROUNDS: usize>(input: &mut Input) -> Option<()> {
    let (key, nonce) = (array(input.long_key)?, array(input.iv)?);
    watch_life!(input, FalconSiv::<ROUNDS>::new(key));
    watch_life!(input, FalconSiv::<ROUNDS>::new_from_slice(input.long_key));
    watch!(input, FalconSiv::<ROUNDS>::new_from_slice(input.key).err())?;
    let data = &mut *input.data;
    watch!(
        input,
        FalconSiv::<ROUNDS>::new(key).encrypt_inout_detached(nonce, &[], data.into())
    )
    .ok()?;
    watch_life!(
        input,
        FalconSiv::<ROUNDS>::new(key),
        |aead| clone_and_debug(aead, input)
    )
}

fn detached<const ROUNDS: usize>(input: &mut Input) -> Option<()> {
    let aead = FalconSiv::<ROUNDS>::new(array(input.long_key)?);
    watch_life!(input, move aead.with_backend(input.backend), |aead| {
        let (nonce, header, data) = (array(input.iv)?, input.source, &mut *input.data);
        let tag = watch!(input, aead.encrypt_inout_detached(nonce, header, data.into()));
        let tag = tag.as_ref().ok()?;
        let forged = forged(tag, input.key);
        let forged = forged.as_ref()?;
        watch!(input, aead.decrypt_inout_detached(nonce, header, data.into(), forged)).err()?;
        watch!(input, aead.decrypt_inout_detached(nonce, header, data.into(), tag)).ok()
    })
}

fn apart(input: &mut Input) -> Option<()> {
    let (aead, nonce) = (siv::<4>(input)?, array(input.iv)?);
    let (sealed, opened) = input.data.split_at_mut(input.data.len() / 2);
    let buffers = InOutBuf::new(input.source.get(..sealed.len())?, sealed).ok()?;
    let tag = watch!(input, aead.encrypt_inout_detached(nonce, &[], buffers));
    let (tag, buffers) = (tag.as_ref().ok()?, InOutBuf::new(sealed, opened).ok()?);
    watch!(input, aead.decrypt_inout_detached(nonce, &[], buffers, tag)).ok()
}

/// The first `len` of some bytes.
struct Growing<'a> {
    bytes: &'a mut [u8],
    len: usize,
}

impl AsRef<[u8]> for Growing<'_> {
    fn as_ref(&self) -> &[u8] {
        self.bytes.get(..self.len).unwrap_or_default()
    }
}

impl AsMut<[u8]> for Growing<'_> {
    fn as_mut(&mut self) -> &mut [u8] {
        self.bytes.get_mut(..self.len).unwrap_or_default()
    }
}

impl Buffer for Growing<'_> {
    fn extend_from_slice(&mut self, more: &[u8]) -> aead::Result<()> {
        let room = self
            .bytes
            .get_mut(self.len..)
            .and_then(|room| room.get_mut(..more.len()));
        room.ok_or(aead::Error)?.copy_from_slice(more);
        self.len += more.len();
        Ok(())
    }

    fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

fn attached(input: &mut Input) -> Option<()> {
    let (aead, nonce) = (siv::<4>(input)?, array(input.iv)?);
    let (len, bytes) = (input.data.len(), &mut *input.data);
    let buffer: &mut dyn Buffer = &mut Growing { bytes, len };
    let buffer = black_box(buffer);

    // At first the tag does not fit.
    watch!(input, aead.encrypt_in_place(nonce, &[], buffer)).err()?;

    buffer.truncate(len.checked_sub(size_of::<Tag<Falcon256Siv>>())?);
    watch!(input, aead.encrypt_in_place(nonce, &[], buffer)).ok()?;
    watch!(
        input,
        aead.decrypt_in_place(nonce, b"another header", buffer)
    )
    .err()?;
    watch!(input, aead.decrypt_in_place(nonce, &[], buffer)).ok()
}
