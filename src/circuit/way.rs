//! What goes into a part and what comes out, in cells and in words.

use std::fmt;

use super::sandbox::{Signal, Signals};
use crate::model::Cell;
use crate::store::Colony;

/// One signal that a part takes and survives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    /// The signal that goes in.
    pub input: Port,
    /// The signals that come out, with any that is not a spaceship first. An eater has none.
    pub outputs: Vec<Port>,
    /// The generation by which the body is whole again, and all the outputs have left.
    pub finish: u64,
    /// Whether the input was drawn with the part.
    pub is_drawn: bool,
}

/// A signal where it enters or leaves a part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Port {
    /// Its name: `glider`, `LWSS`, `MWSS`, `HWSS`, `Herschel`, `B-heptomino`, `pi-heptomino` or
    /// `R-pentomino`.
    pub signal: &'static str,
    /// Its cells, near the body.
    pub cells: Colony,
    /// The way that it heads. Each number is -1, 0 or 1, and y grows downward.
    pub direction: (i64, i64),
    /// When it is there. The body is as given at generation 0.
    pub generation: u64,
    /// An output may be mixed up with the reaction at first. It stands alone so many generations later.
    pub(super) lag: i64,
}

impl Port {
    /// The cells of `signal` count from `origin`.
    pub(super) fn of(signal: Signal, generation: i64, signals: &Signals, origin: Cell) -> Self {
        let species = signals.of(signal);
        Self {
            signal: species.name,
            cells: signals.board([signal]).colony_at(origin),
            direction: (species.direction.x, species.direction.y),
            generation: generation as u64,
            lag: 0,
        }
    }

    /// Like [`of`](Self::of), but an active object is shown in its usual first generation.
    pub(super) fn of_output(
        signal: Signal,
        generation: i64,
        signals: &Signals,
        origin: Cell,
    ) -> Self {
        let lag = if signals.is_ship(signal) { 0 } else { signal.age };
        Self { lag, ..Self::of(signal.after(-lag), generation - lag, signals, origin) }
    }

    fn article(&self) -> &'static str {
        if self.signal.ends_with("WSS") || self.signal.starts_with('R') { "an" } else { "a" }
    }
}

impl fmt::Display for Port {
    /// Such as `a glider`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.article(), self.signal)
    }
}

impl fmt::Display for Way {
    /// Such as `turns a glider left`, `eats an LWSS` or `turns a Herschel into 2 gliders`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let input = &self.input;
        let Some(first) = self.outputs.first() else { return write!(f, "eats {input}") };
        let groups: Vec<&[Port]> = self.outputs.chunk_by(|a, b| a.signal == b.signal).collect();
        let list = |groups: &[&[Port]]| {
            let names = groups.iter().map(|group| match group {
                [only] => only.to_string(),
                _ => format!("{} {}s", group.len(), group[0].signal),
            });
            names.collect::<Vec<_>>().join(" and ")
        };
        if first.signal != input.signal || groups[0].len() > 1 {
            return write!(f, "turns {input} into {}", list(&groups));
        }
        let ((x, y), (out_x, out_y)) = (input.direction, first.direction);
        match x * out_y - y * out_x {
            ..0 => write!(f, "turns {input} left")?,
            1.. => write!(f, "turns {input} right")?,
            0 if first.direction == input.direction => write!(f, "passes {input} on")?,
            0 => write!(f, "turns {input} back")?,
        }
        if groups.len() > 1 { write!(f, ", and gives {}", list(&groups[1..])) } else { Ok(()) }
    }
}
