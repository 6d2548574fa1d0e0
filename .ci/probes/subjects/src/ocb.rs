//! OCB.
//!
//! Whether a tag matched is public. Every secret therefore meets the same verdicts in the same
//! order, and what differs between secrets is where a forged tag is wrong.

use crate::Size::Long;
use crate::falcon::{EVERY_COUNT_AND_TAIL, SOME_COUNTS, falcon};
use crate::interfaces::{array, key_init};
use crate::{Input, Subject, watch, watch_life};
use core::hint::black_box;
use falcon_cipher::aead::{AeadInOut, KeyInit, Tag};
use falcon_cipher::cipher::InOutBuf;
use falcon_cipher::{Falcon256Ocb, FalconOcb};

/// From 128 KiB on, a message needs offsets that the key does not hold.
pub const LONGEST: &[usize] = &[(128 << 10) + 45];

pub const SUBJECTS: &[Subject] = &[
    Subject::on_backends("FalconOcb<4>", EVERY_COUNT_AND_TAIL, in_place::<4>),
    Subject::on_backends("FalconOcb<4>, buffer to buffer", &[45, 200], apart::<4>),
    Subject::on_backends("FalconOcb<1>", SOME_COUNTS, everything::<1>).sized(Long),
    Subject::on_backends("FalconOcb<16>", SOME_COUNTS, everything::<16>).sized(Long),
    Subject::on_backends("FalconOcb<20>", SOME_COUNTS, everything::<20>).sized(Long),
    Subject::on_backends("FalconOcb<1>, longest", LONGEST, in_place::<1>).sized(Long),
    Subject::once("Falcon256Ocb", &[45], |input| {
        let (key, nonce, data) = (array(input.key)?, array(input.iv)?, &mut *input.data);
        watch!(
            input,
            Falcon256Ocb::new(key).encrypt_inout_detached(nonce, &[], data.into())
        )
        .ok()?;
        key_init::<Falcon256Ocb>(input)
    }),
    Subject::once("a careless comparison", EVERY_COUNT_AND_TAIL, careless).variable_time(),
];

/// Changes the bit of `tag` that `secret` picks, without a branch or an index.
#[inline(never)]
pub fn forge(tag: &Tag<Falcon256Ocb>, secret: &[u8]) -> Option<Tag<Falcon256Ocb>> {
    let bit = 1u128.wrapping_shl(u32::from(*secret.first()?));
    Some((u128::from_le_bytes(tag.0) ^ bit).to_le_bytes().into())
}

/// Stops at the first mismatch, and at one length only, which a check must not skip.
fn careless(input: &mut Input) -> Option<()> {
    if input.data.len() == 37 * 32 {
        let tag = array(input.iv)?;
        let forged = forge(tag, input.key);
        let mut pairs = tag.iter().zip(forged.as_ref()?);
        black_box(pairs.position(|(a, b)| black_box(a) != b));
    }
    Some(())
}

fn in_place<const ROUNDS: usize>(input: &mut Input) -> Option<()> {
    let cipher = falcon::<ROUNDS>(input).ok()?;
    watch_life!(input, move FalconOcb::from(cipher), |aead| {
        let (nonce, header, data) = (array(input.iv)?, input.source, &mut *input.data);
        let tag = watch!(
            input,
            aead.encrypt_inout_detached(nonce, header, data.into())
        );
        let tag = tag.as_ref().ok()?;
        let forged = forge(tag, input.key);
        let forged = forged.as_ref()?;
        watch!(
            input,
            aead.decrypt_inout_detached(nonce, header, data.into(), forged)
        )
        .err()?;
        watch!(
            input,
            aead.decrypt_inout_detached(nonce, header, data.into(), tag)
        )
        .ok()
    })
}

fn apart<const ROUNDS: usize>(input: &mut Input) -> Option<()> {
    let aead = FalconOcb::from(falcon::<ROUNDS>(input).ok()?);
    let nonce = array(input.iv)?;
    let (sealed, opened) = input.data.split_at_mut(input.data.len() / 2);
    let opened = opened.get_mut(..sealed.len())?;

    let buffers = InOutBuf::new(input.source.get(..sealed.len())?, sealed).ok()?;
    let tag = watch!(input, aead.encrypt_inout_detached(nonce, &[], buffers));
    let tag = tag.as_ref().ok()?;
    let forged = forge(tag, input.key);
    let forged = forged.as_ref()?;

    let buffers = InOutBuf::new(sealed, opened).ok()?;
    watch!(
        input,
        aead.decrypt_inout_detached(nonce, &[], buffers, forged)
    )
    .err()?;
    let buffers = InOutBuf::new(sealed, opened).ok()?;
    watch!(input, aead.decrypt_inout_detached(nonce, &[], buffers, tag)).ok()
}

fn everything<const ROUNDS: usize>(input: &mut Input) -> Option<()> {
    key_init::<FalconOcb<ROUNDS>>(input)?;
    input.in_clean_frame(in_place::<ROUNDS>)?;
    input.in_clean_frame(apart::<ROUNDS>)
}
