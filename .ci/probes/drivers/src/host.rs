//! The little that a driver asks of its system.
//!
//! A target with no operating system has no `std`. Its driver is linked with Linux's C library
//! instead, and so runs as an ordinary process.

pub use system::{print_line, variable};

/// `println!`, on any target.
#[macro_export]
macro_rules! say {
    ($($argument:tt)*) => {
        $crate::host::print_line(format_args!($($argument)*))
    };
}

#[cfg(not(target_os = "none"))]
mod system {
    extern crate std;

    pub fn print_line(line: core::fmt::Arguments<'_>) {
        std::println!("{line}");
    }

    pub fn variable(name: &str) -> Option<alloc::string::String> {
        std::env::var(name).ok()
    }
}

#[cfg(target_os = "none")]
mod system {
    use alloc::{format, string::String};
    use core::alloc::{GlobalAlloc, Layout};
    use core::ffi::{CStr, c_char, c_int};

    #[link(name = "c")]
    unsafe extern "C" {
        safe fn exit(status: c_int) -> !;
        safe fn memalign(alignment: usize, size: usize) -> *mut u8;
        fn free(memory: *mut u8);
        fn getenv(name: *const c_char) -> *const c_char;
        fn puts(line: *const c_char) -> c_int;
    }

    pub fn print_line(line: core::fmt::Arguments<'_>) {
        // SAFETY: the string ends in a zero.
        unsafe { puts(format!("{line}\0").as_ptr().cast()) };
    }

    pub fn variable(name: &str) -> Option<String> {
        // SAFETY: both strings end in a zero, and nothing changes the environment.
        unsafe {
            let value = getenv(format!("{name}\0").as_ptr().cast()).as_ref()?;
            Some(CStr::from_ptr(value).to_string_lossy().into())
        }
    }

    #[panic_handler]
    fn panic(panic: &core::panic::PanicInfo) -> ! {
        say!("{panic}");
        exit(101)
    }

    struct Malloc;

    #[global_allocator]
    static ALLOCATOR: Malloc = Malloc;

    // SAFETY: these are the C library's own pair of functions.
    unsafe impl GlobalAlloc for Malloc {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            memalign(layout.align(), layout.size())
        }

        unsafe fn dealloc(&self, memory: *mut u8, _: Layout) {
            // SAFETY: the caller got it from `alloc`.
            unsafe { free(memory) }
        }
    }
}
