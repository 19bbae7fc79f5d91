//! Steps a rule table by looking only at the cells beside the last generation's changes.
//!
//! The cells are bytes in hashed patches. Each patch has a border that repeats its neighbours' outermost
//! cells, so a cell's neighbours lie at fixed offsets from it. An ant then costs a few look-ups a generation,
//! however large its nest.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::engine::{Halt, Run, Stepper, costs};
use crate::model::{Cell, Rect, Table};
use crate::store::Colony;
use crate::store::block::{Block, EACH_ROW as EACH_BYTE};
use crate::store::colony::ColonyBuilder;

const SIDE: usize = 32;
const STRIDE: usize = SIDE + 2;
const AREA: usize = STRIDE * STRIDE;
/// The bytes of a patch, with its share of the lists, of a snapshot, and of a second copy while it is tidied.
const PATCH_MEMORY: usize = 6 * AREA;
/// Empty patches are dropped when there are twice as many patches as after the last time, and these more.
const SPARE_PATCHES: usize = 64;

/// A cell's index among the bytes of all patches.
type Spot = u32;

pub(super) struct ChangeList {
    table: Arc<Table>,
    /// From a cell to each cell that it is an input of.
    seers: Vec<Cell>,
    states: Vec<u8>,
    corners: Vec<Cell>,
    patches: HashMap<Cell, usize>,
    /// The cells that may change next, and a bit for each spot that says whether it is among them.
    listed: Vec<Spot>,
    is_listed: Vec<u64>,
    /// The changes of this generation, and the states that the last generation's changes replaced.
    changes: Vec<(Spot, u8)>,
    replaced: Vec<(Spot, u8)>,
    population: u128,
    tidy_at: usize,
    memory: usize,
}

fn corner_of(cell: Cell) -> Cell {
    let mask = !(SIDE as i64 - 1);
    Cell::new(cell.x & mask, cell.y & mask)
}

/// Where `cell` is in a `patch` that has that `corner`, or in its border.
fn spot_of(cell: Cell, patch: usize, corner: Cell) -> usize {
    patch * AREA + (cell.y - corner.y + 1) as usize * STRIDE + (cell.x - corner.x + 1) as usize
}

impl ChangeList {
    pub fn load(colony: &Colony, table: Arc<Table>, memory: usize) -> Result<Self, Halt> {
        let seer = |&place: &usize| Cell::new(1 - place as i64 % 3, 1 - place as i64 / 3);
        let mut list = Self {
            seers: table.lookup.inputs().iter().map(seer).collect(),
            table,
            states: Vec::new(),
            corners: Vec::new(),
            patches: HashMap::new(),
            listed: Vec::new(),
            is_listed: Vec::new(),
            changes: Vec::new(),
            replaced: Vec::new(),
            population: colony.population(),
            tidy_at: 0,
            memory,
        };
        for (digit, plane) in colony.bit_planes().iter().enumerate() {
            for block in plane.each_block() {
                let corner = corner_of(block.corner);
                let patch = list.patch_at(corner);
                block
                    .cells()
                    .for_each(|cell| list.states[spot_of(cell, patch, corner)] |= 1 << digit);
                list.check_room()?;
            }
        }
        for (patch, y) in
            (0..list.corners.len()).flat_map(|patch| (1..=SIDE).map(move |y| (patch, y)))
        {
            for spot in (patch * AREA + y * STRIDE + 1..).take(SIDE) {
                if list.states[spot] != 0 {
                    list.put_at(spot, list.states[spot]);
                }
            }
        }
        list.check_room()?;
        list.tidy_at = 2 * list.corners.len() + SPARE_PATCHES;
        Ok(list)
    }

    fn check_room(&self) -> Result<(), Halt> {
        // A generation can make eight patches for each, and they must all have spots.
        let max_patches = (self.memory / PATCH_MEMORY).min(Spot::MAX as usize / AREA / 10);
        if self.corners.len() > max_patches { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    fn patch_at(&mut self, corner: Cell) -> usize {
        *self.patches.entry(corner).or_insert_with(|| {
            self.corners.push(corner);
            self.states.resize(self.corners.len() * AREA, 0);
            self.is_listed.resize(self.states.len().div_ceil(64), 0);
            self.corners.len() - 1
        })
    }

    #[inline(always)]
    fn list(&mut self, spot: usize) {
        let (word, bit) = (&mut self.is_listed[spot / 64], 1 << (spot % 64));
        if *word & bit == 0 {
            *word |= bit;
            self.listed.push(spot as Spot);
        }
    }

    /// Writes a cell in its own patch and in any border, and lists the cells that see it.
    fn put(&mut self, cell: Cell, state: u8) {
        let (first, last) = (corner_of(cell.offset(-1, -1)), corner_of(cell.offset(1, 1)));
        for top in (first.y..=last.y).step_by(SIDE) {
            for left in (first.x..=last.x).step_by(SIDE) {
                let corner = Cell::new(left, top);
                let patch = self.patch_at(corner);
                self.states[spot_of(cell, patch, corner)] = state;
                for i in 0..self.seers.len() {
                    let seer = cell.offset(self.seers[i].x, self.seers[i].y);
                    if corner_of(seer) == corner {
                        self.list(spot_of(seer, patch, corner));
                    }
                }
            }
        }
    }

    /// The same for a cell of a patch, which is quick unless the cell is at its edge.
    #[inline(always)]
    fn put_at(&mut self, spot: usize, state: u8) {
        let (x, y) = (spot % AREA % STRIDE, spot % AREA / STRIDE);
        if (2..SIDE).contains(&x) && (2..SIDE).contains(&y) {
            self.states[spot] = state;
            for i in 0..self.seers.len() {
                let Cell { x, y } = self.seers[i];
                self.list(spot.wrapping_add_signed((y * STRIDE as i64 + x) as isize));
            }
        } else {
            self.put(self.corners[spot / AREA].offset(x as i64 - 1, y as i64 - 1), state);
        }
    }

    /// Says whether the cells are now as they were two generations ago.
    fn step(&mut self) -> bool {
        let mut changes = std::mem::take(&mut self.changes);
        changes.clear();
        for &spot in &self.listed {
            self.is_listed[spot as usize / 64] = 0;
            let rows = &self.states[spot as usize - STRIDE - 1..][..2 * STRIDE + 3];
            let cells: [u8; 9] = std::array::from_fn(|i| rows[i / 3 * STRIDE + i % 3]);
            let state = self.table.lookup.next(cells);
            if state != cells[4] {
                changes.push((spot, state));
            }
        }
        self.listed.clear();
        for (spot, state) in &mut changes {
            let old = self.states[*spot as usize];
            self.population = self.population + u128::from(old == 0) - u128::from(*state == 0);
            self.put_at(*spot as usize, std::mem::replace(state, old));
        }
        let is_undone = |&(spot, old): &(Spot, u8)| self.states[spot as usize] == old;
        let repeats = changes.len() == self.replaced.len() && self.replaced.iter().all(is_undone);
        self.changes = std::mem::replace(&mut self.replaced, changes);
        repeats
    }

    /// The blocks in which `bits` makes a 1 of some cells. It is given eight states, and leaves a 1 or a 0 for each.
    fn colony_of(&self, bits: impl Fn(u64) -> u64) -> Colony {
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut builder = ColonyBuilder::default();
        for (patch, corner) in self.states.chunks_exact(AREA).zip(&self.corners) {
            for (x, y) in (0..SIDE / 8 * SIDE / 8).map(|i| (i % (SIDE / 8) * 8, i / (SIDE / 8) * 8))
            {
                let row = |dy: usize| {
                    let states = patch[(y + dy + 1) * STRIDE + x + 1..].as_chunks().0[0];
                    (bits(u64::from_le_bytes(states)).wrapping_mul(GATHER) >> 56) as u8
                };
                let bits = u64::from_le_bytes(std::array::from_fn(row));
                builder.add(Block { corner: corner.offset(x as i64, y as i64), bits });
            }
        }
        builder.finish()
    }

    fn occupied(&self) -> Colony {
        self.colony_of(|states| (0..8).fold(0, |any, digit| any | states >> digit) & EACH_BYTE)
    }
}

impl Stepper for ChangeList {
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        while run.remaining() > 0 {
            if self.corners.len() > self.tidy_at {
                *self = Self::load(&self.snapshot(), self.table.clone(), self.memory)?;
            }
            self.check_room()?;
            let nanos = costs::LISTED_CELL * (self.listed.len() as u64 + 1);
            // The first step looks at every cell.
            let is_first = self.replaced.is_empty();
            let repeats = self.step();
            run.advanced(1);
            if repeats {
                run.advanced(run.remaining() - run.remaining() % 2);
            }
            if is_first { run.prepared(nanos) } else { run.worked(nanos) }?;
        }
        Ok(())
    }

    fn set(&mut self, cell: Cell, alive: bool) -> Result<(), Halt> {
        *self = Self::load(
            &self.snapshot().with_cell(cell, alive.into()),
            self.table.clone(),
            self.memory,
        )?;
        Ok(())
    }

    fn snapshot(&self) -> Colony {
        let digits = self.table.states.next_power_of_two().ilog2();
        let digit = |digit| self.colony_of(|states| states >> digit & EACH_BYTE);
        self.occupied().with_bit_planes((0..digits).map(digit).collect())
    }

    fn population(&self) -> u128 {
        self.population
    }

    fn bounds(&self) -> Option<Rect> {
        self.occupied().bounds()
    }
}
