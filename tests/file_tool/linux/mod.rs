//! The tests that steer or watch the tool by means that only Linux has.

mod faults;
mod file_systems;
mod full_disks;
mod memory;
mod midway;
mod signals;
mod terminals;

use std::io;

/// The result of a call into libc that returns -1 for an error.
fn checked<T: PartialEq + From<i8>>(returned: T) -> io::Result<T> {
    if returned == T::from(-1) {
        return Err(io::Error::last_os_error());
    }
    Ok(returned)
}
