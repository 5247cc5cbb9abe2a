//! Settings, finds and saved patterns in flash. After a power cut each is the old one or the new one.

mod sectors;
#[cfg(test)]
mod tests;

use embedded_storage::nor_flash::MultiwriteNorFlash;
use lifelet_app::Library;
use lifelet_link::{Finds, Pattern, Refusal, Settings};
use sequential_storage::cache::key_pointers::ArrayKeyPointers;
use sequential_storage::cache::{Cache, Uncached};
use sequential_storage::map::{MapConfig, MapStorage};
use serde::Serialize;

use self::sectors::{COUNT, PAGE, SECTOR, Sectors};

/// The flash that the store takes.
pub const STORE_BYTES: u32 = COUNT * SECTOR;

/// For an item, and for its value. Each holds the largest pattern.
pub type Buffers = [[u8; 1088]; 2];

const FIRST_PATTERN: u8 = 16;

/// Without these, moving a page's items would read the whole store for each of them.
type Pointers = ArrayKeyPointers<u8, { Library::SLOTS as usize + 2 }>;

#[derive(Clone, Copy)]
pub enum Key {
    Settings,
    Finds,
    Pattern(u8),
}

impl Key {
    fn number(self) -> u8 {
        match self {
            Self::Settings => 0,
            Self::Finds => 1,
            Self::Pattern(slot) => FIRST_PATTERN + slot,
        }
    }
}

pub enum Item<'a> {
    Settings(Settings),
    Finds(Finds),
    Pattern(u8, Option<Pattern<'a>>),
}

pub struct Store<'a, F: MultiwriteNorFlash> {
    map: MapStorage<u8, Sectors<F>, Cache<Uncached, Uncached, Pointers, u8>>,
    buffers: &'a mut Buffers,
    /// What last went wrong, unless a write has worked since.
    pub fault: Option<Refusal>,
    /// Whether it has items that could not be read. A write might replace one, so none is made until a wipe.
    is_unread: bool,
}

impl<'a, F: MultiwriteNorFlash> Store<'a, F> {
    pub fn new(flash: F, start: u32, buffers: &'a mut Buffers) -> Self {
        let (sectors, cache) =
            (Sectors::new(flash, start), Cache::new(Uncached, Uncached, Pointers::new()));
        let fault = sectors.is_of_later_release().then_some(Refusal::LaterStore);
        Self {
            map: MapStorage::new(sectors, const { MapConfig::new(0..COUNT * PAGE) }, cache),
            buffers,
            fault,
            is_unread: fault.is_some(),
        }
    }

    /// Gives every item, and before it any older ones of its key that are still there.
    pub async fn load(&mut self, mut take: impl FnMut(Item<'_>)) {
        if self.fault.is_some() {
            return;
        }
        let buffer = &mut self.buffers[0];
        let all = async {
            let mut items = self.map.fetch_all_items(buffer).await?;
            while let Some((key, value)) = items.next::<&[u8]>(buffer).await? {
                match key {
                    0 => take(Item::Settings(postcard::from_bytes(value).unwrap_or_default())),
                    1 => take(Item::Finds(postcard::from_bytes(value).unwrap_or_default())),
                    FIRST_PATTERN.. => {
                        take(Item::Pattern(key - FIRST_PATTERN, postcard::from_bytes(value).ok()))
                    }
                    _ => {}
                }
            }
            Ok::<(), sequential_storage::Error<_>>(())
        };
        self.fault = all.await.err().map(|_| Refusal::Flash);
        self.is_unread = self.fault.is_some();
    }

    /// With no value, the item is removed. That is one more write, and so as safe as any.
    pub async fn put(&mut self, key: Key, value: Option<&impl Serialize>) -> Result<(), Refusal> {
        let written = value
            .map(|value| postcard::to_slice(value, &mut self.buffers[1]).map(|bytes| bytes.len()));
        self.put_buffered(key, written.unwrap_or(Ok(0)).map_err(|_| Refusal::Invalid)?).await
    }

    async fn put_buffered(&mut self, key: Key, length: usize) -> Result<(), Refusal> {
        if !self.is_unread {
            let [item, value] = &mut *self.buffers;
            self.fault = self
                .map
                .store_item(item, &key.number(), &&value[..length])
                .await
                .err()
                .map(|_| Refusal::Flash);
        }
        self.fault.map_or(Ok(()), Err)
    }

    /// Item by item, unless the store cannot be written to as it is.
    pub async fn wipe(&mut self) -> Result<(), Refusal> {
        for key in
            [Key::Settings, Key::Finds].into_iter().chain((0..Library::SLOTS).map(Key::Pattern))
        {
            if self.put_buffered(key, 0).await.is_err() {
                self.map.erase_all().await.map_err(|_| Refusal::Flash)?;
                (self.fault, self.is_unread) = (None, false);
                break;
            }
        }
        Ok(())
    }
}
