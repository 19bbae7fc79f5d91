//! The requests that go to the simulation, and the reports that come back.

use std::sync::Arc;

use anyhow::Result;
use coordlife::{Colony, Engine, Rect};

use crate::explorer::tab::document::era::{Era, Moment};

/// More bytes of fossils than this would slow the drawing.
const MAX_FOSSILS: usize = 8 << 20;
/// Past that limit, only the fossils within this many cells of the view are kept.
const FOSSIL_MARGIN: i64 = 1024;

pub struct Request {
    pub present: Moment,
    /// The end of the history. The edits on the way to the goal are replayed.
    pub latest: Arc<Era>,
    pub goal: u64,
    /// Whether the user will stop there, and so may step back from there.
    pub is_destination: bool,
    /// The generations a second that are wanted, if not as many as possible.
    pub pace: Option<f64>,
    pub detail: Detail,
}

/// What to note of the generations on the way.
pub enum Detail {
    None,
    Populations,
    /// The populations, and every cell that lives, to be added to these.
    Fossils(Fossils),
}

#[derive(Clone)]
pub struct Fossils {
    pub cells: Colony,
    pub view: Rect,
}

impl Fossils {
    pub fn add(&mut self, lived: &Colony) {
        self.cells = self.cells.union(lived);
        if self.cells.memory() > MAX_FOSSILS {
            let near = self.cells.inside(self.view.grown(FOSSIL_MARGIN));
            self.cells = if near.memory() > MAX_FOSSILS / 2 { Colony::default() } else { near };
        }
    }
}

pub struct Report {
    pub moment: Moment,
    /// How much of the way to the goal has been run.
    pub percent: u8,
    pub engine: Engine,
    pub passed: Passed,
    /// How the request ended, if it has.
    pub ending: Option<Result<()>>,
    /// Whether history should go, to make room for the colony.
    pub is_memory_short: bool,
}

/// What was noted on the way to a report.
#[derive(Default)]
pub struct Passed {
    /// The samples since the previous report.
    pub populations: Vec<(u64, u128)>,
    /// All the fossils so far.
    pub fossils: Option<Colony>,
}
