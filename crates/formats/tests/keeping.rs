//! What is kept of a file, where its cells go, and what is said to be lost.

use lifelet_core::GridSize;
use lifelet_formats::{Document, Format};
use lifelet_plane::Pattern;

fn read(text: &str) -> Document {
    Document::read(text.as_bytes(), usize::MAX).unwrap()
}

fn corner(pattern: &Pattern) -> String {
    pattern.bounding_box().unwrap().to_string()
}

#[test]
fn the_first_name_and_author_stand_and_later_ones_are_comments() {
    for text in ["#N a\n#O b\n#N c\n#O d\no!", "!Name: a\n!Author: b\n!Name: c\n!Author: d\nO"] {
        let notes = read(text).notes;
        assert_eq!((notes.name.as_deref(), notes.author.as_deref()), (Some("a"), Some("b")));
        assert!(
            notes.comments.iter().map(|comment| comment.chars().last().unwrap()).eq(['c', 'd'])
        );
    }
}

#[test]
fn a_comment_that_only_starts_like_a_rule_is_a_comment() {
    assert_eq!(read("#Revised2024\n#Rlife\no!").notes.comments, ["Revised2024", "Rlife"]);
}

#[test]
fn a_named_pattern_starts_at_the_origin_and_is_centred_on_a_grid() {
    let gun = Document::named("gosper-gun", usize::MAX).unwrap().unwrap();
    assert_eq!(corner(&gun.pattern), "36x9 at (0, 0)");
    assert_eq!(corner(&gun.place(GridSize::of::<128, 64>()).unwrap()), "36x9 at (-18, -4)");
}

#[test]
fn a_pattern_fits_a_grid_of_just_its_size_and_no_smaller() {
    let fits = |size: &str| read("3o$3o!").place(size.parse().unwrap()).is_ok();
    assert_eq!(["3x2", "2x2", "3x1", "2x9", "9x1"].map(fits), [true, false, false, false, false]);
}

#[test]
fn only_a_true_apgcode_is_a_name() {
    for name in ["xs_33", "xsa_33", "ab4_33", "ov4_33", "xs4_33.rle"] {
        assert!(Document::named(name, usize::MAX).is_none(), "{name}");
    }
    let refusal = Document::named("xp2_", usize::MAX).unwrap().unwrap_err().to_string();
    assert!(refusal.contains("no cells after its prefix"), "{refusal}");
}

#[test]
fn each_format_says_just_what_it_leaves_out() {
    let formats = [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106];
    for (text, counts) in [
        ("o!", [0, 0, 0, 0]),
        ("#N a\no!", [0, 0, 0, 1]),
        ("#CXRLE Gen=1\no!", [0, 0, 1, 1]),
        ("#CXRLE Pos=70000,70000\n70000o70000$o!", [0, 0, 0, 0]),
        ("#CXRLE Pos=2147483646,0\no!", [0, 0, 0, 0]),
        ("#CXRLE Pos=2147483646,0\n2o!", [1, 0, 0, 0]),
        ("#CXRLE Pos=0,2147483646\no$o!", [1, 0, 0, 0]),
    ] {
        assert_eq!(formats.map(|format| read(text).left_out_of(format).len()), counts, "{text}");
    }
}

#[test]
fn life_1_06_is_refused_where_its_far_side_passes_32_bits() {
    let is_written =
        |text: &str| read(text).write(Format::Life106, &mut Vec::new(), usize::MAX).is_ok();
    assert!(is_written("#CXRLE Pos=2147483640,2147483640\n3o$o!"));
    assert!(
        !is_written("#CXRLE Pos=2147483640,0\n9o!")
            && !is_written("#CXRLE Pos=0,2147483640\no9$o!")
    );
}

#[test]
fn words_after_the_end_are_no_second_pattern_and_a_rule_that_is_overruled_is_no_comment() {
    assert!(read("o!\nthanks").warnings.is_empty());
    assert!(read("#r 23/36\nx = 1, y = 1, rule = Life\no!").notes.comments.is_empty());
}
