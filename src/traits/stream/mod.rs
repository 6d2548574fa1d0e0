//! The traits of a stream cipher: positions, seeking and buffering.

mod buffer;
mod public;
#[cfg(test)]
mod tests;

pub(crate) use public::stream_cipher_traits;

use crate::backend::{Backend, dispatch};
use crate::simd::{BackendIsa, Cpu, Data, Message, Portable, Words, xor_bytes};
use crate::wipe::{Stack, guard};
use buffer::{BUFFER_BYTES, Buffer};
use cipher::{OverflowError, SeekNum, StreamCipherError};

/// Up to this length, an XOR in ordinary registers is quicker than a call for wider ones.
const SHORT_BYTES: usize = 256;

/// A keystream that can start at any block.
pub trait Generator {
    fn backend(&self) -> Backend;

    /// The smallest amount that is made at full speed: whole blocks, and at least one.
    fn batch_bytes(&self) -> usize;

    /// XORs `data`, of any length, with the keystream from block `first` on.
    fn apply(&mut self, stack: &Stack, first: u128, data: &mut Data<'_, '_>);

    /// The most that is worth buffering from block `first` on: whole blocks, and at least one.
    #[inline(always)]
    fn most_to_buffer(&self, _first: u128) -> usize {
        self.batch_bytes()
    }

    /// Accepts or refuses a seek to this many bytes.
    #[inline(always)]
    fn seek(&mut self, _position: u128) -> Result<(), StreamCipherError> {
        Ok(())
    }

    /// Learns that a call is about to read from block `first` on. A short one that the buffer
    /// covers is not announced.
    #[inline(always)]
    fn begin_call(&mut self, _stack: &Stack, _first: u128) {}
}

/// A position in the keystream of a generator.
///
/// A first call may be the only one, so it makes just the keystream that it needs. Later calls
/// make about as much again as has been used, up to a whole batch, and keep what is left over.
pub struct Stream<const BLOCK_BYTES: usize> {
    /// The block at which the buffer starts.
    base: u128,
    /// The position, in bytes from `base`. It may lie beyond what the buffer holds.
    used: usize,
    /// The bytes that earlier calls have taken since the start, or since a seek out of the buffer.
    /// The count leaves out [`Self::try_short`], and stops at the size of the buffer.
    served: usize,
    buffer: Buffer,
}

impl<const BLOCK_BYTES: usize> Clone for Stream<BLOCK_BYTES> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self {
            buffer: self.buffer.clone(),
            ..*self
        }
    }
}

impl<const BLOCK_BYTES: usize> Stream<BLOCK_BYTES> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            base: 0,
            used: 0,
            served: 0,
            buffer: Buffer::new(),
        }
    }

    /// XORs a short `data` with buffered keystream, if there is enough. Such a call is mostly
    /// overhead, so it has a guard of its own and enters no instruction set.
    #[inline(always)]
    pub fn try_short(&mut self, data: &mut Data<'_, '_>) -> bool {
        let end = self.used + data.len();
        let (0..=SHORT_BYTES, Some(ready)) = (data.len(), self.buffer.get(self.used, end)) else {
            return false;
        };
        self.used = end;
        guard!(move |_| xor_bytes::<Words<4>>(Portable, data.reborrow(), ready));
        true
    }

    /// XORs `data` with the keystream.
    #[inline(always)]
    pub fn apply(
        &mut self,
        stack: &Stack,
        generator: &mut impl Generator,
        data: &mut Data<'_, '_>,
    ) {
        if !data.is_empty() {
            generator.begin_call(stack, self.block());
        }
        let served = BUFFER_BYTES.min(self.served + data.len());
        while !data.is_empty() {
            if self.used < self.buffer.filled {
                self.apply_buffered(stack, generator.backend(), data);
            } else {
                self.generate(stack, generator, data);
            }
        }
        self.served = served;
    }

    /// The block that the position lies in.
    #[inline(always)]
    fn block(&self) -> u128 {
        self.base + (self.used / BLOCK_BYTES) as u128
    }

    /// Spends the buffer on the start of `data`.
    #[inline(always)]
    fn apply_buffered(&mut self, stack: &Stack, backend: Backend, data: &mut Data<'_, '_>) {
        #[inline(always)]
        fn xor<I: BackendIsa>(cpu: Cpu<'_, I>, data: &mut Data<'_, '_>, keystream: &[u8]) {
            let cpu = cpu.widest();
            cpu.enter(
                #[inline(always)]
                move || {
                    xor_bytes::<I::Widest>(cpu.isa, data.split_front(keystream.len()), keystream)
                },
            );
        }

        let start = self.used;
        self.used = (start + data.len()).min(self.buffer.filled);
        let ready = self.buffer.get(start, self.used).unwrap_or_default();
        dispatch!(backend, |isa| xor(Cpu { isa, stack }, data, ready));
    }

    /// Either applies new keystream straight to the start of `data`, or refills the buffer.
    #[inline(always)]
    fn generate(&mut self, stack: &Stack, generator: &mut impl Generator, data: &mut Data<'_, '_>) {
        (self.base, self.used) = (self.block(), self.used % BLOCK_BYTES);
        let (spent, served) = (self.buffer.filled, self.served);
        self.buffer.clear();

        let direct = match (self.used, self.served) {
            (0, 0) => data.len(),
            (0, _) => data.len() - data.len() % generator.batch_bytes().max(1),
            _ => 0,
        };
        if direct == 0 {
            let needed = BUFFER_BYTES.min(self.used + data.len());
            let wanted = match served {
                0 => needed,
                // Kernels work in powers of two, so rounding up is nearly free.
                _ => (needed + served.max(spent)).next_power_of_two(),
            };
            let len = wanted.next_multiple_of(BLOCK_BYTES);
            let room = self
                .buffer
                .room(len.min(generator.most_to_buffer(self.base)));
            generator.apply(stack, self.base, &mut room.into());
        } else {
            generator.apply(stack, self.base, &mut data.split_front(direct));
            self.used = direct;
        }
    }

    pub fn position<T: SeekNum>(&self) -> Result<T, OverflowError> {
        let bytes = (self.base.checked_mul(BLOCK_BYTES as u128))
            .and_then(|start| start.checked_add(self.used as u128))
            .ok_or(OverflowError)?;
        T::from_block_byte(bytes, 1, 1)
    }

    pub fn seek(
        &mut self,
        generator: &mut impl Generator,
        position: impl SeekNum,
    ) -> Result<(), StreamCipherError> {
        // With blocks of one byte, a negative position is an error; with longer ones it panics.
        let (bytes, _) = position.into_block_byte::<u128>(1)?;
        generator.seek(bytes)?;
        let (block, byte) = (bytes / BLOCK_BYTES as u128, bytes as usize % BLOCK_BYTES);
        match block.checked_sub(self.base) {
            Some(ahead) if ahead < (self.buffer.filled / BLOCK_BYTES) as u128 => {
                self.used = ahead as usize * BLOCK_BYTES + byte;
            }
            _ => {
                self.buffer.clear();
                (self.base, self.used, self.served) = (block, byte, 0);
            }
        }
        Ok(())
    }
}
