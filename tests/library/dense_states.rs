//! Rules of many states or a wide reach on a plain array. It shares no code with the engines.

use coordlife::{Cell, Colony};

use crate::dense::Edges;

/// What a rule does, in the terms of its own definition.
#[derive(Clone, Debug)]
pub enum Law {
    /// Generations and Larger than Life. Only state 1 is counted.
    Decaying { births: Vec<usize>, survivals: Vec<usize>, states: usize },
    /// Super, of which History is the first seven states.
    Marked { births: Vec<usize>, survivals: Vec<usize> },
    /// The first row whose sets hold the cell and its neighbours gives the next state.
    Table { rows: Vec<(Vec<Vec<u8>>, u8)> },
}

impl Law {
    fn next(&self, cell: u8, around: &[u8]) -> u8 {
        match self {
            Self::Decaying { births, survivals, states } => {
                let count = around.iter().filter(|&&state| state == 1).count();
                match cell {
                    0 => births.contains(&count).into(),
                    1 if survivals.contains(&count) => 1,
                    _ => ((usize::from(cell) + 1) % states) as u8,
                }
            }
            Self::Marked { births, survivals } => marked(cell, around, births, survivals),
            Self::Table { rows } => {
                let inputs = || std::iter::once(&cell).chain(around);
                let fits =
                    |sets: &[Vec<u8>]| inputs().zip(sets).all(|(state, set)| set.contains(state));
                rows.iter().find(|(sets, _)| fits(sets)).map_or(cell, |&(_, output)| output)
            }
        }
    }
}

fn marked(cell: u8, around: &[u8], births: &[usize], survivals: &[usize]) -> u8 {
    const ON_DEATH: [u8; 13] = [0, 2, 0, 4, 0, 4, 0, 8, 0, 10, 0, 12, 0];
    let sees = |states: &[u8]| around.iter().any(|state| states.contains(state));
    let mut parents: Vec<u8> = around.iter().copied().filter(|state| state % 2 == 1).collect();
    let count = parents.len();
    parents.sort_unstable();
    parents.dedup();
    if cell == 6 {
        6
    } else if sees(&[6]) && (cell == 7 || cell == 8 || cell >= 13) {
        0
    } else if cell % 2 == 1 {
        let survives = survivals.contains(&count) && !sees(&[6]);
        if survives { cell } else { ON_DEATH.get(usize::from(cell)).copied().unwrap_or(0) }
    } else if births.contains(&count) {
        match (cell, &parents[..]) {
            (4, _) => 3,
            (8, _) => 7,
            (_, &[only @ 9..=25] | &[3, only @ 13..=25] | &[7, only @ (9 | 11)]) => only,
            (_, &[7, 13..=25, ..] | &[7] | &[13..=25, ..]) => 13,
            _ => 1,
        }
    } else {
        match cell {
            14 => 0,
            16 if count > 0 || sees(&[14]) => 14,
            24 if count > 0 || sees(&[14, 18]) => 18,
            18 if sees(&[22]) => 22,
            20 if sees(&[18]) => 18,
            22 if sees(&[20]) => 20,
            _ => cell,
        }
    }
}

pub struct DenseStates {
    pub law: Law,
    pub neighbours: Vec<(i64, i64)>,
    pub edges: Edges,
    pub corner: Cell,
    pub size: (i64, i64),
    pub states: Vec<u8>,
}

impl DenseStates {
    pub fn set(&mut self, cell: Cell, state: u8) {
        self.states[((cell.y - self.corner.y) * self.size.0 + cell.x - self.corner.x) as usize] =
            state;
    }

    pub fn step(&mut self) {
        let (w, h) = self.size;
        let mut around = Vec::new();
        let mut next = Vec::new();
        for (i, &cell) in (0..).zip(&self.states) {
            let source = |&(dx, dy): &(i64, i64)| self.edges.source(i % w + dx, i / w + dy, w, h);
            let state = |place: Option<(i64, i64)>| {
                place.map_or(0, |(x, y)| self.states[(y * w + x) as usize])
            };
            around.clear();
            around.extend(self.neighbours.iter().map(source).map(state));
            let is_void = cell == 0 && around.iter().all(|&state| state == 0);
            next.push(if is_void { 0 } else { self.law.next(cell, &around) });
        }
        self.states = next;
    }

    pub fn colony(&self) -> Colony {
        let cell = |i: i64| self.corner.offset(i % self.size.0, i / self.size.0);
        Colony::from_states((0..).map(cell).zip(self.states.iter().copied()))
    }
}
