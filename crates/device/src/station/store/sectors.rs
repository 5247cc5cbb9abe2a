//! Flash whose erases are all or nothing, and in which nobody else's data can be mistaken for ours.
//!
//! ```text
//!   a sector of 4,096 bytes   | a page of 4,088, for sequential-storage | "Lifelt", version, !version |
//! ```
//!
//! A sector without that seal reads as blank, whatever it holds, and is erased and sealed when it is
//! first written to. To erase a page is only to break its seal. So an erase that is cut short leaves a
//! blank page, where bare flash would leave one that looks full and has lost its items.

use embassy_futures::yield_now;
use embedded_storage::nor_flash::{ErrorType, MultiwriteNorFlash, NorFlashErrorKind};
use embedded_storage_async::nor_flash::{NorFlash, ReadNorFlash};

pub const COUNT: u32 = 16;
pub const SECTOR: u32 = 4096;
pub const PAGE: u32 = SECTOR - SEAL.len() as u32;

/// With its complement beside it, a version that is half written is no version.
const VERSION: u8 = 1;
const SEAL: [u8; 8] = [b'L', b'i', b'f', b'e', b'l', b't', VERSION, !VERSION];

pub struct Sectors<F> {
    flash: F,
    start: u32,
    /// A bit for each sector that has our seal, and for each that has a later release's.
    sealed: u32,
    later: u32,
}

type Outcome = Result<(), NorFlashErrorKind>;

fn failed<E>(_: E) -> NorFlashErrorKind {
    NorFlashErrorKind::Other
}

impl<F: MultiwriteNorFlash> Sectors<F> {
    pub fn new(mut flash: F, start: u32) -> Self {
        const {
            assert!(F::ERASE_SIZE == SECTOR as usize && 4 % F::WRITE_SIZE == 0 && F::READ_SIZE == 1)
        };
        let (mut sealed, mut later) = (0, 0);
        for sector in 0..COUNT {
            let mut seal = [0; 8];
            flash.read(start + sector * SECTOR + PAGE, &mut seal).ok();
            let [name @ .., version, complement] = seal;
            sealed |= u32::from(seal == SEAL) << sector;
            later |= u32::from(name == SEAL[..6] && version == !complement && version > VERSION)
                << sector;
        }
        Self { flash, start, sealed, later }
    }

    pub fn is_of_later_release(&self) -> bool {
        self.later != 0
    }

    /// An offset's sector, its address, and whether that sector is sealed. No access leaves its page.
    fn locate(&self, offset: u32, length: usize) -> Result<(u32, u32, bool), NorFlashErrorKind> {
        let (sector, within) = (offset / PAGE, offset % PAGE);
        if sector >= COUNT || within + length as u32 > PAGE {
            return Err(NorFlashErrorKind::OutOfBounds);
        }
        Ok((sector, self.start + sector * SECTOR + within, self.sealed >> sector & 1 == 1))
    }

    fn seal_at(&self, sector: u32) -> u32 {
        self.start + sector * SECTOR + PAGE
    }

    /// Worn flash fails silently, so it is read back.
    fn program(&mut self, address: u32, bytes: &[u8]) -> Outcome {
        self.flash.write(address, bytes).map_err(failed)?;
        for (address, meant) in (address..).step_by(32).zip(bytes.chunks(32)) {
            let found = &mut [0; 32][..meant.len()];
            self.flash.read(address, found).map_err(failed)?;
            if found != meant {
                return Err(NorFlashErrorKind::Other);
            }
        }
        Ok(())
    }
}

impl<F> ErrorType for Sectors<F> {
    type Error = NorFlashErrorKind;
}

impl<F: MultiwriteNorFlash> ReadNorFlash for Sectors<F> {
    const READ_SIZE: usize = 1;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Outcome {
        match self.locate(offset, bytes.len())? {
            (_, address, true) => self.flash.read(address, bytes).map_err(failed)?,
            _ => bytes.fill(0xFF),
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        (COUNT * PAGE) as usize
    }
}

impl<F: MultiwriteNorFlash> NorFlash for Sectors<F> {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = PAGE as usize;

    async fn erase(&mut self, from: u32, to: u32) -> Outcome {
        for sector in from / PAGE..(to / PAGE).min(COUNT) {
            if (self.sealed | self.later) >> sector & 1 == 1 {
                self.program(self.seal_at(sector), &[0; 4])?;
                self.sealed &= !(1 << sector);
                self.later &= !(1 << sector);
            }
        }
        Ok(())
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> Outcome {
        let (sector, address, is_sealed) = self.locate(offset, bytes.len())?;
        if !is_sealed {
            let start = self.start + sector * SECTOR;
            self.flash.erase(start, start + SECTOR).map_err(failed)?;
            self.program(self.seal_at(sector), &SEAL)?;
            self.sealed |= 1 << sector;
        }
        self.program(address, bytes)?;
        // Each may have kept interrupts off for a long time.
        yield_now().await;
        Ok(())
    }
}
