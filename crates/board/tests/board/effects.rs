//! The board while its host is slow to reply.

use embedded_graphics::prelude::Point;
use lifelet_board::Effect;
use lifelet_view::{Button, Input, View};

use crate::player::{Player, named, picture};
use crate::{GLIDER, after};

/// A board with too many cells to be edited at once.
fn crowded() -> Player {
    Player::with(named("soup:1@2048x1024"))
}

#[test]
fn a_slow_open_leaves_the_view_alive_and_holds_other_keys_back() {
    let mut player = Player::with(named("block"));
    player.desk.put("glider.rle", "bo$2bo$3o!");
    player.give([Input::Dropped("glider.rle".into())]).wait(500).reads("Opening it");
    player.press("] Space").reads("32:1").reads("Generation 0  Population 4");
    player.settle().reads("Generation 1  Population 5");
}

#[test]
fn an_open_that_was_stopped_changes_nothing_when_it_ends() {
    let mut player = Player::with(named("block"));
    player.desk.put("glider.rle", "bo$2bo$3o!");
    player.give([Input::Dropped("glider.rle".into())]).wait(500).press("Escape").advance();
    assert_eq!(player.desk.stopped.len(), 1);
    player.settle().reads("Population 4");
}

#[test]
fn an_escape_that_was_typed_ahead_stops_nothing() {
    let mut player = Player::new();
    player.draw_glider().press("ctrl+a ctrl+c Escape").wait(60_000).reads("Working on it");
    assert!(player.desk.stopped.is_empty());
    assert!(player.settle().desk.clipboard.ends_with("bo$2bo$3o!\n"));

    let mut player = Player::with(named("acorn"));
    player.keys("ctrl+s").press("Enter Escape ctrl+q").wait(60_000).reads("Saving it");
    assert!(player.desk.stopped.is_empty() && !player.has_closed);
    assert!(player.settle().has_closed);
}

#[test]
fn the_close_button_gives_up_a_slow_open_but_waits_for_a_save() {
    let mut player = Player::new();
    player.give([Input::Dropped("endless.rle".into()), Input::CloseAsked]).wait(500);
    assert!(player.has_closed);

    let mut player = Player::with(named("acorn"));
    player.keys("ctrl+s").press("Enter").wait(500).give([Input::CloseAsked]).wait(500);
    assert!(player.desk.stopped.is_empty() && !player.has_closed);
    assert!(player.settle().has_closed);
}

#[test]
fn a_click_after_the_last_save_draws_nothing() {
    let mut player = Player::new();
    player.draw_glider().keys("ctrl+q s").press("Enter").drag(&[(5, 5)]).settle();
    assert!(player.has_closed && player.board.unsaved().is_none());
}

#[test]
fn it_quits_only_once_the_drawing_is_saved() {
    let mut player = Player::new();
    player.draw_glider().keys("ctrl+q s").press("Enter").wait(60_000).reads("Saving it");
    assert!(!player.has_closed && player.desk.kept.is_some());
    player.settle();
    assert!(player.has_closed && player.desk.kept.is_none());
    assert!(player.desk.text("pattern.rle").ends_with("bo$2bo$3o!\n"));
}

#[test]
fn a_save_that_was_stopped_is_not_trusted() {
    let mut player = Player::new();
    player.draw_glider().keys("ctrl+s Enter");
    assert!(player.board.unsaved().is_none());
    // The desk carries this out in spite of Esc, so the file no longer holds the drawing.
    player.keys("Space ctrl+s Enter").press("r").wait(500).press("Escape").reads("not saved");
    player.settle().reads("too late to stop");
    assert!(player.board.title().starts_with('*'));
    assert_eq!(player.desk.kept.take().unwrap().pattern, picture(0, 0, GLIDER));
}

#[test]
fn large_edits_are_jobs_and_are_done_in_the_order_of_their_keys() {
    let mut player = crowded();
    let before = player.cells();
    player.press("ctrl+a x y x y Delete").wait(500).reads("Working on it");
    assert!(matches!(player.desk.waiting[..], [(_, Effect::Run(_))]));
    assert_eq!(player.cells(), before);
    assert!(player.settle().cells().is_empty());
    assert_eq!(player.keys("ctrl+z").cells(), before);
    assert_ne!(player.keys("ctrl+z").cells(), before);
}

#[test]
fn a_stroke_on_a_large_pattern_loses_no_cell_and_is_undone_as_one() {
    let mut player = crowded();
    let before = player.cells();
    // To empty space beside the soup.
    player.keys(&["Left"; 60].join(" ")).keys("] ] ] ] ] ] ] ] ]");
    let corners = [Point::new(400, 300), Point::new(640, 300), Point::new(640, 420)];
    player.drag_pixels(Button::Main, &corners).settle().reads("24:1");
    assert_eq!(player.cells().difference(&before).unwrap().population(), 16_u8.into());
    assert_eq!(player.keys("ctrl+z").cells(), before);
}

#[test]
fn a_frame_that_arrives_during_a_task_does_not_undo_it() {
    let mut player = Player::new();
    player.draw_glider().press("ctrl+a Enter").advance();
    player.press("ctrl+x").settle();
    assert!(player.desk.clipboard.ends_with("bo$2bo$3o!\n"));
    assert_eq!((player.generation(), player.cells().is_empty()), (0, true));
}

#[test]
fn a_step_can_be_done_a_little_at_a_time() {
    let mut player = Player::with(named("acorn"));
    let acorn = player.cells();
    player.press("g 3 0 0 0 Enter");
    let mut turns = 0;
    while player.serve(1) {
        turns += 1;
    }
    assert!(turns > 2);
    assert_eq!(player.cells(), after(&acorn, 3000));
    assert_eq!(player.keys("b").cells(), after(&acorn, 2999));
}

#[test]
fn a_fate_that_takes_too_long_is_stopped_and_still_reported() {
    let mut player = Player::with(named("acorn"));
    player.press("i").wait(9_999).reads("Finding out");
    assert!(player.desk.stopped.is_empty());
    player.wait(1).settle().reads("What becomes of it").reads("nknown");
}

#[test]
fn the_kept_drawing_follows_a_change_of_rule() {
    let mut player = Player::new();
    player.draw_glider().keys("u").answer("Seeds");
    assert_eq!(player.desk.kept.take().unwrap().rule.to_string(), "B2/S");
}
