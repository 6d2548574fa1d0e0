//! Exports every subject, so the optimiser knows nothing of their inputs. The panic handler calls a
//! function that does not exist: the library links only if the handler is unreachable.

#![no_std]

use subjects::{SUBJECTS, Subject};

#[link(name = "c")]
unsafe extern "C" {
    safe fn a_panic_is_reachable() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    a_panic_is_reachable()
}

#[unsafe(no_mangle)]
pub fn subjects(index: usize) -> Option<&'static [Subject]> {
    if cfg!(feature = "control") {
        Some(SUBJECTS[index])
    } else {
        SUBJECTS.get(index).copied()
    }
}
