//! Command bytes for the panel, from the `ssd1306` driver.
//!
//! The driver is given a buffer in place of the bus. A whole sequence of commands then takes one
//! transaction, and the few that would do harm can be left out.

use core::ops::Deref;

use display_interface::{DataFormat, DisplayError, WriteOnlyDataCommand};
use lifelet_app::{Lighting, Panel};
use ssd1306::Ssd1306;
use ssd1306::command::{AddrMode, Command};
use ssd1306::prelude::{DisplayRotation, DisplaySize128x32, DisplaySize128x64};

use crate::Controller;

const ADDRESS_MODE: u8 = 0x20;
const STOP_SCROLL: u8 = 0x2E;
const CONTRAST: u8 = 0x81;
const CHARGE_PUMP: u8 = 0x8D;
const DISPLAY_OFF: u8 = 0xAE;
const DISPLAY_ON: u8 = 0xAF;

/// A sequence of encoded commands.
#[derive(Default)]
pub(crate) struct Commands {
    bytes: heapless::Vec<u8, 32>,
    /// The opcodes to drop when the driver sends them.
    left_out: &'static [u8],
}

impl Commands {
    pub fn of(commands: &[Command]) -> Self {
        let mut encoded = Self::default();
        commands.iter().for_each(|&command| encoded.push(command));
        encoded
    }

    /// Every command that a panel needs after power-up, except the one that switches it on. If the
    /// panel is already running, they change nothing and do not make it blink.
    pub fn configure(panel: Panel, controller: Controller, lighting: Lighting) -> Self {
        let left_out: &[u8] = match controller {
            Controller::Ssd1306 => &[DISPLAY_OFF, DISPLAY_ON, CONTRAST],
            // In place of a charge pump the SH1106 has a DC-DC converter, whose command (AD) is
            // allowed only while the display is off. It is never sent: the converter is enabled
            // at power-up and by a reset, and nothing here disables it.
            Controller::Sh1106 => {
                &[DISPLAY_OFF, DISPLAY_ON, CONTRAST, ADDRESS_MODE, STOP_SCROLL, CHARGE_PUMP]
            }
        };
        let mut commands = Self { left_out, ..Self::default() };
        let rotation =
            if lighting.flipped { DisplayRotation::Rotate180 } else { DisplayRotation::Rotate0 };
        // Page addressing is the one mode that both chips have, and the one they wake up in.
        let written = match panel {
            Panel::Short => Ssd1306::new(&mut commands, DisplaySize128x32, rotation)
                .init_with_addr_mode(AddrMode::Page),
            _ => Ssd1306::new(&mut commands, DisplaySize128x64, rotation)
                .init_with_addr_mode(AddrMode::Page),
        };
        debug_assert!(written.is_ok());
        commands.left_out = &[];
        commands.push(Command::Contrast(lighting.contrast));
        commands
    }

    pub fn push(&mut self, command: Command) {
        let written = command.send(&mut &mut *self);
        debug_assert!(written.is_ok());
    }
}

impl Deref for Commands {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl WriteOnlyDataCommand for &mut Commands {
    fn send_commands(&mut self, command: DataFormat<'_>) -> Result<(), DisplayError> {
        match command {
            DataFormat::U8([opcode, ..]) if self.left_out.contains(opcode) => Ok(()),
            DataFormat::U8(bytes) => {
                self.bytes.extend_from_slice(bytes).map_err(|_| DisplayError::OutOfBoundsError)
            }
            _ => Err(DisplayError::DataFormatNotImplemented),
        }
    }

    fn send_data(&mut self, _: DataFormat<'_>) -> Result<(), DisplayError> {
        Err(DisplayError::DataFormatNotImplemented)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn configuring_neither_switches_the_panel_nor_sends_an_sh1106_what_it_lacks() {
        let mut lighting =
            lifelet_app::App::new(&mut Default::default(), Panel::Tall, 0).lighting();
        lighting.contrast = 0x77;
        assert_eq!(
            *Commands::configure(Panel::Tall, Controller::Ssd1306, lighting),
            *b"\xD5\x80\xA8\x3F\xD3\x00\x40\x8D\x14\x20\x02\xDA\x12\xA1\xC8\xD9\x21\xDB\x40\xA4\xA6\x2E\x81\x77"
        );
        lighting.flipped = true;
        assert_eq!(
            *Commands::configure(Panel::Short, Controller::Sh1106, lighting),
            *b"\xD5\x80\xA8\x1F\xD3\x00\x40\xDA\x02\xA0\xC0\xD9\x21\xDB\x40\xA4\xA6\x81\x77"
        );
    }
}
