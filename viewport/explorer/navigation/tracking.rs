//! Ways for the view to move by itself as the generations pass.

use coordlife::analysis::Periodic;
use coordlife::{Cell, Colony, Rect};

use super::camera::Camera;

/// A steady movement of `step` in every `period` generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// An object that repeats, and where it was at the start of its course.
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

    /// Moves `camera` on from one generation to another. It fails if the object has gone.
    pub fn steer(
        &self,
        camera: &mut Camera,
        colony: &Colony,
        from: u64,
        to: u64,
    ) -> Result<(), Lost> {
        match *self {
            Self::Object(course, area) if is_deserted(colony, course.carry(area, to)) => {
                return Err(Lost);
            }
            Self::AutoPan(course) | Self::Object(course, _) => {
                let (before, after) = (course.offset(from), course.offset(to));
                camera.move_by(after.x.saturating_sub(before.x), after.y.saturating_sub(before.y));
            }
            // Its bulk takes a job to find, and `ease` then follows it.
            Self::Colony => {}
            Self::Fit => {
                if let Some(bounds) = colony.bounds()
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

fn is_deserted(colony: &Colony, area: Rect) -> bool {
    // An object's phases differ in size, and a large one's by more.
    let margin = 4 + area.longer_side().min(1 << 20) as i64 / 2;
    colony.cells_in(area.grown(margin)).next().is_none()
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
