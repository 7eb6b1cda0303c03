//! The union of one set for each digit of a domain, by table.

use super::store::Mask;

/// Digits looked up at once. Two lookups cover 9 digits, and the tables are quick to build.
const CHUNK: usize = 5;

pub struct UnionTable {
    low: [[u64; 1 << CHUNK]; 2],
    high: Vec<[u64; 1 << CHUNK]>,
}

impl UnionTable {
    /// `sets` has a set for each digit.
    pub fn new(sets: &[u64]) -> UnionTable {
        let chunk = |index: usize| {
            let mut table = [0; 1 << CHUNK];
            for (bit, &set) in sets.iter().skip(index * CHUNK).take(CHUNK).enumerate() {
                (0..1 << bit).for_each(|lower| table[1 << bit | lower] = table[lower] | set);
            }
            table
        };
        let high = (2..sets.len().div_ceil(CHUNK)).map(chunk).collect();
        UnionTable { low: [chunk(0), chunk(1)], high }
    }

    #[inline]
    pub fn over(&self, digits: Mask) -> u64 {
        let part = |index: usize| (digits as usize >> (index * CHUNK)) % (1 << CHUNK);
        let low = self.low[0][part(0)] | self.low[1][part(1)];
        self.high.iter().zip(2..).fold(low, |union, (table, index)| union | table[part(index)])
    }
}
