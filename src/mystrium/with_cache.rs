//! `MystriumWithCache`.

use super::error::{Input, LengthError};
use super::feistel::Feistel;
use super::masks::fill_cache;
use crate::backend::Backend;
use crate::wipe::guard;
use core::fmt;

/// [`Mystrium`](super::Mystrium) with its [mask cache](super#the-mask-cache) in storage of yours,
/// such as a `Vec`, a `Box` or a `&mut [u8]`. The storage is wiped on drop.
///
/// Any size from 64 bytes gives the same output. The sector's length plus 64 gives full speed.
///
/// ```
/// use falcon_cipher::mystrium::MystriumWithCache;
///
/// # let key = [7; 32];
/// let mut sector = vec![0; 65536];
/// let cipher = MystriumWithCache::new(&key, vec![0; sector.len() + 64])?;
/// cipher.encrypt(&1234u64.to_le_bytes(), &mut sector)?;
/// # Ok::<(), falcon_cipher::mystrium::LengthError>(())
/// ```
///
/// With such storage the masks lie outside the value, so moving it leaves no copy of them. An array
/// lies inside, and a move then [needs care](crate::wipe_after).
///
/// The storage must keep showing the memory that was filled. If it shrinks, grows or shows other
/// memory, every call is refused. The masks themselves are not checked, so keep them out of memory
/// that changes behind Rust's back, such as pages that a `fork` wipes.
pub struct MystriumWithCache<S: AsRef<[u8]> + AsMut<[u8]>> {
    storage: S,
    filled: Extent,
    backend: Backend,
}

/// Which memory a storage shows. `AsRef` and `AsMut` are free to show another at every call, and
/// bytes that are not the masks would encrypt under a key that anyone might guess.
#[derive(Clone, Copy, PartialEq)]
struct Extent {
    /// An offset if the bytes lie inside the storage and so move with it, or else an address.
    start: usize,
    len: usize,
}

impl Extent {
    /// No slice is this long.
    const NONE: Self = Self {
        start: 0,
        len: usize::MAX,
    };

    #[inline(always)]
    fn of<S>(storage: *const S, bytes: &[u8]) -> Self {
        let (address, len) = (bytes.as_ptr().addr(), bytes.len());
        let offset = address.wrapping_sub(storage.addr());
        let start = if offset < size_of::<S>() {
            offset
        } else {
            address
        };
        Self { start, len }
    }
}

impl<S: AsRef<[u8]> + AsMut<[u8]>> MystriumWithCache<S> {
    /// Takes a uniformly random key, and fills `storage` with its masks.
    ///
    /// # Errors
    ///
    /// Unless the key has 32 to 63 bytes and the storage at least 64. The storage is untouched.
    #[inline]
    pub fn new(key: &[u8], storage: S) -> Result<Self, LengthError> {
        Input::Key.check(key)?;
        Input::Cache.check(storage.as_ref())?;
        let backend = Backend::default();
        guard!(move |stack| {
            // What a closure captures lies outside the wiped frames, so an array moves in first.
            let mut cipher = Self {
                storage,
                filled: Extent::NONE,
                backend,
            };
            let (extent, cache) = cipher.room();
            Input::Cache.check(cache)?;
            fill_cache(stack, key, cache.as_chunks_mut().0);
            cipher.filled = extent;
            Ok(cipher)
        })
    }

    /// Changes the back end. It works in place, since a move would leave a copy of an array.
    #[inline]
    pub fn set_backend(&mut self, backend: Backend) {
        self.backend = backend;
    }

    /// The back end that this value runs on.
    #[inline]
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Encrypts `message` in place.
    ///
    /// # Errors
    ///
    /// As for [`Mystrium::encrypt`](super::Mystrium::encrypt), or if the storage has changed.
    #[inline]
    pub fn encrypt(&self, tweak: &[u8], message: &mut [u8]) -> Result<(), LengthError> {
        self.feistel()?.encrypt(tweak, message)
    }

    /// Decrypts `message` in place.
    ///
    /// # Errors
    ///
    /// As for [`Mystrium::decrypt`](super::Mystrium::decrypt), or if the storage has changed.
    #[inline]
    pub fn decrypt(&self, tweak: &[u8], message: &mut [u8]) -> Result<(), LengthError> {
        self.feistel()?.decrypt(tweak, message)
    }

    #[inline(always)]
    fn feistel(&self) -> Result<Feistel<'_>, LengthError> {
        let (cache, backend) = (self.masks()?.as_chunks().0, self.backend);
        Ok(Feistel { cache, backend })
    }

    /// Looks at the storage only once, so that the bytes that are used are those that were checked.
    #[inline(always)]
    fn masks(&self) -> Result<&[u8], LengthError> {
        let bytes = self.storage.as_ref();
        match Extent::of(&raw const self.storage, bytes) == self.filled {
            true => Ok(bytes),
            false => Err(Input::ChangedCache.refuse(bytes)),
        }
    }

    /// The memory to fill with masks.
    #[inline(always)]
    fn room(&mut self) -> (Extent, &mut [u8]) {
        let storage = &raw const self.storage;
        let bytes = self.storage.as_mut();
        (Extent::of(storage, bytes), bytes)
    }
}

impl<S: AsRef<[u8]> + AsMut<[u8]> + Clone> Clone for MystriumWithCache<S> {
    /// If the storage's clone has another length, the result refuses every call.
    #[inline]
    fn clone(&self) -> Self {
        guard!(|_| {
            let mut clone = Self {
                storage: self.storage.clone(),
                filled: Extent::NONE,
                backend: self.backend,
            };
            // A storage for secrets may well clone itself blank.
            let (extent, cache) = clone.room();
            if let Ok(masks) = self.masks()
                && masks.len() == cache.len()
            {
                cache.copy_from_slice(masks);
                clone.filled = extent;
            }
            clone
        })
    }
}

impl<S: AsRef<[u8]> + AsMut<[u8]>> Drop for MystriumWithCache<S> {
    #[inline]
    fn drop(&mut self) {
        zeroize::zeroize_bytes(self.storage.as_mut());
    }
}

impl<S: AsRef<[u8]> + AsMut<[u8]>> fmt::Debug for MystriumWithCache<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MystriumWithCache").finish_non_exhaustive()
    }
}

impl<S: AsRef<[u8]> + AsMut<[u8]>> zeroize::ZeroizeOnDrop for MystriumWithCache<S> {}
