#![no_std]
#![no_main]

use falcon_cipher::mystrium::MystriumWithCache;

static mut STORAGE: [u8; 576] = [0; _];

cortex_m4::image!(
    |key| {
        let storage: *mut [u8] = &raw mut STORAGE;
        // SAFETY: the image makes one cipher, so this is the only borrow.
        MystriumWithCache::new(key, unsafe { &mut *storage }).unwrap()
    },
    |cipher, sector| {
        cipher.encrypt(&[1], sector).unwrap();
        cipher.decrypt(&[1], sector).unwrap();
    }
);
