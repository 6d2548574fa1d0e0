//! `Falcon256Ctr`.

use super::jobs::Counting;
use super::kernels;
use super::plans::Plan;
use super::rounds::RoundKeys;
use super::{BLOCK_BYTES, Falcon256};
use crate::backend::{Backend, dispatch};
use crate::secret::{Secret, wiping_move};
use crate::stream_glue::{Generator, Stream, stream_cipher_traits};
use cipher::common::InnerUser;
use cipher::consts::U32;
use cipher::{AlgorithmName, InOutBuf, InnerIvInit, Iv, IvSizeUser};
use core::fmt;

/// FALCON in counter mode: the bytes of `ctr::Ctr128BE<Falcon256>`, faster at every length.
///
/// <div class="warning">
///
/// Never use a key and a counter block twice. The IV's last 16 bytes are the counter, so the IVs
/// 1, 2, 3 give overlapping keystreams. Draw all 32 bytes at random, or make the first 16 unique.
///
/// CTR does not authenticate: whoever can change the ciphertext can flip any bit of the message.
///
/// </div>
///
/// ```
/// use falcon_cipher::cipher::{InnerIvInit, KeyIvInit, StreamCipher, StreamCipherSeek};
/// use falcon_cipher::{Falcon256, Falcon256Ctr};
///
/// let (mut key, mut iv) = ([0; 32], [0; 32]);
/// getrandom::fill(&mut key)?;
/// getrandom::fill(&mut iv)?;
///
/// let mut data = *b"attack at dawn";
/// let mut stream = Falcon256Ctr::new_from_slices(&key, &iv)?;
/// stream.apply_keystream(&mut data);
///
/// stream.seek(10u64);
/// stream.apply_keystream(&mut data[10..]);
/// assert_eq!(&data[10..], b"dawn");
///
/// // Any `Falcon256` will do, so a key of any length, or one schedule for many messages.
/// let cipher = Falcon256::new_with_bit_len(&key[..16], 127)?;
/// let stream = Falcon256Ctr::inner_iv_init(cipher.clone(), &iv.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Falcon256Ctr = FalconCtr<16>;

/// [`Falcon256Ctr`] with any number of rounds. Its warnings hold here too.
///
/// ```
/// use falcon_cipher::FalconCtr;
/// use falcon_cipher::cipher::{KeyIvInit, StreamCipher};
///
/// # let (key, iv) = ([7; 32], [9; 32]);
/// let mut stream = FalconCtr::<20>::new(&key.into(), &iv.into());
/// stream.apply_keystream(&mut [0; 100]);
/// ```
#[derive(Clone)]
pub struct FalconCtr<const ROUNDS: usize> {
    cipher: Falcon256<ROUNDS>,
    iv: Secret<[u8; BLOCK_BYTES]>,
    stream: Stream<BLOCK_BYTES>,
}

impl<const ROUNDS: usize> FalconCtr<ROUNDS> {
    #[inline(always)]
    fn parts(&mut self) -> (&mut Stream<BLOCK_BYTES>, impl Generator) {
        let Self { cipher, iv, stream } = self;
        (stream, Counter { cipher, iv })
    }
}

struct Counter<'a, const ROUNDS: usize> {
    cipher: &'a Falcon256<ROUNDS>,
    iv: &'a [u8; BLOCK_BYTES],
}

impl<const ROUNDS: usize> Generator for Counter<'_, ROUNDS> {
    #[inline(always)]
    fn backend(&self) -> Backend {
        self.cipher.backend()
    }

    #[inline(always)]
    fn batch_bytes(&self) -> usize {
        fn bulk_bytes<I: Plan>(_: I) -> usize {
            I::BULK_BYTES
        }
        dispatch!(self.backend(), |isa| bulk_bytes(isa))
    }

    #[inline(always)]
    fn apply(&mut self, first: u128, data: InOutBuf<'_, '_, u8>) {
        let keys = &self.cipher.schedule.keys();
        apply_keystream(self.backend(), keys, self.iv, first, data);
    }
}

#[inline(never)]
fn apply_keystream(
    backend: Backend,
    keys: &RoundKeys<'_>,
    iv: &[u8; BLOCK_BYTES],
    first: u128,
    mut data: InOutBuf<'_, '_, u8>,
) {
    let [[w0, w1], start]: [[[u8; 8]; 2]; 2] = bytemuck::must_cast(*iv);
    let mut counter = u128::from_be_bytes(bytemuck::must_cast(start)).wrapping_add(first);

    // The kernels count in W3 alone, so the data is cut where that carries into W2.
    while !data.is_empty() {
        let (high, low) = ((counter >> 64) as u64, counter as u64);
        let blocks_to_carry = (1 << 64) - u128::from(low);
        let bytes_to_carry = usize::try_from(blocks_to_carry * BLOCK_BYTES as u128);
        let len = data.len().min(bytes_to_carry.unwrap_or(usize::MAX));
        let (mut now, later) = data.split_at(len);
        let job = &mut Counting {
            keys,
            fixed: [
                u64::from_le_bytes(w0),
                u64::from_le_bytes(w1),
                high.swap_bytes(),
            ],
            counter: low,
        };
        dispatch!(backend, |isa| kernels::run(isa, job, &mut now));
        counter = counter.wrapping_add(blocks_to_carry);
        data = later;
    }
}

impl<const ROUNDS: usize> InnerUser for FalconCtr<ROUNDS> {
    type Inner = Falcon256<ROUNDS>;
}

impl<const ROUNDS: usize> IvSizeUser for FalconCtr<ROUNDS> {
    type IvSize = U32;
}

impl<const ROUNDS: usize> InnerIvInit for FalconCtr<ROUNDS> {
    #[inline]
    fn inner_iv_init(cipher: Falcon256<ROUNDS>, iv: &Iv<Self>) -> Self {
        Self {
            cipher: wiping_move(&cipher),
            iv: Secret(iv.0),
            stream: Stream::new(),
        }
    }
}

impl<const ROUNDS: usize> AlgorithmName for FalconCtr<ROUNDS> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FalconCtr<{ROUNDS}>")
    }
}

stream_cipher_traits!(impl[const ROUNDS: usize] FalconCtr<ROUNDS>);
