//! The methods of the `cipher` traits, apart from those that are documented to panic.

use crate::Input;
use core::fmt::Debug;
use core::hint::black_box;
use falcon_cipher::cipher::*;

pub fn constructors<C: KeyInit + cipher04::KeyInit + Clone + Debug>(
    input: &mut Input,
) -> Option<()> {
    let cipher = <C as KeyInit>::new(Array::slice_as_chunks(input.key).0.first()?);
    write!(input.text, "{:?}", black_box(&cipher.clone())).ok()?;
    black_box(&<C as KeyInit>::new_from_slice(input.key));
    black_box(&<C as cipher04::KeyInit>::new_from_slice(input.key));
    let key = input.key.get(..<C as cipher04::KeySizeUser>::key_size())?;
    black_box(&<C as cipher04::KeyInit>::new(key.into()));
    Some(())
}

pub fn blocks<C: BlockCipherEncrypt + BlockCipherDecrypt>(
    cipher: &C,
    input: &mut Input,
) -> Option<()> {
    let source = Array::slice_as_chunks(input.source).0;
    let data = Array::slice_as_chunks_mut(input.data).0;
    if let ([source], [block]) = (source, &mut *data) {
        cipher.encrypt_block(block);
        cipher.decrypt_block(block);
        cipher.encrypt_block_b2b(source, block);
        cipher.decrypt_block_b2b(source, block);
        cipher
            .encrypt_blocks_b2b(core::slice::from_ref(source), data)
            .ok()?;
        cipher.decrypt_blocks(data);
    }
    cipher.encrypt_blocks(data);
    cipher.decrypt_blocks_b2b(source, data).ok()
}

/// The kernels that are inlined into the loops of other crates.
pub fn modes<C>(cipher: &C, input: &mut Input) -> Option<()>
where
    C: BlockCipherEncrypt + BlockCipherDecrypt + cipher04::BlockEncrypt + cipher04::BlockDecrypt,
{
    let iv = Array::slice_as_chunks(input.iv).0.first()?;
    let data = Array::slice_as_chunks_mut(input.data).0;
    cbc::Encryptor::inner_iv_init(cipher, iv).encrypt_blocks(data.get_mut(..2)?);
    cbc::Decryptor::inner_iv_init(cipher, iv).decrypt_blocks(data);

    let blocks = cipher04::inout::InOutBuf::from(&mut *input.data).into_chunks();
    let mut blocks = blocks.0;
    cipher04::BlockEncrypt::encrypt_blocks_inout(cipher, blocks.reborrow());
    cipher04::BlockDecrypt::decrypt_block_inout(cipher, blocks.into_iter().next()?);
    Some(())
}

pub fn stream<S>(mut stream: S, input: &mut Input) -> Option<()>
where
    S: StreamCipher + StreamCipherSeek + Clone + Debug,
{
    stream.try_seek(input.number).ok()?;
    stream.try_apply_keystream(input.data).ok()?;
    stream
        .try_apply_keystream_b2b(input.source, input.data)
        .ok()?;
    stream.try_seek(black_box(2001u128)).ok()?;
    stream.clone().try_write_keystream(input.data).ok()?;
    black_box((
        &stream.try_current_pos::<i32>(),
        &stream.try_current_pos::<u128>(),
    ));
    write!(input.text, "{stream:?}").ok()
}
