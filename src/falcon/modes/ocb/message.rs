//! Sealing and opening one message.
//!
//! Besides its whole blocks, a message has a few odd ones: for the nonce, for the end of the
//! associated data, for the end of the message, and for the tag. Alone, each would take as long as
//! a whole group. So they share a batch with other blocks wherever the order of the work allows.

use super::offsets::{GROUP_BLOCKS, Masks, Offsets, first_offset, xor};
use super::passes::{HeaderPass, MessagePass, Sum};
use crate::direction::{Decrypt, Encrypt};
use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::{self, Message, Plan};
use crate::falcon::modes::{Data, blocks};
use crate::falcon::round::RoundKey;
use crate::simd::{Cpu, Portable, Row, Rows, Words, after, xor_bytes};

const TAG_BYTES: usize = 16;

/// A key of any round count.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub round_keys: &'a [RoundKey],
    pub masks: &'a Masks,
}

/// What the nonce and the associated data give.
struct Start {
    /// The message's Offset(0).
    offset: Row,
    header_hash: Row,
}

impl Start {
    /// The tag, given the cipher's output for the tag's block.
    #[inline(always)]
    fn tag(&self, encrypted: &Row) -> [u8; TAG_BYTES] {
        let [tag, _] = bytemuck::must_cast(xor(encrypted, &self.header_hash));
        tag
    }
}

impl Key<'_> {
    /// Encrypts `data`, and returns its tag.
    #[inline(always)]
    pub fn seal<I: Plan>(
        self,
        cpu: Cpu<'_, I>,
        nonce: &[u8; 24],
        header: &[u8],
        data: Data<'_, '_>,
    ) -> [u8; TAG_BYTES] {
        let start = &self.start(cpu, nonce, header);
        let pass = &mut MessagePass::new(Offsets::new(cpu.stack, self.masks, &start.offset));
        let ending = &self.ending_offset(cpu, start, data.len());

        // The end of the message waits for the odd blocks, as much of it as fits in one batch.
        let all_blocks = data.len().next_multiple_of(BLOCK_BYTES) + BLOCK_BYTES;
        let too_much = all_blocks.saturating_sub(I::LAST_GROUPS * I::GROUP_BYTES);
        let whole_groups = data.len() - data.len() % I::GROUP_BYTES;
        let (head, end) = data.take(too_much.next_multiple_of(I::BULK_BYTES).min(whole_groups));
        batch::run(cpu, self.round_keys, pass, head);

        // A smaller buffer is quicker to make and to wipe.
        let tag = if const { I::LAST_GROUPS * I::GROUP_BYTES > 512 } && end.len() > 480 {
            self.seal_end::<I, 48>(cpu, pass, ending, end)
        } else {
            self.seal_end::<I, 16>(cpu, pass, ending, end)
        };
        start.tag(&tag)
    }

    /// Encrypts the end of a message together with its odd blocks, `ROOM` blocks at most, and
    /// returns the result of the tag's block.
    #[inline(always)]
    fn seal_end<I: Plan, const ROOM: usize>(
        self,
        cpu: Cpu<'_, I>,
        pass: &mut MessagePass<'_, Encrypt>,
        ending: &Row,
        data: Data<'_, '_>,
    ) -> Row {
        cpu.enter(
            #[inline(always)]
            move || {
                let isa = cpu.isa.into();
                let whole_blocks = (data.len() / BLOCK_BYTES).min(ROOM - 1);
                let (whole, part) = data.take(whole_blocks * BLOCK_BYTES);
                let groups = whole.len().div_ceil(I::GROUP_BYTES);

                let mut batch = [[0; BLOCK_BYTES]; ROOM];
                let places = batch.as_flattened_mut().chunks_exact_mut(I::GROUP_BYTES);
                for (g, place) in places.take(groups).enumerate() {
                    let source = after(whole.get_in(), g * I::GROUP_BYTES);
                    pass.mask::<[I::Lanes; 4]>(isa, source)
                        .store::<BLOCK_BYTES>(place);
                }
                // If there is no part, the tag's block takes the place of its pad.
                let tag_place = (whole_blocks + usize::from(!part.is_empty())).min(ROOM - 1);
                batch[whole_blocks] = *ending;
                batch[tag_place] = self.tag_block(&pass.checksum, part.get_in(), ending);

                self.encrypt(cpu, &mut batch[..=tag_place]);

                let outputs = whole.into_out().chunks_mut(I::GROUP_BYTES);
                let results = batch.as_flattened().chunks_exact(I::GROUP_BYTES);
                for (output, result) in outputs.zip(results) {
                    pass.unmask(<[I::Lanes; 4]>::load::<BLOCK_BYTES>(isa, result), output);
                }
                xor_bytes::<I::Lanes>(isa, part, &batch[whole_blocks]);
                batch[tag_place]
            },
        )
    }

    /// Decrypts `data`, and returns the tag that it should have.
    #[inline(always)]
    pub fn open<I: Plan>(
        self,
        cpu: Cpu<'_, I>,
        nonce: &[u8; 24],
        header: &[u8],
        data: Data<'_, '_>,
    ) -> [u8; TAG_BYTES] {
        let start = &self.start(cpu, nonce, header);
        let offsets = Offsets::new(cpu.stack, self.masks, &start.offset);
        let pass = &mut MessagePass::<Decrypt>::new(offsets);
        let ending = &self.ending_offset(cpu, start, data.len());
        let whole_bytes = data.len() - data.len() % BLOCK_BYTES;
        let (whole, mut part) = data.take(whole_bytes);

        // The odd blocks are encrypted, so they cannot join the others. The pad goes first, where
        // the CPU can overlap it with them.
        let mut pad = [*ending];
        if !part.is_empty() {
            self.encrypt(cpu, &mut pad);
        }
        batch::run(cpu, self.round_keys, pass, whole);
        xor_bytes::<Words<1>>(Portable, part.reborrow(), &pad[0]);

        let mut tag = [self.tag_block(&pass.checksum, part.get_out(), ending)];
        self.encrypt(cpu, &mut tag);
        start.tag(&tag[0])
    }

    /// Hashes the associated data, and encrypts the nonce's block along with the end of that.
    #[inline(always)]
    fn start<I: Plan>(self, cpu: Cpu<'_, I>, nonce: &[u8; 24], header: &[u8]) -> Start {
        cpu.enter(
            #[inline(always)]
            move || {
                let pass = &mut HeaderPass {
                    offsets: Offsets::new(cpu.stack, self.masks, &[0; BLOCK_BYTES]),
                    sum: Sum::default(),
                };
                let (groups, end) = header.as_chunks::<{ GROUP_BLOCKS * BLOCK_BYTES }>();
                batch::run(cpu, self.round_keys, pass, groups.as_flattened());

                // The tag's length in bits, zeros, a one, and the nonce without its last byte.
                let mut batch = [[0; BLOCK_BYTES]; 1 + GROUP_BLOCKS];
                batch[0][..8].copy_from_slice(&[8 * TAG_BYTES as u8, 0, 0, 0, 0, 0, 0, 1]);
                batch[0][8..31].copy_from_slice(&nonce[..23]);

                let (whole, part) = end.as_chunks::<BLOCK_BYTES>();
                let (mut offset, steps) = (pass.offsets.latest, &*self.masks.first_steps);
                for ((place, block), step) in batch[1..].iter_mut().zip(whole).zip(steps) {
                    offset = xor(&pass.offsets.latest, step);
                    *place = xor(block, &offset);
                }
                batch[1 + whole.len()] = xor(&padded(part), &xor(&offset, &self.masks.star));

                let batch = &mut batch[..=end.len().div_ceil(BLOCK_BYTES)];
                self.encrypt(cpu, batch);
                let mut header_hash = pass.sum.total();
                for block in &batch[1..] {
                    header_hash = xor(&header_hash, block);
                }
                let offset = first_offset(&batch[0], nonce[23]);
                Start {
                    offset,
                    header_hash,
                }
            },
        )
    }

    /// The last offset of a message of `len` bytes. If that ends in part of a block, the cipher
    /// turns this offset into the pad for the part.
    #[inline(always)]
    fn ending_offset<I>(self, cpu: Cpu<'_, I>, start: &Start, len: usize) -> Row {
        let offset = xor(
            &start.offset,
            &self.masks.step(cpu.stack, len / BLOCK_BYTES),
        );
        match len % BLOCK_BYTES {
            0 => offset,
            _ => xor(&offset, &self.masks.star),
        }
    }

    /// The cipher's input for the tag, given the plaintext's whole blocks and the `part` after them.
    #[inline(always)]
    fn tag_block(self, checksum: &Sum, part: &[u8], ending: &Row) -> Row {
        let block = xor(&checksum.total(), &xor(ending, &self.masks.dollar));
        match part {
            [] => block,
            _ => xor(&block, &padded(part)),
        }
    }

    #[inline(always)]
    fn encrypt<I: Plan>(self, cpu: Cpu<'_, I>, batch: &mut [Row]) {
        blocks::run::<Encrypt, I>(cpu, self.round_keys, batch.as_flattened_mut().into());
    }
}

/// Part of a block, then a one and zeros.
#[inline(always)]
fn padded(part: &[u8]) -> Row {
    let (mut block, len) = ([0; BLOCK_BYTES], part.len() % BLOCK_BYTES);
    block[..len].copy_from_slice(&part[..len]);
    block[len] = 0x80;
    block
}
