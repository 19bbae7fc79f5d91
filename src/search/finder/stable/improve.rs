//! Changes a completion a window at a time, where a search of the whole would take too long.

use std::collections::BTreeSet;

use super::budget::{Budget, End};
use super::draft::Draft;
use super::search::Search;
use crate::model::components::clusters;
use crate::model::{Cell, Rect, Result};

/// Changes that are further apart than this seldom help each other.
const CLUSTER_GAP: i64 = 6;

/// Makes a stable draft smaller, until no window of this `radius` can be improved with so many `nodes`.
pub(super) async fn shrink(draft: &mut Draft<'_>, radius: i64, nodes: u64) -> Result<()> {
    let mut centres = centres(draft.added.iter().copied(), radius);
    while let Some(centre) = centres.pop_first() {
        let window = draft.drawing.window(Rect::of_cell(centre), radius);
        if shrink_window(draft, window, nodes).await? {
            centres.extend(self::centres(draft.added_in(window.grown(1)), radius));
        }
    }
    Ok(())
}

/// If the draft is changed in several places that are far apart, searches each of them whole.
pub(super) async fn shrink_clusters(draft: &mut Draft<'_>, nodes: u64) -> Result<()> {
    let drawing = draft.drawing;
    let changed = drawing.unstable.cells().chain(draft.added.iter().copied()).collect();
    let clusters = clusters(changed, CLUSTER_GAP, &|_| true)?;
    if clusters.len() == 1 {
        return Ok(());
    }
    for bounds in clusters.into_iter().filter_map(Rect::around) {
        let window = drawing.window(bounds, CLUSTER_GAP);
        if drawing.check_room(window.grown(1)).is_ok() {
            shrink_window(draft, window, nodes).await?;
        }
    }
    Ok(())
}

/// Looks for fewer cells to put in `window`, and says whether it found any.
async fn shrink_window(draft: &mut Draft<'_>, window: Rect, nodes: u64) -> Result<bool> {
    let Some(fewer) = draft.added_in(window).count().checked_sub(1) else { return Ok(false) };
    let smallest = Budget(nodes).smallest(Search::new(draft.reopened(window)?, fewer)).await;
    Ok(smallest.map(|cells| draft.replace(window, &cells)).is_some())
}

/// The ways to fill one window of a stable draft with `extra` more cells than it has.
pub(super) async fn variations(
    draft: &Draft<'_>,
    window: Rect,
    extra: usize,
    mut budget: Budget,
) -> Result<Vec<Vec<Cell>>> {
    let size = draft.added_in(window).count() + extra;
    let mut search = Search::new(draft.reopened(window)?, size);
    let mut variations = Vec::new();
    while let End::Stable(cells) = budget.run(&mut search).await {
        variations.extend((cells.len() == size).then_some(cells));
    }
    Ok(variations)
}

/// The centres of overlapping windows that have each of `cells` near the middle of one.
pub(super) fn centres(cells: impl Iterator<Item = Cell>, radius: i64) -> BTreeSet<Cell> {
    let round = |at: i64| (at + radius / 2).div_euclid(radius) * radius;
    cells.map(|cell| Cell::new(round(cell.x), round(cell.y))).collect()
}
