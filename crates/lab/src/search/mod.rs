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

use self::ash::ClusterCache;
pub use self::tally::Count;
use self::tally::Tally;

/// A thread takes this many soups at a time.
const BATCH: u64 = 128;

/// One of several equal parts of a search, so that the parts can run on different machines.
///
/// ```
/// use std::num::NonZeroUsize;
///
/// use lifelet_lab::{Search, Shard};
///
/// let finished = |shard| {
///     let mut search = Search::new("example_", 10, shard);
///     search.run(NonZeroUsize::MIN, |_| true);
///     search
/// };
/// let halves = [1, 2].map(|index| finished(Shard::new(index, 2).unwrap()));
/// assert_eq!(Search::merge(halves.into())?, finished(Shard::WHOLE));
/// # Ok::<(), lifelet_lab::MergeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The whole search, as a single part.
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Part `index` of `count`, counted from 1. Returns `None` if there is no such part.
    pub fn new(index: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&index).then_some(Self { index, count })
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// A search of random soups under Conway's Life, and what it has found so far.
///
/// The findings depend only on the seed and on how many soups are done. To make a checkpoint,
/// serialise the search. Once deserialised, it carries on where it stopped.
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
    /// The number of soups in all shards together.
    soups: u64,
    shard: Shard,
    /// How many of the shard's soups are done, from its first.
    done: u64,
    tally: Tally,
}

/// A [`Search`] as it is read from a checkpoint, before its fields are checked against each other.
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
    /// The soup's number within its search.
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
    /// A search of `soups` soups, of which this value does the part `shard`. Soup number i, counted
    /// from 0, is the [`Pattern::soup`](lifelet_plane::Pattern::soup) of the seed followed by i.
    pub fn new(seed: &str, soups: u64, shard: Shard) -> Self {
        Self { seed: seed.into(), soups, shard, done: 0, tally: Tally::default() }
    }

    /// The seed, the number of soups in all shards together, and the shard.
    pub fn plan(&self) -> (&str, u64, Shard) {
        (&self.seed, self.soups, self.shard)
    }

    /// Changes the number of soups, and keeps those that are done.
    ///
    /// Returns `false` and changes nothing if more than `soups` are already done, or if this is one
    /// of several shards, whose boundaries would move.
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

    /// The number of soups in this shard.
    pub fn length(&self) -> u64 {
        self.range().end - self.range().start
    }

    /// The number of this shard's soups that are done.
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

    /// Runs the soups that are left, on up to `threads` threads. On WebAssembly it uses only the
    /// calling thread.
    ///
    /// `go_on` is called many times a second, and stops the search by returning `false`.
    pub fn run(&mut self, threads: NonZeroUsize, mut go_on: impl FnMut(&Self) -> bool) {
        let seed = self.seed.clone();
        let first = self.range().start;
        let length = self.length();
        let next = AtomicU64::new(self.done);
        let floor = AtomicU64::new(self.tally.shortest_kept());
        let run_batch = |clusters: &mut ClusterCache| {
            let after = |from: u64| (from < length).then(|| from + BATCH.min(length - from));
            let from = next.fetch_update(Relaxed, Relaxed, after).ok()?;
            let to = after(from)?;
            let mut tally = Tally::default();
            for number in first + from..first + to {
                soup::examine(&seed, number, floor.load(Relaxed), clusters, &mut tally);
            }
            Some((from, (to, tally)))
        };
        // Runs batches on this thread too, and counts them all. `receiver` brings those of other threads.
        let mut lead = |receiver: mpsc::Receiver<_>| {
            let mut clusters = ClusterCache::default();
            // Batches are counted in order, so that `done` is exact. One that finishes early is kept
            // here until its turn, and its thread goes on to the next.
            let mut early = BTreeMap::new();
            while self.done < length && go_on(self) {
                let Some(own) = run_batch(&mut clusters).or_else(|| receiver.recv().ok()) else {
                    break;
                };
                early.extend(receiver.try_iter().chain([own]));
                while let Some((to, tally)) = early.remove(&self.done) {
                    self.tally.merge(tally);
                    self.done = to;
                }
                floor.store(self.tally.shortest_kept(), Relaxed);
            }
        };
        let (sender, receiver) = mpsc::channel();
        let follow = move || {
            let mut clusters = ClusterCache::default();
            while run_batch(&mut clusters).is_some_and(|batch| sender.send(batch).is_ok()) {}
        };
        with_extra_threads(threads.get() - 1, follow, || lead(receiver));
    }

    /// Joins all the finished shards of a search, given in any order.
    ///
    /// # Errors
    ///
    /// A [`MergeError`] if a shard is missing, repeated, unfinished or from another search.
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

/// Runs `main` on the calling thread, while `count` other threads each run a clone of `extra`. A
/// thread that the system refuses is left out.
#[cfg(not(target_family = "wasm"))]
fn with_extra_threads(count: usize, extra: impl FnOnce() + Clone + Send, main: impl FnOnce()) {
    std::thread::scope(|scope| {
        for _ in 0..count {
            std::thread::Builder::new().spawn_scoped(scope, extra.clone()).ok();
        }
        // Whatever `extra` owns, such as the sending end of a channel, must not outlive the threads.
        drop(extra);
        main();
    });
}

/// WebAssembly cannot start threads, so only `main` is run.
#[cfg(target_family = "wasm")]
fn with_extra_threads(_count: usize, extra: impl FnOnce() + Clone + Send, main: impl FnOnce()) {
    drop(extra);
    main();
}
