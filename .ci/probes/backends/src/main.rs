//! Fails unless the back ends are those that were expected when it was built. This is for
//! WebAssembly, where the tests have no environment to read.

use falcon_cipher::Backend;

fn main() {
    let names: Vec<_> = Backend::available().map(Backend::name).collect();
    assert_eq!(Some(&*names.join(" ")), option_env!("EXPECTED_BACKENDS"));
}
