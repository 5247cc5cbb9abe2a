//! `lifelet classify`

use clap::Args;
use lifelet_core::Rule;
use lifelet_lab::{Classification, classify};
use serde_json::json;

/// Estimate a rule's Wolfram class from how soups behave under it
#[derive(Args)]
#[command(after_help = "Example:\n  lifelet classify B36/S23")]
pub struct Arguments {
    /// B36/S23, 23/36 or a name such as HighLife
    rule: Rule,
    /// Where the soups come from
    #[arg(long, value_name = "NUMBER", default_value_t = 0)]
    seed: u64,
}

const CLASSES: [&str; 4] = [
    "uniform. Soups end with every cell alike, or very nearly",
    "periodic. Soups come to rest, and a small change stays small",
    "chaotic. Soups never calm down, and a small change spreads everywhere",
    "complex. Soups calm down only slowly, and a small change can reach far",
];

pub fn main(Arguments { rule, seed }: &Arguments, json: bool) -> String {
    let Classification { class, measures, .. } = classify(*rule, *seed);
    if json {
        let measures = measures.iter().map(|m| json!({"generation": m.generation, "density": m.density, "activity": m.activity, "damage": m.damage})).collect::<Vec<_>>();
        return format!(
            "{}\n",
            json!({"rule": rule.to_string(), "class": class, "seed": seed, "measurements": measures})
        );
    }
    let rows = measures.iter().map(|m| {
        let [density, activity, damage] =
            [m.density, m.activity, m.damage].map(|share| 100.0 * share);
        format!(
            "{:>10}  {density:>6.2}%  {activity:>7.2}%  {damage:>6.2}%\n",
            lifelet_formats::count::grouped(m.generation)
        )
    });
    format!(
        "{rule} looks like class {class}: {}.\nThis is an estimate, from soups of density 1/2 on a 255x253 torus.\n\n\
         Generation  Density  Activity   Damage\n{}\n\
         Each is a share of the cells, over the next 96 generations. Activity is those that differ from\n\
         24 generations before, and damage those that differ in a twin that began with one cell flipped.\n",
        CLASSES[usize::from(class) - 1],
        rows.collect::<String>()
    )
}
