#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| coordlife_fuzz::place(bytes));
