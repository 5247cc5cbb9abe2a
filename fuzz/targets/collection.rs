//! Finding the patterns in a forum post.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifelet_fuzz::check_collection(bytes));
