//! Tables 2 and 3 of the FALCON paper: encryption and key setup at 10 to 20 rounds, beside AES.

use crate::calls::*;
use crate::falcon::Ratios;
use aes::{Aes128, Aes192, Aes256};
use falcon_cipher::cipher::{Array, BlockCipherEncrypt, KeyInit};
use falcon_cipher::{Falcon256, Falcon256Vartime};
use harness::{Comparison, KIB, Work};

fn add<C: BlockCipherEncrypt + KeyInit + 'static>(table: &mut Ratios, row: &str) {
    // The paper times one block, encrypted over and over.
    let cipher: C = keyed(&KEY);
    let chained = Work::on_buffer(4 * KIB, move |data| {
        let block = &mut Array::slice_as_chunks_mut(data).0[0];
        for _ in 0..4 * KIB / C::block_size() {
            cipher.encrypt_block(block);
        }
    });
    table.add(
        row,
        "One block, repeatedly",
        chained.in_calls_of(C::block_size()),
    );
    table.add(
        row,
        "16 KiB at once",
        encrypt_blocks(keyed::<C>(&KEY), 16 * KIB),
    );
    table.add_key_setup(row, keyed::<C>);
}

pub fn tables() -> Vec<Comparison> {
    let mut table = Ratios::new("The paper's comparison");
    macro_rules! add_rounds {
        ($cipher:ident: $($rounds:literal)*) => {
            $(add::<$cipher<$rounds>>(&mut table, concat!("`", stringify!($cipher), "<", $rounds, ">`"));)*
        };
    }
    add_rounds!(Falcon256: 10 12 14 16 18 20);
    add_rounds!(Falcon256Vartime: 10 12 14 16 18 20);
    add::<Aes128>(&mut table, "AES-128");
    add::<Aes192>(&mut table, "AES-192");
    add::<Aes256>(&mut table, "AES-256");
    vec![table.0]
}
