//! The methods of the `cipher` traits, apart from those that are documented to panic.

use crate::{Input, watch, watch_life};
use cipher04::inout::InOutBuf as InOutBuf04;
use core::fmt::Debug;
use core::hint::black_box;
use falcon_cipher::cipher::*;

/// The start of `bytes`, as a key, an IV or a nonce.
pub fn array<N: array::ArraySize>(bytes: &[u8]) -> Option<&Array<u8, N>> {
    Array::slice_as_chunks(bytes).0.first()
}

pub fn debug(value: &impl Debug, input: &mut Input) -> Option<()> {
    watch!(input, write!(input.text, "{value:?}")).ok()
}

pub fn clone_and_debug(value: &(impl Clone + Debug), input: &mut Input) -> Option<()> {
    watch_life!(input, value.clone());
    debug(value, input)
}

pub fn key_init<C: KeyInit + Clone + Debug>(input: &mut Input) -> Option<()> {
    let key = array(input.key)?;
    watch_life!(input, C::new(key));
    watch_life!(input, C::new_from_slice(input.key));
    watch_life!(input, C::new(key), |value| clone_and_debug(value, input))
}

/// The constructors of both generations of the traits.
pub fn constructors<C: KeyInit + cipher04::KeyInit + Clone + Debug>(
    input: &mut Input,
) -> Option<()> {
    let key = input.key.get(..<C as cipher04::KeySizeUser>::key_size())?;
    let key = key.into();
    watch_life!(input, <C as cipher04::KeyInit>::new(key));
    watch_life!(input, <C as cipher04::KeyInit>::new_from_slice(input.key));
    key_init::<C>(input)
}

pub fn blocks<C: BlockCipherEncrypt + BlockCipherDecrypt>(
    cipher: &C,
    input: &mut Input,
) -> Option<()> {
    let source = Array::slice_as_chunks(input.source).0;
    let data = Array::slice_as_chunks_mut(input.data).0;
    if let ([source], [block]) = (source, &mut *data) {
        watch!(input, cipher.encrypt_block(block));
        watch!(input, cipher.decrypt_block(block));
        watch!(input, cipher.encrypt_block_b2b(source, block));
        watch!(input, cipher.decrypt_block_b2b(source, block));
    }
    watch!(input, cipher.encrypt_blocks(data));
    watch!(input, cipher.decrypt_blocks(data));
    watch!(input, cipher.encrypt_blocks_b2b(source, data)).ok()?;
    watch!(input, cipher.decrypt_blocks_b2b(source, data)).ok()
}

/// The kernels that are inlined into the closures of other crates.
pub fn modes<C: BlockCipherEncrypt + BlockCipherDecrypt>(
    cipher: &C,
    input: &mut Input,
) -> Option<()> {
    let iv = array(input.iv)?;
    let data = Array::slice_as_chunks_mut(input.data).0;
    let mut cbc_decryptor = cbc::Decryptor::inner_iv_init(cipher, iv);
    watch!(input, cbc_decryptor.decrypt_blocks(data));

    // Encryption is serial, so more blocks would reach no more code.
    let first = data.get_mut(..1)?;
    let mut cbc_encryptor = cbc::Encryptor::inner_iv_init(cipher, iv);
    watch!(input, cbc_encryptor.encrypt_blocks(first));
    Some(())
}

/// The same through the traits of cipher 0.4.
pub fn modes04<C>(cipher: &C, input: &mut Input) -> Option<()>
where
    C: cipher04::BlockCipher + cipher04::BlockEncrypt + cipher04::BlockDecrypt,
{
    use cipher04::{BlockDecryptMut, InnerIvInit};
    let mut blocks = InOutBuf04::from(&mut *input.data).into_chunks().0;
    watch!(input, cipher.encrypt_blocks_inout(blocks.reborrow()));

    let iv = input.iv.get(..C::block_size())?;
    let mut cbc01 = cbc01::Decryptor::inner_iv_init(cipher, iv.into());
    watch!(input, cbc01.decrypt_blocks_inout_mut(blocks));
    Some(())
}

/// Every method of a stream, with seeks both ways and reads from the middle of a block.
pub fn seeks<S>(stream: &mut S, input: &mut Input) -> Option<()>
where
    S: StreamCipher + StreamCipherSeek + Clone + Debug,
{
    let (source, data) = (input.source, &mut *input.data);
    watch!(input, stream.try_seek(black_box(2101u128))).ok()?;
    watch!(input, stream.try_apply_keystream(data)).ok()?;
    watch!(input, stream.try_apply_keystream_b2b(source, data)).ok()?;
    watch!(input, stream.try_seek(input.number)).ok()?;
    watch!(input, stream.try_write_keystream(data)).ok()?;
    watch!(input, stream.try_current_pos::<i32>()).ok()?;
    watch!(input, stream.try_current_pos::<u128>()).ok()?;
    clone_and_debug(stream, input)
}
