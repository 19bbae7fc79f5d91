//! The jobs that find objects and identify them. This module keeps no state.

mod card;
mod copies;
mod examination;
mod finding;
mod following;
mod objects;
mod places;

use anyhow::Context;
use coordlife::analysis::Search;
use coordlife::{Options, Pattern, Rect};

pub use self::card::Card;
pub use self::examination::Cursor;
#[cfg(any(test, target_family = "wasm"))]
pub use self::examination::Examination;
use self::examination::{Aim, examine};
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
            following::follow(&pattern, cursor_of(&camera).cell_in(&pattern), &search, worker)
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
        Study::Identify => {
            examine(pattern, selection.map_or(Aim::Cursor(cursor_of(&camera)), Aim::Area), &search)
        }
        Study::Copies => Job::new(JobKind::Navigate, "Looking for copies", move |worker| {
            let area = selection.context("select the object to look for first")?;
            copies::tour(&objects::without_idle_marks(pattern), area, &search, worker.progress())
                .map(Finding::Copies)
        }),
        Study::Census => examine(pattern, Aim::Census, &search),
    }
}

/// Identifies all of a paste or a stamp. Its name, if it has one, heads the card.
pub fn identify_piece(piece: Pattern, running: &Options) -> Job<Finding> {
    examine(piece, Aim::Piece, &search(running))
}

/// A study runs alongside the simulation, with a quarter of the memory limit and the `auto` engine.
pub fn search(running: &Options) -> Search {
    let mut options = Options { max_memory: running.max_memory / 4, ..Options::default() };
    options.threads = running.threads;
    Search { options, ..Search::default() }
}

pub fn cursor_of(camera: &Camera) -> Cursor {
    let near = camera.cursor_area().grown(places::NEAR.saturating_mul(camera.stride()));
    Cursor { centre: camera.centre(), near }
}
