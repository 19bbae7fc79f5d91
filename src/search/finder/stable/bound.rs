//! A lower bound on the live cells that are still needed.
//!
//! Neighbourhoods that share no unknown cell must each get their own live cells, so their needs
//! add up. To make sets of cells cheap, the plane is wrapped onto the 128 bits of a word, eleven to
//! a row. Cells that fall on one bit seem to be shared, which only weakens the bound.

use super::grid::{Grid, Place};
use super::table::Outlook;
use crate::model::Cell;

const ROW: i64 = 11;

/// A set of cells, wrapped.
type Spots = u128;

/// Works the bound out for one grid.
pub(super) struct Bound {
    /// The bit on which each place falls.
    spots: Vec<u8>,
    /// The cells that each needy neighbourhood could use, and how many it needs.
    needs: Vec<(Spots, u32)>,
    /// Sets of cells that do not overlap, and how many of each must be alive.
    claims: Vec<(Spots, u32)>,
}

impl Bound {
    pub fn new(grid: &Grid) -> Self {
        let spot = |Cell { x, y }| (x % 128 + y % 128 * ROW).wrapping_neg().rem_euclid(128) as u8;
        let spots = grid.places().map(|place| spot(grid.cell(place))).collect();
        Self { spots, needs: Vec::new(), claims: Vec::new() }
    }

    /// Whether `spare` more live cells might be enough for all the `needy` neighbourhoods.
    pub fn allows(&mut self, grid: &Grid, needy: &[Place], spare: usize) -> bool {
        self.needs.clear();
        self.claims.clear();
        let (mut claimed, mut total): (Spots, usize) = (0, 0);
        for &place in needy {
            let Outlook { may_live, need, .. } = *grid.outlook(place);
            let (mask, need) = (u32::from(may_live), u32::from(need));
            let spread = mask & 0o7 | (mask >> 3 & 0o7) << ROW | (mask >> 6) << (2 * ROW);
            let cells = Spots::from(spread).rotate_left(self.spots[place].into());
            self.needs.push((cells, need));
            let own = match cells & claimed {
                0 => need,
                _ if need == 1 => 0,
                shared => need.saturating_sub(shared.count_ones()),
            };
            if own > 0 {
                total += own as usize;
                if total > spare {
                    return false;
                }
                self.claims.push((cells & !claimed, own));
                claimed |= cells;
            }
        }
        total < spare || self.claims_suffice()
    }

    /// With no cell to spare, the claims must serve every neighbourhood. One that meets only a claim
    /// for a single cell narrows down where that cell is.
    fn claims_suffice(&mut self) -> bool {
        for &(cells, need) in &self.needs {
            let (mut supply, mut last) = (0, 0);
            for (index, &(claim, count)) in self.claims.iter().enumerate() {
                if claim & cells != 0 {
                    (supply, last) = (supply + count, index);
                }
            }
            if supply < need {
                return false;
            }
            if supply == 1 {
                self.claims[last].0 &= cells;
            }
        }
        true
    }
}
