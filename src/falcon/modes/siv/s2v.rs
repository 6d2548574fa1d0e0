//! SIV's tag: S2V (section 2.4 of RFC 5297) over PMAC, of the header, the nonce and the plaintext.
//!
//! PMAC hashes all but the last block of a string, adds the last, and encrypts the sum. S2V is then
//!
//! ```text
//! D   = 2·(2·PMAC(zeros) + PMAC(header)) + PMAC(nonce)
//! tag = PMAC(the plaintext, with D added to its last 32 bytes)
//! ```
//!
//! where a plaintext of under 32 bytes is padded, and gets 2·D. The blocks that D does not touch
//! need not wait for it, so they share a batch with the header and the nonce.

use crate::direction::Encrypt;
use crate::falcon::batch::Plan;
use crate::falcon::gather::{Cipher, OddBlocks, Share, Step};
use crate::falcon::modes::offsets::field::{add_padded, double, halve};
use crate::falcon::modes::offsets::{Levels, ZEROS, hash};
use crate::falcon::{BLOCK_BYTES, Falcon256};
use crate::simd::{Row, after, in_debug_frame, xor_rows as xor};
use crate::wipe::{Secret, Stack};

/// What S2V derives from its key.
pub struct Masks {
    /// L(-1), which marks a last block that is whole.
    half_level: Secret<Row>,
    /// 2·PMAC(zeros).
    start: Secret<Row>,
    levels: Levels,
}

impl Masks {
    #[inline(always)]
    pub fn new<const ROUNDS: usize>(stack: &Stack, cipher: &Falcon256<ROUNDS>) -> Self {
        let first_level = cipher.encrypted(stack, ZEROS);
        let half_level = halve(&first_level);
        Self {
            half_level: Secret(half_level),
            start: Secret(double(&cipher.encrypted(stack, half_level))),
            levels: Levels::new(stack, &first_level),
        }
    }
}

impl Clone for Masks {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self {
            half_level: self.half_level.clone(),
            start: self.start.clone(),
            levels: self.levels.clone(),
        }
    }
}

/// The key for tags, of any round count, on one back end.
#[derive(Clone, Copy)]
pub struct S2v<'a, I> {
    pub cipher: Cipher<'a, I>,
    pub masks: &'a Masks,
}

impl<I: Plan> S2v<'_, I> {
    #[inline(always)]
    pub fn tag(self, nonce: &[u8; 24], header: &[u8], plaintext: &[u8], tag: &mut Row) {
        let blocks = header.len() / BLOCK_BYTES + plaintext.len() / BLOCK_BYTES + 4;
        self.cipher.with_room(
            blocks.min(Cipher::<I>::TAIL_ROOM),
            #[inline(always)]
            |room| {
                let (header_blocks, header_end) = leading_blocks(header, 1);
                let (early_blocks, end) = leading_blocks(plaintext, BLOCK_BYTES);
                let mut part = ZEROS;
                self.add_last(&mut part, plaintext.as_chunks::<BLOCK_BYTES>().1);
                let mut macs = [
                    Pmac::of(
                        header_blocks,
                        header_blocks.is_empty().then_some(header_end),
                    ),
                    Pmac::of(&[], Some(nonce)),
                    Pmac::of(early_blocks, None),
                ];
                self.cipher.step(&self, &mut macs, room);

                let [header, nonce, early] = &mut macs;
                if header.lone.is_none() {
                    self.add_last(&mut header.total, header_end);
                    header.total = self.cipher.encrypt(header.total);
                }
                let d = xor(
                    &double(&xor(&self.masks.start, &header.total)),
                    &nonce.total,
                );
                let ending = in_debug_frame!(
                    self.cipher.cpu,
                    self.ending(early_blocks.len(), end, &part, &d)
                );
                *tag = self.cipher.encrypt(xor(&early.total, &ending));
            },
        );
    }

    /// What the `end` of the plaintext adds to PMAC's sum, after so many `blocks`. The bytes after
    /// its last whole block are also given as `padded_part`.
    #[inline(always)]
    fn ending(self, blocks: usize, end: &[u8], padded_part: &Row, d: &Row) -> Row {
        match end.split_first_chunk() {
            None => xor(&xor(padded_part, &self.masks.half_level), &double(d)),
            Some((whole, [])) => xor(&xor(whole, &self.masks.half_level), d),
            Some((whole, part)) => {
                // D lies across the last whole block and the part.
                let (stack, levels) = (self.cipher.cpu.stack, &self.masks.levels);
                let (spread, start) = ([ZEROS, *d, ZEROS], BLOCK_BYTES - part.len() % BLOCK_BYTES);
                let d: &[Row; 2] = bytemuck::from_bytes(&spread.as_flattened()[start..][..64]);
                let whole = xor(whole, &levels.offset(stack, &ZEROS, blocks + 1));
                let encrypted = self.cipher.encrypt(xor(&whole, &d[0]));
                xor(&encrypted, &xor(padded_part, &d[1]))
            }
        }
    }

    /// Adds the `last` block of a string, whole or not, to PMAC's `sum`.
    #[inline(always)]
    fn add_last(self, sum: &mut Row, last: &[u8]) {
        match last.as_array() {
            Some(whole) => *sum = xor(sum, &xor(whole, &self.masks.half_level)),
            None => add_padded(self.cipher.cpu.isa, sum, last),
        }
    }
}

/// The whole blocks of `string` before its last `spared` bytes, and what follows them.
#[inline(always)]
fn leading_blocks(string: &[u8], spared: usize) -> (&[Row], &[u8]) {
    let (blocks, _) = string[..string.len().saturating_sub(spared)].as_chunks();
    (blocks, after(string, size_of_val(blocks)))
}

/// A PMAC that is under way: the sum of some `blocks`, or the result for a `lone` string of at most
/// one block.
struct Pmac<'a> {
    blocks: &'a [Row],
    lone: Option<&'a [u8]>,
    total: Row,
}

impl<'a> Pmac<'a> {
    #[inline(always)]
    fn of(blocks: &'a [Row], lone: Option<&'a [u8]>) -> Self {
        let total = ZEROS;
        Self {
            blocks,
            lone,
            total,
        }
    }
}

impl<I: Plan> Step<Pmac<'_>> for S2v<'_, I> {
    type Direction = Encrypt;

    #[inline(always)]
    fn share(&self, mac: &Pmac<'_>) -> Share {
        Share {
            run: Cipher::<I>::tail(mac.blocks.len()),
            odd: mac.lone.is_some().into(),
        }
    }

    #[inline(always)]
    fn gather(&self, mac: &mut Pmac<'_>, run: &mut [Row], [lone, _]: &mut OddBlocks) {
        if !mac.blocks.is_empty() {
            mac.total = hash::gather(self.cipher, &self.masks.levels, mac.blocks, run);
        }
        if let Some(string) = mac.lone {
            *lone = ZEROS;
            self.add_last(lone, string);
        }
    }

    #[inline(always)]
    fn scatter(&self, mac: &mut Pmac<'_>, run: &[Row], [lone, _]: &OddBlocks) {
        hash::scatter(&mut mac.total, run);
        if mac.lone.is_some() {
            mac.total = xor(&mac.total, lone);
        }
    }
}
