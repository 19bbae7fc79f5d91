//! Where signals enter and leave a reflector, an eater or a conduit that is being placed.

use coordlife::circuit::{Port, Way};
use coordlife::{Cell, Rect};

use crate::explorer::shared::palette::{Palette, Rgb};
use crate::explorer::tab::navigation::{Region, Sheet};

/// A signal's track is dotted from the first of these steps away from the port to the last.
const TRACK: [i64; 2] = [4, 22];

/// Cells that are shown, and are no part of the pattern.
pub struct Ghost {
    pub region: Region,
    pub kind: GhostKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GhostKind {
    Input,
    Output,
    /// The nearest that a search has come to a result.
    Partial,
}

impl Ghost {
    pub fn colour(&self, palette: &Palette) -> Rgb {
        if self.kind == GhostKind::Output { palette.text() } else { palette.selection }
    }

    pub fn new(cells: impl Iterator<Item = Cell>, kind: GhostKind, sheet: &Sheet) -> Self {
        Self { region: Region(cells.map(|cell| sheet.cell(cell)).collect()), kind }
    }
}

/// Each port of `way`, moved by `shift`, with a label and the label's middle.
pub fn of(way: &Way, shift: Cell, sheet: &Sheet) -> Vec<(Ghost, (Cell, Vec<String>))> {
    let ghost = |port: &Port, kind| {
        let (sign, word) = if kind == GhostKind::Input { (-1, "in") } else { (1, "out") };
        let bounds = port.cells.bounds().unwrap_or(Rect::of_cell(Cell::default()));
        let (dx, dy) = port.direction;
        let along = |steps: i64| bounds.centre().offset(sign * dx * steps, sign * dy * steps);
        let track = (TRACK[0]..=TRACK[1]).step_by(2).map(along);
        let placed = |cell: Cell| cell.offset(shift.x, shift.y);
        let label = along(TRACK[1] / 2).offset(0, -4);
        (
            Ghost::new(port.cells.cells().chain(track).map(placed), kind, sheet),
            (sheet.cell(placed(label)).centre(), vec![format!("{} {word}", port.signal)]),
        )
    };
    let outputs = way.outputs.iter().map(|port| ghost(port, GhostKind::Output));
    std::iter::once(ghost(&way.input, GhostKind::Input)).chain(outputs).collect()
}
