//! OCB's algorithm, to be read beside section 4 of RFC 7253.
//!
//! The associated data is the *header* here. A last block that is incomplete is the *part*. The
//! whole blocks of a long message are a *head*, which fills batches by itself, and a *tail*. A
//! short one has only a tail.
//!
//! The work is cut into steps, each of which waits for the one before:
//!
//! | Step | Through the cipher | Gives |
//! |---|---|---|
//! | [`Start`] | The nonce, and the header | Stretch, and HASH(K, A) |
//! | [`Seal`] | The whole blocks, Offset_*, and the checksum | The ciphertext and the tag |
//!
//! Opening learns the checksum only from the plaintext, so it has three steps in place of `Seal`:
//! [`OpenBlocks`], [`OpenPart`] and [`Tag`]. A single message is a burst of one. If it is short, it
//! takes the first two of those at once.

use super::head;
use super::masks::Masks;
use super::nonce::{self, Nonce};
use crate::direction::{Decrypt, Direction, Encrypt};
use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::{Plan, both_ways, can_go_both_ways, fits_both_ways};
use crate::falcon::gather::{Cipher, OddBlocks, Share, Step};
use crate::falcon::modes::offsets::field::add_padded;
use crate::falcon::modes::offsets::{ZEROS, hash};
use crate::simd::{Data, Message as _, Row, in_debug_frame, xor_bytes, xor_rows as xor};
use core::hint::cold_path;

pub const TAG_BYTES: usize = 16;

/// The work on one message, on its way through the steps.
#[repr(C, align(32))]
pub struct Job<'a> {
    /// At first Stretch. Once that has given Offset_0, it makes way for two offsets:
    /// - that of the block before the tail, which is Offset_0 if there is no head;
    /// - the last one: Offset_* if there is a part, and otherwise Offset_m.
    offsets: [Row; 2],
    /// The XOR of the plaintext's whole blocks.
    checksum: Row,
    /// HASH(K, A), and in the end the tag before it is cut short.
    tag: Row,
    nonce: &'a Nonce,
    header: &'a [u8],
    data: Data<'a, 'a>,
}

impl<'a> Job<'a> {
    #[inline(always)]
    pub fn new(nonce: &'a Nonce, header: &'a [u8], data: Data<'a, 'a>) -> Self {
        Self {
            offsets: [ZEROS, ZEROS],
            checksum: ZEROS,
            tag: ZEROS,
            nonce,
            header,
            data,
        }
    }

    /// The tag of a message that has been sealed or opened.
    #[inline(always)]
    pub fn tag(&self) -> &[u8; TAG_BYTES] {
        let [tag, _] = bytemuck::must_cast_ref(&self.tag);
        tag
    }

    /// Gets ready to seal what was opened, in place. That gives back the ciphertext, with a
    /// tag that means nothing, so the header can be left out.
    #[inline(always)]
    pub fn turn_back(&mut self) {
        self.data = self.data.split_front(usize::MAX).into_out().into();
        self.header = &[];
    }

    #[inline(always)]
    fn last_offset(&self) -> &Row {
        &self.offsets[1]
    }

    #[inline(always)]
    fn part(&mut self) -> Data<'_, '_> {
        let mut part = self.data.reborrow();
        part.split_front(part.len() - part.len() % BLOCK_BYTES);
        part
    }
}

/// A key of any round count, on one back end.
#[derive(Clone, Copy)]
pub struct Key<'a, I> {
    pub cipher: Cipher<'a, I>,
    pub masks: &'a Masks,
}

impl<I: Plan> Key<'_, I> {
    /// Encrypts each message, and computes its tag.
    #[inline(always)]
    pub fn seal(self, messages: &mut [Job<'_>]) {
        self.cipher.with_room(
            Self::room_for(messages),
            #[inline(always)]
            |room| {
                self.cipher.step(&Start(self), messages, room);
                self.cipher.step(&Seal(self), messages, room);
            },
        );
    }

    /// Decrypts each message, and computes the tag that it should have. [`super::burst`] compares.
    #[inline(always)]
    pub fn open_unverified(self, messages: &mut [Job<'_>]) {
        self.cipher.with_room(
            Self::room_for(messages),
            #[inline(always)]
            |room| {
                self.cipher.step(&Start(self), messages, room);
                let any_part = messages.iter().any(|message| has_part(message.data.len()));
                if const { can_go_both_ways::<I>() }
                    && any_part
                    && let [message] = messages
                    && let Some(run) = room.get_mut(..message.data.len() / BLOCK_BYTES)
                    && fits_both_ways::<I>(run.len())
                {
                    in_debug_frame!(self.cipher.cpu, self.open_blocks_and_part(message, run));
                } else {
                    self.cipher.step(&OpenBlocks(self), messages, room);
                    if any_part {
                        self.cipher.step(&OpenPart(self), messages, room);
                    }
                }
                self.cipher.step(&Tag(self), messages, room);
            },
        );
    }

    /// [`OpenBlocks`] and [`OpenPart`] run the cipher in opposite directions, but neither waits for
    /// the other.
    #[inline(always)]
    fn open_blocks_and_part(self, message: &mut Job<'_>, run: &mut [Row]) {
        self.gather_blocks::<Decrypt>(message, run);
        let mut pad = *message.last_offset();
        both_ways(self.cipher.cpu, self.cipher.round_keys, run, &mut pad);
        self.scatter_blocks::<Decrypt>(message, run);
        self.apply_pad(message, &pad);
    }

    #[inline(always)]
    fn room_for(messages: &[Job<'_>]) -> usize {
        let mut blocks = 0;
        for Job { header, data, .. } in messages {
            blocks += Cipher::<I>::TAIL_ROOM.min(header.len().max(data.len()) / BLOCK_BYTES + 2);
        }
        blocks
    }

    /// The share of a string of so many `bytes`: its tail, one odd block, and any part.
    #[inline(always)]
    fn share(bytes: usize) -> Share {
        Share {
            run: Cipher::<I>::tail(bytes / BLOCK_BYTES),
            odd: 1 + usize::from(has_part(bytes)),
        }
    }

    /// Finishes the head, and fills `run` with each block of the tail XOR its offset.
    #[inline(always)]
    fn gather_blocks<D: Direction>(&self, message: &mut Job<'_>, run: &mut [Row]) {
        let (stack, levels) = (self.cipher.cpu.stack, &self.masks.levels);
        let head_blocks = message.data.len() / BLOCK_BYTES - run.len();
        let first_offset = nonce::first_offset(&message.offsets, message.nonce);
        let [before_tail, last_offset] = &mut message.offsets;
        *before_tail = first_offset;
        if head_blocks > 0 {
            cold_path();
            let head = &mut message
                .data
                .reborrow()
                .split_front(head_blocks * BLOCK_BYTES);
            message.checksum = head::process::<I, D>(self.cipher, levels, before_tail, head);
            *before_tail = levels.offset(stack, before_tail, head_blocks);
        }

        let mut offsets = levels.walk(stack, before_tail, head_blocks);
        let (blocks, _) = message.data.get_in().as_chunks();
        let tail = blocks.get(head_blocks..).unwrap_or_default();
        let mut checksum = message.checksum;
        offsets.mask(tail, run, |block, _| {
            if const { D::ENCRYPT } {
                checksum = xor(&checksum, block);
            }
        });
        message.checksum = checksum;
        let for_part = match has_part(message.data.len()) {
            true => &self.masks.star,
            false => &ZEROS,
        };
        *last_offset = xor(&offsets.offset, for_part);
    }

    /// Finishes the tail: each block is the cipher's output XOR its offset.
    #[inline(always)]
    fn scatter_blocks<D: Direction>(&self, message: &mut Job<'_>, run: &[Row]) {
        let (stack, levels) = (self.cipher.cpu.stack, &self.masks.levels);
        let (blocks, _) = message.data.get_out().as_chunks_mut();
        let [before_tail, _] = &message.offsets;
        let head_blocks = blocks.len().saturating_sub(run.len());
        let mut offsets = levels.walk(stack, before_tail, head_blocks);
        let mut checksum = message.checksum;
        offsets.mask(run, &mut blocks[head_blocks..], |_, block| {
            if const { !D::ENCRYPT } {
                checksum = xor(&checksum, block);
            }
        });
        if const { !D::ENCRYPT } {
            message.checksum = checksum;
        }
    }

    /// Writes the cipher's input for the tag: the checksum with the plaintext's part, the last
    /// offset, and L_$.
    #[inline(always)]
    fn gather_tag<D: Direction>(&self, message: &mut Job<'_>, input: &mut Row) {
        *input = xor(
            &message.checksum,
            &xor(message.last_offset(), &self.masks.dollar),
        );
        if has_part(message.data.len()) {
            let mut part = message.part();
            let plaintext = if D::ENCRYPT {
                part.get_in()
            } else {
                part.get_out()
            };
            add_padded(self.cipher.cpu.isa, input, plaintext);
        }
    }

    /// Encrypts or decrypts the part of `message`, if it has one.
    #[inline(always)]
    fn apply_pad(&self, message: &mut Job<'_>, pad: &Row) {
        if has_part(message.data.len()) {
            xor_bytes::<I::Lanes>(self.cipher.cpu.isa.into(), message.part(), pad);
        }
    }
}

#[inline(always)]
fn has_part(bytes: usize) -> bool {
    !bytes.is_multiple_of(BLOCK_BYTES)
}

struct Start<'a, I>(Key<'a, I>);

impl<I: Plan> Step<Job<'_>> for Start<'_, I> {
    type Direction = Encrypt;

    #[inline(always)]
    fn share(&self, message: &Job<'_>) -> Share {
        Key::<I>::share(message.header.len())
    }

    #[inline(always)]
    fn gather(&self, message: &mut Job<'_>, run: &mut [Row], [top, last]: &mut OddBlocks) {
        let Self(Key { cipher, masks }) = *self;
        nonce::write_block(message.nonce, top);

        let (blocks, part) = message.header.as_chunks();
        *last = *masks.star;
        if !blocks.is_empty() {
            cold_path();
            message.tag = hash::gather(cipher, &masks.levels, blocks, run);
            *last = masks.levels.offset(cipher.cpu.stack, last, blocks.len());
        }
        add_padded(cipher.cpu.isa, last, part);
    }

    #[inline(always)]
    fn scatter(&self, message: &mut Job<'_>, run: &[Row], [top, last]: &OddBlocks) {
        message.offsets = nonce::stretch(top);
        hash::scatter(&mut message.tag, run);
        if has_part(message.header.len()) {
            message.tag = xor(&message.tag, last);
        }
    }
}

struct Seal<'a, I>(Key<'a, I>);

impl<I: Plan> Step<Job<'_>> for Seal<'_, I> {
    type Direction = Encrypt;

    #[inline(always)]
    fn share(&self, message: &Job<'_>) -> Share {
        Key::<I>::share(message.data.len())
    }

    #[inline(always)]
    fn gather(&self, message: &mut Job<'_>, run: &mut [Row], [tag, pad]: &mut OddBlocks) {
        self.0.gather_blocks::<Encrypt>(message, run);
        *pad = *message.last_offset();
        self.0.gather_tag::<Encrypt>(message, tag);
    }

    #[inline(always)]
    fn scatter(&self, message: &mut Job<'_>, run: &[Row], [tag, pad]: &OddBlocks) {
        self.0.scatter_blocks::<Encrypt>(message, run);
        self.0.apply_pad(message, pad);
        message.tag = xor(&message.tag, tag);
    }
}

struct OpenBlocks<'a, I>(Key<'a, I>);

impl<I: Plan> Step<Job<'_>> for OpenBlocks<'_, I> {
    type Direction = Decrypt;

    #[inline(always)]
    fn share(&self, message: &Job<'_>) -> Share {
        let run = Cipher::<I>::tail(message.data.len() / BLOCK_BYTES);
        Share { run, odd: 0 }
    }

    #[inline(always)]
    fn gather(&self, message: &mut Job<'_>, run: &mut [Row], _: &mut OddBlocks) {
        self.0.gather_blocks::<Decrypt>(message, run);
    }

    #[inline(always)]
    fn scatter(&self, message: &mut Job<'_>, run: &[Row], _: &OddBlocks) {
        self.0.scatter_blocks::<Decrypt>(message, run);
    }
}

struct OpenPart<'a, I>(Key<'a, I>);

impl<I: Plan> Step<Job<'_>> for OpenPart<'_, I> {
    type Direction = Encrypt;

    #[inline(always)]
    fn share(&self, message: &Job<'_>) -> Share {
        let odd = has_part(message.data.len()).into();
        Share { run: 0, odd }
    }

    #[inline(always)]
    fn gather(&self, message: &mut Job<'_>, _: &mut [Row], [pad, _]: &mut OddBlocks) {
        *pad = *message.last_offset();
    }

    #[inline(always)]
    fn scatter(&self, message: &mut Job<'_>, _: &[Row], [pad, _]: &OddBlocks) {
        self.0.apply_pad(message, pad);
    }
}

struct Tag<'a, I>(Key<'a, I>);

impl<I: Plan> Step<Job<'_>> for Tag<'_, I> {
    type Direction = Encrypt;

    #[inline(always)]
    fn share(&self, _: &Job<'_>) -> Share {
        Share { run: 0, odd: 1 }
    }

    #[inline(always)]
    fn gather(&self, message: &mut Job<'_>, _: &mut [Row], [tag, _]: &mut OddBlocks) {
        self.0.gather_tag::<Decrypt>(message, tag);
    }

    #[inline(always)]
    fn scatter(&self, message: &mut Job<'_>, _: &[Row], [tag, _]: &OddBlocks) {
        message.tag = xor(&message.tag, tag);
    }
}
