//! The stream traits of `cipher`, written once: positions, seeking and buffering.

#[cfg(test)]
mod tests;

use crate::backend::{Backend, dispatch};
use crate::simd::{BackendIsa, xor_bytes};
use cipher::{InOutBuf, OverflowError, SeekNum, StreamCipherError};

/// The most keystream that is made ahead of need.
const BUFFER_BYTES: usize = 1024;

/// A keystream that can start at any block.
pub trait Generator {
    fn backend(&self) -> Backend;

    /// The smallest amount that is made at full speed: whole blocks, and at least one.
    fn batch_bytes(&self) -> usize;

    /// XORs `data`, of any length, with the keystream from block `first` on.
    fn apply(&mut self, first: u128, data: InOutBuf<'_, '_, u8>);
}

/// Keystream made ahead. All of it beyond `filled` is zero, so only that much needs wiping.
#[derive(Clone)]
struct Buffer {
    bytes: [u8; BUFFER_BYTES],
    filled: usize,
}

impl Buffer {
    #[inline(always)]
    fn clear(&mut self) {
        if self.filled > 0 {
            zeroize::zeroize_bytes(&mut self.bytes[..self.filled.min(BUFFER_BYTES)]);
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
/// make whole batches, and keep what is left over.
#[derive(Clone)]
pub struct Stream<const BLOCK_BYTES: usize> {
    /// The block at which the buffer starts.
    base: u128,
    /// The position, in bytes from `base`. It may lie beyond what the buffer holds.
    used: usize,
    /// Whether there has been a call since the start, or since a seek out of the buffer.
    continuing: bool,
    buffer: Buffer,
}

impl<const BLOCK_BYTES: usize> Stream<BLOCK_BYTES> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            base: 0,
            used: 0,
            continuing: false,
            buffer: Buffer {
                bytes: [0; BUFFER_BYTES],
                filled: 0,
            },
        }
    }

    #[inline]
    pub fn apply(&mut self, generator: &mut impl Generator, mut data: InOutBuf<'_, '_, u8>) {
        while !data.is_empty() {
            data = if self.used < self.buffer.filled {
                self.apply_buffered(generator.backend(), data)
            } else {
                self.generate(generator, data)
            };
        }
        self.continuing = true;
    }

    /// Spends the buffer on `data`, and returns what is left to do.
    #[inline(always)]
    fn apply_buffered<'i, 'o>(
        &mut self,
        backend: Backend,
        data: InOutBuf<'i, 'o, u8>,
    ) -> InOutBuf<'i, 'o, u8> {
        #[inline(always)]
        fn xor<I: BackendIsa>(isa: I, data: InOutBuf<'_, '_, u8>, keystream: &[u8]) {
            xor_bytes::<I::Widest>(isa.widest(), data, keystream);
        }

        let ready = self
            .buffer
            .bytes
            .get(self.used..self.buffer.filled)
            .unwrap_or_default();
        let len = ready.len().min(data.len());
        let (now, later) = data.split_at(len);
        dispatch!(backend, |isa| xor(isa, now, ready));
        self.used += len;
        later
    }

    /// Either applies new keystream straight to `data` or refills the buffer, and returns what is
    /// left to do.
    #[inline]
    fn generate<'i, 'o>(
        &mut self,
        generator: &mut impl Generator,
        data: InOutBuf<'i, 'o, u8>,
    ) -> InOutBuf<'i, 'o, u8> {
        self.base += (self.used / BLOCK_BYTES) as u128;
        self.used %= BLOCK_BYTES;
        self.buffer.clear();

        let batch = generator.batch_bytes().clamp(1, BUFFER_BYTES);
        let direct = match (self.used, self.continuing) {
            (0, false) => data.len(),
            (0, true) => data.len() - data.len() % batch,
            _ => 0,
        };
        let (now, later) = data.split_at(direct);
        if now.is_empty() {
            let len = if self.continuing {
                batch
            } else {
                batch.min((self.used + later.len()).next_multiple_of(BLOCK_BYTES))
            };
            self.buffer.filled = len;
            generator.apply(self.base, (&mut self.buffer.bytes[..len]).into());
        } else {
            generator.apply(self.base, now);
            self.used = direct;
        }
        later
    }

    pub fn position<T: SeekNum>(&self) -> Result<T, OverflowError> {
        let bytes = (self.base.checked_mul(BLOCK_BYTES as u128))
            .and_then(|start| start.checked_add(self.used as u128))
            .ok_or(OverflowError)?;
        T::from_block_byte(bytes, 1, 1)
    }

    pub fn seek(&mut self, position: impl SeekNum) -> Result<(), StreamCipherError> {
        // With blocks of one byte, a negative position is an error; with longer ones it panics.
        let (bytes, _) = position.into_block_byte::<u128>(1)?;
        let (block, byte) = (bytes / BLOCK_BYTES as u128, bytes as usize % BLOCK_BYTES);
        match block.checked_sub(self.base) {
            Some(ahead) if ahead < (self.buffer.filled / BLOCK_BYTES) as u128 => {
                self.used = ahead as usize * BLOCK_BYTES + byte;
            }
            _ => {
                self.buffer.clear();
                (self.base, self.used, self.continuing) = (block, byte, false);
            }
        }
        Ok(())
    }
}

/// Implements the public traits of a stream cipher with a field `stream`, given `AlgorithmName`
/// and a method `parts` that lends that field and a generator.
///
/// Its secrets must be fields of its own that wipe themselves. Grouped in an inner struct, they
/// would be put together on the stack, and a copy would stay there.
macro_rules! stream_cipher_traits {
    (impl[$($generics:tt)*] $cipher:ty) => {
        const _: () = {
            use cipher::{
                AlgorithmName, InOutBuf, OverflowError, SeekNum, StreamCipher, StreamCipherError,
                StreamCipherSeek,
            };
            use core::fmt;

            impl<$($generics)*> StreamCipher for $cipher {
                /// Never fails: the keystream is far longer than the farthest seek.
                #[inline]
                fn check_remaining(&self, _: usize) -> Result<(), StreamCipherError> {
                    Ok(())
                }

                #[inline]
                fn unchecked_apply_keystream_inout(&mut self, data: InOutBuf<'_, '_, u8>) {
                    let (stream, mut generator) = self.parts();
                    stream.apply(&mut generator, data);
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
                    self.stream.seek(position)
                }
            }

            impl<$($generics)*> fmt::Debug for $cipher {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    Self::write_alg_name(f)?;
                    f.write_str(" { .. }")
                }
            }

            impl<$($generics)*> zeroize::ZeroizeOnDrop for $cipher {}
        };
    };
}
pub(crate) use stream_cipher_traits;
