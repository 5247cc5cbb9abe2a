//! What is written reads back, with all that its format can hold.

use lifelet_core::{Edges, GridSize, Rule};
use lifelet_formats::{Document, FileType, Format, Notes, printable};
use lifelet_plane::{BigInt, Pattern};

const NAMES: [&str; 8] =
    ["a.rle", "a.cells", "a.lif", "a.mc", "a.RLE.gz", "a.cells.gz", "a.life.GZ", "a.mc.gz"];

/// Text that would do harm if it were taken for anything but text.
const WORDS: [&str; 14] = [
    "Zoë 生命",
    "a\n3o!",
    "a\r#R B2/S",
    "\u{2028}OOO",
    "\x1B[2J\u{9B}",
    "Rule: B2/S",
    "Name: other",
    "Author: other",
    " indented",
    "#CXRLE Gen=5",
    "x = 1, y = 1",
    "Life 1.06",
    "5 0 0 0 0 $ !",
    "",
];

fn written(document: &Document, file_type: impl Into<FileType>) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.write(file_type, &mut bytes, usize::MAX).unwrap();
    bytes
}

fn random_document(rng: &mut fastrand::Rng) -> Document {
    let side = 1 << rng.u32(..9);
    let count = rng.usize(..300) * rng.usize(..2);
    let pattern =
        Pattern::from_cells((0..count).map(|_| (rng.i64(0..side), rng.i64(0..side)))).unwrap();
    let mut document = Document::new(
        pattern.shifted(rng.i32(..) >> rng.u32(1..32), rng.i32(..) >> rng.u32(1..32)),
    );
    document.rule =
        if rng.bool() { Rule::LIFE } else { Rule::from_masks(rng.u16(..), rng.u16(..)) };
    let grid =
        (GridSize::new(rng.u32(1..999), rng.u32(1..999)).unwrap(), Edges::ALL[rng.usize(..2)]);
    document.grid = rng.bool().then_some(grid);
    document.generation = (rng.u128(..) >> rng.u32(..128)).into();
    let mut words = |most| {
        (0..rng.usize(..=most))
            .map(|_| WORDS[rng.usize(..WORDS.len())].to_owned())
            .collect::<Vec<_>>()
    };
    let notes = &mut document.notes;
    notes.name = words(1).pop();
    notes.author = words(1).pop();
    notes.comments = words(4);
    document
}

fn as_text(mut notes: Notes) -> Notes {
    notes
        .name
        .iter_mut()
        .chain(&mut notes.author)
        .for_each(|text| *text = printable(text).trim().into());
    notes.comments.iter_mut().for_each(|text| *text = printable(text).trim_end().into());
    notes
}

#[test]
fn random_documents_round_trip_in_every_format() {
    let mut rng = fastrand::Rng::with_seed(1993);
    for _ in 0..400 {
        let document = random_document(&mut rng);
        for file_type in NAMES.map(|name| FileType::of(name.as_ref()).unwrap()) {
            let bytes = written(&document, file_type);
            let format = file_type.format;
            assert_eq!(bytes.starts_with(&[0x1F, 0x8B]), file_type.is_gzipped);
            let back = Document::read(&bytes, usize::MAX).unwrap();
            let mut expected = document.clone();
            if format == Format::Plaintext {
                let corner = document.pattern.bounding_box().unwrap_or_default();
                expected.pattern = document.pattern.shifted(-corner.x, -corner.y);
            } else if format == Format::Life106 {
                expected.notes = Notes::default();
            }
            if matches!(format, Format::Plaintext | Format::Life106) {
                expected.generation = 0_u8.into();
            }
            let left_out = document.left_out_of(format);
            assert_eq!(
                left_out.contains(&"the generation"),
                back.generation != document.generation
            );
            assert_eq!(
                (back.pattern, back.rule, back.grid, back.generation, back.notes),
                (
                    expected.pattern,
                    expected.rule,
                    expected.grid,
                    expected.generation,
                    as_text(expected.notes)
                ),
                "{}",
                bytes.escape_ascii()
            );
        }
    }
}

#[test]
fn each_format_looks_as_it_should_with_a_glider_and_with_nothing() {
    let glider =
        Document::read(b"#N Glider\n#CXRLE Pos=-1,1 Gen=4\nbo$2bo$3o!", usize::MAX).unwrap();
    for (format, with_glider, with_nothing) in [
        (
            Format::Rle,
            "#CXRLE Pos=-1,1 Gen=4\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
            "#CXRLE Pos=0,0 Gen=0\nx = 0, y = 0, rule = B3/S23\n!\n",
        ),
        (Format::Plaintext, "!Name: Glider\n.O.\n..O\nOOO\n", ".\n"),
        (Format::Life106, "#Life 1.06\n0 1\n1 2\n-1 3\n0 3\n1 3\n", "#Life 1.06\n"),
        (
            Format::Macrocell,
            "[M2] (lifelet VERSION)\n#R B3/S23\n#G 4\n#N Glider\n$$.......*$\n4 0 1 0 0\n*$.*$**$\n4 3 0 0 0\n5 0 0 2 4\n",
            "[M2] (lifelet VERSION)\n#R B3/S23\n",
        ),
    ] {
        for (document, text) in [(&glider, with_glider), (&Document::default(), with_nothing)] {
            let text = text.replace("VERSION", env!("CARGO_PKG_VERSION"));
            assert_eq!(String::from_utf8(written(document, format)).unwrap(), text);
            assert_eq!(
                Document::read(text.as_bytes(), usize::MAX).unwrap().pattern.population(),
                document.pattern.population()
            );
        }
    }
}

#[test]
fn a_position_far_past_64_bits_round_trips() {
    let far = Document::new(
        Pattern::from_cells([(0, 0), (9, 9)]).unwrap().shifted(BigInt::from(3).pow(600), -7),
    );
    for format in [Format::Rle, Format::Macrocell] {
        assert_eq!(far.left_out_of(format).len(), usize::from(format == Format::Rle));
        assert_eq!(
            Document::read(&written(&far, format), usize::MAX).unwrap().pattern,
            far.pattern
        );
    }
}

#[test]
fn a_comment_too_long_for_golly_goes_on_as_comments() {
    let mut document = Document::default();
    document.notes.comments.push("é".repeat(30_000));
    let bytes = written(&document, Format::Rle);
    assert!(bytes.split(|&byte| byte == b'\n').all(|line| line.len() < 10_000));
    assert_eq!(
        Document::read(&bytes, usize::MAX).unwrap().notes.comments.concat(),
        document.notes.comments[0]
    );
}
