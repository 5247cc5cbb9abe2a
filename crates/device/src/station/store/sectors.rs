//! A layer between the flash and `sequential-storage`. It makes erases and wipes all or nothing, and
//! keeps another program's data from being read as ours.
//!
//! ```text
//!   a sector of 4,096 bytes   | a page of 4,088, for sequential-storage | an 8-byte seal |
//! ```
//!
//! A sector without a [seal](super::seal) reads as blank, whatever it holds. It is erased and sealed
//! when it is first written to. When `sequential-storage` erases a page, only the seal is broken. So a
//! power cut leaves the page either intact or blank, where bare flash could leave one that looks full
//! but has lost its items.
//!
//! A wipe has three steps:
//!
//! 1. One seal is marked. From that moment every sector reads as blank.
//! 2. The seals of the other sectors are broken.
//! 3. The marked seal is broken.
//!
//! If the power fails after the first step, the other two are carried out before the next write.

use embassy_futures::yield_now;
use embedded_storage::nor_flash::{ErrorType, MultiwriteNorFlash, NorFlashErrorKind};
use embedded_storage_async::nor_flash::{NorFlash, ReadNorFlash};

use super::seal::{BREAK, SEAL, Seal, WIPE_MARK};

/// The number of sectors in the store.
pub const COUNT: u32 = 16;
/// The bytes in a sector, which is the unit that the flash erases.
pub const SECTOR: u32 = 4096;
/// The bytes of a sector that come before its seal.
pub const PAGE: u32 = SECTOR - SEAL.len() as u32;

/// The store's sectors, seen as a run of pages with no seals between them.
pub struct Sectors<F> {
    flash: F,
    /// The address of the first sector.
    start: u32,
    /// What each sector's seal said when it was last read or written.
    seals: [Seal; COUNT as usize],
    /// Whether a wipe has been marked and not finished.
    is_wiped: bool,
}

type FlashResult<T = ()> = Result<T, NorFlashErrorKind>;

fn failed<E>(_: E) -> NorFlashErrorKind {
    NorFlashErrorKind::Other
}

impl<F: MultiwriteNorFlash> Sectors<F> {
    /// Every page reads as blank until [`Self::read_seals`] is called.
    pub fn new(flash: F, start: u32) -> Self {
        const {
            assert!(F::ERASE_SIZE == SECTOR as usize && 4 % F::WRITE_SIZE == 0 && F::READ_SIZE == 1)
        };
        Self { flash, start, seals: [Seal::Missing; _], is_wiped: false }
    }

    /// Finds out which sectors belong to the store.
    pub fn read_seals(&mut self) -> FlashResult {
        (0..COUNT).try_for_each(|sector| self.read_seal(sector).map(drop))
    }

    pub fn is_of_later_release(&self) -> bool {
        !self.is_wiped && self.seals.contains(&Seal::Later)
    }

    /// Empties the store, whatever its version and whatever its pages hold.
    pub fn wipe(&mut self) -> FlashResult {
        self.read_seals()?;
        // Once a seal has the mark the store is empty, even if the rest fails for now.
        self.mark_and_break_seals().or_else(|error| if self.is_wiped { Ok(()) } else { Err(error) })
    }

    /// The three steps of a wipe. It is safe to start them again after a power cut.
    fn mark_and_break_seals(&mut self) -> FlashResult {
        for sector in 0..COUNT {
            let needs_mark = match self.seal(sector) {
                Seal::Missing => false,
                // If a worn seal does not take the mark, the next one is tried.
                Seal::Current | Seal::Later => !self.is_wiped,
                // A mark whose write was cut short may read differently next time.
                Seal::Wiped => true,
            };
            if needs_mark {
                self.overwrite_seal(sector, &WIPE_MARK).ok();
            }
        }
        for kind in [Seal::Current, Seal::Later, Seal::Wiped] {
            for sector in 0..COUNT {
                if self.seal(sector) == kind {
                    self.break_seal(sector)?;
                }
            }
        }
        self.is_wiped = false;
        Ok(())
    }

    fn seal(&self, sector: u32) -> Seal {
        self.seals[sector as usize]
    }

    fn sector_address(&self, sector: u32) -> u32 {
        self.start + sector * SECTOR
    }

    fn read_seal(&mut self, sector: u32) -> FlashResult<Seal> {
        let mut bytes = [0; SEAL.len()];
        self.flash.read(self.sector_address(sector) + PAGE, &mut bytes).map_err(failed)?;
        let seal = Seal::from_bytes(bytes);
        self.seals[sector as usize] = seal;
        self.is_wiped |= seal == Seal::Wiped;
        Ok(seal)
    }

    /// Clears the bits of a seal that are clear in `bytes`, and returns what the seal says now.
    fn overwrite_seal(&mut self, sector: u32, bytes: &[u8; SEAL.len()]) -> FlashResult<Seal> {
        // A write that reports a failure may still have changed some bits, so only reading tells.
        self.flash.write(self.sector_address(sector) + PAGE, bytes).ok();
        self.read_seal(sector)
    }

    fn break_seal(&mut self, sector: u32) -> FlashResult {
        match self.overwrite_seal(sector, &BREAK)? {
            Seal::Missing => Ok(()),
            _ => Err(NorFlashErrorKind::Other),
        }
    }

    /// The sector that holds an offset into the pages, and the offset's address in flash. It fails if
    /// `length` bytes from there would leave the page.
    fn locate(&self, offset: u32, length: usize) -> FlashResult<(u32, u32)> {
        let sector = offset / PAGE;
        let within = offset % PAGE;
        if sector >= COUNT || within + length as u32 > PAGE {
            return Err(NorFlashErrorKind::OutOfBounds);
        }
        Ok((sector, self.sector_address(sector) + within))
    }

    /// Writes bytes and reads them back, since worn flash fails without reporting it.
    fn program(&mut self, address: u32, bytes: &[u8]) -> FlashResult {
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

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> FlashResult {
        let (sector, address) = self.locate(offset, bytes.len())?;
        if self.is_wiped || self.seal(sector) != Seal::Current {
            bytes.fill(0xFF);
            return Ok(());
        }
        self.flash.read(address, bytes).map_err(failed)
    }

    fn capacity(&self) -> usize {
        (COUNT * PAGE) as usize
    }
}

impl<F: MultiwriteNorFlash> NorFlash for Sectors<F> {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = PAGE as usize;

    async fn erase(&mut self, from: u32, to: u32) -> FlashResult {
        for sector in from / PAGE..(to / PAGE).min(COUNT) {
            if self.seal(sector) == Seal::Current {
                self.break_seal(sector)?;
            }
        }
        Ok(())
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> FlashResult {
        if self.is_wiped {
            self.mark_and_break_seals()?;
        }
        let (sector, address) = self.locate(offset, bytes.len())?;
        if self.seal(sector) != Seal::Current {
            let start = self.sector_address(sector);
            self.flash.erase(start, start + SECTOR).map_err(failed)?;
            self.program(start + PAGE, &SEAL)?;
            self.seals[sector as usize] = Seal::Current;
        }
        self.program(address, bytes)?;
        // An erase keeps interrupts off for up to 400 ms. Yielding lets the watchdog be fed.
        yield_now().await;
        Ok(())
    }
}
