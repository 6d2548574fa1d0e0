//! Every way of calling a block cipher, against a known answer.

use super::at_offset;
use falcon_cipher::cipher::inout::NotEqualError;
use falcon_cipher::cipher::{Array, Block, BlockCipherDecrypt, BlockCipherEncrypt, InOutBuf};

type BufferToBuffer<C> = fn(&C, &[Block<C>], &mut [Block<C>]) -> Result<(), NotEqualError>;

fn blocks<C: BlockCipherEncrypt>(bytes: &mut [u8]) -> &mut [Block<C>] {
    let (blocks, rest) = Array::slice_as_chunks_mut(bytes);
    assert!(rest.is_empty());
    blocks
}

pub fn encrypted<C: BlockCipherEncrypt>(cipher: &C, plain: &[u8]) -> Vec<u8> {
    at_offset(0, plain, |data| cipher.encrypt_blocks(blocks::<C>(data)))
}

/// Checks the calls that take a whole slice, in both directions, on buffers that start at `offset`.
pub fn check_slices<C>(cipher: &C, plain: &[u8], encrypted: &[u8], offset: usize)
where
    C: BlockCipherEncrypt + BlockCipherDecrypt,
{
    let in_place = |input, call: fn(&C, &mut [Block<C>])| {
        at_offset(offset, input, |data| call(cipher, blocks::<C>(data)))
    };
    assert_eq!(in_place(plain, C::encrypt_blocks), encrypted);
    assert_eq!(in_place(encrypted, C::decrypt_blocks), plain);

    let apart = |input: &[u8], call: BufferToBuffer<C>| {
        at_offset(offset, &vec![0xee; input.len()], |output| {
            let after = at_offset(63 - offset % 64, input, |input| {
                call(cipher, blocks::<C>(input), blocks::<C>(output)).unwrap();
            });
            assert_eq!(after, input);
        })
    };
    assert_eq!(apart(plain, C::encrypt_blocks_b2b), encrypted);
    assert_eq!(apart(encrypted, C::decrypt_blocks_b2b), plain);
}

/// Checks [`check_slices`], single blocks, and the batches and tails that the modes see.
pub fn check_every_call<C>(cipher: &C, plain: &[u8], encrypted: &[u8])
where
    C: BlockCipherEncrypt + BlockCipherDecrypt,
{
    check_slices(cipher, plain, encrypted, 0);

    // A reference has the provided methods of the traits, which go through the back end.
    check_slices(&cipher, plain, encrypted, 1);

    let (mut plain, mut encrypted) = (plain.to_vec(), encrypted.to_vec());
    for (plain, encrypted) in std::iter::zip(blocks::<C>(&mut plain), blocks::<C>(&mut encrypted)) {
        let mut block = plain.clone();
        cipher.encrypt_block(&mut block);
        assert_eq!(block, *encrypted);
        cipher.decrypt_block(&mut block);
        assert_eq!(block, *plain);
        cipher.encrypt_block_b2b(plain, &mut block);
        assert_eq!(block, *encrypted);
        cipher.decrypt_block_b2b(encrypted, &mut block);
        assert_eq!(block, *plain);
        cipher.encrypt_blocks_inout(InOutBuf::from_mut(&mut block));
        BlockCipherDecrypt::decrypt_block(&cipher, &mut block);
        assert_eq!(block, *plain);
    }
}
