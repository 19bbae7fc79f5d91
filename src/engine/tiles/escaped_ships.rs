//! Spaceships that have left a colony, and are flown by arithmetic instead of being stepped.
//!
//! Once a soup has settled, most of the tiles that are awake hold nothing but a glider. So a long
//! run is cut into flights. Before each, everything is either a *ship*, which repeats in four
//! generations somewhere else, or a *hazard*:
//!
//! ```text
//!         . . . . . . . . . . .
//!         .   +-----------+   .        The core is the box around all crowded or sleeping tiles.
//!     g   . g |   core    |   .   g    What a hazard does can spread by one cell a generation, so
//!         .   +-----------+   .        a ship that stays beyond the dots for the whole flight cannot
//!         . . . . . . . . . . .        be touched, and can be taken out of the tiles.
//! ```
//!
//! Ships that might meet each other are hazards too. No shape is built in: it holds for any rule.

use std::ops::Range;

use smallvec::SmallVec;

use super::tile::SIDE;
use super::tile_map::{TileMap, area_of};
use crate::engine::{Run, Setup, costs};
use crate::kernel::sorted_rows::SortedRows;
use crate::model::components::clusters;
use crate::model::geometry::shift_between;
use crate::model::{Cell, Rect};

const PERIOD: u64 = 4;
const SHORTEST_FLIGHT: u64 = 64;
/// A tile with more cells than this is not looked into.
const CROWDED: u32 = 32;
/// With more cells than this outside the core, no ship is looked for.
const MOST_OUTSIDE: usize = 40_000;
const LARGEST_SHIP: usize = 32;
/// A flight is long enough for its review to take this many times less.
const REVIEW_RATIO: u64 = 16;
struct Ship {
    /// Its cells in each generation of a period, counted from the top-left of its hull.
    phases: [SmallVec<[(u8, u8); 8]>; PERIOD as usize],
    /// The box around them all, as the flight begins.
    hull: Rect,
    /// How far it goes in a period.
    step: Cell,
    is_flying: bool,
}

pub(super) struct EscapedShips {
    /// The ships that are out of the tiles.
    ships: Vec<Ship>,
    /// The generations of this flight.
    flight: Range<u64>,
    /// The tiles that landing can make, and the most that it may.
    tiles_needed: usize,
    room: usize,
    rows: SortedRows,
    /// About what the last look at the outskirts took.
    search_nanos: u64,
}

/// All that `area` covers while it takes so many of `step`.
fn swept(area: Rect, step: Cell, steps: i64) -> Rect {
    area.union(area.translated(step.x * steps, step.y * steps))
}

/// Whether cells in the two areas could have a neighbour in common.
fn touch(a: Rect, b: Rect) -> bool {
    a.grown(2).intersection(b).is_some()
}

impl Ship {
    /// The ship that `cells` are, if they are one. They must be in reading order.
    fn of(cells: &[Cell], rows: &mut SortedRows, phase: usize) -> Option<Ship> {
        if cells.len() > LARGEST_SHIP {
            return None;
        }
        let mut states: [SmallVec<[Cell; 16]>; PERIOD as usize + 1] = Default::default();
        states[0] = cells.into();
        rows.load(cells.iter().copied());
        for (age, state) in states[1..].iter_mut().enumerate() {
            rows.step((phase + age) % 2);
            state.extend(rows.cells());
        }
        let [.., last] = &states;
        let step = shift_between(cells, last).filter(|&step| step != Cell::default())?;
        let hull = Rect::around(states.iter().flatten().copied())?;
        let within = |cell: &Cell| ((cell.x - hull.left) as u8, (cell.y - hull.top) as u8);
        let phases = std::array::from_fn(|age| states[age].iter().map(within).collect());
        Some(Ship { phases, hull, step, is_flying: false })
    }

    /// Puts it on the tiles, or takes it off, so many generations into its period.
    fn draw(&self, age: u64, alive: bool, tiles: &mut TileMap) {
        for &(x, y) in &self.phases[age as usize] {
            tiles.set(self.hull.top_left().offset(x.into(), y.into()), alive);
        }
    }
}

impl EscapedShips {
    pub fn new(setup: &Setup, room: usize) -> Self {
        Self {
            ships: Vec::new(),
            flight: 0..0,
            tiles_needed: 0,
            room,
            rows: setup.sorted_rows(),
            search_nanos: 0,
        }
    }

    pub fn tiles_needed(&self) -> usize {
        self.tiles_needed
    }

    /// How many of the generations of `run` may pass before the ships are next tended.
    pub fn span(&self, run: &Run) -> u64 {
        let to_go =
            if self.ships.is_empty() { u64::MAX } else { self.flight.end - run.generation() };
        to_go.min(run.remaining())
    }

    /// Starts the next flight, if this one is over. A generation of `tiles` takes `generation_nanos`.
    pub fn tend(&mut self, tiles: &mut TileMap, run: &Run, generation_nanos: u64) {
        if run.generation() < self.flight.end {
            return;
        }
        self.fly(run.generation());
        let ships = self.ships.len() as u64;
        let review = tiles.len() as u64 * costs::SEARCHED_TILE
            + ships * costs::SEARCHED_SHIP
            + self.search_nanos;
        let generation = generation_nanos + ships * costs::STEPPED_SHIP;
        let flight = (REVIEW_RATIO * review / generation.max(1))
            .max(SHORTEST_FLIGHT)
            .next_multiple_of(PERIOD);
        self.flight = run.generation()..run.generation().saturating_add(flight);
        if ships > 0 || run.remaining() >= flight {
            self.review(tiles, flight, run.phase());
        }
    }

    /// Takes out of `tiles` the ships that are safe for `flight` generations, and puts back the others.
    fn review(&mut self, tiles: &mut TileMap, flight: u64, phase: usize) {
        let mut hazards = self.search(tiles, phase);
        let periods = (flight / PERIOD) as i64;
        hazards.extend(self.collisions(periods));
        self.search_nanos += (self.ships.len() * hazards.len()) as u64;
        self.tiles_needed = 0;
        self.ships.retain_mut(|ship| {
            let across = |side: u64| side.div_ceil(SIDE as u64) as usize + 1;
            let needed = across(ship.hull.width()) * across(ship.hull.height());
            let reach = swept(ship.hull, ship.step, periods).grown(flight as i64);
            let is_safe = self.tiles_needed + needed <= self.room
                && !hazards.iter().any(|&hazard| touch(reach, hazard));
            if is_safe {
                self.tiles_needed += needed;
            }
            if ship.is_flying != is_safe {
                ship.is_flying = is_safe;
                ship.draw(0, !is_safe, tiles);
            }
            is_safe
        });
    }

    /// The hulls of the ships that might meet another within so many `periods`.
    fn collisions(&mut self, periods: i64) -> Vec<Rect> {
        self.ships.sort_by_key(|ship| ship.hull.left);
        let fastest = self.ships.iter().map(|ship| ship.step.x.abs()).max().unwrap_or(0);
        let mut hulls = vec![None; self.ships.len()];
        for (i, ship) in self.ships.iter().enumerate() {
            let furthest = ship.hull.right.saturating_add(2 + 2 * fastest * periods);
            let later = self.ships.iter().enumerate().skip(i + 1);
            for (j, other) in later.take_while(|(_, other)| other.hull.left <= furthest) {
                let closing = ship.step.offset(-other.step.x, -other.step.y);
                if touch(swept(ship.hull, closing, periods), other.hull) {
                    hulls[i] = Some(ship.hull);
                    hulls[j] = Some(other.hull);
                }
                self.search_nanos += costs::SEARCHED_PAIR;
            }
        }
        hulls.into_iter().flatten().collect()
    }

    /// Adds the ships that are on the tiles, and returns the boxes around everything else.
    fn search(&mut self, tiles: &TileMap, phase: usize) -> Vec<Rect> {
        let mut core = None;
        let mut sparse = Vec::new();
        for id in 1..tiles.len() {
            let tile = &tiles.newer[id];
            let place = tiles.places[id];
            if core.is_some_and(|core: Rect| core.contains(place)) || tile.is_empty() {
                continue;
            } else if tiles.awake[0].tiles.is_raised(id) && tile.population() <= CROWDED {
                sparse.push(id);
            } else {
                let here = Rect::of_cell(place);
                core = Some(core.map_or(here, |core| core.union(here)));
            }
        }
        sparse.retain(|&id| !core.is_some_and(|core| core.contains(tiles.places[id])));
        let count = sparse.iter().map(|&id| tiles.newer[id].population() as usize).sum::<usize>();
        self.search_nanos = count as u64 * costs::SEARCHED_CELL;
        if count > MOST_OUTSIDE {
            return vec![Rect::PLANE];
        }
        let blocks =
            sparse.iter().flat_map(|&id| (0..3).flat_map(move |row| tiles.blocks(id, row)));
        let mut hazards = Vec::from_iter(
            core.map(|core| area_of(core.top_left()).union(area_of(core.bottom_right()))),
        );
        for cluster in clusters(blocks.flat_map(|block| block.cells()).collect(), 2) {
            match Ship::of(&cluster, &mut self.rows, phase) {
                Some(ship) => self.ships.push(ship),
                None => hazards.extend(Rect::around(cluster)),
            }
        }
        hazards
    }

    /// Moves the ships on by the whole periods from the start of the flight to `generation`.
    fn fly(&mut self, generation: u64) {
        let periods = ((generation - self.flight.start) / PERIOD) as i64;
        for Ship { hull, step, .. } in &mut self.ships {
            *hull = hull.translated(step.x * periods, step.y * periods);
        }
    }

    /// Ends the flight at `generation`, and puts every ship back on the tiles.
    pub fn land(&mut self, tiles: &mut TileMap, generation: u64) {
        self.fly(generation);
        for ship in self.ships.drain(..) {
            ship.draw((generation - self.flight.start) % PERIOD, true, tiles);
        }
        self.flight = 0..0;
        self.tiles_needed = 0;
    }
}
