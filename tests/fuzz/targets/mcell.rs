#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| coordlife_fuzz::file("#MCell 4.20\n#L ", bytes));
