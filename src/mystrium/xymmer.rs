//! `Xymmer`, and the values that it goes through: Algorithm 11 of the paper.

use super::expansion::Expansion;
use super::g512::State;
use super::key::{Key, keyed_type};
use super::multimix::Hash;
use super::{BLOCK_BYTES, SECTOR_CACHE, STATE_BYTES};
use crate::backend::Backend;
use crate::secret::{Secret, wipe_spills, wiping_move};
use crate::stream_glue::{Generator, Stream, stream_cipher_traits};
use cipher::AlgorithmName;
use core::fmt;
use zeroize::ZeroizeOnDrop;

/// The stack that hashing uses. A digest left there would give away the whole keystream.
const HASH_STACK: usize = 2048;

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
/// let xymmer = Xymmer::new_from_slice(&key)?;
/// let mut data = *b"attack at dawn";
/// xymmer.start(&nonce).keystream().apply_keystream(&mut data);
/// xymmer.start(&nonce).keystream().apply_keystream(&mut data);
/// assert_eq!(&data, b"attack at dawn");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Xymmer<const CACHE: usize = SECTOR_CACHE>(Key<CACHE>);

keyed_type!(Xymmer);

impl<const CACHE: usize> Xymmer<CACHE> {
    /// Starts a sequence with its first string, which may be empty.
    ///
    /// There is no sequence of no strings: its keystream would not depend on the key.
    #[inline]
    pub fn start(&self, string: &[u8]) -> Deck<'_> {
        let mut scratch = Deck(self.0.hash());
        scratch.absorb(string);
        wiping_move(&scratch)
    }

    /// Starts a sequence whose first string will come in pieces.
    #[inline]
    pub fn start_in_pieces(&self) -> OpenString<'_> {
        Deck(self.0.hash()).absorb_in_pieces()
    }
}

/// A sequence of one or more strings under a [`Xymmer`] key.
///
/// ```
/// # use falcon_cipher::{cipher::StreamCipher, mystrium::Xymmer};
/// # let xymmer = Xymmer::new_from_slice(&[7; 32]).unwrap();
/// let (mut first, mut second) = ([0; 16], [0; 16]);
/// let mut deck = xymmer.start(b"first string");
/// deck.keystream().write_keystream(&mut first);
/// deck.absorb(b"second string");
/// deck.keystream().write_keystream(&mut second);
/// assert_ne!(first, second);
/// ```
#[derive(Clone)]
pub struct Deck<'key>(Hash<'key>);

impl<'key> Deck<'key> {
    /// Appends a string, at the cost of that string alone.
    ///
    /// The boundaries count: `"ab"` differs from `"a"` followed by `"b"`.
    pub fn absorb(&mut self, string: &[u8]) {
        self.0.absorb(string);
        wipe_spills::<HASH_STACK>();
    }

    /// Appends a string that will come in pieces.
    #[inline]
    pub fn absorb_in_pieces(self) -> OpenString<'key> {
        OpenString {
            hash: wiping_move(&self.0),
            tail: Secret::zeroed(),
            len: 0,
        }
    }

    /// The keystream of the strings so far, from its start. The deck stays usable.
    #[inline]
    pub fn keystream(&self) -> Keystream {
        Keystream {
            digest: self.0.digest.clone(),
            state: self.0.digest.clone(),
            steps: 0,
            backend: self.0.backend,
            stream: Stream::new(),
        }
    }
}

/// A [`Deck`] whose last string is not complete.
///
/// ```
/// # use falcon_cipher::{cipher::StreamCipher, mystrium::Xymmer};
/// # let xymmer = Xymmer::new_from_slice(&[7; 32]).unwrap();
/// let mut string = xymmer.start_in_pieces();
/// string.update(b"one ");
/// string.update(b"string");
///
/// let (mut pieces, mut whole) = ([0; 16], [0; 16]);
/// string.finish().keystream().write_keystream(&mut pieces);
/// xymmer.start(b"one string").keystream().write_keystream(&mut whole);
/// assert_eq!(pieces, whole);
/// ```
#[derive(Clone)]
pub struct OpenString<'key> {
    hash: Hash<'key>,
    /// The bytes after the last whole block.
    tail: Secret<[u8; BLOCK_BYTES]>,
    len: u64,
}

impl<'key> OpenString<'key> {
    /// Appends `piece` to the string.
    pub fn update(&mut self, mut piece: &[u8]) {
        let held = self.held();
        self.len += piece.len() as u64;
        if held > 0 {
            let filling;
            (filling, piece) = piece.split_at(piece.len().min(BLOCK_BYTES - held));
            self.tail[held..][..filling.len()].copy_from_slice(filling);
            if held + filling.len() == BLOCK_BYTES {
                self.hash.absorb_blocks(&*self.tail);
            }
        }
        let (blocks, tail) = piece.as_chunks::<BLOCK_BYTES>();
        self.hash.absorb_blocks(blocks.as_flattened());
        self.tail[..tail.len()].copy_from_slice(tail);
        wipe_spills::<HASH_STACK>();
    }

    /// Ends the string.
    pub fn finish(mut self) -> Deck<'key> {
        self.hash.end_string(&self.tail[..self.held()], self.len);
        wipe_spills::<HASH_STACK>();
        Deck(wiping_move(&self.hash))
    }

    fn held(&self) -> usize {
        (self.len % BLOCK_BYTES as u64) as usize
    }
}

/// The output of a [`Deck`].
///
/// The output comes in stages of 2048 bytes, each derived from the one before. The first use after
/// a seek therefore takes one step for every stage skipped, counted from the start if the seek went
/// back. A step makes no output, but the time still grows with the distance: do not seek to a
/// position that an attacker chose.
///
/// ```
/// use falcon_cipher::cipher::{StreamCipher, StreamCipherSeek};
/// # let xymmer = falcon_cipher::mystrium::Xymmer::new_from_slice(&[7; 32]).unwrap();
///
/// let mut stream = xymmer.start(b"nonce").keystream();
/// let (mut all, mut end) = ([0; 5000], [0; 10]);
/// stream.write_keystream(&mut all);
/// stream.seek(4990u64);
/// stream.write_keystream(&mut end);
/// assert_eq!(end, all[4990..]);
/// ```
#[derive(Clone)]
pub struct Keystream {
    digest: Secret<State>,
    state: Secret<State>,
    steps: u128,
    backend: Backend,
    stream: Stream<STATE_BYTES>,
}

impl Keystream {
    #[inline(always)]
    fn parts(&mut self) -> (&mut Stream<STATE_BYTES>, impl Generator) {
        let Self {
            digest,
            state,
            steps,
            backend,
            stream,
        } = self;
        (
            stream,
            Expansion {
                digest,
                state,
                steps,
                backend: *backend,
            },
        )
    }
}

impl AlgorithmName for Keystream {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Xymmer")
    }
}

stream_cipher_traits!(impl[] Keystream);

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
