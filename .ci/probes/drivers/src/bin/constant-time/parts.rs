//! Cuts a case into parts, at the start and end of each watched call, and marks some of them for
//! the tracer. Most of a case repeats what others have run, so this saves most of the steps.

use drivers::Case;
use std::arch::asm;
use std::cell::RefCell;
use subjects::Watcher;

#[derive(Default)]
struct Progress {
    /// Printed after each marked part, and followed by its number.
    label: String,
    /// The parts to mark, if not all.
    chosen: Option<Vec<usize>>,
    part: usize,
    is_marked: bool,
}

thread_local! {
    static PROGRESS: RefCell<Progress> = RefCell::default();
}

/// Starts or ends a trace.
#[inline(always)]
fn mark() {
    // SAFETY: the tracer takes the trap, and the hint does nothing.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("int3");
        #[cfg(target_arch = "aarch64")]
        asm!("hint #0x7f");
    }
}

impl Progress {
    fn begin_part(&mut self) {
        self.is_marked = self
            .chosen
            .as_ref()
            .is_none_or(|parts| parts.contains(&self.part));
        if self.is_marked {
            mark();
        }
    }

    fn end_part(&mut self) {
        if self.is_marked {
            mark();
            println!("{}{}", self.label, self.part);
        }
        self.part += 1;
    }
}

extern "C" fn next_part() {
    PROGRESS.with_borrow_mut(|progress| {
        progress.end_part();
        progress.begin_part();
    });
}

/// One copy of this code serves every trace, so that its addresses are the same.
#[inline(never)]
pub fn run(case: &Case, secrets: &mut [u8], label: String, chosen: Option<Vec<usize>>) {
    let watcher = Watcher {
        before: next_part,
        after: next_part,
        ..Watcher::NONE
    };
    PROGRESS.set(Progress {
        label,
        chosen,
        ..Progress::default()
    });
    PROGRESS.with_borrow_mut(Progress::begin_part);
    case.run(secrets, watcher);
    PROGRESS.with_borrow_mut(Progress::end_part);
}
