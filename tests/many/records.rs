//! `ctr`, `cbc_encrypt` and `cbc_decrypt`, against the mode crates.

use crate::common::seeded;
use crate::{Cipher, bytes_of, cipher, on_every_backend, shapes};
use falcon_cipher::cipher::{Array, Block, BlockModeEncrypt, InnerIvInit, StreamCipher};
use falcon_cipher::many;
use proptest::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    iv: Block<Cipher>,
    bytes: Box<[u8]>,
}

impl Record {
    pub fn new((place, len): (usize, usize)) -> Self {
        let iv = bytes_of(1000 + place, 32)[..].try_into().unwrap();
        let bytes = bytes_of(place, len).into();
        Self { iv, bytes }
    }

    pub fn for_ctr(&mut self) -> (Block<Cipher>, &mut [u8]) {
        (self.iv, &mut self.bytes)
    }

    /// Any bytes after the whole blocks are left out, and so must stay as they are.
    pub fn for_cbc(&mut self) -> (Block<Cipher>, &mut [Block<Cipher>]) {
        (self.iv, Array::slice_as_chunks_mut(&mut self.bytes).0)
    }

    pub fn after_ctr(mut self) -> Self {
        let core = ctr::CtrCore::inner_iv_init(cipher(), &self.iv);
        ctr::Ctr128BE::from_core(core).apply_keystream(&mut self.bytes);
        self
    }

    pub fn after_cbc(mut self) -> Self {
        let (iv, blocks) = self.for_cbc();
        cbc::Encryptor::inner_iv_init(cipher(), &iv).encrypt_blocks(blocks);
        self
    }
}

fn records(lengths: Vec<usize>) -> Vec<Record> {
    lengths.into_iter().enumerate().map(Record::new).collect()
}

fn check_ctr(plain: &[Record]) {
    let encrypted: Vec<_> = plain.iter().cloned().map(Record::after_ctr).collect();
    for cipher in on_every_backend() {
        let mut burst = plain.to_vec();
        many::ctr(&cipher, burst.iter_mut().map(Record::for_ctr));
        assert!(burst == encrypted, "{:?}", cipher.backend());
    }
}

fn check_cbc(plain: &[Record]) {
    let encrypted: Vec<_> = plain.iter().cloned().map(Record::after_cbc).collect();
    for cipher in on_every_backend() {
        let mut burst = plain.to_vec();
        many::cbc_encrypt(&cipher, burst.iter_mut().map(Record::for_cbc));
        assert!(burst == encrypted, "{:?}", cipher.backend());
        many::cbc_decrypt(&cipher, burst.iter_mut().map(Record::for_cbc));
        assert!(burst == plain, "{:?}", cipher.backend());
    }
}

#[test]
fn chosen_shapes_of_ctr() {
    for shape in shapes::chosen() {
        check_ctr(&records(shape));
    }
}

#[test]
fn chosen_shapes_of_cbc() {
    for shape in shapes::chosen() {
        check_cbc(&records(shape));
    }
}

#[test]
fn a_counter_carries_and_wraps_within_its_half_of_the_iv() {
    let mut burst = records(vec![130; 17]);
    for (ones, record) in burst.iter_mut().enumerate() {
        record.iv[31 - ones..].fill(0xff);
        record.iv[31] = 0xfe;
    }
    check_ctr(&burst);
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn any_shape(shape in shapes::any()) {
        let burst = records(shape);
        check_ctr(&burst);
        check_cbc(&burst);
    }
}
