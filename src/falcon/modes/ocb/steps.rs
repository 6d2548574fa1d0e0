//! OCB's algorithm, to be read beside section 4 of RFC 7253. The associated data is the *header*
//! here, and a last block that is incomplete is the *part*.
//!
//! The work is cut into steps, each of which waits for the one before:
//!
//! | Step | Through the cipher | Gives |
//! |---|---|---|
//! | [`Start`] | The nonce, and the header | Offset_0, and HASH(K, A) |
//! | [`Seal`] | The whole blocks, Offset_*, and the checksum | The ciphertext and the tag |
//!
//! Opening learns the checksum only from the plaintext, so it has three steps in place of `Seal`:
//! [`OpenPart`], [`OpenBlocks`] and [`Tag`]. A single message is a burst of one.

use super::masks::Masks;
use super::pass::WholeBlocks;
use crate::direction::{Decrypt, Encrypt};
use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::Plan;
use crate::falcon::gather::{Cipher, OddBlocks, Share, Step};
use crate::falcon::modes::offsets::field::{from_number, padded, shift_left, to_number};
use crate::falcon::modes::offsets::hash;
use crate::simd::{Data, Message as _, Row, after, unroll, xor_bytes, xor_rows as xor};

pub const TAG_BYTES: usize = 16;

/// A message on its way through the steps.
#[repr(C, align(32))]
pub struct Message<'a> {
    /// Offset_0.
    first_offset: Row,
    checksum: Row,
    /// HASH(K, A), and in the end the tag before it is cut short.
    tag: Row,
    nonce: &'a [u8; 24],
    header: &'a [u8],
    data: Data<'a, 'a>,
}

impl<'a> Message<'a> {
    #[inline(always)]
    pub fn new(nonce: &'a [u8; 24], header: &'a [u8], data: Data<'a, 'a>) -> Self {
        Self {
            first_offset: [0; _],
            checksum: [0; _],
            tag: [0; _],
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

    /// Gets ready to seal what was opened, in place. Only the tag depends on the header.
    #[inline(always)]
    pub fn turn_back(&mut self) {
        self.data = self.data.split_front(usize::MAX).into_out().into();
        self.header = &[];
    }

    #[inline(always)]
    fn whole_bytes(&self) -> usize {
        self.data.len() - self.data.len() % BLOCK_BYTES
    }

    #[inline(always)]
    fn part(&mut self) -> Data<'_, '_> {
        let (whole_bytes, mut part) = (self.whole_bytes(), self.data.reborrow());
        part.split_front(whole_bytes);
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
    pub fn seal(self, messages: &mut [Message<'_>]) {
        self.cipher.with_room(
            Self::room_for(messages),
            #[inline(always)]
            |room| {
                self.cipher.step(&Start(self), messages, room);
                self.cipher.step(&Seal(self), messages, room);
            },
        );
    }

    /// Decrypts each message, and computes the tag that it should have.
    #[inline(always)]
    pub fn open(self, messages: &mut [Message<'_>]) {
        self.cipher.with_room(
            Self::room_for(messages),
            #[inline(always)]
            |room| {
                self.cipher.step(&Start(self), messages, room);
                self.cipher.step(&OpenPart(self), messages, room);
                self.cipher.step(&OpenBlocks(self), messages, room);
                self.cipher.step(&Tag(self), messages, room);
            },
        );
    }

    #[inline(always)]
    fn room_for(messages: &[Message<'_>]) -> usize {
        let mut blocks = 0;
        for Message { header, data, .. } in messages {
            blocks += Cipher::<I>::TAIL_ROOM.min(header.len().max(data.len()) / BLOCK_BYTES + 2);
        }
        blocks
    }

    /// The share of a string of so many `bytes`: its whole blocks, one odd block, and any part.
    #[inline(always)]
    fn share(bytes: usize) -> Share {
        Share {
            run: Cipher::<I>::tail(bytes / BLOCK_BYTES),
            odd: 1 + usize::from(has_part(bytes)),
        }
    }

    #[inline(always)]
    fn whole_blocks<'m>(&'m self, message: &'m mut Message<'_>) -> WholeBlocks<'m, I> {
        let whole_bytes = message.whole_bytes();
        WholeBlocks {
            cipher: self.cipher,
            levels: &self.masks.levels,
            first_offset: &message.first_offset,
            blocks: message.data.reborrow().split_front(whole_bytes),
        }
    }

    /// The last offset of a string of so many `bytes`: Offset_* if it has a part, or else Offset_m.
    #[inline(always)]
    fn last_offset(&self, first_offset: &Row, bytes: usize) -> Row {
        let step = self
            .masks
            .levels
            .step(self.cipher.cpu.stack, bytes / BLOCK_BYTES);
        match has_part(bytes) {
            true => xor(&xor(first_offset, &step), &self.masks.star),
            false => xor(first_offset, &step),
        }
    }

    /// The cipher's input for the tag, given the checksum of the whole blocks and the `part` of the
    /// plaintext after them.
    #[inline(always)]
    fn tag_block(&self, checksum: &Row, part: &[u8], last_offset: &Row) -> Row {
        let block = xor(checksum, &xor(last_offset, &self.masks.dollar));
        match part {
            [] => block,
            _ => xor(&block, &padded(self.cipher.cpu.isa, part)),
        }
    }

    /// Encrypts or decrypts the part of `message`, if it has one.
    #[inline(always)]
    fn apply_pad(&self, message: &mut Message<'_>, pad: &Row) {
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

impl<I: Plan> Step<Message<'_>> for Start<'_, I> {
    type Direction = Encrypt;

    #[inline(always)]
    fn share(&self, message: &Message<'_>) -> Share {
        Key::<I>::share(message.header.len())
    }

    #[inline(always)]
    fn gather(&self, message: &mut Message<'_>, run: &mut [Row], [nonce, last]: &mut OddBlocks) {
        // The tag's length in bits, zeros, a one, and the nonce without its last byte.
        *nonce = [0; BLOCK_BYTES];
        nonce[..8].copy_from_slice(&[8 * TAG_BYTES as u8, 0, 0, 0, 0, 0, 0, 1]);
        nonce[8..31].copy_from_slice(&message.nonce[..23]);

        let (Self(key), (blocks, part)) = (self, message.header.as_chunks());
        message.tag = hash::gather(key.cipher, &key.masks.levels, blocks, run);
        if !part.is_empty() {
            let offset = key.last_offset(&[0; BLOCK_BYTES], message.header.len());
            *last = xor(&padded(key.cipher.cpu.isa, part), &offset);
        }
    }

    #[inline(always)]
    fn scatter(&self, message: &mut Message<'_>, run: &[Row], [top, last]: &OddBlocks) {
        message.first_offset = stretched(top, message.nonce[23]);
        hash::scatter(&mut message.tag, run);
        if has_part(message.header.len()) {
            message.tag = xor(&message.tag, last);
        }
    }
}

/// Offset_0: 256 bits of `top` ‖ (`top` XOR `top` << 1), from bit `skip` on.
#[inline(always)]
fn stretched(top: &Row, skip: u8) -> Row {
    let top = to_number(top);
    let (mut stretch, shifted) = ([0; 8], shift_left(top));
    unroll!(for i in 0..4 => (stretch[i], stretch[4 + i]) = (top[i], top[i] ^ shifted[i]));

    // `skip` comes from the nonce, which is public, so it may be an index.
    let (words, bits) = (usize::from(skip / 64), u32::from(skip % 64));
    let mut offset = [0; 4];
    unroll!(for i in 0..4 => {
        offset[i] = stretch[words + i] << bits | stretch[words + i + 1] >> 1 >> (63 - bits);
    });
    from_number(offset)
}

struct Seal<'a, I>(Key<'a, I>);

impl<I: Plan> Step<Message<'_>> for Seal<'_, I> {
    type Direction = Encrypt;

    #[inline(always)]
    fn share(&self, message: &Message<'_>) -> Share {
        Key::<I>::share(message.data.len())
    }

    #[inline(always)]
    fn gather(&self, message: &mut Message<'_>, run: &mut [Row], [tag, pad]: &mut OddBlocks) {
        let Self(key) = self;
        let last_offset = key.last_offset(&message.first_offset, message.data.len());
        let checksum = key.whole_blocks(message).gather::<Encrypt>(run);
        let part = after(message.data.get_in(), message.whole_bytes());
        (*tag, *pad) = (key.tag_block(&checksum, part, &last_offset), last_offset);
    }

    #[inline(always)]
    fn scatter(&self, message: &mut Message<'_>, run: &[Row], [tag, pad]: &OddBlocks) {
        self.0.whole_blocks(message).scatter::<Encrypt>(run);
        self.0.apply_pad(message, pad);
        message.tag = xor(&message.tag, tag);
    }
}

struct OpenPart<'a, I>(Key<'a, I>);

impl<I: Plan> Step<Message<'_>> for OpenPart<'_, I> {
    type Direction = Encrypt;

    #[inline(always)]
    fn share(&self, message: &Message<'_>) -> Share {
        let odd = has_part(message.data.len()).into();
        Share { run: 0, odd }
    }

    #[inline(always)]
    fn gather(&self, message: &mut Message<'_>, _: &mut [Row], [pad, _]: &mut OddBlocks) {
        *pad = self
            .0
            .last_offset(&message.first_offset, message.data.len());
    }

    #[inline(always)]
    fn scatter(&self, message: &mut Message<'_>, _: &[Row], [pad, _]: &OddBlocks) {
        self.0.apply_pad(message, pad);
    }
}

struct OpenBlocks<'a, I>(Key<'a, I>);

impl<I: Plan> Step<Message<'_>> for OpenBlocks<'_, I> {
    type Direction = Decrypt;

    #[inline(always)]
    fn share(&self, message: &Message<'_>) -> Share {
        let run = Cipher::<I>::tail(message.data.len() / BLOCK_BYTES);
        Share { run, odd: 0 }
    }

    #[inline(always)]
    fn gather(&self, message: &mut Message<'_>, run: &mut [Row], _: &mut OddBlocks) {
        message.checksum = self.0.whole_blocks(message).gather::<Decrypt>(run);
    }

    #[inline(always)]
    fn scatter(&self, message: &mut Message<'_>, run: &[Row], _: &OddBlocks) {
        let of_tail = self.0.whole_blocks(message).scatter::<Decrypt>(run);
        message.checksum = xor(&message.checksum, &of_tail);
    }
}

struct Tag<'a, I>(Key<'a, I>);

impl<I: Plan> Step<Message<'_>> for Tag<'_, I> {
    type Direction = Encrypt;

    #[inline(always)]
    fn share(&self, _: &Message<'_>) -> Share {
        Share { run: 0, odd: 1 }
    }

    #[inline(always)]
    fn gather(&self, message: &mut Message<'_>, _: &mut [Row], [tag, _]: &mut OddBlocks) {
        let last_offset = self
            .0
            .last_offset(&message.first_offset, message.data.len());
        let checksum = message.checksum;
        *tag = self
            .0
            .tag_block(&checksum, message.part().get_out(), &last_offset);
    }

    #[inline(always)]
    fn scatter(&self, message: &mut Message<'_>, _: &[Row], [tag, _]: &OddBlocks) {
        message.tag = xor(&message.tag, tag);
    }
}
