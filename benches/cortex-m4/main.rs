//! Firmware that runs each cipher once in each direction, under qemu's user mode.
//!
//! The trace names the function of every instruction. A count starts in a function whose name
//! begins with `count_`, and ends on the return to `run`.

#![cfg_attr(target_os = "none", no_std, no_main)]

use aes::Aes256;
use core::hint::black_box;
use falcon_cipher::Falcon256;
use falcon_cipher::cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};

/// The script reads this line.
const BYTES: usize = 2048;

#[unsafe(no_mangle)]
#[inline(never)]
fn count_falcon256_encrypt(cipher: &Falcon256, data: &mut [u8]) {
    cipher.encrypt_blocks(Array::slice_as_chunks_mut(data).0);
}

#[unsafe(no_mangle)]
#[inline(never)]
fn count_falcon256_decrypt(cipher: &Falcon256, data: &mut [u8]) {
    cipher.decrypt_blocks(Array::slice_as_chunks_mut(data).0);
}

#[unsafe(no_mangle)]
#[inline(never)]
fn count_aes256_encrypt(cipher: &Aes256, data: &mut [u8]) {
    cipher.encrypt_blocks(Array::slice_as_chunks_mut(data).0);
}

#[unsafe(no_mangle)]
#[inline(never)]
fn count_aes256_decrypt(cipher: &Aes256, data: &mut [u8]) {
    cipher.decrypt_blocks(Array::slice_as_chunks_mut(data).0);
}

/// Returns whether decryption gave the data back.
#[unsafe(no_mangle)]
#[inline(never)]
fn run() -> bool {
    let key = black_box([7; 32].into());
    let (falcon, aes) = (Falcon256::new(&key), Aes256::new(&key));
    let mut data = [0; BYTES];
    count_falcon256_encrypt(black_box(&falcon), black_box(&mut data));
    count_falcon256_decrypt(black_box(&falcon), black_box(&mut data));
    count_aes256_encrypt(black_box(&aes), black_box(&mut data));
    count_aes256_decrypt(black_box(&aes), black_box(&mut data));
    data.iter().all(|&byte| byte == 0)
}

#[cfg(target_os = "none")]
mod bare_metal {
    #[unsafe(no_mangle)]
    extern "C" fn _start() -> ! {
        exit(if super::run() { 0 } else { 1 })
    }

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo) -> ! {
        exit(1)
    }

    fn exit(status: u32) -> ! {
        // SAFETY: Linux's `exit`, which qemu serves.
        unsafe { core::arch::asm!("movs r7, #1", "svc 0", in("r0") status, options(noreturn)) }
    }
}

/// Lets commands on the whole workspace build this package too.
#[cfg(not(target_os = "none"))]
fn main() {
    assert!(run());
}
