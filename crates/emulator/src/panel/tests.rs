use super::*;

fn send(module: &mut Module, bytes: &[u8]) {
    assert!(module.i2c_start(0x3C) && bytes.iter().all(|&byte| module.i2c_write(byte)));
}

/// Upright, cleared and lit.
fn running(chip: PanelChip) -> Module {
    let mut module = Module::new(chip, PanelSize::Rows64, 1);
    for page in 0xB0..0xB8 {
        send(&mut module, &[0x00, 0xA1, 0xC8, page, 0x00, 0x10]);
        send(
            &mut module,
            &[&[0x40][..], &vec![0; if chip == PanelChip::Sh1106 { 132 } else { 128 }]].concat(),
        );
    }
    send(
        &mut module,
        if chip == PanelChip::Sh1106 { &[0x00, 0xAF] } else { &[0x00, 0x8D, 0x14, 0xAF] },
    );
    assert_eq!((module.pixels(), module.complaints()), (Some(Pixels::new()), &[][..]));
    module
}

fn lit(module: &Module) -> Vec<(u32, u32)> {
    module.pixels().unwrap().live_cells().collect()
}

#[test]
fn a_byte_is_eight_pixels_downwards_and_an_sh1106_hides_two_columns() {
    for (chip, x) in [(PanelChip::Ssd1306, 0x25), (PanelChip::Sh1106, 0x23)] {
        let mut module = running(chip);
        send(&mut module, &[0x80, 0xB1, 0x80, 0x05, 0x80, 0x12, 0x40, 0x01, 0x80]);
        assert_eq!(lit(&module), [(x, 8), (x + 1, 15)]);
    }
}

#[test]
fn horizontal_addressing_wraps_within_its_window() {
    let mut module = running(PanelChip::Ssd1306);
    send(&mut module, &[0x00, 0x20, 0, 0x21, 10, 11, 0x22, 2, 3]);
    send(&mut module, &[0x40, 1, 0, 0, 2]);
    assert_eq!(lit(&module), [(10, 16), (11, 25)]);
}

#[test]
fn switching_on_at_once_shows_noise() {
    let mut module = Module::new(PanelChip::Ssd1306, PanelSize::Rows64, 1);
    send(&mut module, &[0x00, 0xAF]);
    assert_eq!(module.pixels(), None, "there is no light without the charge pump");
    send(&mut module, &[0x00, 0x8D, 0x14]);
    assert!((3800..4400).contains(&lit(&module).len()));
    assert_eq!(module.complaints(), ["lit while its RAM held power-up noise"]);
}

#[test]
fn what_the_datasheets_forbid_is_complained_of() {
    for (chip, bytes) in [
        (PanelChip::Ssd1306, &[0x00, 0x20, 0x03][..]),
        (PanelChip::Ssd1306, &[0x00, 0xA8, 0x0E]),
        (PanelChip::Ssd1306, &[0x00, 0xA8, 0x1F]),
        (PanelChip::Ssd1306, &[0x00, 0xD9, 0x20]),
        (PanelChip::Ssd1306, &[0x00, 0x21, 0, 127]),
        (PanelChip::Ssd1306, &[0x00, 0xB8]),
        (PanelChip::Ssd1306, &[0x00, 0xAD, 0x8B]),
        (PanelChip::Ssd1306, &[0x01, 0xE3]),
        (PanelChip::Ssd1306, &[0x80, 0x81, 0x40, 0x00]),
        (PanelChip::Ssd1306, &[0x80, 0x18, 0x80, 0x00, 0x40, 0x00]),
        (PanelChip::Ssd1306, &[0x80, 0x0F, 0x80, 0x10, 0xC0, 0x00, 0x80, 0x05, 0x40, 0x00]),
        (PanelChip::Sh1106, &[0x00, 0x20, 0x00]),
        (PanelChip::Sh1106, &[0x00, 0x8D, 0x14]),
        (PanelChip::Sh1106, &[0x00, 0xAD, 0x8B]),
        (PanelChip::Sh1106, &[0x00, 0xAD, 0x8A]),
    ] {
        let mut module = running(chip);
        send(&mut module, bytes);
        assert_eq!(
            module.complaints().len(),
            1,
            "{chip:?} {bytes:02X?}: {:?}",
            module.complaints()
        );
    }
}

#[test]
fn an_sh1106s_converter_may_be_set_while_the_display_is_off() {
    let mut module = running(PanelChip::Sh1106);
    send(&mut module, &[0x00, 0xAE, 0xAD, 0x8A, 0xAF]);
    assert_eq!(module.pixels(), None, "there is no light without the converter");
    send(&mut module, &[0x00, 0xAE, 0xAD, 0x8B, 0xAF]);
    assert_eq!(module.pixels(), Some(Pixels::new()));
    assert_eq!(module.complaints(), [""; 0]);
}

#[test]
fn a_command_that_was_broken_off_takes_the_next_byte_as_its_argument() {
    const SET_CONTRAST: u8 = 0x81;
    const DISPLAY_OFF: u8 = 0xAE;
    let mut module = running(PanelChip::Ssd1306);
    send(&mut module, &[0x00, SET_CONTRAST]);
    module.break_off_transfer();
    send(&mut module, &[0x00, DISPLAY_OFF]);
    assert_eq!(module.contrast(), DISPLAY_OFF);
    assert!(module.pixels().is_some());
}

#[test]
fn it_answers_only_at_its_address_while_it_is_plugged_in() {
    let mut module = running(PanelChip::Ssd1306);
    assert!(!module.i2c_start(0x3D));
    module.set_plugged(false);
    assert!(!module.i2c_start(0x3C));
    module.set_plugged(true);
    assert!(module.i2c_start(0x3C) && module.pixels().is_none());
}
