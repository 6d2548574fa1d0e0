//! The expanded key that Mystrium, Xymmer and Multimix each hold.

use super::STATE_BYTES;
use super::masks::{StateBytes, fill_cache};
use super::multimix::Hash;
use crate::backend::Backend;
use crate::wipe::{Secret, Stack};

/// Aligned, so that loading masks touches one cache line at a time.
#[repr(C, align(64))]
pub struct Key<const CACHE: usize> {
    cache: Secret<[u8; CACHE]>,
    pub backend: Backend,
}

impl<const CACHE: usize> Key<CACHE> {
    #[inline(always)]
    pub fn new(stack: &Stack, key: &[u8]) -> Self {
        const {
            assert!(
                CACHE > 0 && CACHE.is_multiple_of(STATE_BYTES),
                "the mask cache must be a positive multiple of 64 bytes"
            );
        }
        let (mut cache, backend) = (Secret([0; CACHE]), Backend::default());
        fill_cache(stack, key, cache.as_chunks_mut().0);
        Self { cache, backend }
    }

    /// A copy that runs on `backend`.
    #[inline(always)]
    pub fn duplicate_on(&self, backend: Backend) -> Self {
        let cache = self.cache.clone();
        Self { cache, backend }
    }

    #[inline(always)]
    pub fn cache(&self) -> &[StateBytes] {
        self.cache.as_chunks().0
    }

    /// The hash of no strings.
    #[inline(always)]
    pub fn hash(&self) -> Hash<'_> {
        Hash::new(self.cache(), self.backend, 0)
    }
}

/// Implements the constructors and traits of a public type that wraps a [`Key`].
macro_rules! keyed_type {
    ($type:ident) => {
        const _: () = {
            use crate::Backend;
            use crate::mystrium::error::Input;
            use crate::mystrium::key::Key;
            use crate::mystrium::{LengthError, SECTOR_CACHE};
            use crate::wipe::guard;
            use cipher::{InvalidLength, KeyInit, KeySizeUser};

            impl $type<SECTOR_CACHE> {
                /// Takes a uniformly random key of 32 bytes. For another size of
                /// [mask cache](crate::mystrium#the-mask-cache), use [`KeyInit::new`].
                #[inline]
                pub fn new(key: &cipher::Key<Self>) -> Self {
                    KeyInit::new(key)
                }

                /// Takes a uniformly random key of 32 to 63 bytes. Taking the value out of the
                /// `Result` moves it: see [`wipe_after`](crate::wipe_after).
                ///
                /// # Errors
                ///
                /// For any other length.
                #[inline]
                pub fn new_from_slice(key: &[u8]) -> Result<Self, LengthError> {
                    Self::new_with_cache(key)
                }
            }

            impl<const CACHE: usize> $type<CACHE> {
                /// [`new_from_slice`](Self::new_from_slice), with a
                /// [mask cache](crate::mystrium#the-mask-cache) of `CACHE` bytes.
                ///
                /// # Errors
                ///
                /// If the key does not have 32 to 63 bytes.
                #[inline]
                pub fn new_with_cache(key: &[u8]) -> Result<Self, LengthError> {
                    Input::Key.check(key)?;
                    guard!(|stack| Ok(Self(Key::new(stack, key))))
                }

                /// The same key on another back end.
                // Out of line, this gets the value where the caller put it, and wipes it there.
                #[inline(never)]
                #[must_use]
                pub fn with_backend(self, backend: Backend) -> Self {
                    guard!(|_| Self(self.0.duplicate_on(backend)))
                }

                /// The back end that this value runs on.
                #[inline]
                pub fn backend(&self) -> Backend {
                    self.0.backend
                }
            }

            impl<const CACHE: usize> KeySizeUser for $type<CACHE> {
                type KeySize = cipher::consts::U32;
            }

            impl<const CACHE: usize> KeyInit for $type<CACHE> {
                #[inline]
                fn new(key: &cipher::Key<Self>) -> Self {
                    guard!(|stack| Self(Key::new(stack, key)))
                }

                #[inline]
                fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
                    Input::Key.check(key).map_err(|_| InvalidLength)?;
                    guard!(|stack| Ok(Self(Key::new(stack, key))))
                }
            }

            impl<const CACHE: usize> Clone for $type<CACHE> {
                #[inline]
                fn clone(&self) -> Self {
                    guard!(|_| Self(self.0.duplicate_on(self.0.backend)))
                }
            }

            impl<const CACHE: usize> core::fmt::Debug for $type<CACHE> {
                fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    f.debug_struct(stringify!($type)).finish_non_exhaustive()
                }
            }

            impl<const CACHE: usize> zeroize::ZeroizeOnDrop for $type<CACHE> {}
        };
    };
}
pub(super) use keyed_type;
