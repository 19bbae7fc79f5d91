#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| coordlife_fuzz::file("#Life 1.05\n", bytes));
