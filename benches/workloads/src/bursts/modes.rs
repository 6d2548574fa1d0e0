//! Bursts of CTR and CBC.

use super::{Burst, Operation};
use crate::falcon::blocks::bulk;
use crate::falcon::falcon;
use falcon_cipher::cipher::{Array, Block, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit};
use falcon_cipher::{Falcon256, Falcon256CbcDec, Falcon256Ctr, many};
use harness::{Comparison, Work};
use std::iter::zip;

type Iv = Block<Falcon256>;

/// Work that is given the cipher, the IVs and the buffer.
fn work(
    cipher: Falcon256,
    burst: &Burst,
    call: impl Fn(&Falcon256, &Records, &mut [u8]) + 'static,
) -> Work {
    let records = Records {
        ivs: burst.random_ivs(),
        burst: burst.clone(),
    };
    burst.work(move |data| call(&cipher, &records, data))
}

/// Pairs each message with its IV.
struct Records {
    burst: Burst,
    ivs: Vec<Iv>,
}

impl Records {
    fn bytes<'a>(&self, data: &'a mut [u8]) -> impl Iterator<Item = (Iv, &'a mut [u8])> {
        zip(self.ivs.iter().copied(), self.burst.messages(data))
    }

    fn blocks<'a>(
        &self,
        data: &'a mut [u8],
    ) -> impl Iterator<Item = (Iv, &'a mut [Block<Falcon256>])> {
        self.bytes(data)
            .map(|(iv, bytes)| (iv, Array::slice_as_chunks_mut(bytes).0))
    }
}

const CTR: Operation = Operation {
    name: "`many::ctr`",
    unit: 1,
    together: |cipher, burst| {
        work(cipher, burst, |cipher, records, data| {
            many::ctr(cipher, records.bytes(data))
        })
    },
    one_by_one: |cipher, burst| {
        work(cipher, burst, |cipher, records, data| {
            for (iv, bytes) in records.bytes(data) {
                Falcon256Ctr::apply_once(cipher, &iv, bytes);
            }
        })
    },
};

const CBC_ENCRYPT: Operation = Operation {
    name: "`many::cbc_encrypt`",
    unit: 32,
    together: |cipher, burst| {
        work(cipher, burst, |cipher, records, data| {
            many::cbc_encrypt(cipher, records.blocks(data))
        })
    },
    one_by_one: |cipher, burst| {
        work(cipher, burst, |cipher, records, data| {
            for (iv, blocks) in records.blocks(data) {
                cbc::Encryptor::inner_iv_init(cipher, &iv).encrypt_blocks(blocks);
            }
        })
    },
};

const CBC_DECRYPT: Operation = Operation {
    name: "`many::cbc_decrypt`",
    unit: 32,
    together: |cipher, burst| {
        work(cipher, burst, |cipher, records, data| {
            many::cbc_decrypt(cipher, records.blocks(data))
        })
    },
    one_by_one: |cipher, burst| {
        work(cipher, burst, |cipher, records, data| {
            for (iv, blocks) in records.blocks(data) {
                Falcon256CbcDec::inner_iv_init(cipher.clone(), &iv).decrypt_blocks(blocks);
            }
        })
    },
};

pub(super) const OPERATIONS: [Operation; 3] = [CTR, CBC_ENCRYPT, CBC_DECRYPT];

pub(super) fn against_bulk() -> Comparison {
    let mut table = Comparison::new("Bursts of CTR and CBC", "bulk");
    for (column, burst) in [
        ("64 B", Burst::of(64)),
        ("256 B", Burst::of(256)),
        ("1408 B", Burst::of(1408)),
        ("32 to 1504 B, mixed", Burst::mixed()),
    ] {
        for Operation { name, together, .. } in OPERATIONS {
            table.add(name, column, together(falcon(), &burst), bulk());
        }
    }
    table
}
