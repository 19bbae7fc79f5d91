#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| coordlife_fuzz::query(text));
