//! `Mystrium`.

use super::SECTOR_CACHE;
use super::error::LengthError;
use super::feistel::Feistel;
use super::key::{Key, keyed_type};

/// A tweakable wide-block cipher: a change anywhere in a message changes all of its ciphertext,
/// and the length stays the same.
///
/// The same key, tweak and message always give the same ciphertext, and nothing detects a forged
/// one. A message of 128 bytes or fewer is refused: for those, use `Falcon256Siv`, with the feature
/// `aead`. Read the [module's warnings](crate::mystrium).
///
/// ```
/// use falcon_cipher::mystrium::Mystrium;
///
/// let mut key = [0; 32];
/// getrandom::fill(&mut key)?;
/// let cipher = Mystrium::new((&key).into());
///
/// let (mut sector, number) = ([0; 4096], 1234u64);
/// cipher.encrypt(&number.to_le_bytes(), &mut sector)?;
/// cipher.decrypt(&number.to_le_bytes(), &mut sector)?;
/// assert_eq!(sector, [0; 4096]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Mystrium<const CACHE: usize = SECTOR_CACHE>(Key<CACHE>);

keyed_type!(Mystrium);

impl<const CACHE: usize> Mystrium<CACHE> {
    /// Encrypts `message` in place.
    ///
    /// # Errors
    ///
    /// Unless the tweak has 1 to 63 bytes and the message more than 128. The message is untouched.
    #[inline]
    pub fn encrypt(&self, tweak: &[u8], message: &mut [u8]) -> Result<(), LengthError> {
        self.feistel().encrypt(tweak, message)
    }

    /// Decrypts `message` in place.
    ///
    /// # Errors
    ///
    /// Unless the tweak has 1 to 63 bytes and the message more than 128. The message is untouched.
    #[inline]
    pub fn decrypt(&self, tweak: &[u8], message: &mut [u8]) -> Result<(), LengthError> {
        self.feistel().decrypt(tweak, message)
    }

    #[inline(always)]
    fn feistel(&self) -> Feistel<'_> {
        let (cache, backend) = (self.0.cache(), self.0.backend);
        Feistel { cache, backend }
    }
}
