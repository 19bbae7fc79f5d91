//! Questions about a [`Pattern`], which may have marks or a board.

use super::{Catalyst, Collision, OscillatorOrShip, Parent, Stable};
use crate::model::{Error, Rect, Result};
use crate::store::{Colony, Pattern};

/// The mark, in a History or Super pattern, of a cell that must be dead.
const MUST_BE_DEAD: u8 = 4;

impl Stable {
    /// Asks to complete `drawing`. Under a History rule, state 4 marks a cell that must stay dead.
    pub fn of(drawing: &Pattern) -> Result<Self> {
        Ok(Self { alive: live_cells(drawing)?, dead: dead_cells(drawing) })
    }
}

impl Parent {
    /// Asks for a small pattern that becomes `child` in one generation.
    pub fn of(child: &Pattern) -> Result<Self> {
        Ok(Self { child: live_cells(child)?, ..Self::default() })
    }
}

impl Collision {
    /// Asks for the collisions that leave just `object`.
    pub fn making(object: &Pattern) -> Result<Self> {
        Ok(Self { makes: Some(live_cells(object)?), ..Self::default() })
    }
}

impl Catalyst {
    /// Asks where the still lifes `with` can take part in `reaction`.
    pub fn of(reaction: &Pattern, with: &[Pattern]) -> Result<Self> {
        let with = with.iter().map(live_cells).collect::<Result<_>>()?;
        Ok(Self { reaction: live_cells(reaction)?, with, ..Self::default() })
    }
}

impl OscillatorOrShip {
    /// Asks for an oscillator in a box as large as `area`, which keeps the live cells that `drawing`
    /// has there. Under a History rule, state 4 marks a cell that must be dead. The box is at (0, 0),
    /// so each result must be moved back to `area`.
    pub fn of(drawing: &Pattern, area: Rect, period: u32) -> Result<Self> {
        let drawing = drawing.with_colony(drawing.colony.inside(area));
        let side = |cells: u64| u32::try_from(cells).unwrap_or(u32::MAX);
        let in_box = |cells: Colony| cells.translated(-area.left, -area.top);
        Ok(Self {
            size: (side(area.width()), side(area.height())),
            period,
            alive: in_box(live_cells(&drawing)?)?,
            dead: in_box(dead_cells(&drawing))?,
            ..Self::default()
        })
    }
}

/// Refuses what the finder would otherwise have to ignore.
fn live_cells(pattern: &Pattern) -> Result<Colony> {
    pattern.rule.two_state()?;
    let obstacle = match pattern.board {
        Some(_) => "is on a board",
        None if pattern.has_walls() => "has walls",
        None => return Ok(pattern.live_cells()),
    };
    Err(Error::Unsupported(format!(
        "the finder works on the open plane, but the pattern {obstacle}"
    )))
}

fn dead_cells(pattern: &Pattern) -> Colony {
    match pattern.rule.marks() {
        Some(_) => pattern.colony.in_state(MUST_BE_DEAD),
        None => Colony::default(),
    }
}
