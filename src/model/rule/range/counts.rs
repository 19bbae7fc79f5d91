//! Sets of neighbour counts, and the two sets that decide a cell's fate.

use std::fmt;
use std::ops::RangeInclusive;

/// A set of counts, as ranges that are in order and do not touch. Negative weights make negative counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Counts(Vec<RangeInclusive<i32>>);

/// The counts at which a cell in state 0 is born, and at which a cell in state 1 stays there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Conditions {
    pub births: Counts,
    pub survivals: Counts,
}

impl Counts {
    pub fn ranges(&self) -> &[RangeInclusive<i32>] {
        &self.0
    }

    pub fn contains(&self, count: i32) -> bool {
        self.0.iter().any(|range| range.contains(&count))
    }

    /// These counts less `amount`, as far as they are then in `span`.
    pub(super) fn lowered(&self, amount: i32, span: &RangeInclusive<i32>) -> Self {
        let lower = |range: &RangeInclusive<i32>| {
            (range.start() - amount).max(*span.start())..=(range.end() - amount).min(*span.end())
        };
        self.0.iter().map(lower).collect()
    }

    /// `total` less each of these counts.
    pub(super) fn taken_from(&self, total: i32) -> Self {
        self.0.iter().map(|range| total - range.end()..=total - range.start()).collect()
    }

    /// The other counts in `span`, which holds these.
    pub(super) fn complement(&self, span: &RangeInclusive<i32>) -> Self {
        let starts = [*span.start()].into_iter().chain(self.0.iter().map(|range| range.end() + 1));
        let ends = self.0.iter().map(|range| range.start() - 1).chain([*span.end()]);
        starts.zip(ends).map(|(start, end)| start..=end).collect()
    }
}

impl FromIterator<RangeInclusive<i32>> for Counts {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<i32>>>(ranges: I) -> Self {
        let mut ranges = Vec::from_iter(ranges.into_iter().filter(|range| !range.is_empty()));
        tiny_sort::stable::sort_by_key(&mut ranges, |range| *range.start());
        ranges.dedup_by(|next, last| {
            let joins = *next.start() <= last.end() + 1;
            if joins {
                *last = *last.start()..=*last.end().max(next.end());
            }
            joins
        });
        Self(ranges)
    }
}

/// As HROT lists them: `0,7-12`.
impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let item = |range: &RangeInclusive<i32>| match (range.start(), range.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        f.write_str(&Vec::from_iter(self.0.iter().map(item)).join(","))
    }
}

impl Conditions {
    /// Whether a `cell` with this `count` is born or survives, unless it is decaying.
    pub fn lives(&self, cell: u8, count: i32) -> bool {
        if cell == 0 { self.births.contains(count) } else { self.survivals.contains(count) }
    }
}
