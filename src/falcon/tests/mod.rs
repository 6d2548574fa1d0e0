//! What the public types cannot show: each circuit alone, the kernels that release builds inline
//! into the mode crates, and the plans of instruction sets that this CPU may lack.

mod circuits;
// The model is slow to compile, and an optimised build of it would show nothing more.
#[cfg(all(target_arch = "x86_64", debug_assertions))]
mod on_the_model;
#[allow(dead_code)]
#[path = "../../../tests/falcon/reference.rs"]
mod reference;

use crate::common::blocks::check_every_call;
use crate::common::pattern;
use crate::{Backend, Falcon256, Falcon256Vartime};

/// Only here does a debug build inline them, as `INLINE_KERNELS` explains.
#[test]
fn the_kernels_for_mode_crates_equal_the_reference() {
    let (key, plain) = ([7; 32], pattern(32 * 35));
    let encrypted = reference::encrypt(&reference::round_keys(&key, 256, 16), &plain);
    for backend in Backend::available() {
        let cipher = Falcon256::<16>::new_on(backend, &key, 256).unwrap();
        check_every_call(&cipher, &plain, &encrypted);
    }
    check_every_call(&Falcon256Vartime::new((&key).into()), &plain, &encrypted);
}
