//! Counts of what some soups left. Merging tallies gives the same result in any order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

const LONGEST_KEPT: usize = 10;

/// How often an object was seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Count {
    /// How many were left, over all soups.
    pub count: u64,
    /// The number of the first soup that left one.
    pub first_soup: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub objects: BTreeMap<String, Count>,
    /// Pairs of a lifespan and a soup's number, longest first.
    pub longest_lived: Vec<(u64, u64)>,
    pub unsettled: Vec<u64>,
}

impl Tally {
    pub fn count(&mut self, apgcode: &str, count: u64, soup: u64) {
        match self.objects.get_mut(apgcode) {
            Some(known) => {
                *known = Count {
                    count: known.count.saturating_add(count),
                    first_soup: known.first_soup.min(soup),
                }
            }
            None => drop(self.objects.insert(apgcode.into(), Count { count, first_soup: soup })),
        }
    }

    pub fn note_lifespan(&mut self, lifespan: u64, soup: u64) {
        self.longest_lived.push((lifespan, soup));
        self.longest_lived.sort_unstable_by_key(|&(lifespan, soup)| (Reverse(lifespan), soup));
        self.longest_lived.truncate(LONGEST_KEPT);
    }

    /// A soup that settles before this is not among the longest-lived.
    pub fn shortest_kept(&self) -> u64 {
        self.longest_lived.get(LONGEST_KEPT - 1).map_or(0, |&(lifespan, _)| lifespan)
    }

    pub fn merge(&mut self, other: Self) {
        other
            .objects
            .iter()
            .for_each(|(apgcode, seen)| self.count(apgcode, seen.count, seen.first_soup));
        other
            .longest_lived
            .into_iter()
            .for_each(|(lifespan, soup)| self.note_lifespan(lifespan, soup));
        self.unsettled.extend(other.unsettled);
        self.unsettled.sort_unstable();
    }
}
