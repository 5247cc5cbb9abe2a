//! What a search found.

use std::cmp::Reverse;

use lifelet_formats::count::grouped;
use lifelet_formats::printable;
use lifelet_lab::{Count, Search, Shard, name_of};
use serde_json::{Map, json};

/// How many of the commonest objects are listed in words, and of the rarest.
const COMMONEST: usize = 20;
const RAREST: usize = 10;

/// The commonest first.
fn ranked(search: &Search) -> Vec<(&String, &Count)> {
    let mut objects: Vec<_> = search.objects().iter().collect();
    objects.sort_by_key(|(apgcode, seen)| (Reverse(seen.count), apgcode.len()));
    objects
}

fn soup(search: &Search, number: u64) -> String {
    format!("soup:{}{number}", search.plan().0)
}

fn part(search: &Search) -> Option<Shard> {
    Some(search.plan().2).filter(|shard| *shard != Shard::WHOLE)
}

pub fn record(search: &Search) -> String {
    let objects = ranked(search);
    let rarest = objects.iter().rev().take(RAREST);
    let record = json!({
        "soups": search.done(),
        "seed": search.plan().0,
        "shard": part(search).map(|shard| shard.to_string()),
        "objects": objects.iter().map(|(apgcode, seen)| (apgcode.to_string(), seen.count.into())).collect::<Map<_, _>>(),
        "rarest": rarest.map(|(apgcode, seen)| json!({"apgcode": apgcode, "name": name_of(apgcode), "count": seen.count, "soup": soup(search, seen.first_soup)})).collect::<Vec<_>>(),
        "longest_lived": search.longest_lived().map(|found| json!({"settles_at": found.settles_at, "soup": soup(search, found.soup)})).collect::<Vec<_>>(),
        "unsettled": search.unsettled().iter().map(|&number| soup(search, number)).collect::<Vec<_>>(),
    });
    format!("{record}\n")
}

pub fn describe(search: &Search) -> String {
    let objects = ranked(search);
    let total = objects.iter().map(|(_, seen)| u128::from(seen.count)).sum::<u128>();
    let called = |apgcode: &str| {
        name_of(apgcode).map_or(apgcode.into(), |name| format!("{apgcode} ({name})"))
    };
    let shard = part(search).map_or(String::new(), |shard| format!("Shard {shard} alone: "));
    let mut lines = vec![format!(
        "{shard}{} soups left {} objects of {} kinds.",
        grouped(search.done()),
        grouped(total),
        grouped(objects.len())
    )];
    let mut section = |title: &str, rows: Vec<String>| {
        lines.extend(
            (!rows.is_empty())
                .then(|| [String::new(), title.into()])
                .into_iter()
                .flatten()
                .chain(rows),
        );
    };
    let (common, rest) = objects.split_at(COMMONEST.min(objects.len()));
    let share = |seen: &Count| 100.0 * seen.count as f64 / total as f64;
    section(
        "Commonest",
        common
            .iter()
            .map(|(apgcode, seen)| {
                format!("{:>15}  {:>7.3}%  {}", grouped(seen.count), share(seen), called(apgcode))
            })
            .collect(),
    );
    let rare = if rest.is_empty() { common } else { rest }.iter().rev().take(RAREST);
    section(
        "Rarest",
        rare.map(|(apgcode, seen)| {
            format!(
                "{:>15}  {:24}  {}",
                grouped(seen.count),
                soup(search, seen.first_soup),
                called(apgcode)
            )
        })
        .collect(),
    );
    section(
        "Longest-lived",
        search
            .longest_lived()
            .map(|found| format!("{:>15}  {}", grouped(found.settles_at), soup(search, found.soup)))
            .collect(),
    );
    section(
        "Never settled, and not counted",
        search
            .unsettled()
            .iter()
            .map(|&number| format!("{:15}  {}", "", soup(search, number)))
            .collect(),
    );
    lines.iter().map(|line| printable(line) + "\n").collect()
}
