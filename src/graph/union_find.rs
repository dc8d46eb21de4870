//! Disjoint sets of numbers. Each set is a tree, and is named by its root. Looking a root up halves
//! the path to it, which keeps the trees shallow.

/// A partition of `0..len` whose sets can be joined.
#[derive(Clone, Debug)]
pub(crate) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// Puts each of `0..len` in a set of its own.
    pub(crate) fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect() }
    }

    /// Adds the next number in a set of its own, and returns it.
    #[inline]
    pub(crate) fn push(&mut self) -> u32 {
        let number = self.parents.len() as u32;
        self.parents.push(number);
        number
    }

    /// The least member of the set of `member`.
    #[inline]
    pub(crate) fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Joins the sets of `a` and `b`, and tells whether they were apart.
    #[inline]
    pub(crate) fn union(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_is_transitive() {
        let mut sets = UnionFind::new(4);
        let added = sets.push();
        assert!(sets.union(3, added) && sets.union(1, 3) && !sets.union(added, 1));
        assert_eq!([0, 1, 2, 3, 4].map(|member| sets.find(member)), [0, 1, 2, 1, 1]);
    }
}
