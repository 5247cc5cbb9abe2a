//! LifeWiki's pattern collection, in the folder that `LIFELET_CORPUS` names: each RLE file has the
//! populations that Golly gives it, and no file in another format is misread.

mod lifelet;

use std::path::PathBuf;
use std::process::Command;

use lifelet::{json, lifelet};

#[test]
fn every_rle_file_matches_golly_and_every_other_file_is_refused_by_name() {
    let corpus =
        PathBuf::from(std::env::var_os("LIFELET_CORPUS").expect("LIFELET_CORPUS is not set"));
    let folder = tempfile::tempdir().unwrap();
    assert!(
        Command::new("tar")
            .arg("-xf")
            .arg(corpus.join("lifewiki.tar.xz"))
            .arg("-C")
            .arg(folder.path())
            .status()
            .unwrap()
            .success()
    );

    let (mut matched, mut too_large) = (0, Vec::new());
    for line in std::fs::read_to_string(corpus.join("lifewiki.tsv")).unwrap().lines().skip(2) {
        let [file, at_0, at_64] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let path = folder.path().join("lifewiki").join(file);
        let path = path.to_str().unwrap();
        // A grid too small for it makes it state its size.
        let refusal = lifelet(&["run", path, "--grid", "1x1"], b"")
            .err()
            .map_or("the pattern is 1x1,".into(), |(_, message)| message);
        if !file.ends_with(".rle") {
            assert!(refusal.contains("only RLE is read"), "{refusal}");
            continue;
        }
        let size = refusal
            .split_once("the pattern is ")
            .and_then(|(_, rest)| rest.split_once(','))
            .expect(&refusal)
            .0;
        let (width, height) = size
            .split_once('x')
            .map(|(w, h)| (w.parse::<u64>().unwrap() + 260, h.parse::<u64>().unwrap() + 260))
            .unwrap();
        if width * height > 1 << 28 {
            too_large.push(file.to_owned());
            continue;
        }
        for (generations, population) in [("0", at_0), ("64", at_64)] {
            let report = json(
                &["run", path, "--grid", &format!("{width}x{height}"), "-g", generations],
                b"",
            );
            assert_eq!(report["population"].to_string(), population, "{file} at {generations}");
        }
        matched += 1;
    }
    assert_eq!((matched, too_large), (1241, vec!["metacatacryst.rle".into()]));
}
