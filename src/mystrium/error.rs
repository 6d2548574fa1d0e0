//! The lengths that are allowed, and the error for the others.

use core::fmt;
use core::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Key,
    Tweak,
    Message,
    Cache,
    /// A cache that is no longer the memory that was filled. No length would do.
    ChangedCache,
}

impl Input {
    #[inline]
    fn allowed(self) -> RangeInclusive<usize> {
        match self {
            Self::Key => 32..=63,
            Self::Tweak => 1..=63,
            // The two inner rounds differ only in the length of the branch that they hash. With 128
            // bytes both branches would have 64, and those rounds would be one function.
            Self::Message => 129..=usize::MAX,
            Self::Cache => super::STATE_BYTES..=usize::MAX,
            Self::ChangedCache => RangeInclusive::new(1, 0),
        }
    }

    #[inline]
    pub fn check(self, bytes: &[u8]) -> Result<(), LengthError> {
        match self.allowed().contains(&bytes.len()) {
            true => Ok(()),
            false => Err(self.refuse(bytes)),
        }
    }

    #[inline]
    pub fn refuse(self, bytes: &[u8]) -> LengthError {
        let given = bytes.len();
        LengthError { input: self, given }
    }
}

/// A key, tweak, message or mask cache of the wrong length, or a mask cache whose storage has
/// changed. The call has changed nothing.
///
/// ```
/// use falcon_cipher::mystrium::Mystrium;
///
/// let error = Mystrium::new_from_slice(&[7; 16]).unwrap_err();
/// assert_eq!(error.to_string(), "the key has 16 bytes, but must have 32 to 63");
/// assert_eq!((error.given(), error.allowed()), (16, 32..=63));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthError {
    input: Input,
    given: usize,
}

impl LengthError {
    /// The length that was refused, in bytes.
    pub fn given(&self) -> usize {
        self.given
    }

    /// The lengths that would have been accepted. There are none for storage that has changed.
    pub fn allowed(&self) -> RangeInclusive<usize> {
        self.input.allowed()
    }
}

impl fmt::Display for LengthError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.input {
            Input::Key => "key",
            Input::Tweak => "tweak",
            Input::Message => "message",
            Input::Cache => "mask cache",
            Input::ChangedCache => {
                return f.write_str("the mask cache is no longer the memory that was filled");
            }
        };
        write!(f, "the {name} has {} bytes, but must have ", self.given)?;
        match self.allowed().into_inner() {
            (least, usize::MAX) => write!(f, "at least {least}"),
            (least, most) => write!(f, "{least} to {most}"),
        }
    }
}

impl core::error::Error for LengthError {}
