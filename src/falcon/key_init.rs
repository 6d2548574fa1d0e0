//! The constructors that both FALCON types have.

use cipher::{InvalidLength, KeyInit};

/// The designer's minimum of 112 bits.
pub const MIN_KEY_BYTES: usize = 14;

/// Ciphers whose keys can have any number of bits.
///
/// ```
/// use falcon_cipher::{Falcon256, KeyInitBits};
///
/// let cipher = Falcon256::<20>::new_with_bit_len(&[7; 16], 127)?;
/// assert!(Falcon256::<20>::new_with_bit_len(&[7; 32], 32).is_err());
/// # Ok::<(), falcon_cipher::cipher::InvalidLength>(())
/// ```
pub trait KeyInitBits: KeyInit {
    /// Takes the first `bits` bits of `key`, counting from the top of its first byte.
    ///
    /// This is the only way to a key under 112 bits, which is too short to be safe.
    ///
    /// # Errors
    ///
    /// If `bits` is over 256, or `key` does not have exactly `bits.div_ceil(8)` bytes.
    fn new_with_bit_len(key: &[u8], bits: usize) -> Result<Self, InvalidLength>;
}

/// Implements the public traits of a FALCON type, given `Engine` and a `from_key` function.
macro_rules! falcon_traits {
    ($cipher:ident) => {
        const _: () = {
            use crate::falcon::key_init::{KeyInitBits, MIN_KEY_BYTES};
            use crate::falcon::key_schedule::MasterKey;
            use cipher::consts::U32;
            use cipher::{AlgorithmName, InvalidLength, Key, KeyInit};
            use core::fmt;

            impl<const ROUNDS: usize> KeyInit for $cipher<ROUNDS> {
                #[inline]
                fn new(key: &Key<Self>) -> Self {
                    Self::from_key(MasterKey::full(&key.0))
                }

                /// Takes a key of 14 to 32 bytes.
                #[inline]
                fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
                    match key.len() {
                        MIN_KEY_BYTES..=32 => Self::new_with_bit_len(key, 8 * key.len()),
                        _ => Err(InvalidLength),
                    }
                }
            }

            impl<const ROUNDS: usize> KeyInitBits for $cipher<ROUNDS> {
                #[inline]
                fn new_with_bit_len(key: &[u8], bits: usize) -> Result<Self, InvalidLength> {
                    Ok(Self::from_key(MasterKey::new(key, bits)?))
                }
            }

            /// Rust ignores the default of `ROUNDS` in an expression, so the constructors of
            /// [`KeyInit`] and [`KeyInitBits`] are repeated here for 16 rounds.
            impl $cipher<16> {
                /// Takes a 256-bit key.
                #[inline]
                pub fn new(key: &Key<Self>) -> Self {
                    KeyInit::new(key)
                }

                /// Takes a key of 14 to 32 bytes.
                ///
                /// # Errors
                ///
                /// For any other length. The designer asks for at least 112 bits.
                #[inline]
                pub fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
                    KeyInit::new_from_slice(key)
                }

                /// Takes a key of 0 to 256 bits: see [`KeyInitBits::new_with_bit_len`].
                ///
                /// # Errors
                ///
                /// If `bits` is over 256, or `key` does not have exactly the bytes that hold them.
                #[inline]
                pub fn new_with_bit_len(key: &[u8], bits: usize) -> Result<Self, InvalidLength> {
                    KeyInitBits::new_with_bit_len(key, bits)
                }
            }

            impl<const ROUNDS: usize> AlgorithmName for $cipher<ROUNDS> {
                fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    write!(f, "{}<{ROUNDS}>", stringify!($cipher))
                }
            }

            crate::block_glue::block_cipher_traits!(
                impl[const ROUNDS: usize] $cipher<ROUNDS>, block = U32, key = U32
            );
        };
    };
}
pub(super) use falcon_traits;
