//! Life 1.06.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifelet_fuzz::check(&[b"#Life 1.06\n", bytes].concat()));
