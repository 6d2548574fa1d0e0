//! FALCON and AES, against the baseline.

use crate::baseline::Baseline;
use crate::calls::*;
use aes::Aes256;
use falcon_cipher::cipher::{
    BlockCipherDecrypt, BlockCipherEncrypt, InnerIvInit, KeyInit, StreamCipher, consts::U32,
};
use falcon_cipher::{Backend, Falcon256, Falcon256Ctr, Falcon256Vartime};
use harness::{Comparison, KIB, MIB, Table, Work, size};
use std::hint::black_box;

pub fn baseline() -> Work {
    let baseline = Baseline::new(&KEY);
    Work::on_buffer(16 * KIB, move |data| {
        for block in data.as_chunks_mut().0 {
            baseline.encrypt_block(block);
        }
    })
}

pub fn falcon() -> Falcon256 {
    Falcon256::new(&KEY.into())
}

pub fn falcon_on(backend: Backend, key: &[u8; 32]) -> Falcon256 {
    Falcon256::new_on(backend, key, 256).unwrap()
}

pub fn aes256() -> Aes256 {
    Aes256::new(&KEY.into())
}

pub(crate) fn falcon_ctr(cipher: Falcon256) -> Falcon256Ctr {
    Falcon256Ctr::inner_iv_init(cipher, &black_box([0; 32].into()))
}

pub fn falcon_message(bytes: usize) -> Work {
    let cipher = falcon();
    message(move || falcon_ctr(cipher.clone()), bytes)
}

pub fn falcon_update(bytes: usize) -> Work {
    stream(falcon_ctr(falcon()), bytes)
}

/// The `ctr` crate can borrow its cipher, which saves it the copy.
pub fn ctr_crate_message(bytes: usize) -> Work {
    let cipher = falcon();
    Work::on_buffer(bytes, move |data| ctr128!(&cipher).apply_keystream(data))
}

pub fn aes_message(bytes: usize) -> Work {
    let cipher = aes256();
    Work::on_buffer(bytes, move |data| ctr128!(&cipher).apply_keystream(data))
}

/// One long stream, in updates of 80 to 120 bytes.
fn short_updates(mut stream: impl StreamCipher + 'static) -> Work {
    let lengths: Vec<usize> = (0..164).map(|i| 80 + i * 17 % 41).collect();
    Work::on_buffer(lengths.iter().sum(), move |data| {
        apply_in_parts(&mut stream, &lengths, data)
    })
    .in_calls_of(120)
}

/// A table of ratios to the baseline.
pub struct Ratios(pub Comparison);

impl Ratios {
    pub fn new(title: &'static str) -> Self {
        Self(Comparison::new(title, "the baseline"))
    }

    pub fn add(&mut self, row: impl ToString, column: impl ToString, work: Work) {
        self.0.add(row, column, work, baseline());
    }

    /// Making a cipher and dropping it counts as one block.
    pub fn add_key_setup<C>(&mut self, row: impl ToString, new: impl Fn(&[u8; 32]) -> C + 'static) {
        self.add(row, "Key setup", key_setup(32, new));
    }
}

#[cfg(feature = "cipher04")]
fn ctr09(bytes: usize) -> Work {
    use ctr09::cipher::{KeyIvInit, StreamCipher};
    let mut stream = ctr09::Ctr128BE::<Falcon256>::new(&KEY.into(), &KEY.into());
    Work::on_buffer(bytes, move |data| stream.apply_keystream(data))
}

fn in_bulk() -> Comparison {
    let mut table = Ratios::new("FALCON in bulk");
    for bytes in [16 * KIB, MIB] {
        let mut add = |row, work| table.add(row, size(bytes), work);
        add("`encrypt_blocks`", encrypt_blocks(falcon(), bytes));
        add("`decrypt_blocks`", decrypt_blocks(falcon(), bytes));
        add("`Falcon256Ctr`", falcon_update(bytes));
        add("`ctr` 0.10", stream(ctr128!(falcon()), bytes));
        #[cfg(feature = "cipher04")]
        add("`ctr` 0.9", ctr09(bytes));
        add("`cbc` decryption", cbc_decrypt(falcon(), bytes));
        add("`cbc` encryption", cbc_encrypt(falcon(), bytes));
        add("AES-256, `ctr` 0.10", stream(ctr128!(aes256()), bytes));
        add("AES-256, `cbc` decryption", cbc_decrypt(aes256(), bytes));
        add("AES-256, `cbc` encryption", cbc_encrypt(aes256(), bytes));
    }
    table.0
}

fn few_blocks() -> Comparison {
    let mut table = Ratios::new("FALCON on a few blocks");
    for blocks in [1, 3, 7, 13, 45] {
        table.add(
            "`encrypt_blocks`",
            blocks,
            encrypt_blocks(falcon(), 32 * blocks),
        );
        table.add(
            "`decrypt_blocks`",
            blocks,
            decrypt_blocks(falcon(), 32 * blocks),
        );
    }
    table.0
}

fn short_ctr() -> Comparison {
    let mut table = Ratios::new("CTR on short work");
    let rows = ["`Falcon256Ctr`", "`ctr` 0.10", "AES-256, `ctr` 0.10"];
    for bytes in [250, 1400] {
        let works = [
            falcon_message(bytes),
            ctr_crate_message(bytes),
            aes_message(bytes),
        ];
        for (row, work) in rows.into_iter().zip(works) {
            table.add(row, format!("{bytes} B message"), work);
        }
    }
    let works = [
        short_updates(falcon_ctr(falcon())),
        short_updates(ctr128!(falcon())),
        short_updates(ctr128!(aes256())),
    ];
    for (row, work) in rows.into_iter().zip(works) {
        table.add(row, "Updates of 80 to 120 B", work);
    }
    table.0
}

fn add_block_interfaces<C>(table: &mut Ratios, row: &str, new: impl Fn(&[u8; 32]) -> C + 'static)
where
    C: BlockCipherEncrypt<BlockSize = U32> + BlockCipherDecrypt + 'static,
{
    table.add(row, "Encrypt", encrypt_blocks(new(&KEY), 16 * KIB));
    table.add(row, "Decrypt", decrypt_blocks(new(&KEY), 16 * KIB));
    table.add(row, "`ctr` 0.10", stream(ctr128!(new(&KEY)), 16 * KIB));
    table.add(row, "`cbc` encryption", cbc_encrypt(new(&KEY), 16 * KIB));
    table.add_key_setup(row, new);
}

fn by_backend() -> Comparison {
    let mut table = Ratios::new("FALCON by back end, at 16 KiB");
    for backend in Backend::available() {
        let row = format!("`{backend:?}`");
        let new = move |key: &[u8; 32]| falcon_on(backend, key);
        add_block_interfaces(&mut table, &row, new);
        table.add(
            &row,
            "`Falcon256Ctr`",
            stream(falcon_ctr(new(&KEY)), 16 * KIB),
        );
        table.add(
            &row,
            "Its short updates",
            short_updates(falcon_ctr(new(&KEY))),
        );
    }
    add_block_interfaces(&mut table, "`Falcon256Vartime`", |key| {
        Falcon256Vartime::new(key.into())
    });
    table.0
}

/// The work that is timed from every stack position.
pub fn by_stack_position() -> Table<Work> {
    let mut table = Table::new("The worst stack position, at 16 KiB");
    for backend in Backend::available() {
        let cipher = || falcon_on(backend, &KEY);
        let mut add = |column, work| table.add(format!("`{backend:?}`"), column, work);
        add("Encrypt", encrypt_blocks(cipher(), 16 * KIB));
        add("Decrypt", decrypt_blocks(cipher(), 16 * KIB));
        add("`Falcon256Ctr`", stream(falcon_ctr(cipher()), 16 * KIB));
        add("`ctr` 0.10", stream(ctr128!(cipher()), 16 * KIB));
    }
    table
}

pub fn tables() -> Vec<Comparison> {
    vec![in_bulk(), few_blocks(), short_ctr(), by_backend()]
}
