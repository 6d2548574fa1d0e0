//! How a subject shows a driver each of its calls into the crate.
//!
//! What a caller moves in its own frame is beyond any library. So results are written straight to
//! the subject's frame, and the driver looks only below that.

use crate::Input;
use core::hint::black_box;
use core::mem::{self, MaybeUninit};
use core::{ptr, slice};

/// A driver's hooks. `before` and `after` can be naked functions, which disturb no stack.
#[derive(Clone, Copy)]
pub struct Watcher {
    pub before: extern "C" fn(),
    pub after: extern "C" fn(),
    /// Follows `after`, with the text of the call.
    pub called: fn(&'static str),
    /// Shows memory that should have been wiped, and names its owner.
    pub released: fn(&'static str, &[MaybeUninit<u8>]),
    /// Shows ciphertext or tags. They depend on secrets, but copies of them may stay anywhere.
    pub published: fn(&[u8]),
}

impl Watcher {
    pub const NONE: Self = {
        extern "C" fn nothing() {}
        Self {
            before: nothing,
            after: nothing,
            called: |_| (),
            released: |_, _| (),
            published: |_| (),
        }
    };

    /// Shows the driver the memory of `value`.
    pub fn release<T>(&self, name: &'static str, value: &T) {
        // SAFETY: these are the bytes of one value, and `MaybeUninit` allows for its padding.
        let bytes = unsafe { slice::from_raw_parts(ptr::from_ref(value).cast(), size_of::<T>()) };
        (self.released)(name, bytes);
    }
}

/// Watches a call that takes a secret by value. Passing it is a move, so the call is made from the
/// subject's frame, and only the frames that the crate makes are watched.
#[macro_export]
macro_rules! watch_move {
    ($input:ident, $call:expr) => {
        $crate::watch_move!($input, $call, stringify!($call))
    };
    ($input:ident, $call:expr, $name:expr) => {{
        ($input.watcher.before)();
        let result = $call;
        ($input.watcher.after)();
        ($input.watcher.called)($name);
        core::hint::black_box(&result);
        result
    }};
}

/// Watches a call, and with it the frame of a caller, where the crate's inlined code runs.
#[macro_export]
macro_rules! watch {
    ($input:ident, $call:expr) => {
        $crate::watch!($input, $call, stringify!($call))
    };
    ($input:ident, $call:expr, $name:expr) => {
        $crate::watch_move!($input, $crate::in_own_frame(|| $call), $name)
    };
}

/// Watches a value's life: how it is made, its drop, and its memory after that. `move` marks a
/// constructor that takes a secret by value. Given no work to do, this also watches a caller that
/// holds the value in a local variable.
#[macro_export]
macro_rules! watch_life {
    (@$watch:ident $input:ident, $make:expr, |$value:ident| $work:expr) => {
        $input.hold(
            concat!("drop of ", stringify!($make)),
            |$input| $crate::$watch!($input, $make),
            |$value, #[allow(unused_variables)] $input| $work,
        )
    };
    ($input:ident, move $make:expr, |$value:ident| $work:expr) => {
        $crate::watch_life!(@watch_move $input, $make, |$value| $work)
    };
    ($input:ident, $make:expr, |$value:ident| $work:expr) => {
        $crate::watch_life!(@watch $input, $make, |$value| $work)
    };
    ($input:ident, $make:expr) => {{
        $crate::watch_life!($input, $make, |_value| Some(()));
        $crate::watch!(
            $input,
            _ = core::hint::black_box(&$make),
            concat!("a local from ", stringify!($make))
        )
    }};
}

/// Runs `work` in a frame below the caller's, and has it write its result to the caller's place.
#[inline(never)]
pub fn in_own_frame<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Input<'_> {
    /// Runs `work` on a clean stack. The padding of its values could otherwise hold older secrets.
    pub fn in_clean_frame<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        (self.watcher.before)();
        in_own_frame(|| work(self))
    }

    /// Makes a value, lends it to `work`, and watches its drop, which has the given name.
    pub fn hold<T>(
        &mut self,
        name: &'static str,
        make: impl FnOnce(&Self) -> T,
        work: impl FnOnce(&mut T, &mut Self) -> Option<()>,
    ) -> Option<()> {
        self.in_clean_frame(|input| {
            let mut value = make(input);
            let outcome = work(black_box(&mut value), input);
            // SAFETY: the value is forgotten below, and no hook unwinds, so it is dropped once.
            watch!(input, unsafe { ptr::drop_in_place(&mut value) }, name);
            input.watcher.release(name, &value);
            mem::forget(value);
            outcome
        })
    }
}
