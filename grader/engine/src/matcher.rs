//! Counts the pairs of a western and an eastern half that share no diagonal, 256 pairs at a time.
//!
//! This is plain Rust on small arrays, which the compiler turns into the processor's vector
//! instructions.

use crate::buckets::Buckets;
use crate::layout::{CHUNKS, KEY_SHIFT, Layout, MAX_KEY_BITS, Mask};

const LANES: usize = 4;
const BLOCK: usize = 64 * LANES;

/// A subset of one block of halves, with one bit for each half.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Subset([u64; LANES]);

impl Subset {
    const EMPTY: Self = Self([0; LANES]);

    #[inline(always)]
    fn and(mut self, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] &= other.0[lane];
        }
        self
    }
}

/// For each value of the key and of each chunk, the halves of one block that leave those diagonals
/// free.
pub struct Matcher {
    by_chunk: [[Subset; 256]; CHUNKS],
    by_key: [Subset; 1 << MAX_KEY_BITS],
}

impl Matcher {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            by_chunk: [[Subset::EMPTY; 256]; CHUNKS],
            by_key: [Subset::EMPTY; 1 << MAX_KEY_BITS],
        })
    }

    /// For each list of `queries`, which has a bucket for each key, the number of disjoint pairs
    /// that it makes with `halves`.
    pub fn count(&mut self, layout: &Layout, halves: &[Mask], queries: &[Buckets; 2]) -> [u64; 2] {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            #[expect(unsafe_code, reason = "vector instructions are chosen at run time")]
            // SAFETY: the processor has AVX2, which is all that the function asks for.
            return unsafe { self.count_with_avx2(layout, halves, queries) };
        }
        self.count_anywhere(layout, halves, queries)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn count_with_avx2(
        &mut self,
        layout: &Layout,
        halves: &[Mask],
        queries: &[Buckets; 2],
    ) -> [u64; 2] {
        self.count_anywhere(layout, halves, queries)
    }

    /// Inlined with all that it calls, so that each caller compiles it for its own instruction set.
    #[inline(always)]
    fn count_anywhere(
        &mut self,
        layout: &Layout,
        halves: &[Mask],
        queries: &[Buckets; 2],
    ) -> [u64; 2] {
        let mut pairs = [0; 2];
        for block in halves.chunks(BLOCK) {
            self.load(layout, block);
            for (pairs, queries) in pairs.iter_mut().zip(queries) {
                if !queries.all().is_empty() {
                    *pairs += self.scan(layout, queries);
                }
            }
        }
        pairs
    }

    /// Fills the tables for one block.
    #[inline(always)]
    fn load(&mut self, layout: &Layout, block: &[Mask]) {
        let mut free = [[0; LANES]; 64];
        for (slot, mask) in free.as_flattened_mut().iter_mut().zip(block) {
            *slot = !mask;
        }
        // From a word for each half to a subset for each diagonal.
        transpose(&mut free);
        // No mask uses the top bit, so it is free in exactly the places that hold a half.
        let all = Subset(free[63]);
        tabulate(&mut self.by_key, all, &free[KEY_SHIFT..][..layout.key_bits]);
        for (chunk, table) in self.by_chunk.iter_mut().enumerate() {
            tabulate(table, all, &free[8 * chunk..][..layout.chunk_bits[chunk]]);
        }
    }

    /// The number of disjoint pairs that the queries make with the loaded block.
    #[inline(always)]
    fn scan(&self, layout: &Layout, queries: &Buckets) -> u64 {
        let mut pairs = [0; LANES];
        for (key, candidates) in self.by_key[..layout.keys()].iter().enumerate() {
            if candidates.0 == Subset::EMPTY.0 {
                continue;
            }
            for query in queries.get(key) {
                // Without this barrier the compiler vectorizes across queries, not lanes, at a
                // third of the speed.
                std::hint::black_box(());
                let mut partners = *candidates;
                for (table, chunk) in self.by_chunk.iter().zip(query.to_le_bytes()) {
                    partners = partners.and(&table[usize::from(chunk)]);
                }
                for (pairs, partners) in pairs.iter_mut().zip(partners.0) {
                    *pairs += u64::from(partners.count_ones());
                }
            }
        }
        pairs.iter().sum()
    }
}

/// Fills `table[set]` with the halves that leave every diagonal in `set` free.
#[inline(always)]
fn tabulate(table: &mut [Subset], all: Subset, free: &[[u64; LANES]]) {
    table[0] = all;
    for (bit, &free) in free.iter().enumerate() {
        let (without, with) = table.split_at_mut(1 << bit);
        for (with, without) in with.iter_mut().zip(without) {
            *with = without.and(&Subset(free));
        }
    }
}

/// Transposes the 64 by 64 matrix of bits in each lane, by swapping ever smaller corners.
#[inline(always)]
fn transpose(rows: &mut [[u64; LANES]; 64]) {
    swap_corners::<32>(rows);
    swap_corners::<16>(rows);
    swap_corners::<8>(rows);
    swap_corners::<4>(rows);
    swap_corners::<2>(rows);
    swap_corners::<1>(rows);
}

#[inline(always)]
fn swap_corners<const WIDTH: usize>(rows: &mut [[u64; LANES]; 64]) {
    let low_bits = u64::MAX / ((1 << WIDTH) + 1);
    for square in rows.chunks_exact_mut(2 * WIDTH) {
        let (upper, lower) = square.split_at_mut(WIDTH);
        for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
            let difference = (*upper >> WIDTH ^ *lower) & low_bits;
            *upper ^= difference << WIDTH;
            *lower ^= difference;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    /// On a processor with AVX2, no count ever reaches the code that other processors run.
    #[test]
    fn the_portable_build_counts_disjoint_pairs() {
        let layout = Layout::new(&Board::new(18));
        let used = (0..CHUNKS).fold((layout.keys() as Mask - 1) << KEY_SHIFT, |used, chunk| {
            used | ((1 << layout.chunk_bits[chunk]) - 1) << (8 * chunk)
        });
        let scrambled = (1..=900).map(|n: u64| n.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let masks: Vec<Mask> = scrambled.map(|bits| bits & bits >> 23 & used).collect();
        let (halves, others) = masks.split_at(2 * BLOCK + 1);
        let mut queries: [Buckets; 2] = Default::default();
        queries[0].fill(layout.keys(), others.iter().map(|&mask| (layout.key(mask), mask)));

        let disjoint =
            halves.iter().flat_map(|a| others.iter().filter(move |&b| a & b == 0)).count() as u64;
        assert!(disjoint > 1000);
        assert_eq!(Matcher::new().count_anywhere(&layout, halves, &queries), [disjoint, 0]);
    }
}
