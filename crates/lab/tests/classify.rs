//! Wolfram classes of well-known rules.

use lifelet_lab::classify;

#[test]
fn well_known_rules_get_their_usual_classes_from_any_seed() {
    for (class, rules) in [
        (1, &["B/S", "B5/S45", "B345678/S012345678"][..]),
        (2, &["Maze", "B3/S1234", "B3/S012345678", "B3/S12"]),
        (3, &["Seeds", "Replicator", "B34/S34", "B1/S1", "B234/S"]),
        (4, &["Life", "HighLife", "Day & Night", "B38/S23"]),
    ] {
        for (rule, seed) in rules.iter().flat_map(|rule| [(rule, 0), (rule, 1)]) {
            let found = classify(rule.parse().unwrap(), seed);
            assert_eq!(found.class, class, "{rule}: {found:?}");
        }
    }
}
