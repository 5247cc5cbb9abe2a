//! The population over a whole run, in a fixed number of samples.

pub(crate) const SAMPLES: usize = 64;

/// Evenly spaced samples from generation 0 on. When the list is full, every other sample is dropped
/// and the spacing doubles.
pub(crate) struct PopulationHistory {
    samples: heapless::Vec<u16, SAMPLES>,
    spacing: u64,
}

impl PopulationHistory {
    pub const fn new() -> Self {
        Self { samples: heapless::Vec::new(), spacing: 1 }
    }

    /// Must be called for every generation in turn. It calls `population` only when a sample is
    /// due.
    pub fn record(&mut self, generation: u64, population: impl FnOnce() -> u64) {
        if generation & (self.spacing - 1) != 0 {
            return;
        }
        if self.samples.is_full() {
            (0..SAMPLES / 2).for_each(|i| self.samples[i] = self.samples[2 * i]);
            self.samples.truncate(SAMPLES / 2);
            self.spacing *= 2;
        }
        self.samples.push(population().try_into().unwrap_or(u16::MAX)).ok();
    }

    pub fn samples(&self) -> &[u16] {
        &self.samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_stay_evenly_spaced_over_the_whole_run() {
        let mut history = PopulationHistory::new();
        (0..=1000).for_each(|generation| history.record(generation, || generation));
        assert!(history.samples().iter().copied().eq((0..=1000).step_by(16)));
    }
}
