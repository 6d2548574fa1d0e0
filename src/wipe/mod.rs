//! Leaving no secret behind.
//!
//! A secret can be in three places. A value holds its own in a [`Secret`], which wipes itself when
//! dropped. The compiler makes further copies on the stack and in registers, where no destructor
//! sees them. Those are the job of [`guard!`], which each call that touches a secret passes once.

mod arch;
mod secret;
mod stack;

pub use secret::Secret;
pub use stack::Stack;
pub(crate) use stack::guard;

/// Whether unoptimised code may run. A profile can optimise this crate alone, but what is generic
/// is compiled with its caller, so debug assertions count as a sign of that too.
pub const DEBUG_BUILD: bool = cfg!(any(debug_assertions, unoptimised));

/// Bare metal and the tasks of a real-time system have little stack.
pub const SMALL_STACK: bool = cfg!(any(
    target_os = "none",
    target_os = "espidf",
    target_os = "nuttx"
));

/// How far [`wipe_after`] reaches.
const WIPE_AFTER_BYTES: usize = if SMALL_STACK { 4 } else { 32 } << 10;

/// Runs `work`, then wipes the stack that it used and, on x86 and ARM, the registers.
///
/// Every call into this crate already cleans up after itself. This is for the copies that your own
/// code makes. Moving a value copies its bytes and leaves the old ones where they were, and `?`,
/// `unwrap`, `Box::new` and the `new_from_slices` of a mode crate all move a cipher.
///
/// ```
/// use falcon_cipher::cipher::{InvalidLength, KeyIvInit};
/// use falcon_cipher::{Falcon256, wipe_after};
///
/// # let (key, iv) = (vec![7; 16], vec![9; 32]);
/// let encryptor = wipe_after(|| {
///     let encryptor = cbc::Encryptor::<Falcon256>::new_from_slices(&key, &iv)?;
///     Ok::<_, InvalidLength>(Box::new(encryptor))
/// })?;
/// # Ok::<(), InvalidLength>(())
/// ```
///
/// Whatever the closure captures by value or returns lies outside it, so return a `Box`, or finish
/// with the cipher inside. The wipe covers at least 32 KiB below the call, or 4 KiB on bare metal,
/// ESP-IDF and NuttX. The stack must have that much room.
#[inline(always)]
pub fn wipe_after<R>(work: impl FnOnce() -> R) -> R {
    guard!(|stack| {
        stack.mark_below(WIPE_AFTER_BYTES);
        work()
    })
}
