//! Reads the defmt log from the firmware's RTT buffer, as a debug probe does.

use anyhow::{Context, Result};
use defmt_decoder::Table;
use lifelet_image::Image;

use crate::chip::Microcontroller;

/// Offsets in the RTT control block: the first channel's buffer, its size and its two cursors.
const BUFFER: u32 = 28;
const SIZE: u32 = 32;
const WRITTEN: u32 = 36;
const READ: u32 = 40;

pub(crate) struct LogReader {
    table: Table,
    control_block: u32,
    /// The start of a message whose end has not come yet.
    partial: Vec<u8>,
    pub lines: Vec<String>,
}

impl LogReader {
    pub fn new(image: &Image) -> Result<Self> {
        let table = Table::parse(image.elf())?.context("the image has no defmt table")?;
        Ok(Self {
            table,
            control_block: image.symbol("_SEGGER_RTT")?,
            partial: Vec::new(),
            lines: Vec::new(),
        })
    }

    pub fn poll(&mut self, chip: &mut Microcontroller) {
        if chip.ram(self.control_block, 10).is_none_or(|id| id != b"SEGGER RTT") {
            return;
        }
        let [buffer, size, written, mut read] =
            [BUFFER, SIZE, WRITTEN, READ].map(|at| chip.read::<4>(self.control_block + at));
        // While start-up is still copying the block into place, the cursors are junk.
        if written.max(read) >= size || chip.ram(buffer, size as usize).is_none() {
            return;
        }
        while read != written {
            let byte = chip.read::<1>(buffer + read) as u8;
            read = (read + 1) % size;
            self.partial.push(byte);
            if byte == 0 {
                self.decode();
            }
        }
        chip.write::<4>(self.control_block + READ, read);
    }

    fn decode(&mut self) {
        let message = std::mem::take(&mut self.partial);
        if message.len() > 1 {
            let mut decoder = self.table.new_stream_decoder();
            decoder.received(&message);
            self.lines.push(decoder.decode().map_or_else(
                |error| format!("(undecodable: {error})"),
                |frame| frame.display(false).to_string(),
            ));
        }
    }
}
