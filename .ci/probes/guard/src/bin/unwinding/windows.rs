//! Traps arrive as exceptions, and the system unwinds.

use std::ptr;
use windows_sys::Win32::Foundation::EXCEPTION_SINGLE_STEP;
use windows_sys::Win32::System::Diagnostics::Debug::{
    AddVectoredExceptionHandler, EXCEPTION_CONTINUE_EXECUTION, EXCEPTION_CONTINUE_SEARCH,
    EXCEPTION_POINTERS, RtlCaptureStackBackTrace,
};

pub fn handle_steps() {
    unsafe extern "system" fn handler(exception: *mut EXCEPTION_POINTERS) -> i32 {
        // SAFETY: the system lends these records to a handler.
        let (record, context) = unsafe {
            let exception = &*exception;
            (&*exception.ExceptionRecord, &mut *exception.ContextRecord)
        };
        if record.ExceptionCode != EXCEPTION_SINGLE_STEP {
            return EXCEPTION_CONTINUE_SEARCH;
        }
        context.EFlags = crate::on_step(context.Rip as usize, context.EFlags);
        EXCEPTION_CONTINUE_EXECUTION
    }

    // SAFETY: the handler lives as long as the program.
    assert!(!unsafe { AddVectoredExceptionHandler(1, Some(handler)) }.is_null());
}

/// The return addresses, from the one in this function outwards.
#[inline(never)]
pub fn backtrace() -> Vec<usize> {
    let mut frames = [0; 128];
    let (room, no_hash) = (frames.len() as u32, ptr::null_mut());
    // SAFETY: the array has room for that many addresses.
    let count = unsafe { RtlCaptureStackBackTrace(0, room, frames.as_mut_ptr().cast(), no_hash) };
    frames[..count.into()].into()
}
