//! The neighbourhoods of a table, and their symmetries.
//!
//! A cell of the 3×3 square is named by its place in reading order:
//!
//! ```text
//! 0 1 2
//! 3 4 5
//! 6 7 8
//! ```

use crate::util::text::quoted;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub name: &'static str,
    /// The centre, and then its neighbours clockwise from the north, as a transition lists them.
    pub inputs: &'static [usize],
}

const GRIDS: [Grid; 4] = [
    Grid { name: "vonNeumann", inputs: &[4, 1, 5, 7, 3] },
    Grid { name: "Moore", inputs: &[4, 1, 2, 5, 8, 7, 6, 3, 0] },
    Grid { name: "hexagonal", inputs: &[4, 1, 5, 8, 7, 3, 0] },
    Grid { name: "oneDimensional", inputs: &[4, 3, 5] },
];

#[derive(Clone, Copy)]
pub(super) enum Symmetries {
    /// So many equal turns, and perhaps the mirror image of each.
    Turns { count: usize, mirrors: bool },
    /// The neighbours in any order.
    Permute,
}

impl Grid {
    pub fn parse(name: &str) -> Result<Self, String> {
        GRIDS.into_iter().find(|grid| grid.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            format!(
                "expected the neighborhood vonNeumann, Moore, hexagonal or oneDimensional, found {}",
                quoted(name)
            )
        })
    }

    pub fn parse_symmetries(self, name: &str) -> Result<Symmetries, String> {
        let neighbours = self.inputs.len() - 1;
        let refusal =
            || format!("{} is no symmetry of the neighborhood {}", quoted(name), self.name);
        let lower = name.to_lowercase();
        let (count, mirrors) = match lower.as_str() {
            "none" => (1, false),
            "permute" => return Ok(Symmetries::Permute),
            "reflect" | "reflect_horizontal" if neighbours == 2 => (2, false),
            "reflect" | "reflect_horizontal" if neighbours != 6 => (1, true),
            other => {
                let turns = other.strip_prefix("rotate").ok_or_else(refusal)?;
                let count = turns.strip_suffix("reflect").unwrap_or(turns);
                (count.parse().map_err(|_| refusal())?, count != turns)
            }
        };
        if !neighbours.is_multiple_of(count) {
            return Err(refusal());
        }
        Ok(Symmetries::Turns { count, mirrors })
    }
}

impl Symmetries {
    pub const NONE: Self = Self::Turns { count: 1, mirrors: false };

    /// Each different image of a ring of `neighbours`.
    pub fn images<T: Copy + Ord>(self, neighbours: &[T]) -> Vec<Vec<T>> {
        let Self::Turns { count, mirrors } = self else { return permutations(neighbours) };
        let size = neighbours.len();
        let mut images = Vec::new();
        for turn in (0..size).step_by(size / count) {
            images.push((0..size).map(|i| neighbours[(turn + i) % size]).collect());
            if mirrors {
                images.push((0..size).map(|i| neighbours[(turn + size - i) % size]).collect());
            }
        }
        tiny_sort::stable::sort(&mut images);
        images.dedup();
        images
    }
}

/// Each different order, from the lowest to the highest.
fn permutations<T: Copy + Ord>(items: &[T]) -> Vec<Vec<T>> {
    let mut order = items.to_vec();
    tiny_sort::stable::sort(&mut order);
    let mut all = vec![order.clone()];
    while let Some(rise) = order.windows(2).rposition(|pair| pair[0] < pair[1]) {
        order[rise + 1..].reverse();
        let higher = order[rise + 1..].partition_point(|&item| item <= order[rise]);
        order.swap(rise, rise + 1 + higher);
        all.push(order.clone());
    }
    all
}
