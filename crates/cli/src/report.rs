//! What `lifelet run` says at the end.

use std::fmt::Display;

use lifelet_core::{Edges, GridSize};
use lifelet_formats::Document;
use lifelet_formats::count::grouped;
use lifelet_plane::Error;
use serde_json::{Number, Value, json};

/// Why a run ended early.
#[derive(Clone, Copy)]
pub enum Stop {
    Interrupted,
    Failed(Error),
}

/// An integer of any size, written in full.
pub fn number(integer: impl Display) -> Option<Number> {
    integer.to_string().parse().ok()
}

pub fn grid_record((size, edges): (GridSize, Edges)) -> Value {
    json!({"width": size.width(), "height": size.height(), "edges": edges.name()})
}

pub fn report(document: &Document, stop: Option<Stop>, json: bool) -> String {
    let Document { pattern, rule, grid, generation, .. } = document;
    let population = pattern.population();
    let bounds = pattern.bounding_box();
    if json {
        let report = json!({
            "rule": rule.to_string(),
            "generation": number(generation),
            "population": number(population),
            "bounding_box": bounds.map(|b| json!({"x": number(b.x), "y": number(b.y), "width": number(b.width), "height": number(b.height)})),
            "grid": grid.map(grid_record),
            "stopped": stop.map(|stop| match stop {
                Stop::Interrupted => "interrupted",
                Stop::Failed(Error::OutOfMemory) => "memory",
                Stop::Failed(_) => "size",
            }),
        });
        return format!("{report}\n");
    }
    format!(
        "Generation    {}\nPopulation    {}\nBounding box  {}\nRule          {rule}{}\nGrid          {}\n",
        grouped(generation),
        grouped(population),
        bounds.map_or("none".into(), |bounds| bounds.to_string()),
        rule.name().map_or(String::new(), |name| format!(" ({name})")),
        grid.map_or("unbounded".into(), |(size, edges)| format!("{size}, {edges} edges")),
    )
}
