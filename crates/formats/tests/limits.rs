//! Nothing is sized by what a file claims: all of this works, or is refused, within a megabyte or so.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use lifelet_formats::{Cause, Document, Format, WriteError, limits};
use lifelet_plane::{BigUint, Error};

const MEMORY: usize = 1 << 20;

fn read(text: &str) -> Result<Document, String> {
    Document::read(text.as_bytes(), MEMORY).map_err(|error| error.to_string())
}

/// A solid square of 2^`level` cells a side.
fn solid(level: u32) -> String {
    let branches = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n{}\n{}", "********$".repeat(8), branches.collect::<String>())
}

#[test]
fn huge_patterns_that_are_sparse_or_plain_are_read() {
    for (text, population, width) in [
        ("o4000000000$4000000000bo!".into(), 2, 4_000_000_001),
        ("16777216o$".repeat(1000) + "!", 16_777_216_000, 16_777_216),
        ("#Life 1.06\n-1000000000000000 0\n1000000000000000 7".into(), 2, 2_000_000_000_000_001),
        ("#Life 1.05\n#P -999999999999 0\n*\n#P 0 999999999999\n*".into(), 2, 1_000_000_000_000),
        (solid(31), 1 << 62, 1 << 31),
    ] {
        let pattern = read(&text).unwrap().pattern;
        let expected: [u64; 2] = [population, width];
        assert_eq!(
            [pattern.population(), pattern.bounding_box().unwrap().width],
            expected.map(BigUint::from)
        );
    }
    assert_eq!(read(&solid(1024)).unwrap().pattern.population(), BigUint::from(1_u8) << 2048);
}

#[test]
fn what_is_past_a_limit_is_refused_with_the_limit() {
    for (text, limit) in [
        (
            "1000000000o!".into(),
            "line 1, column 11: a run of live cells passes the limit of 16,777,216",
        ),
        ("4294967295b2o!".into(), "4,294,967,295 cells a side"),
        ("#Life 1.06\n1000000000000001 0".into(), "10^15"),
        (format!("#CXRLE {}\no!", "a=b ".repeat(9000)), "9,000 bytes"),
        (format!("[M2]\n#G {}", "9".repeat(400_000)), "2^1000"),
        (solid(1025), "2^1024"),
        ("[M2]\n4000000000 0 0 0 0".into(), "2^1024"),
        (format!("#CXRLE Gen={}\no!", "9".repeat(8000)), "2^1000"),
        (format!("#CXRLE Pos={},0\no!", "9".repeat(400)), "2^1026"),
        ("#C\n".repeat(100_001) + "!", "100,000 lines"),
    ] {
        assert!(read(&text).unwrap_err().contains(limit), "{limit}");
    }
}

#[test]
fn a_gzip_bomb_is_refused() {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(&[b' '; 1 << 20]).unwrap();
    let member = packer.finish().unwrap();
    let cause = |mebibytes| Document::read(&member.repeat(mebibytes), MEMORY).unwrap_err().cause;
    assert_eq!(cause((limits::FILE_BYTES >> 20) * 40), Cause::UnpacksTooLarge);
    assert_eq!(cause(2), Cause::Pattern(Error::OutOfMemory));
}

#[test]
fn a_file_that_needs_more_memory_than_it_is_given_is_refused() {
    let soup = Document::named("soup:1@900x900", usize::MAX).unwrap().unwrap();
    for format in [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell] {
        let mut text = Vec::new();
        soup.write(format, &mut text, usize::MAX).unwrap();
        let error = Document::read(&text, 2 * text.len() + 100_000).unwrap_err();
        assert_eq!(error.cause, Cause::Pattern(Error::OutOfMemory), "{format:?}");
    }
}

#[test]
fn a_pattern_too_large_for_a_format_is_refused_before_anything_is_written() {
    for (text, format, limit) in [
        ("o210514b183738$o!".into(), Format::Plaintext, None),
        ("210514bo183738$o!".into(), Format::Plaintext, Some("19,999 columns")),
        ("o183738$9999bo!".into(), Format::Plaintext, Some("256 MiB")),
        (solid(14), Format::Rle, Some("100,000,000 live cells")),
        (solid(14), Format::Life106, Some("256 MiB")),
        ("o2500000000bo!".into(), Format::Rle, Some("2,147,483,647 cells a side")),
        ("#Life 1.06\n3000000000 0".into(), Format::Life106, Some("2^31 from the origin")),
        (solid(1000), Format::Macrocell, None),
    ] {
        let mut out = Vec::new();
        let refusal = match read(&text).unwrap().write(format, &mut out, MEMORY) {
            Err(WriteError::TooLarge(limit)) => Some(limit),
            written => written.map(|()| None).unwrap(),
        };
        assert_eq!((refusal, out.is_empty()), (limit, limit.is_some()), "{format:?}");
    }
}

#[test]
fn what_a_reader_keeps_on_the_way_counts_against_the_memory_even_if_the_pattern_is_tiny() {
    type Text = fn(usize) -> String;
    let files: [(Text, usize, usize); 3] = [
        (|count| "#Life 1.06\n".to_owned() + &"0 0\n".repeat(count), 5000, 14_000),
        (|count| format!("xp2_{}7", "0".repeat(count)), 10_000, 25_000),
        (|count| format!("[M2]\n{}4 1 0 0 0", "*$\n".repeat(count)), 5000, 30_000),
    ];
    for (text, few, many) in files {
        assert!(read(&text(few)).is_ok(), "{}", text(1));
        assert_eq!(read(&text(many)).err(), Some(Error::OutOfMemory.to_string()), "{}", text(1));
    }
}
