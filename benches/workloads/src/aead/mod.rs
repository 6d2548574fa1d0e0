//! Authenticated encryption. Every message has a 13-byte header, and every AES key has 256 bits.

pub mod calls;
pub mod ocb;
pub mod peers;
#[cfg(feature = "siv")]
pub mod siv;

use crate::Ratios;
use calls::seal;
use harness::{Comparison, KIB, size};

const PACKET_SIZES: [usize; 4] = [64, 250, 1400, 16 * KIB];

fn every_aead() -> Comparison {
    let mut table = Ratios::new("AEADs sealing");
    for bytes in PACKET_SIZES {
        let mut add = |row, work| table.add(row, size(bytes), work);
        add("`Falcon256Ocb`", seal(ocb::ocb(), bytes));
        #[cfg(feature = "bursts")]
        add("`many::seal`", crate::bursts::aead::seal_together(bytes));
        #[cfg(feature = "siv")]
        add("`Falcon256Siv`", seal(siv::siv(), bytes));
        add("`aes-gcm`", seal(peers::aes_gcm(), bytes));
        add("`ocb3`", seal(peers::ocb3(), bytes));
        add("`ring`", seal(peers::ring(), bytes));
        add("`XChaCha20Poly1305`", seal(peers::xchacha(), bytes));
    }
    table.0
}

pub fn tables() -> Vec<Comparison> {
    [
        vec![every_aead()],
        ocb::tables(),
        #[cfg(feature = "siv")]
        siv::tables(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
