//! Traps arrive as exceptions, and the system unwinds.

use std::ptr;
use windows_sys::Win32::Foundation::EXCEPTION_SINGLE_STEP;
use windows_sys::Win32::System::Diagnostics::Debug::{
    AddVectoredExceptionHandler, CONTEXT, EXCEPTION_CONTINUE_EXECUTION, EXCEPTION_CONTINUE_SEARCH,
    EXCEPTION_POINTERS, RtlCaptureContext, RtlLookupFunctionEntry, RtlVirtualUnwind,
    UNW_FLAG_NHANDLER,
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

/// The return addresses, from the one in this function outwards. It walks as a profiler does, since
/// wine's `RtlCaptureStackBackTrace` both skips over zeros and gives up in some proper epilogues.
#[inline(never)]
pub fn backtrace() -> Vec<usize> {
    #[repr(align(16))]
    struct Aligned(CONTEXT);

    let (Aligned(context), mut frames) = (&mut Aligned(CONTEXT::default()), Vec::new());
    // SAFETY: the record is aligned, and has room for the registers.
    unsafe { RtlCaptureContext(context) };
    while context.Rip != 0 && frames.len() < 128 {
        frames.push(context.Rip as usize);
        // SAFETY: the frames above this one are alive. A walk that is lost may fault, and so fail.
        unsafe { unwind(context) };
    }
    frames
}

/// Turns the registers of a function into its caller's.
///
/// # Safety
///
/// They must describe a frame that is alive.
unsafe fn unwind(context: &mut CONTEXT) {
    let (mut image, mut handler_data, mut frame) = (0, ptr::null_mut(), 0);
    // SAFETY: each pointer is to a local, or to the frame.
    unsafe {
        let function = RtlLookupFunctionEntry(context.Rip, &mut image, ptr::null_mut());
        if function.is_null() {
            // A function with no entry claims to have no frame.
            context.Rip = ptr::with_exposed_provenance::<u64>(context.Rsp as usize).read();
            context.Rsp += 8;
        } else {
            RtlVirtualUnwind(
                UNW_FLAG_NHANDLER,
                image,
                context.Rip,
                function,
                context,
                &mut handler_data,
                &mut frame,
                ptr::null_mut(),
            );
        }
    }
}
