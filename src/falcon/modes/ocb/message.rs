//! Sealing and opening one message.
//!
//! Besides its whole blocks, a message has a few odd ones: for the nonce, for the end of the
//! associated data, for the end of the message, and for the tag. Alone, each would take as long as
//! a whole group. So they share a batch with other blocks wherever the order of the work allows.

use super::offsets::{GROUP_BLOCKS, Masks, Offsets, SPAN_BYTES, first_offset, xor};
use super::passes::{HeaderPass, MessagePass, Sum};
use crate::direction::{Decrypt, Direction, Encrypt};
use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::{self, Mode, Plan};
use crate::falcon::modes::blocks::Blocks;
use crate::falcon::round::RoundKey;
use crate::simd::{Cpu, Data, Message, Row, Rows, after, load_row, unroll, xor_bytes};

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
        data: &mut Data<'_, '_>,
    ) -> [u8; TAG_BYTES] {
        // The end of the message waits for the odd blocks, as much of it as fits in one batch.
        let all_blocks = data.len().next_multiple_of(BLOCK_BYTES) + BLOCK_BYTES;
        let too_much = all_blocks.saturating_sub(I::LAST_GROUPS * I::GROUP_BYTES);
        let whole_groups = data.len() - data.len() % I::GROUP_BYTES;
        let head = too_much.next_multiple_of(I::BULK_BYTES).min(whole_groups);

        // Less room is quicker to clear and to wipe.
        const { assert!(I::LAST_GROUPS * I::GROUP_BYTES <= 48 * BLOCK_BYTES) };
        if const { I::LAST_GROUPS * I::GROUP_BYTES > 512 } && all_blocks - head > 512 {
            self.seal_with_room::<I, 48>(cpu, nonce, header, data, head)
        } else {
            self.seal_with_room::<I, 16>(cpu, nonce, header, data, head)
        }
    }

    /// [`Self::seal`], where what follows the first `head` bytes takes up to `ROOM` blocks.
    #[inline(always)]
    fn seal_with_room<I: Plan, const ROOM: usize>(
        self,
        cpu: Cpu<'_, I>,
        nonce: &[u8; 24],
        header: &[u8],
        data: &mut Data<'_, '_>,
        head: usize,
    ) -> [u8; TAG_BYTES] {
        cpu.enter(
            #[inline(always)]
            move || {
                let (isa, mut batch) = (cpu.isa.into(), [[0; BLOCK_BYTES]; ROOM]);
                let start = cpu.part(
                    #[inline(always)]
                    || self.start(cpu, nonce, header),
                );
                let ending = self.ending_offset(cpu, &start, data.len());
                let pass =
                    &mut MessagePass::<Encrypt>::new(Offsets::new(self.masks, &start.offset));
                self.whole_blocks(cpu, pass, &mut data.split_front(head));

                let whole_blocks = (data.len() / BLOCK_BYTES).min(ROOM - 1);
                let (mut whole, part) = (data.split_front(whole_blocks * BLOCK_BYTES), data);
                pass.prepare(cpu.stack, whole.len());
                let mut source = whole.source();
                for place in batch.as_flattened_mut().chunks_exact_mut(I::GROUP_BYTES) {
                    if source.is_empty() {
                        break;
                    }
                    cpu.part(
                        #[inline(always)]
                        || {
                            pass.mask::<[I::Lanes; 4]>(isa, source)
                                .store::<BLOCK_BYTES>(place)
                        },
                    );
                    source = after(source, I::GROUP_BYTES);
                }
                // If there is no part, the tag's block takes the place of its pad.
                let tag_place = (whole_blocks + usize::from(!part.is_empty())).min(ROOM - 1);
                batch[whole_blocks] = ending;
                batch[tag_place] = self.tag_block(cpu, &pass.checksum, part.source(), &ending);

                self.encrypt(cpu, &mut batch[..=tag_place]);

                for result in batch.as_flattened().chunks_exact(I::GROUP_BYTES) {
                    if whole.is_empty() {
                        break;
                    }
                    let output = whole.split_front(I::GROUP_BYTES).into_out();
                    cpu.part(
                        #[inline(always)]
                        || pass.unmask(<[I::Lanes; 4]>::load::<BLOCK_BYTES>(isa, result), output),
                    );
                }
                xor_bytes::<I::Lanes>(isa, part.reborrow(), &batch[whole_blocks]);
                start.tag(&batch[tag_place])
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
        data: &mut Data<'_, '_>,
    ) -> [u8; TAG_BYTES] {
        cpu.enter(
            #[inline(always)]
            move || {
                let start = cpu.part(
                    #[inline(always)]
                    || self.start(cpu, nonce, header),
                );
                let ending = self.ending_offset(cpu, &start, data.len());
                let pass =
                    &mut MessagePass::<Decrypt>::new(Offsets::new(self.masks, &start.offset));
                let whole_bytes = data.len() - data.len() % BLOCK_BYTES;
                let (whole, part) = (&mut data.split_front(whole_bytes), data);

                // The odd blocks are encrypted, so they cannot join the others. The pad goes first,
                // where the CPU can overlap it with them.
                let mut pad = [ending];
                if !part.is_empty() {
                    self.encrypt(cpu, &mut pad);
                }
                self.whole_blocks(cpu, pass, whole);
                xor_bytes::<I::Lanes>(cpu.isa.into(), part.reborrow(), &pad[0]);

                let mut tag = [self.tag_block(cpu, &pass.checksum, part.get_out(), &ending)];
                self.encrypt(cpu, &mut tag);
                start.tag(&tag[0])
            },
        )
    }

    #[inline(always)]
    fn whole_blocks<I: Plan, D: Direction>(
        self,
        cpu: Cpu<'_, I>,
        pass: &mut MessagePass<'_, D>,
        blocks: &mut Data<'_, '_>,
    ) {
        while !blocks.is_empty() {
            let span = &mut blocks.split_front(SPAN_BYTES);
            pass.prepare(cpu.stack, span.len());
            run(cpu, self.round_keys, pass, span);
        }
    }

    /// Hashes the associated data, and encrypts the nonce's block along with the end of that.
    #[inline(always)]
    fn start<I: Plan>(self, cpu: Cpu<'_, I>, nonce: &[u8; 24], header: &[u8]) -> Start {
        // The tag's length in bits, zeros, a one, and the nonce without its last byte.
        let mut batch = [[0; BLOCK_BYTES]; 1 + GROUP_BLOCKS];
        batch[0][..8].copy_from_slice(&[8 * TAG_BYTES as u8, 0, 0, 0, 0, 0, 0, 1]);
        batch[0][8..31].copy_from_slice(&nonce[..23]);

        let (groups, end) = header.as_chunks::<{ GROUP_BLOCKS * BLOCK_BYTES }>();
        let [mut header_hash, base] = match groups {
            [] => [[0; BLOCK_BYTES]; 2],
            _ => self.hash_groups(cpu, groups.as_flattened()),
        };
        let (whole, part) = end.as_chunks::<BLOCK_BYTES>();
        let (mut offset, steps) = (base, &*self.masks.first_steps);
        for ((place, block), step) in batch[1..].iter_mut().zip(whole).zip(steps) {
            offset = xor(&base, step);
            *place = xor(block, &offset);
        }
        batch[1 + whole.len()] = xor(&padded(cpu, part), &xor(&offset, &self.masks.star));

        let count = end.len().div_ceil(BLOCK_BYTES);
        self.encrypt(cpu, &mut batch[..=count]);
        unroll!(for i in 0..GROUP_BLOCKS => if i < count {
            header_hash = xor(&header_hash, &batch[1 + i]);
        });
        let offset = first_offset(&batch[0], nonce[23]);
        Start {
            offset,
            header_hash,
        }
    }

    /// The hash of whole groups of associated data, and their last offset.
    #[inline(always)]
    fn hash_groups<I: Plan>(self, cpu: Cpu<'_, I>, mut groups: &[u8]) -> [Row; 2] {
        let pass = &mut HeaderPass {
            offsets: Offsets::new(self.masks, &[0; BLOCK_BYTES]),
            sum: Sum::default(),
        };
        while !groups.is_empty() {
            let span = &mut groups.split_front(SPAN_BYTES);
            pass.offsets.prepare(cpu.stack, span.len());
            run(cpu, self.round_keys, pass, span);
        }
        [pass.sum.total(), *pass.offsets.latest()]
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
    fn tag_block<I: Plan>(self, cpu: Cpu<'_, I>, checksum: &Sum, part: &[u8], ending: &Row) -> Row {
        let block = xor(&checksum.total(), &xor(ending, &self.masks.dollar));
        match part {
            [] => block,
            _ => xor(&block, &padded(cpu, part)),
        }
    }

    #[inline(always)]
    fn encrypt<I: Plan>(self, cpu: Cpu<'_, I>, batch: &mut [Row]) {
        let batch = &mut Data::from(batch.as_flattened_mut());
        run(cpu, self.round_keys, &mut Blocks::<Encrypt>::new(), batch);
    }
}

/// [`batch::run`] out of line. Called from inside their instruction set, the kernels would be
/// copied into every caller.
#[inline(never)]
fn run<I: Plan, M: Message>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    mode: &mut impl Mode<M>,
    message: &mut M,
) {
    batch::run(cpu, keys, mode, message);
}

/// Part of a block, then a one and zeros.
#[inline(always)]
fn padded<I: Plan>(cpu: Cpu<'_, I>, part: &[u8]) -> Row {
    /// The block that starts n bytes before the middle of this has its one in byte n.
    const ONE: [Row; 2] = {
        let mut rows = [[0; _]; _];
        rows[1][0] = 0x80;
        rows
    };
    let mut one = [0; BLOCK_BYTES];
    one.copy_from_slice(
        &ONE.as_flattened()[BLOCK_BYTES - part.len() % BLOCK_BYTES..][..BLOCK_BYTES],
    );
    xor(&load_row::<I::Lanes>(cpu.isa.into(), part), &one)
}
