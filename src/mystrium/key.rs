//! The expanded key that Mystrium, Xymmer and Multimix each hold.

use super::STATE_BYTES;
use super::error::{Input, LengthError};
use super::masks::{StateBytes, fill_cache};
use super::multimix::Hash;
use crate::backend::Backend;
use crate::secret::{Secret, wipe_spills};

/// Aligned, so that loading masks touches one cache line at a time.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Key<const CACHE: usize> {
    cache: Secret<[u8; CACHE]>,
    pub backend: Backend,
}

impl<const CACHE: usize> Key<CACHE> {
    #[inline(always)]
    pub fn zeroed() -> Self {
        const {
            assert!(
                CACHE > 0 && CACHE.is_multiple_of(STATE_BYTES),
                "the mask cache must be a positive multiple of 64 bytes"
            );
        }
        Self {
            cache: Secret::zeroed(),
            backend: Backend::default(),
        }
    }

    #[inline(always)]
    pub fn expand(&mut self, key: &[u8]) -> Result<(), LengthError> {
        Input::Key.check(key)?;
        fill_cache(key, self.cache.as_chunks_mut().0);
        wipe_spills::<512>();
        Ok(())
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
            use crate::mystrium::key::Key;
            use crate::mystrium::{LengthError, SECTOR_CACHE};
            use crate::secret::wiping_move;

            impl $type<SECTOR_CACHE> {
                /// Takes a uniformly random key of 32 to 63 bytes.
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
                    let mut scratch = Key::zeroed();
                    scratch.expand(key)?;
                    Ok(Self(wiping_move(&scratch)))
                }

                /// The same key on another back end.
                #[inline]
                #[must_use]
                pub fn with_backend(mut self, backend: Backend) -> Self {
                    self.0.backend = backend;
                    wiping_move(&self)
                }

                /// The back end that this value runs on.
                #[inline]
                pub fn backend(&self) -> Backend {
                    self.0.backend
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
