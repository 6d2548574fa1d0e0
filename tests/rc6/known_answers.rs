//! The published vectors, and those of `rc6.json`.

use crate::common::blocks::check_every_call;
use crate::common::vectors::{bytes, cases, number};
use crate::reference::{self, rc6_keys, rc6a_keys};
use falcon_cipher::Backend;
use falcon_cipher::cipher::KeyInit;
use falcon_cipher::cipher::consts::*;
use falcon_cipher::rc6::{Rc6, Rc6a, Rc6aCompact};
use serde_json::Value;

const VECTORS: &str = include_str!("../data/rc6.json");

/// The key, and enough copies of the block to reach the vector kernels.
fn fields(case: &Value) -> [Vec<u8>; 3] {
    let mut key = bytes(&case["key"]);
    // The empty key is refused. It equals one zero byte.
    key.resize(key.len().max(1), 0);
    [
        key,
        bytes(&case["plaintext"]).repeat(5),
        bytes(&case["ciphertext"]).repeat(5),
    ]
}

macro_rules! check_on_every_backend {
    ($cipher:ident, $schedule:ident, $case:expr, $rounds:expr, [$($count:literal),+]) => {{
        let [key, plain, encrypted] = fields($case);
        assert_eq!(reference::encrypt(&$schedule(&key, $rounds), &plain), encrypted);
        for backend in Backend::available() {
            match $rounds {
                $($count => {
                    let cipher = $cipher::<$count>::new_from_slice(&key).unwrap();
                    check_every_call(&cipher.with_backend(backend), &plain, &encrypted);
                })+
                other => panic!("{other} rounds"),
            }
        }
    }};
}

#[test]
fn published() {
    let file = format!(
        r#"{{"cases": {}}}"#,
        include_str!("../data/rc6-published.json")
    );
    for case in cases(&file, "cases") {
        check_on_every_backend!(Rc6, rc6_keys, &case, 20, [20]);
    }
}

#[test]
fn rc6() {
    for case in cases(VECTORS, "rc6") {
        let rounds = number(&case["rounds"]);
        check_on_every_backend!(
            Rc6,
            rc6_keys,
            &case,
            rounds,
            [0, 1, 2, 3, 12, 20, 21, 32, 255]
        );
    }
}

#[test]
fn rc6a() {
    for case in cases(VECTORS, "rc6a") {
        let rounds = number(&case["rounds"]);
        check_on_every_backend!(Rc6a, rc6a_keys, &case, rounds, [0, 1, 2, 3, 12, 20, 21, 32]);
    }
}

#[test]
fn rc6a_compact() {
    for case in cases(VECTORS, "rc6a") {
        let [key, plain, encrypted] = fields(&case);
        macro_rules! check {
            ($($size:ident/$rounds:literal)*) => {
                match (key.len(), number(&case["rounds"])) {
                    $((<$size as falcon_cipher::cipher::typenum::Unsigned>::USIZE, $rounds) => {
                        let cipher = Rc6aCompact::<$size, $rounds>::new_from_slice(&key).unwrap();
                        check_every_call(&cipher, &plain, &encrypted);
                    })*
                    other => panic!("{other:?}"),
                }
            };
        }
        check!(U1/20 U4/20 U5/20 U8/20 U9/20 U12/20 U16/20 U17/20 U24/20 U32/20 U121/20 U124/20
            U16/0 U16/1 U16/2 U16/3 U16/12 U16/21 U32/1 U32/32);
    }
}
