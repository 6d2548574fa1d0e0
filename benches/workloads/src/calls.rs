//! The ways to call a cipher, written once for this crate and its peers.

use falcon_cipher::cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit,
    KeyInit, StreamCipher,
};
use harness::{KIB, Work};
use std::hint::black_box;

pub const KEY: [u8; 32] = *b"neither a secret nor a good key.";

/// A cipher under as much of `key` as it takes.
pub fn keyed<C: KeyInit>(key: &[u8; 32]) -> C {
    C::new(&Array::slice_as_chunks(key).0[0])
}

/// Making a value and dropping it, counted as `bytes` of work.
pub fn key_setup<C>(bytes: usize, new: impl Fn(&[u8; 32]) -> C + 'static) -> Work {
    Work::new(bytes, move || _ = black_box(&new(black_box(&KEY))))
}

/// One block, encrypted over and over.
pub fn one_block<C: BlockCipherEncrypt + 'static>(cipher: C) -> Work {
    let chained = Work::on_buffer(4 * KIB, move |data| {
        let block = &mut Array::slice_as_chunks_mut(data).0[0];
        for _ in 0..4 * KIB / C::block_size() {
            cipher.encrypt_block(block);
        }
    });
    chained.in_calls_of(C::block_size())
}

pub fn encrypt_blocks(cipher: impl BlockCipherEncrypt + 'static, bytes: usize) -> Work {
    Work::on_buffer(bytes, move |data| {
        cipher.encrypt_blocks(Array::slice_as_chunks_mut(data).0)
    })
}

pub fn decrypt_blocks(cipher: impl BlockCipherDecrypt + 'static, bytes: usize) -> Work {
    Work::on_buffer(bytes, move |data| {
        cipher.decrypt_blocks(Array::slice_as_chunks_mut(data).0)
    })
}

pub fn cbc_encrypt(cipher: impl BlockCipherEncrypt + 'static, bytes: usize) -> Work {
    let mut mode = cbc::Encryptor::inner_iv_init(cipher, &Default::default());
    Work::on_buffer(bytes, move |data| {
        mode.encrypt_blocks(Array::slice_as_chunks_mut(data).0)
    })
}

pub fn cbc_decrypt(cipher: impl BlockCipherDecrypt + 'static, bytes: usize) -> Work {
    mode_decrypt(
        cbc::Decryptor::inner_iv_init(cipher, &Default::default()),
        bytes,
    )
}

pub fn mode_decrypt(mut mode: impl BlockModeDecrypt + 'static, bytes: usize) -> Work {
    Work::on_buffer(bytes, move |data| {
        mode.decrypt_blocks(Array::slice_as_chunks_mut(data).0)
    })
}

/// One long stream, `bytes` at a time.
pub fn stream(mut stream: impl StreamCipher + 'static, bytes: usize) -> Work {
    Work::on_buffer(bytes, move |data| stream.apply_keystream(data))
}

/// Gives `data` to a stream in calls of these lengths.
pub fn apply_in_parts(stream: &mut impl StreamCipher, lengths: &[usize], mut data: &mut [u8]) {
    for &len in lengths {
        stream.apply_keystream(data.split_off_mut(..len).unwrap());
    }
}

/// A message under a key that is already expanded: a stream is made, used once and dropped.
pub fn message<S: StreamCipher>(new: impl Fn() -> S + 'static, bytes: usize) -> Work {
    Work::on_buffer(bytes, move |data| new().apply_keystream(data))
}

/// `ctr::Ctr128BE` around a cipher.
macro_rules! ctr128 {
    ($cipher:expr) => {{
        let iv = std::hint::black_box(Default::default());
        let core = falcon_cipher::cipher::InnerIvInit::inner_iv_init($cipher, &iv);
        ctr::Ctr128BE::from_core(core)
    }};
}
pub(crate) use ctr128;
