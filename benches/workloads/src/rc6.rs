//! RC6 and RC6a, against the `rc6` crate.

use crate::calls::*;
use crate::one_backend_of_each_width;
use falcon_cipher::cipher::consts::U16;
use falcon_cipher::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, StreamCipher};
use falcon_cipher::rc6::{Rc6, Rc6a, Rc6aCompact};
use harness::{Comparison, KIB, MIB, Work, size};

type Peer = ::rc6::RC6_32_20_16;

const PEER: &str = "the `rc6` crate on the same work";

pub fn rc6() -> Rc6 {
    keyed(&KEY)
}

fn peer() -> Peer {
    keyed(&KEY)
}

fn add_both_ways<C>(table: &mut Comparison, row: &str, cipher: C, bytes: usize)
where
    C: BlockCipherEncrypt + BlockCipherDecrypt + Clone + 'static,
{
    table.add(
        row,
        "Encrypt",
        encrypt_blocks(cipher.clone(), bytes),
        encrypt_blocks(peer(), bytes),
    );
    table.add(
        row,
        "Decrypt",
        decrypt_blocks(cipher, bytes),
        decrypt_blocks(peer(), bytes),
    );
}

fn blocks() -> Comparison {
    let mut table = Comparison::new("RC6 on blocks", PEER).with_a_peer_for_each_row();
    for backend in one_backend_of_each_width() {
        let row = format!("16 KiB on `{backend:?}`");
        add_both_ways(&mut table, &row, rc6().with_backend(backend), 16 * KIB);
    }
    add_both_ways(&mut table, "1 MiB", rc6(), MIB);
    add_both_ways(&mut table, "One block", rc6(), 16);
    add_both_ways(
        &mut table,
        "16 KiB, `Rc6aCompact`",
        keyed::<Rc6aCompact<U16>>(&KEY),
        16 * KIB,
    );
    table
}

fn modes() -> Comparison {
    let mut table = Comparison::new("RC6 in modes", PEER).with_a_peer_for_each_row();
    for bytes in [96, 400, 1408, 16 * KIB] {
        let mut add = |row, work, peer| table.add(row, size(bytes), work, peer);
        let (cipher, other) = (rc6(), peer());
        add(
            "`ctr` message",
            Work::on_buffer(bytes, move |data| ctr128!(&cipher).apply_keystream(data)),
            Work::on_buffer(bytes, move |data| ctr128!(&other).apply_keystream(data)),
        );
        add(
            "`cbc` decryption",
            cbc_decrypt(rc6(), bytes),
            cbc_decrypt(peer(), bytes),
        );
        add(
            "`cbc` encryption",
            cbc_encrypt(rc6(), bytes),
            cbc_encrypt(peer(), bytes),
        );
    }
    table
}

fn key_setups() -> Comparison {
    let mut table = Comparison::new("RC6 key setup, 16-byte key", "the schedule in the column");
    let (rc6, rc6a) = (
        || key_setup(16, keyed::<Rc6>),
        || key_setup(16, keyed::<Rc6a>),
    );
    table.add(
        "`Rc6a`",
        "The `rc6` crate",
        rc6a(),
        key_setup(16, keyed::<Peer>),
    );
    table.add("`Rc6a`", "Our `Rc6`", rc6a(), rc6());
    table.add(
        "`Rc6`",
        "The `rc6` crate",
        rc6(),
        key_setup(16, keyed::<Peer>),
    );
    table
}

pub fn tables() -> Vec<Comparison> {
    vec![blocks(), modes(), key_setups()]
}
