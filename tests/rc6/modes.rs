//! The mode crates give the bytes that they give on the `rc6` crate, or on `Rc6a`.

use crate::common::blocks::encrypted;
use crate::common::pattern;
use cbc::cipher::block_padding::Pkcs7;
use falcon_cipher::Backend;
use falcon_cipher::cipher::consts::U16;
use falcon_cipher::cipher::*;
use falcon_cipher::rc6::{Rc6, Rc6a, Rc6aCompact};

const KEY: [u8; 16] = [7; 16];
const IV: [u8; 16] = [9; 16];

fn message() -> Vec<u8> {
    pattern(1203)
}

fn ctr_and_cbc<C>(cipher: &C) -> [Vec<u8>; 2]
where
    C: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt,
{
    let mut ctr = message();
    let core = ctr::CtrCore::inner_iv_init(cipher, &IV.into());
    ctr::Ctr128BE::from_core(core).apply_keystream(&mut ctr);

    let encryptor = cbc::Encryptor::inner_iv_init(cipher, &IV.into());
    let cbc = encryptor.encrypt_padded_vec::<Pkcs7>(&message());
    let decryptor = cbc::Decryptor::inner_iv_init(cipher, &IV.into());
    assert_eq!(
        decryptor.decrypt_padded_vec::<Pkcs7>(&cbc).unwrap(),
        message()
    );
    [ctr, cbc]
}

#[test]
fn ctr_and_cbc_agree() {
    let rc6 = ctr_and_cbc(&rc6::RC6_32_20_16::new(&KEY.into()));
    let rc6a = ctr_and_cbc(&<Rc6aCompact<U16>>::new(&KEY.into()));
    assert_ne!(rc6, rc6a);
    for backend in Backend::available() {
        assert_eq!(
            ctr_and_cbc(&Rc6::new(&KEY.into()).with_backend(backend)),
            rc6
        );
        assert_eq!(
            ctr_and_cbc(&Rc6a::new(&KEY.into()).with_backend(backend)),
            rc6a
        );
    }
}

/// The mode crates skip the batch method when a batch is one block, but a caller need not.
#[test]
fn a_compact_batch_is_one_block() {
    struct OneBatch<'a>(&'a mut [u8]);

    impl BlockSizeUser for OneBatch<'_> {
        type BlockSize = U16;
    }

    impl BlockCipherEncClosure for OneBatch<'_> {
        fn call<B: BlockCipherEncBackend<BlockSize = U16>>(self, backend: &B) {
            let blocks = Array::slice_as_chunks_mut(self.0).0;
            backend.encrypt_par_blocks_inplace(blocks.try_into().unwrap());
        }
    }

    let (cipher, mut block) = (<Rc6aCompact<U16>>::new(&KEY.into()), IV);
    cipher.encrypt_with_backend(OneBatch(&mut block));
    assert_eq!(block[..], encrypted(&cipher, &IV));
}

#[cfg(feature = "cipher04")]
#[test]
fn cipher04_gives_the_same_bytes() {
    macro_rules! check {
        ($cipher:ty) => {{
            let [ctr, cbc] = ctr_and_cbc(&<$cipher>::new(&KEY.into()));
            {
                use cbc01::cipher::{
                    BlockDecryptMut, KeyIvInit, StreamCipher, block_padding::Pkcs7,
                };
                let mut data = message();
                ctr09::Ctr128BE::<$cipher>::new(&KEY.into(), &IV.into()).apply_keystream(&mut data);
                assert_eq!(data, ctr);

                let (mut data, decryptor) = (
                    cbc,
                    cbc01::Decryptor::<$cipher>::new(&KEY.into(), &IV.into()),
                );
                assert_eq!(
                    decryptor.decrypt_padded_mut::<Pkcs7>(&mut data).unwrap(),
                    message()
                );
            }
        }};
    }
    check!(Rc6);
    check!(Rc6a);
    check!(Rc6aCompact<U16>);
}
