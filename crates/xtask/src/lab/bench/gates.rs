//! How fast this CPU does logic, which other figures are measured against.

use std::hint::black_box;
use std::time::Instant;

use fearless_simd::{Level, Simd, SimdBase, dispatch};

use super::measure::Outcome;

/// The time for one bit of one logic operation, on the widest vectors and with nothing to wait for.
pub fn time_a_gate() -> Outcome {
    const ROUNDS: usize = 50_000;
    const CHAINS: usize = 12;

    #[inline(always)]
    fn bits<S: Simd>(simd: S) -> usize {
        let zero = S::u32s::splat(simd, 0);
        let mut chains = black_box([zero; CHAINS]);
        let [a, b, c] = black_box([zero; 3]);
        for _ in 0..black_box(ROUNDS) {
            for chain in &mut chains {
                *chain = (*chain ^ a) & b | c;
            }
        }
        black_box(chains);
        ROUNDS * CHAINS * 3 * S::u32s::LEN * 32
    }
    let start = Instant::now();
    let bits = dispatch!(Level::new(), simd => bits(simd));
    Outcome { seconds: start.elapsed().as_secs_f64() / bits as f64, population: 0, megabytes: 0.0 }
}
