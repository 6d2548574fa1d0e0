//! The vectors of `ocb.json`.

use crate::common::vectors::{bytes, cases, counting, number};
use crate::reference::Ocb;
use crate::{Buffers, check, on_every_backend};
use sha2::{Digest, Sha256};

const VECTORS: &str = include_str!("../data/ocb.json");

#[test]
fn short() {
    for case in cases(VECTORS, "short") {
        let [key, nonce, header, plain, sealed] =
            ["key", "nonce", "associated_data", "plaintext", "sealed"].map(|f| bytes(&case[f]));
        assert_eq!(
            Ocb::new(&key, 256, 16).seal(&nonce, &header, &plain),
            sealed
        );
        check(
            &on_every_backend::<16>(&key),
            &nonce,
            &header,
            &plain,
            &sealed,
        );
    }
}

#[test]
fn long() {
    for case in cases(VECTORS, "long") {
        let [key, nonce, digest] = ["key", "nonce", "sha256_of_sealed"].map(|f| bytes(&case[f]));
        let [header, plain] =
            ["associated_data_bytes", "plaintext_bytes"].map(|f| counting(number(&case[f])));
        let sealed = Ocb::new(&key, 256, 16).seal(&nonce, &header, &plain);
        assert_eq!(Sha256::digest(&sealed)[..], digest);
        // One pass each way, because the longest case has a mebibyte.
        for aead in on_every_backend::<16>(&key) {
            assert!(Buffers::InPlace.seal(&aead, &nonce, &header, &plain) == sealed);
            assert!(
                Buffers::Apart
                    .open(&aead, &nonce, &header, &sealed)
                    .as_ref()
                    == Ok(&plain)
            );
        }
    }
}
