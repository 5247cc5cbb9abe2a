//! The few functions of the boot ROM that the firmware calls. The ROM's own code is not ours to ship,
//! so its table leads to addresses at which the emulator does the work.

use lifelet_image::Family;

use super::{FLASH, Microcontroller};
use crate::cpu::{LR, PC};

pub(crate) const END: u32 = 0x1000;

const LOOKUP: u32 = 0x100;
const FUNCTIONS: u32 = 0x200;
const TAGS: [&[u8; 2]; 8] = [b"IF", b"EX", b"RE", b"RP", b"FC", b"C4", b"UB", b"RB"];

const SECTOR: usize = 4096;
const PAGE: usize = 256;

/// The longest that the Pico's flash chip, a W25Q16JV, may take.
const ERASE_MICROSECONDS: u64 = 400_000;
const PROGRAM_MICROSECONDS: u64 = 3000;

/// The version at 0x13, and the pointers to the lookup function at 0x16 and 0x18.
pub(super) fn read(address: u32) -> Option<u32> {
    match address {
        0x10 => Some(2 << 24),
        0x14 => Some((LOOKUP | 1) << 16),
        0x18 => Some(LOOKUP | 1),
        _ => None,
    }
}

impl Microcontroller {
    /// Does what the function that the CPU has come to would, and returns from it. It gives its cycles.
    pub fn call_rom(&mut self, registers: &mut [u32; 16]) -> u64 {
        let [a, b, c, ..] = *registers;
        let function =
            registers[PC].checked_sub(FUNCTIONS).and_then(|offset| TAGS.get(offset as usize / 4));
        let microseconds = match function.copied() {
            None if registers[PC] == LOOKUP => {
                let tag = (if self.family == Family::Rp2040 { b } else { a } as u16).to_le_bytes();
                TAGS.iter().position(|&known| *known == tag).map(|index| {
                    registers[0] = (FUNCTIONS + 4 * index as u32) | 1;
                    0
                })
            }
            Some(b"IF") => Some(0),
            Some(b"EX") => {
                self.state.flash_is_mapped = false;
                Some(0)
            }
            // An RP2040 needs its boot2 to be run again too.
            Some(b"FC") => {
                self.state.flash_is_mapped |= self.family == Family::Rp2350;
                Some(0)
            }
            Some(b"RE") => self.flash_at(a, b, SECTOR).map(|bytes| {
                bytes.fill(0xFF);
                (bytes.len() / SECTOR) as u64 * ERASE_MICROSECONDS
            }),
            Some(b"RP") => self.ram(b, c as usize).map(|data| data.to_vec()).and_then(|data| {
                self.flash_at(a, c, PAGE)?.iter_mut().zip(&data).for_each(|(old, new)| *old &= new);
                Some((data.len() / PAGE) as u64 * PROGRAM_MICROSECONDS)
            }),
            Some(b"C4") => {
                let source = b
                    .checked_sub(FLASH)
                    .and_then(|at| self.flash.get(at as usize..)?.get(..c as usize));
                source
                    .map(<[u8]>::to_vec)
                    .and_then(|data| self.ram(a, data.len()).map(|to| to.copy_from_slice(&data)))
                    .map(|()| 1)
            }
            // The RP2350's is a general restart, of which type 2 is into BOOTSEL mode.
            Some(tag) if tag == b"UB" || a & 0xF == 2 => {
                self.is_in_bootloader = true;
                Some(0)
            }
            _ => None,
        };
        self.fault = self.fault.or(microseconds.is_none().then_some(registers[PC]));
        (registers[PC], self.attention_at) = (registers[LR] & !1, 0);
        microseconds.unwrap_or(0) * self.map.megahertz
    }

    /// Flash can be changed only in whole units, and while no code is being run from it.
    fn flash_at(&mut self, offset: u32, length: u32, unit: usize) -> Option<&mut [u8]> {
        let (offset, length) = (offset as usize, length as usize);
        let is_allowed = offset.is_multiple_of(unit)
            && length.is_multiple_of(unit)
            && !self.state.flash_is_mapped;
        self.flash.get_mut(offset..offset + length).filter(|_| is_allowed)
    }
}
