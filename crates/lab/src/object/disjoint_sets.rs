//! Numbered members, in groups that can be joined: the union-find structure.

/// Holds the parent of each member. The least member of a group is its own parent.
pub struct DisjointSets(Vec<u32>);

impl DisjointSets {
    /// Members 0 to `count - 1`, each in a group of its own.
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The least member of the group that `member` is in.
    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    /// Makes one group of the groups that `members` are in.
    pub fn join(&mut self, members: &[u32]) {
        for pair in members.windows(2) {
            let a = self.find(pair[0]);
            let b = self.find(pair[1]);
            self.0[a.max(b) as usize] = a.min(b);
        }
    }

    /// Sorts items into a list for each group. Each item comes with the member that it belongs to.
    /// Items keep their order, and the lists are in the order of their first items.
    pub fn collect<T>(&mut self, items: impl IntoIterator<Item = (T, u32)>) -> Vec<Vec<T>> {
        let mut places = vec![None; self.0.len()];
        let mut groups = Vec::with_capacity(32);
        for (item, member) in items {
            let place = *places[self.find(member) as usize].get_or_insert_with(|| {
                groups.push(Vec::with_capacity(16));
                groups.len() - 1
            });
            groups[place].push(item);
        }
        groups
    }
}
