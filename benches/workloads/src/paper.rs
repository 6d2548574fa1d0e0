//! Tables 2 and 3 of the FALCON paper: encryption and key setup at 10 to 20 rounds, beside AES.

use crate::Ratios;
use crate::calls::*;
use aes::{Aes128, Aes192, Aes256};
use falcon_cipher::cipher::{BlockCipherEncrypt, KeyInit};
use falcon_cipher::{Falcon256, Falcon256Vartime};
use harness::{Comparison, KIB};

fn add<C: BlockCipherEncrypt + KeyInit + 'static>(table: &mut Ratios, row: &str) {
    // This is what the paper times.
    table.add(row, "One block, repeatedly", one_block(keyed::<C>(&KEY)));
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
    add_rounds!(Falcon256Vartime: 10 16 20);
    add::<Aes128>(&mut table, "AES-128");
    add::<Aes192>(&mut table, "AES-192");
    add::<Aes256>(&mut table, "AES-256");
    vec![table.0]
}
