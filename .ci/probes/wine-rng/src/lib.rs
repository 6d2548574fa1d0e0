//! Stands in for the system library that `std` asks for random bytes, which Debian's wine lacks.

#[link(name = "advapi32")]
unsafe extern "system" {
    #[link_name = "SystemFunction036"]
    fn fill_with_random_bytes(bytes: *mut u8, len: u32) -> u8;
}

#[unsafe(export_name = "ProcessPrng")]
unsafe extern "system" fn process_prng(bytes: *mut u8, len: usize) -> i32 {
    // SAFETY: the caller lends `len` bytes.
    unsafe { fill_with_random_bytes(bytes, len.try_into().unwrap()).into() }
}
