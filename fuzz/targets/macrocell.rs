//! Macrocell.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifelet_fuzz::check(&[b"[M2]\n", bytes].concat()));
