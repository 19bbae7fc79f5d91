//! Whether a still life is strict.
//!
//! An island is a set of cells that are joined through the rule's neighbourhood. A still life is
//! strict unless its islands can be shared among two or more parts that are each stable alone.

use smallvec::SmallVec;

use crate::model::{Cell, Rect, TwoStateRule};
use crate::search::finder::stable::table::{bits, is_stable, offset};

/// A neighbourhood that sees several islands: each live cell's bit, and its island.
type Junction = SmallVec<[(u16, usize); 8]>;

/// The neighbourhoods in and around a small still life.
pub(super) struct Neighbourhoods<'a> {
    cells: &'a [Cell],
    area: Rect,
    /// The live cells of each, in reading order.
    alive: Vec<u16>,
}

impl<'a> Neighbourhoods<'a> {
    /// Each has only the cells that are in the mask `seen`.
    pub fn new(cells: &'a [Cell], seen: u16) -> Self {
        let bounds = Rect::around(cells.iter().copied()).unwrap_or(Rect::of_cell(Cell::default()));
        let area = bounds.grown(1);
        let mut all = Self { cells, area, alive: vec![0; area.area() as usize] };
        for bit in bits(seen) {
            let Cell { x, y } = offset(bit);
            for cell in cells {
                let centre = all.index(Cell::new(cell.x - x, cell.y - y));
                all.alive[centre] |= 1 << bit;
            }
        }
        all
    }

    /// The centre and the live cells of each that is not empty.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, u16)> {
        self.area.cells().zip(self.alive.iter().copied()).filter(|&(_, alive)| alive != 0)
    }

    pub fn is_strict(&self, rule: &TwoStateRule) -> bool {
        let (islands, count) = self.islands();
        if count == 1 {
            return true;
        }
        let mut junctions = vec![Vec::new(); count];
        for (centre, alive) in self.iter() {
            let owner = |bit| Some((1u16 << bit, islands[self.index(neighbour(centre, bit))]?));
            let junction: Junction = bits(alive).filter_map(owner).collect();
            let last = junction.iter().fold(0, |last, &(_, island)| island.max(last));
            if junction.iter().any(|&(_, island)| island != last) {
                junctions[last].push(junction);
            }
        }
        !can_split(rule, &junctions, &mut Vec::new())
    }

    /// The island of each live cell in the area, and how many islands there are.
    fn islands(&self) -> (Vec<Option<usize>>, usize) {
        let mut islands = vec![None; self.alive.len()];
        let mut count = 0;
        let mut reached = Vec::new();
        for &first in self.cells {
            if islands[self.index(first)].is_some() {
                continue;
            }
            reached.push(first);
            while let Some(cell) = reached.pop() {
                let index = self.index(cell);
                if islands[index].replace(count).is_none() {
                    reached.extend(bits(self.alive[index]).map(|bit| neighbour(cell, bit)));
                }
            }
            count += 1;
        }
        (islands, count)
    }

    fn index(&self, cell: Cell) -> usize {
        let Rect { left, top, right, .. } = self.area;
        ((cell.y - top) * (right - left + 1) + cell.x - left) as usize
    }
}

fn neighbour(centre: Cell, bit: usize) -> Cell {
    let Cell { x, y } = offset(bit);
    Cell::new(centre.x + x, centre.y + y)
}

/// Whether the remaining islands can be given `parts`, so that there are several and each is stable.
/// The `junctions` are listed by the last island that they see.
fn can_split(rule: &TwoStateRule, junctions: &[Vec<Junction>], parts: &mut Vec<usize>) -> bool {
    let count = parts.iter().max().map_or(0, |last| last + 1);
    let Some(complete) = junctions.get(parts.len()) else { return count > 1 };
    (0..=count).any(|part| {
        parts.push(part);
        let holds = |junction: &Junction| {
            junction.iter().all(|&(_, island)| {
                let same_part =
                    junction.iter().filter(|&&(_, other)| parts[other] == parts[island]);
                is_stable(rule, same_part.map(|&(bit, _)| bit).sum())
            })
        };
        let is_split = complete.iter().all(holds) && can_split(rule, junctions, parts);
        parts.pop();
        is_split
    })
}
