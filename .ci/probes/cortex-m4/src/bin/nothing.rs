#![no_std]
#![no_main]

cortex_m4::image!(|_| (), |(), _| ());
