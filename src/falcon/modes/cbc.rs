//! CBC decryption.

use crate::backend::{Backend, dispatch};
use crate::direction::Decrypt;
use crate::falcon::batch::{self, Mode, Plan};
use crate::falcon::layout::{Group, IsaOf, Pair};
use crate::falcon::round::RoundKey;
use crate::falcon::{BLOCK_BYTES, Falcon256};
use crate::simd::{Cpu, Data, Row, Rows};
use crate::traits::block::Engine;
use crate::traits::cast::as_bytes;
use crate::wipe::{Secret, Stack, guard};
use cipher::block_padding::{self, Padding};
use cipher::common::{IvState, SetIvState};
use cipher::consts::U32;
use cipher::inout::NotEqualError;
use cipher::{
    Block, BlockModeDecBackend, BlockModeDecClosure, BlockModeDecrypt, BlockSizeUser, InOut,
    InOutBuf, Iv, ParBlocks, ParBlocksSizeUser,
};
use core::fmt;

/// FALCON's CBC decryption: the bytes of `cbc::Decryptor<Falcon256>`, with no slow path for the
/// blocks that do not fill a batch. Encryption is serial, so it stays with the `cbc` crate.
///
/// <div class="warning">
///
/// CBC does not authenticate, and whoever learns whether a forged message had good padding can
/// decrypt. `Falcon256Ocb`, behind the feature `aead`, has neither fault.
///
/// </div>
///
/// The padded methods take the mode by value. Call them straight on a new one, as below, and they
/// leave nothing behind. `decrypt_padded_vec` needs this crate's feature `alloc` for that. Any other
/// move belongs in [`wipe_after`](crate::wipe_after), and so do the `cbc` crate's padded methods.
///
/// ```
/// use cbc::cipher::{BlockModeDecrypt, BlockModeEncrypt, KeyIvInit, block_padding::Pkcs7};
/// use falcon_cipher::{Falcon256, Falcon256CbcDec, wipe_after};
///
/// # let (key, iv) = ([7; 32], [9; 32]);
/// let mut buffer = wipe_after(|| {
///     cbc::Encryptor::<Falcon256>::new((&key).into(), &iv.into())
///         .encrypt_padded_vec::<Pkcs7>(b"attack at dawn")
/// });
/// let plaintext = Falcon256CbcDec::new((&key).into(), &iv.into()).decrypt_padded::<Pkcs7>(&mut buffer);
/// assert_eq!(plaintext.unwrap(), b"attack at dawn");
/// ```
pub type Falcon256CbcDec = FalconCbcDec<16>;

/// [`Falcon256CbcDec`] with any number of rounds. Its warning holds here too.
pub struct FalconCbcDec<const ROUNDS: usize> {
    cipher: Falcon256<ROUNDS>,
    /// The IV, and later the last block of ciphertext.
    previous: Secret<Row>,
}

impl<const ROUNDS: usize> FalconCbcDec<ROUNDS> {
    #[inline(always)]
    fn from_parts(cipher: Falcon256<ROUNDS>, iv: &Row) -> Self {
        let previous = Secret(*iv);
        Self { cipher, previous }
    }

    #[inline(always)]
    fn decryptor<'a>(&'a mut self, stack: &'a Stack) -> Decryptor<'a> {
        Decryptor {
            stack,
            backend: self.cipher.backend(),
            keys: self.cipher.round_keys(),
            previous: &mut self.previous,
        }
    }
}

super::iv_constructors!(FalconCbcDec);

impl<const ROUNDS: usize> BlockSizeUser for FalconCbcDec<ROUNDS> {
    type BlockSize = U32;
}

type Unpadded<T> = Result<T, block_padding::Error>;

impl<const ROUNDS: usize> BlockModeDecrypt for FalconCbcDec<ROUNDS> {
    #[inline]
    fn decrypt_with_backend(&mut self, f: impl BlockModeDecClosure<BlockSize = U32>) {
        guard!(|stack| f.call(&mut self.decryptor(stack)));
    }

    // The provided methods would cut the input into batches of one size.
    #[inline]
    fn decrypt_blocks_inout(&mut self, blocks: InOutBuf<'_, '_, Block<Self>>) {
        let blocks = &mut as_bytes(blocks);
        guard!(|stack| self.decryptor(stack).decrypt_on(stack, blocks));
    }

    #[inline]
    fn decrypt_blocks(&mut self, blocks: &mut [Block<Self>]) {
        self.decrypt_blocks_inout(blocks.into());
    }

    #[inline]
    fn decrypt_blocks_b2b(
        &mut self,
        input: &[Block<Self>],
        output: &mut [Block<Self>],
    ) -> Result<(), NotEqualError> {
        InOutBuf::new(input, output).map(|blocks| self.decrypt_blocks_inout(blocks))
    }

    // The provided methods pass `self` along, and each move leaves the round keys behind. So they
    // are given a borrower to move. Out of line, these wipe `self` where the caller put it.
    #[inline(never)]
    fn decrypt_padded_inout<'o, P: Padding>(mut self, data: Data<'_, 'o>) -> Unpadded<&'o [u8]> {
        guard!(|stack| self.decryptor(stack).decrypt_padded_inout::<P>(data))
    }

    #[inline(never)]
    fn decrypt_padded<P: Padding>(mut self, data: &mut [u8]) -> Unpadded<&[u8]> {
        guard!(|stack| self.decryptor(stack).decrypt_padded::<P>(data))
    }

    #[inline(never)]
    fn decrypt_padded_b2b<'o, P: Padding>(
        mut self,
        input: &[u8],
        output: &'o mut [u8],
    ) -> Unpadded<&'o [u8]> {
        guard!(|stack| self.decryptor(stack).decrypt_padded_b2b::<P>(input, output))
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn decrypt_padded_vec<P: Padding>(mut self, input: &[u8]) -> Unpadded<alloc::vec::Vec<u8>> {
        guard!(|stack| self.decryptor(stack).decrypt_padded_vec::<P>(input))
    }
}

impl<const ROUNDS: usize> IvState for FalconCbcDec<ROUNDS> {
    #[inline]
    fn iv_state(&self) -> Iv<Self> {
        self.previous.0.into()
    }
}

impl<const ROUNDS: usize> SetIvState for FalconCbcDec<ROUNDS> {
    #[inline]
    fn set_iv(&mut self, iv: &Iv<Self>) {
        *self.previous = iv.0;
    }
}

impl<const ROUNDS: usize> Clone for FalconCbcDec<ROUNDS> {
    #[inline]
    fn clone(&self) -> Self {
        guard!(|_| Self::from_parts(self.cipher.duplicate(), &self.previous))
    }
}

impl<const ROUNDS: usize> fmt::Debug for FalconCbcDec<ROUNDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::traits::debug::<Self>(f)
    }
}

impl<const ROUNDS: usize> zeroize::ZeroizeOnDrop for FalconCbcDec<ROUNDS> {}

/// Decrypts the blocks of one whole message, with a borrowed key.
#[inline]
pub fn decrypt_once<const ROUNDS: usize>(cipher: &Falcon256<ROUNDS>, iv: &Row, blocks: &mut [u8]) {
    guard!(|stack| {
        let mut decryptor = Decryptor {
            stack,
            backend: cipher.backend(),
            keys: cipher.round_keys(),
            previous: &mut { *iv },
        };
        decryptor.decrypt_on(stack, &mut blocks.into());
    });
}

/// A [`FalconCbcDec`] of any round count, during one guarded call.
struct Decryptor<'a> {
    stack: &'a Stack,
    backend: Backend,
    keys: &'a [RoundKey],
    previous: &'a mut Row,
}

impl Decryptor<'_> {
    /// A closure of the user's calls this, perhaps from another stack.
    #[inline(always)]
    fn decrypt(&mut self, blocks: &mut Data<'_, '_>) {
        if self.stack.is_current() {
            self.decrypt_on(self.stack, blocks);
        } else {
            guard!(|stack| self.decrypt_on(stack, blocks));
        }
    }

    /// A release build compiles these kernels with the caller, so that programs without CBC do not
    /// wait for them. A debug build compiles them here, where a profile override can optimise them.
    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline)]
    fn decrypt_on(&mut self, stack: &Stack, blocks: &mut Data<'_, '_>) {
        let (keys, previous) = (self.keys, &mut *self.previous);
        dispatch!(self.backend, |isa| decrypt_chain(
            Cpu { isa, stack },
            keys,
            previous,
            blocks
        ));
    }
}

impl BlockSizeUser for Decryptor<'_> {
    type BlockSize = U32;
}

impl BlockModeDecrypt for Decryptor<'_> {
    #[inline(always)]
    fn decrypt_with_backend(&mut self, f: impl BlockModeDecClosure<BlockSize = U32>) {
        f.call(self);
    }

    #[inline(always)]
    fn decrypt_blocks_inout(&mut self, blocks: InOutBuf<'_, '_, Block<Self>>) {
        self.decrypt(&mut as_bytes(blocks));
    }
}

impl ParBlocksSizeUser for Decryptor<'_> {
    type ParBlocksSize = U32;
}

impl BlockModeDecBackend for Decryptor<'_> {
    #[inline(always)]
    fn decrypt_block(&mut self, block: InOut<'_, '_, Block<Self>>) {
        self.decrypt(&mut block.into_buf());
    }

    #[inline(always)]
    fn decrypt_par_blocks(&mut self, blocks: InOut<'_, '_, ParBlocks<Self>>) {
        self.decrypt(&mut as_bytes(blocks.into_buf()));
    }

    #[inline(always)]
    fn decrypt_tail_blocks(&mut self, blocks: InOutBuf<'_, '_, Block<Self>>) {
        self.decrypt(&mut as_bytes(blocks));
    }
}

/// Decrypts `blocks`, which follow the ciphertext `previous`, and leaves the last of them there.
#[inline(always)]
pub fn decrypt_chain<I: Plan>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    previous: &mut Row,
    blocks: &mut Data<'_, '_>,
) {
    batch::apply(cpu, keys, &mut Chaining { previous }, blocks);
}

/// Each plaintext is the decrypted block XOR the ciphertext before it.
struct Chaining<'a> {
    previous: &'a mut Row,
}

impl<'i, 'o> Mode<Data<'i, 'o>> for Chaining<'_> {
    type Direction = Decrypt;

    #[inline(always)]
    fn input<P: Pair>(&mut self, _: usize, isa: IsaOf<P>, source: &[u8]) -> Group<P> {
        P::from_blocks(Rows::load::<BLOCK_BYTES>(isa, source))
    }

    #[inline(always)]
    fn output<P: Pair>(&mut self, _: usize, blocks: P::Blocks, part: Data<'i, 'o>) {
        // In place, the store below overwrites the ciphertext, so all of it is read first.
        let before = Rows::load_after(blocks.isa(), self.previous, part.get_in());
        if let Some(last) = part.get_in().last_chunk() {
            *self.previous = *last;
        }
        blocks.xor(before).store::<BLOCK_BYTES>(part.into_out());
    }
}
