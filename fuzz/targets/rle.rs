//! RLE with its rule and comments, and the telling of formats and encodings.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifelet_fuzz::check(bytes));
