//! The jobs that find objects and identify them. This module keeps no state.

mod card;
mod copies;
mod finding;
mod following;
mod objects;
mod places;

use anyhow::Context;
use coordlife::analysis::{Search, nearest_cell};
use coordlife::{Cell, Options, Pattern, Rect};

pub use self::card::Card;
pub use self::finding::{Finding, Species};
pub use self::following::as_one_ship;
use super::navigation::Camera;
use crate::explorer::shared::jobs::{Job, JobKind};

#[derive(Clone, Copy, Debug)]
pub enum Study {
    Follow,
    NextObject,
    PreviousObject,
    Activity,
    Identify,
    Census,
    /// Finds every copy of the selection.
    Copies,
}

pub fn job(
    study: Study,
    pattern: &Pattern,
    camera: Camera,
    selection: Option<Rect>,
    running: &Options,
) -> Job<Finding> {
    let pattern = pattern.clone();
    let search = search(running);
    match study {
        Study::Follow => Job::new(JobKind::Navigate, "Locking on", move |worker| {
            let pattern = pattern.without_marks();
            following::follow(&pattern, cell_at_cursor(&pattern, &camera), &search, worker)
        }),
        Study::NextObject | Study::PreviousObject => {
            Job::new(JobKind::Navigate, "Looking", move |_| {
                places::next_object(
                    &pattern.live_cells(),
                    camera.centre(),
                    matches!(study, Study::NextObject),
                )
            })
        }
        Study::Activity => Job::new(JobKind::Navigate, "Looking for change", move |worker| {
            places::activity(&pattern, camera.centre(), &search.options, worker.progress())
        }),
        Study::Identify => Job::new(JobKind::Study, "Identifying", move |worker| {
            let pattern = without_idle_marks(pattern);
            let cell = cell_at_cursor(&pattern, &camera);
            let progress = worker.progress();
            Ok(Finding::Identity(match (selection, cell) {
                (Some(area), _) => objects::identify_area(&pattern, area, &search, progress)?,
                (None, Some(cell)) => objects::identify_at(&pattern, cell, &search, progress)?,
                (None, None) => {
                    objects::identify_near(&pattern, camera.centre(), &search, progress)?
                }
            }))
        }),
        Study::Copies => Job::new(JobKind::Navigate, "Looking for copies", move |worker| {
            let area = selection.context("select the object to look for first")?;
            copies::tour(&without_idle_marks(pattern), area, &search, worker.progress())
                .map(Finding::Copies)
        }),
        Study::Census => Job::new(JobKind::Study, "Taking a census", move |worker| {
            objects::census(&pattern, &search, worker.progress())
        }),
    }
}

/// Identifies all of a paste or a stamp. Its name, if it has one, heads the card.
pub fn identify_piece(piece: Pattern, running: &Options) -> Job<Finding> {
    let search = search(running);
    Job::new(JobKind::Study, "Identifying", move |worker| {
        let piece = without_idle_marks(piece);
        let card = objects::identify_area(&piece, Rect::PLANE, &search, worker.progress())?;
        Ok(Finding::Identity(card.named(&piece.name)))
    })
}

/// A study runs alongside the simulation, with a quarter of the memory limit and the `auto` engine.
pub fn search(running: &Options) -> Search {
    let mut options = Options { max_memory: running.max_memory / 4, ..Options::default() };
    options.threads = running.threads;
    Search { options, ..Search::default() }
}

/// Marks are not objects, so they are dropped, unless there are walls that change what the pattern
/// does. Looking for walls takes longer for a larger colony, so call this inside a job.
fn without_idle_marks(pattern: Pattern) -> Pattern {
    if pattern.has_walls() { pattern } else { pattern.without_marks() }
}

pub fn cell_at_cursor(pattern: &Pattern, camera: &Camera) -> Option<Cell> {
    let near = camera.cursor_area().grown(places::NEAR.saturating_mul(camera.stride()));
    nearest_cell(&pattern.live_cells(), camera.centre(), near)
}
