//! The jobs that find things and work out what they are. It keeps no state.

mod objects;
mod places;

use anyhow::{Context, Result};
use coordlife::analysis::{Identity, Search, identify, nearest_cell};
use coordlife::{Cell, Options, Pattern, Rect};

pub use self::objects::Species;
use super::jobs::{Job, JobKind};
use super::navigation::{Camera, Tracking};

#[derive(Clone, Copy, Debug)]
pub enum Study {
    Follow,
    NextObject,
    PreviousObject,
    Activity,
    Identify,
    Census,
}

/// An `index` counts among the `count` that were found.
pub enum Finding {
    /// `area` is where it was when the search began.
    ToFollow {
        name: String,
        tracking: Tracking,
        area: Rect,
    },
    Object {
        area: Rect,
        population: u128,
        index: usize,
        count: usize,
    },
    Activity {
        area: Rect,
        index: usize,
        count: usize,
    },
    Identity(Identity),
    Census {
        verdict: String,
        species: Vec<Species>,
    },
}

pub fn job(
    study: Study,
    pattern: &Pattern,
    camera: Camera,
    selection: Option<Rect>,
    running: &Options,
) -> Job<Finding> {
    let pattern = pattern.clone();
    // A study runs beside the simulation, on a part of its memory, and on whichever engine suits it.
    let mut options = Options::default().with_max_memory(running.max_memory / 4);
    options.threads = running.threads;
    let search = Search::default().with_options(options);
    match study {
        Study::Follow => Job::new(JobKind::Search, "Locking on", move |worker| {
            objects::follow(&pattern, cell_at_cursor(&pattern, &camera), &search, &worker.go_on())
        }),
        Study::NextObject | Study::PreviousObject => {
            Job::new(JobKind::Search, "Looking", move |_| {
                places::next_object(
                    &pattern.colony,
                    camera.centre(),
                    matches!(study, Study::NextObject),
                )
            })
        }
        Study::Activity => Job::new(JobKind::Search, "Looking for change", move |worker| {
            places::activity(&pattern, camera.centre(), &search.options, worker.go_on())
        }),
        Study::Identify => Job::new(JobKind::Study, "Identifying", move |worker| {
            identify_here(&pattern, &camera, selection, &search, &worker.go_on())
                .map(Finding::Identity)
        }),
        Study::Census => Job::new(JobKind::Study, "Taking a census", move |worker| {
            objects::census(&pattern, &search, &worker.go_on())
        }),
    }
}

fn identify_here(
    pattern: &Pattern,
    camera: &Camera,
    selection: Option<Rect>,
    search: &Search,
    go_on: &(dyn Fn(u64) -> bool + Sync),
) -> Result<Identity> {
    if let Some(area) = selection {
        return Ok(identify(&pattern.part(pattern.colony.inside(area)), search, go_on)?);
    }
    let cell = cell_at_cursor(pattern, camera);
    let cell = cell.context("nothing is under the cursor: Tab goes to the next object")?;
    objects::identify_at(pattern, cell, search, go_on)
}

fn cell_at_cursor(pattern: &Pattern, camera: &Camera) -> Option<Cell> {
    let near = camera.cursor_area().grown(places::NEAR.saturating_mul(1 << camera.view().scale));
    nearest_cell(&pattern.colony, camera.centre(), near)
}
