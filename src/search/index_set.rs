//! Which soups of a root, or which tasks of a search, have been run.

use std::ops::Range;

/// Ranges that are in order, and neither overlap nor touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct IndexSet(Vec<Range<u64>>);

impl IndexSet {
    pub fn ranges(&self) -> &[Range<u64>] {
        &self.0
    }

    pub fn len(&self) -> u64 {
        self.0.iter().map(|range| range.end - range.start).sum()
    }

    pub fn insert(&mut self, mut range: Range<u64>) {
        if range.is_empty() {
            return;
        }
        let first = self.0.partition_point(|held| held.end < range.start);
        let end = self.0.partition_point(|held| held.start <= range.end);
        for held in self.0.drain(first..end) {
            range = range.start.min(held.start)..range.end.max(held.end);
        }
        self.0.insert(first, range);
    }

    /// Adds `ranges`, which are in order. It moves what is held once, however many they are.
    pub fn insert_all(&mut self, ranges: &[Range<u64>]) {
        let (Some(lowest), Some(highest)) = (ranges.first(), ranges.last()) else { return };
        let first = self.0.partition_point(|held| held.end < lowest.start);
        let end = self.0.partition_point(|held| held.start <= highest.end);
        let mut both = [&self.0[first..end], ranges].concat();
        both.sort_by_key(|range| range.start);
        both.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            if touches {
                kept.end = kept.end.max(next.end);
            }
            touches
        });
        self.0.splice(first..end, both);
    }

    /// The first part of `range` that is in the set.
    pub fn first_held_in(&self, range: Range<u64>) -> Option<Range<u64>> {
        let held = self.0.get(self.0.partition_point(|held| held.end <= range.start))?;
        Some(held.start.max(range.start)..held.end.min(range.end)).filter(|both| !both.is_empty())
    }

    /// The parts of `range` that are not in the set, in order.
    pub fn gaps_in(&self, mut range: Range<u64>) -> Vec<Range<u64>> {
        let mut gaps = Vec::new();
        while let Some(held) = self.first_held_in(range.clone()) {
            gaps.push(range.start..held.start);
            range.start = held.end;
        }
        gaps.push(range);
        gaps
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_agrees_with_a_plain_set(
            ranges in prop::collection::vec((0..40u64, 0..6u64), 0..10),
            (first, count) in (0..40u64, 0..20u64),
        ) {
            let mut halves = [IndexSet::default(), IndexSet::default()];
            let mut plain = BTreeSet::new();
            for (number, (start, length)) in ranges.into_iter().enumerate() {
                halves[number % 2].insert(start..start + length);
                plain.extend(start..start + length);
            }
            let [mut set, other] = halves;
            set.insert_all(other.ranges());
            prop_assert!(set.ranges().iter().cloned().flatten().eq(plain.iter().copied()));
            prop_assert!(set.ranges().windows(2).all(|pair| pair[0].end < pair[1].start));
            let asked = first..first + count;
            let is_held = |index: &u64| plain.contains(index);
            let first_held = asked.clone().skip_while(|index| !is_held(index)).take_while(is_held);
            prop_assert!(set.first_held_in(asked.clone()).into_iter().flatten().eq(first_held));
            let gaps = set.gaps_in(asked.clone()).into_iter().flatten();
            prop_assert!(gaps.eq(asked.filter(|index| !is_held(index))));
        }
    }
}
