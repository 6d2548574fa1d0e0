//! The stream traits of `cipher`, written once: positions, seeking and buffering.

use crate::backend::{Backend, dispatch};
use crate::simd::{BackendIsa, xor_bytes};
use cipher::{InOutBuf, OverflowError, SeekNum, StreamCipherError};

/// The most keystream that is made ahead of need.
const BUFFER_BYTES: usize = 1024;

/// A keystream that can start at any block.
pub trait Generator {
    const BLOCK_BYTES: usize;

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

/// A generator with a position.
///
/// A first call may be the only one, so it makes just the keystream that it needs. Later calls
/// make whole batches, and keep what is left over.
#[derive(Clone)]
pub struct Stream<G> {
    generator: G,
    /// The block at which the buffer starts.
    base: u128,
    /// The position, in bytes from `base`. It may lie beyond what the buffer holds.
    used: usize,
    /// Whether there has been a call since the start or the last seek.
    continuing: bool,
    buffer: Buffer,
}

impl<G: Generator> Stream<G> {
    #[inline(always)]
    pub fn new(generator: G) -> Self {
        Self {
            generator,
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
    pub fn apply(&mut self, mut data: InOutBuf<'_, '_, u8>) {
        while !data.is_empty() {
            data = if self.used < self.buffer.filled {
                self.apply_buffered(data)
            } else {
                self.generate(data)
            };
        }
        self.continuing = true;
    }

    /// Spends the buffer on `data`, and returns what is left to do.
    #[inline(always)]
    fn apply_buffered<'i, 'o>(&mut self, data: InOutBuf<'i, 'o, u8>) -> InOutBuf<'i, 'o, u8> {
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
        dispatch!(self.generator.backend(), |isa| xor(isa, now, ready));
        self.used += len;
        later
    }

    /// Either applies new keystream straight to `data` or refills the buffer, and returns what is
    /// left to do.
    #[inline]
    fn generate<'i, 'o>(&mut self, data: InOutBuf<'i, 'o, u8>) -> InOutBuf<'i, 'o, u8> {
        self.base += (self.used / G::BLOCK_BYTES) as u128;
        self.used %= G::BLOCK_BYTES;
        self.buffer.clear();

        let batch = self.generator.batch_bytes().clamp(1, BUFFER_BYTES);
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
                batch.min((self.used + later.len()).next_multiple_of(G::BLOCK_BYTES))
            };
            self.buffer.filled = len;
            self.generator
                .apply(self.base, (&mut self.buffer.bytes[..len]).into());
        } else {
            self.generator.apply(self.base, now);
            self.used = direct;
        }
        later
    }

    pub fn position<T: SeekNum>(&self) -> Result<T, OverflowError> {
        let bytes = (self.base.checked_mul(G::BLOCK_BYTES as u128))
            .and_then(|start| start.checked_add(self.used as u128))
            .ok_or(OverflowError)?;
        T::from_block_byte(bytes, 1, 1)
    }

    pub fn seek(&mut self, position: impl SeekNum) -> Result<(), StreamCipherError> {
        // With blocks of one byte, a negative position is an error; with longer ones it panics.
        let (bytes, _) = position.into_block_byte::<u128>(1)?;
        self.base = bytes / G::BLOCK_BYTES as u128;
        self.used = (bytes % G::BLOCK_BYTES as u128) as usize;
        self.buffer.clear();
        self.continuing = false;
        Ok(())
    }
}

/// Implements the public traits of a stream cipher that wraps a [`Stream`], given
/// `AlgorithmName`. The generator must hold its secrets in fields that wipe themselves.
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
                    self.0.apply(data);
                }

                #[inline]
                fn unchecked_write_keystream(&mut self, output: &mut [u8]) {
                    output.fill(0);
                    self.0.apply(output.into());
                }
            }

            impl<$($generics)*> StreamCipherSeek for $cipher {
                #[inline]
                fn try_current_pos<T: SeekNum>(&self) -> Result<T, OverflowError> {
                    self.0.position()
                }

                #[inline]
                fn try_seek<T: SeekNum>(&mut self, position: T) -> Result<(), StreamCipherError> {
                    self.0.seek(position)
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
