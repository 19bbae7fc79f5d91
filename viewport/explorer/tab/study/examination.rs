//! The studies that may run a pattern for minutes, and so can be given to a helper.

use anyhow::Result;
use coordlife::analysis::{Search, nearest_cell};
use coordlife::{Cell, Pattern, Rect};
use serde::{Deserialize, Serialize};

use super::finding::Finding;
use super::objects::{self, without_idle_marks};
use crate::explorer::shared::helper::{Assignment, assign};
use crate::explorer::shared::jobs::{Job, JobKind, Worker};
use crate::explorer::shared::packed::{Limits, Packed};

#[derive(Serialize, Deserialize)]
pub struct Examination {
    pattern: Packed<Pattern>,
    aim: Aim,
    limits: Limits,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Aim {
    Census,
    /// These identify: the cells in an area, the object nearest to a cell, and all of a paste.
    Area(Rect),
    Cursor(Cursor),
    Piece,
}

/// Where the cursor is, and how near a cell must be to count as under it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Cursor {
    pub(super) centre: Cell,
    pub(super) near: Rect,
}

impl Cursor {
    pub fn cell_in(self, pattern: &Pattern) -> Option<Cell> {
        nearest_cell(&pattern.live_cells(), self.centre, self.near)
    }
}

pub fn examine(pattern: Pattern, aim: Aim, search: &Search) -> Job<Finding> {
    let examination =
        Examination { pattern: Packed(pattern), aim, limits: Limits::of(&search.options) };
    let label = if matches!(aim, Aim::Census) { "Taking a census" } else { "Identifying" };
    Job::in_steps(JobKind::Study, label, |worker| assign(examination, worker, |finding| finding))
}

impl Assignment for Examination {
    const NAME: &str = "study";
    type Order = ();
    type Report = Finding;

    fn work(&mut self, (): (), worker: &Worker) -> Result<Finding> {
        let (search, progress) = (&self.limits.search(), worker.progress());
        let unmarked = || without_idle_marks(self.pattern.0.clone());
        Ok(Finding::Identity(match self.aim {
            Aim::Census => return objects::census(&self.pattern, search, progress),
            Aim::Area(area) => objects::identify_area(&unmarked(), area, search, progress)?,
            Aim::Piece => objects::identify_area(&unmarked(), Rect::PLANE, search, progress)?
                .named(&self.pattern.name),
            Aim::Cursor(cursor) => {
                let pattern = &unmarked();
                match cursor.cell_in(pattern) {
                    Some(cell) => objects::identify_at(pattern, cell, search, progress)?,
                    None => objects::identify_near(pattern, cursor.centre, search, progress)?,
                }
            }
        }))
    }
}
