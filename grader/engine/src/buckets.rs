//! Masks sorted into numbered buckets.

use crate::layout::Mask;

#[derive(Default)]
pub struct Buckets {
    masks: Vec<Mask>,
    /// Bucket `i` is `masks[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
}

impl Buckets {
    /// Replaces the contents by a counting sort of `(bucket, mask)` pairs, reusing the memory.
    pub fn fill(
        &mut self,
        buckets: usize,
        items: impl ExactSizeIterator<Item = (usize, Mask)> + Clone,
    ) {
        self.bounds.clear();
        if buckets == 1 {
            // There is nothing to sort, and a copy is several times faster.
            self.bounds.extend([0, items.len() as u32]);
            self.masks.clear();
            self.masks.extend(items.map(|(_, mask)| mask));
            return;
        }
        self.masks.resize(items.len(), 0);
        self.bounds.resize(buckets + 1, 0);
        let (masks, cursors) = (&mut self.masks[..], &mut self.bounds[1..]);
        for (bucket, _) in items.clone() {
            cursors[bucket] += 1;
        }
        let mut start = 0;
        for cursor in cursors.iter_mut() {
            start += std::mem::replace(cursor, start);
        }
        // Each cursor moves from its bucket's start to its end, which is where `bounds` wants it.
        for (bucket, mask) in items {
            let place = cursors[bucket];
            cursors[bucket] = place + 1;
            masks[place as usize] = mask;
        }
    }

    pub fn all(&self) -> &[Mask] {
        &self.masks
    }

    #[inline(always)]
    pub fn get(&self, bucket: usize) -> &[Mask] {
        &self.masks[self.bounds[bucket] as usize..self.bounds[bucket + 1] as usize]
    }
}
