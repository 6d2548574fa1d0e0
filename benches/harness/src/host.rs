//! The clock and the terminal.

pub use platform::{nanoseconds, print_line};

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use std::sync::LazyLock;
    use std::time::Instant;

    pub fn nanoseconds() -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_nanos() as f64
    }

    pub fn print_line(line: &str) {
        println!("{line}");
    }
}

/// A WebAssembly module has neither, so `.ci/wasm-speed` lends it those of node.
#[cfg(target_arch = "wasm32")]
mod platform {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn nanoseconds() -> f64;
        safe fn print(text: *const u8, len: usize);
    }

    pub fn print_line(line: &str) {
        print(line.as_ptr(), line.len());
    }
}
