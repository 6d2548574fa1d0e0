//! Counter mode.

use crate::backend::{Backend, dispatch};
use crate::direction::Encrypt;
use crate::falcon::batch::{self, Mode, Plan};
use crate::falcon::layout::{Group, IsaOf, Pair};
use crate::falcon::round::RoundKey;
use crate::falcon::{BLOCK_BYTES, Falcon256};
use crate::simd::{Cpu, Data, Message, Row, Rows, opaque_word};
use crate::traits::block::Engine;
use crate::traits::stream::{Generator, Stream, stream_cipher_traits};
use crate::wipe::{Secret, Stack, guard};
use cipher::Iv;

/// FALCON in counter mode: the bytes of `ctr::Ctr128BE<Falcon256>`, with no slow path for the
/// blocks that do not fill a batch.
///
/// <div class="warning">
///
/// Never use a key and a counter block twice. The IV's last 16 bytes are the counter, so the IVs
/// 1, 2, 3 give overlapping keystreams. Draw all 32 bytes at random, or make the first 16 unique.
///
/// CTR does not authenticate: whoever can change the ciphertext can flip any bit of the message.
/// `Falcon256Ocb`, behind the feature `aead`, does.
///
/// </div>
///
/// ```
/// use falcon_cipher::Falcon256Ctr;
/// use falcon_cipher::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
///
/// let (mut key, mut iv) = ([0; 32], [0; 32]);
/// getrandom::fill(&mut key)?;
/// getrandom::fill(&mut iv)?;
///
/// let mut data = *b"attack at dawn";
/// let mut stream = Falcon256Ctr::new((&key).into(), &iv.into());
/// stream.apply_keystream(&mut data);
///
/// stream.seek(10u64);
/// stream.apply_keystream(&mut data[10..]);
/// assert_eq!(&data[10..], b"dawn");
/// # Ok::<(), getrandom::Error>(())
/// ```
///
/// For many messages under one key, use [`apply_once`](FalconCtr::apply_once), or for a burst of
/// them [`many::ctr`](crate::many::ctr). For a key of any length, give a [`Falcon256`] to [`inner_iv_init`](cipher::InnerIvInit::inner_iv_init).
pub type Falcon256Ctr = FalconCtr<16>;

/// [`Falcon256Ctr`] with any number of rounds. Its warnings hold here too.
///
/// ```
/// use falcon_cipher::FalconCtr;
/// use falcon_cipher::cipher::{KeyIvInit, StreamCipher};
///
/// # let (key, iv) = ([7; 32], [9; 32]);
/// let mut stream = FalconCtr::<20>::new((&key).into(), &iv.into());
/// stream.apply_keystream(&mut [0; 100]);
/// ```
// In this order no padding comes just before an array. The compiler would copy the two as one, and
// so bring along whatever the stack held there.
#[repr(C)]
pub struct FalconCtr<const ROUNDS: usize> {
    iv: Secret<Row>,
    cipher: Falcon256<ROUNDS>,
    stream: Stream<BLOCK_BYTES>,
}

impl<const ROUNDS: usize> FalconCtr<ROUNDS> {
    /// Encrypts or decrypts one whole message. It borrows the key and keeps no state, which makes
    /// it the fastest way for a single packet.
    ///
    /// ```
    /// use falcon_cipher::{Falcon256, Falcon256Ctr};
    ///
    /// # let (key, iv) = ([7; 32], [9; 32]);
    /// let cipher = Falcon256::new((&key).into());
    /// let mut packet = *b"attack at dawn";
    /// Falcon256Ctr::apply_once(&cipher, &iv.into(), &mut packet); // A new IV for each packet.
    /// Falcon256Ctr::apply_once(&cipher, &iv.into(), &mut packet);
    /// assert_eq!(&packet, b"attack at dawn");
    /// ```
    #[inline]
    pub fn apply_once(cipher: &Falcon256<ROUNDS>, iv: &Iv<Self>, data: &mut [u8]) {
        guard!(|stack| Keystream::new(cipher, &iv.0).apply(stack, 0, &mut data.into()));
    }

    #[inline(always)]
    fn from_parts(cipher: Falcon256<ROUNDS>, iv: &Row) -> Self {
        let (iv, stream) = (Secret(*iv), Stream::new());
        Self { iv, cipher, stream }
    }

    #[inline(always)]
    fn parts(&mut self) -> (&mut Stream<BLOCK_BYTES>, impl Generator) {
        (&mut self.stream, Keystream::new(&self.cipher, &self.iv))
    }
}

super::iv_constructors!(FalconCtr);
stream_cipher_traits!(impl[const ROUNDS: usize] FalconCtr<ROUNDS>);

impl<const ROUNDS: usize> Clone for FalconCtr<ROUNDS> {
    #[inline]
    fn clone(&self) -> Self {
        guard!(|_| Self {
            cipher: self.cipher.duplicate(),
            iv: self.iv.clone(),
            stream: self.stream.clone(),
        })
    }
}

/// The keystream of a key and an IV.
pub(super) struct Keystream<'a> {
    backend: Backend,
    keys: &'a [RoundKey],
    iv: &'a Row,
}

impl<'a> Keystream<'a> {
    #[inline(always)]
    pub fn new<const ROUNDS: usize>(cipher: &'a Falcon256<ROUNDS>, iv: &'a Row) -> Self {
        let (backend, keys) = (cipher.backend(), cipher.round_keys());
        Self { backend, keys, iv }
    }
}

impl Generator for Keystream<'_> {
    #[inline(always)]
    fn backend(&self) -> Backend {
        self.backend
    }

    #[inline(always)]
    fn batch_bytes(&self) -> usize {
        fn bulk_bytes<I: Plan>(_: I) -> usize {
            I::BULK_BYTES
        }
        dispatch!(self.backend, |isa| bulk_bytes(isa))
    }

    #[inline(never)]
    fn apply(&mut self, stack: &Stack, first: u128, data: &mut Data<'_, '_>) {
        let Self { backend, keys, iv } = *self;
        dispatch!(backend, |isa| xor_keystream(
            Cpu { isa, stack },
            keys,
            iv,
            first,
            data
        ));
    }
}

/// The half of an IV that stays, and the counter's first value.
#[inline(always)]
pub fn split_iv(iv: &Row) -> ([u8; 16], u128) {
    let [fixed, start] = bytemuck::must_cast(*iv);
    (fixed, u128::from_be_bytes(start))
}

/// XORs `data` with the keystream from block `first` on.
#[inline(always)]
pub fn xor_keystream<I: Plan>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    iv: &Row,
    first: u128,
    data: &mut Data<'_, '_>,
) {
    let (fixed, start) = split_iv(iv);
    let (fixed, mut counter) = (u128::from_le_bytes(fixed), start.wrapping_add(first));

    // The kernels count in W3 alone, so the data is cut where that carries into W2.
    while !data.is_empty() {
        let (high, low) = ((counter >> 64) as u64, counter as u64);
        let blocks_to_carry = (1 << 64) - u128::from(low);
        let bytes_to_carry = (blocks_to_carry * BLOCK_BYTES as u128).min(data.len() as u128);
        let before_carry = &mut data.split_front(bytes_to_carry as usize);
        let mode = &mut Counting {
            fixed: [fixed as u64, (fixed >> 64) as u64, high.swap_bytes()],
            counter: low,
        };
        batch::apply(cpu, keys, mode, before_carry);
        counter = counter.wrapping_add(blocks_to_carry);
    }
}

/// CTR, for as long as only W3 changes.
struct Counting {
    /// (W0, W1, W2).
    fixed: [u64; 3],
    /// W3, read big-endian.
    counter: u64,
}

/// The largest group, with the number of each block in its W3. Loading it like any other blocks
/// puts the numbers in the right lanes.
const NUMBERED_BLOCKS: [Row; 8] = {
    let (mut blocks, mut number) = ([[0; BLOCK_BYTES]; 8], 0);
    while number < blocks.len() {
        blocks[number][24] = number as u8;
        number += 1;
    }
    blocks
};

impl<'i, 'o> Mode<Data<'i, 'o>> for Counting {
    type Direction = Encrypt;
    const SAME_EVEN_WORDS: bool = true;

    #[inline(always)]
    fn input<P: Pair>(&mut self, _: usize, isa: IsaOf<P>, _: &[u8]) -> Group<P> {
        // LLVM would make one load of W0 and W2, which stalls behind their separate stores.
        let ([w0, w1, _], w2) = (self.fixed, opaque_word(self.fixed[2]));
        // A pair has one operation for both its words. So while W3 is a big-endian number that can
        // be added to, W1 is held byte-swapped too.
        let Group { even, odd } = Group::<P>::splat(isa, [w0, w1.swap_bytes(), w2, self.counter]);
        let numbers = P::from_blocks(Rows::load::<BLOCK_BYTES>(
            isa,
            NUMBERED_BLOCKS.as_flattened(),
        ));
        self.counter = self
            .counter
            .wrapping_add((Group::<P>::BYTES / BLOCK_BYTES) as u64);
        let odd = odd.add(numbers.odd).swap_bytes();
        Group { even, odd }
    }

    #[inline(always)]
    fn output<P: Pair>(&mut self, _: usize, keystream: P::Blocks, part: Data<'i, 'o>) {
        keystream.xor_into(part);
    }
}
