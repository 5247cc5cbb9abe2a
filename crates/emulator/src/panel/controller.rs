//! The SSD1306 and the SH1106: their commands, their RAM, and which bit of it lights each pixel.

use lifelet_core::Grid;
use lifelet_image::{PanelChip, PanelSize};

/// The pixels that a panel shows. A 128x32 panel uses the top half.
pub type Pixels = Grid![128, 64];

const PAGES: usize = 8;
const MOST_COLUMNS: usize = 132;

#[derive(Clone, Copy, PartialEq)]
enum Addressing {
    Horizontal,
    Vertical,
    Page,
}

/// The state that a reset puts back to its initial values.
struct Registers {
    on: bool,
    high_voltage: bool,
    contrast: u8,
    addressing: Addressing,
    page: usize,
    column: usize,
    /// The column as the two nibble commands last set it. Data then advances `column`, but not
    /// this.
    start_column: usize,
    nibble_was_set: bool,
    window: ([usize; 2], [usize; 2]),
    start_line: usize,
    offset: usize,
    rows: usize,
    alternate_com_pins: bool,
    segments_reversed: bool,
    com_reversed: bool,
    inverted: bool,
    all_on: bool,
    /// A command that still lacks arguments.
    partial: Vec<u8>,
    /// Whether the transfer that began that command was broken off.
    is_partial_orphaned: bool,
}

impl Registers {
    fn new(chip: PanelChip) -> Self {
        Self {
            on: false,
            // The SH1106's converter starts enabled, and the SSD1306's charge pump does not.
            high_voltage: chip == PanelChip::Sh1106,
            contrast: 0x7F,
            addressing: Addressing::Page,
            page: 0,
            column: 0,
            start_column: 0,
            nibble_was_set: false,
            window: ([0, 127], [0, 7]),
            start_line: 0,
            offset: 0,
            rows: 64,
            alternate_com_pins: true,
            segments_reversed: false,
            com_reversed: false,
            inverted: false,
            all_on: false,
            partial: Vec::new(),
            is_partial_orphaned: false,
        }
    }
}

pub(super) struct DisplayController {
    pub chip: PanelChip,
    height: usize,
    registers: Registers,
    /// For each page and segment driver, a byte and whether it has been written. Until then it is
    /// random.
    ram: [[(u8, bool); MOST_COLUMNS]; PAGES],
    pub has_been_reset: bool,
    pub times_switched_off: u32,
    pub complaints: Vec<String>,
}

impl DisplayController {
    pub fn new(chip: PanelChip, height: PanelSize, random: &mut fastrand::Rng) -> Self {
        let height = height.rows() as usize;
        let registers = Registers::new(chip);
        let ram = [[(0, false); _]; _];
        let mut controller = Self {
            chip,
            height,
            registers,
            ram,
            has_been_reset: false,
            times_switched_off: 0,
            complaints: Vec::new(),
        };
        controller.power_up(random);
        controller
    }

    pub fn power_up(&mut self, random: &mut fastrand::Rng) {
        self.reset();
        self.ram.as_flattened_mut().fill_with(|| (random.u8(..), false));
    }

    pub fn reset(&mut self) {
        self.registers = Registers::new(self.chip);
    }

    /// Notes that a transfer ended early. The chip does not notice: a command that lacks arguments
    /// takes the next command bytes for them, even from another transfer. Whatever command results
    /// is the fault's doing, so it draws no complaint.
    pub fn break_off_transfer(&mut self) {
        self.registers.is_partial_orphaned = !self.registers.partial.is_empty();
    }

    pub fn contrast(&self) -> u8 {
        self.registers.contrast
    }

    pub fn complain(&mut self, complaint: String) {
        if !self.complaints.contains(&complaint) {
            self.complaints.push(complaint);
        }
    }

    fn columns(&self) -> usize {
        if self.chip == PanelChip::Sh1106 { MOST_COLUMNS } else { 128 }
    }

    fn is_lit(&self) -> bool {
        self.registers.on && self.registers.high_voltage
    }

    pub fn write(&mut self, is_data: bool, byte: u8) {
        if is_data {
            return self.data(byte);
        }
        self.registers.partial.push(byte);
        if self.registers.partial.len() > self.arguments(self.registers.partial[0]) {
            let command = std::mem::take(&mut self.registers.partial);
            let was_lit = self.is_lit();
            if self.chip == PanelChip::Sh1106 && command[0] == 0xAD && self.registers.on {
                self.complain("the DC-DC converter was set while the display was on".into());
            }
            let is_orphaned = std::mem::take(&mut self.registers.is_partial_orphaned);
            if self.command(&command).is_none() && !is_orphaned {
                self.complain(format!("the {:?} has no command {command:02X?}", self.chip));
            }
            self.times_switched_off += u32::from(was_lit && !self.is_lit());
            if self.is_lit() {
                self.check_picture();
            }
        }
    }

    fn arguments(&self, opcode: u8) -> usize {
        match (self.chip, opcode) {
            (_, 0x81 | 0xA8 | 0xAD | 0xD3 | 0xD5 | 0xD9 | 0xDA | 0xDB)
            | (PanelChip::Ssd1306, 0x20 | 0x8D) => 1,
            (PanelChip::Ssd1306, 0x21 | 0x22) => 2,
            _ => 0,
        }
    }

    /// Carries out a whole command. It fails for one that the datasheet forbids, and for scrolling,
    /// which is not modelled.
    fn command(&mut self, command: &[u8]) -> Option<()> {
        let r = &mut self.registers;
        let is_ssd1306 = self.chip == PanelChip::Ssd1306;
        let is_paged = r.addressing == Addressing::Page;
        match *command {
            [nibble @ 0x00..=0x1F] if is_paged => {
                let (kept, set) = if nibble < 0x10 { (0xF0, nibble) } else { (0x0F, nibble << 4) };
                r.column = r.column & kept | usize::from(set);
                r.start_column = r.start_column & kept | usize::from(set);
                r.nibble_was_set = true;
            }
            [0x20, mode @ 0..=2] => {
                r.addressing = [Addressing::Horizontal, Addressing::Vertical, Addressing::Page]
                    [usize::from(mode)]
            }
            [0x21, first @ 0..=127, last @ 0..=127] if !is_paged => {
                r.window.0 = [first.into(), last.into()];
                r.column = first.into();
            }
            [0x22, first @ 0..=7, last @ 0..=7] if !is_paged => {
                r.window.1 = [first.into(), last.into()];
                r.page = first.into();
            }
            [0x2E] if is_ssd1306 => {}
            [0x30..=0x33] if !is_ssd1306 => {}
            [line @ 0x40..=0x7F] => r.start_line = usize::from(line - 0x40),
            [0x81, contrast] => r.contrast = contrast,
            [0x8D, pump @ (0x10 | 0x14)] => r.high_voltage = pump == 0x14,
            [0xAD, converter @ (0x8A | 0x8B)] if !is_ssd1306 => r.high_voltage = converter == 0x8B,
            [opcode @ (0xA0 | 0xA1)] => r.segments_reversed = opcode == 0xA1,
            [opcode @ (0xA4 | 0xA5)] => r.all_on = opcode == 0xA5,
            [opcode @ (0xA6 | 0xA7)] => r.inverted = opcode == 0xA7,
            [0xA8, ratio @ 15..=63] => r.rows = usize::from(ratio) + 1,
            [opcode @ (0xAE | 0xAF)] => r.on = opcode == 0xAF,
            [page @ 0xB0..=0xB7] if is_paged => r.page = usize::from(page - 0xB0),
            [opcode @ (0xC0 | 0xC8)] => r.com_reversed = opcode == 0xC8,
            [0xD3, offset @ 0..=63] => r.offset = offset.into(),
            [0xD9, phases] if phases & 0x0F != 0 && phases & 0xF0 != 0 => {}
            [0xDA, pins @ (0x02 | 0x12)] => r.alternate_com_pins = pins == 0x12,
            // The SSD1306's table stops at 0x30, but the driver sends 0x40 and panels take it.
            [0xDB, level] if !is_ssd1306 || matches!(level, 0x00 | 0x20 | 0x30 | 0x40) => {}
            [0xD5, _] | [0xE3] => {}
            _ => return None,
        }
        Some(())
    }

    fn data(&mut self, byte: u8) {
        let r = &mut self.registers;
        if std::mem::take(&mut r.nibble_was_set) && r.column != r.start_column {
            self.complain(
                "one column nibble was set where the datasheet leaves the other in doubt".into(),
            );
        }
        if !self.registers.partial.is_empty() {
            self.complain("data came in the middle of a command".into());
        }
        let columns = self.columns();
        let r = &mut self.registers;
        if r.column >= columns {
            return self.complain("data was written past the last column".into());
        }
        // The remap applies as data is written, so it does not turn what is already there.
        let segment = if r.segments_reversed { columns - 1 - r.column } else { r.column };
        self.ram[r.page][segment] = (byte, true);

        let advance = |at: &mut usize, [first, last]: [usize; 2]| {
            let wraps = *at >= last;
            *at = if wraps { first } else { *at + 1 };
            wraps
        };
        match r.addressing {
            Addressing::Page if self.chip == PanelChip::Sh1106 => r.column += 1,
            Addressing::Page => _ = advance(&mut r.column, [r.start_column, 127]),
            Addressing::Horizontal => {
                _ = advance(&mut r.column, r.window.0) && advance(&mut r.page, r.window.1)
            }
            Addressing::Vertical => {
                _ = advance(&mut r.page, r.window.1) && advance(&mut r.column, r.window.0)
            }
        }
    }

    /// The byte of RAM and the bit that light a pixel. Modules mount the glass so that the picture
    /// is upright when both the segments and the rows are reversed.
    fn under(&self, x: usize, y: usize) -> ((u8, bool), usize) {
        let r = &self.registers;
        let com = if r.com_reversed { y } else { self.height - 1 - y };
        let row = (com + r.start_line + r.offset) % 64;
        (self.ram[row / 8][(self.columns() + 128) / 2 - 1 - x], row % 8)
    }

    fn check_picture(&mut self) {
        if self.registers.rows != self.height
            || self.registers.alternate_com_pins != (self.height == 64)
        {
            self.complain(format!("lit with the wrong row set-up for {} rows", self.height));
        }
        if (0..128).any(|x| (0..self.height).step_by(8).any(|y| !self.under(x, y).0.1)) {
            self.complain("lit while its RAM held power-up noise".into());
        }
    }

    pub fn pixels(&self) -> Option<Pixels> {
        self.is_lit().then(|| {
            let mut pixels = Pixels::new();
            for (x, y) in (0..128).flat_map(|x| (0..self.height).map(move |y| (x, y))) {
                let ((byte, _), bit) = self.under(x, y);
                pixels.set(
                    x as u32,
                    y as u32,
                    self.registers.all_on || (byte >> bit & 1 == 1) != self.registers.inverted,
                );
            }
            pixels
        })
    }
}
