//! What comes back from a board: cells, pictures, saved patterns and finds.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lifelet_core::Orientation;
use lifelet_formats::count::grouped;
use lifelet_formats::{Destination, Document, printable};
use lifelet_link::{Cells, Pattern, Refusal, Reply, Request};
use lifelet_plane::{HeapGrid, empty_grid};
use lifelet_remote::{Connection, Error};
use lifelet_simulator::{Glass, Theme, png};
use serde_json::json;

use super::Report;
use super::names::{plain, shortened};
use crate::output::Output;
use crate::report::number;

fn grid(cells: Cells<'_>) -> Result<HeapGrid> {
    let mut grid = empty_grid(cells.size().ok_or(Error::Foreign)?, usize::MAX)?;
    cells.unpack(&mut grid).ok_or(Error::Foreign)?;
    Ok(grid)
}

fn document(pattern: &Pattern<'_>) -> Result<Document> {
    let (name, rule, edges, cells) = pattern.parts().ok_or(Error::Foreign)?;
    let grid = grid(cells)?;
    let mut document = Document::new(lifelet_plane::Pattern::from_grid(&grid)?);
    document.notes.name = Some(printable(name));
    document.rule = rule;
    document.grid = Some((grid.size(), edges));
    Ok(document)
}

fn all_saved(board: &mut Connection) -> Result<Vec<Document>> {
    let mut documents = Vec::new();
    let mut next = Some(0);
    while let Some(from) = next {
        let Reply::Saved(found) = board.ask(&Request::Saved(from))? else {
            return Err(Error::Foreign.into());
        };
        next = found.and_then(|(slot, _)| slot.max(from).checked_add(1));
        documents.extend(found.map(|(_, pattern)| document(&pattern)).transpose()?);
    }
    Ok(documents)
}

/// The saved pattern of this name, or else the only one whose letters and digits are the same.
pub fn saved_as(board: &mut Connection, wanted: &str) -> Result<Document> {
    let wanted = shortened(wanted);
    let mut alike = all_saved(board)?;
    let name = |document: &Document| document.notes.name.clone().unwrap_or_default();
    alike.retain(|document| plain(&name(document)) == plain(wanted));
    if alike.len() > 1 {
        alike.retain(|document| name(document).eq_ignore_ascii_case(wanted));
    }
    Ok(alike.pop().ok_or(Error::Refused(Refusal::NoSuchPattern))?)
}

pub fn playing(board: &mut Connection) -> Result<Document> {
    let Reply::Cells(generation, pattern) = board.ask(&Request::Cells)? else {
        return Err(Error::Foreign.into());
    };
    let mut document = document(&pattern)?;
    document.generation = generation.into();
    Ok(document)
}

pub fn saved(board: &mut Connection) -> Result<Report> {
    let documents = all_saved(board)?;
    let mut records = Vec::new();
    let name = |document: &Document| document.notes.name.clone().unwrap_or_default();
    let width =
        documents.iter().map(|document| name(document).chars().count()).max().unwrap_or(0).max(4);
    let mut words = format!("{:width$}  CELLS  GRID            RULE\n", "NAME");
    for document in &documents {
        let (size, edges) = document.grid.ok_or(Error::Foreign)?;
        let population = document.pattern.population();
        words += &format!(
            "{:width$}  {:>5}  {:14}  {}\n",
            name(document),
            grouped(&population),
            format!("{size} {edges}"),
            document.rule
        );
        records.push(json!({
            "name": name(document),
            "population": number(population),
            "rule": document.rule.to_string(),
            "grid": {"width": size.width(), "height": size.height(), "edges": edges.name()},
        }));
    }
    if documents.is_empty() {
        words = "The board keeps no patterns. `lifelet device send PATTERN --save` gives it one.\n"
            .into();
    }
    Ok((words, json!({"saved": records})))
}

pub fn pull(
    path: &Path,
    saved: Option<&str>,
    open: impl FnOnce() -> Result<Connection, Error>,
) -> Result<Report> {
    let output = Output::new(path)?;
    let mut board = open()?;
    let document = match saved {
        Some(name) => saved_as(&mut board, name)?,
        None => playing(&mut board)?,
    };
    output.write(&document, usize::MAX)?;
    let name = document.notes.name.unwrap_or_default();
    let generation = document.generation;
    let population = document.pattern.population();
    let words = match output.is_standard() {
        true => String::new(),
        false => format!(
            "{name}, with {} cells at generation {}.\n",
            grouped(&population),
            grouped(&generation)
        ),
    };
    Ok((
        words,
        json!({"name": name, "generation": number(generation), "population": number(population)}),
    ))
}

pub fn screenshot(path: &Path, open: impl FnOnce() -> Result<Connection, Error>) -> Result<Report> {
    let name = || path.display().to_string();
    let destination = Destination::open(path).with_context(name)?;
    ensure!(
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("png")),
        "{}: end the name in .png",
        name()
    );
    let mut board = open()?;
    let Reply::Screen { pixels, contrast } = board.ask(&Request::Screen)? else {
        return Err(Error::Foreign.into());
    };
    let pixels = grid(pixels)?;
    let mut glass = Glass::dark(pixels.size().height());
    glass.contrast = contrast;
    glass.pixels.paste(&pixels, 0, 0, Orientation::default());
    destination
        .save(|file| file.write_all(&png(&glass, Theme::default(), 5)?))
        .with_context(name)?;
    Ok((
        String::new(),
        json!({"width": 128, "height": glass.height(), "rows": crate::oled::rows(&glass)}),
    ))
}

pub fn finds(board: &mut Connection) -> Result<Report> {
    let Reply::Finds(finds) = board.ask(&Request::Finds)? else {
        return Err(Error::Foreign.into());
    };
    let finds: Vec<_> =
        finds.iter().map(|find| (format!("soup:{}@128x64", find.seed), find.lifespan)).collect();
    let words = match finds.first() {
        None => "The board has found nothing yet. `lifelet device set hunt on` sets it looking.\n"
            .into(),
        Some((best, _)) => {
            let rows: String = finds
                .iter()
                .map(|(soup, lifespan)| format!("{:>8}  {soup}\n", grouped(lifespan)))
                .collect();
            format!("LIFESPAN  SOUP\n{rows}\nTo check one: lifelet identify {best} --grid 128x64\n")
        }
    };
    let records: Vec<_> = finds
        .iter()
        .map(|(soup, lifespan)| json!({"soup": soup, "settles_at": lifespan}))
        .collect();
    Ok((words, json!({"finds": records})))
}
