//! `lifelet patterns`

use lifelet_core::catalogue::{self, Entry};
use lifelet_formats::count::grouped;
use serde_json::{Value, json};

pub fn main(json: bool) -> String {
    if json {
        return format!(
            "{}\n",
            json!({"patterns": catalogue::ALL.iter().copied().map(record).collect::<Vec<_>>()})
        );
    }
    let line = |[name, kind, cells, behaviour, found]: [&str; 5]| {
        format!("{name:23} {kind:10} {cells:>5}  {behaviour:16} {found}").trim_end().to_owned()
            + "\n"
    };
    let rows = catalogue::ALL.iter().map(|entry| {
        let year = entry.year().map(|year| year.to_string());
        let found =
            entry.discoverer().into_iter().chain(year.as_deref()).collect::<Vec<_>>().join(", ");
        line([
            &argument(entry),
            entry.kind().name(),
            &entry.cells().population().to_string(),
            &behaviour(entry),
            &found,
        ])
    });
    line(["NAME", "KIND", "CELLS", "BEHAVIOUR", "FOUND"]) + &rows.collect::<String>()
}

/// The name as it is easiest to type.
pub fn argument(entry: &Entry) -> String {
    entry.name().to_lowercase().replace(' ', "-")
}

fn behaviour(entry: &Entry) -> String {
    match (entry.lifespan(), entry.period(), entry.displacement()) {
        (Some(lifespan), ..) if entry.final_population() == Some(0) => {
            format!("dies at {lifespan}")
        }
        (Some(lifespan), ..) => format!("lives {}", grouped(lifespan)),
        (_, Some(period), Some((dx, _))) => {
            format!("period {period}, c/{}", period / dx.unsigned_abs())
        }
        (_, Some(period @ 2..), _) => format!("period {period}"),
        _ => String::new(),
    }
}

fn record(entry: &Entry) -> Value {
    json!({
        "name": argument(entry),
        "kind": entry.kind().name().replace(' ', "_"),
        "population": entry.cells().population(),
        "width": entry.cells().size().width(),
        "height": entry.cells().size().height(),
        "period": entry.period(),
        "displacement": entry.displacement(),
        "lifespan": entry.lifespan(),
        "discoverer": entry.discoverer(),
        "year": entry.year(),
    })
}
