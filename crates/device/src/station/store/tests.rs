use std::collections::BTreeMap;

use embassy_futures::block_on;
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use lifelet_core::{Edges, Grid, Rule};
use lifelet_link::{Cells, Find};

use super::*;

/// NOR flash whose power fails after some bytes. The byte in hand is then half written, and a sector
/// that was being erased has any bits at all in the part that was reached.
#[derive(Clone)]
struct MockFlash {
    bytes: Vec<u8>,
    bytes_left: Option<usize>,
    is_dead: bool,
    /// One read fails, after so many.
    reads_left: Option<usize>,
    /// The addresses of worn bytes, which no write changes.
    worn: Vec<usize>,
    erases: [u32; COUNT as usize],
    rng: fastrand::Rng,
}

impl MockFlash {
    fn filled(byte: impl FnMut() -> u8) -> Self {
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

    fn blank() -> Self {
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

/// A key's number, and a number that decides its value. 0 removes it.
type Write = (u8, u32);
type Contents = BTreeMap<u8, Vec<u8>>;

fn bytes_of(value: &impl Serialize) -> Vec<u8> {
    postcard::to_slice(value, &mut [0; 2000]).unwrap().into()
}

fn value((key, number): Write) -> Vec<u8> {
    let mut grid = <Grid![128, 64]>::new();
    let mut pages = [0; _];
    let name = format!("{number:40}");
    grid.fill_with_soup(number.into());
    match key {
        _ if number == 0 => Vec::new(),
        0 => bytes_of(&Settings::from_fn(|_| number)),
        1 => bytes_of(&Finds::from_iter([Find { seed: !number, lifespan: 9999 }; 10])),
        _ => bytes_of(&Pattern::new(
            &name,
            Rule::DAY_AND_NIGHT,
            Edges::Dead,
            Cells::pack(&grid, &mut pages).unwrap(),
        )),
    }
}

fn put(store: &mut Store<'_, &mut MockFlash>, write: Write) -> Result<(), Refusal> {
    let key = match write.0 {
        0 => ItemKey::Settings,
        1 => ItemKey::Finds,
        number => ItemKey::Pattern(number - FIRST_PATTERN),
    };
    let bytes = value(write);
    store.buffers[1][..bytes.len()].copy_from_slice(&bytes);
    block_on(store.put_buffered(key, bytes.len()))
}

/// Switches on, reads everything, and makes some writes. It gives what it read, and whether all worked.
fn boot_and_write(chip: &mut MockFlash, writes: &[Write]) -> (Contents, Result<(), Refusal>) {
    let mut buffers = [[0; _]; _];
    let mut contents = Contents::new();
    let mut store = Store::new(chip, 0, &mut buffers);
    block_on(store.load(|item| {
        let (key, bytes) = match item {
            StoredItem::Settings(settings) => {
                (0, (settings != Settings::default()).then(|| bytes_of(&settings)))
            }
            StoredItem::Finds(finds) => (1, (!finds.is_empty()).then(|| bytes_of(&finds))),
            StoredItem::Pattern(slot, pattern) => {
                (FIRST_PATTERN + slot, pattern.as_ref().map(bytes_of))
            }
        };
        contents.insert(key, bytes.unwrap_or_default());
    }));
    contents.retain(|_, bytes| !bytes.is_empty());
    let loaded = store.fault.map_or(Ok(()), Err);
    let written = writes.iter().try_for_each(|&write| put(&mut store, write));
    (contents, loaded.and(written))
}

fn contents(chip: &mut MockFlash) -> Contents {
    chip.bytes_left = None;
    chip.is_dead = false;
    let (contents, outcome) = boot_and_write(chip, &[]);
    outcome.map(|()| contents).unwrap()
}

fn with(mut contents: Contents, write: Write) -> Contents {
    contents.insert(write.0, value(write));
    contents.retain(|_, bytes| !bytes.is_empty());
    contents
}

fn every_key() -> impl Iterator<Item = u8> {
    [0, 1].into_iter().chain(FIRST_PATTERN..FIRST_PATTERN + Library::SLOTS)
}

/// Every key is used, and the next such write will move a page's items to another.
fn about_to_move_a_page(key: u8) -> MockFlash {
    let mut chip = MockFlash::blank();
    boot_and_write(&mut chip, &every_key().zip(1..).collect::<Vec<_>>()).1.unwrap();
    for number in 100.. {
        let mut next = chip.clone();
        boot_and_write(&mut next, &[(key, number)]).1.unwrap();
        if next.bytes[PAGE as usize] == 0 {
            break;
        }
        chip = next;
    }
    chip
}

/// Cuts the power at every byte of a write, and gives how many there are.
fn cut_everywhere(chip: &MockFlash, write: Write) -> usize {
    let old = contents(&mut chip.clone());
    let new = with(old.clone(), write);
    let is_done_within = |&cut: &usize| {
        let mut chip = MockFlash {
            bytes_left: Some(cut),
            rng: fastrand::Rng::with_seed(cut as u64),
            ..chip.clone()
        };
        if boot_and_write(&mut chip, &[write]).1.is_ok() {
            assert!(contents(&mut chip) == new);
            return true;
        }
        // Every other time, the power fails again while the damage is being made good.
        chip.bytes_left = Some(chip.rng.usize(..8000) * (cut % 2));
        chip.is_dead = cut % 2 == 0;
        boot_and_write(&mut chip, &[]).1.ok();

        let found = contents(&mut chip);
        assert!(found == old || found == new, "{write:?} cut after {cut} bytes");
        let (again, outcome) = boot_and_write(&mut chip, &[(FIRST_PATTERN + 5, 77)]);
        assert!(again == found && outcome.is_ok(), "{write:?} cut after {cut} bytes");
        assert!(
            contents(&mut chip) == with(found, (FIRST_PATTERN + 5, 77)),
            "{write:?} cut after {cut} bytes"
        );
        false
    };
    // There are thousands of cuts, so threads share them.
    const THREADS: usize = 4;
    std::thread::scope(|scope| {
        let shares: [_; THREADS] = std::array::from_fn(|first| {
            scope.spawn(move || (first..).step_by(THREADS).find(is_done_within))
        });
        shares.into_iter().filter_map(|share| share.join().unwrap()).min().unwrap()
    })
}

#[test]
fn a_power_cut_in_the_first_write_leaves_nothing_or_all_of_it() {
    let mut rng = fastrand::Rng::with_seed(3);
    assert!(cut_everywhere(&MockFlash::filled(|| rng.u8(..)), (0, 5)) > 4096);
}

#[test]
fn a_power_cut_in_any_kind_of_write_leaves_the_old_item_or_the_new() {
    let mut chip = MockFlash::blank();
    boot_and_write(&mut chip, &[(0, 1), (1, 2), (FIRST_PATTERN, 3)]).1.unwrap();
    let kinds = [(0, 9), (1, 9), (FIRST_PATTERN, 9), (FIRST_PATTERN + 1, 9), (FIRST_PATTERN, 0)];
    assert_eq!(kinds.map(|write| cut_everywhere(&chip, write)), [20, 80, 1084, 1084, 12]);
}

#[test]
fn a_power_cut_while_a_page_is_moved_harms_no_item() {
    assert!(
        cut_everywhere(&about_to_move_a_page(FIRST_PATTERN + 9), (FIRST_PATTERN + 9, 9))
            > 4096 + 3 * 1084
    );
}

#[test]
fn random_writes_and_cuts_agree_with_a_plain_map() {
    let mut chip = MockFlash::blank();
    let mut model = Contents::new();
    let keys = every_key().collect::<Vec<_>>();
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..3000 {
        let write = (keys[rng.usize(..keys.len())], rng.u32(..8));
        chip.bytes_left = rng.bool().then(|| rng.usize(..9000));
        let is_done = boot_and_write(&mut chip, &[write]).1.is_ok();
        let new = with(model.clone(), write);
        let found = contents(&mut chip);
        assert!(found == new || !is_done && found == model);
        model = found;
    }
}

#[test]
fn blank_or_foreign_flash_is_empty_and_is_left_alone_until_a_write() {
    let mut rng = fastrand::Rng::with_seed(5);
    for mut chip in [MockFlash::blank(), MockFlash::filled(|| 0), MockFlash::filled(|| rng.u8(..))]
    {
        let before = chip.bytes.clone();
        assert!(contents(&mut chip).is_empty() && chip.bytes == before);
        boot_and_write(&mut chip, &[(1, 1)]).1.unwrap();
        assert_eq!(contents(&mut chip), with(Contents::new(), (1, 1)));
    }
}

#[test]
fn a_later_releases_store_is_left_alone_unless_it_is_wiped() {
    let mut chip = MockFlash::blank();
    boot_and_write(&mut chip, &[(1, 1)]).1.unwrap();
    chip.bytes[SECTOR as usize - 2..][..2].copy_from_slice(&[2, !2]);
    let before = chip.bytes.clone();
    assert_eq!(boot_and_write(&mut chip, &[(0, 1)]), (Contents::new(), Err(Refusal::LaterStore)));
    assert!(chip.bytes == before);
    wipe(&mut chip).unwrap();
    assert_eq!(boot_and_write(&mut chip, &[(0, 1)]), (Contents::new(), Ok(())));
}

fn wipe(chip: &mut MockFlash) -> Result<(), Refusal> {
    Store::new(chip, 0, &mut [[0; _]; _]).wipe()
}

/// A copy of the chip whose power fails after `bytes` bytes. `seed` decides the half-written bits.
fn failing_after(chip: &MockFlash, bytes: usize, seed: u64) -> MockFlash {
    let rng = fastrand::Rng::with_seed(seed);
    MockFlash { bytes_left: Some(bytes), is_dead: false, rng, ..chip.clone() }
}

/// What the store holds when the power is back, or why it cannot be read.
fn state(chip: &MockFlash) -> (Contents, Result<(), Refusal>) {
    boot_and_write(&mut MockFlash { bytes_left: None, is_dead: false, ..chip.clone() }, &[])
}

/// Cuts the power at every byte of a wipe, and again at every byte of what finishes that wipe.
fn cut_wipe_everywhere(chip: &MockFlash) {
    let before = state(chip);
    let empty = (Contents::new(), Ok(()));
    assert!(before != empty);
    let mut outcomes = Vec::new();
    for cut in 0.. {
        let mut is_complete = false;
        for seed in 0..8 {
            let mut chip = failing_after(chip, cut, seed);
            let is_acknowledged = wipe(&mut chip).is_ok();
            is_complete = !chip.is_dead;
            let found = state(&chip);
            assert!(found == empty || found == before && !is_acknowledged, "cut at byte {cut}");
            if seed == 0 {
                outcomes.push(found == empty);
                if found == empty {
                    cut_recovery_everywhere(&chip);
                }
            }

            let mut chip = failing_after(&chip, usize::MAX, seed);
            assert_eq!(wipe(&mut chip), Ok(()));
            assert!(state(&chip) == empty, "a second wipe, after a cut at byte {cut}");
        }
        if is_complete {
            break;
        }
    }
    outcomes.dedup();
    assert_eq!(outcomes, [false, true], "the store is as before up to some byte, and then empty");
}

/// A wipe that was cut short is finished by the next write or wipe. No old item may come back.
fn cut_recovery_everywhere(chip: &MockFlash) {
    let write = (1, 77);
    let written = with(Contents::new(), write);
    // The mark, every seal, and then the start of the write's own erase.
    for cut in (0..(1 + COUNT as usize) * 8 + 4).chain([usize::MAX]) {
        let mut writing = failing_after(chip, cut, cut as u64);
        let is_done = boot_and_write(&mut writing, &[write]).1.is_ok();
        assert_eq!(is_done, cut == usize::MAX);
        assert!(contents(&mut writing) == if is_done { written.clone() } else { Contents::new() });

        let mut wiping = failing_after(chip, cut, cut as u64);
        wipe(&mut wiping).ok();
        assert!(contents(&mut wiping).is_empty());
    }
}

/// The address of a byte of a sector's seal.
fn seal_byte(sector: u32, index: usize) -> usize {
    (sector * SECTOR + PAGE) as usize + index
}

#[test]
fn a_power_cut_in_a_wipe_leaves_every_item_or_none() {
    let mut small = MockFlash::blank();
    boot_and_write(&mut small, &[(0, 1), (1, 2), (FIRST_PATTERN, 3)]).1.unwrap();
    cut_wipe_everywhere(&small);
    cut_wipe_everywhere(&about_to_move_a_page(FIRST_PATTERN + 9));
}

#[test]
fn a_power_cut_in_the_wipe_of_a_later_releases_store_leaves_it_locked_or_empty() {
    // All of its sectors are the later release's, or only the last.
    for first in [0, COUNT - 1] {
        let mut chip = about_to_move_a_page(FIRST_PATTERN + 9);
        for sector in first..COUNT {
            chip.bytes[seal_byte(sector, 0)..][..8].copy_from_slice(b"Lifelt\x02\xFD");
        }
        assert_eq!(state(&chip).1, Err(Refusal::LaterStore));
        cut_wipe_everywhere(&chip);
    }
}

#[test]
fn a_power_cut_in_the_wipe_of_a_damaged_store_leaves_it_as_it_was_or_empty() {
    // Every page says that it is full, which `sequential-storage` cannot repair.
    let mut chip = MockFlash::filled(|| 0);
    for sector in 0..COUNT {
        chip.bytes[seal_byte(sector, 0)..][..8].copy_from_slice(&seal::SEAL);
    }
    assert_eq!(state(&chip).1, Err(Refusal::Flash));
    cut_wipe_everywhere(&chip);
}

#[test]
fn a_seal_that_is_too_worn_to_take_the_mark_does_not_stop_a_wipe() {
    let mut chip = about_to_move_a_page(FIRST_PATTERN + 9);
    chip.worn = vec![seal_byte(0, 4)];
    let before = state(&chip);
    for cut in 0..200 {
        let mut chip = failing_after(&chip, cut, 1);
        wipe(&mut chip).ok();
        let found = state(&chip);
        assert!(found == before || found.0.is_empty(), "cut at byte {cut}");
    }
    chip.worn = (0..COUNT).map(|sector| seal_byte(sector, 4)).collect();
    assert_eq!(wipe(&mut chip), Ok(()));
    assert!(contents(&mut chip).is_empty());
}

#[test]
fn no_single_flipped_bit_of_a_seal_passes_for_a_wipe() {
    for bit in 0..64 {
        let bytes = (u64::from_le_bytes(seal::SEAL) ^ 1 << bit).to_le_bytes();
        assert!(seal::Seal::from_bytes(bytes) != seal::Seal::Wiped, "bit {bit}");
    }
}

#[test]
fn a_store_that_has_just_been_wiped_goes_round_its_pages_with_only_the_new_items() {
    let mut chip = about_to_move_a_page(FIRST_PATTERN + 9);
    let mut buffers = [[0; _]; _];
    let mut store = Store::new(&mut chip, 0, &mut buffers);
    let mut model = Contents::new();
    // Writing every key first fills the cache of key pointers, which the wipe makes stale.
    every_key().for_each(|key| put(&mut store, (key, 1)).unwrap());
    store.wipe().unwrap();
    let keys = [0, FIRST_PATTERN + 3].into_iter().chain([FIRST_PATTERN; 100]);
    for write in keys.zip(2..) {
        put(&mut store, write).unwrap();
        model = with(model, write);
    }
    assert!(contents(&mut chip) == model);
}

#[test]
fn a_write_that_the_flash_does_not_take_is_refused() {
    let mut chip = MockFlash::blank();
    boot_and_write(&mut chip, &[(0, 1)]).1.unwrap();
    chip.bytes[100..200].fill(0);
    assert_eq!(boot_and_write(&mut chip, &[(FIRST_PATTERN, 1)]).1, Err(Refusal::Flash));
    assert_eq!(contents(&mut chip), with(Contents::new(), (0, 1)));
}

/// Each day has ten saves of a whole screen, twenty changes of settings and five finds, with every slot used.
#[test]
fn a_year_of_heavy_use_erases_each_sector_at_most_200_times() {
    let mut chip = MockFlash::blank();
    let day = [vec![FIRST_PATTERN; 10], vec![0; 20], vec![1; 5]].concat();
    let keys = every_key().chain(day.into_iter().cycle().take(35 * 365));
    boot_and_write(&mut chip, &keys.zip(1..).collect::<Vec<_>>()).1.unwrap();
    let least = chip.erases.iter().min().unwrap();
    let most = chip.erases.iter().max().unwrap();
    println!("A year of heavy use erases each sector {least} to {most} times");
    assert!(most - least <= 1 && *most <= 200);
}

#[test]
fn a_store_that_could_not_be_read_takes_no_write_that_might_replace_an_item() {
    let mut chip = MockFlash::blank();
    let mut buffers = [[0; _]; _];
    boot_and_write(&mut chip, &[(FIRST_PATTERN, 1)]).1.unwrap();
    let unread = (0..100).filter(|&reads| {
        let mut failing = MockFlash { reads_left: Some(reads), ..chip.clone() };
        let mut store = Store::new(&mut failing, 0, &mut buffers);
        block_on(store.load(|_| {}));
        store.fault.is_some() && {
            assert_eq!(block_on(store.put(ItemKey::Pattern(0), Some(&1))), Err(Refusal::Flash));
            assert!(failing.bytes == chip.bytes);
            true
        }
    });
    assert!(unread.count() > 0);
}
