//! The frame of a firmware image that makes one cipher and uses it. It runs under qemu's user
//! mode, and writes three words: the size of the value, and the stack that each step took.

#![no_std]

use core::arch::asm;
use core::hint::black_box;
use core::mem::MaybeUninit;

const PAINT: u32 = 0x5ca1_ab1e;
const PAINTED_WORDS: usize = 4096;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(1)
}

fn exit(status: u32) -> ! {
    // SAFETY: Linux's `exit`.
    unsafe { asm!("movs r7, #1", "svc 0", in("r0") status, options(noreturn)) }
}

/// Paints the stack below this frame, and finds how much of the paint `work` spoils.
#[inline(never)]
fn stack_of(work: &mut dyn FnMut()) -> u32 {
    let top: *mut u32;
    // SAFETY: nothing lives below the stack pointer, and qemu maps far more than is painted.
    unsafe {
        asm!("mov {}, sp", out(reg) top);
        let mut depth = 0;
        while depth < PAINTED_WORDS {
            depth += 1;
            top.sub(depth).write_volatile(PAINT);
        }
        black_box(work)();
        while depth > 0 && top.sub(depth).read_volatile() == PAINT {
            depth -= 1;
        }
        4 * depth as u32
    }
}

pub fn measure<T>(make: impl Fn(&[u8; 32]) -> T, work: impl Fn(&mut T, &mut [u8; 512])) -> ! {
    let (mut slot, mut data) = (MaybeUninit::uninit(), [0; 512]);
    let setup = stack_of(&mut || _ = slot.write(make(black_box(&[7; 32]))));
    // SAFETY: written just above.
    let value = unsafe { slot.assume_init_mut() };
    let using = stack_of(&mut || work(value, black_box(&mut data)));

    let report = [size_of::<T>() as u32, setup, using];
    // SAFETY: Linux's `write`, of memory that lives through the call.
    unsafe {
        asm!("push {{r7}}", "movs r7, #4", "svc 0", "pop {{r7}}",
            inout("r0") 1 => _, in("r1") report.as_ptr(), in("r2") size_of_val(&report));
    }
    exit(0)
}

/// Encrypts and decrypts `data` as blocks.
#[inline(always)]
pub fn blocks<C>(cipher: &mut C, data: &mut [u8; 512])
where
    C: falcon_cipher::cipher::BlockCipherEncrypt + falcon_cipher::cipher::BlockCipherDecrypt,
{
    let blocks = falcon_cipher::cipher::Array::slice_as_chunks_mut(data).0;
    cipher.encrypt_blocks(blocks);
    cipher.decrypt_blocks(blocks);
}

/// Defines the entry point.
#[macro_export]
macro_rules! image {
    ($make:expr, $work:expr) => {
        #[unsafe(no_mangle)]
        extern "C" fn _start() -> ! {
            $crate::measure($make, $work)
        }
    };
}
