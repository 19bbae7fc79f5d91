//! Finds where one object touches another.
//!
//! Two objects *touch* if their next generation together is not their two next generations laid
//! over each other. Until they touch, each can be run by itself.

use super::bitboard::Bitboard;
use super::runner::Runner;
use crate::model::Cell;

/// The cells whose neighbourhoods lie within one of a board's windows.
const PATCH: (i64, i64) = (14, 6);

/// The cells in and beside an object, each with its neighbourhood.
pub(crate) struct Outline {
    patches: Vec<Patch>,
}

struct Patch {
    /// The corner of its window.
    corner: Cell,
    /// Where each neighbourhood starts in the window, and the object's cells in it.
    neighbourhoods: Vec<(u8, u16)>,
}

#[inline]
fn neighbourhood(window: u128, start: u8) -> u16 {
    let rows = (window >> start) as u64;
    (rows & 0o7 | rows >> 13 & 0o70 | rows >> 26 & 0o700) as u16
}

impl Outline {
    pub fn of(object: &Bitboard) -> Self {
        let Some(area) = object.bounds().map(|bounds| bounds.grown(1)) else {
            return Self { patches: Vec::new() };
        };
        let mut patches = Vec::new();
        for y in (area.top..=area.bottom).step_by(PATCH.1 as usize) {
            for x in (area.left..=area.right).step_by(PATCH.0 as usize) {
                let corner = Cell::new(x - 1, y - 1);
                let window = object.window(corner);
                if window != 0 {
                    let starts = (0..PATCH.1).flat_map(|y| (0..PATCH.0).map(move |x| 16 * y + x));
                    let all = starts.map(|start| (start as u8, neighbourhood(window, start as u8)));
                    let neighbourhoods = all.filter(|&(_, cells)| cells != 0).collect();
                    patches.push(Patch { corner, neighbourhoods });
                }
            }
        }
        Self { patches }
    }

    /// Whether the object, moved by `offset`, touches `other`.
    pub fn touches(&self, offset: Cell, other: &Bitboard, runner: &Runner) -> bool {
        self.patches.iter().any(|patch| {
            let window = other.window(patch.corner.offset(offset.x, offset.y));
            let mut own = patch.neighbourhoods.iter();
            window != 0
                && own.any(|&(start, cells)| runner.interfere(cells, neighbourhood(window, start)))
        })
    }

    /// Every offset at which the object touches `other`, in reading order. This is the convolution
    /// of the two outlines.
    pub fn contacts(&self, other: &Outline, runner: &Runner) -> Vec<Cell> {
        let mut offsets = Vec::new();
        for (own, own_cells) in self.cells() {
            let met = other.cells().filter(|&(_, cells)| runner.interfere(own_cells, cells));
            offsets.extend(met.map(|(cell, _)| cell.offset(-own.x, -own.y)));
        }
        Bitboard::from_iter(offsets).sorted_cells()
    }

    fn cells(&self) -> impl Iterator<Item = (Cell, u16)> + '_ {
        self.patches.iter().flat_map(|Patch { corner, neighbourhoods }| {
            neighbourhoods.iter().map(move |&(start, cells)| {
                (corner.offset(i64::from(start % 16) + 1, i64::from(start / 16) + 1), cells)
            })
        })
    }
}
