//! The hashes of some past generations. A match suggests that the present generation has been seen
//! before, and the cells must then confirm it.

/// The longest period that is noticed as soon as it has gone round once.
pub(super) const SHORT: u64 = 32;

/// A cycle that the hashes suggest.
pub(super) enum Proposal {
    /// This generation looks like the one `period` generations ago.
    Short { period: u64 },
    /// This looks like generation 0.
    Origin,
    /// This generation looks like an older one, at most `period_at_most` generations ago.
    Long { period_at_most: u64 },
}

pub(super) struct HashHistory {
    /// The hash of generation 0.
    origin: u32,
    /// The last generations, indexed by their number modulo [`SHORT`].
    recent: [u32; SHORT as usize],
    /// Gosper's loop detector: entry `k` is the latest generation whose number ends in exactly `k`
    /// zero bits. It stays for `2^(k+1)` generations, so some entry outlasts any period.
    landmarks: [u32; 64],
    /// Tests spoil the hash, to make collisions common.
    #[cfg(test)]
    pub(super) mask: u32,
}

impl HashHistory {
    pub fn new(origin: &[u32]) -> Self {
        let mut hashes = Self {
            origin: 0,
            recent: [0; _],
            landmarks: [0; _],
            #[cfg(test)]
            mask: !0,
        };
        hashes.restart(origin);
        hashes
    }

    /// Starts again from this generation 0. The other hashes need no clearing, because each is
    /// written before it is read.
    pub fn restart(&mut self, origin: &[u32]) {
        self.origin = self.hash(origin);
        self.recent[0] = self.origin;
    }

    /// Records generation `now`, which must follow the last one recorded. Short periods are
    /// proposed only up to `look_back`.
    pub fn record(&mut self, words: &[u32], now: u64, look_back: u64) -> Option<Proposal> {
        let hash = self.hash(words);
        let slot = |back: u32| ((now as u32).wrapping_sub(back) % SHORT as u32) as usize;
        let landmarks_set = (u64::BITS - (now - 1).leading_zeros()) as usize;
        let proposal = if let Some(period) =
            (1..=look_back.min(SHORT) as u32).find(|&back| self.recent[slot(back)] == hash)
        {
            Some(Proposal::Short { period: period.into() })
        } else if hash == self.origin {
            Some(Proposal::Origin)
        } else {
            let level =
                self.landmarks[..landmarks_set].iter().rposition(|&landmark| landmark == hash);
            level.map(|level| Proposal::Long { period_at_most: (1_u64 << level).saturating_mul(2) })
        };
        self.recent[slot(0)] = hash;
        self.landmarks[now.trailing_zeros() as usize % 64] = hash;
        proposal
    }

    fn hash(&self, words: &[u32]) -> u32 {
        let hash = words.iter().fold(0x1970_u32, |hash, word| {
            let mixed = (hash ^ word).wrapping_mul(0x9E37_79B1);
            mixed ^ mixed >> 15
        });
        #[cfg(test)]
        let hash = hash & self.mask;
        hash
    }
}
