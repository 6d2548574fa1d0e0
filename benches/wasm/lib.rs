//! The workloads that are timed in WebAssembly, all in one module.

use falcon_cipher::Backend;
use falcon_cipher::cipher::{BlockCipherDecrypt, BlockCipherEncrypt};
use harness::{KIB, print_line};
use workloads::calls::{decrypt_blocks, encrypt_blocks};
use workloads::falcon::{aes256, falcon};
use workloads::mystrium::mystrium;
use workloads::rc6::rc6;
use workloads::{Ratios, baseline};

fn add_block_cipher<C>(table: &mut Ratios, row: &str, new: fn() -> C)
where
    C: BlockCipherEncrypt + BlockCipherDecrypt + 'static,
{
    table.add(row, "Encrypt", encrypt_blocks(new(), 16 * KIB));
    table.add(row, "Decrypt", decrypt_blocks(new(), 16 * KIB));
    table.add(row, "One block", encrypt_blocks(new(), C::block_size()));
}

#[unsafe(no_mangle)]
extern "C" fn report() {
    // A panic would otherwise trap without a word.
    std::panic::set_hook(Box::new(|panic| print_line(&panic.to_string())));

    let backend = Backend::default();
    print_line(&format!("Default back end: `{}`.", backend.name()));
    baseline::print_cross_check();
    let mut table = Ratios::new(if cfg!(target_feature = "simd128") {
        "WebAssembly with `simd128`"
    } else {
        "WebAssembly without `simd128`"
    });
    add_block_cipher(&mut table, "`Falcon256`", falcon);
    add_block_cipher(&mut table, "Software AES-256", aes256);
    add_block_cipher(&mut table, "`Rc6`", rc6);
    for (column, encrypt) in [("Encrypt", true), ("Decrypt", false)] {
        let work = mystrium(backend, encrypt, 4 * KIB);
        table.add("`Mystrium`, 4 KiB sectors", column, work);
    }
    table.0.print();
}
