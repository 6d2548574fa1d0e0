//! Callers that move a secret, most of which need `wipe_after`. They allocate, which the table of
//! subjects cannot.

#![cfg_attr(target_os = "none", allow(dead_code))]

use alloc::{boxed::Box, vec};
use core::hint::black_box;
use falcon_cipher::cipher::block_padding::{NoPadding, Pkcs7};
use falcon_cipher::cipher::*;
use falcon_cipher::mystrium::{Mystrium, MystriumWithCache};
use falcon_cipher::{Falcon256, Falcon256CbcDec, Falcon256Ctr, wipe_after};
use subjects::{Input, Run, Size, Subject, watch};

pub static SUBJECTS: &[Subject] = &[
    // These values are larger than what is wiped on bare metal.
    #[cfg(not(target_os = "none"))]
    caller("wipe_after, around `?`", |input| {
        wiped(input, question_mark)
    }),
    #[cfg(not(target_os = "none"))]
    caller("wipe_after, around Box::new", |input| wiped(input, boxed)),
    caller("wipe_after, around cbc", |input| wiped(input, in_cbc)),
    caller("Falcon256CbcDec's padded methods", padded),
];

const fn caller(name: &'static str, run: Run) -> Subject {
    Subject::once(name, &[160], run).sized(Size::Huge)
}

fn wiped(input: &mut Input, caller: Run) -> Option<()> {
    watch!(input, wipe_after(|| caller(input)))
}

fn question_mark(input: &mut Input) -> Option<()> {
    let mut stream = Falcon256Ctr::new_from_slices(input.key, input.iv).ok()?;
    stream.apply_keystream(input.data);
    let cipher = Mystrium::new_from_slice(input.key).ok()?;
    cipher.encrypt(input.iv, input.data).ok()?;
    let cipher = MystriumWithCache::new(input.key, vec![0; 256]).ok()?;
    cipher.clone().encrypt(input.iv, input.data).ok()
}

fn boxed(input: &mut Input) -> Option<()> {
    let key = input.key.try_into().ok()?;
    black_box(Box::new(Falcon256::new(key)));
    black_box(Box::new(Mystrium::new(key)));
    Some(())
}

fn in_cbc(input: &mut Input) -> Option<()> {
    let mode = cbc::Encryptor::<Falcon256>::new_from_slices(input.key, input.iv).ok()?;
    mode.encrypt_padded::<Pkcs7>(input.data, 150).ok()?;
    let mode = Falcon256CbcDec::new_from_slices(input.key, input.iv).ok()?;
    mode.decrypt_padded::<Pkcs7>(input.data).ok().map(drop)
}

/// These take the mode by value, but a temporary needs no move to get there.
fn padded(input: &mut Input) -> Option<()> {
    let (key, iv) = (input.key.try_into().ok()?, input.iv.try_into().ok()?);
    let (source, data) = (input.source, &mut *input.data);
    macro_rules! check {
        ($method:ident $arguments:tt) => {
            watch!(input, Falcon256CbcDec::new(key, iv).$method::<NoPadding> $arguments.ok().map(|plain| plain.len()))
        };
    }
    check!(decrypt_padded(data))?;
    check!(decrypt_padded_b2b(source, data))?;
    check!(decrypt_padded_inout(data.into()))?;
    // The address of a longer vector would differ from run to run.
    check!(decrypt_padded_vec(&[])).map(drop)
}
