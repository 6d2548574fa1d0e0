//! The vectors of `siv.json`.

use crate::common::vectors::{bytes, cases, counting, number};
use crate::{Buffers, assembly, check, on_every_backend, tag_last};
use sha2::{Digest, Sha256};

const VECTORS: &str = include_str!("../data/siv.json");

#[test]
fn short() {
    for case in cases(VECTORS, "short") {
        let [key, nonce, header, plain, sealed] =
            ["key", "nonce", "associated_data", "plaintext", "sealed"].map(|f| bytes(&case[f]));
        assert_eq!(assembly::seal::<16>(&key, &nonce, &header, &plain), sealed);
        let aeads = on_every_backend::<16>(&key);
        check(&aeads, &nonce, &header, &plain, &tag_last(&sealed));
    }
}

#[test]
fn long() {
    for case in cases(VECTORS, "long") {
        let [key, nonce, digest] = ["key", "nonce", "sha256_of_sealed"].map(|f| bytes(&case[f]));
        let [header, plain] =
            ["associated_data_bytes", "plaintext_bytes"].map(|f| counting(number(&case[f])));
        let sealed = assembly::seal::<16>(&key, &nonce, &header, &plain);
        assert_eq!(Sha256::digest(&sealed)[..], digest);
        // One pass each way, because these are long.
        let sealed = tag_last(&sealed);
        for aead in on_every_backend::<16>(&key) {
            assert!(Buffers::InPlace.seal(&aead, &nonce, &header, &plain) == sealed);
            let opened = Buffers::Apart.open(&aead, &nonce, &header, &sealed);
            assert!(opened.as_ref() == Ok(&plain));
        }
    }
}
