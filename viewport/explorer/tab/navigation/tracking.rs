//! Ways for the view to move by itself as the generations pass.

use coordlife::analysis::Periodic;
use coordlife::{Board, Cell, Pattern, Rect};
use serde::{Deserialize, Serialize};

use super::camera::Camera;

/// A steady movement of `step` in every `period` generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Course {
    pub step: Cell,
    pub period: u64,
    /// The generation that it is measured from.
    pub since: u64,
}

impl Course {
    pub fn of(periodic: &Periodic, since: u64) -> Self {
        Self { step: Cell::new(periodic.dx, periodic.dy), period: periodic.period, since }
    }

    /// So many cells to the right and down in each generation.
    pub fn steady((right, down): (f64, f64), since: u64) -> Self {
        // Every period up to 16 divides this, so the usual fractions are exact.
        const PERIOD: u64 = 720_720_000;
        let step = |cells: f64| (cells * PERIOD as f64).round() as i64;
        Self { step: Cell::new(step(right), step(down)), period: PERIOD, since }
    }

    /// How far it has gone by `generation`, in whole cells.
    fn offset(&self, generation: u64) -> Cell {
        let age = i128::from(generation) - i128::from(self.since);
        let along = |step: i64| {
            let cells = age.saturating_mul(step.into()) / i128::from(self.period.max(1));
            cells.clamp(i64::MIN.into(), i64::MAX.into()) as i64
        };
        Cell::new(along(self.step.x), along(self.step.y))
    }

    /// Where something that started in `area` is at `generation`.
    pub fn carry(&self, area: Rect, generation: u64) -> Rect {
        let Cell { x, y } = self.offset(generation);
        let moved = |cell: Cell| Rect::PLANE.clamp(cell.offset(x, y));
        Rect::spanning(moved(area.top_left()), moved(area.bottom_right()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracking {
    AutoPan(Course),
    /// An object that repeats, and where it was at the start of its course. On a board, the course is
    /// straight across the plane, and each place on it is folded onto the board.
    Object(Course, Rect),
    /// The bulk of a colony that does not repeat.
    Colony,
    Fit,
}

impl Tracking {
    /// The word for it in the header.
    pub fn label(&self) -> &'static str {
        match self {
            Self::AutoPan(_) => "auto-pan",
            Self::Object(..) | Self::Colony => "following",
            Self::Fit => "fitting",
        }
    }

    /// Where the object that is followed is in `pattern`, unless it is beyond an open edge.
    pub fn object_area(&self, pattern: &Pattern) -> Option<Rect> {
        let Self::Object(course, area) = *self else { return None };
        let area = course.carry(area, pattern.generation);
        let (from, to) = (area.centre(), fold(pattern.board, area.centre())?);
        Some(area.translated(to.x.saturating_sub(from.x), to.y.saturating_sub(from.y)))
    }

    /// Moves `camera` on from an earlier or later generation to that of `pattern`. It fails if the
    /// object has gone.
    pub fn steer(&self, camera: &mut Camera, pattern: &Pattern, from: u64) -> Result<(), Lost> {
        let to = pattern.generation;
        let mut move_between = |before: Cell, after: Cell| {
            camera.move_by(after.x.saturating_sub(before.x), after.y.saturating_sub(before.y))
        };
        match *self {
            Self::Object(course, area) => {
                if is_deserted(pattern, course.carry(area, to)) {
                    return Err(Lost);
                }
                let centre =
                    |generation| fold(pattern.board, course.carry(area, generation).centre());
                move_between(centre(from).ok_or(Lost)?, centre(to).ok_or(Lost)?);
            }
            Self::AutoPan(course) => move_between(course.offset(from), course.offset(to)),
            // Its bulk takes a job to find, and `ease` then follows it.
            Self::Colony => {}
            Self::Fit => {
                if let Some(bounds) = pattern.colony.bounds()
                    && !camera.view().shows(bounds)
                {
                    camera.fit_from(camera.zoom(), bounds);
                }
            }
        }
        Ok(())
    }
}

pub struct Lost;

fn fold(board: Option<Board>, spot: Cell) -> Option<Cell> {
    board.map_or(Some(spot), |board| board.fold(spot))
}

fn is_deserted(pattern: &Pattern, area: Rect) -> bool {
    // An object's phases differ in size, and a large one's by more.
    let margin = 4 + area.longer_side().min(1 << 20) as i64 / 2;
    let is_empty = |area: Rect| pattern.colony.cells_in(area.grown(margin)).next().is_none();
    // The parts of an object that lies across an edge are each near one of its corners.
    let Rect { left, top, right, bottom } = area;
    let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
    let mut corners = corners.into_iter().filter_map(|corner| fold(pattern.board, corner.into()));
    is_empty(area) && corners.all(|corner| is_empty(Rect::of_cell(corner)))
}

/// Closes part of the gap, so that the view does not shake with the colony, but never falls far behind.
pub fn ease(camera: &mut Camera, target: Cell) {
    /// Each move closes one part in this many.
    const PARTS: i64 = 6;
    let slack = (camera.view().area().height() / 4) as i64;
    let part = |gap: i64| gap - (gap - gap / PARTS).clamp(-slack, slack);
    let centre = camera.centre();
    camera.move_by(part(target.x - centre.x), part(target.y - centre.y));
}
