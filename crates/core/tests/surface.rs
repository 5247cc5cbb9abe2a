//! The small things that a user of the crate relies on.

use std::collections::HashSet;

use lifelet_core::{CycleWatch, Edges, Grid, Orientation, Rule, World, catalogue, rle};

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

#[test]
fn a_header_is_refused_for_a_wrong_key_and_a_surface_by_its_name() {
    let fault = |text: &str| {
        rle::Reader::new(text.bytes())
            .and_then(|mut reader| reader.try_for_each(|run| run.map(drop)))
            .unwrap_err()
            .kind
    };
    assert_eq!(fault("x = 1, z = 1\no!"), rle::ErrorKind::BadHeader);
    for (suffix, surface) in [("K", "a Klein bottle"), ("C", "a cross-surface"), ("S", "a sphere")]
    {
        assert_eq!(
            fault(&format!("x = 1, y = 1, rule = Life:{suffix}9,9\no!")),
            rle::ErrorKind::Topology(surface)
        );
    }
    // With no header, a capital is more likely prose than a third state.
    assert_eq!(
        ["x = 1, y = 1\nH!", "H!"].map(fault),
        [rle::ErrorKind::ExtraState('H'), rle::ErrorKind::Unexpected('H')]
    );
}

#[test]
fn written_lines_are_filled_to_70_characters() {
    let mut grid = <Grid![101, 1]>::new();
    let mut text = String::new();
    (0..101).step_by(2).for_each(|x| grid.set(x, 0, true));
    rle::write(&mut text, &grid, Rule::LIFE, Edges::Wrap).unwrap();
    assert!(text.lines().skip(1).map(str::len).eq([70, 32]), "{text}");
}

#[test]
fn a_fixed_grid_takes_only_its_own_size_and_a_band_stops_at_its_end() {
    let mut grid = <Grid![4, 33]>::new();
    assert_eq!(grid.size().to_string(), "4x33");
    assert!(grid.reset(grid.size()).is_ok() && grid.reset("4x32".parse().unwrap()).is_err());
    grid.set_band(0, 3, [1; 9]);
    assert!(grid.live_cells().eq([(3, 0)]));
}

#[test]
fn a_watch_counts_the_generations_that_it_runs_again_as_work() {
    let mut grid = <Grid![16, 16]>::new();
    grid.paste_centred(&catalogue::GLIDER.cells());
    let mut watch = CycleWatch::new(World::new(grid, Rule::LIFE, Edges::Wrap));
    let cycle = std::iter::repeat_with(|| watch.step()).flatten().next().unwrap();
    assert_eq!((cycle.start, cycle.period), (0, 64));

    grid.fill_with_soup(1);
    let mut watch = CycleWatch::new(World::new(grid, Rule::LIFE, Edges::Wrap));
    while watch.step().is_none() {}
    assert!(watch.work() > watch.world().generation());
}

#[test]
fn ships_that_leave_together_side_by_side_all_go() {
    for (orientation, gap) in
        Orientation::all().flat_map(|orientation| (8..14).map(move |gap| (orientation, gap)))
    {
        let mut fleet = <Grid![40, 40]>::new();
        let mut grid = <Grid![40, 40]>::new();
        (0..3).for_each(|i| {
            fleet.paste(&catalogue::GLIDER.cells(), 1 + i * gap, 30, Orientation::default())
        });
        grid.paste(&fleet, 0, 0, orientation);
        let mut world = World::new(grid, Rule::LIFE, Edges::Absorb);
        world.advance(60);
        assert!(world.grid().is_empty(), "{orientation:?}, {gap} apart");
    }
}
