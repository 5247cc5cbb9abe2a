//! Union-find over numbered members.

use crate::lab::Cells;

pub struct Groups(Vec<u32>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    pub fn join(&mut self, members: &[u32]) {
        for pair in members.windows(2) {
            let (a, b) = (self.find(pair[0]), self.find(pair[1]));
            self.0[a.max(b) as usize] = a.min(b);
        }
    }

    /// The cells of each group, given each cell's member. They keep their order.
    pub fn collect(&mut self, cells: impl IntoIterator<Item = ((i64, i64), u32)>) -> Vec<Cells> {
        let (mut places, mut groups) = (vec![None; self.0.len()], Vec::new());
        for (cell, member) in cells {
            let place = *places[self.find(member) as usize].get_or_insert_with(|| {
                groups.push(Cells::with_capacity(8));
                groups.len() - 1
            });
            groups[place].push(cell);
        }
        groups
    }
}
