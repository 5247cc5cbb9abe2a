//! A panel on four-wire SPI.

use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiDevice;

use super::{Fault, Port};

/// A panel on SPI, with a pin that tells data from commands.
///
/// The writes block: a whole frame takes a millisecond or two, which is not worth a DMA channel.
/// SPI has no acknowledgement, so a missing panel goes unnoticed.
pub struct SpiPort<S, DC> {
    device: S,
    data_or_command: DC,
}

impl<S: SpiDevice, DC: OutputPin> SpiPort<S, DC> {
    /// `device` is in mode 0, at no more than 10 MHz for an SSD1306 or 4 MHz for an SH1106.
    pub fn new(device: S, data_or_command: DC) -> Self {
        Self { device, data_or_command }
    }
}

impl<S: SpiDevice, DC: OutputPin> Port for SpiPort<S, DC> {
    fn overhead(commands: usize) -> usize {
        commands
    }

    async fn write(&mut self, commands: &[u8], data: &[u8]) -> Result<(), Fault> {
        for (is_data, bytes) in [(false, commands), (true, data)] {
            if !bytes.is_empty() {
                self.data_or_command.set_state(is_data.into()).map_err(|_| Fault::Transfer)?;
                self.device.write(bytes).map_err(|_| Fault::Transfer)?;
            }
        }
        Ok(())
    }
}
