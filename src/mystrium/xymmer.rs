//! `Xymmer`, and the values that it goes through: Algorithm 11 of the paper.

use super::key::{Key, keyed_type};
use super::keystream::Keystream;
use super::multimix::Hash;
use super::{BLOCK_BYTES, SECTOR_CACHE};
use crate::wipe::{Secret, guard};
use core::fmt;
use zeroize::ZeroizeOnDrop;

/// A deck function: a key and a sequence of strings give a keystream of any length.
///
/// The same key and strings give the same keystream, so to encrypt, put a nonce among them. Read
/// the [module's warnings](crate::mystrium).
///
/// ```
/// use falcon_cipher::cipher::StreamCipher;
/// use falcon_cipher::mystrium::Xymmer;
///
/// let (mut key, mut nonce) = ([0; 32], [0; 16]);
/// getrandom::fill(&mut key)?;
/// getrandom::fill(&mut nonce)?;
///
/// let xymmer = Xymmer::new((&key).into());
/// let mut data = *b"attack at dawn";
/// xymmer.start(&nonce).keystream().apply_keystream(&mut data);
/// xymmer.start(&nonce).keystream().apply_keystream(&mut data);
/// assert_eq!(&data, b"attack at dawn");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Xymmer<const CACHE: usize = SECTOR_CACHE>(Key<CACHE>);

keyed_type!(Xymmer);

impl<const CACHE: usize> Xymmer<CACHE> {
    /// Starts a sequence with its first string, which may be empty.
    ///
    /// There is no sequence of no strings: its keystream would not depend on the key.
    #[inline]
    pub fn start(&self, string: &[u8]) -> Deck<'_> {
        guard!(|stack| Deck(Hash::of(stack, self.0.cache(), self.0.backend, string)))
    }

    /// Starts a sequence whose first string will come in pieces.
    #[inline]
    pub fn start_in_pieces(&self) -> OpenString<'_> {
        OpenString::after(self.0.hash())
    }
}

/// A sequence of one or more strings under a [`Xymmer`] key.
///
/// ```
/// # use falcon_cipher::{cipher::StreamCipher, mystrium::Xymmer};
/// # let xymmer = Xymmer::new((&[7; 32]).into());
/// let (mut first, mut second) = ([0; 16], [0; 16]);
/// let mut deck = xymmer.start(b"first string");
/// deck.keystream().write_keystream(&mut first);
/// deck.absorb(b"second string");
/// deck.keystream().write_keystream(&mut second);
/// assert_ne!(first, second);
/// ```
pub struct Deck<'key>(Hash<'key>);

impl<'key> Deck<'key> {
    /// Appends a string, at the cost of that string alone.
    ///
    /// The boundaries count: `"ab"` differs from `"a"` followed by `"b"`.
    pub fn absorb(&mut self, string: &[u8]) {
        guard!(|stack| self.0.absorb(stack, string));
    }

    /// Appends a string that will come in pieces.
    // Out of line, this gets the deck where the caller put it, and wipes it there.
    #[inline(never)]
    pub fn absorb_in_pieces(self) -> OpenString<'key> {
        guard!(|_| OpenString::after(self.0.clone()))
    }

    /// The keystream of the strings so far, from its start. The deck stays usable.
    #[inline]
    pub fn keystream(&self) -> Keystream {
        guard!(|_| Keystream::new(&self.0.digest, self.0.backend))
    }
}

/// A [`Deck`] whose last string is not complete.
///
/// ```
/// # use falcon_cipher::{cipher::StreamCipher, mystrium::Xymmer};
/// # let xymmer = Xymmer::new((&[7; 32]).into());
/// let (mut pieces, mut whole) = ([0; 16], [0; 16]);
/// // `finish` moves the string, which could leave a copy of its digest in this frame.
/// falcon_cipher::wipe_after(|| {
///     let mut string = xymmer.start_in_pieces();
///     string.update(b"one ");
///     string.update(b"string");
///     string.finish().keystream().write_keystream(&mut pieces);
/// });
/// xymmer.start(b"one string").keystream().write_keystream(&mut whole);
/// assert_eq!(pieces, whole);
/// ```
pub struct OpenString<'key> {
    hash: Hash<'key>,
    /// The bytes after the last whole block.
    tail: Secret<[u8; BLOCK_BYTES]>,
    len: u64,
}

impl<'key> OpenString<'key> {
    #[inline(always)]
    fn after(hash: Hash<'key>) -> Self {
        let tail = Secret::zeroed();
        Self { hash, tail, len: 0 }
    }

    /// Appends `piece` to the string.
    pub fn update(&mut self, mut piece: &[u8]) {
        guard!(|stack| {
            let held = self.held();
            self.len += piece.len() as u64;
            if held > 0 {
                let filling;
                (filling, piece) = piece.split_at(piece.len().min(BLOCK_BYTES - held));
                self.tail[held..][..filling.len()].copy_from_slice(filling);
                if held + filling.len() == BLOCK_BYTES {
                    self.hash.absorb_blocks(stack, &*self.tail);
                }
            }
            let (blocks, tail) = piece.as_chunks::<BLOCK_BYTES>();
            self.hash.absorb_blocks(stack, blocks.as_flattened());
            self.tail[..tail.len()].copy_from_slice(tail);
        });
    }

    /// Ends the string.
    #[inline(never)]
    pub fn finish(self) -> Deck<'key> {
        guard!(|stack| {
            let mut hash = self.hash.clone();
            hash.end_string(stack, &self.tail[..self.held()], self.len);
            Deck(hash)
        })
    }

    fn held(&self) -> usize {
        (self.len % BLOCK_BYTES as u64) as usize
    }
}

impl Clone for Deck<'_> {
    #[inline]
    fn clone(&self) -> Self {
        guard!(|_| Self(self.0.clone()))
    }
}

impl Clone for OpenString<'_> {
    #[inline]
    fn clone(&self) -> Self {
        guard!(|_| Self {
            hash: self.hash.clone(),
            tail: self.tail.clone(),
            len: self.len,
        })
    }
}

impl fmt::Debug for Deck<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deck").finish_non_exhaustive()
    }
}

impl fmt::Debug for OpenString<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpenString").finish_non_exhaustive()
    }
}

impl ZeroizeOnDrop for Deck<'_> {}
impl ZeroizeOnDrop for OpenString<'_> {}
