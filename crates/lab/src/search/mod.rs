//! A census of Catagolue's soups, which can be stopped, carried on, and shared among machines.

mod ash;
mod soup;
mod tally;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;

use serde::{Deserialize, Serialize};

use self::ash::Clusters;
pub use self::tally::Count;
use self::tally::Tally;

/// A thread takes this many soups at a time.
const HANDFUL: u64 = 128;

/// One of some equal parts of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The only part.
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Part `index` of `count`, counted from 1.
    pub fn new(index: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&index).then_some(Self { index, count })
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// A search under Conway's Life, and what it has found so far. That depends on the seed and on how many
/// soups are done, and on nothing else. Its serialised form is the checkpoint.
///
/// ```
/// use lifelet_lab::{Search, Shard};
///
/// let mut search = Search::new("lifelet_", 1, Shard::WHOLE);
/// search.run(std::num::NonZeroUsize::MIN, |_| true);
/// assert_eq!(search.objects()["xp2_7"].count, 4);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Search {
    seed: String,
    /// Over all shards.
    soups: u64,
    shard: Shard,
    /// How many of the shard's soups are done, from its first.
    done: u64,
    tally: Tally,
}

/// A [`Search`] as a file has it.
#[derive(Deserialize)]
struct Unchecked {
    seed: String,
    soups: u64,
    shard: Shard,
    done: u64,
    tally: Tally,
}

impl TryFrom<Unchecked> for Search {
    type Error = &'static str;

    fn try_from(
        Unchecked { seed, soups, shard, done, tally }: Unchecked,
    ) -> Result<Self, Self::Error> {
        let search = Self { seed, soups, shard, done, tally };
        let is_sound = Shard::new(shard.index, shard.count).is_some() && done <= search.length();
        is_sound.then_some(search).ok_or("its parts do not agree")
    }
}

/// A soup that was slow to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Methuselah {
    /// Its number.
    pub soup: u64,
    /// The generation from which its population is periodic.
    pub settles_at: u64,
}

/// Why searches cannot be merged. A number is a search's place in the list, from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// It has another seed, count of soups or count of shards than the first.
    #[error("it has another seed, number of soups or number of shards than the first")]
    Mismatch(usize),
    /// Its shard came before.
    #[error("shard {1} is given twice")]
    Overlap(usize, Shard),
    /// It has soups still to do.
    #[error("shard {1} is not finished")]
    Unfinished(usize, Shard),
    /// Some shards are not there. This lists the first few.
    #[error("these shards are missing: {0}")]
    Missing(String),
}

impl Search {
    /// Soup i is [`Pattern::soup`](lifelet_plane::Pattern::soup) of the seed followed by i, from 0.
    pub fn new(seed: &str, soups: u64, shard: Shard) -> Self {
        Self { seed: seed.into(), soups, shard, done: 0, tally: Tally::default() }
    }

    /// The seed, the soups over all shards, and the shard.
    pub fn plan(&self) -> (&str, u64, Shard) {
        (&self.seed, self.soups, self.shard)
    }

    /// Makes it a search of so many soups, keeping those that are done. It gives `false` and does nothing if
    /// more are done than that, or if it is one of several shards, since their bounds would move.
    pub fn resize(&mut self, soups: u64) -> bool {
        let can = soups == self.soups || (self.shard == Shard::WHOLE && soups >= self.done);
        self.soups = if can { soups } else { self.soups };
        can
    }

    fn range(&self) -> Range<u64> {
        let start = |index: u32| {
            (u128::from(self.soups) * u128::from(index) / u128::from(self.shard.count)) as u64
        };
        start(self.shard.index - 1)..start(self.shard.index)
    }

    /// The soups in this shard.
    pub fn length(&self) -> u64 {
        self.range().end - self.range().start
    }

    /// How many of them are done.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// The objects, by apgcode.
    pub fn objects(&self) -> &BTreeMap<String, Count> {
        &self.tally.objects
    }

    /// The ten soups that settle last, latest first.
    pub fn longest_lived(&self) -> impl Iterator<Item = Methuselah> {
        self.tally.longest_lived.iter().map(|&(settles_at, soup)| Methuselah { soup, settles_at })
    }

    /// The soups that grow, or had not settled after 100,000 generations. Their objects are not counted.
    pub fn unsettled(&self) -> &[u64] {
        &self.tally.unsettled
    }

    /// Does the soups that are left. `go_on` is asked many times a second, and `false` stops it.
    pub fn run(&mut self, threads: NonZeroUsize, mut go_on: impl FnMut(&Self) -> bool) {
        let seed = self.seed.clone();
        let first = self.range().start;
        let length = self.length();
        let next = AtomicU64::new(self.done);
        let floor = AtomicU64::new(self.tally.shortest_kept());
        let handful = |clusters: &mut Clusters| {
            let after = |from: u64| (from < length).then(|| from + HANDFUL.min(length - from));
            let from = next.fetch_update(Relaxed, Relaxed, after).ok()?;
            let to = after(from)?;
            let mut tally = Tally::default();
            for number in first + from..first + to {
                soup::examine(&seed, number, floor.load(Relaxed), clusters, &mut tally);
            }
            Some((from, (to, tally)))
        };
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for _ in 1..threads.get() {
                let sender = sender.clone();
                let mut clusters = Clusters::default();
                let work = move || {
                    while handful(&mut clusters).is_some_and(|done| sender.send(done).is_ok()) {}
                };
                // Without the threads that were asked for, the answer is the same.
                std::thread::Builder::new().spawn_scoped(scope, work).ok();
            }
            drop(sender);
            // Handfuls count only in order, so no thread waits for another's slow soup.
            let mut clusters = Clusters::default();
            let mut early = BTreeMap::new();
            while self.done < length && go_on(self) {
                let Some(own) = handful(&mut clusters).or_else(|| receiver.recv().ok()) else {
                    break;
                };
                early.extend(receiver.try_iter().chain([own]));
                while let Some((to, tally)) = early.remove(&self.done) {
                    self.tally.merge(tally);
                    self.done = to;
                }
                floor.store(self.tally.shortest_kept(), Relaxed);
            }
        });
    }

    /// The whole search, from all its finished shards in any order.
    pub fn merge(shards: Vec<Self>) -> Result<Self, MergeError> {
        const MOST_NAMED: usize = 20;
        let Some(first) = shards.first() else { return Err(MergeError::Missing("all".into())) };
        let mut whole = Self::new(&first.seed, first.soups, Shard::WHOLE);
        let count = first.shard.count;
        let mut seen = std::collections::BTreeSet::new();
        for (place, part) in shards.into_iter().enumerate() {
            if (&part.seed, part.soups, part.shard.count) != (&whole.seed, whole.soups, count) {
                return Err(MergeError::Mismatch(place));
            } else if !seen.insert(part.shard.index) {
                return Err(MergeError::Overlap(place, part.shard));
            } else if part.done < part.length() {
                return Err(MergeError::Unfinished(place, part.shard));
            }
            whole.done += part.done;
            whole.tally.merge(part.tally);
        }
        let missing = (1..=count).filter(|index| !seen.contains(index)).take(MOST_NAMED);
        let mut missing: Vec<String> =
            missing.map(|index| Shard { index, count }.to_string()).collect();
        let unnamed = count as usize - seen.len() - missing.len();
        missing.extend((unnamed > 0).then(|| format!("and {unnamed} more")));
        if missing.is_empty() { Ok(whole) } else { Err(MergeError::Missing(missing.join(", "))) }
    }
}
