//! Tells whether a few cells are a spaceship, and where it will be. No shape is built in, so it holds for
//! any rule. Times are in generations since the tiles were loaded.

use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::engine::{Setup, costs};
use crate::kernel::sorted_rows::SortedRows;
use crate::model::geometry::shift_between;
use crate::model::{Cell, Rect};

pub(super) const MAX_SHIP: usize = 32;
/// The longest period that is looked for at first, and in cells that have been seen so many times.
/// Most of what is seen only once is sparks.
const USUAL_PERIOD: usize = 4;
const MAX_PERIOD: usize = 48;
const SIGHTINGS: u8 = 3;
const MAX_REMEMBERED: usize = 4096;

/// Cells, counted from the first of them.
type Offsets = SmallVec<[(i8, i8); 12]>;

/// A ship goes by `step` in so many `generations`. They are in lowest terms.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Velocity {
    pub step: Cell,
    pub generations: i64,
}

impl Velocity {
    fn new(step: Cell, period: i64) -> Self {
        let divides = |&by: &i64| [step.x, step.y, period].iter().all(|number| number % by == 0);
        let by = (1..=period).rfind(divides).unwrap_or(1);
        Self { step: Cell::new(step.x / by, step.y / by), generations: period / by }
    }

    /// How far it goes in that `time`, rounded down.
    pub fn travel(self, time: u64) -> Cell {
        let far = |step: i64| {
            let far = (i128::from(step) * i128::from(time)).div_euclid(self.generations.into());
            far.clamp(i64::MIN.into(), i64::MAX.into()) as i64
        };
        Cell::new(far(self.step.x), far(self.step.y))
    }
}

struct ShipKind {
    /// Its cells in each generation of a period, and how far its box has moved by then.
    phases: Vec<(Offsets, Cell)>,
    /// A box that holds its cells in every phase, if it moves at an even pace.
    hull: Rect,
    step: Cell,
    velocity: Velocity,
}

#[derive(Clone)]
pub(super) struct Ship {
    kind: Arc<ShipKind>,
    /// Its first cell at the time when it was `seen`.
    origin: Cell,
    seen: u64,
}

impl Ship {
    pub fn velocity(&self) -> Velocity {
        self.kind.velocity
    }

    /// The phase at `time`, and the first cell when that period began.
    fn phase(&self, time: u64) -> (&(Offsets, Cell), Cell) {
        let ShipKind { phases, step, .. } = &*self.kind;
        let (age, period) = (time - self.seen, phases.len() as u64);
        // The way from one edge of the plane to the other can overflow, though its end does not.
        let moved =
            |from: i64, step: i64| from.wrapping_add(step.wrapping_mul((age / period) as i64));
        let first = Cell::new(moved(self.origin.x, step.x), moved(self.origin.y, step.y));
        (&phases[(age % period) as usize], first)
    }

    pub fn cells(&self, time: u64) -> impl ExactSizeIterator<Item = Cell> + '_ {
        let ((offsets, _), first) = self.phase(time);
        offsets.iter().map(move |&(x, y)| first.offset(x.into(), y.into()))
    }

    /// A box around its cells, which is always within a cell of where its velocity takes it.
    pub fn hull(&self, time: u64) -> Rect {
        let ((_, moved), first) = self.phase(time);
        self.kind.hull.translated(first.x + moved.x, first.y + moved.y)
    }

    /// A box around all that it covers between two times.
    pub fn path(&self, from: u64, to: u64) -> Rect {
        self.hull(from).union(self.hull(to))
    }

    pub fn longer_side(&self) -> i64 {
        self.kind.hull.longer_side() as i64
    }
}

enum Known {
    Ship(Arc<ShipKind>),
    /// It is no ship of the usual periods, and has been seen so many times.
    Unsure(u8),
    NoShip,
}

pub(super) struct ShipFinder {
    rows: SortedRows,
    alternates: bool,
    /// What the cells that it has met turned out to be, in each phase of the rule.
    known: HashMap<(Offsets, usize), Known>,
    /// The guessed cost of its stepping, until that is taken.
    pub nanos: u64,
}

/// No ship is too large for these: it starts within `2 * MAX_SHIP` cells, and grows by one a generation.
fn offsets(cells: &[Cell], first: Cell) -> Offsets {
    cells.iter().map(|cell| ((cell.x - first.x) as i8, (cell.y - first.y) as i8)).collect()
}

impl ShipFinder {
    pub fn new(setup: &Setup) -> Self {
        let alternates = setup.rule.alternates();
        Self { rows: setup.sorted_rows(), alternates, known: HashMap::new(), nanos: 0 }
    }

    /// The ship that `cells` are `now`, if they are one. They must be in reading order, and no
    /// further from the first than twice [`MAX_SHIP`].
    pub fn ship(&mut self, cells: &[Cell], phase: usize, now: u64) -> Option<Ship> {
        if cells.len() > MAX_SHIP {
            return None;
        }
        if self.known.len() >= MAX_REMEMBERED {
            self.known.clear();
        }
        let key = (offsets(cells, cells[0]), if self.alternates { phase } else { 0 });
        let max_period = match self.known.get_mut(&key) {
            Some(Known::Ship(kind)) => {
                return Some(Ship { kind: kind.clone(), origin: cells[0], seen: now });
            }
            Some(Known::NoShip) => return None,
            Some(Known::Unsure(sightings)) if *sightings + 1 < SIGHTINGS => {
                *sightings += 1;
                return None;
            }
            Some(Known::Unsure(_)) => MAX_PERIOD,
            None => USUAL_PERIOD,
        };
        let kind = self.kind_of(cells, phase, max_period).map(Arc::new);
        let otherwise = if max_period == MAX_PERIOD { Known::NoShip } else { Known::Unsure(1) };
        self.known.insert(key, kind.clone().map_or(otherwise, Known::Ship));
        Some(Ship { kind: kind?, origin: cells[0], seen: now })
    }

    fn kind_of(&mut self, cells: &[Cell], phase: usize, max_period: usize) -> Option<ShipKind> {
        let first = cells[0];
        let mut phases = vec![offsets(cells, first)];
        let mut later = Vec::new();
        self.rows.load(cells.iter().copied());
        let step = loop {
            let age = phases.len();
            self.rows.step((phase + age - 1) % 2);
            self.nanos += costs::FOLLOWED_SHIP;
            later.clear();
            later.extend(self.rows.cells());
            if let Some(step) = shift_between(cells, &later)
                && (age.is_multiple_of(2) || !self.alternates)
            {
                break step;
            } else if age == max_period || !(1..=2 * MAX_SHIP).contains(&later.len()) {
                return None;
            }
            phases.push(offsets(&later, first));
        };
        let velocity =
            (step != Cell::default()).then(|| Velocity::new(step, phases.len() as i64))?;
        let phases = Vec::from_iter(phases.into_iter().zip((0..).map(|age| velocity.travel(age))));
        let at_rest = phases.iter().flat_map(|(offsets, moved)| {
            offsets.iter().map(|&(x, y)| Cell::new(i64::from(x) - moved.x, i64::from(y) - moved.y))
        });
        Some(ShipKind { hull: Rect::around(at_rest)?, phases, step, velocity })
    }
}
