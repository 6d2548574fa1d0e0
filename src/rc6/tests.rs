//! The kernels that release builds inline into the mode crates.

use super::Rc6;
use crate::Backend;
use crate::common::blocks::{check_every_call, encrypted};
use crate::common::pattern;

/// Only here does a debug build inline them, as `INLINE_KERNELS` explains. The bytes that they must
/// match come from `encrypt_blocks`, which the other tests compare with the reference.
#[test]
fn the_kernels_for_mode_crates_equal_the_others() {
    let (cipher, plain) = (Rc6::new((&[7; 16]).into()), pattern(16 * 35));
    for backend in Backend::available() {
        let expected = encrypted(&cipher, &plain);
        check_every_call(&cipher.clone().with_backend(backend), &plain, &expected);
    }
}
