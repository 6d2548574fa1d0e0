//! FALCON and AES, against the baseline.

use super::baseline::Baseline;
use super::*;
use aes::Aes256;
use falcon_cipher::cipher::KeyInit;
use falcon_cipher::{Backend, Falcon256, Falcon256Ctr, Falcon256Vartime};

pub fn baseline() -> Work {
    let baseline = Baseline::new(&KEY);
    on_buffer(16 * KIB, move |data| {
        for block in data.as_chunks_mut().0 {
            baseline.encrypt_block(block);
        }
    })
}

pub fn falcon() -> Falcon256 {
    Falcon256::new(&KEY.into())
}

pub fn aes256() -> Aes256 {
    Aes256::new(&KEY.into())
}

fn falcon_ctr(cipher: Falcon256) -> Falcon256Ctr {
    Falcon256Ctr::inner_iv_init(cipher, &black_box([0; 32].into()))
}

pub fn falcon_message(bytes: usize) -> Work {
    let cipher = falcon();
    message(move || falcon_ctr(cipher.clone()), bytes)
}

/// The `ctr` crate can borrow its cipher, which saves it the copy.
pub fn ctr_crate_message(bytes: usize) -> Work {
    let cipher = falcon();
    on_buffer(bytes, move |data| ctr128!(&cipher).apply_keystream(data))
}

pub fn aes_message(bytes: usize) -> Work {
    let cipher = aes256();
    on_buffer(bytes, move |data| ctr128!(&cipher).apply_keystream(data))
}

/// One long stream, in updates of 80 to 120 bytes.
fn short_updates(mut stream: impl StreamCipher + 'static) -> Work {
    let lengths: Vec<usize> = (0..164).map(|i| 80 + i * 17 % 41).collect();
    on_buffer(lengths.iter().sum(), move |mut data| {
        for &len in &lengths {
            stream.apply_keystream(data.split_off_mut(..len).unwrap());
        }
    })
}

fn against_baseline(title: &'static str, rows: Vec<(String, Work)>) -> Table {
    let mut table = Table::new(title, "the baseline");
    for (name, work) in rows {
        table.add(name, work, baseline());
    }
    table
}

fn in_bulk() -> Table {
    let mut rows = Vec::new();
    for bytes in [16 * KIB, MIB] {
        let mut add = |name: &str, work| rows.push((format!("{name}, {}", size(bytes)), work));
        add("`encrypt_blocks`", encrypt_blocks(falcon(), bytes));
        add("`decrypt_blocks`", decrypt_blocks(falcon(), bytes));
        add("`Falcon256Ctr`", stream(falcon_ctr(falcon()), bytes));
        add("`ctr` 0.10", stream(ctr128!(falcon()), bytes));
        #[cfg(feature = "cipher04")]
        add("`ctr` 0.9", {
            use ctr09::cipher::{KeyIvInit, StreamCipher};
            let mut stream = ctr09::Ctr128BE::<Falcon256>::new(&KEY.into(), &KEY.into());
            on_buffer(bytes, move |data| stream.apply_keystream(data))
        });
        add("`cbc` decryption", cbc_decrypt(falcon(), bytes));
        add("`cbc` encryption", cbc_encrypt(falcon(), bytes));
        add("AES-256 `encrypt_blocks`", encrypt_blocks(aes256(), bytes));
        add("AES-256 `ctr`", stream(ctr128!(aes256()), bytes));
        add("AES-256 `cbc` decryption", cbc_decrypt(aes256(), bytes));
        add("AES-256 `cbc` encryption", cbc_encrypt(aes256(), bytes));
    }
    against_baseline("FALCON in bulk", rows)
}

fn short_work() -> Table {
    let mut rows = Vec::new();
    let mut add = |name: &str, work| rows.push((name.to_owned(), work));
    for blocks in [1, 3, 7, 13, 45] {
        add(
            &format!("`encrypt_blocks` of {blocks}"),
            encrypt_blocks(falcon(), 32 * blocks),
        );
        add(
            &format!("`decrypt_blocks` of {blocks}"),
            decrypt_blocks(falcon(), 32 * blocks),
        );
    }
    for bytes in [250, 1400] {
        add(
            &format!("`Falcon256Ctr`, {bytes} B message"),
            falcon_message(bytes),
        );
        add(
            &format!("`ctr` 0.10, {bytes} B message"),
            ctr_crate_message(bytes),
        );
        add(
            &format!("AES-256 `ctr`, {bytes} B message"),
            aes_message(bytes),
        );
    }
    add(
        "`Falcon256Ctr`, updates of 80 to 120 B",
        short_updates(falcon_ctr(falcon())),
    );
    add(
        "`ctr` 0.10, updates of 80 to 120 B",
        short_updates(ctr128!(falcon())),
    );
    add(
        "AES-256 `ctr`, updates of 80 to 120 B",
        short_updates(ctr128!(aes256())),
    );
    add(
        "Key setup and drop, as one block",
        key_setup(32, |key| Falcon256::new(key.into())),
    );
    add(
        "AES-256 key setup and drop, as one block",
        key_setup(32, |key| Aes256::new(key.into())),
    );
    against_baseline("FALCON on short work", rows)
}

fn by_backend() -> Table {
    const BYTES: usize = 16 * KIB;
    let mut rows = Vec::new();
    for backend in Backend::available() {
        let new = move |key: &[u8; 32]| Falcon256::<16>::new_on(backend, key, 256).unwrap();
        let mut add = |name: &str, work| rows.push((format!("`{backend:?}` {name}"), work));
        add("encrypt", encrypt_blocks(new(&KEY), BYTES));
        add("decrypt", decrypt_blocks(new(&KEY), BYTES));
        add("`Falcon256Ctr`", stream(falcon_ctr(new(&KEY)), BYTES));
        add(
            "`Falcon256Ctr` updates",
            short_updates(falcon_ctr(new(&KEY))),
        );
        add("`ctr`", stream(ctr128!(new(&KEY)), BYTES));
        add("`cbc` encryption", cbc_encrypt(new(&KEY), BYTES));
        add("key setup", key_setup(32, new));
    }
    let new = |key: &[u8; 32]| Falcon256Vartime::new(key.into());
    let mut add = |name: &str, work| rows.push((format!("`Falcon256Vartime` {name}"), work));
    add("encrypt", encrypt_blocks(new(&KEY), BYTES));
    add("decrypt", decrypt_blocks(new(&KEY), BYTES));
    add("`ctr`", stream(ctr128!(new(&KEY)), BYTES));
    add("`cbc` encryption", cbc_encrypt(new(&KEY), BYTES));
    add("key setup", key_setup(32, new));
    against_baseline("FALCON by back end", rows)
}

pub fn tables() -> Vec<Table> {
    vec![in_bulk(), short_work(), by_backend()]
}
