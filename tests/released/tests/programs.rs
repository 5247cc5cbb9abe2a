//! Small programs written against release 0.1.0, which must keep giving the same answers.
//!
//! The library beside them shows that such programs compile. These cover what the compiler cannot
//! see: the values of constants and defaults, and a main use of each crate.

use std::io::Cursor;

use lifelet_app::{App, Buttons, Memory, Panel, Settings, Tick};
use lifelet_core::{CycleWatch, Edges, Grid, GridSize, Rule, SplitMix64, World, catalogue};
use lifelet_formats::{Document, Format};
use lifelet_lab::{Fate, Limits, identify};
use lifelet_link::{Decoder, MOST_FRAME_BYTES, Message, Reply, Request, encode};
use lifelet_plane::{Engine, Options, Pattern, RowBuilder, Universe};
use lifelet_remote::Connection;
use lifelet_simulator::{Oled, png};
use lifelet_studio::{Medium, Rendering, Scale, View, render};

#[test]
fn core_finds_when_the_r_pentomino_settles_on_a_torus() {
    let mut grid = <Grid![128, 64]>::new();
    grid.paste_centred(&catalogue::R_PENTOMINO.cells());
    let mut watch = CycleWatch::new(World::new(grid, Rule::LIFE, Edges::Wrap));
    let cycle = (0..100_000).find_map(|_| watch.step()).unwrap();
    assert_eq!((cycle.start, cycle.period, cycle.died), (3916, 2, false));
}

#[test]
fn core_gives_the_same_numbers_for_a_seed() {
    let mut random = SplitMix64::new(1970);
    assert_eq!([random.next_u32(), random.next_u32()], [3_509_443_445, 1_656_970_637]);
}

#[test]
fn core_lays_out_cells_as_the_panel_does() {
    let mut grid = <Grid![2, 40]>::new();
    grid.set(0, 9, true);
    grid.set(1, 34, true);
    assert_eq!(grid.page(1).collect::<Vec<_>>(), [0b10, 0]);
    assert_eq!(grid.band(1), [0, 0b100]);
}

#[test]
fn app_plays_its_show_from_ticks() {
    let mut memory = Memory::new();
    let mut app = App::new(&mut memory, Panel::Tall, 1970);
    let mut time = 0;
    while time < 5000 {
        app.tick(Tick { time, buttons: Buttons::default() });
        time += app.wait();
    }
    assert!(app.shows_cells());
    assert!(app.frame().population() > 500);
}

#[test]
fn link_finds_a_request_after_noise() {
    let mut buffer = [0; MOST_FRAME_BYTES];
    let frame = encode(7, &Request::Remove("Glider"), &mut buffer).unwrap();
    let mut decoder = Decoder::new();
    for &byte in b"noise".iter().chain(frame) {
        decoder.push(byte);
    }
    let packet = decoder.packet().unwrap();
    assert_eq!((packet.id(), packet.open()), (7, Ok(Request::Remove("Glider"))));
}

#[test]
fn plane_runs_a_gun_for_2_to_the_60_generations() {
    let gun = Pattern::from_grid(&catalogue::GOSPER_GUN.cells()).unwrap();
    let mut universe = Universe::on_plane(gun, Rule::LIFE, Options::default()).unwrap();
    universe.advance(1_u64 << 60).unwrap();
    assert_eq!(universe.population(), Ok(192_153_584_101_141_204_u64.into()));
}

#[test]
fn lab_finds_that_the_r_pentomino_scatters() {
    let pentomino = Pattern::from_grid(&catalogue::R_PENTOMINO.cells()).unwrap();
    let findings = identify(&pentomino, Rule::LIFE, None, Limits::default(), |_| true).unwrap();
    assert_eq!((findings.fate, findings.settles_at), (Fate::Scatters, Some(1103)));
}

#[test]
fn formats_turns_rle_into_plaintext() {
    let blinker = Document::read(b"#N Blinker\nx = 3, y = 1\n3o!", usize::MAX).unwrap();
    let mut text = Vec::new();
    blinker.write(Format::Plaintext, &mut text, usize::MAX).unwrap();
    assert_eq!(text, b"!Name: Blinker\nOOO\n");
}

#[test]
fn simulator_makes_a_picture_of_the_oled() {
    let mut memory = Memory::new();
    let glass = Oled(App::new(&mut memory, Panel::Tall, 1970)).first_generation();
    let picture = png(&glass, lifelet_simulator::Theme::Blue, 5).unwrap();
    // The header has the width and the height: 659 and 339.
    assert_eq!(picture[12..24], *b"IHDR\0\0\x02\x93\0\0\x01\x53");
}

#[test]
fn studio_makes_a_table_of_a_run() {
    let blinker = Document::read(b"3o!", usize::MAX).unwrap();
    let mut rendering = Rendering::new(Medium::Csv);
    rendering.generations = Some(1_u8.into());
    let mut table = Cursor::new(Vec::new());
    render(&blinker, &rendering, &mut table, |_| true).unwrap();
    assert_eq!(table.get_ref(), b"generation,population,births,deaths\n0,3,0,0\n1,3,2,2\n");
}

#[test]
fn remote_says_which_port_is_missing() {
    let port = concat!(env!("CARGO_TARGET_TMPDIR"), "/missing-port");
    let error = Connection::open(Some(port)).err();
    assert!(matches!(error, Some(lifelet_remote::Error::Missing(name)) if name == port));
}

#[test]
fn what_a_board_and_a_desk_agree_on_is_the_same() {
    assert_eq!(lifelet_link::BAUD, 115_200);
    assert_eq!(lifelet_link::USB_IDS, (0x2E8A, 0x000A));
    assert_eq!(lifelet_link::USB_PRODUCT, "Lifelet");
    assert_eq!(lifelet_link::MOST_FRAME_BYTES, 1200);
    assert_eq!(lifelet_link::MOST_CELL_BYTES, 1024);
    assert_eq!(lifelet_link::MOST_NAME_BYTES, 40);
    assert_eq!(lifelet_link::Finds::MOST, 10);
    assert_eq!([Request::DIRECTION, Reply::DIRECTION], *b"?!");
    assert_eq!(lifelet_device::WATCHDOG_MS, 1000);
    assert_eq!(lifelet_device::STORE_BYTES, 64 << 10);
}

// A limit may rise, since that only accepts more.
const _: () = {
    assert!(GridSize::MAX_SIDE >= 1 << 24);
    assert!(GridSize::MAX_WORDS >= 1 << 27);
    assert!(RowBuilder::REACH >= 1 << 62);
    assert!(lifelet_plane::MAX_LEVEL >= 1024);
    assert!(lifelet_plane::MAX_GENERATIONS_LOG2 >= 1000);
    assert!(lifelet_formats::limits::FILE_BYTES >= 256 << 20);
};

#[test]
fn the_defaults_are_the_same() {
    assert_eq!(Rule::default(), Rule::LIFE);
    assert_eq!(Edges::default(), Edges::Wrap);
    assert_eq!(Panel::default(), Panel::Tall);
    assert_eq!(Settings::default().rule, Rule::LIFE);
    assert_eq!(lifelet_device::Controller::default(), lifelet_device::Controller::Ssd1306);
    assert_eq!(Options::default().engine, Engine::Auto);
    assert_eq!(lifelet_simulator::Options::default().theme, lifelet_simulator::Theme::Blue);

    let rendering = Rendering::new(Medium::Gif);
    assert_eq!(rendering.theme, lifelet_studio::Theme::Counters);
    assert_eq!(rendering.view, View::Whole);
    assert_eq!(rendering.scale, Scale::Pentatonic);
    assert_eq!(rendering.step, 1);
}
