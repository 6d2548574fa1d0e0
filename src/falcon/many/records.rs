//! Bursts of CTR and of CBC decryption, in which no block waits for another.

use super::window::{Window, capacity};
use crate::backend::{Backend, dispatch};
use crate::direction::{Decrypt, Encrypt};
use crate::falcon::batch::Plan;
use crate::falcon::gather::{Cipher, MOST_ROOM, OddBlocks, Share, Step};
use crate::falcon::modes::{cbc, ctr::split_iv};
use crate::falcon::round::RoundKey;
use crate::falcon::{BLOCK_BYTES, Falcon256, FalconCtr};
use crate::simd::{Cpu, Row, xor_bytes, xor_rows};
use crate::wipe::{Stack, guard};
use cipher::{Array, Block};

const WINDOW: usize = capacity(96);

/// A record that is any longer all but fills a batch by itself, and gets an ordinary call.
const MOST_BYTES: usize = 896;
const _: () = assert!(MOST_BYTES / BLOCK_BYTES + 2 <= MOST_ROOM);

/// In this order, moving a record loads its bytes just as they were stored.
#[repr(C)]
struct Record<'a> {
    iv: Row,
    bytes: &'a mut [u8],
}

/// Encrypts or decrypts each (IV, message) in counter mode. The warnings of
/// [`Falcon256Ctr`](crate::Falcon256Ctr) hold here too.
#[inline]
pub fn ctr<'a, const ROUNDS: usize>(
    cipher: &Falcon256<ROUNDS>,
    messages: impl IntoIterator<Item = (Block<Falcon256<ROUNDS>>, &'a mut [u8])>,
) {
    in_windows(
        messages
            .into_iter()
            .map(|(iv, bytes)| Record { iv: iv.0, bytes }),
        |record| FalconCtr::apply_once(cipher, (&record.iv).into(), record.bytes),
        |records| guard!(|stack| ctr_window(stack, cipher.backend(), cipher.round_keys(), records)),
    );
}

/// Decrypts each (IV, blocks) in CBC mode, and leaves any padding to the caller. The warning of
/// [`Falcon256CbcDec`](crate::Falcon256CbcDec) holds here too.
#[inline]
pub fn cbc_decrypt<'a, const ROUNDS: usize>(
    cipher: &Falcon256<ROUNDS>,
    messages: impl IntoIterator<Item = (Block<Falcon256<ROUNDS>>, &'a mut [Block<Falcon256<ROUNDS>>])>,
) {
    in_windows(
        messages.into_iter().map(|(iv, blocks)| Record {
            iv: iv.0,
            bytes: Array::slice_as_flattened_mut(blocks),
        }),
        |record| cbc::decrypt_once(cipher, &record.iv, record.bytes),
        |records| guard!(|stack| cbc_window(stack, cipher.backend(), cipher.round_keys(), records)),
    );
}

/// Gives the short records to `together`, and those that are long or have no company to `alone`.
#[inline(always)]
fn in_windows<'a>(
    records: impl Iterator<Item = Record<'a>>,
    alone: impl Fn(&mut Record<'a>),
    together: impl Fn(&mut [Record<'a>]),
) {
    let window = Window::<_, WINDOW, _>::new(|waiting, _| {
        match &mut waiting[..] {
            [record] => alone(record),
            records => together(records),
        }
        waiting.clear();
    });
    window.finish(records.filter_map(|mut record| match record.bytes.len() {
        0 => None,
        1..=MOST_BYTES => Some(record),
        _ => {
            alone(&mut record);
            None
        }
    }));
}

#[inline(never)]
fn ctr_window(stack: &Stack, backend: Backend, keys: &[RoundKey], records: &mut [Record<'_>]) {
    dispatch!(backend, |isa| one_step(
        Cpu { isa, stack },
        keys,
        &Ctr(isa),
        records
    ));
}

#[inline(never)]
fn cbc_window(stack: &Stack, backend: Backend, keys: &[RoundKey], records: &mut [Record<'_>]) {
    dispatch!(backend, |isa| one_step(
        Cpu { isa, stack },
        keys,
        &CbcDecrypt,
        records
    ));
}

#[inline(always)]
fn one_step<'a, I: Plan>(
    cpu: Cpu<'_, I>,
    round_keys: &[RoundKey],
    step: &impl Step<Record<'a>>,
    records: &mut [Record<'a>],
) {
    let cipher = Cipher { cpu, round_keys };
    let blocks: usize = records.iter().map(|record| step.share(record).run).sum();
    cipher.with_room(
        blocks + 2,
        #[inline(always)]
        |room| cipher.step(step, records, room),
    );
}

struct Ctr<I>(I);

impl<I: Plan> Step<Record<'_>> for Ctr<I> {
    type Direction = Encrypt;

    #[inline(always)]
    fn share(&self, record: &Record<'_>) -> Share {
        let run = record.bytes.len().div_ceil(BLOCK_BYTES);
        Share { run, odd: 0 }
    }

    #[inline(always)]
    fn gather(&self, record: &mut Record<'_>, run: &mut [Row], _: &mut OddBlocks) {
        let (fixed, mut counter) = split_iv(&record.iv);
        for block in run {
            *block = bytemuck::must_cast([fixed, counter.to_be_bytes()]);
            counter = counter.wrapping_add(1);
        }
    }

    #[inline(always)]
    fn scatter(&self, record: &mut Record<'_>, keystream: &[Row], _: &OddBlocks) {
        xor_bytes::<I::Lanes>(self.0.into(), record.bytes.into(), keystream.as_flattened());
    }
}

struct CbcDecrypt;

impl Step<Record<'_>> for CbcDecrypt {
    type Direction = Decrypt;

    #[inline(always)]
    fn share(&self, record: &Record<'_>) -> Share {
        let run = record.bytes.len() / BLOCK_BYTES;
        Share { run, odd: 0 }
    }

    #[inline(always)]
    fn gather(&self, record: &mut Record<'_>, run: &mut [Row], _: &mut OddBlocks) {
        for (block, input) in record.bytes.as_chunks().0.iter().zip(run) {
            *input = *block;
        }
    }

    /// Going backwards, each block still finds the ciphertext before it.
    #[inline(always)]
    fn scatter(&self, record: &mut Record<'_>, mut run: &[Row], _: &OddBlocks) {
        let (mut blocks, _) = record.bytes.as_chunks_mut();
        while let Some(block) = blocks.split_off_last_mut()
            && let Some(output) = run.split_off_last()
        {
            *block = xor_rows(output, blocks.last().unwrap_or(&record.iv));
        }
    }
}
