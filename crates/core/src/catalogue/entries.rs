//! The cells of each pattern, and what is known about it. Whatever travels, travels to the right.

use super::Behaviour::{Gun, Methuselah, Oscillator, Puffer, Spaceship, StillLife};
use super::picture::{columns, size};
use super::{Entry, Grid};

macro_rules! catalogue {
    ($($constant:ident = $name:literal, $behaviour:expr, $by:expr, $year:expr, $rows:expr;)*) => {
        $(
            #[doc = concat!("The ", $name, ".")]
            pub static $constant: Entry = Entry {
                name: $name,
                behaviour: $behaviour,
                discoverer: $by,
                year: $year,
                cells: Grid::from_words(size(&$rows), &columns::<{ size(&$rows).words() }>(&$rows)),
            };
        )*

        /// Every entry, grouped by kind.
        pub static ALL: &[&Entry] = &[$(&$constant),*];
    };
}

catalogue! {
    BLOCK = "block", StillLife, None, None, [
        "##",
        "##",
    ];
    BEEHIVE = "beehive", StillLife, Some("John Conway"), Some(1970), [
        ".##.",
        "#..#",
        ".##.",
    ];
    LOAF = "loaf", StillLife, None, Some(1970), [
        ".##.",
        "#..#",
        ".#.#",
        "..#.",
    ];
    BOAT = "boat", StillLife, None, Some(1970), [
        "##.",
        "#.#",
        ".#.",
    ];
    SHIP = "ship", StillLife, None, Some(1970), [
        "##.",
        "#.#",
        ".##",
    ];
    TUB = "tub", StillLife, None, Some(1970), [
        ".#.",
        "#.#",
        ".#.",
    ];
    POND = "pond", StillLife, None, Some(1970), [
        ".##.",
        "#..#",
        "#..#",
        ".##.",
    ];
    LONG_BOAT = "long boat", StillLife, None, Some(1970), [
        ".#..",
        "#.#.",
        ".#.#",
        "..##",
    ];
    BARGE = "barge", StillLife, None, Some(1970), [
        ".#..",
        "#.#.",
        ".#.#",
        "..#.",
    ];
    SHIP_TIE = "ship-tie", StillLife, None, None, [
        "##....",
        "#.#...",
        ".##...",
        "...##.",
        "...#.#",
        "....##",
    ];
    EATER = "eater", StillLife, Some("Bill Gosper"), Some(1971), [
        "##..",
        "#.#.",
        "..#.",
        "..##",
    ];
    BLINKER = "blinker", Oscillator { period: 2 },
        Some("John Conway"), Some(1970), [
        "###",
    ];
    TOAD = "toad", Oscillator { period: 2 },
        Some("Simon Norton"), Some(1970), [
        ".###",
        "###.",
    ];
    BEACON = "beacon", Oscillator { period: 2 },
        Some("John Conway"), Some(1970), [
        "##..",
        "##..",
        "..##",
        "..##",
    ];
    PULSAR = "pulsar", Oscillator { period: 3 },
        Some("John Conway"), Some(1970), [
        "..###...###..",
        ".............",
        "#....#.#....#",
        "#....#.#....#",
        "#....#.#....#",
        "..###...###..",
        ".............",
        "..###...###..",
        "#....#.#....#",
        "#....#.#....#",
        "#....#.#....#",
        ".............",
        "..###...###..",
    ];
    PENTADECATHLON = "pentadecathlon", Oscillator { period: 15 },
        Some("John Conway"), Some(1970), [
        "..#....#..",
        "##.####.##",
        "..#....#..",
    ];
    GLIDER = "glider", Spaceship { period: 4, shift: (1, 1) },
        Some("Richard Guy"), Some(1970), [
        ".#.",
        "..#",
        "###",
    ];
    LWSS = "lightweight spaceship", Spaceship { period: 4, shift: (2, 0) },
        Some("John Conway"), Some(1970), [
        "#..#.",
        "....#",
        "#...#",
        ".####",
    ];
    MWSS = "middleweight spaceship", Spaceship { period: 4, shift: (2, 0) },
        Some("John Conway"), Some(1970), [
        "..#...",
        "#...#.",
        ".....#",
        "#....#",
        ".#####",
    ];
    HWSS = "heavyweight spaceship", Spaceship { period: 4, shift: (2, 0) },
        Some("John Conway"), Some(1970), [
        "..##...",
        "#....#.",
        "......#",
        "#.....#",
        ".######",
    ];
    COPPERHEAD = "copperhead", Spaceship { period: 10, shift: (1, 0) },
        Some("zdr"), Some(2016), [
        ".....#.##...",
        "....#......#",
        "...##...#..#",
        "##.#.....##.",
        "##.#.....##.",
        "...##...#..#",
        "....#......#",
        ".....#.##...",
    ];
    GOSPER_GUN = "Gosper gun", Gun { period: 30 },
        Some("Bill Gosper"), Some(1970), [
        "........................#...........",
        "......................#.#...........",
        "............##......##............##",
        "...........#...#....##............##",
        "##........#.....#...##..............",
        "##........#...#.##....#.#...........",
        "..........#.....#.......#...........",
        "...........#...#....................",
        "............##......................",
    ];
    SIMKIN_GUN = "Simkin gun", Gun { period: 120 },
        Some("Michael Simkin"), Some(2015), [
        "##.....##........................",
        "##.....##........................",
        ".................................",
        "....##...........................",
        "....##...........................",
        ".................................",
        ".................................",
        ".................................",
        ".................................",
        "......................##.##......",
        ".....................#.....#.....",
        ".....................#......#..##",
        ".....................###...#...##",
        "..........................#......",
        ".................................",
        ".................................",
        ".................................",
        "....................##...........",
        "....................#............",
        ".....................###.........",
        ".......................#.........",
    ];
    PUFFER_TRAIN = "puffer train", Puffer { period: 140, shift: (70, 0) },
        Some("Bill Gosper"), Some(1971), [
        "...#.",
        "....#",
        "#...#",
        ".####",
        ".....",
        ".....",
        ".....",
        "#....",
        ".##..",
        "..#..",
        "..#..",
        ".#...",
        ".....",
        ".....",
        "...#.",
        "....#",
        "#...#",
        ".####",
    ];
    R_PENTOMINO = "R-pentomino", Methuselah { lifespan: 1103, ash: 116 },
        Some("John Conway"), Some(1970), [
        ".##",
        "##.",
        ".#.",
    ];
    DIEHARD = "diehard", Methuselah { lifespan: 130, ash: 0 },
        None, None, [
        "......#.",
        "##......",
        ".#...###",
    ];
    ACORN = "acorn", Methuselah { lifespan: 5206, ash: 633 },
        Some("Charles Corderman"), Some(1971), [
        ".#.....",
        "...#...",
        "##..###",
    ];
    RABBITS = "rabbits", Methuselah { lifespan: 17_331, ash: 1744 },
        Some("Andrew Trevorrow"), Some(1986), [
        "#...###",
        "###..#.",
        ".#.....",
    ];
}
