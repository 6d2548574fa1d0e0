//! The public traits, for any type built on a [`Stream`](super::Stream).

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
                        crate::wipe::guard!(|stack| {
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
