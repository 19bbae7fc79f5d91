//! The signals that circuits carry, and how to spot them among other cells.
//!
//! A signal is a *ship*, which flies by itself, or an *active object* such as the Herschel, which
//! lasts only as long as a conduit passes it on.

use super::bitboard::Bitboard;
use super::runner::Runner;
use crate::model::geometry::shift_between;
use crate::model::{Cell, Rect, Symmetry};

pub(crate) const SHIP_PERIOD: i64 = 4;

const GLIDER: &str = "glider";
const SHIPS: [(&str, &str); 4] = [
    (GLIDER, ".o./..o/ooo"),
    ("LWSS", ".o..o/o..../o...o/oooo."),
    ("MWSS", "...o../.o...o/o...../o....o/ooooo."),
    ("HWSS", "...oo../.o....o/o....../o.....o/oooooo."),
];
/// With the way that each heads, and the number of its generations that are looked for. A conduit's
/// output may start out as other cells, and only become the object some generations later.
const ACTIVE_OBJECTS: [(&str, &str, Cell, usize); 4] = [
    ("Herschel", "o../o.o/ooo/..o", Cell::new(1, 0), 31),
    ("B-heptomino", "o.oo/ooo./.o..", Cell::new(0, -1), 11),
    ("pi-heptomino", "ooo/o.o/o.o", Cell::new(0, -1), 11),
    ("R-pentomino", ".oo/oo./.o.", Cell::new(-1, 0), 11),
];

/// Where a signal's first cell lies in the window that it is matched against.
const IN_WINDOW: Cell = Cell::new(8, 1);

/// One signal in one orientation.
pub(crate) struct Species {
    pub name: &'static str,
    pub direction: Cell,
    /// How far a ship moves in its period. An active object has none.
    pub shift: Option<Cell>,
    /// The cells of each generation, in reading order.
    phases: Vec<Vec<Cell>>,
    /// The bounds of all the phases.
    extent: Rect,
}

impl Species {
    pub fn is_glider(&self) -> bool {
        self.name == GLIDER
    }
}

/// The path of a ship, or the place of an active object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Lane {
    pub species: usize,
    /// Where the species' own cells are moved to at age 0.
    base: Cell,
}

/// A signal at one moment. A ship may be of any age, and a negative one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signal {
    pub lane: Lane,
    pub age: i64,
}

impl Signal {
    pub fn after(self, generations: i64) -> Self {
        Self { age: self.age + generations, ..self }
    }
}

/// As much of one phase of a species as a window shows, when nothing else is beside it.
struct Template {
    cells: u128,
    mask: u128,
    species: usize,
    phase: usize,
}

/// Templates, by the four neighbours that follow their first cell.
type Templates = [Vec<Template>; 16];

fn bucket(window: u128) -> usize {
    let from_first = (window >> (16 * IN_WINDOW.y + IN_WINDOW.x)) as usize;
    from_first >> 1 & 1 | from_first >> 14 & 0b1110
}

/// The signals that work under one rule.
pub(crate) struct Signals {
    pub species: Vec<Species>,
    ships: Templates,
    active_objects: Templates,
}

impl Signals {
    pub fn new(runner: &mut Runner) -> Self {
        let mut signals = Self {
            species: Vec::new(),
            ships: Default::default(),
            active_objects: Default::default(),
        };
        for (name, picture) in SHIPS {
            for turn in Symmetry::ALL {
                let mut phases = evolve(picture, turn, SHIP_PERIOD as usize + 1, runner);
                let last = phases.pop().unwrap_or_default();
                if let Some(shift) =
                    shift_between(&phases[0], &last).filter(|&it| it != Cell::default())
                {
                    let direction = Cell::new(shift.x.signum(), shift.y.signum());
                    signals.add(name, direction, Some(shift), phases);
                }
            }
        }
        for (name, picture, direction, generations) in ACTIVE_OBJECTS {
            for turn in Symmetry::ALL {
                let mut phases = evolve(picture, turn, generations, runner);
                phases.iter_mut().for_each(|cells| signals.drop_ships(cells));
                signals.add(name, turn.apply(direction), None, phases);
            }
        }
        signals
    }

    /// A Herschel's first glider goes its own way, and many conduits need it to clear up behind.
    fn drop_ships(&self, cells: &mut Vec<Cell>) {
        let board = Bitboard::from_iter(cells.iter().copied());
        for ship in self.ships(&board, &board, Rect::PLANE) {
            cells.retain(|&cell| self.cells(ship).all(|own| own != cell));
        }
    }

    fn add(
        &mut self,
        name: &'static str,
        direction: Cell,
        shift: Option<Cell>,
        phases: Vec<Vec<Cell>>,
    ) {
        let Some(extent) = Rect::around(phases.iter().flatten().copied()) else { return };
        if self.recognise(&phases[0]).is_some() {
            return;
        }
        let species = self.species.len();
        let templates = if shift.is_some() { &mut self.ships } else { &mut self.active_objects };
        for (phase, cells) in phases.iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
            let corner = cells[0].offset(-IN_WINDOW.x, -IN_WINDOW.y);
            let board = Bitboard::from_iter(cells.iter().copied());
            let (cells, mask) = (board.window(corner), board.grown().window(corner));
            templates[bucket(cells)].push(Template { cells, mask, species, phase });
        }
        self.species.push(Species { name, direction, shift, phases, extent });
    }

    pub fn of(&self, signal: Signal) -> &Species {
        &self.species[signal.lane.species]
    }

    pub fn is_ship(&self, signal: Signal) -> bool {
        self.of(signal).shift.is_some()
    }

    /// A phase of a species, with its own cells moved by `origin`.
    pub fn signal(&self, species: usize, phase: usize, origin: Cell) -> Signal {
        let shift = self.species[species].shift.unwrap_or_default();
        let periods = match shift {
            Cell { x: 0, y: 0 } => 0,
            Cell { x: 0, y } => origin.y.div_euclid(y),
            Cell { x, .. } => origin.x.div_euclid(x),
        };
        let base = origin.offset(-periods * shift.x, -periods * shift.y);
        Signal { lane: Lane { species, base }, age: periods * SHIP_PERIOD + phase as i64 }
    }

    /// The phase and the origin that [`signal`](Self::signal) takes.
    pub fn place(&self, signal: Signal) -> (usize, Cell) {
        let Some(shift) = self.of(signal).shift else {
            return (signal.age as usize, signal.lane.base);
        };
        let periods = signal.age.div_euclid(SHIP_PERIOD);
        let origin = signal.lane.base.offset(periods * shift.x, periods * shift.y);
        (signal.age.rem_euclid(SHIP_PERIOD) as usize, origin)
    }

    pub fn cells(&self, signal: Signal) -> impl Iterator<Item = Cell> + '_ {
        let (phase, origin) = self.place(signal);
        self.of(signal).phases[phase].iter().map(move |cell| cell.offset(origin.x, origin.y))
    }

    pub fn board(&self, signals: impl IntoIterator<Item = Signal>) -> Bitboard {
        signals.into_iter().flat_map(|signal| self.cells(signal)).collect()
    }

    /// Bounds that hold the signal until the end of its present period.
    pub fn extent(&self, signal: Signal) -> Rect {
        let (_, origin) = self.place(signal);
        self.of(signal).extent.translated(origin.x, origin.y)
    }

    /// Whether `ship` is out of reach of `area` for good, if the area moves by `shift` each period.
    pub fn has_left(&self, ship: Signal, area: Rect, shift: Cell) -> bool {
        let own = self.of(ship).shift.unwrap_or_default();
        let (extent, area) = (self.extent(ship), area.grown(2));
        (own.x >= shift.x && extent.left > area.right)
            || (own.x <= shift.x && extent.right < area.left)
            || (own.y >= shift.y && extent.top > area.bottom)
            || (own.y <= shift.y && extent.bottom < area.top)
    }

    /// The signal that has just these `cells`, which are in reading order.
    pub fn recognise(&self, cells: &[Cell]) -> Option<Signal> {
        self.species.iter().enumerate().find_map(|(index, species)| {
            let mut phases = species.phases.iter().enumerate();
            phases.find_map(|(phase, own)| {
                Some(self.signal(index, phase, shift_between(own, cells)?))
            })
        })
    }

    /// The ships of `board` that start at a cell of `among` within `area`, with no cell beside them.
    pub fn ships(&self, board: &Bitboard, among: &Bitboard, area: Rect) -> Vec<Signal> {
        self.spot(&self.ships, board, among, area)
    }

    /// Like [`ships`](Self::ships).
    pub fn active_objects(&self, board: &Bitboard, among: &Bitboard, area: Rect) -> Vec<Signal> {
        self.spot(&self.active_objects, board, among, area)
    }

    fn spot(
        &self,
        templates: &Templates,
        board: &Bitboard,
        among: &Bitboard,
        area: Rect,
    ) -> Vec<Signal> {
        let mut found = Vec::new();
        among.each_first_cell(area, |cell| {
            let window = board.window(cell.offset(-IN_WINDOW.x, -IN_WINDOW.y));
            let is_whole = |signal, shown: u128| {
                self.cells(signal).count() == shown.count_ones() as usize
                    || board.has_alone(&self.board([signal]))
            };
            let mut matches =
                templates[bucket(window)].iter().filter(|it| window & it.mask == it.cells);
            found.extend(matches.find_map(|it| {
                let first = self.species[it.species].phases[it.phase][0];
                let signal = self.signal(it.species, it.phase, cell.offset(-first.x, -first.y));
                is_whole(signal, it.cells).then_some(signal)
            }));
        });
        found
    }
}

/// The first `generations` of a turned `picture`, each in reading order.
fn evolve(
    picture: &str,
    turn: Symmetry,
    generations: usize,
    runner: &mut Runner,
) -> Vec<Vec<Cell>> {
    let mut board = Bitboard::from_picture(picture).cells().map(|cell| turn.apply(cell)).collect();
    let phase = |_| {
        let cells = Bitboard::sorted_cells(&board);
        runner.step(&mut board);
        cells
    };
    (0..generations).map(phase).collect()
}
