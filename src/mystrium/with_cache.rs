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
pub struct MystriumWithCache<S: AsRef<[u8]> + AsMut<[u8]>> {
    storage: S,
    backend: Backend,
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
            let mut cipher = Self { storage, backend };
            fill_cache(stack, key, cipher.storage.as_mut().as_chunks_mut().0);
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
    /// As for [`Mystrium::encrypt`](super::Mystrium::encrypt).
    #[inline]
    pub fn encrypt(&self, tweak: &[u8], message: &mut [u8]) -> Result<(), LengthError> {
        self.feistel().encrypt(tweak, message)
    }

    /// Decrypts `message` in place.
    ///
    /// # Errors
    ///
    /// As for [`Mystrium::decrypt`](super::Mystrium::decrypt).
    #[inline]
    pub fn decrypt(&self, tweak: &[u8], message: &mut [u8]) -> Result<(), LengthError> {
        self.feistel().decrypt(tweak, message)
    }

    #[inline(always)]
    fn feistel(&self) -> Feistel<'_> {
        let (cache, backend) = (self.storage.as_ref().as_chunks().0, self.backend);
        Feistel { cache, backend }
    }
}

impl<S: AsRef<[u8]> + AsMut<[u8]> + Clone> Clone for MystriumWithCache<S> {
    #[inline]
    fn clone(&self) -> Self {
        guard!(|_| Self {
            storage: self.storage.clone(),
            backend: self.backend,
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
