//! Several patterns in one text are each found, whatever lies between them.

use lifelet_formats::Collection;

/// Each pattern's line, and its name, population and rule or else its fault.
fn found(text: &str) -> Vec<String> {
    let collection = Collection::read(text.as_bytes(), usize::MAX).unwrap();
    let described = collection.documents().map(|(line, document)| match document {
        Ok(document) => {
            let name = document.notes.name.unwrap_or_default();
            format!("{line} {name} {} {}", document.pattern.population(), document.rule)
        }
        Err(error) => format!("{line} {error}"),
    });
    described.collect()
}

#[test]
fn a_forum_post_gives_each_of_its_patterns_with_its_own_name_and_rule() {
    let post = "\
Oh, look! It ends up at x = 5, y = 7. Boo!
#N Glider
x = 3, y = 3, rule = B3/S23
bo$2bo$
#C half way!
3o! Next, in HighLife:
[code]x = 3, y = 1, rule = B36/S23
3o![/code]
x = 2, y = 1 2o! x = 1, y = 1 o!
#r 23/38
and with no header:
2o$2o!
Thanks!";
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(
            found(&post.replace('\n', line_end)),
            ["3 Glider 5 B3/S23", "7  3 B36/S23", "9  2 B3/S23", "9  1 B3/S23", "12  4 B38/S23"]
        );
    }
}

#[test]
fn a_broken_pattern_is_faulted_at_its_own_line_and_spoils_no_other() {
    let found =
        found("x = 1, y = 1\no!\nx = 3, y = 3\nbo$2bo\nx = 1, y = 1\n?!\nx = 2, y = 1\n2o!");
    assert_eq!([&found[0], &found[3]], ["1  1 B3/S23", "7  2 B3/S23"]);
    assert!(found[1].starts_with("3 line 5, column 1: the pattern ends without"), "{found:?}");
    assert!(found[2].starts_with("5 line 6, column 1: unexpected character '?'"), "{found:?}");
}

#[test]
fn one_pattern_in_any_format_is_read_whole() {
    for text in [
        "#C x = 1, y = 1\n#C o!\nx = 3, y = 1\n3o!\nwords",
        "!x = 1, y = 1\nOOO",
        "#Life 1.06\n0 0\n1 0\n2 0",
        "[M2]\n***$",
        "xp2_7",
        "b\n3o!",
    ] {
        let found = found(text);
        assert!(found.len() == 1 && found[0].ends_with(" 3 B3/S23"), "{text}: {found:?}");
    }
    assert_eq!(found("Try this:\nx = 3, y = 1\n3o!"), ["2  3 B3/S23"]);
    assert!(found("bo?$\n3o!")[0].contains("unexpected character '?'"));
}

#[test]
fn plaintext_files_joined_end_to_end_come_apart() {
    assert_eq!(found("!Name: a\nOOO\n!Name: b\nOO\nOO\n"), ["1 a 3 B3/S23", "3 b 4 B3/S23"]);
}

#[test]
fn too_many_patterns_are_refused() {
    let text = "2o!\n".repeat(100_001);
    let refusal = Collection::read(text.as_bytes(), usize::MAX).err().unwrap();
    assert!(refusal.to_string().contains("100,000 patterns"));
}
