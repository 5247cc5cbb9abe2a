//! The small things that a user of the crate relies on.

use std::collections::HashSet;

use lifelet_core::{Edges, Grid, Orientation, Rule, World, catalogue, rle};

#[test]
fn a_blinker_turns_by_two_births_two_deaths_and_one_survivor() {
    let mut grid = <Grid![5, 5]>::new();
    (1..4).for_each(|x| grid.set(x, 2, true));
    let mut world = World::new(grid, Rule::LIFE, Edges::Dead);
    world.step();
    assert!(world.births().eq([(2, 1), (2, 3)]));
    assert!(world.deaths().eq([(1, 2), (3, 2)]));
    assert!(world.survivors().eq([(2, 2)]));
    assert_eq!((world.rule(), world.edges(), world.previous()), (Rule::LIFE, Edges::Dead, &grid));
}

#[test]
fn the_eight_orientations_differ_and_the_first_changes_nothing() {
    let turned = |orientation| {
        let mut grid = <Grid![3, 3]>::new();
        grid.paste(&catalogue::GLIDER.cells(), 0, 0, orientation);
        grid.to_string()
    };
    assert_eq!(Orientation::all().map(turned).collect::<HashSet<_>>().len(), 8);
    assert_eq!(Orientation::all().next(), Some(Orientation::default()));
}

#[test]
fn rules_edges_and_entries_go_by_their_names() {
    assert_eq!(
        [Rule::LIFE, Rule::MAZE, Rule::from_masks(1, 1)].map(Rule::name),
        [Some("Life"), Some("Maze"), None]
    );
    assert!(Edges::ALL.iter().map(Edges::to_string).eq(["wrap", "dead", "absorb"]));
    let gun = catalogue::find("GOSPER gun").unwrap();
    assert_eq!((gun.name(), gun.kind().name()), ("Gosper gun", "gun"));
    assert_eq!((gun.discoverer(), gun.year()), (Some("Bill Gosper"), Some(1970)));
}

#[test]
fn a_reader_knows_its_place_and_tells_a_huge_side_from_a_bad_one() {
    let mut reader = rle::Reader::new("x = 3, y = 1\n3o!".bytes()).unwrap();
    while reader.next().is_some() {}
    assert_eq!(reader.place(), (2, 3));
    let fault = |text: &str| rle::Reader::new(text.bytes()).err().unwrap().kind;
    assert_eq!(fault("x = 4294967296, y = 1\no!"), rle::ErrorKind::TooLarge);
    assert_eq!(fault("x = wide, y = 1\no!"), rle::ErrorKind::BadHeader);
}
