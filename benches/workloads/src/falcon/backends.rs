//! Each back end that this CPU has.

use super::ctr::{falcon_ctr, short_updates};
use super::falcon_on;
use crate::Ratios;
use crate::calls::*;
use falcon_cipher::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, consts::U32};
use falcon_cipher::{Backend, Falcon256Vartime};
use harness::{Comparison, KIB, Table, Work};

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

/// Nothing on a CPU that lacks the back end.
fn on_ssse3() -> Option<Comparison> {
    let named = |name| Backend::available().find(|backend| backend.name() == name);
    let backends = [named("ssse3")?, named("portable")?];
    let ciphers = || backends.map(|backend| falcon_on(backend, &KEY));

    let mut table = Comparison::new("FALCON on `ssse3`", "`portable` on the same work");
    for (amount, bytes) in [("16 KiB", 16 * KIB), ("one block", 32)] {
        let mut add = |verb, [work, peer]: [Work; 2]| {
            table.add("`ssse3`", format!("{verb} {amount}"), work, peer)
        };
        add(
            "Encrypt",
            ciphers().map(|cipher| encrypt_blocks(cipher, bytes)),
        );
        add(
            "Decrypt",
            ciphers().map(|cipher| decrypt_blocks(cipher, bytes)),
        );
    }
    Some(table)
}

pub fn tables() -> Vec<Comparison> {
    [by_backend()].into_iter().chain(on_ssse3()).collect()
}
