//! The paper's vectors and those of `falcon.json`.

use crate::common::vectors::{bytes, cases, number};
use crate::round_counts::check_blocks;
use crate::{VECTORS, reference};
use falcon_cipher::hazmat;
use hex_literal::hex;
use serde_json::Value;

fn check(rounds: usize, key: &[u8], bits: usize, plain: &[u8], encrypted: &[u8]) {
    let keys = reference::round_keys(key, bits, rounds);
    assert_eq!(reference::encrypt(&keys, plain), encrypted);
    // Enough copies to reach a batch kernel as well as the single-block one.
    check_blocks(rounds, key, bits, &plain.repeat(3), &encrypted.repeat(3));
}

/// Section 7 of the paper.
#[test]
fn the_papers_vectors() {
    check(
        16,
        &hex!("4478247e37860affc3167c5302f7"),
        112,
        &hex!("0123456789abcdeffedcba98765432100123456789abcdeffedcba9876543210"),
        &hex!("001b4cb2e84e3cf96e5430437143aa4959872dc74425cc156280eeaca6d6d904"),
    );
    let key = hex!("01f1404cc287212544226a80b67574d0");
    let plain = hex!("bef6561bfefda682495df67aab2d705ad45d83a77f8839cda855572f9445d63c");
    check(
        16,
        &key,
        128,
        &plain,
        &hex!("b165e416fc6e566717aa832f1e30520ad25dae4b48a8892b01506f3154d04dbd"),
    );
    check(
        16,
        &key,
        127,
        &plain,
        &hex!("53bb30c74d4703d5b10fbd99c9c9f3a5da356fa8d54d75337747825a4741ba8e"),
    );
    check(
        16,
        &hex!("17470bdc7626afefc9942854787c6c3db74f8dcbb7"),
        168,
        &hex!("270ecddb10737f53c6547d9df39fbf22248f4c8dde6f920dd9973b6aef56ab60"),
        &hex!("cc74544095d228c473f716ef42d120fe5aa23923fee35704043e85e2ebe9ff57"),
    );
    check(
        16,
        &hex!("000102030405060708090a0b0c0d0e0f1011121314151617"),
        192,
        &hex!("dfe3866f212746e1b15d39db5b17f4ff9ba63b261913297f3c4906cb5db0478b"),
        &hex!("44be694526f98227ba865c5b99307651397e389c436a642ec0649839fb44c47a"),
    );
    check(
        16,
        &hex!("7ef8d41c3c21adf9c66ff2facce0287c808698d6795e2e57caa13a6b"),
        224,
        &hex!("05d3f57aec2dc358feef14e004e6e2f38cfffa96cd2c9e7fd07afc5c859ae515"),
        &hex!("3c2f7da9a9ae6f80a831acba57475406d639f903c900e23d1a2b4cdfd28260e8"),
    );
    check(
        16,
        &[0; 32],
        256,
        &[0; 32],
        &hex!("62ecab567062e397eb78fdee2d0959a2c440c324f20b09c03206267b09f9bc2d"),
    );
    check(
        16,
        &[0; 32],
        255,
        &[0; 32],
        &hex!("7045a5717b38c9973ee42996dee52533c79ce8230e16c396151c77d24bf8bc11"),
    );
}

fn check_section(section: &str) {
    for case in cases(VECTORS, section) {
        let [key, plain, encrypted] = ["key", "plaintext", "ciphertext"].map(|f| bytes(&case[f]));
        let (rounds, bits) = (number(&case["rounds"]), number(&case["bits"]));
        check(rounds, &key, bits, &plain, &encrypted);
    }
}

#[test]
fn every_key_length() {
    check_section("every_key_length");
}

#[test]
fn every_round_count() {
    check_section("every_round_count");
}

fn word(value: &Value) -> u64 {
    u64::from_str_radix(value.as_str().unwrap(), 16).unwrap()
}

#[test]
fn f() {
    for case in cases(VECTORS, "f") {
        assert_eq!(hazmat::f(word(&case["input"])), word(&case["output"]));
    }
}

#[test]
fn mix_words() {
    for case in cases(VECTORS, "mix_words") {
        let [input, output] = ["input", "output"].map(|f| [0, 1, 2, 3].map(|i| word(&case[f][i])));
        assert_eq!(hazmat::mix_words(input), output);
        assert_eq!(hazmat::inverse_mix_words(output), input);
    }
}
