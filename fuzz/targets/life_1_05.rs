//! Life 1.05.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifelet_fuzz::check(&[b"#Life 1.05\n", bytes].concat()));
