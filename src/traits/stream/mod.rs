//! The traits of a stream cipher: positions, seeking and buffering.

#[cfg(test)]
mod tests;

use crate::backend::{Backend, dispatch};
use crate::simd::{BackendIsa, Cpu, Data, Message, Portable, Words, xor_bytes};
use crate::wipe::{Stack, guard};
use cipher::{OverflowError, SeekNum, StreamCipherError};

/// The most keystream that is made ahead of need.
const BUFFER_BYTES: usize = 1024;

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

/// Keystream made ahead. All of it beyond `filled` is zero, so only that much needs wiping.
struct Buffer {
    /// A stream that serves one message never needs these, and is spared even zeroing them.
    bytes: Option<Bytes>,
    filled: usize,
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Bytes([u8; BUFFER_BYTES]);

impl Bytes {
    #[inline(always)]
    fn zeroed() -> Self {
        Self([0; _])
    }
}

impl Buffer {
    /// The keystream from `start` to `end`, if it is there.
    #[inline(always)]
    fn get(&self, start: usize, end: usize) -> Option<&[u8]> {
        self.bytes.as_ref()?.0.get(..self.filled)?.get(start..end)
    }

    /// Zeros to turn into `len` bytes of keystream, or as many as fit. The buffer must be clear.
    #[inline(always)]
    fn room(&mut self, len: usize) -> &mut [u8] {
        self.filled = len.min(BUFFER_BYTES);
        &mut self.bytes.get_or_insert_with(Bytes::zeroed).0[..self.filled]
    }

    #[inline(always)]
    fn clear(&mut self) {
        if let Some(Bytes(bytes)) = &mut self.bytes {
            zeroize::zeroize_bytes(&mut bytes[..self.filled.min(BUFFER_BYTES)]);
            self.filled = 0;
        }
    }
}

impl Drop for Buffer {
    #[inline]
    fn drop(&mut self) {
        self.clear();
    }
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
            buffer: Buffer { ..self.buffer },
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
            buffer: Buffer {
                bytes: None,
                filled: 0,
            },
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
        guard(move |_| xor_bytes::<Words<4>>(Portable, data.reborrow(), ready));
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

/// Implements the public traits of a stream cipher with a field `stream`, given `AlgorithmName`
/// and a method `parts` that lends that field and a generator. It must hold its secrets in fields
/// that wipe themselves.
macro_rules! stream_cipher_traits {
    (impl[$($generics:tt)*] $cipher:ty) => {
        const _: () = {
            use cipher::{
                InOutBuf, OverflowError, SeekNum, StreamCipher, StreamCipherError, StreamCipherSeek,
            };
            use core::fmt;

            impl<$($generics)*> StreamCipher for $cipher {
                /// Never fails: the keystream is far longer than the farthest seek.
                #[inline]
                fn check_remaining(&self, _: usize) -> Result<(), StreamCipherError> {
                    Ok(())
                }

                // The provided method is not inlined, and copies `data` on the way.
                #[inline(always)]
                fn try_apply_keystream_inout(
                    &mut self,
                    data: InOutBuf<'_, '_, u8>,
                ) -> Result<(), StreamCipherError> {
                    self.unchecked_apply_keystream_inout(data);
                    Ok(())
                }

                #[inline(always)]
                fn unchecked_apply_keystream_inout(&mut self, mut data: InOutBuf<'_, '_, u8>) {
                    if !self.stream.try_short(&mut data) {
                        crate::wipe::guard(|stack| {
                            let (stream, mut generator) = self.parts();
                            stream.apply(stack, &mut generator, &mut data);
                        });
                    }
                }

                #[inline]
                fn unchecked_write_keystream(&mut self, output: &mut [u8]) {
                    output.fill(0);
                    self.unchecked_apply_keystream(output);
                }
            }

            impl<$($generics)*> StreamCipherSeek for $cipher {
                #[inline]
                fn try_current_pos<T: SeekNum>(&self) -> Result<T, OverflowError> {
                    self.stream.position()
                }

                #[inline]
                fn try_seek<T: SeekNum>(&mut self, position: T) -> Result<(), StreamCipherError> {
                    let (stream, mut generator) = self.parts();
                    stream.seek(&mut generator, position)
                }
            }

            impl<$($generics)*> fmt::Debug for $cipher {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    crate::traits::debug::<Self>(f)
                }
            }

            impl<$($generics)*> zeroize::ZeroizeOnDrop for $cipher {}
        };
    };
}
pub(crate) use stream_cipher_traits;
