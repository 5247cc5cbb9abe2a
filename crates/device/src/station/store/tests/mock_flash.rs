//! A flash chip in memory, with the faults that the store must survive.

use embedded_storage::nor_flash::{
    ErrorType, MultiwriteNorFlash, NorFlash, NorFlashErrorKind, ReadNorFlash,
};

use super::{COUNT, SECTOR, STORE_BYTES};

/// NOR flash whose power fails after some bytes. The byte in hand is then half written, and a sector
/// that was being erased has any bits at all in the part that was reached.
#[derive(Clone)]
pub struct MockFlash {
    pub bytes: Vec<u8>,
    pub bytes_left: Option<usize>,
    pub is_dead: bool,
    /// One read fails, after so many.
    pub reads_left: Option<usize>,
    /// The addresses of worn bytes, which no write changes.
    pub worn: Vec<usize>,
    pub erases: [u32; COUNT as usize],
    pub rng: fastrand::Rng,
}

impl MockFlash {
    pub fn filled(byte: impl FnMut() -> u8) -> Self {
        let bytes = std::iter::repeat_with(byte).take(STORE_BYTES as usize).collect();
        Self {
            bytes,
            bytes_left: None,
            is_dead: false,
            reads_left: None,
            worn: Vec::new(),
            erases: [0; _],
            rng: fastrand::Rng::with_seed(1),
        }
    }

    pub fn blank() -> Self {
        Self::filled(|| 0xFF)
    }

    /// How many of `wanted` bytes there is power for.
    fn spend(&mut self, wanted: usize) -> Result<usize, NorFlashErrorKind> {
        if self.is_dead {
            return Err(NorFlashErrorKind::Other);
        }
        let done = self.bytes_left.map_or(wanted, |left| left.min(wanted));
        self.bytes_left = self.bytes_left.map(|left| left - done);
        self.is_dead = done < wanted;
        Ok(done)
    }
}

impl ErrorType for MockFlash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for MockFlash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        if let Some(left) = self.reads_left.take() {
            self.reads_left = Some(left.checked_sub(1).ok_or(NorFlashErrorKind::Other)?);
        }
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        self.spend(0).map(drop)
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl NorFlash for MockFlash {
    const WRITE_SIZE: usize = 1;
    const ERASE_SIZE: usize = 4096;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        let done = self.spend((to - from) as usize)?;
        self.erases[(from / SECTOR) as usize] += 1;
        let reached = &mut self.bytes[from as usize..][..done];
        if self.is_dead && done % 2 == 1 {
            self.rng.fill(reached)
        } else {
            reached.fill(0xFF)
        }
        self.spend(0).map(drop)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        let done = self.spend(bytes.len())?;
        for (index, (old, new)) in
            self.bytes[offset as usize..].iter_mut().zip(bytes).enumerate().take(done + 1)
        {
            if !self.worn.contains(&(offset as usize + index)) {
                *old &= new | if index == done { self.rng.u8(..) } else { 0 };
            }
        }
        self.spend(0).map(drop)
    }
}

impl MultiwriteNorFlash for MockFlash {}

/// A copy of the chip whose power fails after `bytes` bytes. `seed` decides the half-written bits.
pub fn failing_after(chip: &MockFlash, bytes: usize, seed: u64) -> MockFlash {
    let rng = fastrand::Rng::with_seed(seed);
    MockFlash { bytes_left: Some(bytes), is_dead: false, rng, ..chip.clone() }
}
