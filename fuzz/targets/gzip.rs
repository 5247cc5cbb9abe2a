//! Gzip: damaged streams, and sound ones round anything.

#![no_main]

use std::io::Read;

use flate2::{Compression, read::GzEncoder};
use lifelet_fuzz::{check, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(&[b"\x1F\x8B", bytes].concat());
    if !bytes.starts_with(b"\x1F\x8B") {
        let mut packed = Vec::new();
        GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap();
        assert_eq!(read(&packed).map(|file| file.pattern), read(bytes).map(|file| file.pattern));
    }
});
