//! A search shared out by GNU parallel, as the manual shows it.

mod lifelet;

use std::process::Command;

use lifelet::{BINARY, json, lifelet};

#[test]
fn shards_run_under_gnu_parallel_merge_into_the_whole_search() {
    let folder = tempfile::tempdir().unwrap();
    let job = "search --soups 1001 --threads 1 --shard {}/4 --checkpoint part-{}.json ::: 1 2 3 4";
    let ran = Command::new("parallel")
        .arg(BINARY)
        .args(job.split(' '))
        .env("PARALLEL_HOME", folder.path())
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(ran.status.success(), "{}", ran.stderr.escape_ascii());

    let [a, b, c, d] = [1, 2, 3, 4]
        .map(|index| folder.path().join(format!("part-{index}.json")).display().to_string());
    assert_eq!(
        json(&["search", "--merge", &d, &b, &a, &c], b""),
        json(&["search", "--soups", "1001"], b"")
    );
    assert_eq!(
        lifelet(&["search", "--merge", &a, &c], b""),
        Err((1, "lifelet: these shards are missing: 2/4, 4/4\n".into()))
    );
    assert_eq!(
        lifelet(&["search", "--merge", &a, &a], b""),
        Err((1, format!("lifelet: {a}: shard 1/4 is given twice\n")))
    );
}
