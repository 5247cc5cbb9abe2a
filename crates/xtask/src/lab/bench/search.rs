//! The soup search. apgsearch is not run: its stated figure is scaled to this CPU's logic rate.

use anyhow::{Result, ensure};

use super::gates::time_a_gate;
use super::measure::{Outcome, best_of, heading, row, whole};
use super::peers::Programs;

/// apgsearch's soups a second, over the 256-bit logic operations a second of the core that it ran on.
const APGSEARCH: f64 = 5000.0 / 10.9e9;

pub fn table(programs: &Programs) -> Result<()> {
    heading(
        "Soups a second",
        &[
            "Soups",
            "One thread",
            "Memory",
            "256-bit operations",
            "apgsearch at that rate",
            "Two threads",
        ],
    );
    for soups in [20_000, 200_000] {
        let first = std::cell::OnceCell::new();
        let on = |threads: &str| -> Result<Outcome> {
            let (census, outcome) = whole(
                &programs.lifelet,
                &["search", "--json", "--soups", &soups.to_string(), "--threads", threads],
            )?;
            ensure!(*first.get_or_init(|| census.clone()) == census, "two searches differ");
            Ok(outcome)
        };
        let gates = || Ok(best_of(200, [Box::new(|| Ok(time_a_gate()))])?[0]);
        let [one, two, gate] =
            best_of(2, [Box::new(|| on("1")), Box::new(|| on("2")), Box::new(gates)])?;
        let rate = f64::from(soups) / one.seconds;
        let operations = 1.0 / gate.seconds / 256.0;
        row(&[
            &soups.to_string(),
            &format!("{rate:.0}"),
            &format!("{:.0} MB", one.megabytes),
            &format!("{:.1} G", operations / 1e9),
            &format!("{:.0} ({:.2}x)", APGSEARCH * operations, rate / (APGSEARCH * operations)),
            &format!("{:.0} ({})", f64::from(soups) / two.seconds, one.ratio(&two)),
        ]);
    }
    Ok(())
}
